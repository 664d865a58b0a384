package server

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/statedir"
)

const (
	// standInFile is in the state folder while a stand-in serves. Removing it asks that to stop.
	standInFile = "stand-in"
	standInPoll = 250 * time.Millisecond
)

// StandIn serves the app on free loopback ports, for a command that needs a
// gateway and has found none, until stop is called or Open wants the state
// folder. ctx bounds only its start.
func StandIn(ctx context.Context, cfg *app.Config, log *slog.Logger) (stop func(), err error) {
	private := *cfg
	private.GRPCAddr, private.HTTPAddr = "127.0.0.1:0", "127.0.0.1:0"
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	s, err := open(life, &private, log, serving)
	if err != nil {
		cancel()
		return nil, err
	}
	marker := filepath.Join(cfg.StateDir, standInFile)
	s.onClose(func() error { _ = os.Remove(marker); return nil })
	if err = statedir.WritePrivate(marker, nil); err == nil {
		_, err = s.Listen()
	}
	if err != nil {
		cancel()
		return nil, errors.Join(err, s.Close())
	}
	s.onServe(func(ctx context.Context) {
		for background.Sleep(ctx, standInPoll) {
			if _, err := os.Stat(marker); err != nil {
				cancel()
			}
		}
	})
	log.Info("no gateway was running, so this program serves the app", "dir", cfg.Dir)
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := errors.Join(s.Serve(life), s.Close()); err != nil {
			log.Error("the gateway stopped", "error", err)
		}
	}()
	return func() { cancel(); <-done }, nil
}
