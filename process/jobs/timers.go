package jobs

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

const (
	maxTimers     = 10_000
	maxTimerBytes = 256 << 20
	maxDelay      = 30 * 24 * time.Hour
)

// Timers run processes later. They live in memory only.
type Timers struct {
	group *background.Group
	log   *slog.Logger

	stop     sync.Once
	stopping chan struct{}
	cutoff   time.Time // set before stopping closes

	mu           sync.Mutex
	count, bytes int // of the timers that wait or run
}

// NewTimers returns timers that group waits for.
func NewTimers(group *background.Group, log *slog.Logger) *Timers {
	return &Timers{group: group, log: log, stopping: make(chan struct{})}
}

// Register adds utils.time.After to r.
func (t *Timers) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "utils.time.After", Access: process.Private, Positional: true,
		Doc: "Run a process after a delay, without waiting for it. A restart forgets it.",
	}, t.after)
}

// Stop drops every timer, also one that is set later, that is not due within linger from now.
func (t *Timers) Stop(linger time.Duration) {
	t.stop.Do(func() {
		t.cutoff = time.Now().Add(linger)
		close(t.stopping)
	})
}

type afterInput struct {
	Delay   float64           `json:"ms" jsonschema:"milliseconds to wait, up to 30 days"`
	Process string            `json:"process" jsonschema:"name of the process to run"`
	Args    []json.RawMessage `json:"args" rest:"" jsonschema:"its arguments"`
}

func (t *Timers) after(ctx context.Context, in afterInput) (none process.Nothing, err error) {
	if in.Delay > float64(maxDelay.Milliseconds()) {
		return none, process.Errorf(process.InvalidArgument, "the delay is over the limit of 30 days: use a schedule")
	}
	due := time.Now().Add(time.Duration(max(in.Delay, 0) * float64(time.Millisecond)))
	pipeline, caller := process.CallFrom(ctx).Pipeline(), process.CallerFrom(ctx).AsApp("timer")
	name, args := in.Process, process.JoinArgs(in.Args...)
	accepted, err := pipeline.Detach(ctx, caller, name, args)
	if err != nil {
		return none, err
	}
	ctx, leave, err := t.group.Enter()
	if err != nil {
		return none, err
	}
	if !t.reserve(1, len(args)) {
		leave()
		return none, process.Errorf(process.ResourceExhausted,
			"time.After is at its limit of %d calls or %d MiB of arguments: let some run first", maxTimers, maxTimerBytes>>20)
	}
	go func() {
		defer leave()
		defer t.reserve(-1, -len(args))
		if err := t.wait(ctx, caller, due); err != nil {
			t.log.Warn("time.After dropped a call", "process", name, "reason", err)
			return
		}
		// The app may have been reloaded since the first look.
		call, err := accepted.Renew(ctx)
		if err == nil {
			_, err = call.Run(ctx, 0, nil)
		}
		if err != nil {
			t.log.Error("a call from time.After failed", "process", name, "error", err)
		}
	}()
	return none, nil
}

func (t *Timers) reserve(count, bytes int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.count+count > maxTimers || t.bytes+bytes > maxTimerBytes {
		return false
	}
	t.count, t.bytes = t.count+count, t.bytes+bytes
	return true
}

// wait returns nil once due has come, or why the call is not to be made.
func (t *Timers) wait(ctx context.Context, caller process.Caller, due time.Time) error {
	var ended <-chan struct{}
	if caller.Life != nil {
		ended = caller.Life.Done()
	}
	for stopping := t.stopping; ; stopping = nil {
		select {
		case <-time.After(time.Until(due)):
			return nil
		case <-ended:
			return caller.Ended()
		case <-ctx.Done():
		case <-stopping:
			if !due.After(t.cutoff) {
				continue
			}
		}
		return process.Errorf(process.Unavailable, "the gateway stopped before it was due")
	}
}
