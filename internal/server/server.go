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
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/cluster"
	"github.com/yaogate/yaogate/internal/oauth"
	"github.com/yaogate/yaogate/internal/oidc"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/internal/routes"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/telemetry"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/gateway"
	"github.com/yaogate/yaogate/process/lang"
	"github.com/yaogate/yaogate/process/profiles"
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

// A purpose is what a gateway is opened for. It is the action that afterLoad is told.
type purpose string

const (
	serving purpose = "start"
	running purpose = "run"
	testing purpose = "test"
	// These two do not run afterLoad.
	idle      purpose = "idle"
	examining purpose = "examine"
)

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

// Open opens a gateway that is going to serve, and has its state folder to itself. It
// waits for any stand-in to let its calls finish and leave.
func Open(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	for deadline := time.Now(); ; time.Sleep(statedir.Poll) {
		if os.Remove(filepath.Join(cfg.StateDir, standInFile)) == nil {
			deadline = time.Now().Add(statedir.Wait)
		}
		if s, err := open(ctx, cfg, log, serving); !errors.Is(err, statedir.ErrServing) || time.Now().After(deadline) {
			return s, err
		}
	}
}

// OpenLocal opens a gateway for calls from this program alone. Several may share
// a state folder, but it fails with statedir.ErrServing while a server has it.
func OpenLocal(ctx context.Context, cfg *app.Config, log *slog.Logger) (*Server, error) {
	return open(ctx, cfg, log, running)
}

func open(ctx context.Context, cfg *app.Config, log *slog.Logger, why purpose) (*Server, error) {
	log = process.RedactLog(log)
	s := &Server{
		cfg: cfg, log: log, serving: why == serving, testing: why == testing,
		pipeline: process.NewPipeline(log, cfg.MaxMessage), builtins: process.NewRegistry(),
	}
	s.loader = &loader{cfg: cfg, log: log, pipeline: s.pipeline, builtins: s.builtins}
	s.loader.vault.Scratch = why == idle || why == testing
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
	if s.loader.load(ctx); why != idle && why != examining {
		s.loader.afterLoad(ctx, string(why))
	}
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), s.Close())
	}
	return s, nil
}

func (s *Server) openState(ctx context.Context) error {
	unlock, err := statedir.Lock(ctx, s.cfg.StateDir, s.serving)
	if err != nil {
		return err
	}
	s.onClose(unlock)
	if err := statedir.Check(s.cfg.StateDir, s.cfg.DB); err != nil {
		return err
	}
	if s.db, err = store.Open(ctx, cmp.Or(s.cfg.DB, filepath.Join(s.cfg.StateDir, statedir.DatabaseFile))); err != nil {
		return err
	}
	s.onClose(s.db.Close)
	return nil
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

func (s *Server) onRestore(settle func(context.Context) error) {
	s.settlers = append(s.settlers, settle)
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

// Identifier returns what tells who holds a token, and records those who hold none.
func (s *Server) Identifier() process.Identifier { return s.pipeline.Denying(current{s.db, s.oidc}) }

// Admin returns the holder of the state folder's admin token.
func (s *Server) Admin() *process.Identity { return s.admin }

// Problems returns what was wrong with the app when it was last loaded.
func (s *Server) Problems() []app.Problem { return *s.loader.problems.Load() }

// HasApp reports whether the folder had any file of an app in it.
func (s *Server) HasApp() bool { return s.loader.found }
