package audit

import (
	"fmt"
	"sync"
	"sync/atomic"
)

const ringSize = 1024

// A ring holds the latest calls. Each takes a slot of its own, so none waits for another.
type ring struct {
	count atomic.Uint64
	slots [ringSize]struct {
		sync.Mutex
		number uint64
		entry  entry
	}
}

func (r *ring) add(e *entry) {
	n := r.count.Add(1)
	slot := &r.slots[n%ringSize]
	slot.Lock()
	slot.number, slot.entry = n, *e
	slot.Unlock()
}

// newestFirst yields the calls that are not overwritten meanwhile.
func (r *ring) newestFirst(yield func(record) bool) {
	newest := r.count.Load()
	for n := newest; n > 0 && newest-n < ringSize; n-- {
		slot := &r.slots[n%ringSize]
		slot.Lock()
		number, e := slot.number, slot.entry
		slot.Unlock()
		if e.ID = fmt.Sprintf("%026d", n); number == n && !yield(e.whole()) {
			return
		}
	}
}
