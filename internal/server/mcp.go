package server

import (
	"context"

	"github.com/yaogate/yaogate/mcp"
)

func (s *Server) openMCP(context.Context) error {
	s.catalog = mcp.NewCatalog(s.pipeline)
	return s.catalog.Register(s.builtins)
}
