package process

import (
	"context"
	"time"
)

// A Detached is a call that has been accepted, and runs apart from the one that
// asked for it.
type Detached struct{ call *Call }

// Detach refuses now what Call would refuse, and runs nothing. The call that asks
// has been charged to the rate limit, so this one is not. It comes through neither
// Run nor Stream, so the right to either will do. Any error is an *Error.
func (pl *Pipeline) Detach(caller Caller, name string, args []byte) (Detached, error) {
	call := &Call{Caller: caller, pipeline: pl, detached: true}
	return Detached{call}, pl.prepare(call, Request{Caller: caller, Name: name, Args: args})
}

// Process returns what is going to run.
func (d Detached) Process() *Process { return d.call.Process }

// Run makes the call, once, nested in no other. It still ends with its token.
// timeout and sink are as in a Request.
func (d Detached) Run(ctx context.Context, timeout time.Duration, sink Sink) (Result, error) {
	d.call.sink = sink
	return d.call.pipeline.finish(ctx, d.call, timeout)
}
