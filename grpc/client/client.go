// Package client calls a yaogate gateway over gRPC.
//
// An error from the gateway is a gRPC status: status.Code gives its code, and
// its message says what to do next.
package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/yaogate/yaogate/grpc/pb"
)

// A Client is one connection to a gateway. It is safe for concurrent use.
type Client struct {
	conn      *grpc.ClientConn
	yao       pb.YaoClient
	auth      *auth
	sandboxID string
}

// An Option configures a Client.
type Option func(*options)

type options struct {
	tokens    pair
	sandboxID string
	tls       *tls.Config
	dial      []grpc.DialOption
}

// WithToken sets the access token.
func WithToken(token string) Option { return func(o *options) { o.tokens.access = token } }

// WithRefreshToken lets the client renew its access token when that expires.
func WithRefreshToken(token string) Option { return func(o *options) { o.tokens.refresh = token } }

// WithSandboxID names the sandbox that Heartbeat reports on.
func WithSandboxID(id string) Option { return func(o *options) { o.sandboxID = id } }

// WithTLS connects with TLS. An empty config trusts the system's authorities,
// and nil turns TLS off.
func WithTLS(config *tls.Config) Option { return func(o *options) { o.tls = config } }

// WithDialOptions adds gRPC options, which override the client's own.
func WithDialOptions(opts ...grpc.DialOption) Option {
	return func(o *options) { o.dial = append(o.dial, opts...) }
}

// New returns a client of the gateway at addr, such as 127.0.0.1:9099. It
// connects at the first call.
func New(addr string, opts ...Option) (*Client, error) {
	var o options
	for _, opt := range opts {
		opt(&o)
	}
	transport := insecure.NewCredentials()
	if o.tls != nil {
		transport = credentials.NewTLS(o.tls)
	}
	a := &auth{sandboxID: o.sandboxID}
	a.tokens.Store(&o.tokens)
	conn, err := grpc.NewClient(addr, append([]grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithPerRPCCredentials(a),
		grpc.WithStatsHandler(a),
		// The gateway enforces its own limit, which its operator may have raised.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		grpc.WithDisableServiceConfig(), // spares a DNS query for a TXT record
	}, o.dial...)...)
	if err != nil {
		return nil, fmt.Errorf("gateway address %q: %w", addr, err)
	}
	return &Client{conn: conn, yao: pb.NewYaoClient(conn), auth: a, sandboxID: o.sandboxID}, nil
}

// FromEnv returns a client configured as in a sandbox: by YAO_GRPC_ADDR (default
// 127.0.0.1:9099), YAO_TOKEN, YAO_REFRESH_TOKEN, YAO_SANDBOX_ID and YAO_GRPC_TLS
// (true or false). opts override them.
func FromEnv(opts ...Option) (*Client, error) {
	env := []Option{
		WithToken(os.Getenv("YAO_TOKEN")),
		WithRefreshToken(os.Getenv("YAO_REFRESH_TOKEN")),
		WithSandboxID(os.Getenv("YAO_SANDBOX_ID")),
	}
	useTLS, err := strconv.ParseBool(cmp.Or(os.Getenv("YAO_GRPC_TLS"), "false"))
	if err != nil {
		return nil, fmt.Errorf("YAO_GRPC_TLS is %q: set it to true or false", os.Getenv("YAO_GRPC_TLS"))
	}
	if useTLS {
		env = append(env, WithTLS(&tls.Config{}))
	}
	return New(cmp.Or(os.Getenv("YAO_GRPC_ADDR"), "127.0.0.1:9099"), append(env, opts...)...)
}

// Run calls a process and returns its result. Each argument is encoded as JSON;
// pass a json.RawMessage for one that is JSON already. A deadline on ctx replaces
// the gateway's default one.
func (c *Client) Run(ctx context.Context, name string, args ...any) (json.RawMessage, error) {
	req, err := request(ctx, name, args)
	if err != nil {
		return nil, err
	}
	res, err := c.yao.Run(ctx, req)
	return res.GetData(), err
}

// Stream is like Run, and hands onChunk each chunk as it arrives. A slow onChunk
// slows the process; its error cancels the call and is returned.
func (c *Client) Stream(ctx context.Context, name string, onChunk func(json.RawMessage) error, args ...any) (json.RawMessage, error) {
	req, err := request(ctx, name, args)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.yao.Stream(ctx, req)
	if err != nil {
		return nil, err
	}
	for {
		switch chunk, err := stream.Recv(); {
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the stream of %s ended without a result: %w", name, io.ErrUnexpectedEOF)
		case err != nil:
			return nil, err
		case chunk.GetDone():
			_, _ = stream.Recv() // takes the status, so the call does not end as cancelled
			return chunk.GetData(), nil
		case onChunk != nil:
			if err := onChunk(chunk.GetData()); err != nil {
				return nil, err
			}
		}
	}
}

func request(ctx context.Context, name string, args []any) (*pb.RunRequest, error) {
	req := &pb.RunRequest{Process: name}
	if deadline, ok := ctx.Deadline(); ok {
		req.Timeout = int32(min(max(time.Until(deadline)/time.Second+1, 1), math.MaxInt32))
	}
	if len(args) > 0 {
		var buf bytes.Buffer
		enc := json.NewEncoder(&buf)
		enc.SetEscapeHTML(false)
		if err := enc.Encode(args); err != nil {
			return nil, fmt.Errorf("arguments of %s: %w", name, err)
		}
		req.Args = bytes.TrimSpace(buf.Bytes())
	}
	return req, nil
}

// Raw returns the generated client, for the other RPCs. Its calls carry the
// token and renew it too.
func (c *Client) Raw() pb.YaoClient { return c.yao }

// Tokens returns the current pair. A refresh token works once, so a program
// that keeps its tokens between runs must save these.
func (c *Client) Tokens() (token, refreshToken string) {
	p := c.auth.tokens.Load()
	return p.access, p.refresh
}

// Close ends the connection and the calls on it.
func (c *Client) Close() error { return c.conn.Close() }
