package vm

import (
	"sync/atomic"
	"time"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// A call is one run of a script's function. Its goroutine alone touches the runtime.
type call struct {
	*link.Served
	*runtime
	worker  *worker
	program *program
	started time.Time
	waiting atomic.Bool

	mocks *mocks // nil unless it is a test
	// startedAt says where sent code began each asynchronous call that has failed.
	startedAt map[*goja.Object]string

	loop
	logged    int // bytes
	calledOut bool
	streams   atomic.Int32  // that it has open
	outbound  chan struct{} // one place per asynchronous process call
}

// run never panics. Below it every failure is a panic, as in goja's own API.
func (c *call) run() (res process.Result, err error) {
	if c.worker.full.Load() {
		return res, link.ErrStarved
	}
	if c.Flags&link.Reuse != 0 {
		select {
		case c.runtime = <-c.program.warm:
		default:
		}
	}
	if c.runtime == nil {
		c.runtime = newRuntime(c.worker.library)
	}
	c.current = c
	if m := c.mocks; m != nil {
		m.turn.Lock()
		defer func() { m.ended = true; m.turn.Unlock() }()
	}
	vm := c.vm
	c.OnCancel(func() { vm.Interrupt(nil) })
	defer func() {
		v := recover()
		uninterrupted := c.Unhook()
		if v != nil {
			err = c.aborted(v)
		} else if uninterrupted && c.Flags&link.Reuse != 0 && c.members != nil && c.settled() {
			c.current = nil
			select {
			case c.program.warm <- c.runtime:
			default:
			}
		}
	}()
	if thrown := vm.Try(func() { res = c.invoke() }); thrown != nil {
		return res, c.failure(thrown)
	}
	return res, nil
}

func (c *call) invoke() process.Result {
	if c.Flags&link.Describe != 0 {
		return c.describe()
	}
	if c.Flags&link.Sent != 0 {
		return c.runSent()
	}
	member := c.member()
	if c.mocks != nil {
		test, _ := goja.AssertFunction(c.global("__test"))
		return c.result(c.await(must(test(goja.Undefined(), member))))
	}
	fn, ok := goja.AssertFunction(member)
	if !ok {
		panic(process.Errorf(process.NotFound, "this export is not a function"))
	}
	v := c.await(must(fn(goja.Undefined(), c.withContext(c.decodeArgs(c.Body))...)))
	if it, next := iteratorOf(v); next != nil {
		return c.drain(it, next)
	}
	return c.result(v)
}

// member returns the function that is called. A runtime that serves one call gets
// only what that needs.
func (c *call) member() goja.Value {
	if c.Flags&link.Reuse == 0 {
		if pruned := c.program.only(c.Arg, c.isGlobal); pruned != nil {
			return c.evaluate(pruned)
		}
	}
	if c.members == nil {
		c.evaluateWhole()
	}
	return c.members.GetIdx(int64(c.Arg))
}

func (c *call) evaluateWhole() {
	compiled, err := c.program.whole()
	if err != nil {
		panic(syntaxFailure(err))
	}
	c.members = c.evaluate(compiled).ToObject(c.vm)
}

// evaluate runs the script's top level.
func (c *call) evaluate(compiled *goja.Program) goja.Value {
	if c.program.formatsNumbers {
		c.global("__numberFormat")
	}
	return must(c.vm.RunProgram(compiled))
}

func (c *call) result(v goja.Value) process.Result {
	c.checkRejections()
	return c.encode(v)
}

// describe reports each member of the program, or null if the top level failed
// after a process call, which is not made at load.
func (c *call) describe() process.Result {
	if thrown := c.vm.Try(c.evaluateWhole); thrown != nil {
		if c.calledOut {
			return c.encode(goja.Null())
		}
		panic(thrown)
	}
	describe, _ := goja.AssertFunction(c.global("__describe"))
	return c.encode(must(describe(goja.Undefined(), c.members)))
}

// iteratorOf returns an iterator and its next method if v is an iterator, such
// as a generator, or can be iterated asynchronously. An array is neither.
func iteratorOf(v goja.Value) (*goja.Object, goja.Callable) {
	o, ok := v.(*goja.Object)
	if !ok {
		return nil, nil
	}
	if begin, ok := goja.AssertFunction(o.GetSymbol(goja.SymAsyncIterator)); ok {
		o, _ = must(begin(o)).(*goja.Object)
	} else if o.GetSymbol(goja.SymIterator) == nil {
		o = nil
	}
	if o == nil {
		return nil, nil
	}
	next, _ := goja.AssertFunction(o.Get("next"))
	return o, next
}

// drain streams an iterator's values, or gathers them when the caller wants only a result.
func (c *call) drain(it *goja.Object, next goja.Callable) process.Result {
	streaming := c.Flags&link.Stream != 0
	all := []byte{'['}
	for {
		step := c.await(must(next(it))).ToObject(c.vm)
		value := step.Get("value")
		if done := step.Get("done"); done != nil && done.ToBoolean() {
			if streaming || value != nil && !goja.IsUndefined(value) {
				return c.result(c.await(value))
			}
			c.checkRejections()
			return process.Result{JSON: c.withinLimit(append(all, ']'))}
		}
		chunk := c.encode(c.await(value)).JSON
		switch {
		case streaming:
			c.emit(chunk)
		case len(all) == 1:
			all = append(all, chunk...)
		case len(all) <= c.worker.limits.Message: // past that, only a return value can still succeed
			all = append(append(all, ','), chunk...)
		}
	}
}

func must(v goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return v
}
