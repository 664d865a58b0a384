package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/bench/internal/child"
)

// A trial is one server doing one workload.
type trial struct {
	workload string
	server   *server
	// label stands for the server's name in a table.
	label string
	// call makes one call for the numbered caller, and fails unless the answer is right.
	call func(ctx context.Context, caller int) error
	// callers replaces -callers.
	callers int
	// The figure is a call's CPU, less that of another trial, for each of its units of work.
	less  *trial
	units int
	// cpuMicros is a call's CPU in each round.
	cpuMicros []float64
}

func (t *trial) figures() []float64 {
	return each(t.cpuMicros, func(round int, v float64) float64 {
		if t.less != nil {
			v -= t.less.cpuMicros[round]
		}
		return v / float64(max(t.units, 1))
	})
}

// A comparison sets the CPU of two trials side by side, with a target for their ratio or 0.
type comparison struct {
	name       string
	ours, peer *trial
	atMost     float64
}

// compareAll measures the comparisons that -workload selects, all in the same rounds.
func (b *bench) compareAll(ctx context.Context, rows []comparison) error {
	rows = slices.DeleteFunc(rows, func(c comparison) bool { return !b.only.MatchString(c.name) })
	var trials []*trial
	for _, c := range rows {
		for _, t := range []*trial{c.ours, c.ours.less, c.peer} {
			if t != nil && !slices.Contains(trials, t) {
				trials = append(trials, t)
			}
		}
	}
	if err := b.interleave(ctx, trials); err != nil {
		return err
	}
	for _, c := range rows {
		b.add(figure{c.name, cpuUnit, c.ours.figures(), cmp.Or(c.peer.label, c.peer.server.name), c.peer.figures(), c.atMost})
	}
	return nil
}

// inTurn numbers n things, backwards in every other round, so that nobody always follows the same neighbour.
func inTurn(round, n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	if round%2 == 1 {
		slices.Reverse(order)
	}
	return order
}

// length is that of a measurement. Round 0 only warms the servers up.
func (b *bench) length(round int) time.Duration {
	if round == 0 {
		return b.warmup
	}
	return b.duration
}

// interleave measures each trial once a round, so that a change in the
// machine's speed falls on all of them alike.
func (b *bench) interleave(ctx context.Context, trials []*trial) error {
	for round := range b.rounds + 1 {
		for _, i := range inTurn(round, len(trials)) {
			t := trials[i]
			cpuMicros, err := b.measure(ctx, t, b.length(round))
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.workload, t.server.name, err)
			}
			if round > 0 {
				t.cpuMicros = append(t.cpuMicros, cpuMicros)
			}
		}
	}
	return nil
}

// measure keeps every caller busy for a duration. Calls in flight at the end
// finish and count, so all the CPU that it reads belongs to counted calls.
func (b *bench) measure(ctx context.Context, t *trial, duration time.Duration) (cpuMicros float64, err error) {
	before, err := child.TreeCPU(t.server.pid)
	if err != nil {
		return 0, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(duration+time.Minute, cancel).Stop()

	var calls atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for caller := range cmp.Or(t.callers, b.callers) {
		group.Go(func() error {
			for {
				if err := t.call(ctx, caller); err != nil {
					return err
				}
				if calls.Add(1); time.Since(began) >= duration {
					return nil
				}
			}
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	after, err := child.TreeCPU(t.server.pid)
	return (after - before).Seconds() * 1e6 / float64(calls.Load()), err
}
