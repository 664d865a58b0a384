package cli

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/process"
)

// local is a gateway inside this program, for when no server is running.
type local struct {
	*server.Server
	caller process.Caller
}

// openLocal loads the app, to be called as token's holder or, with none, as admin.
func openLocal(cmd *cobra.Command, cfg *app.Config, token string) (gateway, error) {
	level := slog.LevelInfo
	if silent, _ := cmd.Flags().GetBool("silent"); silent {
		level = slog.LevelError
	} else {
		announceNewState(cmd, cfg)
	}
	srv, err := server.OpenLocal(cmd.Context(), cfg, newLogger(cmd, level))
	if err != nil {
		return nil, err
	}
	var id *process.Identity
	if token == "" {
		id = srv.Admin()
	} else {
		id, _, err = srv.Identifier().Identify(cmd.Context(), process.Credentials{Token: token, Door: "cli"})
	}
	if err != nil {
		srv.Close()
		return nil, err
	}
	return local{srv, process.Caller{Identity: id, Door: "cli"}}, nil
}

// announceNewState keeps a command in the wrong folder from quietly using a new, empty gateway.
func announceNewState(cmd *cobra.Command, cfg *app.Config) {
	if _, err := os.Stat(cfg.StateDir); err != nil {
		cmd.PrintErrf("No gateway has run in %s, so this starts new state in %s. Use --dir for another app.\n", cfg.Dir, shortPath(cfg.StateDir))
	}
}

func newLogger(cmd *cobra.Command, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
}

func (local) where() string { return "with no server" }

func (l local) call(ctx context.Context, name string, args []json.RawMessage, onChunk func(json.RawMessage) error) (json.RawMessage, error) {
	req := process.Request{Caller: l.caller, Name: name, Args: process.JoinArgs(args...), Notice: new(notices).print}
	if deadline, ok := ctx.Deadline(); ok {
		req.Timeout = max(time.Until(deadline), 1)
	}
	if onChunk != nil {
		req.Sink = func(_ context.Context, chunk json.RawMessage) error { return onChunk(chunk) }
	}
	result, err := l.Pipeline().Call(ctx, req)
	return result.JSON, err
}
