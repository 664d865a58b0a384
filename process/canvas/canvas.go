// Package canvas keeps canvases: versioned JSON states that a person watches live
// in a browser, and answers through forms.
package canvas

import (
	"context"
	"embed"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	maxStateBytes  = 256 << 10
	maxStateDepth  = 64
	maxOperations  = 1000
	maxBundleBytes = 512 << 10
	maxBundleFiles = 64
	maxLabelBytes  = 200
	// MaxEventBytes limits what a frame sends at once.
	MaxEventBytes = 64 << 10
	// maxEvents may be untaken, and as many are kept.
	maxEvents = 100

	// Of a canvas's versions, the newest that fit are kept.
	keptVersions = 1000
	keptBytes    = 8 << 20
	// A subject may have maxOpen canvases, and keeps as many closed ones.
	maxOpen   = 200
	retention = 30 * 24 * time.Hour

	// pollPeriod is how soon a waiter sees what nobody announces, such as a command's change on SQLite.
	pollPeriod  = 2 * time.Second
	sweepPeriod = 5 * time.Minute
	// topic's keys are the ids of canvases that have a new version or event.
	topic = "canvas"
)

//go:embed migrations
var migrations embed.FS

// Config is what a Manager needs.
type Config struct {
	DB  *store.DB
	Log *slog.Logger
	// Key signs frame URLs, and Site returns what they start with.
	Key  []byte
	Site func() string
	// Changed tells the agent's run that ctx is part of, if any, of a change.
	Changed func(ctx context.Context, payload json.RawMessage) error
}

// A Manager keeps the canvases.
type Manager struct {
	cfg      Config
	stopping chan struct{}

	mu sync.Mutex
	// bells are closed on a change. Canvases share them by their id's last letter,
	// so there is none to clean up.
	bells map[byte]chan struct{}
}

// Open prepares the tables of canvases.
func Open(ctx context.Context, cfg Config) (*Manager, error) {
	m := &Manager{cfg: cfg, stopping: make(chan struct{}), bells: map[byte]chan struct{}{}}
	cfg.DB.Follow(topic, func(_ context.Context, ids []string) error {
		for _, id := range ids {
			m.ring(id)
		}
		return nil
	})
	return m, cfg.DB.Migrate(ctx, "canvas", migrations)
}

// Serve deletes old canvases until ctx ends, and then releases those who wait.
func (m *Manager) Serve(ctx context.Context) {
	defer close(m.stopping)
	for ctx.Err() == nil {
		if err := m.sweep(ctx, time.Now()); err != nil {
			m.cfg.Log.Error("could not delete old canvases", "error", err)
		}
		background.Sleep(ctx, sweepPeriod)
	}
}

func (m *Manager) bell(id string) <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := id[len(id)-1]
	if m.bells[key] == nil {
		m.bells[key] = make(chan struct{})
	}
	return m.bells[key]
}

func (m *Manager) ring(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if key := id[len(id)-1]; m.bells[key] != nil {
		close(m.bells[key])
		delete(m.bells, key)
	}
}

// watch calls look with the canvas now and whenever it may have changed, until
// that is done or fails.
func (m *Manager) watch(ctx context.Context, id string, look func(Canvas) (done bool, err error)) error {
	for {
		bell := m.bell(id) // before the read, so that no change falls between them
		c, err := m.Find(ctx, id)
		done := false
		if err == nil {
			done, err = look(c)
		}
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		} else if done || err != nil {
			return err
		}
		select {
		case <-bell:
		case <-time.After(pollPeriod):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-m.stopping:
			return process.Errorf(process.Unavailable, "the gateway is stopping: call again once it is back, as the canvas is kept")
		}
	}
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}

func errNotFound(id string) error {
	return process.Errorf(process.NotFound, "no canvas %.40q: canvas.ListCanvases shows yours", id)
}

func errClosed(id string) error {
	return process.Errorf(process.FailedPrecondition, "canvas %s is closed: make another with canvas.CreateCanvas", id)
}
