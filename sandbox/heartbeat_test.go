package sandbox_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

type gateway struct {
	*servertest.Server
	t *testing.T
}

type registration struct {
	ID    string `json:"sandbox_id"`
	Token string
	Env   map[string]string
}

func eachGateway(t *testing.T, interval string, test func(t *testing.T, g gateway)) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		test(t, gateway{t: t, Server: servertest.Start(t, servertest.Config{
			Settings: map[string]string{"db": db, "heartbeat-interval": interval},
			Files: map[string]string{"scripts/a.ts": `
				export async function* Hang() { yield "started"; await new Promise(done => setTimeout(done, 300000)) }
				export function Register(input) { return Process("sandbox.Register", input) }`},
		})})
	})
}

func (g gateway) register(args string) (r registration) {
	if err := json.Unmarshal([]byte(g.MustRun(g.t, "sandbox.Register", args)), &r); err != nil {
		g.t.Fatal(err)
	}
	return r
}

// beat returns the action, or the error's code and message.
func (g gateway) beat(token string, req *pb.HeartbeatRequest) string {
	res, err := g.Client.Heartbeat(servertest.Auth(g.t.Context(), token), req)
	if err != nil {
		return fmt.Sprint(status.Code(err), ": ", status.Convert(err).Message())
	}
	return res.GetAction()
}

func (g gateway) wantBeat(token, id, want string) {
	g.t.Helper()
	if got := g.beat(token, &pb.HeartbeatRequest{SandboxId: id}); !strings.HasPrefix(got, want) {
		g.t.Errorf("the beat got %q, want %q", got, want)
	}
}

func TestHeartbeatAsYaoExpects(t *testing.T) {
	eachGateway(t, "10s", func(t *testing.T, g gateway) {
		token := g.Token(t, "grpc:mcp")
		g.wantBeat("", "a", "Unauthenticated: missing token")
		g.wantBeat("garbage", "a", "Unauthenticated")
		g.wantBeat("yao-sk:"+strings.Repeat("0", 64), "a", "Unauthenticated: invalid server key")
		g.wantBeat(g.Token(t, "grpc:run"), "a", "PermissionDenied")
		g.wantBeat(token, "", "ok")

		var clients errgroup.Group
		for i := range int32(20) {
			clients.Go(func() error {
				for n := range int32(5) {
					for _, id := range []string{"shared", fmt.Sprint("box-", i)} {
						if got := g.beat(token, &pb.HeartbeatRequest{SandboxId: id, CpuPercent: i, MemBytes: 1 << 40, RunningProcs: n}); got != "ok" {
							return fmt.Errorf("the beat got %q", got)
						}
					}
				}
				return nil
			})
		}
		if err := clients.Wait(); err != nil {
			t.Fatal(err)
		}
		for i := range 20 {
			got, _, _ := strings.Cut(g.MustRun(t, "sandbox.Get", fmt.Sprintf(`{"sandbox_id":"box-%d"}`, i)), `"history"`)
			if want := fmt.Sprintf(`"cpu_percent":%d,"mem_bytes":1099511627776,"running_procs":4`, i); !strings.Contains(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}

func TestStoppedSandboxOnlyHearsShutdown(t *testing.T) {
	eachGateway(t, "1m", func(t *testing.T, g gateway) {
		r := g.register("")
		if r.Env["YAO_GRPC_ADDR"] != g.GRPCAddr || r.Env["YAO_HEARTBEAT_INTERVAL"] != "1m0s" {
			t.Errorf("the environment is %v", r.Env)
		}
		g.wantBeat(r.Token, r.ID, "ok")
		g.wantBeat(r.Token, "another", "PermissionDenied")
		g.Restart(t)
		g.wantBeat(r.Token, r.ID, "ok")
		g.MustRun(t, "sandbox.Stop", `{"sandbox_id":"`+r.ID+`"}`)
		g.wantBeat(r.Token, r.ID, "shutdown")
		g.Restart(t)
		g.wantBeat(r.Token, r.ID, "shutdown")

		_, errRun := g.Run(t, r.Token, "system.Info", "")
		_, errList := g.Client.MCPListTools(servertest.Auth(t.Context(), r.Token), &pb.MCPListRequest{})
		for _, err := range []error{errRun, errList} {
			if status.Code(err) != codes.Unauthenticated || !strings.Contains(err.Error(), "stopped") {
				t.Errorf("a call got %v", err)
			}
		}
	})
}

func TestSilenceEndsCallsInFlight(t *testing.T) {
	eachGateway(t, "100ms", func(t *testing.T, g gateway) {
		r := g.register(`{"scopes":["grpc:stream"],"startup_timeout":"10m"}`)
		stream, err := g.Client.Stream(servertest.Auth(t.Context(), r.Token), &pb.RunRequest{Process: "scripts.a.Hang"})
		if err == nil {
			_, err = stream.Recv()
		}
		if err != nil {
			t.Fatal(err)
		}
		g.wantBeat(r.Token, r.ID, "ok")
		if _, err := stream.Recv(); status.Code(err) != codes.Unauthenticated || !strings.Contains(err.Error(), "lost") {
			t.Errorf("the call got %v", err)
		}
		if got := g.MustRun(t, "sandbox.Get", `{"sandbox_id":"`+r.ID+`"}`); !strings.Contains(got, `"state":"lost"`) {
			t.Errorf("got %s", got)
		}
		g.wantBeat(r.Token, r.ID, "shutdown")
	})
}

func TestScriptAddsNothingToASandboxsScopes(t *testing.T) {
	eachGateway(t, "10s", func(t *testing.T, g gateway) {
		token := g.Token(t, "grpc:run", "grpc:llm")
		if out, err := g.Run(t, token, "scripts.a.Register", "{}"); !strings.Contains(out, `"scopes":["grpc:llm"]`) {
			t.Errorf("got %s, %v", out, err)
		}
		if _, err := g.Run(t, token, "scripts.a.Register", `{"scopes":["grpc:mcp"]}`); status.Code(err) != codes.PermissionDenied {
			t.Errorf("got %v", err)
		}
	})
}
