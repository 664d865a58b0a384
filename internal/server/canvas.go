package server

import (
	"context"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/process/canvas"
	"github.com/yaogate/yaogate/process/canvas/door"
)

func (s *Server) openCanvas(ctx context.Context) error {
	m, err := canvas.Open(ctx, canvas.Config{DB: s.db, Log: s.log, Key: s.vault.Key("canvas"), Site: s.siteURL, Changed: agent.RecordUI})
	if err != nil {
		return err
	}
	door.Mount(s.mux, m)
	s.onServe(m.Serve)
	return m.Register(s.builtins)
}
