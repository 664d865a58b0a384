package server

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/yaogate/yaogate/process/files"
)

func (s *Server) openUtilities(context.Context) error {
	seeds := s.root(filepath.Join(s.cfg.Dir, "seeds"))
	seeds.ReadOnly = true
	return errors.Join(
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
