package server

import (
	"context"

	"github.com/yaogate/yaogate/mcp/upstream"
)

func (s *Server) openUpstreams(context.Context) error {
	m := upstream.New(upstream.Config{
		Log: s.log, Version: Version(), HTTPAddr: s.cfg.HTTPAddr, Environ: s.cfg.Environ, MaxBytes: s.cfg.MaxMessage,
		Serving: s.serving, Profiles: s.profiles, Changed: s.loader.live.refresh, ResourceUpdated: s.catalog.ResourceUpdated,
	})
	s.onClose(m.Close)
	s.onLoad(m)
	s.telemetry.ByState("yaogate_mcp_servers", "The app's MCP servers.", m.Census)
	return m.Register(s.builtins)
}
