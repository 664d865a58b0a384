package approvals

import (
	"context"
	"fmt"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

const noticePeriod = 3 * time.Second

// Approve implements process.Approver.
func (m *Manager) Approve(ctx context.Context, call *process.Call) error {
	rule := m.ruleFor(ctx, call)
	if rule == nil {
		return nil
	}
	err := m.gate(ctx, call, rule)
	if err == nil || ctx.Err() != nil {
		return err
	}
	failure, coded := err.(*process.Error) //nolint:errorlint // ours are never wrapped
	if !coded {
		m.cfg.Log.ErrorContext(ctx, "could not check an approval", "process", call.Process.Name, "error", err)
		failure = process.Errorf(process.Unavailable, "%s has not run: it needs an approval, and the database failed. Try again, or see the gateway's log", call.Process.Name)
	}
	if outer := inside(call); outer != "" && call.Step == nil {
		return process.Errorf(failure.Code, "%s. It was called from %s, whose earlier steps have run and would run again", failure.Message, outer)
	}
	return failure
}

// inside names the nearest process above call that may have run other steps, if any.
func inside(call *process.Call) string {
	// A dispatcher that has spent an approval of its own cannot just be called again.
	for call.Dispatched && call.Parent.ApprovalID == "" {
		call = call.Parent
	}
	if call.Parent == nil || !call.Dispatched && call.Step != nil && call.Step.Resumable {
		return ""
	}
	return call.Parent.Process.Name
}

func (m *Manager) gate(ctx context.Context, call *process.Call, rule *app.ApprovalRule) error {
	want := m.describe(call, rule)
	r, found, err := m.find(ctx, m.cfg.DB.Query, want)
	if err == nil && !found {
		want.Args, want.ArgsCut = storedArgs(call)
		if r, err = m.findOrAdd(ctx, want); err == nil && r.ID == want.ID {
			m.cfg.Log.InfoContext(ctx, "a call needs an approval", "approval_id", r.ID, "process", r.Process, "subject", r.Principal)
			if rule.Notify != "" {
				m.notify(call.Pipeline(), rule.Notify, r)
			}
		}
	}
	if err != nil {
		return err
	}
	call.ApprovalID = r.ID
	if r.Decision == pending {
		if err = call.Announce(process.Approval{ID: r.ID, Process: r.Process, Args: r.Args, ConsoleURL: r.ConsoleURL}); err == nil {
			err = m.wait(ctx, call, &r)
		}
		if err != nil {
			m.abandon(call, r, err)
			return err
		}
	}
	if err := call.Announce(process.Approval{ID: r.ID, Process: r.Process, Decision: string(r.Decision), DecidedBy: r.DecidedBy, Reason: r.Reason}); err != nil {
		return err
	}
	// A step begins before its approval is spent, or a crash between the two would strand it.
	if r.Decision == allowed && ctx.Err() == nil {
		if err := call.Begin(); err != nil {
			return err
		}
	}
	return m.obey(ctx, r, want.holder)
}

// wait returns nil once r, which it keeps up to date, is no longer pending.
func (m *Manager) wait(ctx context.Context, call *process.Call, r *record) error {
	defer call.PauseDeadlines()()
	var leaving <-chan time.Time
	if at, known := call.CallerLeaves(ctx); known {
		left := time.Until(at)
		leaving = time.After(left - min(left/3, time.Second)) // the answer must still reach the caller
	}
	how := "A person decides with `yaogate approvals allow " + r.ID + "` (or deny)"
	if r.ConsoleURL != "" {
		how += " or at " + r.ConsoleURL
	}
	var noticed time.Time
	for {
		decided := m.decided.next()
		// A database that is away for a moment costs nobody their place.
		if err := m.refresh(ctx, r); r.Decision != pending {
			return err
		}
		if time.Since(noticed) >= noticePeriod {
			noticed = time.Now()
			call.Notice(r.Process + " is waiting for an approval. " + how)
		}
		select {
		case <-decided:
		case <-time.After(pollPeriod):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-leaving:
			if r.Inside != "" || call.Step != nil {
				return process.Errorf(process.FailedPrecondition, "%s has not run: nobody decided approval %s while the caller could wait, so it is cancelled. "+
					"Call again with a longer deadline, or through jobs.Start", r.Process, r.ID)
			}
			return process.Errorf(process.FailedPrecondition, "%s has not run: it is waiting for approval %s. Send exactly the same call again to pick up the decision. %s", r.Process, r.ID, how)
		case <-m.stopping:
			if r.Inside != "" {
				return process.Errorf(process.Unavailable, "%s has not run: the gateway is stopping, so approval %s is cancelled", r.Process, r.ID)
			}
			e := process.Errorf(process.Unavailable, "%s has not run: the gateway is stopping. Approval %s is kept: send the same call again once it is back", r.Process, r.ID)
			if call.Step != nil {
				e.Reason = process.Stopping
			}
			return e
		}
	}
}

// abandon cancels what no later call could pick up.
func (m *Manager) abandon(call *process.Call, r record, why error) {
	if call.Caller.Ended() != nil {
		m.TokenEnded(call.Caller.Identity) // the hook may have run before r was stored
	}
	// A step is made again only if the gateway is stopping.
	if r.Inside == "" && (call.Step == nil || process.CodeOf(why) == process.Unavailable) {
		return
	}
	if err := m.cancel(context.Background(), "the call that it was nested in ended", `id = $2`, r.ID); err != nil {
		m.cfg.Log.Error("could not cancel an approval", "approval_id", r.ID, "error", err)
	}
}

// obey returns nil if the decision in r lets this call of holder's run.
func (m *Manager) obey(ctx context.Context, r record, holder string) error {
	because := ""
	if r.Reason != "" {
		because = fmt.Sprintf(" (%s)", r.Reason)
	}
	switch {
	case r.Decision == denied:
		return process.Errorf(process.PermissionDenied, "%s has not run: %s denied approval %s%s. The same call gets this answer for the next %v",
			r.Process, r.DecidedBy, r.ID, because, r.left())
	case r.Decision == timedOut:
		return process.Errorf(process.PermissionDenied, "%s has not run: approval %s timed out, as nobody decided it. Call again to ask again", r.Process, r.ID)
	case r.Decision == cancelled:
		return process.Errorf(process.PermissionDenied, "%s has not run: approval %s was cancelled%s. Call again to ask again", r.Process, r.ID, because)
	case ctx.Err() != nil:
		return context.Cause(ctx) // rather than spend it on a caller who has left
	}
	if r.Used == 0 {
		if won, err := m.claim(ctx, r.ID); won || err != nil {
			return err
		}
		if err := m.refresh(ctx, &r); err != nil {
			return err
		}
	}
	switch {
	case !r.lapsed() && r.WithdrawnBy == "" && (r.Scope == session && r.holder == holder || r.Scope == timeboxed && anywhere(r.holder) == anywhere(holder)):
		return nil
	case r.Scope == once && r.Used != 0:
		return process.Errorf(process.AlreadyExists, "%s has already run with these arguments under approval %s, and is not run again: its result went to the identical call that ran. "+
			"To ask for another run, send it again in %v", r.Process, r.ID, r.left())
	}
	return process.Errorf(process.PermissionDenied, "%s has not run: approval %s has expired, was withdrawn, or covers another token. Call again to ask again", r.Process, r.ID)
}

// left returns how much longer r answers an identical call, rounded up.
func (r *record) left() time.Duration {
	return time.Duration(max(r.Expires-now()+999, 0)/1000) * time.Second
}
