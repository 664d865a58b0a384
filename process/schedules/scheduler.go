// Package schedules runs processes at the times that an app's schedules/ folder gives.
package schedules

import (
	"context"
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
	// Serving says that Run is going to be called, and that no other gateway uses DB.
	Serving bool
}

// A Scheduler is the app.Part for schedules, and their clock.
type Scheduler struct {
	cfg   Config
	files app.Documents[*definition]
	wake  chan struct{}

	mu      sync.Mutex
	entries map[string]*entry // by folded id
	// running is apart from entries, since a run may outlast its file.
	running map[string]bool
}

type entry struct {
	app.Item[*definition]
	stopped bool
	next    time.Time // zero unless it is going to fire
	skipped int
}

// Open prepares the table of runs.
func Open(ctx context.Context, cfg Config) (*Scheduler, error) {
	s := &Scheduler{cfg: cfg, wake: make(chan struct{}, 1), running: map[string]bool{}}
	return s, s.openTable(ctx)
}

// Run fires schedules until ctx ends. The group waits for the runs.
func (s *Scheduler) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-time.After(s.fireDue(wallClock())):
		case <-s.wake:
		case <-ctx.Done():
		}
	}
}

// wallClock drops the monotonic reading, which stands still while a machine sleeps.
func wallClock() time.Time { return time.Now().Round(0) }

// replan gives a time to each schedule that should have one. It needs s.mu.
func (s *Scheduler) replan() {
	for _, e := range s.entries {
		if e.stopped || e.Value == nil || !s.cfg.Serving {
			e.next = time.Time{}
		} else if e.next.IsZero() {
			e.next = e.Value.times.Next(wallClock())
		}
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// fireDue starts the runs that are due, and returns how long to sleep.
func (s *Scheduler) fireDue(now time.Time) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	sleep := maxSleep
	for key, e := range s.entries {
		if e.next.IsZero() {
			continue
		}
		if !e.next.After(now) {
			e.next = e.Value.times.Next(now)
			s.fire(key, e)
		}
		sleep = min(sleep, e.next.Sub(now))
	}
	return sleep
}

// fire needs s.mu.
func (s *Scheduler) fire(key string, e *entry) {
	if s.running[key] {
		e.skipped++
		s.cfg.Log.Warn("a schedule skips a turn, as its last run has not finished", "schedule", e.ID)
		return
	}
	ctx, leave, err := s.cfg.Group.Enter()
	if err != nil {
		return // the gateway is stopping
	}
	s.running[key] = true
	go func() {
		defer leave()
		s.run(ctx, e.Item)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.running, key)
	}()
}

// run goes on when the database fails, since its work may not need it.
func (s *Scheduler) run(ctx context.Context, item app.Item[*definition]) {
	id, def := item.ID, item.Value
	log, last := s.cfg.Log.With("schedule", id), &outcome{Started: time.Now().UnixMilli()}
	if err := s.save(ctx, id, last.Started, nil); err != nil {
		log.Error("could not record the start of a schedule's run", "error", err)
	}
	_, err := s.cfg.Pipeline.Call(ctx, process.Request{
		Caller: process.AppCaller("schedule:"+id, "schedule"), Name: def.Process, Args: process.JoinArgs(def.Args...), Secrets: item.Secrets(),
	})
	if err != nil {
		log.Error("a schedule's run failed", "process", def.Process, "error", err)
	}
	last.State, last.Error, last.Finished = background.StateOf(ctx, err), background.FailureOf(err), time.Now().UnixMilli()
	if err := s.save(ctx, id, 0, last); err != nil {
		log.Error("could not record the end of a schedule's run", "error", err)
	}
}
