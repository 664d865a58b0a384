package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// turn is how long a door is loaded before the next has its place.
	turn = 200 * time.Millisecond
	// One call in dropEvery loses its client.
	dropEvery = 6
	// A call or a wait that outlasts patience has hung.
	patience = time.Minute
	// faultEvery is the time between faults, unless the run is too short for each to have a turn.
	faultEvery = time.Second
)

// A load calls doors, injects faults, and counts what comes of it.
type load struct {
	rig     *rig
	atOnce  int
	doors   []*tally
	faults  []fault
	drops   bool
	outages outages
	hung    atomic.Bool

	// One goroutine at a time writes these.
	struck   map[string]int
	problems []error
}

type outcome int

const (
	right outcome = iota
	explained
	dropped
	failed
)

// A tally is a door, and how its calls ended.
type tally struct {
	door
	mu     sync.Mutex
	counts [failed + 1]int
	// failures holds the first few.
	failures []error
	// took is the length of the last call that was answered, within which the next drop falls.
	took atomic.Int64
}

func newLoad(o options) *load {
	l := &load{atOnce: o.atOnce, drops: o.faults.MatchString("drop"), struck: map[string]int{}}
	for _, d := range doors {
		if o.doors.MatchString(d.name) {
			l.doors = append(l.doors, &tally{door: d})
		}
	}
	l.faults = slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !o.faults.MatchString(f.name) })
	return l
}

// run gives the doors turns for a time, with faults. Each must then answer once more, without.
func (l *load) run(ctx context.Context, duration time.Duration) {
	running, stop := context.WithTimeout(ctx, duration)
	defer stop()
	waiting := make(chan *tally, len(l.doors))
	for _, i := range rand.Perm(len(l.doors)) {
		waiting <- l.doors[i]
	}
	var group sync.WaitGroup
	for range min(l.atOnce, len(l.doors)) {
		group.Go(func() {
			for running.Err() == nil {
				t := <-waiting
				l.takeTurn(ctx, t)
				waiting <- t
			}
		})
	}
	for next := 0; len(l.faults) > 0 && sleep(running, min(faultEvery, duration/time.Duration(len(l.faults)+1))); next++ {
		l.strike(ctx, l.faults[next%len(l.faults)])
	}
	group.Wait()

	if err := l.rig.edit(ctx, ""); err != nil {
		l.problems = append(l.problems, err)
	}
	for _, t := range l.doors {
		group.Go(func() {
			began := time.Now()
			for l.call(ctx, t, false) == explained && sleep(ctx, turn) {
				if time.Since(began) > patience {
					t.count(failed, errors.New("it has not come back after the faults"))
					return
				}
			}
		})
	}
	group.Wait()
}

func (l *load) takeTurn(ctx context.Context, t *tally) {
	var group sync.WaitGroup
	for range t.callers {
		group.Go(func() {
			for began := time.Now(); time.Since(began) < turn && ctx.Err() == nil; {
				l.call(ctx, t, l.drops && rand.N(dropEvery) == 0)
				if slices.Contains(makeTokens, t.name) {
					return
				}
			}
		})
	}
	group.Wait()
}

func (l *load) strike(ctx context.Context, f fault) {
	switch err := l.outages.during(f.takes, func() error { return f.strike(ctx, l.rig) }); {
	case err == nil:
		l.struck[f.name]++
	case !errors.Is(err, errNoVictim):
		l.problems = append(l.problems, fmt.Errorf("%s: %w", f.name, err))
	}
}

// call goes through a door once, and counts the outcome.
func (l *load) call(ctx context.Context, t *tally, drop bool) outcome {
	c, end := l.rig.newCall(ctx)
	if drop {
		c.dropAfter(rand.N(time.Duration(t.took.Load()) + time.Millisecond))
	}
	began := time.Now()
	t.use(c)
	took := time.Since(began)
	err := end()
	if errors.Is(err, errHung) {
		l.hung.Store(true)
	}
	result := judge(err, c.dropped.Load(), err != nil && l.outages.explain(t.needs, began))
	if result == right {
		t.took.Store(int64(took))
		l.outages.succeeded(t.needs, began)
	}
	if ctx.Err() == nil {
		t.count(result, err)
	}
	return result
}

func judge(err error, wasDropped, inOutage bool) outcome {
	switch {
	case err == nil:
		return right
	case errors.Is(err, errWrong), errors.Is(err, errHung), status.Code(err) == codes.Internal:
		return failed
	case wasDropped:
		return dropped
	case inOutage && status.Code(err) == codes.Unavailable:
		return explained
	}
	return failed
}

func (t *tally) count(o outcome, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts[o]++; o == failed && len(t.failures) < 3 {
		t.failures = append(t.failures, fmt.Errorf("%s at %s: %w", t.name, time.Now().Format("15:04:05.000"), err))
	}
}

// report prints the counts, and returns what went wrong.
func (l *load) report(out io.Writer) error {
	problems := l.problems
	fmt.Fprintf(out, "%-20s %9s %9s %9s %9s\n", "Door", "Right", "Explained", "Dropped", "Failed")
	for _, t := range l.doors {
		fmt.Fprintf(out, "%-20s %9d %9d %9d %9d\n", t.name, t.counts[right], t.counts[explained], t.counts[dropped], t.counts[failed])
		if problems = append(problems, t.failures...); t.counts[right] == 0 {
			problems = append(problems, fmt.Errorf("%s never answered", t.name))
		}
	}
	fmt.Fprintf(out, "\n%-20s %9s\n", "Fault", "Times")
	for _, f := range l.faults {
		fmt.Fprintf(out, "%-20s %9d\n", f.name, l.struck[f.name])
	}
	return errors.Join(problems...)
}

// sleep reports whether ctx outlasted it.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
