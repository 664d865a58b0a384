package scripts

import (
	"context"
	"errors"
	"regexp"
	"syscall"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/bundle"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

const (
	// sentMemory limits a worker for a caller's code, unless the app's have less.
	sentMemory = 512 << 20
	// sentNiceness lets the gateway and the app's scripts go first on a busy machine.
	sentNiceness = 5
)

// A Host is the outside, for code that a caller sent.
type Host interface {
	// Call makes one of its process calls, which has the token's own authority.
	Call(context.Context, process.Request) (process.Result, error)
	// Log takes a line of its console. It must not block.
	Log(level, line string)
}

var sentPlace = regexp.MustCompile(`\(` + regexp.QuoteMeta(bundle.BodyFile) + `:(\d+):\d+\)$`)

// RunSent runs source, the body of an async function, for the call that ctx
// belongs to. It has a worker to itself, which is gone when RunSent returns.
// The caller bounds how many run at once.
func (e *Engine) RunSent(ctx context.Context, source string, host Host) (process.Result, error) {
	e.mu.Lock()
	w, err := e.launch(&worker{sent: true, memory: min(sentMemory, e.limits.Memory)})
	e.mu.Unlock()
	if err != nil {
		return process.Result{}, err
	}
	defer func() { w.retire(); w.release(); <-w.exited }()
	// By its group, since Linux would otherwise change one thread. It is only a courtesy.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, w.cmd.Process.Pid, sentNiceness)

	a := &attempt{ctx: ctx, call: process.CallFrom(ctx), host: host}
	res, err := w.link.Call(ctx, link.Frame{Flags: link.Sent, Body: []byte(source)}, link.Options{Owner: a})
	switch {
	case err == nil || ctx.Err() != nil:
		return res, err
	case errors.Is(err, link.ErrStarved):
		return res, process.Errorf(process.ResourceExhausted, "the code ran out of memory, with a limit of %d MiB: hold less at a time", w.memory>>20)
	case !errors.Is(err, link.ErrDown):
		failure := *process.AsError(err)
		failure.Message = sentPlace.ReplaceAllString(failure.Message, "(line $1)")
		return res, &failure
	case e.closed.Load():
		return res, errClosed()
	}
	if <-w.exited; !w.crashed {
		return res, process.Errorf(process.Unavailable, "the worker running the code failed (%s): the code was not run again, as some of its steps may have run", w.cause)
	}
	return res, process.Errorf(process.ResourceExhausted, "the code brought down its worker: %s", w.cause)
}
