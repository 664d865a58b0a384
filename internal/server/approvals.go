package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process/approvals"
)

func (s *Server) openApprovals(ctx context.Context) error {
	m, err := approvals.Open(ctx, approvals.Config{
		DB: s.db, Log: s.log, Key: s.vault.Key("approvals"), Site: s.siteURL, Serving: s.serving,
		Rules: func() []app.ApprovalRule { return s.manifest().Approvals },
		Ended: func(tokenID string) bool {
			// A command does not know the tokens that others have made since it began.
			_, ended, _, known := s.tokens.Status(tokenID)
			return !ended.IsZero() || !known && s.serving
		},
	})
	if err != nil {
		return err
	}
	// Nobody can reach the throw-away state of an app's tests to decide.
	if !s.testing {
		s.pipeline.Approver = m
	}
	s.tokens.OnEnd(m.TokenEnded)
	s.onLoad(m)
	s.telemetry.ByState("yaogate_approvals", "Approvals that wait for a person, on all replicas.", m.Census)
	s.onServe(m.Serve)
	s.onServe(func(ctx context.Context) { m.JudgeLate(ctx, s.pipeline) })
	s.onClose(m.Close)
	s.onRestore(m.Restored)
	return m.Register(s.builtins)
}
