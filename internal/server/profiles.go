package server

import (
	"context"

	"github.com/yaogate/yaogate/process/profiles"
)

func (s *Server) openProfiles(ctx context.Context) (err error) {
	if s.profiles, err = profiles.Open(ctx, profiles.Config{DB: s.db, Vault: s.vault, Log: s.log, Transport: s.guard.Transport}); err != nil {
		return err
	}
	s.onClose(s.profiles.Close)
	s.onServe(s.profiles.KeepFresh)
	return s.profiles.Register(s.builtins)
}
