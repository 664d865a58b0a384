package server

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/yaogate/yaogate/internal/app"
)

// Inspect loads the app on throw-away state, and runs none of its processes.
func Inspect(ctx context.Context, cfg *app.Config) (*Server, error) {
	return openScratch(ctx, cfg, slog.New(slog.DiscardHandler), idle)
}

// OpenTests opens a gateway on throw-away state and data, with the app's tests
// among its processes.
func OpenTests(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return openScratch(ctx, cfg, log, testing)
}

func openScratch(ctx context.Context, cfg *app.Config, log *slog.Logger, why purpose) (*Server, error) {
	dir, err := os.MkdirTemp("", "yaogate")
	if err != nil {
		return nil, err
	}
	scratch := *cfg
	scratch.StateDir, scratch.DataDir, scratch.DB = filepath.Join(dir, "state"), filepath.Join(dir, "data"), ""
	if why == idle {
		scratch.ShellUser = "" // it need exist only where the app is served
	}
	s, err := open(ctx, &scratch, log, why)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.closers = slices.Insert(s.closers, 0, func() error { return os.RemoveAll(dir) })
	return s, nil
}
