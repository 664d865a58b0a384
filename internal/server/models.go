package server

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/llm/usage"
)

func (s *Server) openModels(ctx context.Context) error {
	ledger, err := usage.Open(ctx, s.db, s.log)
	if err != nil {
		return err
	}
	s.onClose(ledger.Close)
	s.tokens.OnEnd(ledger.TokenEnded)
	transport := s.guard.ForProviders()
	s.onClose(func() error { transport.CloseIdleConnections(); return nil })
	s.models = llm.New(llm.Config{
		Pipeline: s.pipeline, Transport: transport, Profiles: s.profiles, Ledger: s.telemetry.Meter(ledger), UserAgent: "yaogate/" + Version(),
	}, s.connectors)
	s.onLoad(s.models)
	return errors.Join(s.models.Register(s.builtins), ledger.Register(s.builtins))
}
