package stores

import (
	"container/list"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/process"
)

// sweepGap, in milliseconds, keeps a full store from scanning itself on every write.
const sweepGap = 1000

// An lru is a backend in memory that drops what was used longest ago.
type lru struct {
	maxEntries, maxBytes int

	mu      sync.Mutex
	byKey   map[string]*list.Element
	order   list.List // of *cached, the latest first
	bytes   int
	sweptAt int64
}

type cached struct {
	key string
	entry
}

func (c *cached) size() int { return len(c.key) + len(c.value) }

func newLRU(maxEntries, maxBytes int) *lru {
	return &lru{maxEntries: maxEntries, maxBytes: maxBytes, byKey: map[string]*list.Element{}}
}

func (l *lru) get(_ context.Context, key string) (json.RawMessage, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.find(key)
	if e.value != nil {
		l.order.MoveToFront(l.byKey[key])
	}
	return e.value, nil
}

func (l *lru) has(_ context.Context, key string) (bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(key).value != nil, nil
}

func (l *lru) set(ctx context.Context, key string, e entry) error {
	return l.update(ctx, key, func(entry) (entry, error) { return e, nil })
}

func (l *lru) take(_ context.Context, key string) (json.RawMessage, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.remove(key)
	return l.find(key).value, nil
}

func (l *lru) update(_ context.Context, key string, change func(entry) (entry, error)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	e, err := change(l.find(key))
	if err != nil {
		return err
	}
	c := &cached{key, e}
	if c.size() > l.maxBytes {
		return process.Errorf(process.ResourceExhausted, "the entry has %d bytes, and the whole store holds %d: raise its option.max_bytes", c.size(), l.maxBytes)
	}
	l.remove(key)
	l.byKey[key] = l.order.PushFront(c)
	l.bytes += c.size()
	if l.over() && now()-l.sweptAt >= sweepGap {
		l.sweep()
	}
	for l.over() {
		l.remove(l.order.Back().Value.(*cached).key)
	}
	return nil
}

func (l *lru) keys(_ context.Context, prefix string, visit func(string) error) error {
	var keys []string
	l.mu.Lock()
	l.sweep()
	for key := range l.byKey {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	l.mu.Unlock()
	slices.Sort(keys)
	for _, key := range keys {
		if err := visit(key); err != nil {
			return err
		}
	}
	return nil
}

func (l *lru) count(context.Context) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sweep()
	return len(l.byKey), nil
}

func (l *lru) clear(context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byKey, l.bytes = map[string]*list.Element{}, 0
	l.order.Init()
	return nil
}

// The rest need l.mu.

func (l *lru) over() bool { return len(l.byKey) > l.maxEntries || l.bytes > l.maxBytes }

func (l *lru) find(key string) entry {
	if el := l.byKey[key]; el != nil && el.Value.(*cached).expires > now() {
		return el.Value.(*cached).entry
	}
	return entry{}
}

func (l *lru) remove(key string) {
	if el := l.byKey[key]; el != nil {
		l.bytes -= l.order.Remove(el).(*cached).size()
		delete(l.byKey, key)
	}
}

func (l *lru) sweep() {
	l.sweptAt = now()
	for key, el := range l.byKey {
		if el.Value.(*cached).expires <= l.sweptAt {
			l.remove(key)
		}
	}
}
