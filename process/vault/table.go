package vault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// MaxValueBytes limits a secret's value.
	MaxValueBytes = 64 << 10
	maxVersions   = 10
	maxPerScope   = 1000
	topicChanged  = "secrets"

	metadataColumns = `name, version, origins, users, any_field, updated_at`
	selectVersion   = `SELECT ` + metadataColumns + `, data_key, sealed FROM vault_secrets
		WHERE name = $1 AND (version = $2 OR $2 = 0) ORDER BY version DESC LIMIT 1`
	// lockVault makes writers take turns, on PostgreSQL as they do on SQLite.
	lockVault = `UPDATE vault_keys SET id = id`
)

type metadata struct {
	Scope    string   `json:"scope"`
	Key      string   `json:"key"`
	Version  int64    `json:"version" jsonschema:"counted from 1"`
	Origins  []string `json:"origins" jsonschema:"where a placeholder may send it"`
	Users    []string `json:"users" jsonschema:"subjects that may use it without reaching its scope"`
	AnyField bool     `json:"any_field,omitzero" jsonschema:"whether the browser may type it into a field that is not for a password"`
	Updated  int64    `json:"updated_unix_ms"`
}

// A secret is one version, decrypted.
type secret struct {
	metadata
	value string
}

func (m metadata) name() string { return m.Scope + "/" + m.Key }

// binding is what a sealed value is bound to, so that an edited row does not decrypt.
func (m metadata) binding() string {
	text := fmt.Sprintf("%s\n%d\n%d\n%s\n%s", m.name(), m.Version, m.Updated, strings.Join(m.Origins, " "), strings.Join(m.Users, " "))
	if m.AnyField {
		text += "\nany_field"
	}
	return text
}

func (m *metadata) scan(row store.Row, more ...any) error {
	var name, origins, users string
	err := row.Scan(append([]any{&name, &m.Version, &origins, &users, &m.AnyField, &m.Updated}, more...)...)
	m.Scope, m.Key, _ = Split(name) // it was checked when it was put
	m.Origins, m.Users = strings.Fields(origins), strings.Fields(users)
	return err
}

// into decrypts a row of selectVersion.
func (v *Vault) into(s *secret) func(store.Row) error {
	return func(row store.Row) error {
		var dataKey int
		var sealed []byte
		if err := s.scan(row, &dataKey, &sealed); err != nil {
			return err
		}
		if dataKey < 1 || dataKey > v.ring.newest() {
			return process.Errorf(process.FailedPrecondition,
				"the secret %s needs a data key that this gateway does not have: if the master key was rotated, restart it with the new one", s.name())
		}
		value, ok := unseal(v.ring.key(dataKey), sealed, s.binding())
		if !ok {
			return process.Errorf(process.FailedPrecondition,
				"the secret %s does not decrypt, as its row in the database was changed: restore a backup, or delete it and put it again", s.name())
		}
		s.value = string(value)
		return nil
	}
}

// get returns the newest version if version is 0.
func (v *Vault) get(ctx context.Context, name string, version int64) (s secret, err error) {
	switch err := v.cfg.DB.Query(ctx, v.into(&s), selectVersion, name, version); {
	case err != nil:
		return secret{}, err
	case s.Version != 0:
		return s, nil
	case version != 0:
		return s, process.Errorf(process.NotFound, "there is no version %d of the secret %s: the last %d are kept, and vault.ListSecrets gives the newest", version, name, maxVersions)
	}
	return s, process.Errorf(process.NotFound, "there is no secret %s: store it with `yaogate vault put %[1]s` or vault.PutSecret", name)
}

// put stores s as the next version. Origins, users or anyField that are nil stay as they were.
func (v *Vault) put(ctx context.Context, s secret, anyField *bool) (metadata, error) {
	s.conceal(ctx)
	if s.value == "" || len(s.value) > MaxValueBytes {
		return metadata{}, invalid("a secret's value must have 1 to %d bytes, and this one has %d", MaxValueBytes, len(s.value))
	}
	err := v.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		if _, err := tx.Exec(lockVault); err != nil {
			return err
		}
		var last secret
		if err := tx.Query(v.into(&last), selectVersion, s.name(), 0); err != nil {
			return err
		}
		if s.Version, s.Updated = last.Version+1, time.Now().UnixMilli(); s.Origins == nil {
			s.Origins = last.Origins
		}
		if s.Users == nil {
			s.Users = last.Users
		}
		s.AnyField = *cmp.Or(anyField, &last.AnyField)
		if err := v.makeRoom(tx, s.Scope, last); err != nil {
			return err
		}
		if err := v.insert(tx, s); err != nil {
			return err
		}
		return tx.Announce(topicChanged, s.name())
	})
	if err == nil {
		v.changed(s.name())
	}
	return s.metadata, err
}

// makeRoom prepares for the version after last, which is zero for a new secret.
func (v *Vault) makeRoom(tx *store.Tx, scope string, last secret) error {
	if last.Version == 0 {
		var count int
		err := tx.Query(store.Into(&count), `SELECT COUNT(DISTINCT name) FROM vault_secrets WHERE scope = $1`, scope)
		if count >= maxPerScope {
			return process.Errorf(process.ResourceExhausted, "the scope %s is at its limit of %d secrets: delete some", scope, maxPerScope)
		}
		return err
	}
	_, err := tx.Exec(`DELETE FROM vault_secrets WHERE name = $1 AND (version = $2 OR version <= $3)`, last.name(), last.Version, last.Version+1-maxVersions)
	if err != nil {
		return err
	}
	// Otherwise, removing the newest row would bring back what was allowed before.
	last.Origins, last.Users, last.AnyField = nil, nil, false
	return v.insert(tx, last)
}

func (v *Vault) insert(tx *store.Tx, s secret) error {
	dataKey := v.ring.newest()
	_, err := tx.Exec(`INSERT INTO vault_secrets (`+metadataColumns+`, scope, data_key, sealed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		s.name(), s.Version, strings.Join(s.Origins, " "), strings.Join(s.Users, " "), s.AnyField, s.Updated,
		s.Scope, dataKey, seal(v.ring.key(dataKey), []byte(s.value), s.binding()))
	return err
}

// Delete removes a secret with no check of who asks.
func (v *Vault) Delete(ctx context.Context, name string) (deleted bool, err error) {
	var rows int64
	err = v.cfg.DB.Tx(ctx, func(tx *store.Tx) (err error) {
		if _, err = tx.Exec(lockVault); err == nil {
			rows, err = tx.Exec(`DELETE FROM vault_secrets WHERE name = $1`, name)
		}
		if err != nil || rows == 0 {
			return err
		}
		return tx.Announce(topicChanged, name)
	})
	if deleted = err == nil && rows > 0; deleted {
		v.changed(name)
	}
	return deleted, err
}

func (v *Vault) changed(name string) {
	if v.cfg.Changed != nil {
		v.cfg.Changed(name)
	}
}

var errPageFull = errors.New("the page is full")

// list returns what c reaches of one scope, or of all, up to one more than page holds.
func (v *Vault) list(ctx context.Context, c process.Caller, scope string, page process.Page) (found []metadata, err error) {
	err = v.cfg.DB.Query(ctx, func(row store.Row) error {
		var m metadata
		if err := m.scan(row); err != nil || !reaches(c, m.Scope) {
			return err
		}
		if found = append(found, m); len(found) > page.Size() {
			return errPageFull
		}
		return nil
	}, `SELECT `+metadataColumns+` FROM vault_secrets s WHERE name > $1 AND (scope = $2 OR $2 = '')
		AND version = (SELECT MAX(version) FROM vault_secrets WHERE name = s.name) ORDER BY name`, page.After, scope)
	if errors.Is(err, errPageFull) {
		err = nil
	}
	return found, err
}
