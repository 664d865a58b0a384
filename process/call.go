package process

import (
	"context"
	"encoding/json"
)

// A Sink receives a call's chunks, one at a time and before the call returns.
// It owns each chunk. While it blocks the producer waits, and its error ends the
// call. It must return soon after ctx, which is the call's, ends.
type Sink func(ctx context.Context, chunk json.RawMessage) error

// A Call is one run of a process.
type Call struct {
	Process *Process
	Caller  Caller
	// Args is a valid JSON array.
	Args json.RawMessage
	// Parent is the call that made this one, or nil.
	Parent *Call

	pipeline *Pipeline
	input    json.RawMessage // the part of Args that the schema describes
	depth    int
	sink     Sink
	detached bool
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
	return c.sink(ctx, chunk)
}

// Emit sends v as a chunk of the call that ctx, a handler's, belongs to.
func Emit(ctx context.Context, v any) error {
	chunk, err := Marshal(v)
	if err != nil {
		return err
	}
	return CallFrom(ctx).Emit(ctx, chunk)
}
