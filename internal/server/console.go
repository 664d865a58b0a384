package server

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/console"
	"github.com/yaogate/yaogate/process/system"
)

func (s *Server) openConsole(ctx context.Context) error {
	links := &console.Links{DB: s.db, Pipeline: s.pipeline, Holder: s.tokens.ByID, Site: s.siteURL}
	console.Mount(s.mux, links)
	traffic := &system.Traffic{Next: s.pipeline.Recorder}
	s.pipeline.Recorder = traffic
	return errors.Join(links.Open(ctx, s.builtins), traffic.Register(s.builtins), app.RegisterProblems(s.builtins, s.Problems))
}
