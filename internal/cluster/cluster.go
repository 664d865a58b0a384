// Package cluster carries a call to the replica that holds what it is about, as
// yao.Yao/Stream with a signed assertion in place of the caller's token.
package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	// Header is the metadata that holds an assertion.
	Header = "x-yaogate-assertion-bin"
	// outcomeTrailer holds what the protocol has no field for.
	outcomeTrailer = "x-yaogate-outcome-bin"
)

// Config is what a Cluster needs.
type Config struct {
	DB       *store.DB
	Log      *slog.Logger
	Pipeline *process.Pipeline
	// Key signs the assertions.
	Key []byte
	// Holder returns who holds a token, or nil.
	Holder func(tokenID string) *process.Identity
}

// A Cluster is one replica's way to the others. It implements process.Forwarder.
type Cluster struct {
	cfg    Config
	notary notary
	mu     sync.Mutex
	links  map[string]*link
}

// New returns a cluster, which connects to a replica when it first needs it.
func New(cfg Config) *Cluster {
	c := &Cluster{cfg: cfg, notary: notary{key: cfg.Key, self: cfg.DB.Replica()}, links: map[string]*link{}}
	cfg.DB.OnLeft(c.hangUp)
	return c
}

// Others implements process.Forwarder.
func (c *Cluster) Others(ctx context.Context) (ids []string, err error) {
	peers, err := c.cfg.DB.Peers(ctx)
	for _, p := range peers {
		ids = append(ids, p.ID)
	}
	return ids, err
}

// Forward implements process.Forwarder.
func (c *Cluster) Forward(ctx context.Context, replica string, f process.Forwarded, sink process.Sink) (out process.Outcome, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lost := func(err error) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		c.report(replica, err)
		return process.Errorf(process.Unavailable, "the replica that holds this did not answer, so %s may or may not have run: try again, or see the gateway's log", f.Name)
	}
	signed, err := c.notary.sign(assert(replica, f, sink != nil))
	if err != nil {
		return out, err
	}
	l, err := c.reach(ctx, replica)
	if err != nil {
		return out, lost(err)
	}
	defer l.calls.Add(-1)
	stream, err := pb.NewYaoClient(l.conn).Stream(metadata.NewOutgoingContext(ctx, metadata.Pairs(Header, signed)), &pb.RunRequest{Process: f.Name, Args: f.Args})
	if err != nil {
		return out, lost(err)
	}
	var result json.RawMessage
	chunk, err := stream.Recv()
	for ; err == nil; chunk, err = stream.Recv() {
		if chunk.GetDone() || sink == nil {
			result = chunk.GetData()
		} else if err := sink(ctx, chunk.GetData()); err != nil {
			return out, err
		}
	}
	trailer := stream.Trailer()[outcomeTrailer]
	if len(trailer) != 1 {
		return out, lost(err)
	}
	err = json.Unmarshal([]byte(trailer[0]), &out)
	out.Result.JSON = result
	return out, err
}

// Receive answers a Stream RPC that carries an assertion. It checks that before it reads the request.
func (c *Cluster) Receive(ctx context.Context, signed string, read func(any) error, send func(context.Context, any) error) (trailer metadata.MD, err error) {
	a, err := c.notary.verify(signed, time.Now())
	if err != nil {
		c.cfg.Pipeline.Deny(ctx, process.Caller{Identity: &process.Identity{}, Door: "replica"}, "", err)
		return nil, err
	}
	var req pb.RunRequest
	if err := read(&req); err != nil {
		return nil, err
	}
	if !bytes.Equal(a.Request, digest(req.GetProcess(), req.GetArgs())) {
		return nil, process.Errorf(process.Unauthenticated, "the assertion is for another request")
	}
	caller, err := c.identify(ctx, &a)
	if err != nil {
		return trailerOf(process.Outcome{Error: process.AsError(err)}) // the caller's to hear, and no fault of the link
	}
	var sink process.Sink
	if a.Streaming {
		sink = func(ctx context.Context, chunk json.RawMessage) error { return send(ctx, &pb.Chunk{Data: chunk}) }
	}
	out := c.cfg.Pipeline.Receive(ctx, process.Forwarded{Caller: caller, Name: req.GetProcess(), Args: req.GetArgs(), Timeout: a.Timeout}, sink)
	if out.Error == nil {
		if err := send(ctx, &pb.Chunk{Data: out.Result.JSON, Done: true}); err != nil {
			return nil, err
		}
	}
	return trailerOf(out)
}

func trailerOf(out process.Outcome) (metadata.MD, error) {
	out.Result.JSON = nil
	data, err := json.Marshal(out)
	return metadata.Pairs(outcomeTrailer, string(data)), err
}

func (c *Cluster) identify(ctx context.Context, a *assertion) (process.Caller, error) {
	err := c.cfg.DB.Fresh(ctx)
	token := c.cfg.Holder(a.TokenID)
	if err == nil && token == nil && a.TokenID != "" {
		err = c.cfg.DB.CatchUp(ctx)
		if token = c.cfg.Holder(a.TokenID); err == nil && token == nil {
			err = process.Errorf(process.Unauthenticated, "the token has ended")
		}
	}
	if err != nil {
		return process.Caller{}, err
	}
	return a.caller(token)
}
