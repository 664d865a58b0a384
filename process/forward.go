package process

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"
)

// A Forwarder reaches the other replicas.
type Forwarder interface {
	// Others returns those that take calls.
	Others(ctx context.Context) ([]string, error)
	// Forward has a replica's pipeline Receive f. Its error says that no outcome came back.
	Forward(ctx context.Context, replica string, f Forwarded, sink Sink) (Outcome, error)
}

// A Forwarded is a call that one replica has let through, for another to run.
type Forwarded struct {
	Caller  Caller
	Name    string
	Args    json.RawMessage
	Timeout time.Duration
}

// An Outcome is all that the replica where a call came in needs to answer and record it.
type Outcome struct {
	Result  Result
	Error   *Error
	Notes   []Note
	Durable bool
}

type elsewhere string

func (e elsewhere) Error() string { return "it is held by the replica " + string(e) }

// Elsewhere is what a handler returns, having done nothing, when another replica
// holds what the call is about. The same handler then runs there.
func Elsewhere(replica string) error { return elsewhere(replica) }

// handle runs call's handler, here or where that says.
func (pl *Pipeline) handle(ctx context.Context, call *Call) (Result, error) {
	res, err := call.Process.handler(ctx, call)
	if err == nil {
		return res, nil
	}
	to, moved := errors.AsType[elsewhere](err)
	if !moved {
		return res, err
	}
	if call.Forwarded || pl.Forwarder == nil {
		return Result{}, Errorf(Unavailable, "%s is about something that is moving between replicas: try again", call.Process.Name)
	}
	var sink Sink
	if call.sink != nil {
		sink = call.Emit
	}
	// The holder keeps the deadline, since only it knows of a wait for a person.
	call.clock.addWaiters(1)
	out, err := pl.Forwarder.Forward(ctx, string(to), call.forwarded(), sink)
	for _, n := range out.Notes {
		call.note(n, out.Durable)
	}
	if err == nil && out.Error != nil {
		err = out.Error
	}
	return out.Result, err
}

func (c *Call) forwarded() Forwarded {
	return Forwarded{c.Caller, c.Process.Name, c.Args, c.clock.asked}
}

// Receive runs a call that another replica has authorized and approved, and will record.
func (pl *Pipeline) Receive(ctx context.Context, f Forwarded, sink Sink) (out Outcome) {
	if run, ok := pl.errands.Load(f.Name); ok {
		data, err := pl.runErrand(ctx, run.(Errand), f, sink)
		if out.Result.JSON = data; err != nil {
			out.Error = AsError(err)
		}
		return out
	}
	pl.Await(ctx, f.Name)
	req := Request{Caller: f.Caller, Name: f.Name, Args: f.Args, Sink: sink}
	call := pl.newCall(req)
	call.Forwarded = true
	ctx = context.WithValue(ctx, callKey{}, call)
	var err error
	if call.Process, _ = pl.Registry().Lookup(f.Name); call.Process == nil {
		err = Errorf(Unavailable, "another replica lacks %s: give all the same app", f.Name)
	} else if err = pl.readArgs(call, req); err == nil {
		out.Result, err = pl.finish(ctx, call, f.Timeout)
	}
	if err != nil {
		out.Error = AsError(err)
	}
	out.Notes, out.Durable = call.Notes()
	for i, n := range out.Notes {
		out.Notes[i].Text = call.Redactor().ForRecord(n.Text)
	}
	return out
}

// askTimeout keeps a replica that has frozen from holding up a list.
const askTimeout = 3 * time.Second

// AskOthers returns what each other replica answers to the call that ctx, a handler's,
// belongs to. It is for a list of what replicas hold, which then lacks the share of one
// that does not answer. In a call that was itself forwarded it returns nothing.
func AskOthers[T any](ctx context.Context) ([]T, error) {
	call := CallFrom(ctx)
	if call.Forwarded {
		return nil, nil
	}
	answers, _, err := Gather[T](ctx, call.pipeline, func(string) Forwarded { return call.forwarded() })
	return slices.Collect(maps.Values(answers)), err
}
