// Package grpc is the yao.Yao door. It only translates: each RPC becomes a call
// to the pipeline.
package grpc

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"math"
	"net"
	"net/http"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	_ "google.golang.org/grpc/encoding/gzip" // for clients that compress
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	"github.com/yaogate/yaogate/internal/cluster"
	"github.com/yaogate/yaogate/process"
)

const (
	// sizeSlack lets args that are somewhat too large reach the pipeline, whose
	// refusal says more than gRPC's.
	sizeSlack      = 1 << 20
	maxHeaderBytes = 64 << 10
	maxStreams     = 4096 // per connection; a client queues the rest
	// handshakeTimeout also bounds how long a silent connection delays Shutdown.
	handshakeTimeout = 10 * time.Second
	// cutWait is how long Shutdown waits for the calls that it has cancelled.
	cutWait = 5 * time.Second
)

// Config is what the door needs.
type Config struct {
	Pipeline   *process.Pipeline
	Identifier process.Identifier
	MCP        MCP
	Models     Models
	Agents     Agents
	// HTTP is the router that the API RPC sends its requests through.
	HTTP http.Handler
	// Cluster takes the calls that other replicas forward. It may be nil.
	Cluster *cluster.Cluster
	// Ready returns why the gateway should be sent no calls, or nil. It may be nil itself.
	Ready func(context.Context) error
	// TLS is nil for plain text.
	TLS *tls.Config
	Log *slog.Logger
}

func (c Config) maxRequest() int {
	return min(c.Pipeline.MaxBytes(), math.MaxInt32-sizeSlack) + sizeSlack
}

// A Server serves yao.Yao, gRPC health and reflection.
type Server struct {
	cfg   Config
	grpc  *grpc.Server
	drain func()
}

// New returns a server that is not yet listening.
func New(cfg Config) *Server {
	opts := []grpc.ServerOption{
		// A worker keeps its grown stack, which a new goroutine would grow again.
		grpc.NumStreamWorkers(64),
		// Fixed windows spare the pings that would estimate the bandwidth.
		grpc.StaticStreamWindowSize(1 << 20),
		grpc.StaticConnWindowSize(16 << 20),
		grpc.InTapHandle(keepHeaders),
		grpc.MaxRecvMsgSize(cfg.maxRequest()),
		grpc.MaxHeaderListSize(maxHeaderBytes),
		grpc.MaxConcurrentStreams(maxStreams),
		grpc.ConnectionTimeout(handshakeTimeout),
		// By default gRPC hangs up on a client that pings within five minutes.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 500 * time.Millisecond, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: 2 * time.Minute, Timeout: time.Minute}),
	}
	if cfg.TLS != nil {
		opts = append(opts, grpc.Creds(credentials.NewTLS(cfg.TLS)))
	}
	draining := make(chan struct{})
	s := &Server{cfg: cfg, grpc: grpc.NewServer(opts...), drain: sync.OnceFunc(func() { close(draining) })}
	s.grpc.RegisterService(s.service(), nil)
	healthpb.RegisterHealthServer(s.grpc, health{draining: draining, ready: cfg.Ready})
	reflection.Register(s.grpc)
	return s
}

// Serve answers on l until Shutdown, and then returns nil.
func (s *Server) Serve(l net.Listener) error {
	if err := s.grpc.Serve(l); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

// Shutdown refuses new calls and lets those in flight finish. When ctx ends it
// cancels the rest.
func (s *Server) Shutdown(ctx context.Context) {
	s.drain()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.grpc.GracefulStop()
	}()
	select {
	case <-stopped:
		return
	case <-ctx.Done():
	}
	s.grpc.Stop()
	select {
	case <-stopped:
	case <-time.After(cutWait):
		s.cfg.Log.Warn("some gRPC calls did not end when they were cancelled")
	}
}
