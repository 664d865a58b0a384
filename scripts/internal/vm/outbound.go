package vm

import (
	"context"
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

// request turns the arguments of Process(name, ...args) into a frame.
func (c *call) request(in goja.FunctionCall) link.Frame {
	if !goja.IsString(in.Argument(0)) {
		panic(c.exception(process.Errorf(process.InvalidArgument, "Process needs a process name as its first argument")))
	}
	c.calledOut = true
	return link.Frame{Ref: c.ID, Name: in.Argument(0).String(), Body: c.encodeArgs(in.Arguments[1:])}
}

// send makes a process call. At load nothing is called, and every result is null.
func (c *call) send(ctx context.Context, f link.Frame, sink func([]byte) error) (process.Result, error) {
	if c.Flags&link.Describe != 0 {
		return process.Result{JSON: []byte("null")}, nil
	}
	return c.worker.link.Call(ctx, f, link.Options{Sink: sink})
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
func (c *call) process(in goja.FunctionCall) goja.Value {
	f := c.request(in)
	f.Flags = link.Blocking
	c.waiting.Store(true)
	res, err := c.send(c.Ctx, f, nil)
	c.waiting.Store(false)
	return c.answer(res, err)
}

// processAsync is Process.async(name, ...args).
func (c *call) processAsync(in goja.FunctionCall) goja.Value {
	f := c.request(in)
	if c.outbound == nil {
		c.outbound = make(chan struct{}, maxOutbound)
	}
	return c.promise(func() func() goja.Value {
		c.outbound <- struct{}{} // those ahead return at once when the call ends
		defer func() { <-c.outbound }()
		res, err := c.send(c.Ctx, f, nil)
		return func() goja.Value { return c.answer(res, err) }
	})
}

// log is host.log(level, text).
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
