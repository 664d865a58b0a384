package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process/fetch"
)

func (s *Server) openOutbound(context.Context) error {
	guard := outbound.New(func() []string { return s.manifest().Outbound.Allow }, s.manifest().Env)
	s.guard = guard
	s.onClose(guard.Close)
	return fetch.Register(s.builtins, guard, s.vault, "yaogate/"+Version())
}
