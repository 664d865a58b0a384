package server

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/sandbox"
)

func (s *Server) openSandboxes(ctx context.Context) error {
	cfg := s.cfg
	config := sandbox.Config{
		DB: s.db, Pipeline: s.pipeline, Tokens: s.tokens, Log: s.log, Interval: cfg.HeartbeatInterval, Env: s.sandboxEnv,
		Dir:   filepath.Join(cfg.StateDir, "sandboxes"),
		Key:   s.vault.Key("sandboxes"),
		Hide:  append([]string{cfg.Dir, cfg.DataDir}, cfg.Private...),
		Rules: func() app.SandboxRules { return s.manifest().Sandbox },
	}
	if s.serving {
		config.Bridge = s.serveInside
	}
	m, err := sandbox.Open(ctx, config)
	if err != nil {
		return err
	}
	s.tokens.OnEnd(m.TokenEnded)
	s.onServe(m.Watch)
	s.telemetry.ByState("yaogate_sandboxes", "Sandboxes that this replica knows of.", m.Census)
	s.onClose(func() error { m.Close(); return nil })
	return errors.Join(
		m.Register(s.builtins),
		sandbox.RegisterShell(s.builtins, sandbox.ShellConfig{Dir: cfg.Dir, User: cfg.ShellUser, Environ: cfg.Environ, MaxBytes: cfg.MaxMessage, Sandboxes: m}),
	)
}

// sandboxEnv tells a sandbox where the gateway is.
func (s *Server) sandboxEnv() map[string]string {
	env := map[string]string{"YAO_GRPC_ADDR": s.cfg.GRPCAddr}
	if s.doors != nil {
		env["YAO_GRPC_ADDR"] = s.doors.grpc.Addr().String()
	}
	// A sandbox cannot dial "every address".
	if host, port, _ := net.SplitHostPort(env["YAO_GRPC_ADDR"]); host == "" || net.ParseIP(host).IsUnspecified() {
		name, _ := os.Hostname() // "" means this machine
		env["YAO_GRPC_ADDR"] = net.JoinHostPort(name, port)
	}
	if s.cfg.TLSCert != "" {
		env["YAO_GRPC_TLS"] = "true"
	}
	return env
}
