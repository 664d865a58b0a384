package profiles

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const maxPerScope = 100

// A profile is a row. Times are Unix milliseconds.
type profile struct {
	definition
	setter   setter
	revision string

	expires, refreshAt, retryAt, rejectedAt, leaseUntil int64
	refreshes, failures, streak                         int64
	lastError                                           string
}

// due reports whether a refresh should start now.
func (p *profile) due(now int64) bool {
	return p.OAuth != nil && now >= max(p.refreshAt, p.retryAt, p.leaseUntil)
}

func (p *profile) whyNot() string { return cmp.Or(p.lastError, "the last one expired at once") }

func (m *Profiles) query(ctx context.Context, where string, args ...any) (found []*profile, err error) {
	err = m.cfg.DB.Query(ctx, func(row store.Row) error {
		p := &profile{}
		var definition, setter []byte
		err := row.Scan(&definition, &setter, &p.revision, &p.expires, &p.refreshAt, &p.retryAt, &p.rejectedAt, &p.leaseUntil,
			&p.refreshes, &p.failures, &p.streak, &p.lastError)
		if err != nil {
			return err
		}
		found = append(found, p)
		return errors.Join(json.Unmarshal(definition, &p.definition), json.Unmarshal(setter, &p.setter))
	}, `SELECT definition, setter, revision, expires_at, COALESCE(refresh_at, 0), retry_at, rejected_at, lease_until,
		refreshes, failures, streak, last_error FROM auth_profiles WHERE `+where, args...)
	return found, err
}

// get returns nil if there is no such profile.
func (m *Profiles) get(ctx context.Context, name string) (*profile, error) {
	found, err := m.query(ctx, `name = $1`, name)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// save starts a profile afresh, but leaves a refresh in progress its lease.
func (m *Profiles) save(ctx context.Context, p *profile) error {
	definition, err1 := process.Marshal(p.definition)
	setter, err2 := process.Marshal(p.setter)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if len(definition) > maxDefinitionBytes {
		return invalid("a profile is at most %d bytes of JSON, and this one is %d: give fewer scopes or params", maxDefinitionBytes, len(definition))
	}
	return m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		if err := tx.Lock("auth_profiles " + p.Scope); err != nil {
			return err
		}
		var others int
		err := tx.Query(store.Into(&others),
			`SELECT COUNT(*) FROM auth_profiles WHERE scope = $1 AND name <> $2`, p.Scope, p.name())
		if err != nil {
			return err
		}
		if others >= maxPerScope {
			return process.Errorf(process.ResourceExhausted, "%s is at its limit of %d auth profiles: delete some", p.Scope, maxPerScope)
		}
		_, err = tx.Exec(`INSERT INTO auth_profiles (name, scope, definition, setter, revision, expires_at, refresh_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (name) DO UPDATE
			SET definition = $3, setter = $4, revision = $5, expires_at = $6, refresh_at = $7,
				retry_at = 0, rejected_at = 0, refreshes = 0, failures = 0, streak = 0, last_error = ''`,
			p.name(), p.Scope, string(definition), string(setter), rand.Text(), p.expires, sql.NullInt64{Int64: p.refreshAt, Valid: p.OAuth != nil})
		return err
	})
}
