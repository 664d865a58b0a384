package server

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/agent"
)

func (s *Server) openAgents(context.Context) error {
	s.agents = &agent.Engine{Pipeline: s.pipeline, Models: s.models, Tools: s.catalog, Journal: s.gateway, Directory: s.gateway}
	s.onLoad(s.agents)
	return errors.Join(s.agents.Register(s.builtins), agent.RegisterHooks(s.builtins))
}
