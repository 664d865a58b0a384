// Package servertest starts the real gateway for a test, on loopback ports and a
// temporary folder.
package servertest

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process/std"
	"github.com/yaogate/yaogate/sandbox/jail"
	"github.com/yaogate/yaogate/scripts"
)

// A test binary is its own sandbox init, script worker and parser, as the real one is.
func init() {
	jail.RunInitIfAsked()
	scripts.RunWorkerIfAsked()
	std.RunParserIfAsked()
}

// Config describes a gateway and its app.
type Config struct {
	// Files are the app's, by path.
	Files map[string]string
	// Settings are flags, by name.
	Settings map[string]string
	// Env is added to an environment that has only PATH.
	Env []string
}

// A Server is a running gateway. Restart changes its addresses and its connection.
type Server struct {
	Dir, GRPCAddr, HTTPURL string
	// Admin is the admin token.
	Admin string
	Conn  *grpc.ClientConn
	// Client sends no token: see Auth.
	Client pb.YaoClient

	cfg  Config
	log  syncBuffer
	stop func()
}

// Start runs a gateway until the test ends. With YAOGATE_TEST_DB=postgres it uses
// PostgreSQL, unless its settings name a db.
func Start(t testing.TB, cfg Config) *Server {
	t.Helper()
	if _, chosen := cfg.Settings["db"]; !chosen && os.Getenv("YAOGATE_TEST_DB") == "postgres" {
		settings := map[string]string{"db": storetest.Postgres(t)}
		maps.Copy(settings, cfg.Settings)
		cfg.Settings = settings
	}
	s := &Server{Dir: t.TempDir(), cfg: cfg, stop: func() {}}
	for path, content := range cfg.Files {
		s.Write(t, path, content)
	}
	t.Cleanup(func() {
		s.stop()
		if log := s.Log(); t.Failed() {
			t.Logf("the gateway's log:\n%s", log[max(0, len(log)-4000):])
		}
	})
	s.Restart(t)
	return s
}

// Stop shuts the gateway down as SIGTERM would, and waits for it.
func (s *Server) Stop() { s.stop() }

// Restart stops the gateway and starts another on the same folder.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	s.stop()
	flags := map[string]string{"grpc-addr": "127.0.0.1:0", "http-addr": "127.0.0.1:0"}
	maps.Copy(flags, s.cfg.Settings)
	cfg, err := app.LoadConfig(s.Dir, flags, append([]string{"PATH=" + os.Getenv("PATH")}, s.cfg.Env...))
	check(t, err)
	srv, err := server.Open(context.Background(), cfg, slog.New(slog.NewTextHandler(&s.log, nil)))
	check(t, err)
	endpoint, err := srv.Listen()
	if err != nil {
		srv.Close()
		t.Fatal(err)
	}
	scheme, creds := "http://", insecure.NewCredentials()
	if cert, err := os.ReadFile(endpoint.TLSCert); err == nil {
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(cert)
		scheme, creds = "https://", credentials.NewTLS(&tls.Config{RootCAs: roots})
	}
	conn, err := grpc.NewClient(endpoint.GRPCAddr, grpc.WithTransportCredentials(creds), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(1<<30)))
	check(t, err)
	admin, err := os.ReadFile(statedir.AdminTokenPath(cfg.StateDir))
	check(t, err)
	s.GRPCAddr, s.HTTPURL, s.Admin = endpoint.GRPCAddr, scheme+endpoint.HTTPAddr, strings.TrimSpace(string(admin))
	s.Conn, s.Client = conn, pb.NewYaoClient(conn)

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- srv.Serve(ctx) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		for _, err := range []error{<-served, srv.Close(), conn.Close()} {
			if err != nil {
				t.Errorf("stop the gateway: %v", err)
			}
		}
	})
}

// Write saves a file of the app.
func (s *Server) Write(t testing.TB, path, content string) {
	t.Helper()
	path = filepath.Join(s.Dir, path)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

// Log returns all that the gateway has logged.
func (s *Server) Log() string { return s.log.String() }

// Auth returns a context whose RPCs carry token.
func Auth(ctx context.Context, token string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
}

// Run calls a process over gRPC. An error is a gRPC status.
func (s *Server) Run(t testing.TB, token, name, args string) (string, error) {
	res, err := s.Client.Run(Auth(t.Context(), token), &pb.RunRequest{Process: name, Args: []byte(args)})
	return string(res.GetData()), err
}

// MustRun calls a process as admin, and fails the test on an error.
func (s *Server) MustRun(t testing.TB, name, args string) string {
	t.Helper()
	out, err := s.Run(t, s.Admin, name, args)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return out
}

// Token returns a new token with a subject of its own.
func (s *Server) Token(t testing.TB, scopes ...string) string {
	t.Helper()
	args, err := json.Marshal(map[string]any{"subject": "user-" + strings.ToLower(rand.Text()[:8]), "scopes": scopes})
	check(t, err)
	var out struct{ Token string }
	check(t, json.Unmarshal([]byte(s.MustRun(t, "tokens.Create", string(args))), &out))
	return out.Token
}

// Eventually waits until cond holds, for far longer than it should ever take.
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !cond(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type syncBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
