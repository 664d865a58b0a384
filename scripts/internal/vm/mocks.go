package vm

import (
	"context"
	"sync"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// mocks are the functions of a test that stand in for processes. The gateway
// calls them while the test waits, so the two take turns on its runtime.
type mocks struct {
	turn    sync.Mutex // guards the runtime and the rest of this
	running bool       // a mock has the turn
	ended   bool
	byName  map[string]goja.Callable
}

// wait runs fn, which blocks and must not touch the runtime.
func (c *call) wait(fn func()) {
	c.waiting.Store(true)
	defer c.waiting.Store(false)
	// A mock keeps the turn, as the test's frames are under its own.
	if m := c.mocks; m != nil && !m.running {
		m.turn.Unlock()
		defer m.turn.Lock()
	}
	fn()
}

// mock is __mock(name, fn).
func (c *call) mock(in goja.FunctionCall) goja.Value {
	fn, ok := goja.AssertFunction(in.Argument(1))
	if !ok || c.mocks == nil {
		panic(c.vm.NewTypeError("a mock needs a process name and a function"))
	}
	f := c.request(in.Arguments[:1])
	f.Flags |= link.Mock
	c.mocks.byName[f.Name] = fn
	return c.block(f)
}

// answerMock runs the mock that s asks for, when the test lets go of its runtime.
func (c *call) answerMock(s *link.Served) (res process.Result, err error) {
	m := c.mocks
	m.turn.Lock()
	defer m.turn.Unlock()
	if m.ended {
		return res, context.Canceled
	}
	m.running = true
	defer func() {
		m.running = false
		if v := recover(); v != nil {
			err = c.aborted(v)
		}
	}()
	thrown := c.vm.Try(func() {
		v := must(m.byName[s.Name](goja.Undefined(), c.decodeArgs(s.Body)...))
		if p, ok := promiseOf(v); ok && p.State() == goja.PromiseStatePending {
			panic(c.vm.NewTypeError("the mock of %s awaits, which a mock must not", s.Name))
		} else if ok {
			delete(c.rejected, p)
		}
		res = c.encode(c.await(v))
	})
	if thrown != nil {
		return res, c.failure(thrown)
	}
	return res, nil
}

// serveMock finds the test that a mock belongs to.
func (w *worker) serveMock(s *link.Served) {
	var test *call
	w.mu.Lock()
	for c := range w.calls {
		if c.ID == s.Ref && c.mocks != nil {
			test = c
		}
	}
	w.mu.Unlock()
	if test == nil {
		s.Finish(process.Result{}, context.Canceled)
		return
	}
	s.Finish(test.answerMock(s))
}
