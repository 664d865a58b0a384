package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process/sql"
	"github.com/yaogate/yaogate/process/stores"
)

func (s *Server) openData(ctx context.Context) error {
	connectors := &app.Connectors{}
	s.connectors = connectors
	sql.AddTypes(connectors, sql.Config{DataDir: s.cfg.DataDir, StateDir: s.cfg.StateDir, Private: s.cfg.Private, MaxBytes: s.cfg.MaxMessage})
	s.onClose(connectors.Close)

	kept, err := stores.Open(ctx, s.db, s.log)
	if err != nil {
		return err
	}
	s.onLoad(connectors, kept)
	s.onServe(kept.Sweep)
	return kept.RegisterSessions(s.builtins)
}
