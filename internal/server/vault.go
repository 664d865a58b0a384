package server

import (
	"context"
	"path/filepath"

	"github.com/yaogate/yaogate/process/vault"
)

// MasterKeyPath returns the file that holds the master key, unless the environment does.
func MasterKeyPath(stateDir string) string { return filepath.Join(stateDir, "master.key") }

func (s *Server) vaultConfig() vault.Config {
	return vault.Config{DB: s.db, MasterKey: s.cfg.Manifest.Env[vault.KeyVariable], KeyFile: MasterKeyPath(s.cfg.StateDir)}
}

func (s *Server) openVault(ctx context.Context) (err error) {
	if s.vault, err = vault.Open(ctx, s.vaultConfig()); err != nil {
		return err
	}
	return s.vault.Register(s.builtins)
}
