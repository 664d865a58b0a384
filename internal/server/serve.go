package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/grpc"
	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp/door"
	"github.com/yaogate/yaogate/process"
)

// drainTimeout is how long calls in flight may go on after a stop. It is inside
// the 30 s that Kubernetes allows by default.
const drainTimeout = 25 * time.Second

type doors struct {
	grpc, http net.Listener
	tls        *tls.Config
}

// PublicRoutes lists what answers without a token.
func (s *Server) PublicRoutes() []string {
	return append([]string{"GET /healthz", "GET /readyz", "GET /console (its files)", "POST /console/sign-in (needs a link)", "/canvas/ (needs a signed link)", "yao.Yao/Healthz (both ports)", "gRPC health", "gRPC reflection"}, append(s.oauth.Public(), s.routes.Public()...)...)
}

// Listen binds both ports, and tells commands that look in the state folder.
func (s *Server) Listen() (e statedir.Endpoint, err error) {
	d := &doors{}
	if s.cfg.TLSCert != "" {
		cert, err := tls.LoadX509KeyPair(s.cfg.TLSCert, s.cfg.TLSKey)
		if err != nil {
			return e, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		d.tls = &tls.Config{Certificates: []tls.Certificate{cert}, MinVersion: tls.VersionTLS12}
	}
	if d.grpc, err = s.listen("gRPC", s.cfg.GRPCAddr); err != nil {
		return e, err
	}
	if d.http, err = s.listen("HTTP", s.cfg.HTTPAddr); err != nil {
		return e, err
	}
	s.doors = d
	if err := s.advertise(); err != nil {
		return e, err
	}
	e = statedir.Endpoint{GRPCAddr: d.grpc.Addr().String(), HTTPAddr: d.http.Addr().String(), TLSCert: s.cfg.TLSCert}
	withdraw, err := statedir.Announce(s.cfg.StateDir, e)
	s.onClose(func() error { withdraw(); return nil })
	return e, err
}

func (s *Server) listen(what, addr string) (net.Listener, error) {
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("serve %s: %w", what, err)
	}
	s.onClose(func() error { _ = l.Close(); return nil }) // Serve closes it too
	return l, nil
}

// siteURL returns where a person reaches the HTTP door, or "" before it listens.
func (s *Server) siteURL() string {
	if s.doors == nil {
		return ""
	}
	if s.cfg.PublicURL != "" {
		return s.cfg.PublicURL
	}
	host, port, _ := net.SplitHostPort(s.doors.http.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host, _ = os.Hostname()
	}
	if s.doors.tls != nil {
		return "https://" + net.JoinHostPort(host, port)
	}
	return "http://" + net.JoinHostPort(host, port)
}

func (s *Server) newSite(h http.Handler) *http.Server {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetHTTP2(true)
	protocols.SetUnencryptedHTTP2(true) // for Connect clients
	return &http.Server{
		Handler: h, Protocols: &protocols, ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 5 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
	}
}

// Serve answers on the ports that Listen bound until stop ends. It is then not ready,
// answers on for the drain delay, and lets the calls in flight finish.
func (s *Server) Serve(stop context.Context) error {
	ready := func(ctx context.Context) error {
		switch {
		case stop.Err() != nil:
			return process.Errorf(process.Unavailable, "not ready: the gateway is shutting down")
		case s.db.Fresh(ctx) != nil:
			return process.Errorf(process.Unavailable, "not ready: the gateway is out of touch with its database")
		}
		return nil
	}
	web.Probe(s.mux, "/readyz", ready)
	rpc := grpc.New(grpc.Config{Pipeline: s.pipeline, Identifier: s.Identifier(), Cluster: s.cluster, MCP: s.catalog, Models: s.models, Agents: s.chat(), HTTP: s.mux, Ready: ready, TLS: s.doors.tls.Clone(), Log: s.log})
	mcpDoor := door.New(s.catalog, door.Config{Identifier: s.Identifier(), Version: Version(), MaxBytes: s.cfg.MaxMessage, DB: s.db, Pipeline: s.pipeline})
	s.mux.Handle("/mcp", s.oauth.Advertise(mcpDoor))
	s.mux.Handle("/mcp/{server}", s.oauth.Advertise(mcpDoor))
	site := s.newSite(rpc.Connect(s.mux))
	site.TLSConfig = s.doors.tls

	ctx, beginDrain := context.WithCancel(context.WithoutCancel(stop))
	defer beginDrain()
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error {
		select {
		case <-ctx.Done():
			return nil
		case <-s.db.Life().Done():
			return ErrFenced
		}
	})
	g.Go(func() error { return rpc.Serve(s.doors.grpc) })
	g.Go(func() error { return serveHTTP(site, s.doors.http) })
	for _, loop := range append(s.loops, s.loader.watch) {
		g.Go(func() error { loop(ctx); return nil })
	}

	select {
	case <-ctx.Done():
	case <-stop.Done():
	}
	background.Sleep(ctx, s.cfg.DrainDelay)
	beginDrain()
	drain, cancel := context.WithTimeout(s.db.Life(), drainTimeout) // a fenced replica has nothing to finish
	defer cancel()
	var stopped sync.WaitGroup
	stopped.Go(func() { rpc.Shutdown(drain) })
	mcpDoor.Close()
	if site.Shutdown(drain) != nil {
		_ = site.Close()
	}
	stopped.Wait()
	return g.Wait()
}

func serveHTTP(site *http.Server, l net.Listener) (err error) {
	if site.TLSConfig != nil {
		err = site.ServeTLS(l, "", "")
	} else {
		err = site.Serve(l)
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
