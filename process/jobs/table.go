package jobs

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const sweepPeriod = 5 * time.Minute

//go:embed migrations
var migrations embed.FS

// openTable also ends the jobs that a killed gateway left running.
func (m *Manager) openTable(ctx context.Context) error {
	if err := m.cfg.DB.Migrate(ctx, "jobs", migrations); err != nil || !m.cfg.Serving {
		return err
	}
	m.cfg.DB.OnOrphans(m.interruptOrphans)
	return m.interruptOrphans(ctx)
}

func (m *Manager) interruptOrphans(ctx context.Context) error {
	return m.interrupt(ctx, `replica NOT IN (SELECT id FROM replicas)`)
}

// interrupt ends the running jobs that meet a condition, whose arguments start at $3.
func (m *Manager) interrupt(ctx context.Context, where string, args ...any) error {
	failure, err := process.Marshal(background.FailureOf(background.Interruption()))
	if err != nil {
		return err
	}
	n, err := m.cfg.DB.Exec(ctx, `UPDATE jobs SET state = 'interrupted', finished_at = $1, failure = $2 WHERE state = 'running' AND `+where,
		append([]any{time.Now().UnixMilli(), []byte(failure)}, args...)...)
	if n > 0 {
		m.cfg.Log.Warn("jobs were running when their gateway ended, and are now marked interrupted", "count", n)
	}
	return err
}

// interruptStrays ends the jobs that never began, though their rows were written:
// the answer to that commit was lost.
func (m *Manager) interruptStrays(ctx context.Context) error {
	var strays []string
	err := m.cfg.DB.Query(ctx, func(row store.Row) error {
		var id string
		err := row.Scan(&id)
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.live[id] == nil {
			strays = append(strays, id)
		}
		return err
	}, `SELECT id FROM jobs WHERE state = 'running' AND replica = $1`, m.cfg.DB.Replica())
	for _, id := range strays {
		err = errors.Join(err, m.interrupt(ctx, `id = $3`, id))
	}
	return err
}

// runner returns the other replica that runs a job, if it takes calls.
func (m *Manager) runner(ctx context.Context, id string) (replica string, err error) {
	err = m.cfg.DB.Query(ctx, store.Into(&replica),
		`SELECT replica FROM jobs JOIN replicas ON replicas.id = replica WHERE jobs.id = $1 AND replica <> $2 AND address <> ''`, id, m.cfg.DB.Replica())
	return replica, err
}

func (m *Manager) insert(ctx context.Context, j *job) error {
	_, err := m.cfg.DB.Exec(ctx, `INSERT INTO jobs (id, subject, owner, process, state, started_at, replica) VALUES ($1, $2, $3, $4, 'running', $5, $6)`,
		j.ID, j.Subject, j.owner, j.Process, j.Started, m.cfg.DB.Replica())
	if err != nil {
		m.cfg.Log.ErrorContext(ctx, "could not record a job", "error", err)
		return process.Errorf(process.Unavailable, "the job was not started, as the database failed: try again, or see the gateway's log")
	}
	return nil
}

func (m *Manager) saveEnd(ctx context.Context, end info, chunks []chunk) error {
	failure, err1 := process.Marshal(end.Error)
	tail, err2 := process.Marshal(chunks)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	_, err := m.cfg.DB.Exec(ctx, `UPDATE jobs SET state = $2, finished_at = $3, size = $4, failure = $5, result = $6, chunks = $7 WHERE id = $1`,
		end.ID, string(end.State), end.Finished, len(end.Result)+len(tail), []byte(failure), []byte(end.Result), []byte(tail))
	return err
}

// query returns the caller's jobs that pass f, newest first. result is
// that column's name, or NULL to leave it out.
func (m *Manager) query(ctx context.Context, caller process.Caller, result string, limit int, f store.Filter) (jobs []info, err error) {
	f = f.SeenBy(caller, "owner")
	err = m.cfg.DB.Query(ctx, func(row store.Row) error {
		var j info
		var failure []byte
		err := row.Scan(&j.ID, &j.Subject, &j.Process, &j.State, &j.Started, &j.Finished, &failure, (*[]byte)(&j.Result))
		if err == nil && len(failure) > 0 {
			err = json.Unmarshal(failure, &j.Error)
		}
		jobs = append(jobs, j)
		return err
	}, fmt.Sprintf(`SELECT id, subject, process, state, started_at, finished_at, failure, %s FROM jobs%s ORDER BY id DESC LIMIT %d`,
		result, f.Where(), limit), f.Args...)
	return jobs, err
}

func (m *Manager) storedChunks(ctx context.Context, id string) (chunks []chunk, err error) {
	err = m.cfg.DB.Query(ctx, func(row store.Row) error {
		var text []byte
		if err := row.Scan(&text); err != nil {
			return err
		}
		return jsonv2.Unmarshal(text, &chunks, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	}, `SELECT chunks FROM jobs WHERE id = $1 AND chunks IS NOT NULL`, id)
	return chunks, err
}

// Sweep deletes ended jobs as they pass the limits on what is kept, until ctx ends.
func (m *Manager) Sweep(ctx context.Context) {
	for ctx.Err() == nil {
		if err := errors.Join(m.sweep(ctx, time.Now()), m.interruptStrays(ctx)); err != nil && ctx.Err() == nil {
			m.cfg.Log.Error("could not delete old jobs", "error", err)
		}
		background.Sleep(ctx, sweepPeriod)
	}
}

func (m *Manager) sweep(ctx context.Context, now time.Time) error {
	_, err := m.cfg.DB.Exec(ctx, `DELETE FROM jobs WHERE id IN (
		SELECT id FROM (
			SELECT id, finished_at, COUNT(*) OVER newest AS place, SUM(size) OVER newest AS total
			FROM jobs WHERE state <> 'running'
			WINDOW newest AS (PARTITION BY subject ORDER BY finished_at DESC, id DESC)
		) AS ended WHERE finished_at < $1 OR place > $2 OR total > $3)`,
		now.Add(-m.limits.retention).UnixMilli(), m.limits.kept, m.limits.keptBytes)
	return err
}
