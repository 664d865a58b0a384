package scripts

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/crew"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// A worker is the gateway's handle on one child process.
type worker struct {
	engine *Engine
	cmd    *exec.Cmd
	side   bool // it runs the app's scripts, and is not the shared one
	sent   bool // it runs one piece of a caller's code
	memory int
	link   *link.Link
	crew   crew.Crew // serves its scripts' process calls
	exited chan struct{}
	// Once exited is closed: why it ended, and whether by its own doing.
	cause   string
	crashed bool

	mu      sync.Mutex
	loaded  map[*unit]bool
	active  int
	retired bool
	crowded bool // it has had calls side by side since it was last idle
}

// An attempt is one try at a call, on one worker.
type attempt struct {
	ctx  context.Context
	call *process.Call // nil at load
	host Host          // nil unless a caller sent the code
	// impure is set once the attempt has had an effect, and so must not be repeated.
	impure  atomic.Bool
	blocked atomic.Bool
	isTest  bool
	// lost says that the worker failed it, not the script's own code, and alone
	// that no other call can have been the cause.
	lost, alone bool
}

func (a *attempt) repeatable() bool { return a.lost && !a.impure.Load() }

// supervise serves the worker's link until it ends, then reaps the process.
func (w *worker) supervise(stderr *head) {
	_ = w.link.Run(w.handle) // the exit says more than the socket's error
	_ = w.cmd.Process.Kill()
	_ = w.cmd.Wait()
	w.cause = stderr.crash(w.memory)
	if w.crashed = w.cause != ""; !w.crashed {
		w.cause = w.cmd.ProcessState.String()
	}
	w.mu.Lock()
	expected := w.retired && w.active == 0
	w.retired = true
	w.mu.Unlock()
	if !expected && !w.engine.closed.Load() {
		w.engine.log.Warn("a script worker died", "cause", w.cause)
	}
	close(w.exited)
}

// acquire counts a call in, unless the worker takes no more.
func (w *worker) acquire() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.retired {
		w.active++
		w.crowded = w.active > 1
	}
	return !w.retired
}

func (w *worker) wasCrowded() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.crowded
}

func (w *worker) release() { w.update(func() { w.active-- }) }

// retire sends new calls elsewhere, and kills the worker once its own have ended.
func (w *worker) retire() { w.update(func() { w.retired = true }) }

// retireIfIdle reports whether the worker takes no more calls.
func (w *worker) retireIfIdle() (retired bool) {
	w.update(func() {
		w.retired = w.retired || w.active == 0
		retired = w.retired
	})
	return retired
}

func (w *worker) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if change(); w.retired && w.active == 0 {
		_ = w.cmd.Process.Kill()
	}
}

// forget drops the programs that no script has any more. One that a late call
// still needs is loaded again.
func (w *worker) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for u := range w.loaded {
		if u.replaced.Load() && u.calls.Load() == 0 {
			delete(w.loaded, u)
			w.link.Send(link.Frame{Kind: link.Drop, Ref: u.id})
		}
	}
}

func (w *worker) run(a *attempt, u *unit, f link.Frame) (process.Result, error) {
	w.mu.Lock()
	if !w.loaded[u] {
		w.loaded[u] = true
		w.link.Send(link.Frame{Kind: link.Load, Ref: u.id, Body: u.code})
	}
	w.mu.Unlock()
	opts := link.Options{Owner: a, Brief: true, Stuck: func() {
		w.engine.log.WarnContext(a.ctx, "a script ignored its interrupt, so its worker is retired", "script", u.file)
		u.suspect()
		w.retire()
	}}
	if a.call != nil && a.call.Streaming() {
		opts.Sink = func(chunk []byte) error {
			a.impure.Store(true)
			return a.call.Emit(a.ctx, chunk)
		}
	}
	f.Ref, a.isTest = u.id, f.Flags&link.Test != 0
	res, err := w.link.Call(a.ctx, f, opts)
	if errors.Is(err, link.ErrDown) {
		<-w.exited
	}
	return res, err
}

// handle takes what a script sends of its own accord.
func (w *worker) handle(f link.Frame) {
	a, _ := w.link.Owner(f.Ref).(*attempt)
	switch {
	case f.Kind == link.Call && (a == nil || a.call == nil):
		w.link.Accept(context.Background(), f).Finish(process.Result{}, context.Canceled)
	case f.Kind == link.Call && f.Flags&link.Mock != 0:
		s := w.link.Accept(a.ctx, f)
		s.Finish(process.Result{JSON: json.RawMessage("null")}, w.mock(a, s))
	case f.Kind == link.Call:
		a.impure.Store(true)
		if f.Flags&link.Blocking != 0 {
			a.blocked.Store(true)
		}
		s := w.link.Accept(a.ctx, f)
		w.crew.Go(func() { a.serve(s) })
	case f.Kind == link.Log && a != nil && a.host != nil:
		a.host.Log(f.Name, string(f.Body))
	case f.Kind == link.Log && a != nil && a.call != nil:
		w.engine.log.Log(a.ctx, w.engine.level(f.Name), string(f.Body), "process", a.call.Process.Name)
	}
}

// serve runs a script's process call. Its authority comes from the attempt that
// the gateway holds, never from the worker.
func (a *attempt) serve(s *link.Served) {
	req := process.Request{Caller: a.call.Caller.AsApp("script"), Name: s.Name, Args: s.Body, Timeout: time.Duration(s.Arg) * time.Millisecond}
	if s.Flags&link.Stream != 0 {
		req.Sink = func(_ context.Context, chunk json.RawMessage) error { return s.Emit(chunk) }
	}
	ctx := s.Ctx
	if s.Flags&link.Unmocked != 0 {
		ctx = context.WithValue(ctx, unmockedKey{}, true)
	}
	call := a.call.Pipeline().Call
	if a.host != nil {
		call, req.Caller = a.host.Call, a.call.Caller.AsSent()
	}
	res, err := call(ctx, req)
	if s.Flags&link.Blocking != 0 {
		a.blocked.Store(false)
	}
	s.Finish(res, err)
}

func (e *Engine) level(name string) slog.Level {
	var level slog.Level
	if level.UnmarshalText([]byte(name)) != nil && !e.development {
		return slog.LevelDebug // console.log
	}
	return level
}
