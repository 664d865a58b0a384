package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/bench/internal/child"
)

// A trial is one server doing one workload.
type trial struct {
	workload string
	server   *server
	// call makes one call for the numbered caller, and fails unless the answer is right.
	call func(ctx context.Context, caller int) error
	// One figure for each round.
	cpuMicros, perSecond []float64
}

// interleave measures each trial once a round, so that a change in the
// machine's speed falls on all of them alike. A first round only warms them up.
func (b *bench) interleave(ctx context.Context, trials []*trial) error {
	if len(trials) == 0 {
		return fmt.Errorf("no workload matches %q", b.only)
	}
	for round := range b.rounds + 1 {
		duration := b.duration
		if round == 0 {
			duration = b.warmup
		}
		for i := range trials {
			if round%2 == 1 {
				i = len(trials) - 1 - i // nobody always runs after the same neighbour
			}
			t := trials[i]
			cpuMicros, perSecond, err := b.measure(ctx, t, duration)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.workload, t.server.name, err)
			}
			if round > 0 {
				t.cpuMicros, t.perSecond = append(t.cpuMicros, cpuMicros), append(t.perSecond, perSecond)
			}
		}
	}
	return nil
}

// measure keeps every caller busy for a duration. Calls in flight at the end
// finish and count, so all the CPU that it reads belongs to counted calls.
func (b *bench) measure(ctx context.Context, t *trial, duration time.Duration) (cpuMicros, perSecond float64, err error) {
	before, err := child.TreeCPU(t.server.pid)
	if err != nil {
		return 0, 0, err
	}
	// A timer rather than a deadline, which gRPC would send for the server to act on.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(duration+time.Minute, cancel).Stop()

	var calls atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for caller := range b.callers {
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
		return 0, 0, err
	}
	elapsed, n := time.Since(began), float64(calls.Load())
	after, err := child.TreeCPU(t.server.pid)
	return (after - before).Seconds() * 1e6 / n, n / elapsed.Seconds(), err
}
