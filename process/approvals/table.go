package approvals

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

const (
	// forever is the expires_at of a grant that ends only with its token.
	forever = math.MaxInt64
	// pageBytes keeps a page of large arguments within a message.
	pageBytes = 2 << 20
	// inForce holds, at the time $1, for an approval that could still let a call run.
	// A withdrawal counts whatever the time, as the replicas' clocks may differ.
	inForce = `decision = 'allow' AND expires_at > $1 AND withdrawn_by = '' AND (scope <> 'once' OR used_at = 0)`
)

// A querier runs a query in a transaction, or outside any.
type querier func(ctx context.Context, each func(store.Row) error, query string, args ...any) error

func within(tx *store.Tx) querier {
	return func(_ context.Context, each func(store.Row) error, query string, args ...any) error {
		return tx.Query(each, query, args...)
	}
}

var errPageFull = errors.New("the page is full")

// read returns up to limit records that the rest of a query selects, fewer if they
// are large, and whether there are more.
func (m *Manager) read(ctx context.Context, q querier, limit int, rest string, args ...any) (records []record, more bool, err error) {
	site, size := m.cfg.Site(), 0
	err = q(ctx, func(row store.Row) error {
		if more = len(records) == limit || size >= pageBytes; more {
			return errPageFull
		}
		var r record
		err := row.Scan(&r.ID, &r.holder, &r.TokenID, &r.Principal, &r.Process, &r.Door, &r.Inside, &r.Rule, &r.Risk, &r.SubjectType,
			&r.Decision, &r.Scope, &r.DecidedBy, &r.WithdrawnBy, &r.Reason, &r.Created, &r.Decided, &r.Used, &r.Expires, &r.ArgsBytes, &r.ArgsCut, (*[]byte)(&r.Args))
		if r.Expires == forever {
			r.Expires = 0
		}
		if site != "" {
			r.ConsoleURL = site + "/console/approvals/" + r.ID
		}
		records, size = append(records, r), size+len(r.Args)
		return err
	}, fmt.Sprintf(`SELECT id, holder, token_id, principal, process, door, inside, rule, risk, subject_type,
		decision, scope, decided_by, withdrawn_by, reason, created_at, decided_at, used_at, expires_at, args_bytes, args_cut, args
		FROM approvals %s LIMIT %d`, rest, limit+1), args...)
	if errors.Is(err, errPageFull) {
		err = nil
	}
	return records, more, err
}

func (m *Manager) first(ctx context.Context, q querier, rest string, args ...any) (r record, found bool, err error) {
	records, _, err := m.read(ctx, q, 1, rest, args...)
	if len(records) == 0 {
		return r, false, err
	}
	return records[0], true, err
}

// change runs fn in a transaction that no other change overlaps, in any gateway.
// Rows that fn stamps with seq reach the watchers.
func (m *Manager) change(ctx context.Context, wake *signal, fn func(tx *store.Tx, seq int64) error) error {
	defer wake.fire()
	return m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		var seq int64
		if err := tx.Query(store.Into(&seq), `UPDATE approvals_clock SET seq = seq + 1 RETURNING seq`); err != nil {
			return err
		}
		if err := fn(tx, seq); err != nil {
			return err
		}
		return tx.Announce(topic, wake.name)
	})
}

// find returns the approval that bears on a call: its denial, else a grant, else
// that of an identical call. A nested call is a step of its own, and shares none.
func (m *Manager) find(ctx context.Context, q querier, want record) (record, bool, error) {
	return m.first(ctx, q, `WHERE id IN (
		SELECT id FROM approvals WHERE digest = $2 AND expires_at > $1 AND (decision = 'deny' OR inside = '' AND scope IN ('', 'once'))
		UNION ALL SELECT id FROM approvals WHERE holder = $3 AND expires_at > $1 AND scope = 'session'
		UNION ALL SELECT id FROM approvals WHERE holder = $4 AND expires_at > $1 AND scope = 'timeboxed'
	) AND withdrawn_by = '' ORDER BY decision = 'deny' DESC, scope IN ('session', 'timeboxed') DESC`, now(), want.digest, want.holder, anywhere(want.holder))
}

func (m *Manager) findOrAdd(ctx context.Context, want record) (r record, err error) {
	err = m.change(ctx, &m.asked, func(tx *store.Tx, seq int64) (err error) {
		var found bool
		if r, found, err = m.find(ctx, within(tx), want); found || err != nil {
			return err
		}
		var all, own int
		err = tx.Query(store.Into(&all, &own), `SELECT COUNT(*), COUNT(*) FILTER (WHERE principal = $2) FROM approvals WHERE decision = 'pending' AND expires_at > $1`, now(), want.Principal)
		switch {
		case err != nil:
			return err
		case own >= m.limits.pendingPerSubject:
			return process.Errorf(process.ResourceExhausted, "%s has not run: it needs an approval, and %s has %d pending, which is the limit. Try again once some are decided", want.Process, want.Principal, own)
		case all >= m.limits.pending:
			return process.Errorf(process.ResourceExhausted, "%s has not run: it needs an approval, and the gateway has %d pending, which is the limit. Try again once some are decided", want.Process, all)
		}
		_, err = tx.Exec(`INSERT INTO approvals (id, seq, digest, holder, token_id, principal, process, door, inside, rule, risk, subject_type, created_at, expires_at, args_bytes, args_cut, args, replica)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)`,
			want.ID, seq, want.digest, want.holder, want.TokenID, want.Principal, want.Process, want.Door, want.Inside, want.Rule, string(want.Risk), string(want.SubjectType),
			want.Created, want.Expires, want.ArgsBytes, want.ArgsCut, []byte(want.Args), m.cfg.DB.Replica())
		if err == nil {
			r, _, err = m.first(ctx, within(tx), `WHERE id = $1`, want.ID)
		}
		return err
	})
	return r, err
}

// refresh reads what may have changed of r, and times it out if that is due.
func (m *Manager) refresh(ctx context.Context, r *record) error {
	if r.Decision == pending && r.lapsed() {
		r.Decision = timedOut // unless the row, which may have been swept, says otherwise
		if err := m.timeOut(ctx); err != nil {
			return err
		}
	}
	return m.cfg.DB.Query(ctx, store.Into(&r.Decision, &r.Scope, &r.DecidedBy, &r.WithdrawnBy, &r.Reason, &r.Used, &r.Expires),
		`SELECT decision, scope, decided_by, withdrawn_by, reason, used_at, expires_at FROM approvals WHERE id = $1`, r.ID)
}

// claim makes the first use of an approval. Of all who try, one wins, and that is
// on disk before its call runs.
func (m *Manager) claim(ctx context.Context, id string) (won bool, err error) {
	at := now()
	n, err := m.cfg.DB.Exec(ctx, `UPDATE approvals SET used_at = $1, expires_at = CASE WHEN scope = 'once' THEN $3 ELSE expires_at END
		WHERE id = $2 AND used_at = 0 AND `+inForce, at, id, at+m.limits.used.Milliseconds())
	return n == 1, err
}

// amend changes the rows that meet a condition. It looks first, as there are
// seldom any, and a write costs a flush to disk.
func (m *Manager) amend(ctx context.Context, set, where string, args ...any) error {
	var some bool
	if err := m.cfg.DB.Query(ctx, store.Into(&some), `SELECT EXISTS (SELECT 1 FROM approvals WHERE `+where+`)`, args...); err != nil || !some {
		return err
	}
	return m.change(ctx, &m.decided, func(tx *store.Tx, seq int64) error {
		_, err := tx.Exec(fmt.Sprintf(`UPDATE approvals SET seq = %d, %s WHERE %s`, seq, set, where), args...)
		return err
	})
}

// timeOut is called before approvals are shown, so it needs no timer.
func (m *Manager) timeOut(ctx context.Context) error {
	return m.amend(ctx, `decision = 'timeout', decided_at = expires_at`, `decision = 'pending' AND expires_at <= $1`, now())
}

// cancel ends the pending approvals that meet a condition, whose arguments start at
// $2. reason is a constant, as it goes into the SQL.
func (m *Manager) cancel(ctx context.Context, reason, where string, args ...any) error {
	return m.amend(ctx, `decision = 'error', decided_at = $1, expires_at = $1, reason = '`+reason+`'`,
		`decision = 'pending' AND expires_at > $1 AND `+where, append([]any{now()}, args...)...)
}

// TokenEnded cancels a token's pending approvals, and ends what it was allowed.
func (m *Manager) TokenEnded(id *process.Identity) {
	if err := m.release(context.Background(), id.TokenID); err != nil {
		m.cfg.Log.Error("could not cancel the approvals of a token that ended", "token_id", id.TokenID, "error", err)
	}
}

func (m *Manager) release(ctx context.Context, tokenID string) error {
	return errors.Join(
		m.cancel(ctx, "its token ended", `token_id = $2`, tokenID),
		m.amend(ctx, `expires_at = $1`, inForce+` AND token_id = $2`, now(), tokenID),
	)
}

// Restored closes every open approval, as it may have been used since the backup.
func (m *Manager) Restored(ctx context.Context) error {
	return errors.Join(
		m.cancel(ctx, "the gateway was restored from a backup", `TRUE`),
		m.amend(ctx, `expires_at = $1`, inForce, now()),
	)
}

// cancelOrphans ends what lost its token while no gateway was looking, or its caller with a replica.
func (m *Manager) cancelOrphans(ctx context.Context) error {
	var tokens []string
	err := m.cfg.DB.Query(ctx, func(row store.Row) error {
		tokens = append(tokens, "")
		return row.Scan(&tokens[len(tokens)-1])
	}, `SELECT DISTINCT token_id FROM approvals WHERE decision IN ('pending', 'allow') AND expires_at > $1 AND token_id <> ''`, now())
	if err == nil {
		err = m.cfg.DB.CatchUp(ctx) // or a token that another replica has just made would count as ended
	}
	for _, id := range tokens {
		if err == nil && m.cfg.Ended(id) {
			err = m.release(ctx, id)
		}
	}
	if err != nil || !m.cfg.Serving {
		return err
	}
	return m.cancel(ctx, "the gateway stopped, which ended the call that it was nested in",
		`inside <> '' AND replica NOT IN (SELECT id FROM replicas)`)
}

func (m *Manager) sweep(ctx context.Context) error {
	_, err := m.cfg.DB.Exec(ctx, `DELETE FROM approvals WHERE id IN (
		SELECT id FROM (
			SELECT id, expires_at, COUNT(*) OVER newest AS place, SUM(length(args)) OVER newest AS total
			FROM approvals WHERE expires_at < $1
			WINDOW newest AS (PARTITION BY principal ORDER BY id DESC)
		) AS ended WHERE expires_at < $2 OR place > $3 OR total > $4)`,
		now(), now()-m.limits.retention.Milliseconds(), m.limits.kept, m.limits.keptBytes)
	return err
}
