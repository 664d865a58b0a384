package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// pollPeriod is for following a run that another program carries out.
const pollPeriod = 250 * time.Millisecond

type runState string

const (
	stateQueued    runState = "queued"
	stateRunning   runState = "running"
	stateWaiting   runState = "waiting_approval"
	stateSucceeded runState = "succeeded"
	stateFailed    runState = "failed"
	stateCancelled runState = "cancelled"
)

// Values implements process.Enum.
func (runState) Values() []string {
	return []string{string(stateQueued), string(stateRunning), string(stateWaiting), string(stateSucceeded), string(stateFailed), string(stateCancelled)}
}

// An ending is part of a run's last event.
type ending struct {
	Outcome *agent.Outcome      `json:"outcome,omitzero"`
	Error   *background.Failure `json:"error,omitzero"`
}

type runInfo struct {
	ID        string   `json:"run_id"`
	SessionID string   `json:"session_id"`
	AgentID   string   `json:"agent_id"`
	Subject   string   `json:"subject" jsonschema:"who started it"`
	State     runState `json:"state"`
	Created   int64    `json:"created_at_unix_ms"`
	Started   int64    `json:"started_at_unix_ms,omitzero" jsonschema:"when its turn came"`
	Finished  int64    `json:"finished_at_unix_ms,omitzero"`
	// Outcome is empty until it has ended.
	agent.Outcome
	Error *background.Failure `json:"error,omitzero"`
}

// err returns what a run that has ended failed with, or nil.
func (info runInfo) err() error {
	if info.Error == nil {
		return nil
	}
	e := process.StatusError(info.Error.Code, fmt.Sprintf("%s (run %s)", info.Error.Message, info.ID))
	if info.Error.Name == process.Aborted.String() {
		e.Code = process.Aborted // it shares its status with another
	}
	return e.For(process.ForOperator)
}

// runs returns the newest first, and what they said only if whole is set.
func (g *Gateway) runs(ctx context.Context, f store.Filter, limit int, whole bool) (found []runInfo, err error) {
	err = g.cfg.DB.Query(ctx, func(row store.Row) error {
		var info runInfo
		var stored []byte
		err := row.Scan(&info.ID, &info.SessionID, &info.AgentID, &info.Subject, &info.State, &info.Created, &info.Started, &info.Finished, &stored)
		if err == nil && stored != nil {
			end := ending{Outcome: &info.Outcome}
			err = json.Unmarshal(stored, &end)
			if info.Error = end.Error; !whole {
				info.Outputs, info.Next = nil, nil
			}
		}
		found = append(found, info)
		return err
	}, fmt.Sprintf(`SELECT id, session_id, agent_id, subject, state, created_at, started_at, finished_at, ending
		FROM gateway_runs%s ORDER BY id DESC LIMIT %d`, f.Where(), limit), f.Args...)
	return found, err
}

type runRef struct {
	RunID string `json:"run_id" audit:"note"`
}

func (g *Gateway) getRun(ctx context.Context, ref runRef) (runInfo, error) {
	found, err := g.runs(ctx, store.Where(`id = ?`, ref.RunID).OwnedBy(process.CallerFrom(ctx), "owner"), 1, true)
	if err != nil {
		return runInfo{}, err
	}
	if len(found) == 0 {
		return runInfo{}, process.Errorf(process.NotFound, "no run %q: gateway.ListRuns shows yours", ref.RunID)
	}
	return found[0], nil
}

// wait returns one of the caller's runs once it has ended, in whatever state.
func (g *Gateway) wait(ctx context.Context, runID string) (runInfo, error) {
	return g.follow(ctx, runID, func() error { return nil })
}

// follow is wait, and calls changed at first and after each change to the run.
func (g *Gateway) follow(ctx context.Context, runID string, changed func() error) (info runInfo, err error) {
	for {
		// In this order no change can slip between the look and the wait.
		r, next := g.find(runID)
		if r == nil || info.ID == "" {
			err = g.patiently(ctx, func() (err error) {
				info, err = g.getRun(ctx, runRef{runID})
				return err
			})
			if err != nil {
				return info, err
			}
		}
		if err := changed(); err != nil || info.Finished != 0 {
			return info, err
		}
		var poll <-chan time.Time
		if r == nil {
			if g.stopping.Err() != nil {
				return info, errStopping(runID)
			}
			poll = time.After(pollPeriod)
		}
		select {
		case <-next:
		case <-poll:
		case <-ctx.Done():
			return info, context.Cause(ctx)
		}
	}
}

type watchInput struct {
	runRef
	AfterSeq uint64 `json:"after_seq,omitzero" jsonschema:"only events with a higher seq"`
}

// watchRun sends only what it reads from the journal, so a replay is the same as the first time.
func (g *Gateway) watchRun(ctx context.Context, in watchInput) (runInfo, error) {
	if !process.CallFrom(ctx).Streaming() {
		return g.wait(ctx, in.RunID)
	}
	seq := toSeq(in.AfterSeq)
	return g.follow(ctx, in.RunID, func() error {
		return g.eachEvent(ctx, func(e event) error {
			seq = e.Seq
			return process.Emit(ctx, e)
		}, `run_id = $2 AND seq > $1 ORDER BY seq`, seq, in.RunID)
	})
}

type runStreamInput struct {
	sessionRef
	AgentID  string            `json:"agent_id,omitzero" jsonschema:"by default the agent that is bound to the caller or the session, or else the default one" audit:"note"`
	Text     string            `json:"text,omitzero" jsonschema:"one user message, instead of messages"`
	Messages []json.RawMessage `json:"messages,omitzero" jsonschema:"OpenAI chat messages, which follow the session's history"`
	Options  json.RawMessage   `json:"options,omitzero" jsonschema:"as for agent.Call, but for chat_id"`
}

func (g *Gateway) runStream(ctx context.Context, in runStreamInput) (info runInfo, err error) {
	if (in.Text == "") == (len(in.Messages) == 0) {
		return info, process.Errorf(process.InvalidArgument, "give either text or messages")
	}
	s := submission{agentID: in.AgentID, input: agent.Input{Text: in.Text, Messages: in.Messages, Options: in.Options}}
	if in.SessionID == "" {
		s.session, _, err = g.ensureSession(ctx, in.SessionKey)
	} else {
		s.session, err = g.session(ctx, in.sessionRef)
	}
	if err == nil && s.agentID == "" {
		var chosen resolution
		chosen, err = g.resolveAgent(ctx, place{SessionID: s.session.ID})
		s.agentID = chosen.AgentID
	}
	if err != nil {
		return info, err
	}
	id, err := g.submit(ctx, s)
	if err != nil {
		return info, err
	}
	if info, err = g.watchRun(ctx, watchInput{runRef: runRef{id}}); err != nil {
		return info, err
	}
	return info, info.err()
}

type listRunsInput struct {
	sessionRef
	AgentID string   `json:"agent_id,omitzero" jsonschema:"only this agent's runs"`
	State   runState `json:"state,omitzero" jsonschema:"only runs in this state"`
	process.Page
}

type listRunsOutput struct {
	Runs []runInfo `json:"runs" jsonschema:"newest first, without their outputs"`
	process.NextPage
}

func (g *Gateway) listRuns(ctx context.Context, in listRunsInput) (out listRunsOutput, err error) {
	f, err := after(store.Where(`? IN ('', agent_id) AND ? IN ('', state)`, in.AgentID, string(in.State)).OwnedBy(process.CallerFrom(ctx), "owner"), in.Page)
	if err != nil {
		return out, err
	}
	if in.sessionRef != (sessionRef{}) {
		s, err := g.session(ctx, in.sessionRef)
		if err != nil {
			return out, err
		}
		f = f.And(`session_id = ?`, s.ID)
	}
	found, err := g.runs(ctx, f, in.Size()+1, false)
	out.Runs, out.NextPage = process.Cut(in.Page, found, func(info runInfo) string { return info.ID })
	return out, err
}

type health struct {
	Status  string `json:"status" jsonschema:"ok, or stopping"`
	Queued  int64  `json:"queued_runs"`
	Running int64  `json:"running_runs"`
	Waiting int64  `json:"waiting_approval_runs"`
	Oldest  int64  `json:"oldest_open_run_unix_ms,omitzero"`
}

func (g *Gateway) getHealth(ctx context.Context, _ struct{}) (out health, err error) {
	if out.Status = "ok"; g.stopping.Err() != nil {
		out.Status = "stopping"
	}
	f := store.Where(`finished_at = 0`).OwnedBy(process.CallerFrom(ctx), "owner")
	err = g.cfg.DB.Query(ctx, store.Into(&out.Queued, &out.Running, &out.Waiting, &out.Oldest),
		`SELECT COUNT(*) FILTER (WHERE state = 'queued'), COUNT(*) FILTER (WHERE state = 'running'),
			COUNT(*) FILTER (WHERE state = 'waiting_approval'), COALESCE(MIN(created_at), 0) FROM gateway_runs`+f.Where(), f.Args...)
	return out, err
}
