package gateway

import (
	"context"
	"math"
	"slices"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// topicLine announces a session in which a run's turn may have come, or one was aborted.
const topicLine = "gateway-line"

// tend has this replica's runs in these sessions act on what the table says. It does not wait.
func (g *Gateway) tend(sessionIDs ...string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, id := range sessionIDs {
		if len(g.lines[id]) == 0 || g.stopping.Err() != nil {
			continue
		}
		go func() {
			for g.advance(g.stopping, id) != nil && pause(g.stopping) { // nothing else would wake them
			}
		}()
	}
}

// advance passes on aborts, and then gives the turn to a run with no open one before
// it. Neither is ever taken back, so calls may overlap.
func (g *Gateway) advance(ctx context.Context, sessionID string) error {
	g.mu.Lock()
	stored := slices.DeleteFunc(slices.Clone(g.lines[sessionID]), func(r *run) bool { return r.place == 0 })
	g.mu.Unlock()
	first := int64(math.MaxInt64)
	err := g.cfg.DB.Query(ctx, func(row store.Row) error {
		var id, why string
		var place int64
		if err := row.Scan(&id, &place, &why); err != nil {
			return err
		}
		first = min(first, place)
		if r, _ := g.find(id); r != nil && why != "" {
			r.cancel(process.Errorf(process.Canceled, "%s", why))
		}
		return nil
	}, `SELECT id, place, aborted FROM gateway_runs WHERE session_id = $1 AND finished_at = 0`, sessionID)
	for _, r := range stored {
		if err == nil && r.place <= first {
			r.giveTurn()
		}
	}
	return err
}

// countAhead counts a session's open runs. A command that runs by itself waits for no
// other program's, as nobody may be there to finish them.
func (g *Gateway) countAhead(tx *store.Tx, sessionID string) (n int, err error) {
	err = tx.Query(func(row store.Row) error {
		var id string
		n++
		if err := row.Scan(&id); err != nil || g.cfg.Serving {
			return err
		}
		if r, _ := g.find(id); r != nil {
			return nil
		}
		return process.Errorf(process.FailedPrecondition,
			"run %s of this session has not ended: let it, start yaogate serve to resume it, or end it with gateway.AbortRun", id)
	}, `SELECT id FROM gateway_runs WHERE session_id = $1 AND finished_at = 0`, sessionID)
	return n, err
}

// holder returns the replica that carries out an open run, or "" if none does.
func (g *Gateway) holder(tx *store.Tx, runID string) (replica string, err error) {
	err = tx.Query(store.Into(&replica),
		`SELECT replica FROM gateway_runs WHERE id = $1 AND finished_at = 0 AND replica IN (SELECT id FROM replicas)`, runID)
	if !g.cfg.DB.Shared() && replica != g.cfg.DB.Replica() {
		replica = "" // on SQLite, a server's row outlives it
	}
	return replica, err
}
