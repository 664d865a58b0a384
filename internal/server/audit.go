package server

import (
	"context"

	"github.com/yaogate/yaogate/process/audit"
)

func (s *Server) openAudit(ctx context.Context) error {
	trail, err := audit.Open(ctx, audit.Config{
		DB: s.db, Log: s.log, Retention: s.cfg.AuditRetention,
		All: func() bool { return s.manifest().Audit == "all" },
	})
	if err != nil {
		return err
	}
	s.pipeline.Recorder = trail
	s.onServe(trail.Sweep)
	s.onClose(trail.Close)
	return trail.Register(s.builtins)
}
