package vm

import (
	"context"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// maxStreams bounds a call's open Process.stream calls. They cannot queue as
// others do, since the script may be reading from all of them in turn.
const maxStreams = 256

// finished is the panic of __finish, which ends the call with no result.
type finished struct{}

// emit sends a chunk of a streaming call.
func (c *call) emit(chunk []byte) {
	c.wait(func() { must(nil, c.Emit(chunk)) })
}

// emitValue is __emit(value).
func (c *call) emitValue(in goja.FunctionCall) goja.Value {
	if c.Flags&link.Stream != 0 {
		c.emit(c.encode(in.Argument(0)).JSON)
	}
	return goja.Undefined()
}

// An inflow is a process that a script streams. A chunk is taken from the link
// only when the script asks for one, so a slow script slows the producer.
type inflow struct {
	chunks chan []byte
	cancel context.CancelFunc
	last   outcome // to be read once chunks is closed
}

func (c *call) newInflow(f link.Frame) *inflow {
	if c.streams.Add(1) > maxStreams {
		c.streams.Add(-1)
		panic(c.exception(process.Errorf(process.ResourceExhausted, "a call may have at most %d streams open", maxStreams)))
	}
	ctx, cancel := context.WithCancel(c.Ctx)
	in := &inflow{chunks: make(chan []byte), cancel: cancel}
	go func() {
		defer close(in.chunks)
		defer c.streams.Add(-1)
		defer cancel()
		in.last.res, in.last.err = c.send(ctx, f, func(chunk []byte) error {
			select {
			case in.chunks <- chunk:
				return nil
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		})
	}()
	return in
}

// each is __each(onChunk, name, ...args).
func (c *call) each(args goja.FunctionCall) goja.Value {
	onChunk, _ := goja.AssertFunction(args.Argument(0))
	in := c.newInflow(c.request(args.Arguments[1:]))
	defer in.cancel()
	for {
		var chunk []byte
		var more bool
		if c.wait(func() { chunk, more = <-in.chunks }); !more {
			return c.answer(in.last.res, in.last.err)
		}
		if !must(onChunk(goja.Undefined(), c.decode(process.Result{JSON: chunk}))).ToBoolean() {
			return goja.Undefined()
		}
	}
}

// open is __open(name, ...args).
func (c *call) open(args goja.FunctionCall) goja.Value {
	in := c.newInflow(c.request(args.Arguments))
	next := func(goja.FunctionCall) goja.Value {
		return c.promise(func() func() goja.Value {
			chunk, more := <-in.chunks
			return func() goja.Value {
				if more {
					return c.vm.NewArray(c.decode(process.Result{JSON: chunk}), false)
				}
				return c.vm.NewArray(c.answer(in.last.res, in.last.err), true)
			}
		})
	}
	return c.vm.NewArray(next, c.action(in.cancel))
}
