package process

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// DefaultMaxBytes is the default limit on arguments, a chunk and a result.
	DefaultMaxBytes = 32 << 20
	// MaxNesting limits how deeply calls may nest.
	MaxNesting = 64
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
	// Patience is how long the caller will wait for a person, if it has no
	// deadline to say so. Notice is told now and then that it is waiting.
	Patience time.Duration
	Notice   func(text string)
	// Secrets are those that Args hold.
	Secrets []*Secret
	// Granted stands in for a scope, for this call alone: the operator has named
	// the process as an agent's model or tool.
	Granted bool
	Step    *Step
}

// An Approver is the stage at which a call may wait for a person.
type Approver interface {
	// Approve returns nil if call may run. It is asked about every valid call, so
	// it must be quick for those that need nobody.
	Approve(ctx context.Context, call *Call) error
}

// A Recorder is the last stage, for every call that reached the pipeline.
type Recorder interface {
	// Record is given the call's error, already redacted, or nil. If it fails, the
	// caller gets an error instead of the result. call.Process is nil if the name
	// was not found, and only call.Name says what was asked for.
	Record(ctx context.Context, call *Call, failure *Error) error
}

// A Pipeline runs every call: resolve, authorize, validate, approve, run under a
// deadline, redact, record.
type Pipeline struct {
	// These may be set until the first call.
	Approver  Approver
	Recorder  Recorder
	Forwarder Forwarder
	Observer  Observer
	// Capacity limits the calls in flight that came through a door.
	Capacity *Capacity

	registry atomic.Pointer[Registry]
	log      *slog.Logger
	maxBytes int
	idPrefix string
	calls    atomic.Uint64
	errands  sync.Map
}

// NewPipeline returns a pipeline with an empty registry. maxBytes limits
// arguments, each chunk and the result.
func NewPipeline(log *slog.Logger, maxBytes int) *Pipeline {
	pl := &Pipeline{log: log, maxBytes: maxBytes, idPrefix: strings.ToLower(rand.Text()[:10]) + "-"}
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
	pl.Await(ctx, req.Name)
	call := pl.newCall(req)
	call.Parent = CallFrom(ctx)
	call.Dispatched = call.Parent != nil && call.Parent.dispatching.CompareAndSwap(true, false)
	if call.Step = req.Step; call.Dispatched && req.Step == nil {
		call.Step = call.Parent.Step
	}
	call.UseSecrets(req.Secrets...)
	ctx = context.WithValue(ctx, callKey{}, call)
	failure := pl.prepare(call, req)
	defer call.place.Leave()
	if failure != nil {
		return Result{}, pl.record(ctx, call, failure)
	}
	return pl.finish(ctx, call, req.Timeout)
}

func (pl *Pipeline) newCall(req Request) *Call {
	return &Call{
		Name: req.Name, Caller: req.Caller, Started: time.Now(),
		pipeline: pl, number: pl.calls.Add(1), sink: req.Sink, patience: cmp.Or(req.Patience, req.Timeout), notice: req.Notice,
	}
}

// prepare runs the stages that have no effect.
func (pl *Pipeline) prepare(call *Call, req Request) *Error {
	if err := pl.admit(call, req); err != nil {
		return call.blame(err).refused(true)
	}
	if err := pl.takePlace(call); err != nil {
		return call.blame(err).refused(true)
	}
	if err := pl.readArgs(call, req); err != nil {
		return call.blame(err)
	}
	return nil
}

// finish runs the stages that follow prepare.
func (pl *Pipeline) finish(ctx context.Context, call *Call, timeout time.Duration) (Result, error) {
	pl.begin(call)
	res, err := pl.run(ctx, call, timeout)
	if err != nil {
		failure := pl.coded(ctx, call, err).refused(false)
		if failure.Audience == ForAnyone && call.faults.has(failure) {
			failure.Audience = ForOperator
		}
		return Result{}, pl.record(ctx, call, failure)
	}
	if err := pl.record(ctx, call, nil); err != nil {
		return Result{}, err
	}
	if !call.Process.Reveals {
		res.JSON = call.secrets.Load().JSON(res.JSON)
	}
	return res, nil
}

// record returns the error, if any, that the caller gets. It may change failure.
func (pl *Pipeline) record(ctx context.Context, call *Call, failure *Error) error {
	if failure != nil {
		failure.Message = call.Redactor().message(failure.Message)
	}
	if pl.Recorder != nil && !call.Forwarded {
		if err := pl.Recorder.Record(ctx, call, failure); err != nil && failure == nil {
			pl.log.ErrorContext(ctx, "a call could not be recorded", "process", call.Process.Name, "error", err)
			failure = Errorf(Unavailable, "%s has run, but its result is withheld because the audit trail could not be written: see the gateway's log", call.Process.Name)
		}
	}
	if pl.end(call, failure); failure == nil {
		return nil
	}
	call.settleAudience(failure)
	return failure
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
	if req.Granted && req.Caller.Ended() == nil && call.Process.Grantable() {
		return nil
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
	ctx = call.clock.open(ctx, call)
	defer call.clock.close()
	defer func() {
		if v := recover(); v != nil {
			pl.log.ErrorContext(ctx, "process panicked", "process", call.Process.Name, "panic", v, "stack", string(debug.Stack()))
			res, err = Result{}, Errorf(Internal, "%s failed unexpectedly: see the gateway's log", call.Process.Name)
		}
	}()

	if pl.Approver != nil && !call.Forwarded {
		err = pl.Approver.Approve(ctx, call)
		if e, ok := errors.AsType[*Error](err); ok {
			err = e.For(ForAnyone)
		}
	}
	if err == nil && !call.Process.Dispatches {
		err = call.Begin()
	}
	if err == nil {
		call.clock.start(timeout)
		call.UseSecrets(call.Process.Secrets...)
		call.dispatching.Store(call.Process.Dispatches)
		res, err = pl.handle(ctx, call)
		if call.held != nil && ctx.Err() == nil {
			if flushErr := call.release(ctx, call.held.flush()); err == nil {
				err = flushErr
			}
		}
	}
	// A token's end reaches ctx a moment after it may have failed the call another
	// way, or emptied a list of what the caller may use.
	if (err != nil || call.Process.ReadOnly) && !call.isLifeline() && call.Caller.Ended() != nil {
		call.clock.arm().cancel(call.Caller.Ended())
		err = cmp.Or(err, call.Caller.Ended())
	}
	switch {
	case err != nil && ctx.Err() != nil:
		// A handler that has more to say joins its own error to the cause.
		if cause := context.Cause(ctx); !errors.Is(err, cause) {
			err = cause
		}
		return Result{}, AsError(err)
	case len(res.JSON) > pl.maxBytes:
		return Result{}, pl.tooLarge("the result is", len(res.JSON))
	case len(res.JSON) == 0:
		res.JSON = json.RawMessage("null")
	}
	return res, err
}

func (pl *Pipeline) tooLarge(what string, size int) error {
	return Errorf(ResourceExhausted, "%s %d bytes, over the limit of %d: send less, or raise --max-message", what, size, pl.maxBytes)
}

// coded keeps the text of an uncoded error, which may name paths or SQL, in the log.
func (pl *Pipeline) coded(ctx context.Context, call *Call, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	pl.log.ErrorContext(ctx, "process failed", "process", call.Process.Name, "error", err)
	for _, outage := range []error{ErrUnwritten, ErrUnread} {
		if errors.Is(err, outage) {
			return Errorf(Unavailable, "%s failed, as %v: try again, or see the gateway's log", call.Process.Name, outage)
		}
	}
	return Errorf(Internal, "%s failed unexpectedly: see the gateway's log", call.Process.Name)
}
