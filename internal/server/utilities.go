package server

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/yaogate/yaogate/process/files"
	"github.com/yaogate/yaogate/process/std"
)

func (s *Server) openUtilities(context.Context) error {
	utilities := std.New(std.Config{
		Log: s.log, Version: Version(), Dir: s.cfg.Dir, DB: s.cfg.DB, Secret: s.vault.Use,
		Env: func() map[string]string { return s.manifest().Env },
	})
	s.onClose(utilities.Close)
	seeds := s.root(filepath.Join(s.cfg.Dir, "seeds"))
	seeds.ReadOnly = true
	return errors.Join(
		utilities.Register(s.builtins),
		s.dataRoot().Register(s.builtins, "system"),
		s.dataRoot().Register(s.builtins, "data"),
		s.root(s.cfg.Dir).Register(s.builtins, "app"),
		seeds.Register(s.builtins, "seed"),
	)
}

// dataRoot is where the app keeps files and uploads.
func (s *Server) dataRoot() files.Root { return s.root(s.cfg.DataDir) }

func (s *Server) root(dir string) files.Root {
	return files.Root{Dir: dir, State: s.cfg.StateDir, Private: s.cfg.Private}
}
