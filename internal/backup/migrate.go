package backup

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process/vault"
)

// migrateDir is in the state folder while a copy of it is being moved.
const migrateDir = "migrate.tmp"

// Migrated says what Migrate moved, and then read through a gateway on PostgreSQL.
type Migrated struct {
	Rows                   map[string]int64
	AuditRecords, Journals int64
	// Broken are the sessions whose journals do not verify, as in the source.
	Broken []string
}

// Migrate copies the SQLite state of a stopped gateway into the empty schema at to.
func Migrate(ctx context.Context, cfg *app.Config, to string) (m Migrated, err error) {
	if !stateOf(cfg).hasSQLite() {
		return m, fmt.Errorf("there is no SQLite database in %s: name the app with --dir, or its state with --state", cfg.StateDir)
	}
	unlock, err := statedir.Lock(ctx, cfg.StateDir, true)
	if errors.Is(err, statedir.ErrServing) {
		return m, errors.New("the gateway is serving, and what it wrote from now on would be lost: stop it first")
	} else if err != nil {
		return m, err
	}
	defer func() { _ = unlock() }()
	stage := filepath.Join(cfg.StateDir, migrateDir)
	if err := errors.Join(os.RemoveAll(stage), os.Mkdir(stage, 0o700)); err != nil {
		return m, err
	}
	defer os.RemoveAll(stage)

	admin := statedir.AdminToken(cfg.StateDir)
	// withState opens a gateway that has no app, whose rules could hold up a call.
	withState := func(dir, db, key string, use func(*server.Server) error) error {
		bare, err := app.LoadConfig(stage, map[string]string{"state": dir, "db": db}, []string{vault.KeyVariable + "=" + key})
		if err != nil {
			return err
		}
		s, err := server.OpenIdle(ctx, bare)
		if err != nil {
			return err
		}
		// On PostgreSQL an admin token is that of every replica.
		if err = use(s); db == "" && statedir.AdminToken(dir) != admin {
			err = errors.Join(err, s.EndAdmin(ctx, "it was made for yaogate migrate"))
		}
		return errors.Join(err, s.Close())
	}
	nothing := func(*server.Server) error { return nil }

	// Opening the copy brings its tables up to date, and tries the key before PostgreSQL is touched.
	copied, key := filepath.Join(stage, "copy"), cfg.Manifest.Env[vault.KeyVariable]
	if err := os.Mkdir(copied, 0o700); err != nil {
		return m, err
	}
	if err := errors.Join(stateOf(cfg).snapshot(ctx, copied), statedir.WritePrivate(statedir.AdminTokenPath(copied), []byte(admin))); err != nil {
		return m, err
	}
	if err := withState(copied, "", key, nothing); err != nil {
		return m, statedir.Relocate(err, copied, cfg.StateDir)
	}
	m.Rows, err = state{Dir: copied, DB: to}.move(ctx, func() error {
		// With a key that nobody keeps, no gateway can start on tables that were never filled.
		lost := make([]byte, 32)
		rand.Read(lost)
		return withState(filepath.Join(stage, "blank"), to, base64.StdEncoding.EncodeToString(lost), nothing)
	})
	if err != nil {
		return m, err
	}
	err = withState(copied, to, key, func(s *server.Server) error { return errors.Join(m.readAudit(ctx, s), m.readJournals(ctx, s)) })
	if err != nil {
		return m, fmt.Errorf("every table was copied, but checking them through a gateway failed: %w\nThe SQLite state is unchanged: to try again, use an empty schema", err)
	}
	return m, statedir.WritePrivate(filepath.Join(cfg.StateDir, statedir.MovedFile), []byte("yaogate migrate moved this state to PostgreSQL.\n"))
}

func (m *Migrated) readAudit(ctx context.Context, s *server.Server) error {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.CloseWithError(s.Ask(ctx, "audit.Export", struct{}{}, &struct{}{}, func(_ context.Context, data json.RawMessage) error {
			var chunk chain.Chunk
			err := json.Unmarshal(data, &chunk)
			if err == nil {
				_, err = io.WriteString(w, chunk.Text)
			}
			return err
		}))
	}()
	sum, err := chain.Verify(r)
	r.CloseWithError(err)
	<-done
	m.AuditRecords = sum.Count
	return err
}

func (m *Migrated) readJournals(ctx context.Context, s *server.Server) error {
	type session struct {
		ID string `json:"session_id"`
	}
	for in := map[string]any{"include_archived": true}; in["after"] != ""; {
		var page struct {
			Sessions []session
			Next     string `json:"next_after"`
		}
		if err := s.Ask(ctx, "gateway.ListSessions", in, &page, nil); err != nil {
			return err
		}
		for _, one := range page.Sessions {
			var verdict struct{ OK bool }
			if err := s.Ask(ctx, "gateway.VerifyJournal", one, &verdict, nil); err != nil {
				return err
			}
			if m.Journals++; !verdict.OK {
				m.Broken = append(m.Broken, one.ID)
			}
		}
		in["after"] = page.Next
	}
	return nil
}
