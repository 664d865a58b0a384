package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/internal/servertest"
)

func start(t *testing.T) *servertest.Server {
	return servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/a.ts": `
export function Echo(...args) { return args }
export function* Count(n) { for (let i = 1; i <= n; i++) yield i; return "end" }
export function Wait() { return new Promise((r) => setTimeout(r, 600000)) }
`}})
}

func dial(t *testing.T, srv *servertest.Server, opts ...client.Option) *client.Client {
	c, err := client.New(srv.GRPCAddr, opts...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

type minted struct {
	Token     string            `json:"token"`
	Refresh   string            `json:"refresh_token"`
	SandboxID string            `json:"sandbox_id"`
	Env       map[string]string `json:"env"`
}

func mint(t *testing.T, srv *servertest.Server, name, args string) (m minted) {
	if err := json.Unmarshal([]byte(srv.MustRun(t, name, args)), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRunAndStream(t *testing.T) {
	t.Parallel()
	srv := start(t)
	c := dial(t, srv, client.WithToken(srv.Admin+"\n")) // as read from a file
	if got, err := c.Run(t.Context(), "scripts.a.Echo", "<é>", json.RawMessage(`{"b":1,"a":2}`), nil); string(got) != `["<é>",{"b":1,"a":2},null]` {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err := c.Run(t.Context(), "scripts.a.Echo", strings.Repeat("x", 5<<20)); len(got) != 5<<20+4 {
		t.Errorf("past gRPC's default limit: got %d bytes, %v", len(got), err)
	}
	if _, err := c.Run(t.Context(), "nothing"); status.Code(err) != codes.NotFound {
		t.Errorf("an unknown process gave %v", err)
	}

	var chunks []string
	got, err := c.Stream(t.Context(), "scripts.a.Count", func(chunk json.RawMessage) error {
		chunks = append(chunks, string(chunk))
		return nil
	}, 2)
	if string(got) != `"end"` || !slices.Equal(chunks, []string{"1", "2"}) {
		t.Errorf("got %q, then %s, %v", chunks, got, err)
	}
	enough := errors.New("enough")
	if _, err := c.Stream(t.Context(), "scripts.a.Count", func(json.RawMessage) error { return enough }, 1e12); !errors.Is(err, enough) {
		t.Errorf("stopping early gave %v", err)
	}
}

func TestConcurrentCallsAcrossExpiries(t *testing.T) {
	t.Parallel()
	srv := start(t)
	m := mint(t, srv, "tokens.Create", `{"scopes":["grpc:run","grpc:stream"],"ttl_seconds":1,"refresh":true}`)
	c := dial(t, srv, client.WithToken(m.Token), client.WithRefreshToken(m.Refresh))
	seen := map[string]bool{}
	servertest.Eventually(t, "two renewals", func() bool {
		var calls sync.WaitGroup
		for range 25 {
			calls.Go(func() {
				if _, err := c.Run(t.Context(), "system.Info"); err != nil {
					t.Error(err)
				}
			})
			calls.Go(func() {
				if _, err := c.Stream(t.Context(), "system.Info", nil); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		_, refresh := c.Tokens()
		seen[refresh] = true
		return len(seen) > 2 || t.Failed()
	})
}

func TestRenewalIsTakenUpBeforeItsCallEnds(t *testing.T) {
	t.Parallel()
	srv := start(t)
	m := mint(t, srv, "tokens.Create", `{"scopes":["grpc:run"],"ttl_seconds":1,"refresh":true}`)
	servertest.Eventually(t, "the token to expire", func() bool {
		_, err := srv.Run(t, m.Token, "system.Info", "")
		return err != nil
	})
	c := dial(t, srv, client.WithToken(m.Token), client.WithRefreshToken(m.Refresh))
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	go c.Run(ctx, "scripts.a.Wait") //nolint:errcheck // never finishes
	servertest.Eventually(t, "the new pair", func() bool {
		token, _ := c.Tokens()
		return token != m.Token
	})
}

func TestHeartbeatFromEnv(t *testing.T) {
	srv := start(t)
	m := mint(t, srv, "sandbox.Register", `{}`)
	for name, value := range m.Env {
		t.Setenv(name, value)
	}
	c, err := client.FromEnv()
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		ended <- c.Heartbeat(ctx, 20*time.Millisecond, func() client.Usage { return client.Usage{MemBytes: 12345} })
	}()
	id := `{"sandbox_id":"` + m.SandboxID + `"}`
	servertest.Eventually(t, "the figures", func() bool { return strings.Contains(srv.MustRun(t, "sandbox.Get", id), `"mem_bytes":12345`) })
	srv.MustRun(t, "sandbox.Stop", id)
	if err := <-ended; !errors.Is(err, client.ErrShutdown) {
		t.Errorf("after sandbox.Stop: %v", err)
	}
	if err := dial(t, srv).Heartbeat(ctx, 0, nil); status.Code(err) != codes.Unauthenticated {
		t.Errorf("with no token: %v", err)
	}

	t.Setenv("YAO_GRPC_TLS", "maybe")
	if _, err := client.FromEnv(); err == nil || !strings.Contains(err.Error(), "YAO_GRPC_TLS") {
		t.Errorf("a bad YAO_GRPC_TLS gave %v", err)
	}
}
