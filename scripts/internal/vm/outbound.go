package vm

import (
	"context"
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// maxOutbound is how many of a call's Process.async calls run at once; more wait.
	maxOutbound = 256
	maxLogLine  = 16 << 10
	maxLogBytes = 4 << 20
)

// request turns a name and its arguments into a frame.
func (c *call) request(values []goja.Value) link.Frame {
	if len(values) == 0 || !goja.IsString(values[0]) {
		panic(c.exception(process.Errorf(process.InvalidArgument, "Process needs a process name as its first argument")))
	}
	c.calledOut = true
	f := link.Frame{Ref: c.ID, Name: values[0].String(), Body: c.encodeArgs(values[1:])}
	if c.mocks != nil && c.mocks.running {
		f.Flags = link.Unmocked
	}
	return f
}

// send makes a process call. At load nothing is called, and every result is null.
func (c *call) send(ctx context.Context, f link.Frame, sink func([]byte) error) (process.Result, error) {
	if c.Flags&link.Describe != 0 {
		return process.Result{JSON: []byte("null")}, nil
	}
	return c.worker.link.Call(ctx, f, link.Options{Sink: sink, Brief: f.Flags&link.Blocking != 0})
}

// answer returns a process call's result to the script, or throws its error.
func (c *call) answer(res process.Result, err error) goja.Value {
	if c.Ctx.Err() != nil {
		panic(context.Cause(c.Ctx)) // not the script's to catch
	}
	if err != nil {
		panic(c.exception(process.AsError(err)))
	}
	return c.decode(res)
}

// process is Process(name, ...args).
func (c *call) process(in goja.FunctionCall) goja.Value { return c.block(c.request(in.Arguments)) }

func (c *call) block(f link.Frame) goja.Value {
	f.Flags |= link.Blocking
	var o outcome
	c.wait(func() { o.res, o.err = c.send(c.Ctx, f, nil) })
	return c.answer(o.res, o.err)
}

// processAsync is Process.async(name, ...args).
func (c *call) processAsync(in goja.FunctionCall) goja.Value {
	return c.start(c.Ctx, c.request(in.Arguments))
}

// startCancellable is __start(name, ...args).
func (c *call) startCancellable(in goja.FunctionCall) goja.Value {
	ctx, cancel := context.WithCancel(c.Ctx)
	return c.vm.NewArray(c.start(ctx, c.request(in.Arguments)), c.action(cancel))
}

// action makes a script function of a Go one.
func (c *call) action(fn func()) goja.Value {
	return c.vm.ToValue(func(goja.FunctionCall) goja.Value { fn(); return goja.Undefined() })
}

func (c *call) start(ctx context.Context, f link.Frame) goja.Value {
	send, at := c.queued(), ""
	if c.Flags&link.Sent != 0 {
		at = place(c.vm.CaptureCallStack(0, nil))
	}
	return c.promise(func() func() goja.Value {
		res, err := send(ctx, f)
		return func() goja.Value {
			if err != nil && at != "" {
				thrown := c.exception(process.AsError(err))
				c.startedAt[thrown] = at
				panic(thrown)
			}
			return c.answer(res, err)
		}
	})
}

// queued returns a send, for any goroutine, that first waits for one of the call's places.
func (c *call) queued() func(context.Context, link.Frame) (process.Result, error) {
	if c.outbound == nil {
		c.outbound = make(chan struct{}, maxOutbound)
	}
	return func(ctx context.Context, f link.Frame) (process.Result, error) {
		select {
		case c.outbound <- struct{}{}:
			defer func() { <-c.outbound }()
			return c.send(ctx, f, nil)
		case <-ctx.Done():
			return process.Result{}, context.Cause(ctx)
		}
	}
}

// An outcome is how a process call ended; index is its place among parallel ones.
type outcome struct {
	index int
	res   process.Result
	err   error
}

// parallel is __parallel(tasks, each).
func (c *call) parallel(in goja.FunctionCall) goja.Value {
	each, _ := goja.AssertFunction(in.Argument(1))
	ctx, cancel := context.WithCancel(c.Ctx)
	defer cancel()
	tasks := items(in.Argument(0))
	frames := make([]link.Frame, len(tasks))
	for i, task := range tasks {
		values := items(task)
		frames[i] = c.request(values[1:])
		frames[i].Arg = uint32(min(max(0, values[0].ToInteger()), math.MaxInt32))
	}
	outcomes, send := make(chan outcome, len(frames)), c.queued()
	for i, f := range frames {
		go func() {
			res, err := send(ctx, f)
			outcomes <- outcome{i, res, err}
		}()
	}
	for range frames {
		var o outcome
		c.wait(func() { o = <-outcomes })
		value, failure := goja.Null(), goja.Undefined()
		if thrown := c.vm.Try(func() { value = c.answer(o.res, o.err) }); thrown != nil {
			failure = thrown.Value()
		}
		must(each(goja.Undefined(), c.vm.ToValue(o.index), value, failure))
	}
	return goja.Undefined()
}

// items returns the items of an array that our own globals made.
func items(v goja.Value) []goja.Value {
	array := v.(*goja.Object)
	values := make([]goja.Value, array.Get("length").ToInteger())
	for i := range values {
		values[i] = array.GetIdx(int64(i))
	}
	return values
}

// log is __log(level, text).
func (c *call) log(in goja.FunctionCall) goja.Value {
	if c.Flags&link.Describe != 0 || c.logged > maxLogBytes {
		return goja.Undefined()
	}
	level, line := in.Argument(0).String(), in.Argument(1).String()
	if len(line) > maxLogLine {
		line = strings.ToValidUTF8(line[:maxLogLine], "") + " … (cut)"
	}
	if c.logged += max(len(line), 100); c.logged > maxLogBytes {
		level, line = "warn", "this call has reached its limit of log output; the rest is dropped"
	}
	c.worker.link.Send(link.Frame{Kind: link.Log, Ref: c.ID, Name: level, Body: []byte(line)})
	return goja.Undefined()
}
