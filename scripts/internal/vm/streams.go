package vm

import (
	"context"
	"errors"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// maxStreams bounds a call's open Process.stream calls. They cannot queue as
// others do, since the script may be reading from all of them in turn.
const maxStreams = 256

// finished is the panic of __finish, which ends the call with no result.
type finished struct{}

var errEnough = errors.New("the script wants no more chunks")

// emit sends a chunk of a streaming call.
func (c *call) emit(chunk []byte) {
	c.waiting.Store(true)
	err := c.Emit(chunk)
	c.waiting.Store(false)
	if err != nil {
		panic(err)
	}
}

// emitValue is __emit(value).
func (c *call) emitValue(in goja.FunctionCall) goja.Value {
	if c.Flags&link.Stream != 0 {
		c.emit(c.encode(in.Argument(0)).JSON)
	}
	return goja.Undefined()
}

// each is __each(onChunk, name, ...args).
func (c *call) each(in goja.FunctionCall) goja.Value {
	onChunk, _ := goja.AssertFunction(in.Argument(0))
	f := c.request(in.Arguments[1:])
	var thrown error
	c.waiting.Store(true)
	res, err := c.send(c.Ctx, f, func(chunk []byte) error {
		c.waiting.Store(false)
		defer c.waiting.Store(true)
		var more goja.Value
		if more, thrown = onChunk(goja.Undefined(), c.decode(process.Result{JSON: chunk})); thrown != nil || !more.ToBoolean() {
			return errEnough
		}
		return nil
	})
	c.waiting.Store(false)
	if must(nil, thrown); errors.Is(err, errEnough) {
		return goja.Undefined()
	}
	return c.answer(res, err)
}

// open is __open(name, ...args). A chunk is taken from the link only when the
// script asks for one, so a slow script slows the producer.
func (c *call) open(in goja.FunctionCall) goja.Value {
	f := c.request(in.Arguments)
	if c.streams.Add(1) > maxStreams {
		c.streams.Add(-1)
		panic(c.exception(process.Errorf(process.ResourceExhausted, "a call may have at most %d streams open", maxStreams)))
	}
	ctx, cancel := context.WithCancel(c.Ctx)
	chunks := make(chan []byte)
	var last outcome // to be read once chunks is closed
	go func() {
		defer close(chunks)
		defer c.streams.Add(-1)
		defer cancel()
		last.res, last.err = c.send(ctx, f, func(chunk []byte) error {
			select {
			case chunks <- chunk:
				return nil
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		})
	}()
	next := func(goja.FunctionCall) goja.Value {
		return c.promise(func() func() goja.Value {
			chunk, more := <-chunks
			return func() goja.Value {
				if more {
					return c.vm.NewArray(c.decode(process.Result{JSON: chunk}), false)
				}
				return c.vm.NewArray(c.answer(last.res, last.err), true)
			}
		})
	}
	return c.vm.NewArray(next, c.action(cancel))
}
