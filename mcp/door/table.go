package door

import (
	"maps"
	"slices"
	"sync"
)

// perToken limits a token's entries in each table.
const perToken = 256

// A table holds what the door keeps between requests. An entry is found only
// with the token that made it, so knowing its id gives another token nothing.
type table[T any] struct {
	mu      sync.Mutex
	entries map[string]map[string]T
}

// add reports false if the token is at its limit, or has that id already.
func (t *table[T]) add(token, id string, value T) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, taken := t.entries[token][id]; taken || len(t.entries[token]) >= perToken {
		return false
	}
	if t.entries == nil {
		t.entries = map[string]map[string]T{}
	}
	if t.entries[token] == nil {
		t.entries[token] = map[string]T{}
	}
	t.entries[token][id] = value
	return true
}

func (t *table[T]) get(token, id string) (value T, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, ok = t.entries[token][id]
	return value, ok
}

func (t *table[T]) take(token, id string) (value T, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, ok = t.entries[token][id]
	if delete(t.entries[token], id); len(t.entries[token]) == 0 {
		delete(t.entries, token)
	}
	return value, ok
}

func (t *table[T]) all(token string) []T {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Values(t.entries[token]))
}
