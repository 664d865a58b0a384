package sandbox

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

// topic announces the key of a row that has changed.
const topic = "sandbox"

// key is unique, as a subject has no space in it.
func (b *box) key() string { return b.subject + " " + b.id }

func keysOf(boxes []*box) (keys []string) {
	for _, b := range boxes {
		keys = append(keys, b.key())
	}
	return keys
}

func (m *Manager) load(ctx context.Context) error {
	if err := m.cfg.DB.Migrate(ctx, "sandbox", migrations); err != nil {
		return err
	}
	return m.read(ctx, m.add, "")
}

func (m *Manager) read(ctx context.Context, each func(*box), where string, args ...any) error {
	err := m.cfg.DB.Query(ctx, func(row store.Row) error {
		b := &box{}
		var stored []byte
		var text policyText
		var created, stoppedAt int64
		err := row.Scan(&b.subject, &b.id, &b.tokenID, &stored, &created, &stoppedAt, &b.removed, &b.isLocal, &b.holder)
		if err != nil {
			return err
		}
		if err = json.Unmarshal(stored, &text); err == nil {
			b.policy, err = text.parse()
		}
		b.created = time.UnixMilli(created)
		if stoppedAt != 0 {
			b.stoppedAt = time.UnixMilli(stoppedAt)
		}
		each(b)
		return err
	}, `SELECT subject, id, token_id, policy, created_at, stopped_at, removed, is_local, replica FROM sandboxes `+where, args...)
	if err != nil {
		return fmt.Errorf("load the sandboxes: %w", err)
	}
	return nil
}

// reread makes memory agree with the rows of those keys.
func (m *Manager) reread(ctx context.Context, keys []string) error {
	m.change.Lock()
	defer m.change.Unlock()
	rows := map[string]*box{}
	for some := range slices.Chunk(keys, 200) {
		var pairs []string
		var args []any
		for _, key := range some {
			subject, id, _ := strings.Cut(key, " ")
			pairs, args = append(pairs, fmt.Sprintf("(subject = $%d AND id = $%d)", len(args)+1, len(args)+2)), append(args, subject, id)
		}
		if err := m.read(ctx, func(b *box) { rows[b.key()] = b }, "WHERE "+strings.Join(pairs, " OR "), args...); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, key := range keys {
		subject, id, _ := strings.Cut(key, " ")
		b := m.registered[id]
		if b == nil || b.subject != subject {
			b = m.adopted[subject][id]
		}
		switch row := rows[key]; {
		case b != nil && row != nil:
			b.stoppedAt, b.removed = row.stoppedAt, row.removed
			if b.isLocal { // save reads an adopted one's with no lock
				b.holder = row.holder
			}
		case b != nil:
			m.drop(b)
		case row != nil:
			m.add(row)
		}
	}
	return nil
}

// save stores a sandbox that is newly registered, or is adopted and now stops.
func (m *Manager) save(ctx context.Context, b *box, stoppedAt time.Time) error {
	text, err := process.Marshal(b.policy.text())
	if err != nil {
		return err
	}
	return m.write(ctx, []*box{b}, func(b *box) {
		if b.stoppedAt.IsZero() {
			b.stoppedAt = stoppedAt
		}
		m.add(b)
	}, `INSERT INTO sandboxes (subject, id, token_id, policy, created_at, stopped_at, removed, is_local, replica)
		VALUES ($1, $2, $3, $4, $5, $6, FALSE, $7, $8) ON CONFLICT DO NOTHING`,
		b.tokenID, string(text), b.created.UnixMilli(), unixMilli(stoppedAt), b.isLocal, b.holder)
}

func (m *Manager) hide(ctx context.Context, boxes ...*box) error {
	return m.write(ctx, boxes, func(b *box) { b.removed = true }, `UPDATE sandboxes SET removed = TRUE WHERE subject = $1 AND id = $2`)
}

func (m *Manager) forget(ctx context.Context, boxes ...*box) error {
	return m.write(ctx, boxes, m.drop, `DELETE FROM sandboxes WHERE subject = $1 AND id = $2`)
}

// write runs statement for each sandbox, with its subject and id as $1 and $2,
// and once that is on disk makes the same change in memory.
func (m *Manager) write(ctx context.Context, boxes []*box, apply func(*box), statement string, args ...any) error {
	m.change.Lock()
	defer m.change.Unlock()
	err := m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		for _, b := range boxes {
			if _, err := tx.Exec(statement, append([]any{b.subject, b.id}, args...)...); err != nil {
				return err
			}
		}
		return tx.Announce(topic, keysOf(boxes)...)
	})
	if err != nil {
		m.cfg.Log.ErrorContext(ctx, "could not save a sandbox", "error", err)
		return process.Errorf(process.Unavailable, "could not save the sandbox, as the database failed: try again, or see the gateway's log")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, b := range boxes {
		apply(b)
	}
	return nil
}

func unixMilli(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}
