package audit

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// insertRows is small because SQLite binds $N in a time that grows with their number.
	insertRows  = 16
	sweepRows   = 500
	sweepPause  = 20 * time.Millisecond
	sweepPeriod = 10 * time.Minute
)

type row struct {
	id, subject, process string
	outcome              outcome
	record               json.RawMessage
}

// insert can be repeated, as a commit that failed may yet have happened.
func insert(ctx context.Context, db *store.DB, rows []row) error {
	return db.Tx(ctx, func(tx *store.Tx) error {
		for part := range slices.Chunk(rows, insertRows) {
			var values []string
			var args []any
			for _, r := range part {
				n, subject, name := len(args), store.Text(r.subject), process.Fold(store.Text(r.process))
				values = append(values, fmt.Sprintf("($%d, $%d, $%d, $%d, $%d, $%d, $%d)", n+1, n+2, n+3, n+4, n+5, n+6, n+7))
				args = append(args, r.id, subject, head(subject, "/"), name, head(name, "."), string(r.outcome), []byte(r.record))
			}
			if _, err := tx.Exec(`INSERT INTO audit (id, subject, owner, process, family, outcome, record) VALUES `+
				strings.Join(values, ", ")+` ON CONFLICT DO NOTHING`, args...); err != nil {
				return err
			}
		}
		return nil
	})
}

// idAt sorts before the ids of a millisecond, and after all earlier ones.
func idAt(unixMS int64) string {
	var id ulid.ULID
	_ = id.SetTime(min(uint64(max(unixMS, 0)), ulid.MaxTime())) // it is in range
	return id.String()
}

// read returns ids and records. Its query has ended when it returns.
func (t *Trail) read(ctx context.Context, query string, args []any) (rows []row, err error) {
	err = t.cfg.DB.Query(ctx, func(from store.Row) error {
		var r row
		err := from.Scan(&r.id, (*[]byte)(&r.record))
		rows = append(rows, r)
		return err
	}, query, args...)
	return rows, err
}

// Sweep deletes records as they pass the retention, until ctx ends.
func (t *Trail) Sweep(ctx context.Context) {
	for t.cfg.Retention > 0 && ctx.Err() == nil {
		n, err := t.cfg.DB.Exec(ctx, `DELETE FROM audit WHERE id IN (SELECT id FROM audit WHERE id < $1 ORDER BY id LIMIT $2)`,
			idAt(time.Now().Add(-t.cfg.Retention).UnixMilli()), sweepRows)
		if err != nil {
			t.cfg.Log.Error("could not delete old audit records", "error", err)
		}
		pause := sweepPeriod
		if err == nil && n == sweepRows {
			pause = sweepPause // other writers get their turn
		}
		background.Sleep(ctx, pause)
	}
}
