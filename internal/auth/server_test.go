package auth_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const script = `
export async function* Hang() { yield "started"; await new Promise(done => setTimeout(done, 300000)) }
export function Mint() { return Process("tokens.Create", { scopes: ["admin"] }) }
export function Nested() { return [1, 2, 3].map(() => Process("system.Info").subject) }`

type minted struct {
	ID      string `json:"token_id"`
	Token   string `json:"token"`
	Refresh string `json:"refresh_token"`
}

func eachServer(t *testing.T, test func(t *testing.T, srv *servertest.Server, mint func(args string) minted)) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/a.ts": script}, Settings: map[string]string{"db": db}})
		test(t, srv, func(args string) (m minted) {
			if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", args)), &m); err != nil {
				t.Fatal(err)
			}
			return m
		})
		if strings.Contains(srv.Log(), "ygt_") {
			t.Error("a token was logged")
		}
	})
}

func wantStatus(t *testing.T, err error, code codes.Code, text string) {
	t.Helper()
	if s := status.Convert(err); s.Code() != code || !strings.Contains(s.Message(), text) {
		t.Errorf("got %v, want %v containing %q", err, code, text)
	}
}

func TestFiftyCallersCrossAnExpiry(t *testing.T) {
	eachServer(t, func(t *testing.T, srv *servertest.Server, mint func(string) minted) {
		old := mint(`{"subject":"alice","scopes":["grpc:run"],"ttl_seconds":1,"refresh":true}`)
		run := func(token, refresh string) (header metadata.MD, err error) {
			ctx := metadata.AppendToOutgoingContext(t.Context(), "authorization", token, "x-refresh-token", refresh)
			_, err = srv.Client.Run(ctx, &pb.RunRequest{Process: "system.Info"}, grpc.Header(&header))
			return header, err
		}
		var callers errgroup.Group
		for range 50 {
			callers.Go(func() error {
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
					header, err := run(old.Token, old.Refresh)
					if err != nil {
						return err
					}
					if renewed := header.Get("x-access-token"); renewed != nil {
						_, err = run(renewed[0], header.Get("x-refresh-token")[0])
						return err
					}
				}
				return errors.New("no new pair came back")
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatal(err)
		}
		_, err := srv.Run(t, old.Token, "system.Info", "")
		wantStatus(t, err, codes.Unauthenticated, "expired")
	})
}

func TestEndingATokenEndsItsCalls(t *testing.T) {
	eachServer(t, func(t *testing.T, srv *servertest.Server, mint func(string) minted) {
		hang := func(token string, then func()) error {
			stream, err := srv.Client.Stream(servertest.Auth(t.Context(), token), &pb.RunRequest{Process: "scripts.a.Hang"})
			if err == nil {
				_, err = stream.Recv()
			}
			if err == nil {
				then()
				_, err = stream.Recv()
			}
			return err
		}
		m := mint(`{"scopes":["grpc:stream"]}`)
		err := hang(m.Token, func() { srv.MustRun(t, "tokens.Revoke", `{"token_id":"`+m.ID+`"}`) })
		wantStatus(t, err, codes.Unauthenticated, "revoked")
		err = hang(mint(`{"scopes":["grpc:stream"],"ttl_seconds":1}`).Token, func() {})
		wantStatus(t, err, codes.Unauthenticated, "expired")

		srv.Restart(t)
		_, err = srv.Run(t, m.Token, "system.Info", "")
		wantStatus(t, err, codes.Unauthenticated, "revoked")
	})
}

func TestScriptsSpendNoRateAndMintNoTokens(t *testing.T) {
	eachServer(t, func(t *testing.T, srv *servertest.Server, mint func(string) minted) {
		m := mint(`{"subject":"alice","scopes":["grpc:run"],"calls_per_minute":1}`)
		if out, err := srv.Run(t, m.Token, "scripts.a.Nested", ""); out != `["alice","alice","alice"]` {
			t.Errorf("got %s, %v", out, err)
		}
		_, err := srv.Run(t, m.Token, "system.Info", "")
		wantStatus(t, err, codes.ResourceExhausted, "rate limit")
		_, err = srv.Run(t, srv.Admin, "scripts.a.Mint", "")
		wantStatus(t, err, codes.PermissionDenied, "tokens.Create")
	})
}
