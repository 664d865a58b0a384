package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"

	"github.com/yaogate/yaogate/internal/cluster"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// replicaFile names the last replica that served from the state folder.
const replicaFile = "replica"

// ErrFenced is what Serve returns when the other replicas have taken over. All that
// the gateway has in memory is then void, so it must be closed and opened anew.
var ErrFenced = store.ErrFenced

func (s *Server) join(ctx context.Context) error {
	ms := store.Membership{Lease: s.cfg.Lease, Serving: s.serving, Log: s.log}
	path := filepath.Join(s.cfg.StateDir, replicaFile)
	if last, err := os.ReadFile(path); err == nil {
		ms.Predecessor = string(last) // it would have had the folder locked
	}
	if err := s.db.Join(ctx, ms); err != nil {
		return err
	}
	if s.onServe(s.db.Adopt); !s.serving || !s.db.Shared() {
		return nil
	}
	return statedir.WritePrivate(path, []byte(s.db.Replica()))
}

func (s *Server) openCluster(context.Context) error {
	if s.db.Shared() {
		s.cluster = cluster.New(cluster.Config{DB: s.db, Log: s.log, Pipeline: s.pipeline, Key: s.vault.Key("replicas"), Holder: s.tokens.ByID})
		s.pipeline.Forwarder = s.cluster
		s.onClose(s.cluster.Close)
	}
	return nil
}

func (s *Server) advertise() error {
	if !s.db.Shared() {
		return nil
	}
	var certificate string
	if s.doors.tls != nil {
		certificate = cluster.Fingerprint(s.doors.tls.Certificates[0].Certificate[0])
	}
	host, port, _ := net.SplitHostPort(s.doors.grpc.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = s.db.LocalHost(s.db.Life())
	}
	if host == "" && s.cfg.AdvertiseAddr == "" {
		return errors.New("the address at which other replicas reach this one is not known: set --advertise-addr")
	}
	return s.db.Advertise(s.db.Life(), cmp.Or(s.cfg.AdvertiseAddr, net.JoinHostPort(host, port)), certificate)
}

// current lets nobody in on what another replica may have revoked.
type current struct {
	db   *store.DB
	next process.Identifier
}

func (c current) Identify(ctx context.Context, credentials process.Credentials) (*process.Identity, *process.Credentials, error) {
	if err := c.db.Fresh(ctx); err != nil {
		return nil, nil, err
	}
	return c.next.Identify(ctx, credentials)
}
