package auth

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
)

const (
	topicChanged = "tokens"
	syncTimeout  = 5 * time.Second
)

// sync reads what other replicas have changed. Unlike CatchUp, a follower may call it.
func (t *Tokens) sync(ctx context.Context) error {
	if !t.db.Shared() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	t.mu.RLock()
	seen := t.seen
	t.mu.RUnlock()
	found, err := readTokens(t.query(ctx), seen)
	if err != nil || len(found) == 0 {
		return err
	}
	t.change.Lock()
	defer t.change.Unlock()
	maps.DeleteFunc(found, func(_ string, k *token) bool { return k.version <= t.seen })
	t.absorb(found)
	return nil
}

type query func(each func(store.Row) error, query string, args ...any) error

func (t *Tokens) query(ctx context.Context) query {
	return func(each func(store.Row) error, query string, args ...any) error {
		return t.db.Query(ctx, each, query, args...)
	}
}

// find returns a token by its id, even one that another replica has just made, or nil.
func (t *Tokens) find(tokenID string) *token {
	look := func() *token {
		t.mu.RLock()
		defer t.mu.RUnlock()
		return t.byID[tokenID]
	}
	if k := look(); k != nil || tokenID == "" {
		return k
	}
	if err := t.sync(context.Background()); err != nil {
		t.log.Warn("could not look for a token", "token_id", tokenID, "error", err)
	}
	return look()
}

// absorb makes memory follow tokens as they were read. The caller holds t.change.
func (t *Tokens) absorb(found map[string]*token) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := len(t.ended)
	var added []*token
	for id, read := range found {
		t.seen = max(t.seen, read.version)
		switch k := t.byID[id]; {
		case k == nil:
			read.parent = cmp.Or(t.byID[read.parentID], found[read.parentID])
			added = append(added, read)
		case k.endedAt == 0:
			if t.setPairs(k, read.pairs); read.endedAt != 0 {
				t.retire(k, read.endedAt, read.endReason)
			}
		}
	}
	for _, k := range added {
		for _, at := range slices.Backward(slices.Collect(k.lineage())) {
			if found[at.TokenID] == at && t.byID[at.TokenID] == nil {
				at.followParent()
				t.activate(at)
			}
		}
	}
	ended := t.ended[before:]
	slices.SortFunc(ended, func(a, b *token) int { return cmp.Compare(a.endedAt, b.endedAt) })
	t.untold = append(t.untold, ended...)
	background.Wake(t.heard)
}

// setPairs changes the pairs that k has in place, as a call may be holding one.
func (t *Tokens) setPairs(k *token, pairs []*pair) {
	for _, old := range k.pairs {
		delete(t.byHash, old.access)
		if i := slices.IndexFunc(pairs, func(p *pair) bool { return p.access == old.access }); i >= 0 {
			old.salt, old.expires, old.replaced = pairs[i].salt, pairs[i].expires, pairs[i].replaced
			pairs[i] = old
		} else {
			old.salt = ""
		}
	}
	k.pairs = pairs
	for _, p := range pairs {
		if t.byHash[p.access] = p; p.token != k {
			p.token = k
		}
	}
}

// tellUntil runs the hooks for tokens that ended elsewhere, apart from the feed, which must not wait.
func (t *Tokens) tellUntil(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.heard:
			t.mu.Lock()
			ended := t.untold
			t.untold = nil
			t.mu.Unlock()
			t.tell(ended)
		}
	}
}
