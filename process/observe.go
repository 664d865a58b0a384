package process

import "context"

// An Observer measures calls. It is on the path of each, so it must be quick.
type Observer interface {
	// Begin may set call.Span, and then sets call.Caller.Trace to name that span.
	Begin(call *Call)
	// End is given the call's error, or nil.
	End(call *Call, failure *Error)
}

// A Trace is a place in a distributed trace, as W3C's traceparent and tracestate.
type Trace struct{ Parent, State string }

// NewTrace leaves out what is too long to be either. The Observer checks the rest.
func NewTrace(parent, state string) Trace {
	switch {
	case len(parent) > 128:
		return Trace{}
	case len(state) > 512:
		return Trace{Parent: parent}
	}
	return Trace{parent, state}
}

// TraceFrom returns the span of the call that ctx belongs to. It is empty unless traces are on.
func TraceFrom(ctx context.Context) Trace {
	if call := CallFrom(ctx); call != nil && call.Span != nil {
		return call.Caller.Trace
	}
	return Trace{}
}

// Inject hands set those of the two headers that have a value.
func (t Trace) Inject(set func(name, value string)) {
	if t.Parent != "" {
		set("traceparent", t.Parent)
	}
	if t.State != "" {
		set("tracestate", t.State)
	}
}

// begin tells the Observer of call, once.
func (pl *Pipeline) begin(call *Call) {
	if pl.Observer == nil || call.begun {
		return
	}
	if call.begun = true; call.Parent != nil {
		call.Caller.Trace = call.Parent.Caller.Trace
	}
	pl.Observer.Begin(call)
}

func (pl *Pipeline) end(call *Call, failure *Error) {
	if pl.Observer != nil {
		pl.begin(call) // it may have been refused
		pl.Observer.End(call, failure)
	}
}
