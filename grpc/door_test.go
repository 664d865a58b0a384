package grpc_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"

	door "github.com/yaogate/yaogate/grpc"
	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/process"
)

// A rig is the door alone, in front of one process, test.Call, for tests that
// must see or steer a call from the inside.
type rig struct {
	server *door.Server
	addr   string
	conn   *grpc.ClientConn
	yao    pb.YaoClient
	revoke context.CancelCauseFunc
}

type anyone struct{ id *process.Identity }

func (a anyone) Identify(context.Context, process.Credentials) (*process.Identity, *process.Credentials, error) {
	return a.id, nil, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRig(t *testing.T, tlsConfig *tls.Config, h process.Handler) *rig {
	log := slog.New(slog.DiscardHandler)
	pl := process.NewPipeline(log, process.DefaultMaxBytes)
	if err := pl.Registry().Add(must(process.New(process.Spec{Name: "test.Call", Streams: true}, h))); err != nil {
		t.Fatal(err)
	}
	life, revoke := context.WithCancelCause(context.Background())
	id := &process.Identity{Scopes: must(process.ParseScopes("admin")), Life: life}
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	r := &rig{addr: l.Addr().String(), revoke: revoke}
	r.server = door.New(door.Config{Pipeline: pl, Identifier: anyone{id}, TLS: tlsConfig, Log: log})
	served := make(chan error, 1)
	go func() { served <- r.server.Serve(l) }()
	// A fixed window keeps what a stalled reader can buffer small.
	r.conn = must(grpc.NewClient(r.addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(1<<16)))
	r.yao = pb.NewYaoClient(r.conn)
	t.Cleanup(func() {
		r.conn.Close()
		r.server.Shutdown(t.Context())
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return r
}

func await[T any](t *testing.T, what string, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(time.Minute):
		t.Fatalf("still waiting for %s", what)
		panic("unreachable")
	}
}

// drain reads a stream to its end, and checks the rule on done chunks.
func drain(t *testing.T, stream grpc.ServerStreamingClient[pb.Chunk]) (chunks []string, done string, err error) {
	t.Helper()
	dones := 0
	for {
		chunk, err := stream.Recv()
		switch {
		case errors.Is(err, io.EOF) && dones == 1:
			return chunks, done, nil
		case err != nil && !errors.Is(err, io.EOF) && dones == 0:
			return chunks, "", err
		case err != nil || dones > 0:
			t.Fatalf("after %d done chunks came %v, %v", dones, chunk, err)
		case chunk.GetDone():
			done = string(chunk.GetData())
			dones++
		default:
			chunks = append(chunks, string(chunk.GetData()))
		}
	}
}

func wantError(t *testing.T, err error, code codes.Code, part string) {
	t.Helper()
	if st := status.Convert(err); st.Code() != code || !strings.Contains(st.Message(), part) {
		t.Errorf("got %v %q, want %v containing %q", st.Code(), st.Message(), code, part)
	}
}

func TestStalledReader(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name    string
		timeout int32
		end     func(r *rig, leave func())
		code    codes.Code
	}{
		{"deadline", 2, func(*rig, func()) {}, codes.DeadlineExceeded},
		{"revoked", 0, func(r *rig, _ func()) { r.revoke(process.Errorf(process.Unauthenticated, "revoked")) }, codes.Unauthenticated},
		{"leaves", 0, func(_ *rig, leave func()) { leave() }, codes.Canceled},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			var sent atomic.Int32
			flowing, ended := make(chan struct{}), make(chan error, 1)
			r := newRig(t, nil, func(ctx context.Context, _ *process.Call) (process.Result, error) {
				for ; ; sent.Add(1) {
					if err := process.Emit(ctx, strings.Repeat("x", 200<<10)); err != nil || sent.Load() > 100 {
						ended <- err
						return process.Result{}, err
					}
					if sent.Load() == 0 {
						close(flowing)
					}
				}
			})
			ctx, leave := context.WithCancel(t.Context())
			defer leave()
			stream := must(r.yao.Stream(ctx, &pb.RunRequest{Process: "test.Call", Timeout: tt.timeout}))
			await(t, "the first chunk", flowing)
			tt.end(r, leave)
			if err := await(t, "the call to end", ended); process.CodeOf(err) != tt.code || sent.Load() > 4 {
				t.Errorf("the producer ended with %v after %d chunks, want %v after a few", err, sent.Load(), tt.code)
			}
			_, _, err := drain(t, stream)
			wantError(t, err, tt.code, "")
		})
	}
}

func TestPanicInTheDoor(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, nil) // with no MCP catalogue
	_, err := r.yao.MCPListTools(t.Context(), &pb.MCPListRequest{})
	wantError(t, err, codes.Internal, "gateway's log")
	if _, err := r.yao.Healthz(t.Context(), &pb.Empty{}); err != nil {
		t.Errorf("after the panic: %v", err)
	}
}

func TestCallerReachesTheProcess(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, func(_ context.Context, c *process.Call) (process.Result, error) {
		return process.Result{JSON: must(json.Marshal(c.Caller.Door + " " + c.Caller.SessionID))}, nil
	})
	ctx := metadata.AppendToOutgoingContext(t.Context(), "x-session-id", "s1")
	res, err := r.yao.Run(ctx, &pb.RunRequest{Process: "test.Call"}, grpc.UseCompressor("gzip"))
	if err != nil || string(res.GetData()) != `"grpc s1"` {
		t.Errorf("got %v, %v", res, err)
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	certs := httptest.NewTLSServer(nil) // only for its certificate
	certs.Close()
	roots := x509.NewCertPool()
	roots.AddCert(certs.Certificate())
	r := newRig(t, &tls.Config{Certificates: certs.TLS.Certificates}, func(_ context.Context, c *process.Call) (process.Result, error) {
		return process.Result{JSON: c.Args}, nil
	})
	run := func(config *tls.Config) (json.RawMessage, error) {
		c := must(client.New(r.addr, client.WithTLS(config)))
		defer c.Close()
		return c.Run(t.Context(), "test.Call", 1)
	}
	if got, err := run(&tls.Config{RootCAs: roots}); err != nil || string(got) != "[1]" {
		t.Errorf("got %s, %v", got, err)
	}
	_, err := run(&tls.Config{})
	wantError(t, err, codes.Unavailable, "certificate")
	_, err = run(nil)
	wantError(t, err, codes.Unavailable, "")
}

func TestShutdownFinishesCalls(t *testing.T) {
	t.Parallel()
	started, release := make(chan struct{}), make(chan struct{})
	r := newRig(t, nil, func(ctx context.Context, _ *process.Call) (process.Result, error) {
		close(started)
		<-release
		return process.Result{JSON: []byte("7")}, ctx.Err()
	})
	watch := must(healthpb.NewHealthClient(r.conn).Watch(t.Context(), &healthpb.HealthCheckRequest{}))
	seen := []string{must(watch.Recv()).GetStatus().String()}
	stream := must(r.yao.Stream(t.Context(), &pb.RunRequest{Process: "test.Call"}))
	await(t, "the call", started)

	stopped := make(chan struct{})
	go func() {
		r.server.Shutdown(t.Context())
		close(stopped)
	}()
	if seen = append(seen, must(watch.Recv()).GetStatus().String()); !slices.Equal(seen, []string{"SERVING", "NOT_SERVING"}) {
		t.Errorf("the watcher saw %v", seen)
	}
	close(release)
	if _, done, err := drain(t, stream); err != nil || done != "7" {
		t.Errorf("the call in flight got %q, %v", done, err)
	}
	await(t, "Shutdown, with a watcher attached", stopped)
	_, err := r.yao.Healthz(t.Context(), &pb.Empty{})
	wantError(t, err, codes.Unavailable, "")
}

func TestShutdownCutsWhatRemains(t *testing.T) {
	t.Parallel()
	started := make(chan struct{})
	var ended atomic.Bool
	r := newRig(t, nil, func(ctx context.Context, _ *process.Call) (process.Result, error) {
		close(started)
		<-ctx.Done()
		ended.Store(true)
		return process.Result{}, ctx.Err()
	})
	must(reflectionpb.NewServerReflectionClient(r.conn).ServerReflectionInfo(t.Context())) // left idle
	stream := must(r.yao.Stream(t.Context(), &pb.RunRequest{Process: "test.Call"}))
	await(t, "the call", started)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	r.server.Shutdown(ctx)
	if !ended.Load() {
		t.Error("Shutdown returned while a call was running")
	}
	_, _, err := drain(t, stream)
	wantError(t, err, codes.Unavailable, "")
}
