// Package sandbox runs commands, and keeps track of the places where agents run.
package sandbox

import (
	"cmp"
	"context"
	"iter"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultInterval = 10 * time.Second
	missedBeats     = 3
	// startupBeats is the silence allowed before a first beat. It also applies
	// after a restart, so by default it outlasts gRPC's two-minute reconnect backoff.
	startupBeats = 18
	// retention is how long an ended sandbox is remembered.
	retention  = 24 * time.Hour
	maxAdopted = 1000 // for each subject
)

// Tokens is what sandboxes need of the token store.
type Tokens interface {
	// MintSandbox refuses scopes that a sandbox of this creator may not have.
	MintSandbox(ctx context.Context, creator *process.Identity, sandboxID string, scopes process.Scopes, budget process.Budget, ttl time.Duration) (tokenID string, secrets process.Credentials, err error)
	End(ctx context.Context, reason string, tokenIDs ...string) error
	Status(tokenID string) (lastCall, ended time.Time, reason string, known bool)
	Busy(tokenID string) bool
}

// Config is what a Manager needs.
type Config struct {
	DB *store.DB
	// Pipeline is the way to the other replicas, if DB is shared.
	Pipeline *process.Pipeline
	Tokens   Tokens
	Log      *slog.Logger
	// Interval is the time between beats, 10 s if zero.
	Interval time.Duration
	// Env returns the variables that tell a sandbox where the gateway is.
	Env func() map[string]string

	// Dir holds a folder for each local sandbox. It is in the state folder.
	Dir string
	// Key is 32 secret bytes, which encrypt the tokens in Dir.
	Key []byte
	// Hide lists the paths that no sandbox may see.
	Hide []string
	// Rules returns the operator's settings as they are now.
	Rules func() app.SandboxRules
	// Bridge is nil in a gateway that does not serve, and so starts no jail.
	Bridge Bridge
}

// A Manager keeps track of sandboxes.
type Manager struct {
	cfg    Config
	now    func() time.Time
	opened time.Time
	// cgroup returns the folder under which jails get theirs, or "".
	cgroup func() string
	runs   sync.WaitGroup
	// creating keeps two new sandboxes from taking a subject's last place.
	creating sync.Mutex

	// change orders the writes to the table. It comes before mu, and neither is
	// held while a token ends, because that calls back.
	change     sync.Mutex
	mu         sync.Mutex
	closed     bool
	registered map[string]*box
	// adopted is by subject and then id, so that subjects cannot collide.
	adopted map[string]map[string]*box
	// serial counts this replica's news, and heard has how far it knows each other's.
	serial uint64
	heard  map[string]uint64
}

// Open loads the sandboxes.
func Open(ctx context.Context, cfg Config) (*Manager, error) {
	cfg.Interval = cmp.Or(cfg.Interval, defaultInterval)
	m := &Manager{cfg: cfg, now: time.Now, opened: time.Now(), registered: map[string]*box{}, adopted: map[string]map[string]*box{}, heard: map[string]uint64{}}
	m.cgroup = sync.OnceValue(m.findCgroup)
	if err := m.load(ctx); err != nil {
		return nil, err
	}
	if err := m.findFolders(); err != nil {
		return nil, err
	}
	cfg.DB.OnOrphans(m.endOrphans)
	if cfg.DB.Shared() {
		cfg.DB.Follow(topic, m.reread)
		cfg.DB.OnLeft(m.strand)
		cfg.Pipeline.OnErrand(newsErrand, m.tell)
	}
	return m, m.reclaim(ctx)
}

// await catches up with the other replicas, unless the caller's sandbox of that id is known.
func (m *Manager) await(ctx context.Context, caller *process.Identity, id string) error {
	if !m.cfg.DB.Shared() {
		return nil
	}
	m.mu.Lock()
	b, known := m.registered[id], m.adopted[caller.Subject][id] != nil
	m.mu.Unlock()
	if b != nil {
		_, _, _, known = m.cfg.Tokens.Status(b.tokenID)
	}
	if known {
		return nil
	}
	return m.cfg.DB.CatchUp(ctx)
}

// TokenEnded is the hook for a token's end, which is also its sandbox's.
func (m *Manager) TokenEnded(id *process.Identity) {
	if id.SandboxID == "" {
		return
	}
	_, _, reason, _ := m.cfg.Tokens.Status(id.TokenID)
	m.cfg.Log.Info("sandbox ended", "sandbox_id", id.SandboxID, "subject", id.Subject, "reason", reason)
	m.mu.Lock()
	b := m.registered[id.SandboxID]
	m.mu.Unlock()
	if b != nil && b.local != nil && b.tokenID == id.TokenID {
		b.local.halt()
	}
}

// Census counts the sandboxes in each state, for metrics.
func (m *Manager) Census(context.Context) (map[string]int, error) {
	counts := map[string]int{string(running): 0, string(lost): 0, string(stopping): 0, string(stopped): 0}
	m.mu.Lock()
	defer m.mu.Unlock()
	for b := range m.all() {
		if !b.removed {
			counts[string(m.status(b).state)]++
		}
	}
	return counts, nil
}

// The rest of this file needs m.mu.

func (m *Manager) add(b *box) {
	if !b.adopted() {
		m.registered[b.id] = b
		return
	}
	if m.adopted[b.subject] == nil {
		m.adopted[b.subject] = map[string]*box{}
	}
	m.adopted[b.subject][b.id] = b
}

func (m *Manager) drop(b *box) {
	if !b.adopted() {
		delete(m.registered, b.id)
	} else if own := m.adopted[b.subject]; own[b.id] == b {
		delete(own, b.id)
		if len(own) == 0 {
			delete(m.adopted, b.subject)
		}
	}
}

func (m *Manager) all() iter.Seq[*box] {
	return func(yield func(*box) bool) {
		for _, b := range m.registered {
			if !yield(b) {
				return
			}
		}
		for _, own := range m.adopted {
			for _, b := range own {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// named returns the sandboxes of that id, or with none all.
func (m *Manager) named(id string) iter.Seq[*box] {
	if id == "" {
		return m.all()
	}
	found := []*box{m.registered[id]}
	for _, own := range m.adopted {
		found = append(found, own[id])
	}
	return slices.Values(slices.DeleteFunc(found, func(b *box) bool { return b == nil }))
}

// find returns the sandbox that caller means: a registered one, else its own
// adopted one, else the only one adopted below it.
func (m *Manager) find(caller *process.Identity, ref reference) (*box, error) {
	fits := func(b *box) bool {
		return b != nil && !b.removed && b.visibleTo(caller) && (ref.Subject == "" || ref.Subject == b.subject)
	}
	for _, b := range []*box{m.registered[ref.SandboxID], m.adopted[caller.Subject][ref.SandboxID]} {
		if fits(b) {
			return b, nil
		}
	}
	var found *box
	for _, own := range m.adopted {
		b := own[ref.SandboxID]
		if !fits(b) {
			continue
		}
		if found != nil {
			return nil, process.Errorf(process.FailedPrecondition,
				"both %s and %s have a sandbox %q: pass subject to choose one", found.subject, b.subject, b.id)
		}
		found = b
	}
	if found == nil {
		return nil, process.Errorf(process.NotFound, "no sandbox %q: sandbox.List shows yours", ref.SandboxID)
	}
	return found, nil
}
