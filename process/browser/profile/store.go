// Package profile keeps what browser sessions leave for later ones, encrypted and
// private to one subject.
package profile

import (
	"context"
	"embed"
	"encoding/json"
	"maps"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

// MaxBytes limits what one profile holds.
const MaxBytes = 8 << 20

// A Mode is which of two things that exclude each other a session or profile has used.
type Mode string

// A caller's script could read a secret that is typed, now or in a later session.
const (
	Evaluate     Mode = "evaluate"
	Placeholders Mode = "placeholders"
)

// Allows refuses next if m is the other mode. what is "session" or "profile".
func (m Mode) Allows(next Mode, what string) error {
	switch m {
	case "", next:
		return nil
	case Evaluate:
		return process.Errorf(process.FailedPrecondition,
			"this %s has used browser.Evaluate, whose scripts could read a secret, so it takes no vault placeholder: use a new %[1]s", what)
	}
	return process.Errorf(process.FailedPrecondition,
		"this %s has been typed a secret from the vault, which a script could read, so it refuses browser.Evaluate: use browser.Observe, or a new %[1]s", what)
}

// A Sealer encrypts, as the vault does.
type Sealer interface {
	Seal(plain []byte, boundTo string) []byte
	Unseal(sealed []byte, boundTo string) ([]byte, bool)
}

// A Store is the table of profiles.
type Store struct {
	db    *store.DB
	vault Sealer
}

// Open brings the table up to date.
func Open(ctx context.Context, db *store.DB, vault Sealer) (*Store, error) {
	return &Store{db, vault}, db.Migrate(ctx, "browser", migrations)
}

// A Ref names a profile of a subject.
type Ref struct{ Subject, ID string }

// binding keeps a row from being given to another subject, or its mode from being changed.
func (r Ref) binding(mode Mode) string {
	return "browser profile\n" + r.ID + "\n" + string(mode) + "\n" + r.Subject
}

var errMissing = process.Errorf(process.NotFound, "there is no such browser profile: see browser.ListProfiles, or make one with browser.CreateProfile")

// Items are a profile's contents: one entry for each cookie, stored value and secret,
// so that sessions which share a profile undo none of each other's changes.
type Items map[string]string

type contents struct {
	mode  Mode
	items Items
}

const selectContents = `SELECT mode, sealed FROM browser_profiles WHERE id = $1 AND subject = $2`

func (s *Store) into(c *contents, r Ref) func(store.Row) error {
	return func(row store.Row) error {
		var sealed []byte
		if err := row.Scan(&c.mode, &sealed); err != nil {
			return err
		}
		plain, ok := s.vault.Unseal(sealed, r.binding(c.mode))
		if !ok {
			return process.Errorf(process.FailedPrecondition,
				"the browser profile %s does not decrypt, as its row or the vault's keys were changed: restore a backup, or delete the profile", r.ID)
		}
		return json.Unmarshal(plain, &c.items)
	}
}

// Load returns what a profile holds.
func (s *Store) Load(ctx context.Context, r Ref) (Items, error) {
	var c contents
	err := s.db.Query(ctx, s.into(&c, r), selectContents, store.Text(r.ID), r.Subject)
	if err == nil && c.items == nil {
		err = errMissing
	}
	return c.items, err
}

// Save makes in a profile the changes that lead from before to after.
func (s *Store) Save(ctx context.Context, r Ref, before, after Items) error {
	if maps.Equal(before, after) {
		return nil
	}
	return s.Change(ctx, r, func(items Items) {
		for key := range before {
			if _, kept := after[key]; !kept {
				delete(items, key)
			}
		}
		for key, value := range after {
			if old, had := before[key]; !had || old != value {
				items[key] = value
			}
		}
	})
}

// Change rewrites what a profile holds.
func (s *Store) Change(ctx context.Context, r Ref, change func(Items)) error {
	return s.update(ctx, r, func(c *contents) error {
		change(c.items)
		return nil
	})
}

// Claim settles a profile's mode for good, or refuses if it has the other.
func (s *Store) Claim(ctx context.Context, r Ref, mode Mode) error {
	return s.update(ctx, r, func(c *contents) error {
		err := c.mode.Allows(mode, "profile")
		c.mode = mode
		return err
	})
}

func (s *Store) update(ctx context.Context, r Ref, change func(*contents) error) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := touch(tx, r); err != nil {
			return err
		}
		var c contents
		if err := tx.Query(s.into(&c, r), selectContents, r.ID, r.Subject); err != nil {
			return err
		}
		if err := change(&c); err != nil {
			return err
		}
		plain, err := process.Marshal(c.items)
		if err != nil {
			return err
		}
		if len(plain) > MaxBytes {
			return process.Errorf(process.ResourceExhausted, "the browser profile is over its limit of %d MiB and was not saved: empty it with browser.ResetState", MaxBytes>>20)
		}
		_, err = tx.Exec(`UPDATE browser_profiles SET mode = $1, sealed = $2 WHERE id = $3`, string(c.mode), s.vault.Seal(plain, r.binding(c.mode)), r.ID)
		return err
	})
}

// touch finds a profile, and makes its other writers wait.
func touch(tx *store.Tx, r Ref) error {
	n, err := tx.Exec(`UPDATE browser_profiles SET updated_at = $1 WHERE id = $2 AND subject = $3`, time.Now().UnixMilli(), store.Text(r.ID), r.Subject)
	if err == nil && n == 0 {
		return errMissing
	}
	return err
}

// Active returns the id of the profile that a subject's sessions start with, or "".
func (s *Store) Active(ctx context.Context, subject string) (id string, err error) {
	err = s.db.Query(ctx, store.Into(&id), `SELECT id FROM browser_active_profiles WHERE subject = $1`, subject)
	return id, err
}
