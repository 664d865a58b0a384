package server

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

// OpenIdle opens a gateway that runs none of the app's processes, and has stand-ins
// for the secrets that its vault lacks.
func OpenIdle(ctx context.Context, cfg *app.Config) (*Server, error) {
	return open(ctx, cfg, slog.New(slog.DiscardHandler), idle)
}

// Examine is OpenIdle with no stand-ins, so that a missing secret is a problem.
func Examine(ctx context.Context, cfg *app.Config) (*Server, error) {
	return open(ctx, cfg, slog.New(slog.DiscardHandler), examining)
}

// StateDir returns the state folder, which for Inspect is a throw-away one.
func (s *Server) StateDir() string { return s.cfg.StateDir }

// Upstreams returns the app's MCP servers and model providers. It is not for a gateway that serves.
func (s *Server) Upstreams() ([]config.Server, []llm.Provider) {
	// The problems of this second reading are among Problems already.
	again := &app.Load{Dir: s.cfg.Dir, Vault: s.loader.vault, Manifest: s.manifest(), Registry: s.builtins.Clone()}
	return (&config.Reader{HTTPAddr: s.cfg.HTTPAddr}).Read(again), s.models.Providers()
}

// Ask calls a built-in process as admin. sink may be nil.
func (s *Server) Ask(ctx context.Context, name string, in, out any, sink process.Sink) error {
	args, _ := json.Marshal(in) // it is plain data
	result, err := s.pipeline.Call(ctx, process.Request{Caller: process.Caller{Identity: s.admin, Door: "cli"}, Name: name, Args: process.JoinArgs(args), Sink: sink})
	if err != nil {
		return err
	}
	return json.Unmarshal(result.JSON, out)
}

// EndAdmin ends the state folder's admin token.
func (s *Server) EndAdmin(ctx context.Context, reason string) error {
	return s.tokens.End(ctx, reason, s.admin.TokenID)
}

// Settle ends what may have been revoked or used up since the restored backup was made.
func (s *Server) Settle(ctx context.Context, keepTokens bool) error {
	for _, settle := range s.settlers {
		if err := settle(ctx); err != nil {
			return err
		}
	}
	const reason = "the gateway was restored from a backup"
	if keepTokens && s.db.Shared() {
		return nil // the admin token is that of every replica, and the parent of others
	}
	if keepTokens {
		return s.EndAdmin(ctx, reason) // made just now, for the staging folder
	}
	return s.tokens.EndAll(ctx, reason)
}
