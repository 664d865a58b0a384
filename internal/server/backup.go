package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/process/vault"
)

func stateOf(cfg *app.Config) backup.State { return backup.State{Dir: cfg.StateDir, DB: cfg.DB} }

// KeyInEnv reports whether the master key comes from the environment, not the state folder.
func KeyInEnv(cfg *app.Config) bool { return cfg.Manifest.Env[vault.KeyVariable] != "" }

// Backup writes the gateway's state to a file, whether or not it is serving.
func Backup(ctx context.Context, cfg *app.Config, path string, withKey bool) (*backup.Manifest, error) {
	if inside(cfg.DataDir, filepath.Dir(path)) {
		return nil, fmt.Errorf("%s is in the data root, where callers of fs.* could read it: choose another folder", path)
	}
	if err := currentState(cfg); err != nil {
		return nil, err
	}
	return stateOf(cfg).Create(ctx, path, Version(), withKey && !KeyInEnv(cfg))
}

func inside(root, dir string) bool {
	rootInfo, err := os.Stat(root)
	if err != nil {
		return false
	}
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir) // one that is not there is refused later
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
			return true
		}
	}
	return false
}

// Restore replaces the state of a gateway that is not serving.
func Restore(ctx context.Context, cfg *app.Config, path string, force, keepTokens bool) (r backup.Restored, err error) {
	lock, err := lockState(ctx, cfg.StateDir, true)
	if err != nil {
		return r, err
	}
	defer lock.Close()
	known, err := knownMigrations(ctx, cfg)
	if err != nil {
		return r, err
	}
	return stateOf(cfg).Restore(ctx, path, backup.RestoreOptions{
		Force: force, KeyInEnv: KeyInEnv(cfg), Known: known,
		Settle: func(dir string) error {
			staged := *cfg
			staged.StateDir = dir
			s, err := open(ctx, &staged, slog.New(slog.DiscardHandler), "")
			if err != nil {
				return err
			}
			return errors.Join(s.settle(ctx, keepTokens), s.Close())
		},
	})
}

// knownMigrations asks a throw-away gateway, so that no family can be forgotten.
func knownMigrations(ctx context.Context, cfg *app.Config) (map[string]int64, error) {
	s, err := Inspect(ctx, cfg)
	if err != nil {
		return nil, err
	}
	known, err := backup.Migrations(ctx, s.cfg.StateDir)
	return known, errors.Join(err, s.Close())
}

func (s *Server) onRestore(settle func(context.Context) error) {
	s.settlers = append(s.settlers, settle)
}

// settle ends what may have been revoked or used up since the backup was made.
func (s *Server) settle(ctx context.Context, keepTokens bool) error {
	for _, settle := range s.settlers {
		if err := settle(ctx); err != nil {
			return err
		}
	}
	const reason = "the gateway was restored from a backup"
	if keepTokens && s.db.Shared() {
		return nil // the admin token is that of every replica, and the parent of others
	}
	if keepTokens {
		return s.tokens.End(ctx, reason, s.admin.TokenID) // made just now, for the staging folder
	}
	return s.tokens.EndAll(ctx, reason)
}
