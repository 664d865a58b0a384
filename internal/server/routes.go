package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/routes"
)

func (s *Server) openRoutes(context.Context) error {
	s.routes = routes.New(routes.Config{
		Pipeline: s.pipeline, Identifier: s.Identifier(), Log: s.log,
		Data: s.dataRoot(), DataDir: s.cfg.DataDir, Development: s.cfg.Development, Version: Version(),
	})
	s.routes.Mount(s.mux)
	s.onLoad(s.routes)
	s.onServe(s.routes.SweepUploads)
	return nil
}
