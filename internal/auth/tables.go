package auth

import (
	"context"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

func load(ctx context.Context, db *store.DB, log *slog.Logger, now func() time.Time) (*Tokens, error) {
	if err := db.Migrate(ctx, "auth", migrations); err != nil {
		return nil, err
	}
	t := &Tokens{
		db: db, log: log, now: now, byID: map[string]*token{}, byHash: map[digest]*pair{},
		byStem: map[digest]*token{}, ofClient: map[string]int{}, heard: make(chan struct{}, 1),
		limits: limits{live: 200_000, ended: 100_000, descendants: 10_000, client: 10_000},
	}
	found, err := readTokens(t.query(ctx), -1)
	if err != nil {
		return nil, fmt.Errorf("load the tokens: %w", err)
	}
	t.absorb(found)
	t.untold = nil
	db.Follow(topicChanged, func(ctx context.Context, _ []string) error { return t.sync(ctx) })
	db.Follow(topicActive, t.hearActive)
	return t, nil
}

// readTokens returns those that changed after a version.
func readTokens(query query, after int64) (map[string]*token, error) {
	found := map[string]*token{}
	return found, query(func(row store.Row) error { return scanPair(row, found) }, `
		SELECT id, parent_id, subject, scopes, workspace_id, sandbox_id, calls_per_minute, burst, ttl_ms, budget_tokens, budget_usd,
			client_id, stem_hash, created_at, ended_at, end_reason, version, generation, access_hash, refresh_hash, salt, expires_at, replaced_at
		FROM tokens JOIN token_pairs ON token_id = id WHERE version > $1 ORDER BY generation`, after)
}

// followParent ends a token that its parent's end missed, as one does that
// another program made at the same time.
func (k *token) followParent() {
	switch {
	case k.endedAt != 0 || k.parentID == "":
	case k.parent == nil:
		k.endedAt, k.endReason = k.created, reasonParent
	case k.parent.endedAt != 0:
		k.endedAt, k.endReason = k.parent.endedAt, reasonParent
	}
}

// scanPair adds a pair to its token in found.
func scanPair(row store.Row, found map[string]*token) error {
	k, p := &token{}, &pair{}
	var scopes []byte
	err := row.Scan(&k.TokenID, &k.parentID, &k.Subject, &scopes, &k.WorkspaceID, &k.SandboxID, &k.CallsPerMinute, &k.Burst, &k.ttl, &k.Budget.Tokens, &k.Budget.USD,
		&k.ClientID, &k.stem, &k.created, &k.endedAt, &k.endReason, &k.version, &p.generation, &p.access, &p.refresh, &p.salt, &p.expires, &p.replaced)
	if err != nil {
		return err
	}
	if found[k.TokenID] == nil {
		var names []string
		if err = json.Unmarshal(scopes, &names); err == nil {
			k.Scopes, err = process.ParseScopes(names...)
		}
		if err != nil {
			return fmt.Errorf("the scopes of %s: %w", k.TokenID, err)
		}
		found[k.TokenID] = k
	}
	p.token = found[k.TokenID]
	p.token.pairs = append(p.token.pairs, p)
	return nil
}

// Scan reads what text wrote.
func (d *digest) Scan(column any) error {
	text, _ := column.(string)
	raw, err := hex.DecodeString(text)
	copy(d[:], raw)
	return err
}

func (d *digest) text() string {
	if *d == (digest{}) {
		return ""
	}
	return hex.EncodeToString(d[:])
}

// adding returns the edit that makes k a token.
func (t *Tokens) adding(k *token) *edit {
	return &edit{[]*token{k}, func(tx *store.Tx) error { return insertToken(tx, k) }, func() { t.activate(k) }}
}

func insertToken(tx *store.Tx, k *token) error {
	scopes, err := process.Marshal(k.Scopes.Names())
	if err != nil {
		return err
	}
	_, err = tx.Exec(`
		INSERT INTO tokens (id, parent_id, subject, scopes, workspace_id, sandbox_id, calls_per_minute, burst, ttl_ms, created_at, budget_tokens, budget_usd,
			client_id, stem_hash)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
		k.TokenID, k.parentID, k.Subject, string(scopes), k.WorkspaceID, k.SandboxID, k.CallsPerMinute, k.Burst, k.ttl, k.created, k.Budget.Tokens, k.Budget.USD,
		k.ClientID, k.stem.text())
	if err != nil {
		return err
	}
	return insertPair(tx, k.newest())
}

func insertPair(tx *store.Tx, p *pair) error {
	_, err := tx.Exec(`
		INSERT INTO token_pairs (token_id, generation, access_hash, refresh_hash, salt, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6)`,
		p.token.TokenID, p.generation, p.access.text(), p.refresh.text(), p.salt, p.expires)
	return err
}

func saveRefresh(next *pair, now int64) func(*store.Tx) error {
	id := next.token.TokenID
	return func(tx *store.Tx) error {
		// A commit whose answer was lost leaves a pair that nobody was given.
		if _, err := tx.Exec(`DELETE FROM token_pairs WHERE token_id = $1 AND generation = $2`, id, next.generation); err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE token_pairs SET replaced_at = $1 WHERE token_id = $2 AND generation = $3`, now, id, next.generation-1); err != nil {
			return err
		}
		return insertPair(tx, next)
	}
}

func saveEnds(reasons map[*token]string, now int64) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		for k, reason := range reasons {
			if _, err := tx.Exec(`UPDATE tokens SET ended_at = $1, end_reason = $2 WHERE id = $3`, now, reason, k.TokenID); err != nil {
				return err
			}
		}
		return nil
	}
}

func savePurge(gone []*token, stale []*pair) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		for _, k := range gone {
			if _, err := tx.Exec(`DELETE FROM tokens WHERE id = $1`, k.TokenID); err != nil {
				return err
			}
		}
		for _, p := range stale {
			change := `DELETE FROM token_pairs`
			if p.generation == 0 {
				change = `UPDATE token_pairs SET salt = ''`
			}
			if _, err := tx.Exec(change+` WHERE token_id = $1 AND generation = $2`, p.token.TokenID, p.generation); err != nil {
				return err
			}
		}
		return nil
	}
}

func saveExpiry(k *token, expires int64) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		_, err := tx.Exec(`UPDATE token_pairs SET expires_at = $1 WHERE token_id = $2`, expires, k.TokenID)
		return err
	}
}
