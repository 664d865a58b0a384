package gateway

import (
	"context"
	"errors"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// recover puts the open runs back in line, or ends those that cannot be resumed.
func (g *Gateway) recover(ctx context.Context) error {
	var lost []runInfo
	g.mu.Lock()
	err := g.cfg.DB.Query(ctx, func(row store.Row) error {
		var info runInfo
		var s session
		var stored []byte
		if err := row.Scan(&info.ID, &info.AgentID, &info.Subject, &stored, &s.ID, &s.Key, &s.Subject); err != nil {
			return err
		}
		var again resumption
		if jsonv2.Unmarshal(stored, &again, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) != nil {
			info.SessionID = s.ID
			lost = append(lost, info)
			return nil
		}
		r := g.newRun(s, info.AgentID, g.callerOf(info.Subject, again), true)
		r.id, r.resumed, r.inputBytes = info.ID, true, len(again.Args)
		g.join(r)
		g.resume = append(g.resume, func() {
			r.carryOut(func(ctx context.Context) (process.Detached, error) {
				return g.cfg.Pipeline.Detach(ctx, r.caller, again.Process, again.Args)
			})
		})
		return nil
	}, `SELECT r.id, r.agent_id, r.subject, r.resumption, s.id, s.session_key, s.subject
		FROM gateway_runs r JOIN gateway_sessions s ON s.id = r.session_id WHERE r.finished_at = 0 ORDER BY r.id`)
	g.mu.Unlock()
	if len(g.resume) > 0 {
		g.cfg.Log.Info("resuming the runs that were open when the gateway last ended", "count", len(g.resume))
	}
	return errors.Join(err, g.endStored(stateFailed, background.Interruption(), lost...))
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
	if len(runs) == 0 {
		return nil
	}
	end := ending{Outcome: &agent.Outcome{}, Error: background.FailureOf(why)}
	return g.writer.write(func(tx *store.Tx) error {
		for _, info := range runs {
			if err := finish(tx, nil, info.SessionID, info.ID, state, end); err != nil {
				return err
			}
		}
		return nil
	})
}

// Restored fails the open runs of a backup, as their tools may have run since it was made.
func (g *Gateway) Restored(ctx context.Context) error {
	open, err := g.runs(ctx, new(filter).and(`finished_at = ?`, 0), 1<<30, false)
	return errors.Join(err, g.endStored(stateFailed, process.Errorf(process.Aborted,
		"the gateway was restored from a backup in which this run was open: check what it had done before you repeat it"), open...))
}
