// Package server wires the gateway together. No other package knows all the parts.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/system"
	"github.com/yaogate/yaogate/sandbox"
	"github.com/yaogate/yaogate/scripts"
)

// A Server is a gateway with its app loaded.
type Server struct {
	cfg       *app.Config
	log       *slog.Logger
	pipeline  *process.Pipeline
	tokens    *auth.Tokens
	sandboxes *sandbox.Manager
	loader    *loader
	admin     *process.Identity
	doors     *doors
	closers   []func() error
}

// Version returns the module's version, or "dev" for a build with none.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

// Open opens a gateway that is going to serve, and has its state folder to itself.
func Open(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return open(ctx, cfg, log, true)
}

// OpenLocal opens a gateway for calls from this program alone. Several may share
// a state folder, but it fails with ErrServing while a server has it.
func OpenLocal(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return open(ctx, cfg, log, false)
}

func open(ctx context.Context, cfg *app.Config, log *slog.Logger, serving bool) (_ *Server, err error) {
	s := &Server{cfg: cfg, log: log, pipeline: process.NewPipeline(log, cfg.MaxMessage)}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	lock, err := lockState(ctx, cfg.StateDir, serving)
	if err != nil {
		return nil, err
	}
	s.onClose(lock.Close)
	db, err := store.Open(ctx, cmp.Or(cfg.DB, filepath.Join(cfg.StateDir, "yaogate.db")))
	if err != nil {
		return nil, err
	}
	s.onClose(db.Close)
	builtins, err := s.openFamilies(ctx, db)
	if err != nil {
		return nil, err
	}
	if s.admin, err = ensureAdmin(ctx, cfg.StateDir, s.tokens); err != nil {
		return nil, err
	}
	engine := scripts.New(scripts.Config{Log: log, Memory: cfg.WorkerMemory, MaxBytes: cfg.MaxMessage, Development: cfg.Development})
	s.onClose(func() error { engine.Close(); return nil })
	s.loader = &loader{
		cfg: cfg, log: log, pipeline: s.pipeline, builtins: builtins,
		scripts: engine.NewLoader(cfg.Dir), manifest: cfg.Manifest,
	}
	s.loader.load(ctx)
	return s, ctx.Err()
}

// openFamilies returns a registry of the built-in processes.
func (s *Server) openFamilies(ctx context.Context, db *store.DB) (r *process.Registry, err error) {
	cfg := s.cfg
	if s.tokens, err = auth.Open(ctx, db, s.log); err != nil {
		return nil, err
	}
	s.onClose(func() error { s.tokens.Close(); return nil })
	s.sandboxes, err = sandbox.Open(ctx, sandbox.Config{
		DB: db, Tokens: s.tokens, Log: s.log, Interval: cfg.HeartbeatInterval, Env: s.sandboxEnv,
	})
	if err != nil {
		return nil, err
	}
	s.tokens.OnEnd(s.sandboxes.TokenEnded)

	r = process.NewRegistry()
	return r, errors.Join(
		system.Register(r, Version()),
		s.tokens.Register(r),
		s.sandboxes.Register(r),
		sandbox.RegisterShell(r, sandbox.ShellConfig{Dir: cfg.Dir, User: cfg.ShellUser, Environ: cfg.Environ, MaxBytes: cfg.MaxMessage}),
	)
}

func (s *Server) onClose(closer func() error) { s.closers = append(s.closers, closer) }

// Close releases everything, in the reverse order of opening.
func (s *Server) Close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	s.closers = nil
	return err
}

// Pipeline returns what runs the gateway's calls.
func (s *Server) Pipeline() *process.Pipeline { return s.pipeline }

// Identifier returns what tells who holds a token.
func (s *Server) Identifier() process.Identifier { return s.tokens }

// Admin returns the holder of the state folder's admin token.
func (s *Server) Admin(context.Context) (*process.Identity, error) { return s.admin, nil }

// Check loads the app on throw-away state and returns its problems.
func Check(ctx context.Context, cfg *app.Config) (problems []app.Problem, err error) {
	scratch := *cfg
	if scratch.StateDir, err = os.MkdirTemp("", "yaogate-check"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch.StateDir)
	scratch.DB, scratch.ShellUser = "", ""
	s, err := OpenLocal(ctx, &scratch, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	return s.loader.problems, s.Close()
}
