package schedules

import (
	"context"
	"embed"
	"encoding/json"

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

// A record is a row of the table.
type record struct {
	started int64
	last    *outcome
}

// openTable also closes the runs that a killed gateway left open.
func (s *Scheduler) openTable(ctx context.Context) error {
	if err := s.cfg.DB.Migrate(ctx, "schedules", migrations); err != nil || !s.cfg.Serving {
		return err
	}
	records, err := s.records(ctx)
	for id, r := range records {
		if r.started != 0 && err == nil {
			err = s.save(ctx, id, 0, &outcome{State: background.Interrupted, Started: r.started, Error: background.FailureOf(background.Interruption())})
		}
	}
	return err
}

// save records that a run has started, or how it ended.
func (s *Scheduler) save(ctx context.Context, id string, started int64, last *outcome) error {
	text, err := process.Marshal(last)
	if err != nil {
		return err
	}
	_, err = s.cfg.DB.Exec(ctx, `INSERT INTO schedule_runs (schedule, started_at, last_run) VALUES ($1, $2, $3)
		ON CONFLICT (schedule) DO UPDATE SET started_at = excluded.started_at,
			last_run = COALESCE(NULLIF(excluded.last_run, 'null'), schedule_runs.last_run)`, process.Fold(id), started, string(text))
	return err
}

// records are by folded id.
func (s *Scheduler) records(ctx context.Context) (map[string]record, error) {
	records := map[string]record{}
	return records, s.cfg.DB.Query(ctx, func(row store.Row) error {
		var id string
		var text []byte
		var r record
		if err := row.Scan(&id, &r.started, &text); err != nil {
			return err
		}
		err := json.Unmarshal(text, &r.last)
		records[id] = r
		return err
	}, `SELECT schedule, started_at, last_run FROM schedule_runs`)
}
