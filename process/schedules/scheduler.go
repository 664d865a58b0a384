// Package schedules runs processes at the times that an app's schedules/ folder gives.
//
// Every replica keeps the time of every schedule, stopped or not, and at each turn
// the table says which of them runs it, if any.
package schedules

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// maxSleep is how soon a change of the clock, or a suspended machine, is noticed.
const maxSleep = 10 * time.Second

// Config is what a Scheduler needs.
type Config struct {
	DB       *store.DB
	Pipeline *process.Pipeline
	Group    *background.Group
	Log      *slog.Logger
	// Serving says that Run is going to be called.
	Serving bool
}

// A Scheduler is the app.Part for schedules, and their clock.
type Scheduler struct {
	cfg   Config
	files app.Documents[*definition]
	wake  chan struct{}
	// found is the table as it was at Open.
	found map[string]record

	mu      sync.Mutex
	entries map[string]*entry // by folded id
	// These are apart from entries, since a run may outlast its file.
	claiming, running map[string]bool
}

type entry struct {
	app.Item[*definition]
	next time.Time // zero unless it is loaded and the gateway serves
}

// Open prepares the table of runs.
func Open(ctx context.Context, cfg Config) (*Scheduler, error) {
	s := &Scheduler{cfg: cfg, wake: make(chan struct{}, 1), claiming: map[string]bool{}, running: map[string]bool{}}
	return s, s.openTable(ctx)
}

// Run fires schedules until ctx ends. The group waits for the runs.
func (s *Scheduler) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-time.After(s.fireDue(ctx, wallClock())):
		case <-s.wake:
		case <-ctx.Done():
		}
	}
}

// wallClock drops the monotonic reading, which stands still while a machine sleeps.
func wallClock() time.Time { return time.Now().Round(0) }

// replan gives a time to each schedule that should have one. It needs s.mu.
func (s *Scheduler) replan() {
	now := wallClock()
	for key, e := range s.entries {
		if e.Value == nil || !s.cfg.Serving || !e.next.IsZero() {
			continue
		}
		if e.next = s.found[key].after(e.Value); !e.next.After(now) {
			e.next = e.Value.times.Next(now)
		}
	}
	background.Wake(s.wake)
}

// fireDue starts the runs that are due, and returns how long to sleep.
func (s *Scheduler) fireDue(ctx context.Context, now time.Time) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	sleep := maxSleep
	for key, e := range s.entries {
		if e.next.IsZero() {
			continue
		}
		if !e.next.After(now) {
			e.next = e.Value.times.Next(now)
			s.fire(ctx, key, e.Item, now)
		}
		sleep = min(sleep, e.next.Sub(now))
	}
	return sleep
}

// fire needs s.mu. serving ends when the gateway is told to stop.
func (s *Scheduler) fire(serving context.Context, key string, item app.Item[*definition], now time.Time) {
	if s.claiming[key] {
		return // the database is still being asked about an earlier turn
	}
	ctx, leave, err := s.cfg.Group.Enter()
	if err != nil {
		return // the gateway is stopping
	}
	s.claiming[key] = true
	busy, log := s.running[key], s.cfg.Log.With("schedule", item.ID)
	go func() {
		defer leave()
		var won bool
		err := s.insist(serving, log, "could not record the start of a schedule's run", func() (err error) {
			won, err = s.claim(serving, key, item, now, busy)
			return err
		})
		// A gateway on its own needs nobody's leave, and the work may not need the database.
		won = won || err != nil && !busy && !s.cfg.DB.Shared() && serving.Err() == nil
		s.mu.Lock()
		if delete(s.claiming, key); won {
			s.running[key] = true
		}
		if s.mu.Unlock(); !won {
			return
		}
		last := s.run(ctx, log, item, now)
		_ = s.insist(ctx, log, "could not record the end of a schedule's run", func() error { return s.saveEnd(ctx, key, last) }) // it is logged
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.running, key)
	}()
}

// insist repeats a write that other replicas depend on, until it works or ctx ends.
func (s *Scheduler) insist(ctx context.Context, log *slog.Logger, failure string, write func() error) error {
	for first := true; ; first = false {
		err := write()
		if err != nil && first && !errors.Is(err, context.Canceled) {
			log.Error(failure, "error", err)
		}
		if err == nil || !s.cfg.DB.Shared() || !background.Sleep(ctx, time.Second) {
			return err
		}
	}
}

// claim reports whether this replica is to run the turn at now. busy says that it has a run already.
func (s *Scheduler) claim(ctx context.Context, key string, item app.Item[*definition], now time.Time, busy bool) (bool, error) {
	records, err := s.records(ctx, `schedule = $1`, key)
	switch r := records[key]; {
	case err != nil:
		return false, err
	case r.replica == s.cfg.DB.Replica() && r.started == now.UnixMilli():
		return !busy, nil // the answer to an earlier try was lost
	case r.stopped:
		return false, nil
	case r.after(item.Value).After(now):
		s.follow(key, item.Value, r.after(item.Value))
		return false, nil
	default:
		skip := busy || s.elsewhere(r)
		won, err := s.saveTurn(ctx, key, r, now.UnixMilli(), skip)
		if won && skip {
			s.cfg.Log.Warn("a schedule skips a turn, as its last run has not finished", "schedule", item.ID)
		}
		return won && !skip && err == nil, err
	}
}

// follow falls in with the time that another replica's turn, or a Start, has set.
func (s *Scheduler) follow(key string, def *definition, next time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.entries[key]; e != nil && e.Value == def {
		e.next = next
		s.replan()
	}
}

func (s *Scheduler) run(ctx context.Context, log *slog.Logger, item app.Item[*definition], started time.Time) *outcome {
	def := item.Value
	_, err := s.cfg.Pipeline.Call(ctx, process.Request{
		Caller: process.AppCaller("schedule:"+item.ID, "schedule"), Name: def.Process, Args: process.JoinArgs(def.Args...), Secrets: item.Secrets(),
	})
	if err != nil {
		log.Error("a schedule's run failed", "process", def.Process, "error", err)
	}
	return &outcome{State: background.StateOf(ctx, err), Started: started.UnixMilli(), Finished: time.Now().UnixMilli(), Error: background.FailureOf(err)}
}
