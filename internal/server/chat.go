package server

import (
	"context"

	agentdoor "github.com/yaogate/yaogate/agent/door"
	"github.com/yaogate/yaogate/llm/door"
)

// openChat serves models and agents to chat clients.
func (s *Server) openChat(context.Context) error {
	door.Mount(s.mux, s.models, s.chat(), s.pipeline, s.Identifier())
	return nil
}

func (s *Server) chat() agentdoor.Door { return agentdoor.Door{Engine: s.agents} }
