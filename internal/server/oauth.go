package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/oauth"
)

func (s *Server) openOAuth(ctx context.Context) (err error) {
	s.oauth, err = oauth.Open(ctx, oauth.Config{
		DB: s.db, Log: s.log, Tokens: s.tokens, Pipeline: s.pipeline, Issuer: s.cfg.OAuth,
		GRPC: func() (string, bool) { return s.doors.grpc.Addr().String(), s.doors.tls != nil },
	})
	if err != nil {
		return err
	}
	s.oauth.Mount(s.mux)
	return s.oauth.Register(s.builtins)
}
