package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// topicHandedOver announces a run that a stopping replica has left to the others.
const topicHandedOver = "gateway-handed-over"

// An orphan is an open run that no replica carries out.
type orphan struct {
	runInfo
	session    session
	place      int64
	replica    string
	resumption []byte
}

func (g *Gateway) keepAdopting(ctx context.Context) {
	for again := (<-chan time.Time)(nil); ; {
		select {
		case <-ctx.Done():
			return
		case <-g.orphaned:
		case <-again:
		}
		again = nil
		if err := g.adopt(ctx); err != nil && ctx.Err() == nil {
			g.cfg.Log.Warn("could not take over the runs that were cut short", "error", err)
			again = time.After(endRetry)
		}
	}
}

// adopt resumes the orphans that it is first to claim, and ends those that cannot be resumed.
func (g *Gateway) adopt(ctx context.Context) error {
	var orphans []orphan
	err := g.cfg.DB.Query(ctx, func(row store.Row) error {
		var o orphan
		err := row.Scan(&o.ID, &o.AgentID, &o.Subject, &o.place, &o.replica, &o.resumption, &o.session.ID, &o.session.Key, &o.session.Subject)
		o.SessionID = o.session.ID
		orphans = append(orphans, o)
		return err
	}, `SELECT r.id, r.agent_id, r.subject, r.place, r.replica, r.resumption, s.id, s.session_key, s.subject
		FROM gateway_runs r JOIN gateway_sessions s ON s.id = r.session_id WHERE r.finished_at = 0 AND r.replica NOT IN (SELECT id FROM replicas)`)
	if err != nil || len(orphans) == 0 {
		return err
	}
	if err := g.cfg.DB.CatchUp(ctx); err != nil { // their tokens may be new
		return err
	}
	g.cfg.Log.Info("resuming the runs that were open when their gateway ended", "count", len(orphans))
	failures := make([]error, len(orphans))
	var claims sync.WaitGroup // at once, so that they share commits
	for i, o := range orphans {
		claims.Go(func() { failures[i] = g.resume(o) })
	}
	claims.Wait()
	return cmp.Or(failures...)
}

func (g *Gateway) resume(o orphan) error {
	var again resumption
	if jsonv2.Unmarshal(o.resumption, &again, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) != nil {
		return g.endStored(stateFailed, background.Interruption(), o.runInfo)
	}
	var claimed int64
	err := g.writer.write(o.SessionID, func(tx *store.Tx) (err error) {
		if _, err = lockSession(tx, o.SessionID); err == nil {
			claimed, err = tx.Exec(`UPDATE gateway_runs SET replica = $3 WHERE id = $1 AND replica = $2 AND finished_at = 0`, o.ID, o.replica, g.cfg.DB.Replica())
		}
		return err
	})
	if err != nil || claimed == 0 {
		return err
	}
	r := g.newRun(o.session, o.AgentID, g.callerOf(o.Subject, again), true)
	r.id, r.place, r.resumed, r.inputBytes = o.ID, o.place, true, len(again.Args)
	g.mu.Lock()
	g.join(r)
	g.mu.Unlock()
	g.tend(o.SessionID)
	r.carryOut(func(ctx context.Context) (process.Detached, error) {
		return g.cfg.Pipeline.Detach(ctx, r.caller, again.Process, again.Args)
	})
	return nil
}

// handOver lets another replica resume r now. If it fails, one does when this one has left.
func (r *run) handOver() {
	if !r.g.cfg.DB.Shared() {
		return
	}
	_ = r.g.writer.write(r.session.ID, func(tx *store.Tx) error {
		if _, err := lockSession(tx, r.session.ID); err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE gateway_runs SET replica = '' WHERE id = $1`, r.id); err != nil {
			return err
		}
		return tx.Announce(topicHandedOver, r.id)
	})
}

func (g *Gateway) callerOf(subject string, again resumption) process.Caller {
	id := &process.Identity{Subject: subject, TokenID: again.TokenID}
	if again.TokenID != "" {
		if known := g.cfg.Identity(again.TokenID); known != nil {
			id = known
		} else {
			var end context.CancelCauseFunc
			id.Life, end = context.WithCancelCause(context.Background())
			end(process.Errorf(process.Unauthenticated, "the token that started the run has ended"))
		}
	}
	return process.Caller{Identity: id, Door: again.Door, SessionID: again.Session, App: again.App, Sent: again.Sent, Global: again.Global}
}

// endStored ends runs that this gateway is not carrying out.
func (g *Gateway) endStored(state runState, why error, runs ...runInfo) error {
	for _, info := range runs {
		if err := g.writer.write(info.SessionID, func(tx *store.Tx) error { return finishStored(tx, info, state, why) }); err != nil {
			return err
		}
		g.tend(info.SessionID)
	}
	return nil
}

func finishStored(tx *store.Tx, info runInfo, state runState, why error) error {
	return finish(tx, nil, info.SessionID, info.ID, state, ending{Outcome: &agent.Outcome{}, Error: background.FailureOf(why)})
}

// Restored fails the open runs of a backup, as their tools may have run since it was made.
func (g *Gateway) Restored(ctx context.Context) error {
	open, err := g.runs(ctx, store.Where(`finished_at = 0`), 1<<30, false)
	return errors.Join(err, g.endStored(stateFailed, process.Errorf(process.Aborted,
		"the gateway was restored from a backup in which this run was open: check what it had done before you repeat it"), open...))
}

// A resumption is a run's call, with its caller but no secret of that caller's.
type resumption struct {
	Process string          `json:"process"`
	Args    json.RawMessage `json:"args"`
	TokenID string          `json:"token_id,omitzero"`
	Door    string          `json:"door"`
	Session string          `json:"x_session_id,omitzero"`
	App     bool            `json:"app,omitzero"`
	Sent    bool            `json:"sent,omitzero"`
	Global  json.RawMessage `json:"global,omitzero"`
}

// resumptionOf returns nil for an agent's call, whose rights may be narrower than its token's.
func resumptionOf(c process.Caller, name string, args []byte) *resumption {
	if c.Conversation != "" {
		return nil
	}
	return &resumption{name, args, c.TokenID, c.Door, c.SessionID, c.App, c.Sent, c.Global}
}
