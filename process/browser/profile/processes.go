package profile

import (
	"context"
	"errors"
	"regexp"
	"time"
	"unicode/utf8"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const maxPerSubject = 100

// Register adds the processes that manage profiles to r.
func (s *Store) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{Name: "browser.CreateProfile", Doc: "Make a profile, which keeps cookies and local storage between sessions."}, s.create),
		process.Register(r, process.Spec{Name: "browser.ListProfiles", Doc: "List the caller's profiles.", ReadOnly: true}, s.list),
		process.Register(r, process.Spec{Name: "browser.RenameProfile", Doc: "Give a profile another name."}, s.rename),
		process.Register(r, process.Spec{Name: "browser.DeleteProfile", Doc: "Delete a profile with all that it holds."}, s.delete),
		process.Register(r, process.Spec{Name: "browser.SetActiveProfile", Doc: "Choose the profile of the caller's new sessions that name none."}, s.setActive),
	)
}

// inTurn is a transaction for what depends on the subject's other profiles: their number and names.
func (s *Store) inTurn(ctx context.Context, r Ref, fn func(*store.Tx) error) error {
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := tx.Lock("browser_profiles " + r.Subject); err != nil {
			return err
		}
		return fn(tx)
	})
}

type idInput struct {
	ID string `json:"profile_id" audit:"note"`
}

func refOf(ctx context.Context, id string) Ref { return Ref{process.CallerFrom(ctx).Subject, id} }

type nameInput struct {
	Name string `json:"name" jsonschema:"up to 100 characters, and unlike the names of the caller's other profiles"`
}

var printable = regexp.MustCompile(`^\PC+$`)

func (in nameInput) check() error {
	if utf8.RuneCountInString(in.Name) > 100 || !printable.MatchString(in.Name) {
		return process.Errorf(process.InvalidArgument, "a profile's name must be 1 to 100 printable characters")
	}
	return nil
}

func (in nameInput) taken() error {
	return process.Errorf(process.AlreadyExists, "there is already a browser profile named %q: choose another name, or find its id with browser.ListProfiles", in.Name)
}

type summary struct {
	ID      string `json:"profile_id" audit:"note"`
	Name    string `json:"name"`
	Active  bool   `json:"active" jsonschema:"whether new sessions that name no profile get this one"`
	Mode    Mode   `json:"mode,omitzero" jsonschema:"evaluate or placeholders, once it has used one and so refuses the other"`
	Created int64  `json:"created_unix_ms"`
	Updated int64  `json:"updated_unix_ms"`
}

func (s *Store) create(ctx context.Context, in nameInput) (summary, error) {
	if err := in.check(); err != nil {
		return summary{}, err
	}
	r, now := refOf(ctx, ulid.Make().String()), time.Now().UnixMilli()
	return summary{ID: r.ID, Name: in.Name, Created: now, Updated: now}, s.inTurn(ctx, r, func(tx *store.Tx) error {
		n, err := tx.Exec(`INSERT INTO browser_profiles (id, subject, name, mode, created_at, updated_at, sealed)
			VALUES ($1, $2, $3, '', $4, $4, $5) ON CONFLICT DO NOTHING`, r.ID, r.Subject, in.Name, now, s.vault.Seal([]byte("{}"), r.binding("")))
		if err != nil {
			return err
		} else if n == 0 {
			return in.taken()
		}
		err = tx.Query(store.Into(&n), `SELECT COUNT(*) FROM browser_profiles WHERE subject = $1`, r.Subject)
		if n > maxPerSubject {
			return process.Errorf(process.ResourceExhausted, "%s is at the limit of %d browser profiles: delete some", r.Subject, maxPerSubject)
		}
		return err
	})
}

type listOutput struct {
	Profiles []summary `json:"profiles" jsonschema:"oldest first"`
	process.NextPage
}

func (s *Store) list(ctx context.Context, in process.Page) (out listOutput, err error) {
	var found []summary
	err = s.db.Query(ctx, func(row store.Row) error {
		var p summary
		err := row.Scan(&p.ID, &p.Name, &p.Active, &p.Mode, &p.Created, &p.Updated)
		found = append(found, p)
		return err
	}, `SELECT id, name, id IN (SELECT id FROM browser_active_profiles WHERE subject = $1), mode, created_at, updated_at
		FROM browser_profiles WHERE subject = $1 AND id > $2 ORDER BY id`, process.CallerFrom(ctx).Subject, in.After)
	out.Profiles, out.NextPage = process.Cut(in, found, func(p summary) string { return p.ID })
	return out, err
}

type renameInput struct {
	idInput
	nameInput
}

func (s *Store) rename(ctx context.Context, in renameInput) (renameInput, error) {
	if err := in.check(); err != nil {
		return in, err
	}
	r := refOf(ctx, in.ID)
	return in, s.inTurn(ctx, r, func(tx *store.Tx) error {
		if err := touch(tx, r); err != nil {
			return err
		}
		n, err := tx.Exec(`UPDATE browser_profiles SET name = $1 WHERE id = $2
			AND NOT EXISTS (SELECT 1 FROM browser_profiles WHERE subject = $3 AND name = $1 AND id <> $2)`, in.Name, r.ID, r.Subject)
		if err == nil && n == 0 {
			return in.taken()
		}
		return err
	})
}

type deleteOutput struct {
	Deleted bool `json:"deleted" jsonschema:"false if there was no such profile"`
}

func (s *Store) delete(ctx context.Context, in idInput) (out deleteOutput, err error) {
	r := refOf(ctx, store.Text(in.ID))
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		n, err := tx.Exec(`DELETE FROM browser_profiles WHERE id = $1 AND subject = $2`, r.ID, r.Subject)
		if out.Deleted = n > 0; err == nil {
			_, err = tx.Exec(`DELETE FROM browser_active_profiles WHERE id = $1 AND subject = $2`, r.ID, r.Subject)
		}
		return err
	})
	return out, err
}

type activeInput struct {
	ID string `json:"profile_id,omitzero" audit:"note" jsonschema:"left out for none"`
}

func (s *Store) setActive(ctx context.Context, in activeInput) (activeInput, error) {
	r := refOf(ctx, in.ID)
	return in, s.db.Tx(ctx, func(tx *store.Tx) error {
		if r.ID != "" {
			if err := touch(tx, r); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`INSERT INTO browser_active_profiles (subject, id) VALUES ($1, $2) ON CONFLICT (subject) DO UPDATE SET id = $2`, r.Subject, r.ID)
		return err
	})
}
