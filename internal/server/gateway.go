package server

import (
	"context"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/gateway"
)

func (s *Server) openGateway(ctx context.Context) (err error) {
	s.gateway, err = gateway.Open(ctx, gateway.Config{
		DB: s.db, Log: s.log, Pipeline: s.pipeline, Identity: s.tokens.ByID, Retention: s.cfg.SessionRetention, Serving: s.serving,
		Assistants: func(c process.Caller) []*agent.Assistant { return s.agents.List(c) },
		Channel:    func(name string) (app.Channel, bool) { return s.manifest().Channel(name) },
		Target: func(ctx context.Context, agentID string) (string, string, error) {
			return s.agents.Target(ctx, process.CallerFrom(ctx), agentID)
		},
	})
	if err != nil {
		return err
	}
	s.onServe(s.gateway.Serve)
	s.onRestore(s.gateway.Restored)
	s.onClose(func() error {
		if !s.serving {
			s.gateway.Finish(ctx) // nobody else would; a signal ends ctx
		}
		s.gateway.Stop()
		return nil
	})
	return s.gateway.Register(s.builtins)
}
