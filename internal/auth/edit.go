package auth

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/internal/store"
)

// An edit is a change that has been decided on.
type edit struct {
	tokens []*token // that other replicas must read again
	save   func(*store.Tx) error
	apply  func() // to memory, with mu held
}

var errNoEdit = errors.New("nothing to change")

// edit calls decide while memory is up to date and nothing can change on any
// replica, and carries out what it returns, if anything.
func (t *Tokens) edit(ctx context.Context, what string, decide func() (*edit, error)) error {
	t.queue.Lock()
	defer t.queue.Unlock()
	var e *edit
	var version int64
	var refusal, err error
	if !t.db.Shared() {
		t.change.Lock()
		defer t.change.Unlock()
		if e, refusal = decide(); e != nil {
			err = t.db.Tx(ctx, e.save)
		}
	} else {
		unlock := func() {}
		defer func() { unlock() }()
		err = t.db.Tx(ctx, func(tx *store.Tx) error {
			err := tx.Query(store.Into(&version), `UPDATE token_version SET version = version + 1 RETURNING version`)
			if err != nil {
				return err
			}
			t.change.Lock() // only now, so that the feed never waits for another replica
			if unlock = t.change.Unlock; t.seen < version-1 {
				found, err := readTokens(tx.Query, t.seen)
				if err != nil {
					return err
				}
				t.absorb(found)
			}
			if e, refusal = decide(); e == nil {
				return errNoEdit
			}
			return e.publish(tx, version)
		})
	}
	if err != nil && !errors.Is(err, errNoEdit) {
		return t.unsaved(what, err)
	}
	if e != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		e.apply()
		t.seen = version
	}
	return refusal
}

func (e *edit) publish(tx *store.Tx, version int64) error {
	if err := e.save(tx); err != nil {
		return err
	}
	ids := make([]string, len(e.tokens))
	for i, k := range e.tokens {
		ids[i] = k.TokenID
	}
	if _, err := tx.Exec(`UPDATE tokens SET version = $1 WHERE id = ANY($2)`, version, ids); err != nil {
		return err
	}
	return tx.Announce(topicChanged, "")
}
