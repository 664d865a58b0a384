package gateway

import (
	"context"
	"sync"

	"github.com/yaogate/yaogate/internal/store"
)

// maxBatch keeps a transaction short, as other families wait for SQLite's one writer.
const maxBatch = 128

// A writer commits changes in the order given. Those that arrive during one
// commit share the next, and so its wait for the disk.
type writer struct {
	db *store.DB

	mu      sync.Mutex
	waiting []change
	busy    bool
}

type change struct {
	// apply may be called again after a rollback.
	apply func(*store.Tx) error
	done  func(error)
}

// write returns once the change is on disk.
func (w *writer) write(apply func(*store.Tx) error) error {
	done := make(chan error, 1)
	w.add(apply, func(err error) { done <- err })
	return <-done
}

// add does not wait. done must not either.
func (w *writer) add(apply func(*store.Tx) error, done func(error)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = append(w.waiting, change{apply, done})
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
	failed := -1
	err := w.db.Tx(context.Background(), func(tx *store.Tx) error {
		for i, c := range batch {
			if err := c.apply(tx); err != nil {
				failed = i
				return err
			}
		}
		return nil
	})
	// One change's refusal is not the others'. But a commit that failed may yet
	// have happened, so that is not repeated.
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
