package vm

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sort"
	"time"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
)

const maxTimers = 100_000

var promiseType = reflect.TypeFor[*goja.Promise]()

// A loop is what a call may still be woken by. It runs only while the call's
// result is pending, so whatever is left when the call ends is dropped.
type loop struct {
	timers    []*timer // by due time
	lastTimer int64
	events    chan func()
	pending   int // events still to come
	// rejected holds the promises that nothing has handled yet, in order.
	rejected   map[*goja.Promise]int
	rejections int
}

type timer struct {
	id    int64
	due   time.Time
	every time.Duration // 0 for a timeout
	fire  func()
}

func (l *loop) settled() bool { return l.pending == 0 && len(l.timers) == 0 }

// await returns what v resolves to, running timers and events until it does.
func (c *call) await(v goja.Value) goja.Value {
	p, ok := promiseOf(v)
	if !ok {
		if !isThenable(v) {
			return v
		}
		var resolve func(any) error
		p, resolve, _ = c.vm.NewPromise()
		must(nil, resolve(v))
	}
	for p.State() == goja.PromiseStatePending {
		c.turn()
	}
	if p.State() == goja.PromiseStateRejected {
		panic(p.Result())
	}
	return p.Result()
}

func promiseOf(v goja.Value) (*goja.Promise, bool) {
	if o, ok := v.(*goja.Object); ok && o.ExportType() == promiseType {
		return o.Export().(*goja.Promise), true
	}
	return nil, false
}

func isThenable(v goja.Value) (is bool) {
	if o, ok := v.(*goja.Object); ok {
		_, is = goja.AssertFunction(o.Get("then"))
	}
	return is
}

// turn waits for one timer or event and runs it.
func (c *call) turn() {
	if c.settled() {
		c.checkRejections()
		panic(process.Errorf(process.DeadlineExceeded, "the script awaits a promise that nothing is left to settle, so it would never finish"))
	}
	var due <-chan time.Time
	if len(c.timers) > 0 {
		due = time.After(time.Until(c.timers[0].due))
	}
	events, event := c.events, c.fireTimer
	c.wait(func() {
		select {
		case event = <-events:
		case <-due:
		case <-c.Ctx.Done():
			panic(context.Cause(c.Ctx))
		}
	})
	event()
}

// promise runs work on another goroutine, and settles the promise that it
// returns with what work's function gives back on the call's own.
func (c *call) promise(work func() func() goja.Value) goja.Value {
	p, resolve, reject := c.vm.NewPromise()
	if c.events == nil {
		c.events = make(chan func())
	}
	c.pending++
	go func() {
		finish := work()
		select {
		case c.events <- func() {
			c.pending--
			var v goja.Value
			if thrown := c.vm.Try(func() { v = finish() }); thrown != nil {
				must(nil, reject(thrown.Value()))
			} else {
				must(nil, resolve(v))
			}
		}:
		case <-c.Ctx.Done():
		}
	}()
	return c.vm.ToValue(p)
}

func (r *runtime) trackRejection(p *goja.Promise, op goja.PromiseRejectionOperation) {
	l := &r.current.loop
	if op == goja.PromiseRejectionHandle {
		delete(l.rejected, p)
		return
	}
	if l.rejected == nil {
		l.rejected = map[*goja.Promise]int{}
	}
	l.rejections++
	l.rejected[p] = l.rejections
}

// checkRejections fails the call with the first rejection that nothing handled.
func (l *loop) checkRejections() {
	var first *goja.Promise
	for p, order := range l.rejected {
		if first == nil || order < l.rejected[first] {
			first = p
		}
	}
	if first != nil {
		panic(first.Result())
	}
}

func (c *call) setTimer(in goja.FunctionCall, repeat bool) goja.Value {
	fn, ok := goja.AssertFunction(in.Argument(0))
	if !ok {
		panic(c.vm.NewTypeError("a timer's first argument must be a function"))
	}
	if len(c.timers) >= maxTimers {
		panic(c.exception(process.Errorf(process.ResourceExhausted, "a call may have at most %d timers", maxTimers)))
	}
	args := slices.Clone(in.Arguments[min(2, len(in.Arguments)):])
	delay := milliseconds(in.Argument(1))
	c.lastTimer++
	t := &timer{id: c.lastTimer, due: time.Now().Add(delay), fire: func() { must(fn(goja.Undefined(), args...)) }}
	if repeat {
		t.every = max(delay, time.Millisecond)
	}
	c.schedule(t)
	return c.vm.ToValue(t.id)
}

func (l *loop) schedule(t *timer) {
	after := sort.Search(len(l.timers), func(i int) bool { return l.timers[i].due.After(t.due) })
	l.timers = slices.Insert(l.timers, after, t)
}

func (c *call) clearTimer(in goja.FunctionCall) goja.Value {
	id := in.Argument(0).ToInteger()
	c.timers = slices.DeleteFunc(c.timers, func(t *timer) bool { return t.id == id })
	return goja.Undefined()
}

func (l *loop) fireTimer() {
	if len(l.timers) == 0 || time.Until(l.timers[0].due) > 0 {
		return // a mock has cleared it
	}
	t := l.timers[0]
	l.timers = l.timers[1:]
	if t.every > 0 {
		t.due = time.Now().Add(t.every)
		l.schedule(t)
	}
	t.fire()
}

// sleep is __sleep(ms). Nothing else of the call runs meanwhile.
func (c *call) sleep(in goja.FunctionCall) goja.Value {
	over := time.After(milliseconds(in.Argument(0)))
	c.wait(func() {
		select {
		case <-over:
		case <-c.Ctx.Done():
			panic(context.Cause(c.Ctx))
		}
	})
	return goja.Undefined()
}

func milliseconds(v goja.Value) time.Duration {
	return time.Duration(min(max(0, v.ToInteger()), math.MaxInt32)) * time.Millisecond
}
