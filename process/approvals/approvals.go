// Package approvals is the pipeline's stage at which a call waits for a person,
// and the processes with which that person decides.
//
// The table is the only truth. Memory just wakes those who wait, so a restart, or
// another gateway on the same database, sees the same approvals.
package approvals

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// pollPeriod is how soon a change that nobody announces is seen, such as a command's on SQLite.
	pollPeriod  = 500 * time.Millisecond
	sweepPeriod = 15 * time.Minute
	// topic's keys are the names of signals.
	topic = "approvals"
)

type limits struct {
	pending, pendingPerSubject int
	// How long a decision lasts: one to allow once until it is used, the memory that
	// it was, a denial, and a session of a caller with no token to end it.
	pickup, used, denial, tokenless time.Duration
	// Of approvals that bear on no call any more, each subject keeps the newest that fit.
	kept, keptBytes int
	retention       time.Duration
}

// Config is what a Manager needs.
type Config struct {
	DB  *store.DB
	Log *slog.Logger
	// Key keeps a stored digest from confirming a guess at arguments.
	Key []byte
	// Rules returns those in force. It is called for every call.
	Rules func() []app.ApprovalRule
	// Site returns the URL of the HTTP door, or "" if there is none.
	Site func() string
	// Ended reports whether a token has ended.
	Ended func(tokenID string) bool
	// Serving is false for a command, which leaves the nested calls of others alone.
	Serving bool
}

// A Manager gates calls and keeps their approvals.
type Manager struct {
	cfg    Config
	limits limits
	// hooks is who calls a rule's when and notify. The exemption goes with this very
	// pointer, which no token or name can produce.
	hooks     process.Caller
	notifying *background.Group
	// Calls that wait hear only of decisions, and watchers of new approvals too.
	asked, decided signal
	stopping       chan struct{}
	// unjudged holds the patterns of rules whose processes were not known at load.
	unjudged sync.Map
}

// Open prepares the table of approvals.
func Open(ctx context.Context, cfg Config) (*Manager, error) {
	const day = 24 * time.Hour
	m := &Manager{
		cfg: cfg, hooks: process.AppCaller("approvals", "approval"), notifying: background.NewGroup(), stopping: make(chan struct{}),
		asked: signal{name: "asked"}, decided: signal{name: "decided"},
		limits: limits{
			pending: 5000, pendingPerSubject: 100,
			pickup: 15 * time.Minute, used: time.Minute, denial: 5 * time.Minute, tokenless: day,
			kept: 100_000, keptBytes: 256 << 20, retention: 90 * day,
		},
	}
	if err := cfg.DB.Migrate(ctx, "approvals", migrations); err != nil {
		return nil, err
	}
	cfg.DB.Follow(topic, func(_ context.Context, names []string) error {
		for _, s := range []*signal{&m.asked, &m.decided} {
			if slices.Contains(names, s.name) {
				s.fire()
			}
		}
		return nil
	})
	if cfg.DB.Shared() { // until it has started, it may not know the others' newest tokens
		cfg.DB.OnOrphans(m.cancelOrphans)
		return m, nil
	}
	return m, m.cancelOrphans(ctx)
}

// Serve tidies the table until ctx ends, and then sends away those who wait, so
// that they do not hold up the gateway's stop.
func (m *Manager) Serve(ctx context.Context) {
	defer close(m.stopping)
	for ctx.Err() == nil {
		if err := m.sweep(ctx); err != nil && ctx.Err() == nil {
			m.cfg.Log.Error("could not delete old approvals", "error", err)
		}
		background.Sleep(ctx, sweepPeriod)
	}
}

// Close gives the notifications under way a moment to finish.
func (m *Manager) Close() error {
	patience, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	m.notifying.Drain(patience)
	return nil
}

// A signal wakes all who listen.
type signal struct {
	name string
	mu   sync.Mutex
	ch   chan struct{}
}

// next returns a channel that the next fire closes.
func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ch == nil {
		s.ch = make(chan struct{})
	}
	return s.ch
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ch != nil {
		close(s.ch)
		s.ch = nil
	}
}
