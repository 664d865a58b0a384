package process

import (
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"
	"time"
)

// A Sink receives a call's chunks, one at a time and before the call returns.
// It owns each chunk. While it blocks the producer waits, and its error ends the
// call. It must return soon after ctx, which is the call's, ends.
type Sink func(ctx context.Context, chunk json.RawMessage) error

// A Call is one run of a process.
type Call struct {
	// Name is what the caller asked for, and Process what that resolved to.
	Name    string
	Process *Process
	Caller  Caller
	// Args is a valid JSON array.
	Args json.RawMessage
	// Parent is the call that made this one, or nil.
	Parent *Call
	// Origin names the call that detached this one, if any did.
	Origin  Origin
	Started time.Time
	// ApprovalID is set by the Approver if a person's decision applied.
	ApprovalID string
	// Dispatched says that it is the first call of a Parent that Dispatches.
	Dispatched bool
	// Step is its request's, or that of the Parent that dispatched it.
	Step *Step
	// Forwarded says that it came in at another replica.
	Forwarded bool
	// Span is the Observer's, and nil unless traces are on.
	Span any

	pipeline *Pipeline
	number   uint64
	input    json.RawMessage // the part of Args that the schema describes
	depth    int
	detached bool
	denied   bool // by a door
	begun    bool // as far as the Observer knows
	place    Place
	sink     Sink
	patience time.Duration
	notice   func(string)
	clock    clock
	// secrets are those that it and the calls under it have used.
	secrets atomic.Pointer[Redactor]
	held    *heldChunks
	notes   atomic.Pointer[notes]
	// dispatching holds from the start of a dispatcher's handler until its first call.
	dispatching atomic.Bool
	faults      faults
}

// ID tells the call from all others, also across restarts.
func (c *Call) ID() string { return c.Ref().String() }

// A CallRef is a call's ID, got without an allocation. The zero value is "".
type CallRef struct {
	pipeline *Pipeline
	number   uint64
}

// Ref returns c's ID for later.
func (c *Call) Ref() CallRef { return CallRef{c.pipeline, c.number} }

func (r CallRef) String() string {
	if r.pipeline == nil {
		return ""
	}
	return r.pipeline.idPrefix + strconv.FormatUint(r.number, 36)
}

// Root returns the call that came through a door, under which c runs.
func (c *Call) Root() *Call {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// UseSecrets has secrets redacted from all that c and the calls above it give
// out from now on. A handler calls it before the secret can come back to it.
func (c *Call) UseSecrets(secrets ...*Secret) {
	for ; c != nil && len(secrets) > 0; c = c.Parent {
		for old := c.secrets.Load(); !c.secrets.CompareAndSwap(old, old.with(secrets)); {
			old = c.secrets.Load()
		}
	}
}

// Redactor is for what is logged or stored about c, which may be nil. It knows
// every secret under c's root, as one call may have been handed another's.
func (c *Call) Redactor() *Redactor {
	if c == nil {
		return nil
	}
	return c.Root().secrets.Load()
}

type callKey struct{}

// CallFrom returns the call that ctx belongs to, or nil outside one.
func CallFrom(ctx context.Context) *Call {
	call, _ := ctx.Value(callKey{}).(*Call)
	return call
}

// CallerFrom returns who made the call that ctx, a handler's, belongs to.
func CallerFrom(ctx context.Context) Caller { return CallFrom(ctx).Caller }

// Pipeline returns the pipeline that runs c. A request sent to it with c's
// context is nested in c.
func (c *Call) Pipeline() *Pipeline { return c.pipeline }

// Streaming reports whether the caller wants chunks.
func (c *Call) Streaming() bool { return c.sink != nil }

// Emit sends one chunk, or drops it if the caller wants only the result. Calls
// to Emit must not overlap.
func (c *Call) Emit(ctx context.Context, chunk json.RawMessage) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if c.sink == nil {
		return nil
	}
	if len(chunk) > c.pipeline.maxBytes {
		return c.pipeline.tooLarge("a chunk is", len(chunk))
	}
	r := c.secrets.Load()
	if r == nil {
		return c.sink(ctx, chunk)
	}
	if c.held == nil {
		c.held = &heldChunks{}
	}
	return c.release(ctx, c.held.add(r, chunk))
}

func (c *Call) release(ctx context.Context, chunks []json.RawMessage) error {
	for _, chunk := range chunks {
		if err := c.sink(ctx, chunk); err != nil {
			return err
		}
	}
	return nil
}

// Emit sends v as a chunk of the call that ctx, a handler's, belongs to.
func Emit(ctx context.Context, v any) error {
	chunk, err := Marshal(v)
	if err != nil {
		return err
	}
	return CallFrom(ctx).Emit(ctx, chunk)
}
