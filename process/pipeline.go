package process

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"
)

const (
	// DefaultMaxBytes is the default limit on arguments, a chunk and a result.
	DefaultMaxBytes = 32 << 20
	// MaxNesting limits how deeply calls may nest.
	MaxNesting = 64

	defaultTimeout       = 30 * time.Second
	defaultStreamTimeout = 10 * time.Minute
	maxCallerTimeout     = time.Hour
)

// A Request is a call as a door hands it over.
type Request struct {
	Caller Caller
	Name   string
	// Args is a JSON array. Empty means [], and a bare object means [object].
	Args []byte
	// Timeout replaces the default deadline when it is positive.
	Timeout time.Duration
	// Sink makes the call a stream.
	Sink Sink
}

// A Pipeline runs every call: resolve, authorize, validate, run under a deadline.
type Pipeline struct {
	registry atomic.Pointer[Registry]
	log      *slog.Logger
	maxBytes int
}

// NewPipeline returns a pipeline with an empty registry. maxBytes limits
// arguments, each chunk and the result.
func NewPipeline(log *slog.Logger, maxBytes int) *Pipeline {
	pl := &Pipeline{log: log, maxBytes: maxBytes}
	pl.Swap(NewRegistry())
	return pl
}

// Swap makes r serve new calls. Calls in flight keep the process that they have.
func (pl *Pipeline) Swap(r *Registry) {
	if old := pl.registry.Swap(r); old != nil {
		close(old.replaced)
	}
}

// Registry returns the registry that is serving.
func (pl *Pipeline) Registry() *Registry { return pl.registry.Load() }

// MaxBytes returns the limit on arguments, a chunk and a result.
func (pl *Pipeline) MaxBytes() int { return pl.maxBytes }

// Call runs a process. If ctx belongs to a call, the new one is nested in it.
// Any error is an *Error.
func (pl *Pipeline) Call(ctx context.Context, req Request) (Result, error) {
	call := &Call{Caller: req.Caller, Parent: CallFrom(ctx), pipeline: pl, sink: req.Sink}
	if err := pl.prepare(call, req); err != nil {
		return Result{}, err
	}
	return pl.finish(ctx, call, req.Timeout)
}

// prepare runs the stages that have no effect.
func (pl *Pipeline) prepare(call *Call, req Request) error {
	if err := pl.admit(call, req); err != nil {
		return call.blame(err).refused(true)
	}
	if err := pl.readArgs(call, req); err != nil {
		return call.blame(err)
	}
	return nil
}

// finish runs the stages that follow prepare.
func (pl *Pipeline) finish(ctx context.Context, call *Call, timeout time.Duration) (Result, error) {
	res, err := pl.run(ctx, call, timeout)
	if err != nil {
		return Result{}, pl.coded(call, err).refused(false)
	}
	return res, nil
}

// blame says whose mistake a nested call was, as the outside caller would take it for its own.
func (c *Call) blame(err error) *Error {
	e := *AsError(err)
	if c.Parent != nil {
		e.Message = clip(e.Message + " (called from " + c.Parent.Process.Name + ")")
	}
	return &e
}

// admit finds call's process, and checks that the caller may use it now.
func (pl *Pipeline) admit(call *Call, req Request) (err error) {
	if call.Parent != nil {
		if call.depth = call.Parent.depth + 1; call.depth >= MaxNesting {
			return Errorf(ResourceExhausted, "calls are nested deeper than the limit of %d at %s: look for endless recursion", MaxNesting, req.Name)
		}
	}
	// The rate limit comes first, since even a wrong name costs a search. But a
	// busy sandbox must not be taken for lost because its beats were refused.
	r := pl.Registry()
	if call.Parent == nil && !call.detached && req.Caller.Admit != nil && req.Caller.Ended() == nil {
		if call.Process, _ = r.Lookup(req.Name); call.Process == nil || !call.isLifeline() {
			if err := req.Caller.Admit(); err != nil {
				return err
			}
		}
	}
	if call.Process, err = r.Resolve(req.Caller, req.Name); err != nil {
		return err
	}
	if call.detached {
		return req.Caller.authorize(call.Process, modeAny)
	}
	if req.Sink != nil {
		return req.Caller.authorize(call.Process, modeStream)
	}
	return req.Caller.authorize(call.Process, modeRun)
}

func (pl *Pipeline) readArgs(call *Call, req Request) (err error) {
	if req.Timeout < 0 {
		return Errorf(InvalidArgument, "the timeout is negative: use 0 for the default")
	}
	if len(req.Args) > pl.maxBytes {
		return pl.tooLarge("args are", len(req.Args))
	}
	if call.Args, err = normalizeArgs(req.Args); err != nil {
		return err
	}
	return call.validate()
}

func (c *Call) isLifeline() bool { return c.Process.Access == Lifeline && c.Caller.SandboxID != "" }

func (pl *Pipeline) run(ctx context.Context, call *Call, timeout time.Duration) (res Result, err error) {
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, callKey{}, call))
	defer cancel(nil)
	timeout = call.timeout(timeout)
	defer time.AfterFunc(timeout, func() {
		cancel(Errorf(DeadlineExceeded, "%s did not finish within its deadline of %v", call.Process.Name, timeout))
	}).Stop()
	if life := call.Caller.Life; life != nil && call.Parent == nil && !call.isLifeline() {
		defer context.AfterFunc(life, func() { cancel(context.Cause(life)) })()
	}
	if sink := call.sink; sink != nil {
		call.sink = func(ctx context.Context, chunk json.RawMessage) error {
			if len(chunk) > pl.maxBytes {
				return pl.tooLarge("a chunk is", len(chunk))
			}
			return sink(ctx, chunk)
		}
	}
	defer func() {
		if v := recover(); v != nil {
			pl.log.Error("process panicked", "process", call.Process.Name, "panic", v, "stack", string(debug.Stack()))
			res, err = Result{}, Errorf(Internal, "%s failed unexpectedly: see the gateway's log", call.Process.Name)
		}
	}()

	res, err = call.Process.handler(ctx, call)
	switch {
	case err != nil && ctx.Err() != nil:
		return Result{}, AsError(context.Cause(ctx))
	case len(res.JSON) > pl.maxBytes:
		return Result{}, pl.tooLarge("the result is", len(res.JSON))
	case len(res.JSON) == 0:
		res.JSON = json.RawMessage("null")
	}
	return res, err
}

// timeout chooses the deadline, given what the caller asked for.
func (c *Call) timeout(asked time.Duration) time.Duration {
	switch own := c.Process.Timeout; {
	case own > 0 && asked > 0:
		return min(own, asked)
	case own > 0:
		return own
	case asked > 0:
		return min(asked, maxCallerTimeout)
	case c.Process.Streams && c.Streaming():
		return defaultStreamTimeout
	}
	return defaultTimeout
}

func (pl *Pipeline) tooLarge(what string, size int) error {
	return Errorf(ResourceExhausted, "%s %d bytes, over the limit of %d: send less, or raise --max-message", what, size, pl.maxBytes)
}

// coded keeps the text of an uncoded error, which may name paths or SQL, in the log.
func (pl *Pipeline) coded(call *Call, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	pl.log.Error("process failed", "process", call.Process.Name, "error", err)
	return Errorf(Internal, "%s failed unexpectedly: see the gateway's log", call.Process.Name)
}
