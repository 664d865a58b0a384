package jobs

import (
	"encoding/json"
	"slices"
	"sync"
)

const (
	tailChunks = 1000
	tailBytes  = 1 << 20
)

type chunk struct {
	Seq  int             `json:"seq"`
	Data json.RawMessage `json:"data"`
}

// A tail keeps a job's latest chunks. Watchers read it at their own pace, so the
// job never waits for them. The zero value is ready.
type tail struct {
	mu     sync.Mutex
	chunks []chunk
	seq    int // of the last chunk, counted from 1
	bytes  int
	grown  chan struct{}
}

func (t *tail) add(data json.RawMessage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seq++
	t.chunks, t.bytes = append(t.chunks, chunk{t.seq, data}), t.bytes+len(data)
	for len(t.chunks) > tailChunks || t.bytes > tailBytes && len(t.chunks) > 1 {
		t.bytes -= len(t.chunks[0].Data)
		t.chunks[0], t.chunks = chunk{}, t.chunks[1:]
	}
	if t.grown != nil {
		close(t.grown)
		t.grown = nil
	}
}

// after returns the chunks that follow seq, and a channel that closes at the next one.
func (t *tail) after(seq int) ([]chunk, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.grown == nil {
		t.grown = make(chan struct{})
	}
	n := min(max(t.seq-seq, 0), len(t.chunks))
	return slices.Clone(t.chunks[len(t.chunks)-n:]), t.grown
}
