package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process/browser"
)

func (s *Server) openBrowser(ctx context.Context) error {
	service, err := browser.Open(ctx, browser.Config{
		Chromium: s.cfg.Chromium, Environ: s.cfg.Environ, Guard: s.guard, DB: s.db, Vault: s.vault, Log: s.log,
		Rules: func() app.BrowserRules { return s.manifest().Browser },
	})
	if err != nil {
		return err
	}
	s.onClose(service.Close)
	s.telemetry.Number("yaogate_browser_sessions", "Open browser sessions.", service.Census)
	return service.Register(s.builtins)
}
