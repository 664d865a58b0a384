package scripts

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// maxCalls bounds script calls in flight at any depth. More are refused, not
	// queued: a queue would let callers wait on the calls nested in them.
	maxCalls = 20_000
	// maxReruns is per script, so that one that keeps killing its worker does
	// not hold up the innocent calls that died with it.
	maxReruns = 2
	// suspicion is how long a script that may have harmed a worker is kept apart.
	suspicion = 10 * time.Minute
)

// A unit is one version of a script, and what the engine knows of its conduct.
// A script that changes is a new unit, with a clean record.
type unit struct {
	engine *Engine
	id     uint64
	file   string
	code   []byte

	calls    atomic.Int32
	replaced atomic.Bool

	// own is its lane while it is a suspect.
	own          lane
	suspectUntil atomic.Int64
	// reruns and cell hold lanes that take one call at a time.
	reruns, cell chan *lane
	quarantined  atomic.Bool
}

func (e *Engine) newUnit(file, code string) *unit {
	return &unit{engine: e, id: e.lastUnit.Add(1), file: file, code: []byte(code), reruns: lanes(maxReruns), cell: lanes(1)}
}

func lanes(n int) chan *lane {
	free := make(chan *lane, n)
	for range n {
		free <- &lane{}
	}
	return free
}

func (u *unit) suspect() { u.suspectUntil.Store(time.Now().Add(suspicion).Unix()) }

func (u *unit) quarantine(cause string) {
	if !u.quarantined.Swap(true) {
		u.engine.log.Warn("a script killed its worker, and runs one call at a time until it changes", "script", u.file, "cause", cause)
	}
}

// run sends f, a call to one of the unit's functions, to a worker. If the worker
// fails it before it has had any effect, it runs once more, apart from all others.
func (u *unit) run(ctx context.Context, call *process.Call, f link.Frame) (process.Result, error) {
	e := u.engine
	u.calls.Add(1)
	defer u.calls.Add(-1)
	defer e.calls.Add(-1)
	if e.calls.Add(1) > maxCalls {
		return process.Result{}, process.Errorf(process.ResourceExhausted, "%d script calls are running, which is the limit: try again later", maxCalls)
	}
	if u.quarantined.Load() {
		return u.runApart(ctx, call, f, u.cell)
	}
	l := &e.shared
	if until := u.suspectUntil.Load(); until != 0 && time.Now().Unix() < until {
		l = &u.own
	}
	a := &attempt{ctx: ctx, call: call}
	res, lost, err := u.try(a, f, l)
	switch {
	case !lost:
		return res, err
	case a.impure.Load():
		// It cannot be tried alone now, so its next calls will be.
		if !a.blocked.Load() {
			u.suspect()
		}
		return res, err
	}
	res, err = u.runApart(ctx, call, f, u.reruns)
	if ctx.Err() != nil {
		u.suspect() // it ended before it could clear its name
	}
	return res, err
}

// holdingKey marks a context under a call that holds a one-at-a-time lane.
type holdingKey struct{}

// runApart runs f alone in one of the free lanes.
func (u *unit) runApart(ctx context.Context, call *process.Call, f link.Frame, free chan *lane) (process.Result, error) {
	l := &u.own
	// A call nested in one that holds a lane must not wait, maybe for that very lane.
	if ctx.Value(holdingKey{}) == nil {
		select {
		case l = <-free:
			defer func() { free <- l }()
		case <-ctx.Done():
			return process.Result{}, context.Cause(ctx)
		}
	}
	res, lost, err := u.try(&attempt{ctx: context.WithValue(ctx, holdingKey{}, true), call: call}, f, l)
	if lost {
		u.suspect()
	}
	if l != &u.own && ctx.Err() != nil {
		l.retire() // the call may still be running there, and the next must be alone
	}
	return res, err
}

// try makes one attempt. lost says that the worker failed it, not the script's own code.
func (u *unit) try(a *attempt, f link.Frame, l *lane) (res process.Result, lost bool, err error) {
	e := u.engine
	w, err := l.acquire(e)
	if err != nil {
		return res, false, err
	}
	defer w.release()
	res, err = w.run(a, u, f)
	switch {
	case errors.Is(err, link.ErrStarved):
		w.retire()
		return res, true, process.Errorf(process.ResourceExhausted,
			"%s was stopped because its worker was running out of memory, with a limit of %d MiB: use less, or raise --worker-memory", u.file, e.limits.Memory>>20)
	case !errors.Is(err, link.ErrDown):
		return res, false, err
	case e.closed.Load():
		return res, false, errClosed()
	}
	guilty := w.crashed && l != &e.shared
	if guilty {
		u.quarantine(w.cause)
	}
	switch {
	case a.impure.Load():
		return res, true, process.Errorf(process.Unavailable,
			"the worker running %s died (%s): the call was not repeated, as some of its steps have run", u.file, w.cause)
	case guilty:
		return res, true, process.Errorf(process.ResourceExhausted, "%s killed its worker: %s", u.file, w.cause)
	}
	return res, true, process.Errorf(process.Unavailable, "the worker running %s died (%s): try again", u.file, w.cause)
}
