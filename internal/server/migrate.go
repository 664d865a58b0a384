package server

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/vault"
)

const (
	// migrateDir is in the state folder while a copy of it is being moved, and movedFile afterwards.
	migrateDir = "migrate.tmp"
	movedFile  = "moved"
)

// currentState refuses a state that is half restored, or that PostgreSQL has
// replaced: tokens that were revoked since would work again.
func currentState(cfg *app.Config) error {
	path := filepath.Join(cfg.StateDir, movedFile)
	if _, err := os.Stat(path); err == nil && cfg.DB == "" {
		return fmt.Errorf("this state was moved to PostgreSQL: give its URL in YAOGATE_DB or --db. To go back to SQLite as it was then, delete %s", path)
	}
	return stateOf(cfg).Whole()
}

// Migrated says what Migrate moved, and then read through a gateway on PostgreSQL.
type Migrated struct {
	Rows                   map[string]int64
	AuditRecords, Journals int64
	// Broken are the sessions whose journals do not verify, as in the source.
	Broken []string
}

// Migrate copies the SQLite state of a stopped gateway into the empty schema at to.
func Migrate(ctx context.Context, cfg *app.Config, to string) (m Migrated, err error) {
	if !stateOf(cfg).HasSQLite() {
		return m, fmt.Errorf("there is no SQLite database in %s: name the app with --dir, or its state with --state", cfg.StateDir)
	}
	lock, err := lockState(ctx, cfg.StateDir, true)
	if errors.Is(err, ErrServing) {
		return m, errors.New("the gateway is serving, and what it wrote from now on would be lost: stop it first")
	} else if err != nil {
		return m, err
	}
	defer lock.Close()
	stage := filepath.Join(cfg.StateDir, migrateDir)
	if err := errors.Join(os.RemoveAll(stage), os.Mkdir(stage, 0o700)); err != nil {
		return m, err
	}
	defer os.RemoveAll(stage)

	admin := readAdminToken(cfg.StateDir)
	// withState opens a gateway that has no app, whose rules could hold up a call.
	withState := func(dir, db, key string, use func(*Server) error) error {
		bare, err := app.LoadConfig(stage, map[string]string{"state": dir, "db": db}, []string{vault.KeyVariable + "=" + key})
		if err != nil {
			return err
		}
		s, err := open(ctx, bare, slog.New(slog.DiscardHandler), "")
		if err != nil {
			return err
		}
		// On PostgreSQL an admin token is that of every replica.
		if err = use(s); db == "" && readAdminToken(dir) != admin {
			err = errors.Join(err, s.tokens.End(ctx, "it was made for yaogate migrate", s.admin.TokenID))
		}
		return errors.Join(err, s.Close())
	}
	nothing := func(*Server) error { return nil }

	// Opening the copy brings its tables up to date, and tries the key before PostgreSQL is touched.
	copied, key := filepath.Join(stage, "copy"), cfg.Manifest.Env[vault.KeyVariable]
	if err := os.Mkdir(copied, 0o700); err != nil {
		return m, err
	}
	if err := errors.Join(stateOf(cfg).Snapshot(ctx, copied), writePrivate(AdminTokenPath(copied), []byte(admin))); err != nil {
		return m, err
	}
	if err := withState(copied, "", key, nothing); err != nil {
		return m, relocated(err, copied, cfg.StateDir)
	}
	m.Rows, err = backup.State{Dir: copied, DB: to}.Move(ctx, func() error {
		// With a key that nobody keeps, no gateway can start on tables that were never filled.
		lost := make([]byte, 32)
		rand.Read(lost)
		return withState(filepath.Join(stage, "blank"), to, base64.StdEncoding.EncodeToString(lost), nothing)
	})
	if err != nil {
		return m, err
	}
	err = withState(copied, to, key, func(s *Server) error { return errors.Join(m.readAudit(ctx, s), m.readJournals(ctx, s)) })
	if err != nil {
		return m, fmt.Errorf("every table was copied, but checking them through a gateway failed: %w\nThe SQLite state is unchanged: to try again, use an empty schema", err)
	}
	return m, writePrivate(filepath.Join(cfg.StateDir, movedFile), []byte("yaogate migrate moved this state to PostgreSQL.\n"))
}

func (m *Migrated) readAudit(ctx context.Context, s *Server) error {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		req := s.asAdmin("audit.Export", struct{}{})
		req.Sink = func(_ context.Context, data json.RawMessage) error {
			var chunk chain.Chunk
			err := json.Unmarshal(data, &chunk)
			if err == nil {
				_, err = io.WriteString(w, chunk.Text)
			}
			return err
		}
		_, err := s.pipeline.Call(ctx, req)
		w.CloseWithError(err)
	}()
	sum, err := chain.Verify(r)
	r.CloseWithError(err)
	<-done
	m.AuditRecords = sum.Count
	return err
}

func (m *Migrated) readJournals(ctx context.Context, s *Server) error {
	type session struct {
		ID string `json:"session_id"`
	}
	for in := map[string]any{"include_archived": true}; in["after"] != ""; {
		var page struct {
			Sessions []session
			Next     string `json:"next_after"`
		}
		if err := s.ask(ctx, "gateway.ListSessions", in, &page); err != nil {
			return err
		}
		for _, one := range page.Sessions {
			var verdict struct{ OK bool }
			if err := s.ask(ctx, "gateway.VerifyJournal", one, &verdict); err != nil {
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

func (s *Server) asAdmin(name string, in any) process.Request {
	args, _ := json.Marshal(in) // it is plain data
	return process.Request{Caller: process.Caller{Identity: s.admin, Door: "cli"}, Name: name, Args: process.JoinArgs(args)}
}

// ask calls a built-in process as admin.
func (s *Server) ask(ctx context.Context, name string, in, out any) error {
	result, err := s.pipeline.Call(ctx, s.asAdmin(name, in))
	if err != nil {
		return err
	}
	return json.Unmarshal(result.JSON, out)
}

// relocated has an error about a copy of the state name the original.
func relocated(err error, copied, original string) error {
	return errors.New(strings.ReplaceAll(err.Error(), copied, original))
}
