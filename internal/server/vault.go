package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process/audit"
	"github.com/yaogate/yaogate/process/vault"
)

func (s *Server) vaultConfig() vault.Config {
	return vault.Config{DB: s.db, MasterKey: s.cfg.Manifest.Env[vault.KeyVariable], KeyFile: statedir.MasterKeyPath(s.cfg.StateDir)}
}

// checkKey comes before join, so that a start with the wrong key writes nothing.
func (s *Server) checkKey(ctx context.Context) error { return vault.CheckKey(ctx, s.vaultConfig()) }

func (s *Server) openVault(ctx context.Context) (err error) {
	var referred sync.Map // the names that the app's files have asked for
	stale := make(chan struct{}, 1)
	cfg := s.vaultConfig()
	cfg.Changed = func(name string) {
		if _, ok := referred.Load(name); ok {
			background.Wake(stale)
		}
	}
	if s.vault, err = vault.Open(ctx, cfg); err != nil {
		return err
	}
	s.loader.vault.Read = func(name string) (string, error) {
		referred.Store(name, nil) // first, so that no change is missed
		return s.vault.Read(context.WithoutCancel(ctx), name)
	}
	s.onServe(func(ctx context.Context) {
		for {
			select {
			case <-stale:
				s.loader.reload(ctx)
			case <-ctx.Done():
				return
			}
		}
	})
	return s.vault.Register(s.builtins)
}

// RotateKey replaces the master key of a gateway that is not serving. newKey is
// asked only if the key comes from the environment.
func RotateKey(ctx context.Context, cfg *app.Config, newKey func() (string, error)) (err error) {
	if _, err := os.Stat(cfg.StateDir); err != nil && cfg.DB == "" {
		return fmt.Errorf("no gateway has run with the state folder %s, so there is no key to rotate: check --dir and --state", cfg.StateDir)
	}
	s := &Server{cfg: cfg, log: slog.New(slog.DiscardHandler), serving: true}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.openState(ctx); errors.Is(err, statedir.ErrServing) {
		return errors.New("the master key cannot be rotated while the gateway serves: stop it, rotate, and start it again")
	} else if err != nil {
		return err
	}
	if err := s.join(ctx); err != nil {
		return err
	}
	next := ""
	if s.vaultConfig().MasterKey != "" {
		if next, err = newKey(); err != nil {
			return err
		}
	}
	started := time.Now()
	if err := vault.Rotate(ctx, s.vaultConfig(), next); err != nil {
		return err
	}
	trail, err := audit.Open(ctx, audit.Config{DB: s.db, Log: s.log})
	if err == nil {
		s.onClose(trail.Close)
		err = trail.Command("vault.RotateKey", started)
	}
	if err != nil {
		return fmt.Errorf("the master key was rotated, so use the new one, but the audit trail could not be written: %w", err)
	}
	return nil
}
