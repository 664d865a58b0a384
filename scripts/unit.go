package scripts

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// maxCalls bounds script calls in flight at any depth. More are refused, not
	// queued: a queue would let callers wait on the calls nested in them.
	maxCalls = 20_000
	// suspicion is how long a script that may have harmed a worker is kept apart.
	suspicion = 10 * time.Minute
)

// loading is whose share a script runs on while it is being loaded.
var loading = &process.Identity{Subject: "app"}

// A unit is one version of a script, and what the engine knows of its conduct.
// A script that changes is a new unit, with a clean record.
type unit struct {
	engine *Engine
	id     uint64
	file   string
	code   []byte

	calls    atomic.Int32
	replaced atomic.Bool

	// own is its lane while it is a suspect, and for calls that are run again.
	own          lane
	suspectUntil atomic.Int64
	// cell is the lane for one call at a time: that of whoever fills cellTaken.
	cell        lane
	cellTaken   chan struct{}
	quarantined atomic.Bool
}

func (e *Engine) newUnit(file, code string) *unit {
	return &unit{engine: e, id: e.lastUnit.Add(1), file: file, code: []byte(code), cellTaken: make(chan struct{}, 1)}
}

func (u *unit) suspect() { u.suspectUntil.Store(time.Now().Add(suspicion).Unix()) }

func (u *unit) quarantine(ctx context.Context, cause string) {
	if !u.quarantined.Swap(true) {
		u.engine.log.WarnContext(ctx, "a script killed its worker, and runs one call at a time until it changes", "script", u.file, "cause", cause)
	}
}

// run sends f, a call to one of the unit's functions, to a worker. While workers
// fail it before it has had any effect, it is tried further apart: from the shared
// worker to one with only this script's calls, and from there to one alone.
func (u *unit) run(ctx context.Context, call *process.Call, f link.Frame) (process.Result, error) {
	e := u.engine
	u.calls.Add(1)
	defer u.calls.Add(-1)
	who := loading
	if call != nil {
		who = call.Caller.Identity
	}
	place, ok := e.calls.Take(who)
	if !ok {
		return process.Result{}, process.Overloaded("this caller has its share of the limit of %d script calls in flight: try again in a second", maxCalls)
	}
	defer place.Leave()
	if until := u.suspectUntil.Load(); !u.quarantined.Load() && (until == 0 || time.Now().Unix() > until) {
		a := &attempt{ctx: ctx, call: call}
		res, err := u.try(a, f, &e.shared)
		if a.lost && a.impure.Load() && !a.blocked.Load() {
			u.suspect() // it cannot be tried apart now, so its next calls will be
		}
		if !a.repeatable() {
			return res, err
		}
	}
	apart := ctx.Value(apartKey{}) != nil
	// A call nested in one that is apart must not wait, maybe for that very cell.
	if !u.quarantined.Load() || apart {
		a := &attempt{ctx: ctx, call: call}
		res, err := u.try(a, f, &u.own)
		if a.lost || ctx.Err() != nil {
			u.suspect() // it has not cleared its name
		}
		if !a.repeatable() || apart || a.alone {
			return res, err
		}
	}
	select {
	case u.cellTaken <- struct{}{}:
		defer func() { <-u.cellTaken }()
	case <-ctx.Done():
		return process.Result{}, context.Cause(ctx)
	}
	res, err := u.try(&attempt{ctx: ctx, call: call}, f, &u.cell)
	if ctx.Err() != nil {
		u.cell.retire() // the call may still be running there, and the next must be alone
	}
	return res, err
}

// apartKey marks a context under a call that is not in the shared worker.
type apartKey struct{}

// try makes one attempt, and explains it if the worker failed it.
func (u *unit) try(a *attempt, f link.Frame, l *lane) (res process.Result, err error) {
	e, shared := u.engine, l == &u.engine.shared
	w, err := l.acquire(a.ctx, e)
	if err != nil {
		return res, err
	}
	defer w.release()
	if !shared {
		a.ctx = context.WithValue(a.ctx, apartKey{}, true)
	}
	res, err = w.run(a, u, f)
	var cause string
	switch {
	case errors.Is(err, link.ErrStarved):
		w.retire()
		cause = fmt.Sprintf("it was running out of memory, with a limit of %d MiB", e.limits.Memory>>20)
	case !errors.Is(err, link.ErrDown):
		return res, err
	case e.closed.Load():
		return res, errClosed()
	default:
		if cause = w.cause; w.crashed && !shared {
			u.quarantine(a.ctx, cause)
		}
	}
	guilty := !shared && (errors.Is(err, link.ErrStarved) || w.crashed)
	a.lost, a.alone = true, guilty && !w.wasCrowded()
	switch {
	case a.impure.Load():
		return res, process.Errorf(process.Unavailable,
			"the worker running %s failed (%s): the call was not repeated, as some of its steps have run", u.file, cause)
	case guilty:
		return res, process.Errorf(process.ResourceExhausted, "%s brought down its worker: %s", u.file, cause)
	}
	return res, process.Errorf(process.Unavailable, "the worker running %s failed (%s): try again", u.file, cause)
}
