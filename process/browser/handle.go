package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto"

	"github.com/yaogate/yaogate/process"
)

// callTimeout covers a start of the browser, a wait for a turn and the longest timeout of a budget.
const callTimeout = 5 * time.Minute

// A kind says how a process uses its session.
type kind int

const (
	// asking takes no turn, has no timeout of the budget's, and is free: a log, a list.
	asking kind = iota
	// reading takes its turn and has max_navigation_timeout_ms, as a large page takes long. It is free.
	reading
	// acting takes its turn, has max_action_timeout_ms, is charged and is logged.
	acting
	// navigating is acting with max_navigation_timeout_ms. Only it starts a default session.
	navigating
)

// sessionInput is embedded in the input of every process of a session.
type sessionInput struct {
	SessionID string `json:"session_id,omitzero" jsonschema:"your default session if left out" audit:"note"`
}

func (in sessionInput) sessionID() string { return in.SessionID }

// timeoutInput is embedded in an input whose caller may shorten the timeout.
type timeoutInput struct {
	TimeoutMS int64 `json:"timeout_ms,omitzero" jsonschema:"at most the budget's, which is the default"`
}

func (in timeoutInput) timeoutMS() int64 { return in.TimeoutMS }

type addressed interface{ sessionID() string }

type actionEntry struct {
	Process    string `json:"process"`
	Time       int64  `json:"time_unix_ms"`
	DurationMS int64  `json:"duration_ms"`
	Outcome    string `json:"outcome" jsonschema:"OK, or the code of the error"`
}

// handle registers a process of a session.
func handle[In addressed, Out any](sv *Service, r *process.Registry, k kind, spec process.Spec, fn func(context.Context, *session, In) (Out, error)) error {
	spec.Timeout = callTimeout
	return process.Register(r, spec, func(ctx context.Context, in In) (out Out, err error) {
		s, elsewhere, err := sv.locate(ctx, in.sessionID())
		if err != nil && !elsewhere && in.sessionID() == "" && k == navigating {
			s, err = sv.create(ctx, createInput{Default: true}, true)
		}
		if err != nil {
			return out, err
		}
		var timeout int64
		if timed, ok := any(in).(interface{ timeoutMS() int64 }); ok {
			timeout = timed.timeoutMS()
		}
		err = s.run(ctx, k, spec.Name, timeout, func(ctx context.Context) (err error) {
			out, err = fn(ctx, s, in)
			return err
		})
		return out, err
	})
}

// handleTab registers a process of a session's active tab.
func handleTab[In addressed, Out any](sv *Service, r *process.Registry, k kind, spec process.Spec, fn func(context.Context, *tab, In) (Out, error)) error {
	return handle(sv, r, k, spec, func(ctx context.Context, s *session, in In) (out Out, err error) {
		t, err := s.tab(ctx)
		if err != nil {
			return out, err
		}
		return fn(ctx, t, in)
	})
}

func (s *session) run(ctx context.Context, k kind, name string, timeout int64, fn func(context.Context) error) (err error) {
	ctx, cancel := s.during(ctx)
	defer cancel()
	select {
	case <-s.ready:
	case <-ctx.Done():
	}
	if err := cmp.Or(context.Cause(s.life), context.Cause(ctx)); err != nil {
		return err
	}
	defer s.use()()
	defer s.guardOutput(ctx)
	if k == asking {
		return s.explain(ctx, fn(ctx))
	}

	limit, field := s.budget.MaxNavigationTimeoutMS, "max_navigation_timeout_ms"
	if k == acting {
		limit, field = s.budget.MaxActionTimeoutMS, "max_action_timeout_ms"
	}
	switch {
	case timeout < 0:
		return process.Errorf(process.InvalidArgument, "timeout_ms must be positive")
	case timeout > limit:
		return exceeded(field, limit, "ask for a shorter timeout_ms")
	case timeout > 0:
		limit, field = timeout, "timeout_ms"
	}
	if err := s.acting.take(ctx); err != nil {
		return err
	}
	defer s.acting.give()
	if k != reading {
		if err := s.charge(); err != nil {
			return err
		}
		defer func(at time.Time) { s.record(name, at, err) }(time.Now())
	}
	late := process.Errorf(process.DeadlineExceeded, "the page was not done within %s, %d: look at it with browser.Observe, or navigate elsewhere", field, limit)
	timed, stop := context.WithTimeoutCause(context.WithValue(ctx, untimedKey{}, ctx), millis(limit), late)
	defer stop()
	return s.explain(timed, fn(timed))
}

type untimedKey struct{}

// overtime gives a call d from now, whatever is left of its timeout, to say how the page
// looks. It still ends with the caller and the session.
func overtime(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	if untimed, ok := ctx.Value(untimedKey{}).(context.Context); ok {
		ctx = context.WithValue(untimed, untimedKey{}, untimed)
	}
	return context.WithTimeoutCause(ctx, d, process.Errorf(process.DeadlineExceeded, "the page does not answer: try again, or navigate elsewhere"))
}

// explain gives a code to what the browser or a context said.
func (s *session) explain(ctx context.Context, err error) error {
	refusal, refused := errors.AsType[*cdproto.Error](err)
	switch {
	case err == nil:
		return nil
	case s.life.Err() != nil:
		return context.Cause(s.life)
	case refused:
		return process.Errorf(process.Aborted, "the browser answered %q: the page may have changed, so look at it with browser.Observe", refusal.Message)
	case errors.Is(err, ctx.Err()):
		return context.Cause(ctx)
	}
	return err
}

// exceeded is the error for a field of the budget.
func exceeded(field string, limit int64, next string) error {
	return process.Errorf(process.ResourceExhausted, "the session's %s is %d: %s", field, limit, next)
}

// use keeps the session from idling out until done is called.
func (s *session) use() (done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calls--
		if s.lastUsed = time.Now(); s.life.Err() == nil {
			s.idle.Reset(s.idleTTL)
		}
	}
}

func (s *session) charge() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	b, now := s.budget, time.Now()
	since := now.Add(-millis(b.ActionRateWindowMS))
	s.window = slices.DeleteFunc(s.window, since.After)
	switch {
	case s.actions >= b.MaxActionsPerSession:
		return exceeded("max_actions_per_session", b.MaxActionsPerSession, "close it, and start a new one")
	case int64(len(s.window)) >= b.MaxActionsPerWindow:
		err := process.Errorf(process.ResourceExhausted, "the session's max_actions_per_window is %d in %d ms: wait, and try again", b.MaxActionsPerWindow, b.ActionRateWindowMS)
		err.RetryAfter = s.window[0].Sub(since)
		return err
	}
	s.actions++
	s.window = append(s.window, now)
	return nil
}

// record keeps no argument and no message, as either may hold what was typed.
func (s *session) record(name string, at time.Time, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := actionEntry{name, at.UnixMilli(), time.Since(at).Milliseconds(), process.CodeOf(err).String()}
	s.log.add(entry, s.budget.MaxActionLogEntries)
}
