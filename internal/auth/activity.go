package auth

import (
	"context"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	topicActive = "tokens-active"
	// busyFor is how long another replica's word of a call holds. It repeats it every sweepPeriod.
	busyFor = 3 * time.Second
)

// watched returns k's identity for one request. A call that it admits, which a
// heartbeat never asks it to, keeps k busy until the request ends.
func (t *Tokens) watched(request context.Context, k *token) *process.Identity {
	id := k.Identity
	id.Admit = func() error {
		k.inFlight.Add(1)
		t.touch(k)
		context.AfterFunc(request, func() {
			t.touch(k)
			k.inFlight.Add(-1)
		})
		if k.Admit == nil {
			return nil
		}
		return k.Admit()
	}
	return &id
}

// Busy reports whether a sandbox's token has a call in flight. Once it has
// none, Status has the end of the last.
func (t *Tokens) Busy(tokenID string) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	k := t.byID[tokenID]
	return k != nil && (k.inFlight.Load() > 0 || t.now().UnixMilli()-k.elsewhere.Load() < busyFor.Milliseconds())
}

func (t *Tokens) touch(k *token) {
	if k.lastCall.Store(t.now().UnixMilli()); t.db.Shared() {
		t.active.LoadOrStore(k, nil)
	}
}

// announceActive names, in one row, the tokens that have had calls here since the last time.
func (t *Tokens) announceActive(ctx context.Context) {
	var taken []*token
	var ids []string
	for key := range t.active.Range {
		k := key.(*token)
		t.active.Delete(k)
		taken, ids = append(taken, k), append(ids, k.TokenID)
	}
	if ids == nil {
		return
	}
	err := t.db.Tx(ctx, func(tx *store.Tx) error { return tx.Announce(topicActive, strings.Join(ids, " ")) })
	for _, k := range taken {
		if err != nil || k.inFlight.Load() > 0 {
			t.active.Store(k, nil)
		}
	}
}

func (t *Tokens) hearActive(_ context.Context, lists []string) error {
	now := t.now().UnixMilli()
	t.mu.RLock()
	defer t.mu.RUnlock()
	for id := range strings.FieldsSeq(strings.Join(lists, " ")) {
		if k := t.byID[id]; k != nil {
			k.elsewhere.Store(now)
		}
	}
	return nil
}
