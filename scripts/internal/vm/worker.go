// Package vm is the inside of a script worker: a child process that runs calls
// on goja and has no way to the outside but its link to the gateway.
package vm

import (
	"context"
	"io"
	"math"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/internal/gctune"
	"github.com/yaogate/yaogate/scripts/internal/crew"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// maxGoStack makes runaway recursion inside the engine end the worker quickly.
	maxGoStack = 32 << 20
	// matchTimeout bounds one regular expression match, which no interrupt reaches.
	matchTimeout = 5 * time.Second

	gcHeadroom = 48 << 20
	// youth spares calls too new to have filled the heap.
	youth = 20 * time.Millisecond
)

// Limits are a worker's, in bytes.
type Limits struct {
	Memory  int
	Message int
}

type worker struct {
	link     *link.Link
	limits   Limits
	library  *library
	programs map[uint64]*program // the link's reader owns it
	crew     crew.Crew
	// full turns new calls away, as what fills the heap may be waiting or warm.
	full atomic.Bool

	mu    sync.Mutex
	calls map[*call]struct{}
}

// Serve runs calls from conn until it closes. It tunes the whole process for that.
func Serve(conn io.ReadWriteCloser, limits Limits) {
	debug.SetMaxStack(maxGoStack)
	debug.SetMemoryLimit(int64(limits.Memory) / 10 * 7)
	regexp2.DefaultMatchTimeout = matchTimeout
	w := &worker{
		link: link.New(conn, math.MaxInt32), limits: limits, library: newLibrary(),
		programs: map[uint64]*program{}, calls: map[*call]struct{}{},
	}
	gctune.Start(gcHeadroom, w.watchHeap)
	_ = w.link.Run(w.handle) // however it ends, there is no one left to tell
}

func (w *worker) handle(f link.Frame) {
	switch f.Kind {
	case link.Load:
		w.programs[f.Ref] = newProgram(f.Body)
	case link.Drop:
		delete(w.programs, f.Ref)
	case link.Call:
		s := w.link.Accept(context.Background(), f)
		if f.Flags&link.Mock != 0 {
			go w.serveMock(s)
			return
		}
		c := &call{Served: s, worker: w, program: w.programs[f.Ref]}
		if f.Flags&link.Test != 0 {
			c.mocks = &mocks{byName: map[string]goja.Callable{}}
		}
		w.crew.Go(func() { w.work(c) })
	default:
	}
}

func (w *worker) work(c *call) {
	c.started = time.Now()
	w.mu.Lock()
	w.calls[c] = struct{}{}
	w.mu.Unlock()
	c.Finish(c.run())
	w.mu.Lock()
	delete(w.calls, c)
	w.mu.Unlock()
}

// watchHeap stops the calls that are computing before the hard limit stops them all.
func (w *worker) watchHeap(live uint64) {
	if w.full.Store(live > uint64(w.limits.Memory)/10*6); !w.full.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for c := range w.calls {
		if !c.waiting.Load() && time.Since(c.started) > youth {
			c.Cancel(link.ErrStarved)
		}
	}
}
