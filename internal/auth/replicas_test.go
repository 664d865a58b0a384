package auth_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestReplicas(t *testing.T) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Files: map[string]string{"scripts/a.ts": script}})
	a, b := all[0], all[1]
	mint := func(t *testing.T, args string) (m minted) {
		if err := json.Unmarshal([]byte(a.MustRun(t, "tokens.Create", args)), &m); err != nil {
			t.Fatal(err)
		}
		return m
	}
	if a.Admin != b.Admin {
		t.Error("a replica with an empty state folder added an admin token")
	}

	t.Run("a token works elsewhere at once, until it is revoked", func(t *testing.T) {
		m := mint(t, `{"scopes":["grpc:stream"]}`)
		stream, err := b.Client.Stream(servertest.Auth(t.Context(), m.Token), &pb.RunRequest{Process: "scripts.a.Hang"})
		if err == nil {
			_, err = stream.Recv()
		}
		if err != nil {
			t.Fatal(err)
		}
		a.MustRun(t, "tokens.Revoke", `{"token_id":"`+m.ID+`"}`)
		_, err = stream.Recv()
		wantStatus(t, err, codes.Unauthenticated, "revoked")
	})

	t.Run("no child outlives a revocation", func(t *testing.T) {
		parent := mint(t, `{"subject":"bob","scopes":["grpc:run","process:tokens.*"]}`)
		first := make(chan struct{})
		var minter errgroup.Group
		minter.Go(func() (err error) {
			for i := 0; i < 1000 && err == nil; i++ {
				if _, err = b.Run(t, parent.Token, "tokens.Create", `{"scopes":["grpc:run"]}`); i == 0 {
					close(first)
				}
			}
			return err
		})
		<-first
		a.MustRun(t, "tokens.Revoke", `{"token_id":"`+parent.ID+`"}`)
		wantStatus(t, minter.Wait(), codes.Unauthenticated, "revoked")
		for _, srv := range all {
			var out struct{ Tokens []minted }
			if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.List", `{"subject":"bob"}`)), &out); err != nil || len(out.Tokens) > 0 {
				t.Errorf("live: %v, %v", out.Tokens, err)
			}
		}
	})

	t.Run("fifty callers cross an expiry", func(t *testing.T) {
		old := mint(t, `{"subject":"alice","scopes":["grpc:run"],"ttl_seconds":1,"refresh":true}`)
		run := func(i int, token, refresh string) (header metadata.MD, err error) {
			ctx := metadata.AppendToOutgoingContext(t.Context(), "authorization", token, "x-refresh-token", refresh)
			_, err = all[i%2].Client.Run(ctx, &pb.RunRequest{Process: "system.Info"}, grpc.Header(&header))
			return header, err
		}
		var callers errgroup.Group
		for i := range 50 {
			callers.Go(func() error {
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
					header, err := run(i, old.Token, old.Refresh)
					if err != nil {
						return err
					}
					if renewed := header.Get("x-access-token"); renewed != nil {
						_, err = run(i+1, renewed[0], header.Get("x-refresh-token")[0])
						return err
					}
				}
				return errors.New("no new pair came back")
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatal(err)
		}
	})
}
