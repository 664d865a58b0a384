package telemetry

import (
	"maps"
	"sync"
	"sync/atomic"
)

// A table holds rows of counters. It is copied to add one, so that finding one takes no lock.
type table[K comparable, V any] struct {
	adding sync.Mutex
	rows   atomic.Pointer[map[K]*V]
}

func (t *table[K, V]) all() map[K]*V {
	if rows := t.rows.Load(); rows != nil {
		return *rows
	}
	return nil
}

// row returns key's row, or that of overflow if key has none and there are limit rows.
func (t *table[K, V]) row(key, overflow K, limit int) *V {
	if row, _ := t.find(key, overflow, limit); row != nil {
		return row
	}
	t.adding.Lock()
	defer t.adding.Unlock()
	row, key := t.find(key, overflow, limit)
	if row == nil {
		row = new(V)
		next := map[K]*V{key: row}
		maps.Copy(next, t.all())
		t.rows.Store(&next)
	}
	return row
}

func (t *table[K, V]) find(key, overflow K, limit int) (*V, K) {
	rows := t.all()
	if row := rows[key]; row != nil || len(rows) < limit {
		return row, key
	}
	return rows[overflow], overflow
}
