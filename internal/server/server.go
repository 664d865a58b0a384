// Package server wires the gateway together. No other package knows all the parts.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/cluster"
	"github.com/yaogate/yaogate/internal/oauth"
	"github.com/yaogate/yaogate/internal/oidc"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/internal/routes"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/telemetry"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/gateway"
	"github.com/yaogate/yaogate/process/lang"
	"github.com/yaogate/yaogate/process/profiles"
	"github.com/yaogate/yaogate/process/system"
	"github.com/yaogate/yaogate/process/vault"
	"github.com/yaogate/yaogate/scripts"
)

// A Server is a gateway with its app loaded.
type Server struct {
	cfg        *app.Config
	log        *slog.Logger
	db         *store.DB
	pipeline   *process.Pipeline
	builtins   *process.Registry
	connectors *app.Connectors
	models     *llm.Models
	loader     *loader
	engine     *scripts.Engine
	tokens     *auth.Tokens
	oidc       *oidc.Identifier
	oauth      *oauth.Server
	vault      *vault.Vault
	telemetry  *telemetry.Telemetry
	mux        *http.ServeMux
	routes     *routes.Router
	agents     *agent.Engine
	catalog    *mcp.Catalog
	admin      *process.Identity
	doors      *doors
	inside     insideDoors
	guard      *outbound.Guard
	profiles   *profiles.Profiles
	gateway    *gateway.Gateway
	cluster    *cluster.Cluster // nil on SQLite
	// serving is false in a command that runs a process by itself, beside others.
	serving bool
	testing bool
	// loops run while the gateway serves, and return when their context ends.
	loops   []func(context.Context)
	closers []func() error
	// settlers end what a restore must not bring back to life.
	settlers []func(context.Context) error
}

// release is set by the linker, in make dist.
var release string

// Version returns the release's version, else the module's, or "dev" for a build with none.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

// Open opens a gateway that is going to serve, and has its state folder to itself.
func Open(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return relieve(ctx, cfg, log)
}

// OpenLocal opens a gateway for calls from this program alone. Several may share
// a state folder, but it fails with ErrServing while a server has it.
func OpenLocal(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return open(ctx, cfg, log, "run")
}

// open tells afterLoad the action, or does not run it if there is none.
func open(ctx context.Context, cfg *app.Config, log *slog.Logger, action string) (*Server, error) {
	log = process.RedactLog(log)
	s := &Server{
		cfg: cfg, log: log, serving: action == "start", testing: action == "test",
		pipeline: process.NewPipeline(log, cfg.MaxMessage), builtins: process.NewRegistry(),
	}
	s.loader = &loader{cfg: cfg, log: log, pipeline: s.pipeline, builtins: s.builtins}
	s.loader.vault.Scratch = action == "" || s.testing
	s.loader.live.pipeline = s.pipeline
	s.loader.manifest.Store(cfg.Manifest)
	s.loader.problems.Store(new([]app.Problem))
	for _, step := range []func(context.Context) error{
		s.openState, s.checkKey, s.join, s.openTelemetry, s.openVault, s.openTokens, s.openCluster, s.openAudit, s.openScripts, s.openSandboxes,
		s.openUtilities, s.openOutbound, s.openProfiles, s.openData, s.openModels, s.openApprovals, s.openWork, s.openRoutes,
		s.openCode, s.openBrowser, s.openCanvas,
		s.openMCP, s.openUpstreams, s.openConsole, s.openOAuth,
		s.openGateway, s.openAgents, s.openChat, s.openInside,
	} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	s.db.Start()
	if s.loader.load(ctx); action != "" && action != examining {
		s.loader.afterLoad(ctx, action)
	}
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), s.Close())
	}
	return s, nil
}

func (s *Server) openState(ctx context.Context) error {
	lock, err := lockState(ctx, s.cfg.StateDir, s.serving)
	if err != nil {
		return err
	}
	// Closing alone would leave it locked by a child that is between fork and exec.
	s.onClose(func() error { return errors.Join(flock(lock, syscall.LOCK_UN), lock.Close()) })
	if err := currentState(s.cfg); err != nil {
		return err
	}
	if s.db, err = store.Open(ctx, cmp.Or(s.cfg.DB, filepath.Join(s.cfg.StateDir, "yaogate.db"))); err != nil {
		return err
	}
	s.onClose(s.db.Close)
	return nil
}

func (s *Server) openTokens(ctx context.Context) (err error) {
	if s.tokens, err = auth.Open(ctx, s.db, s.log); err != nil {
		return err
	}
	s.onClose(func() error { s.tokens.Close(); return nil })
	s.oidc = oidc.New(s.tokens, func() *app.OIDC { return s.manifest().OIDC }, s.log)
	s.mux = web.New(s.pipeline, s.Identifier())
	s.admin, err = s.ensureAdmin(ctx)
	return errors.Join(err, s.tokens.Register(s.builtins), system.Register(s.builtins, Version()))
}

func (s *Server) openScripts(context.Context) error {
	cfg := s.cfg
	s.engine = scripts.New(scripts.Config{Log: s.log, Memory: cfg.WorkerMemory, MaxBytes: cfg.MaxMessage, Development: cfg.Development})
	s.onClose(func() error { s.engine.Close(); return nil })
	s.onLoad(app.Absent{}, &lang.Pack{}, s.engine.NewLoader(cfg.Dir, s.testing))
	return nil
}

// manifest returns the app's last good app.yao and environment.
func (s *Server) manifest() *app.Manifest { return s.loader.manifest.Load() }

func (s *Server) onLoad(parts ...app.Part) { s.loader.parts = append(s.loader.parts, parts...) }

func (s *Server) onServe(loop func(context.Context)) { s.loops = append(s.loops, loop) }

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

// Identifier returns what tells who holds a token, and records those who hold none.
func (s *Server) Identifier() process.Identifier { return s.pipeline.Denying(current{s.db, s.oidc}) }

// Admin returns the holder of the state folder's admin token.
func (s *Server) Admin() *process.Identity { return s.admin }

// Problems returns what was wrong with the app when it was last loaded.
func (s *Server) Problems() []app.Problem { return *s.loader.problems.Load() }

// HasApp reports whether the folder had any file of an app in it.
func (s *Server) HasApp() bool { return s.loader.found }

// Inspect loads the app on throw-away state, and runs none of its processes.
func Inspect(ctx context.Context, cfg *app.Config) (*Server, error) {
	return openScratch(ctx, cfg, slog.New(slog.DiscardHandler), "")
}

// OpenTests opens a gateway on throw-away state and data, with the app's tests
// among its processes.
func OpenTests(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return openScratch(ctx, cfg, log, "test")
}

func openScratch(ctx context.Context, cfg *app.Config, log *slog.Logger, action string) (*Server, error) {
	dir, err := os.MkdirTemp("", "yaogate")
	if err != nil {
		return nil, err
	}
	scratch := *cfg
	scratch.StateDir, scratch.DataDir, scratch.DB = filepath.Join(dir, "state"), filepath.Join(dir, "data"), ""
	if action == "" {
		scratch.ShellUser = "" // it need exist only where the app is served
	}
	s, err := open(ctx, &scratch, log, action)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.closers = slices.Insert(s.closers, 0, func() error { return os.RemoveAll(dir) })
	return s, nil
}
