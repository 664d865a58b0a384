package gateway

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/internal/store"
)

// maxBatch keeps a transaction short, as other families wait for SQLite's one writer.
const maxBatch = 128

// A writer commits each session's changes in the order given. Those that arrive
// during one commit share the next, and so its wait for the disk.
type writer struct {
	db *store.DB
	// patience ends the wait for a database that is out of reach.
	patience context.Context
	// commits is used by the one goroutine that is committing.
	commits int64

	mu      sync.Mutex
	waiting []change
	busy    bool
}

type change struct {
	// session is the one that it locks.
	session string
	// apply may be called again after a rollback.
	apply func(*store.Tx) error
	done  func(error)
}

// write returns once the change is on disk.
func (w *writer) write(session string, apply func(*store.Tx) error) error {
	done := make(chan error, 1)
	w.add(session, apply, func(err error) { done <- err })
	return <-done
}

// add does not wait. done must not either.
func (w *writer) add(session string, apply func(*store.Tx) error, done func(error)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = append(w.waiting, change{session, apply, done})
	if !w.busy {
		w.busy = true
		go func() {
			for batch := w.take(); len(batch) > 0; batch = w.take() {
				w.commit(batch)
			}
		}()
	}
}

func (w *writer) take() (batch []change) {
	w.mu.Lock()
	defer w.mu.Unlock()
	n := min(len(w.waiting), maxBatch)
	batch, w.waiting = w.waiting[:n], w.waiting[n:]
	if w.busy = n > 0; !w.busy {
		w.waiting = nil
	}
	return batch
}

func (w *writer) commit(batch []change) {
	// Replicas that lock sessions in one order cannot deadlock.
	slices.SortStableFunc(batch, func(a, b change) int { return strings.Compare(a.session, b.session) })
	failed, err := w.transact(batch)
	// One change's refusal is not the others'.
	if failed >= 0 && len(batch) > 1 {
		for _, part := range [][]change{batch[:failed], batch[failed : failed+1], batch[failed+1:]} {
			if len(part) > 0 {
				w.commit(part)
			}
		}
		return
	}
	for _, c := range batch {
		c.done(err)
	}
}

// transact commits batch once, however often the connection breaks. failed is the
// change that refused, or -1.
func (w *writer) transact(batch []change) (failed int, err error) {
	w.commits++
	for inDoubt := false; ; {
		failed = -1
		err = w.db.Tx(context.Background(), func(tx *store.Tx) error {
			if fresh, err := w.number(tx); err != nil || !fresh {
				return err
			}
			inDoubt = false
			for i, c := range batch {
				if err := c.apply(tx); err != nil {
					failed = i
					return err
				}
			}
			inDoubt = true
			return nil
		})
		if err == nil || !w.db.Shared() || !inDoubt && !store.Passing(err) {
			return failed, err
		}
		if !pause(w.patience) {
			return -1, err
		}
	}
}

// number marks tx as the current commit, unless an earlier try of that has happened.
func (w *writer) number(tx *store.Tx) (fresh bool, err error) {
	if !w.db.Shared() {
		return true, nil
	}
	n, err := tx.Exec(`INSERT INTO gateway_commits VALUES ($1, $2)
		ON CONFLICT (replica) DO UPDATE SET number = $2 WHERE gateway_commits.number < $2`, w.db.Replica(), w.commits)
	return n > 0, err
}
