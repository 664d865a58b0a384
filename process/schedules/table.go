package schedules

import (
	"context"
	"embed"
	"encoding/json"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

type outcome struct {
	State    background.State    `json:"state"`
	Started  int64               `json:"started_unix_ms"`
	Finished int64               `json:"finished_unix_ms,omitzero" jsonschema:"absent if the gateway was killed"`
	Error    *background.Failure `json:"error,omitzero"`
}

// A record is a row of the table. Its times are Unix milliseconds.
type record struct {
	stopped       bool
	turn, started int64
	skipped       int
	replica       string
	last          *outcome
}

// after returns the first time at which def may fire again, on any replica.
func (r record) after(def *definition) time.Time {
	if r.turn == 0 {
		return time.Time{}
	}
	return def.times.Next(time.UnixMilli(r.turn))
}

// elsewhere reports whether another replica has a run in progress.
func (s *Scheduler) elsewhere(r record) bool {
	return s.cfg.DB.Shared() && r.started != 0 && r.replica != s.cfg.DB.Replica()
}

// openTable starts afresh unless the gateway is already up on another replica.
func (s *Scheduler) openTable(ctx context.Context) error {
	db := s.cfg.DB
	if err := db.Migrate(ctx, "schedules", migrations); err != nil || !s.cfg.Serving {
		return err
	}
	_, err := db.Exec(ctx, `UPDATE schedule_runs SET stopped = FALSE, turn_at = 0, skipped = 0
		WHERE NOT EXISTS (SELECT 1 FROM replicas WHERE id < $1 OR id > $1 AND address <> '')`, db.Replica())
	if err == nil {
		s.found, err = s.records(ctx, `TRUE`)
	}
	if err != nil {
		return err
	}
	db.OnOrphans(s.closeOrphans)
	return s.closeOrphans(ctx)
}

// closeOrphans ends the runs of replicas that are gone.
func (s *Scheduler) closeOrphans(ctx context.Context) error {
	records, err := s.records(ctx, `started_at <> 0 AND replica NOT IN (SELECT id FROM replicas)`)
	for key, r := range records {
		if err == nil {
			err = s.saveEnd(ctx, key, &outcome{State: background.Interrupted, Started: r.started, Error: background.FailureOf(background.Interruption())})
		}
	}
	return err
}

// saveTurn takes the turn that follows seen's, for a run or to skip it. Of all who try, one wins.
func (s *Scheduler) saveTurn(ctx context.Context, key string, seen record, now int64, skip bool) (won bool, err error) {
	set := `started_at = $2, replica = $3`
	if skip {
		set = `skipped = schedule_runs.skipped + 1`
	}
	n, err := s.cfg.DB.Exec(ctx, `INSERT INTO schedule_runs (schedule, turn_at, started_at, replica) VALUES ($1, $2, $2, $3)
		ON CONFLICT (schedule) DO UPDATE SET turn_at = $2, `+set+` WHERE schedule_runs.turn_at = $4 AND NOT schedule_runs.stopped`,
		key, now, s.cfg.DB.Replica(), seen.turn)
	return n == 1, err
}

// saveEnd can be repeated, as it leaves a later run alone.
func (s *Scheduler) saveEnd(ctx context.Context, key string, last *outcome) error {
	text, err := process.Marshal(last)
	if err != nil {
		return err
	}
	_, err = s.cfg.DB.Exec(ctx, `UPDATE schedule_runs SET started_at = 0, last_run = $3 WHERE schedule = $1 AND started_at = $2`, key, last.Started, string(text))
	return err
}

// saveStopped has a period count from the Start that ends a Stop.
func (s *Scheduler) saveStopped(ctx context.Context, key string, stopped bool) error {
	_, err := s.cfg.DB.Exec(ctx, `INSERT INTO schedule_runs (schedule, stopped) VALUES ($1, $2) ON CONFLICT (schedule) DO UPDATE SET stopped = $2,
		turn_at = CASE WHEN schedule_runs.stopped AND schedule_runs.turn_at < $3 THEN $3 ELSE schedule_runs.turn_at END`, key, stopped, time.Now().UnixMilli())
	return err
}

// records are by folded id.
func (s *Scheduler) records(ctx context.Context, where string, args ...any) (map[string]record, error) {
	records := map[string]record{}
	return records, s.cfg.DB.Query(ctx, func(row store.Row) error {
		var id string
		var text []byte
		var r record
		if err := row.Scan(&id, &r.stopped, &r.turn, &r.skipped, &r.started, &r.replica, &text); err != nil {
			return err
		}
		err := json.Unmarshal(text, &r.last)
		records[id] = r
		return err
	}, `SELECT schedule, stopped, turn_at, skipped, started_at, replica, last_run FROM schedule_runs WHERE `+where, args...)
}
