package process

import (
	"context"
	"encoding/json"
	"time"
)

// A Detached is a call that has been accepted, and runs apart from the one that
// asked for it.
type Detached struct{ call *Call }

// An Origin does not keep its call alive: work that starts its own next turn
// would hold every earlier one in memory.
type Origin struct {
	Ref     CallRef
	Process string
}

// Detach refuses now what Call would refuse, and runs nothing. The call that asks
// has been charged to the rate limit, so this one is not. It comes through neither
// Run nor Stream, so the right to either will do. Any error is an *Error.
func (pl *Pipeline) Detach(ctx context.Context, caller Caller, name string, args []byte) (Detached, error) {
	var origin Origin
	from := CallFrom(ctx)
	if from != nil {
		origin = Origin{from.Ref(), from.Process.Name}
	}
	return pl.detach(ctx, Request{Caller: caller, Name: name, Args: args}, origin, from.Redactor())
}

// Renew checks d again, against the registry that is serving now.
func (d Detached) Renew(ctx context.Context) (Detached, error) {
	c := d.call
	return c.pipeline.detach(ctx, Request{Caller: c.Caller, Name: c.Name, Args: c.Args}, c.Origin, c.Redactor())
}

func (pl *Pipeline) detach(ctx context.Context, req Request, origin Origin, secrets *Redactor) (Detached, error) {
	pl.Await(ctx, req.Name)
	call := pl.newCall(req)
	call.detached, call.Origin = true, origin
	call.secrets.Store(secrets) // args may hold them
	if failure := pl.prepare(call, req); failure != nil {
		return Detached{}, pl.record(context.WithValue(ctx, callKey{}, call), call, failure)
	}
	return Detached{call}, nil
}

// Process returns what is going to run.
func (d Detached) Process() *Process { return d.call.Process }

// Run makes the call, once, nested in no other. It still ends with its token.
// timeout and sink are as in a Request. What it gives out is going to be stored,
// so it holds no secret and no token, whatever the process.
func (d Detached) Run(ctx context.Context, timeout time.Duration, sink Sink) (Result, error) {
	call := d.call
	if call.Started = time.Now(); sink != nil {
		call.sink = func(ctx context.Context, chunk json.RawMessage) error {
			return sink(ctx, (*Redactor)(nil).JSONForRecord(chunk))
		}
	}
	res, err := call.pipeline.finish(context.WithValue(ctx, callKey{}, call), call, timeout)
	if err != nil {
		failure := AsError(err)
		failure.Message = call.Redactor().ForRecord(failure.Message)
		return res, failure
	}
	res.JSON = call.Redactor().JSONForRecord(res.JSON)
	return res, nil
}
