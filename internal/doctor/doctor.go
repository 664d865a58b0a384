// Package doctor checks all that serving an app depends on, and says how to fix it.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process/vault"
)

// A Verdict is what a finding means for the app.
type Verdict string

// Warn is for what the app does not need.
const (
	Fine Verdict = "ok"
	Warn Verdict = "warn"
	Fail Verdict = "FAIL"
)

// A Finding is the result of one check. Unless it is Fine, Text says what to do.
type Finding struct {
	Verdict    Verdict
	What, Text string
}

// A doctor checks a gateway's surroundings from a throw-away gateway in dir.
type doctor struct {
	cfg    *app.Config
	dir    string
	report func(Finding)
}

// found is Fine with text if err is nil.
func found(what, text string, err error, needed bool) Finding {
	switch {
	case err == nil:
		return Finding{Fine, what, text}
	case needed:
		return Finding{Fail, what, err.Error()}
	}
	return Finding{Warn, what, err.Error()}
}

// Run reports on all that serving the app depends on. It changes no state.
func Run(ctx context.Context, cfg *app.Config, report func(Finding)) (err error) {
	d := doctor{cfg: cfg, report: report}
	if d.dir, err = os.MkdirTemp("", "yaogate"); err != nil {
		return fmt.Errorf("%w: set TMPDIR to a folder that this user can write to", err)
	}
	defer os.RemoveAll(d.dir)
	report(found("state folder", cfg.StateDir, errors.Join(writable(cfg.StateDir, "--state"), statedir.Check(cfg.StateDir, cfg.DB)), true))
	report(found("data root", cfg.DataDir, writable(cfg.DataDir, "--data-root"), false))
	d.checkPorts()

	// A bad key is a finding, and must not stop the other checks.
	keyless, manifest := *cfg, *cfg.Manifest
	keyless.Manifest, manifest.Env = &manifest, maps.Clone(manifest.Env)
	delete(manifest.Env, vault.KeyVariable)
	known, err := backup.KnownMigrations(ctx, &keyless)
	if err != nil {
		return err
	}
	scratch := *cfg
	scratch.StateDir, scratch.DataDir, scratch.DB = filepath.Join(d.dir, "state"), filepath.Join(d.dir, "data"), ""
	open := server.Examine
	if !d.checkVault(ctx, scratch.StateDir, known) {
		// The rest can still be checked, with stand-ins for the secrets.
		scratch.StateDir, scratch.Manifest, open = filepath.Join(d.dir, "blank"), &manifest, server.OpenIdle
	}
	s, err := open(ctx, &scratch)
	if err != nil {
		report(found("app", "", err, true))
		return ctx.Err()
	}
	s.Pipeline().Approver = nil // nobody could reach it to decide
	d.checkApp(s)
	d.checkChromium(ctx, s)
	d.checkBubblewrap(ctx)
	d.checkUpstreams(ctx, s)
	return errors.Join(ctx.Err(), s.Close())
}

// writable also accepts a folder that could be made.
func writable(dir, flag string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir):
		return writable(filepath.Dir(dir), flag)
	case err == nil && !info.IsDir():
		err = unix.ENOTDIR
	case err == nil:
		err = unix.Access(dir, unix.R_OK|unix.W_OK|unix.X_OK)
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s (%w): make it a folder of this user's, or choose another with %s", dir, err, flag)
	}
	return nil
}

// checkVault checks the database and the key, and reports whether scratch has the vault.
func (d doctor) checkVault(ctx context.Context, scratch string, known backup.Migrations) bool {
	db, err := store.Open(ctx, filepath.Join(scratch, statedir.DatabaseFile))
	if err != nil {
		d.report(found("database", "", err, true))
		return false
	}
	defer db.Close()
	var have backup.Migrations
	// This makes the tables for the real rows to go in.
	if _, err = vault.Open(ctx, vault.Config{DB: db, KeyFile: filepath.Join(d.dir, "unused.key")}); err == nil {
		_, err = db.Exec(ctx, `DELETE FROM vault_keys`)
	}
	if err == nil {
		have, err = backup.Examine(ctx, d.cfg, scratch)
	}
	err = cmp.Or(have.Within(known, "it"), err)
	text := "SQLite"
	if d.cfg.DB != "" {
		text = "PostgreSQL"
	}
	if len(have) == 0 {
		text += ", empty until the first start"
	}
	if d.report(found("database", text, err, true)); err != nil {
		return false
	}

	// Opening a vault may make or rename these, so it gets copies.
	path := statedir.MasterKeyPath(d.cfg.StateDir)
	if !backup.KeyInEnv(d.cfg) {
		err = backup.CopyKeys(d.cfg.StateDir, scratch)
	}
	if err == nil {
		_, err = vault.Open(ctx, vault.Config{DB: db, MasterKey: d.cfg.Manifest.Env[vault.KeyVariable], KeyFile: statedir.MasterKeyPath(scratch)})
	}
	switch info, missing := os.Stat(path); {
	case err != nil:
		d.report(found("master key", "", statedir.Relocate(err, scratch, d.cfg.StateDir), true))
	case backup.KeyInEnv(d.cfg):
		d.report(Finding{Fine, "master key", "from " + vault.KeyVariable})
	case missing == nil && info.Mode().Perm()&0o077 != 0:
		d.report(Finding{Warn, "master key", "other users can read it: run chmod 600 " + path})
	case d.cfg.DB != "":
		d.report(Finding{Warn, "master key", "only " + path + " keeps it: for more than one replica, give each the same " + vault.KeyVariable})
	case missing != nil:
		d.report(Finding{Fine, "master key", "the first start will make one"})
	default:
		d.report(Finding{Fine, "master key", path})
	}
	return err == nil
}

func (d doctor) checkApp(s *server.Server) {
	for _, p := range s.Problems() {
		d.report(found("app", "", p, p.Severity == app.Broken))
	}
	if _, broken := app.First(s.Problems(), app.Broken); !s.HasApp() {
		d.report(Finding{Warn, "app", d.cfg.Dir + " has no app: make one with `yaogate init`"})
	} else if !broken {
		d.report(Finding{Fine, "app", d.cfg.Dir + " loads"})
	}
}
