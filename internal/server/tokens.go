package server

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/oidc"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/system"
)

func (s *Server) openTokens(ctx context.Context) (err error) {
	if s.tokens, err = auth.Open(ctx, s.db, s.log); err != nil {
		return err
	}
	s.onClose(func() error { s.tokens.Close(); return nil })
	s.oidc = oidc.New(s.tokens, func() *app.OIDC { return s.manifest().OIDC }, s.log)
	s.mux = web.New(s.pipeline, s.Identifier())
	s.admin, err = s.ensureAdmin(ctx)
	return errors.Join(err, s.tokens.Register(s.builtins), system.Register(s.builtins, Version()))
}

// ensureAdmin writes a new admin token if the file holds none that works.
func (s *Server) ensureAdmin(ctx context.Context) (*process.Identity, error) {
	stateDir, tokens := s.cfg.StateDir, s.tokens
	id, _, err := tokens.Identify(ctx, process.Credentials{Token: statedir.AdminToken(stateDir)})
	if err == nil && id.Scopes.Admin() {
		return id, nil
	}
	var token string
	if s.db.Shared() {
		token, err = tokens.SharedAdmin(ctx, s.vault.Key("admin token"))
	} else {
		token, err = tokens.MintAdmin(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := statedir.WritePrivate(statedir.AdminTokenPath(stateDir), []byte(token+"\n")); err != nil {
		return nil, err
	}
	id, _, err = tokens.Identify(ctx, process.Credentials{Token: token})
	return id, err
}
