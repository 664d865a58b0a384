package gateway

import (
	"cmp"
	"context"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

type sendInput struct {
	runRef
	Text string `json:"text" jsonschema:"a further user message, at most 256 KiB"`
}

type sendOutput struct {
	Seq int64 `json:"seq" jsonschema:"of the event that holds it"`
}

func (g *Gateway) sendInput(ctx context.Context, in sendInput) (out sendOutput, err error) {
	if in.Text == "" || len(in.Text) > maxPayloadBytes {
		return out, process.Errorf(process.InvalidArgument, "text must be 1 to %d bytes", maxPayloadBytes)
	}
	r, err := g.reach(ctx, in.runRef)
	if err != nil {
		return out, err
	}
	call := process.CallFrom(ctx)
	if !g.maySteer(ctx, call.Caller, r) {
		return out, process.Errorf(process.PermissionDenied, "run %s acts with rights that the caller lacks: start your own with gateway.RunStream", r.id)
	}
	message, err := process.Marshal(struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}{"user", in.Text})
	if err == nil {
		out.Seq, err = r.send(call, message)
	}
	return out, err
}

// reach returns one of the caller's open runs, or sends the call on to the replica
// that has it. It waits for a run that is being taken over.
func (g *Gateway) reach(ctx context.Context, ref runRef) (*run, error) {
	for {
		info, err := g.getRun(ctx, ref)
		if err != nil {
			return nil, err
		}
		if r, _ := g.find(info.ID); r != nil {
			return r, nil
		}
		var holder string
		if err := g.cfg.DB.Tx(ctx, func(tx *store.Tx) (err error) { holder, err = g.holder(tx, info.ID); return err }); err != nil {
			return nil, err
		}
		switch {
		case holder != "" && holder != g.cfg.DB.Replica():
			return nil, process.Elsewhere(holder)
		case info.Finished != 0 || !g.cfg.Serving:
			return nil, process.Errorf(process.FailedPrecondition, "run %s is not in progress here (it is %s): start another with gateway.RunStream", info.ID, info.State)
		case g.isStopping():
			return nil, errStopping(info.ID)
		case !pause(ctx):
			return nil, context.Cause(ctx)
		}
	}
}

// maySteer reports whether c could have started r. The same token is not enough,
// as a created agent's tools use it with fewer scopes, and the app's code with more.
func (g *Gateway) maySteer(ctx context.Context, c process.Caller, r *run) bool {
	switch {
	case c.App, c.Scopes.Admin():
		return true
	case !c.Owns(r.caller.Subject) || !c.Scopes.Covers(r.caller.Scopes):
		return false
	case !r.caller.App:
		return true
	}
	name, _, err := g.cfg.Target(ctx, r.agentID)
	target, found := g.cfg.Pipeline.Registry().Lookup(name)
	return err == nil && found && c.May(target)
}

type abortInput struct {
	runRef
	Reason string `json:"reason,omitzero" jsonschema:"goes into the run's error"`
}

func (g *Gateway) abortRun(ctx context.Context, in abortInput) (runInfo, error) {
	if len(in.Reason) > maxReasonBytes {
		return runInfo{}, process.Errorf(process.InvalidArgument, "reason must be at most %d bytes", maxReasonBytes)
	}
	info, err := g.getRun(ctx, in.runRef)
	if err != nil || info.Finished != 0 {
		return info, err
	}
	if err := g.abort(ctx, info, in.Reason); err != nil {
		return info, err
	}
	return g.wait(ctx, info.ID)
}

// abort does not wait for the run to end.
func (g *Gateway) abort(ctx context.Context, info runInfo, reason string) error {
	why := process.Errorf(process.Canceled, "%s aborted the run: %s", process.CallerFrom(ctx).Subject, cmp.Or(reason, "no reason was given"))
	if r, _ := g.find(info.ID); r != nil {
		r.cancel(why)
		return nil
	}
	// It is stored, not sent, so that it also holds for a replica that takes the run over.
	defer g.tend(info.SessionID)
	return g.writer.write(info.SessionID, func(tx *store.Tx) error {
		if _, err := lockSession(tx, info.SessionID); err != nil {
			return err
		}
		holder, err := g.holder(tx, info.ID)
		if err != nil {
			return err
		}
		if holder == "" {
			return finishStored(tx, info, stateCancelled, why)
		}
		if _, err := tx.Exec(`UPDATE gateway_runs SET aborted = $2 WHERE id = $1 AND aborted = ''`, info.ID, store.Text(process.CallFrom(ctx).Redactor().ForRecord(why.Message))); err != nil {
			return err
		}
		return tx.Announce(topicLine, info.SessionID)
	})
}
