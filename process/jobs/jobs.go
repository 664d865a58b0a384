// Package jobs runs calls that outlive the call that asked for them: jobs, whose
// outcome is kept, and the timers behind time.After.
package jobs

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultTimeout = time.Hour
	saveRetry      = 2 * time.Second
)

type limits struct {
	running, runningPerSubject int
	// Of ended jobs, each subject keeps the newest that fit.
	kept, keptBytes int
	retention       time.Duration
}

// Config is what a Manager needs.
type Config struct {
	DB    *store.DB
	Group *background.Group
	Log   *slog.Logger
	// Serving is false for a command, which leaves the jobs of others alone.
	Serving bool
}

// A Manager runs jobs and keeps their outcomes.
type Manager struct {
	cfg    Config
	limits limits

	mu sync.Mutex
	// live has a job from before its row is written until its outcome is.
	live      map[string]*job
	bySubject map[string]int
}

// A job is one that this gateway is running.
type job struct {
	info
	owner  string
	tail   tail
	cancel context.CancelCauseFunc
	done   chan struct{} // closed once the outcome is in the table
}

// Open prepares the table of jobs.
func Open(ctx context.Context, cfg Config) (*Manager, error) {
	m := &Manager{
		cfg: cfg, live: map[string]*job{}, bySubject: map[string]int{},
		limits: limits{running: 2000, runningPerSubject: 200, kept: 10_000, keptBytes: 1 << 30, retention: 7 * 24 * time.Hour},
	}
	return m, m.openTable(ctx)
}

// Running returns how many jobs this gateway is running.
func (m *Manager) Running() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.live)
}

// launch records a job and sets it going.
func (m *Manager) launch(caller process.Caller, call process.Detached, timeout time.Duration, stream bool) (info, error) {
	group, leave, err := m.cfg.Group.Enter()
	if err != nil {
		return info{}, err
	}
	ctx, cancel := context.WithCancelCause(group)
	j := &job{owner: caller.Owner(), cancel: cancel, done: make(chan struct{}), info: info{
		ID: ulid.Make().String(), Subject: caller.Subject, Process: call.Process().Name,
		State: background.Running, Started: time.Now().UnixMilli(),
	}}
	release := func() {
		m.remove(j)
		cancel(nil)
		close(j.done)
		leave()
	}
	if err = m.add(j); err == nil {
		err = m.insert(ctx, j)
	}
	if err != nil {
		release()
		return info{}, err
	}
	var sink process.Sink
	if stream {
		sink = func(_ context.Context, data json.RawMessage) error { j.tail.add(data); return nil }
	}
	go func() {
		defer release()
		res, err := call.Run(ctx, timeout, sink)
		end := j.info
		end.State, end.Finished = background.StateOf(group, err), time.Now().UnixMilli()
		end.Result, end.Error = res.JSON, background.FailureOf(err)
		if end.State == background.Failed && (ctx.Err() != nil || caller.Ended() != nil) {
			end.State = background.Cancelled
		}
		m.record(group, end, &j.tail)
	}()
	return j.info, nil
}

// record keeps trying until ctx ends, since the outcome exists nowhere else.
func (m *Manager) record(ctx context.Context, end info, t *tail) {
	if end.State == background.Failed {
		m.cfg.Log.Warn("a job failed", "job_id", end.ID, "process", end.Process, "error", end.Error.Message)
	}
	chunks, _ := t.after(0)
	for {
		err := m.saveEnd(ctx, end, chunks)
		if err == nil {
			return
		}
		m.cfg.Log.Error("could not record the end of a job", "job_id", end.ID, "error", err)
		if ctx.Err() != nil {
			return
		}
		background.Sleep(ctx, saveRetry)
	}
}

func (m *Manager) add(j *job) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.bySubject[j.Subject] >= m.limits.runningPerSubject:
		return process.Errorf(process.ResourceExhausted,
			"%s has %d jobs running, which is the limit: wait for one to end, or use jobs.Cancel", j.Subject, m.limits.runningPerSubject)
	case len(m.live) >= m.limits.running:
		return process.Errorf(process.ResourceExhausted, "the gateway has %d jobs running, which is the limit: try again later", m.limits.running)
	}
	m.live[j.ID] = j
	m.bySubject[j.Subject]++
	return nil
}

func (m *Manager) remove(j *job) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.live[j.ID] == nil {
		return
	}
	delete(m.live, j.ID)
	if m.bySubject[j.Subject]--; m.bySubject[j.Subject] == 0 {
		delete(m.bySubject, j.Subject)
	}
}

// find returns the caller's job if this gateway is running it, or else nil.
func (m *Manager) find(caller process.Caller, id string) *job {
	m.mu.Lock()
	defer m.mu.Unlock()
	if j := m.live[id]; j != nil && caller.Sees(j.owner) {
		return j
	}
	return nil
}
