package canvas

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// A Canvas is what is known of one, apart from its states.
type Canvas struct {
	ID        string `json:"canvas_id"`
	Title     string `json:"title,omitzero"`
	Subject   string `json:"subject" jsonschema:"who created it"`
	SessionID string `json:"session_id,omitzero"`
	Version   int64  `json:"state_version"`
	Closed    bool   `json:"closed"`
	Bundled   bool   `json:"has_bundle"`
	Created   int64  `json:"created_unix_ms"`
	Updated   int64  `json:"updated_unix_ms"`

	owner                          string
	written, lastEvent, takenEvent int64
}

// query returns the newest first.
func (m *Manager) query(ctx context.Context, f store.Filter, limit int) (found []Canvas, err error) {
	err = m.cfg.DB.Query(ctx, func(row store.Row) error {
		var c Canvas
		err := row.Scan(&c.ID, &c.Title, &c.Subject, &c.SessionID, &c.Version, &c.Closed, &c.Bundled, &c.Created, &c.Updated,
			&c.owner, &c.written, &c.lastEvent, &c.takenEvent)
		found = append(found, c)
		return err
	}, `SELECT id, title, subject, session_id, version, closed, bundled, created_at, updated_at,
		owner, written, last_event, taken_event FROM canvases`+f.Where()+fmt.Sprint(` ORDER BY id DESC LIMIT `, limit), f.Args...)
	return found, err
}

// Find returns a canvas, whoever owns it.
func (m *Manager) Find(ctx context.Context, id string) (Canvas, error) {
	found, err := m.query(ctx, store.Where(`id = ?`, id), 1)
	if err != nil {
		return Canvas{}, err
	} else if len(found) == 0 {
		return Canvas{}, errNotFound(id)
	}
	return found[0], nil
}

// own returns a canvas of the caller's.
func (m *Manager) own(ctx context.Context, id string) (Canvas, error) {
	c, err := m.Find(ctx, id)
	if err == nil && !process.CallerFrom(ctx).Sees(c.owner) {
		return Canvas{}, errNotFound(id)
	}
	return c, err
}

// bytes returns the one column of the one row of a query.
func (m *Manager) bytes(ctx context.Context, query string, args ...any) (data []byte, found bool, err error) {
	err = m.cfg.DB.Query(ctx, func(row store.Row) error { found = true; return row.Scan(&data) }, query, args...)
	return data, found, err
}

func (m *Manager) state(ctx context.Context, id string, version int64) (json.RawMessage, error) {
	state, found, err := m.bytes(ctx, `SELECT state FROM canvas_states WHERE canvas_id = $1 AND version = $2`, id, version)
	if err == nil && !found {
		err = process.Errorf(process.FailedPrecondition,
			"version %d of canvas %s is no longer kept: leave out after_state_version to start from the current state", version, id)
	}
	return state, err
}

// File returns a file of a canvas's bundle.
func (m *Manager) File(ctx context.Context, id, path string) ([]byte, error) {
	content, found, err := m.bytes(ctx, `SELECT content FROM canvas_files WHERE canvas_id = $1 AND path = $2`, id, store.Text(path))
	if err == nil && !found {
		err = process.Errorf(process.NotFound, "the bundle has no file %.200q", path)
	}
	return content, err
}

func (m *Manager) insert(ctx context.Context, c *Canvas, state []byte, files map[string][]byte) error {
	c.ID, c.Version, c.Created = ulid.Make().String(), 1, time.Now().UnixMilli()
	return m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(`INSERT INTO canvas_owners VALUES ($1) ON CONFLICT (owner) DO UPDATE SET owner = $1`, c.owner); err != nil {
			return err
		}
		var open int
		err := tx.Query(store.Into(&open), `SELECT COUNT(*) FROM canvases WHERE owner = $1 AND NOT closed`, c.owner)
		if err != nil {
			return err
		} else if open >= maxOpen {
			return process.Errorf(process.ResourceExhausted, "%s has %d open canvases, which is the limit: end one with canvas.CloseCanvas", c.Subject, maxOpen)
		}
		if _, err = tx.Exec(`INSERT INTO canvases (id, subject, owner, session_id, title, bundled, created_at, updated_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $7)`, c.ID, c.Subject, c.owner, c.SessionID, c.Title, c.Bundled, c.Created); err != nil {
			return err
		}
		for path, content := range files {
			if _, err = tx.Exec(`INSERT INTO canvas_files VALUES ($1, $2, $3)`, c.ID, path, content); err != nil {
				return err
			}
		}
		_, err = tx.Exec(`INSERT INTO canvas_states VALUES ($1, 1, 0, $2)`, c.ID, state)
		return err
	})
}

// advance writes the version after c's, unless someone else has.
func (m *Manager) advance(ctx context.Context, c *Canvas, state []byte) (won bool, err error) {
	c.Version++
	c.written += int64(len(state))
	defer m.ring(c.ID)
	err = m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		n, err := tx.Exec(`UPDATE canvases SET version = $2, written = $3, closed = $4, updated_at = $5 WHERE id = $1 AND version = $6`,
			c.ID, c.Version, c.written, c.Closed, time.Now().UnixMilli(), c.Version-1)
		if won = n == 1; !won || err != nil {
			return err
		}
		if _, err = tx.Exec(`INSERT INTO canvas_states VALUES ($1, $2, $3, $4)`, c.ID, c.Version, c.written, state); err != nil {
			return err
		}
		// Both grow together, so the search ends at the first version that is kept.
		_, err = tx.Exec(`DELETE FROM canvas_states WHERE canvas_id = $1 AND version <
			(SELECT MIN(version) FROM canvas_states WHERE canvas_id = $1 AND version > $2 AND written > $3)`,
			c.ID, c.Version-keptVersions, c.written-keptBytes)
		if err != nil {
			return err
		}
		return tx.Announce(topic, c.ID)
	})
	return won, err
}

func (m *Manager) sweep(ctx context.Context, now time.Time) error {
	_, err := m.cfg.DB.Exec(ctx, fmt.Sprintf(`DELETE FROM canvases WHERE updated_at < $1 OR id IN (
		SELECT id FROM (
			SELECT id, ROW_NUMBER() OVER (PARTITION BY owner ORDER BY updated_at DESC) AS place FROM canvases WHERE closed
		) AS ended WHERE place > %d)`, maxOpen), now.Add(-retention).UnixMilli())
	if err == nil {
		_, err = m.cfg.DB.Exec(ctx, `DELETE FROM canvas_owners WHERE NOT EXISTS (SELECT 1 FROM canvases WHERE canvases.owner = canvas_owners.owner)`)
	}
	return err
}
