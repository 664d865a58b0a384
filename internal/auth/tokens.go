// Package auth issues, identifies, refreshes and ends tokens. All of them are in
// memory, and each change is on disk before it takes effect.
package auth

import (
	"context"
	"iter"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// refreshGrace is how long a replaced pair still leads to the newest one.
	refreshGrace = 30 * time.Second
	// refreshLife is how long after a token's expiry it can be refreshed.
	refreshLife = 30 * 24 * time.Hour
	// retention is how long an ended token is remembered.
	retention   = 7 * 24 * time.Hour
	sweepPeriod = time.Second
	maxDepth    = 8
)

// limits bound how many tokens there are.
type limits struct {
	live, ended int
	// descendants is for the live tokens under any one that is not an admin's.
	descendants int
	// client is for the live tokens of one OAuth client.
	client int
}

// Tokens holds every token. It implements process.Identifier.
type Tokens struct {
	db     *store.DB
	log    *slog.Logger
	now    func() time.Time
	limits limits
	stop   func()

	// queue lets one edit at a time wait for its turn among the replicas.
	queue sync.Mutex
	// change is held across a write to the database, and mu only while memory
	// follows, so that Identify never waits for the disk. Either allows reading.
	change sync.Mutex
	mu     sync.RWMutex
	byID   map[string]*token
	byHash map[digest]*pair
	ended  []*token // oldest first
	// vouched holds the latest token for each subject and scopes of an outside issuer.
	vouched map[string]*token
	hooks   []func(*process.Identity)
	// These know only the live tokens of OAuth clients.
	byStem   map[digest]*token
	ofClient map[string]int

	// seen is the version of the table that memory has reached.
	seen int64
	// untold have ended on other replicas, and await their hooks.
	untold []*token
	heard  chan struct{}
	// active holds the sandboxes' tokens whose calls the other replicas are yet to hear of.
	active sync.Map
}

// A token is one identity, whatever secrets stand for it over time.
type token struct {
	process.Identity
	rateLimit
	parentID string
	stem     digest // of its refresh tokens, if it has a client
	ttl      int64  // like all times here, in milliseconds
	created  int64
	version  int64 // as it was read
	cancel   context.CancelCauseFunc

	parent      *token
	children    map[*token]struct{} // the live ones
	descendants int                 // likewise
	pairs       []*pair             // oldest first
	endedAt     int64
	endReason   string

	limiter  *rate.Limiter
	charging sync.Mutex // a root's guards the limiters of its whole tree

	// These are kept for a sandbox's token only.
	lastCall  atomic.Int64
	inFlight  atomic.Int64
	elsewhere atomic.Int64 // when another replica last told of a call
}

// Open loads the tokens, and ends those that expire until Close.
func Open(ctx context.Context, db *store.DB, log *slog.Logger) (*Tokens, error) {
	t, err := load(ctx, db, log, time.Now)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	loops.Go(func() { repeat(ctx, t.sweep) })
	if db.Shared() {
		loops.Go(func() { repeat(ctx, t.announceActive) })
		loops.Go(func() { t.tellUntil(ctx) })
	}
	t.stop = func() {
		cancel()
		loops.Wait()
	}
	return t, nil
}

// Close stops the background work. It ends no token.
func (t *Tokens) Close() { t.stop() }

// Status returns when a sandbox's token last began or ended a call, and when and why a
// token ended. A time is zero if there was no such event.
func (t *Tokens) Status(tokenID string) (lastCall, ended time.Time, reason string, known bool) {
	k := t.find(tokenID)
	t.mu.RLock()
	defer t.mu.RUnlock()
	if k == nil {
		return lastCall, ended, "", false
	}
	if ms := max(k.lastCall.Load(), k.elsewhere.Load()); ms != 0 {
		lastCall = time.UnixMilli(ms)
	}
	if k.endedAt != 0 {
		ended = time.UnixMilli(k.endedAt)
	}
	return lastCall, ended, k.endReason, true
}

// activate puts k, whose parent is set, to work.
func (t *Tokens) activate(k *token) {
	t.byID[k.TokenID] = k
	t.noteVouched(k)
	for _, p := range k.pairs {
		t.byHash[p.access] = p
	}
	k.Life, k.cancel = context.WithCancelCause(context.Background())
	if k.endedAt != 0 {
		k.cancel(endError(k.endReason))
		t.ended = append(t.ended, k)
		return
	}
	k.Admit = k.admitter(t.now)
	if k.parent != nil {
		k.Parent = &k.parent.Identity
		if k.parent.children == nil {
			k.parent.children = map[*token]struct{}{}
		}
		k.parent.children[k] = struct{}{}
	}
	k.count(1)
	t.enlist(k)
}

// count changes the descendants of every token above k.
func (k *token) count(n int) {
	for at := range k.parent.lineage() {
		at.descendants += n
	}
}

// lineage yields k and then each token above it.
func (k *token) lineage() iter.Seq[*token] {
	return func(yield func(*token) bool) {
		for at := k; at != nil && yield(at); at = at.parent {
		}
	}
}

func (k *token) root() *token {
	for k.parent != nil {
		k = k.parent
	}
	return k
}

func (k *token) newest() *pair { return k.pairs[len(k.pairs)-1] }

// overdue reports whether k, or a token above it, is past its last chance of a refresh.
func (k *token) overdue(now int64) bool {
	for at := range k.lineage() {
		if at.lapsed(now) {
			return true
		}
	}
	return false
}

func (k *token) lapsed(now int64) bool {
	p := k.newest()
	if p.refreshable() {
		now -= refreshLife.Milliseconds()
	}
	return p.expired(now)
}

// unsaved is the error for a change that the database did not take.
func (t *Tokens) unsaved(what string, err error) error {
	t.log.Error("could not "+what, "error", err)
	return process.Errorf(process.Unavailable, "could not %s, as the database failed: try again, or see the gateway's log", what)
}
