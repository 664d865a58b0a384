package jobs_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const script = `
async function _until(file) { while (!new FS().Exists(file)) await new Promise((wake) => setTimeout(wake, 10)) }
export function Echo(...args) { return args }
export function Fail() { throw new Exception("no \0 stock", 404) }
export function Hold() { return _until("never") }
export async function* Steps(gate) { yield "a"; yield "b"; await _until(gate); yield "c"; return "end" }
export async function* Flood(gate) { yield 0; await _until(gate); for (let n = 0; n < 3000; n++) yield "x".repeat(10000) }
export function* Letters() { yield "a"; yield "b" }
export function Limited() { return 1 }
Limited.timeout = "2h"
export function Typed() {}
Typed.tool = { input: { type: "object", required: ["n"] } }
export function _Note(...args) { console.info("noted", args.join("+"), "as", Process("system.Info").subject) }
export function Later(...args) { return Process("utils.time.After", ...args) }
export function Crowd() { for (let n = 0; ; n++) try { Later(1e8, "scripts.s.Echo") } catch (e) { return [n, e.code] } }
Crowd.timeout = "5m"
export function Begin() { if (!Process("jobs.List").jobs.length) Process("jobs.Start", { process: "scripts.s._Note" }) }
export function Read() { for (const { job_id } of Process("jobs.List").jobs) console.info("read", Process("jobs.Watch", { job_id }).subject) }`

type job struct {
	ID      string `json:"job_id"`
	State   string
	Subject string
	Result  json.RawMessage
	Error   struct {
		Code          int
		Name, Message string
	}
}

func (j job) ref() string { return fmt.Sprintf(`{"job_id":%q}`, j.ID) }

// A user is the holder of a token.
type user struct {
	t       *testing.T
	srv     *servertest.Server
	Token   string
	TokenID string `json:"token_id"`
}

func start(t *testing.T, db string) *servertest.Server {
	return servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Files: map[string]string{
		"scripts/s.ts": script, "flows/same.flow.yao": `{"output": "{{$in.0}}"}`,
	}})
}

func newUser(t *testing.T, srv *servertest.Server, token string) user {
	u := user{t: t, srv: srv, Token: srv.Admin}
	u.into(&u, "tokens.Create", token)
	return u
}

func runner(t *testing.T, srv *servertest.Server, subject string) user {
	return newUser(t, srv, fmt.Sprintf(`{"subject":%q,"scopes":["grpc:run"]}`, subject))
}

func (u user) into(out any, name, args string) {
	u.t.Helper()
	text, err := u.srv.Run(u.t, u.Token, name, args)
	if err == nil {
		err = json.Unmarshal([]byte(text), out)
	}
	if err != nil {
		u.t.Fatalf("%s %s: %v", name, args, err)
	}
}

func (u user) job(name, args string) (j job) {
	u.t.Helper()
	u.into(&j, name, args)
	return j
}

func (u user) finish(args string) job {
	u.t.Helper()
	return u.job("jobs.Watch", u.job("jobs.Start", args).ref())
}

func (u user) list(args string) (ids []string, next string) {
	u.t.Helper()
	var out struct {
		Jobs []job
		Next string `json:"next_after"`
	}
	u.into(&out, "jobs.List", args)
	for _, j := range out.Jobs {
		ids = append(ids, j.ID)
	}
	return ids, out.Next
}

func (u user) refused(name, args string, code codes.Code, want string) {
	u.t.Helper()
	if _, err := u.srv.Run(u.t, u.Token, name, args); status.Code(err) != code || !strings.Contains(err.Error(), want) {
		u.t.Errorf("%s %s: got %v, want %v %q", name, args, err, code, want)
	}
}

func watch(t *testing.T, srv *servertest.Server, args string) grpc.ServerStreamingClient[pb.Chunk] {
	t.Helper()
	stream, err := srv.Client.Stream(servertest.Auth(t.Context(), srv.Admin), &pb.RunRequest{Process: "jobs.Watch", Args: []byte(args)})
	if err != nil {
		t.Fatal(err)
	}
	return stream
}

func expect(t *testing.T, stream grpc.ServerStreamingClient[pb.Chunk], parts ...string) {
	t.Helper()
	for _, want := range parts {
		if chunk, err := stream.Recv(); err != nil || !strings.Contains(string(chunk.GetData()), want) {
			t.Fatalf("got %.200s, %v; want %s", chunk.GetData(), err, want)
		}
	}
}

func TestOutcomesAreKept(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, db)
		ada := runner(t, srv, "ada")
		want := map[string]string{}
		for args, outcome := range map[string]string{
			`{"process":"flows.same","args":[{"z":9007199254740993,"a":"\u0000é"}]}`: `succeeded {"z":9007199254740993,"a":"\u0000é"} 0 `,
			`{"process":"scripts.s.Echo","args":{"n":1}}`:                            `succeeded [{"n":1}] 0 `,
			`{"process":"scripts.s.Letters"}`:                                        `succeeded null 0 `,
			`{"process":"scripts.s.Letters","stream":false}`:                         `succeeded ["a","b"] 0 `,
			`{"process":"scripts.s.Limited","timeout_seconds":7000}`:                 `succeeded 1 0 `,
			`{"process":"scripts.s.Fail"}`:                                           `failed  404 NotFound`,
			`{"process":"scripts.s.Hold","timeout_seconds":0.05}`:                    `failed  504 DeadlineExceeded`,
		} {
			want[ada.finish(args).ref()] = outcome
		}
		held := ada.job("jobs.Start", `{"process":"scripts.s.Hold"}`)
		if j := ada.job("jobs.Get", held.ref()); j.State != "running" {
			t.Errorf("before Cancel: %+v", j)
		}
		ada.job("jobs.Cancel", held.ref())
		want[held.ref()] = "cancelled  499 Canceled"

		srv.Restart(t)
		for ref, outcome := range want {
			for _, name := range []string{"jobs.Cancel", "jobs.Get"} { // Cancel leaves an ended job as it is
				j := ada.job(name, ref)
				if got := fmt.Sprintf("%s %s %d %s", j.State, j.Result, j.Error.Code, j.Error.Name); got != outcome {
					t.Errorf("%s: got %s, want %s", name, got, outcome)
				}
			}
		}
		if ids, _ := ada.list(`{"state":"failed"}`); len(ids) != 2 {
			t.Errorf("failed jobs: %v, want 2", ids)
		}
		all, _ := ada.list(``)
		first, next := ada.list(`{"limit":5}`)
		rest, end := ada.list(fmt.Sprintf(`{"after":%q}`, next))
		if len(all) != len(want) || all[0] != held.ID || len(first) != 5 || !slices.Equal(append(first, rest...), all) || end != "" {
			t.Errorf("pages %v and %v of %v", first, rest, all)
		}
		ada.refused("jobs.Get", `{"job_id":"\u0000"}`, codes.NotFound, "jobs.List")
		ada.refused("jobs.List", `{"after":"\u0000"}`, codes.InvalidArgument, "next_after")
	})
}

func TestStartRefusesAtOnce(t *testing.T) {
	t.Parallel()
	srv := start(t, "")
	ada := runner(t, srv, "ada")
	ada.refused("jobs.Start", `{"process":"shell.Run","args":{"command":"true"}}`, codes.PermissionDenied, "grpc:shell")
	ada.refused("jobs.Start", `{"process":"scripts.s._Note"}`, codes.NotFound, "no process named")
	ada.refused("jobs.Start", `{"process":"scripts.s.Eco"}`, codes.NotFound, "scripts.s.Echo")
	ada.refused("jobs.Start", `{"process":"scripts.s.Typed"}`, codes.InvalidArgument, "'n'")
	ada.refused("jobs.Start", `{"process":"scripts.s.Echo","args":7}`, codes.InvalidArgument, "array")
	ada.refused("jobs.Start", `{"process":"scripts.s.Echo","timeout_seconds":-1}`, codes.InvalidArgument, "negative")
	ada.refused("jobs.Start", `{"process":"scripts.s.Echo","timeout_seconds":1e300}`, codes.InvalidArgument, "1h0m0s")
	ada.refused("jobs.Start", `{"process":"scripts.s.Echo","timeout_seconds":3601}`, codes.InvalidArgument, "1h0m0s")
	if ids, _ := ada.list(``); len(ids) != 0 {
		t.Errorf("refused jobs were kept: %v", ids)
	}
	newUser(t, srv, `{"scopes":["process:jobs.*"]}`).refused("jobs.Start", `{"process":"scripts.s.Echo"}`, codes.PermissionDenied, "scripts.s.Echo")

	// A job costs its token one call, not a second one that could fail later.
	limited := newUser(t, srv, `{"scopes":["grpc:run"],"calls_per_minute":1,"burst":1}`)
	if j := ada.admin().job("jobs.Watch", limited.job("jobs.Start", `{"process":"scripts.s.Echo"}`).ref()); j.State != "succeeded" {
		t.Errorf("under a rate limit: %+v", j)
	}
}

func (u user) admin() user { return user{t: u.t, srv: u.srv, Token: u.srv.Admin} }

func TestOwnership(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, db)
		team, ada := runner(t, srv, "équipe"), runner(t, srv, "équipe/ada")
		held := ada.job("jobs.Start", `{"process":"scripts.s.Hold"}`)

		// Two callers with no token: the first starts a job, and the second reads it.
		srv.Write(t, "schedules/one.sch.yao", `{"schedule": "@every 1s", "process": "scripts.s.Begin"}`)
		srv.Write(t, "schedules/two.sch.yao", `{"schedule": "@every 1s", "process": "scripts.s.Read"}`)
		servertest.Eventually(t, "the app reads its job", func() bool { return strings.Contains(srv.Log(), "read schedule:one") })
		if strings.Contains(srv.Log(), "read équipe") {
			t.Error("the app saw a token's job")
		}

		for _, subject := range []string{"équipe/ad", "équipe/ada/x", "_quipe", "app", "schedule:one"} {
			other := runner(t, srv, subject)
			for _, name := range []string{"jobs.Get", "jobs.Watch", "jobs.Cancel"} {
				other.refused(name, held.ref(), codes.NotFound, "no job")
			}
			if ids, _ := other.list(``); len(ids) != 0 {
				t.Errorf("%s sees %v", subject, ids)
			}
		}
		if ids, _ := ada.admin().list(``); len(ids) != 2 {
			t.Errorf("admin sees %v, want both", ids)
		}
		if ids, _ := team.list(`{"state":"running"}`); !slices.Equal(ids, []string{held.ID}) {
			t.Errorf("the subject above sees %v", ids)
		}
		if j := team.job("jobs.Cancel", held.ref()); j.Error.Message != "équipe cancelled the job" {
			t.Errorf("cancelled from above: %+v", j)
		}
	})
}

func TestWatchReplaysThenFollows(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, db)
		j := runner(t, srv, "ada").job("jobs.Start", `{"process":"scripts.s.Steps","args":["go"]}`)
		const a, b, c, end = `{"seq":1,"data":"a"}`, `{"seq":2,"data":"b"}`, `{"seq":3,"data":"c"}`, `"result":"end"`
		early := watch(t, srv, j.ref())
		expect(t, early, a, b)
		late := watch(t, srv, j.ref())
		expect(t, late, a, b)
		srv.Write(t, "data/go", "")
		expect(t, early, c, end)
		expect(t, late, c, end)
		srv.Restart(t)
		expect(t, watch(t, srv, fmt.Sprintf(`{"job_id":%q,"after_seq":1}`, j.ID)), b, c, end)
	})
}

func TestASlowWatcherDoesNotStallTheJob(t *testing.T) {
	t.Parallel()
	srv := start(t, "")
	ada := runner(t, srv, "ada")
	j := ada.job("jobs.Start", `{"process":"scripts.s.Flood","args":["go"]}`)
	slow := watch(t, srv, j.ref())
	expect(t, slow, `"seq":1`)
	srv.Write(t, "data/go", "")
	if end := ada.job("jobs.Watch", j.ref()); end.State != "succeeded" {
		t.Fatalf("with a watcher that does not read: %+v", end)
	}
	for seq := 1; seq < 3001; {
		var chunk struct{ Seq int }
		if msg, err := slow.Recv(); err != nil || json.Unmarshal(msg.GetData(), &chunk) != nil || chunk.Seq <= seq {
			t.Fatalf("after chunk %d came %d, %v", seq, chunk.Seq, err)
		} else {
			seq = chunk.Seq
		}
	}
	// 104 such chunks fit in 1 MiB.
	expect(t, watch(t, srv, j.ref()), `"seq":2898,`)
}

func TestWorkEndsWithItsToken(t *testing.T) {
	t.Parallel()
	srv := start(t, "")
	ada := runner(t, srv, "ada")
	j := ada.job("jobs.Start", `{"process":"scripts.s.Hold"}`)
	ada.job("scripts.s.Later", `[1e8, "scripts.s._Note"]`)
	srv.MustRun(t, "tokens.Revoke", fmt.Sprintf(`{"token_id":%q}`, ada.TokenID))
	if end := ada.admin().job("jobs.Watch", j.ref()); end.State != "cancelled" || end.Error.Name != "Unauthenticated" {
		t.Errorf("after the token was revoked: %+v", end)
	}
	servertest.Eventually(t, "the timer is dropped", func() bool {
		return strings.Contains(srv.Log(), `process=scripts.s._Note reason="the token has ended`)
	})
}

func TestAfter(t *testing.T) {
	t.Parallel()
	srv := start(t, "")
	ada := runner(t, srv, "ada")
	if got := srv.MustRun(t, "scripts.s.Crowd", ""); got != "[10000,429]" {
		t.Errorf("timers until refused: %s", got)
	}
	srv.Restart(t)
	if n := strings.Count(srv.Log(), "the gateway stopped before it was due"); n != 10000 {
		t.Errorf("%d timers were reported as dropped", n)
	}

	ada.job("scripts.s.Later", `[1e8, "scripts.s._Note", "late"]`)
	ada.job("scripts.s.Later", `[20, "scripts.s._Note", "a", 2]`)
	ada.job("scripts.s.Later", `[-1, "scripts.s.Fail"]`)
	servertest.Eventually(t, "both have run", func() bool {
		return strings.Contains(srv.Log(), "noted a+2 as ada") && strings.Contains(srv.Log(), `time.After failed" process=scripts.s.Fail`)
	})
	if strings.Contains(srv.Log(), "noted late") {
		t.Error("a timer did not wait")
	}
	ada.refused("scripts.s.Later", `[1, "scripts.s.Eco"]`, codes.NotFound, "scripts.s.Echo")
	ada.refused("scripts.s.Later", `[2592000001, "scripts.s.Echo"]`, codes.InvalidArgument, "30 days")
	ada.refused("scripts.s.Later", `[1e300, "scripts.s.Echo"]`, codes.InvalidArgument, "30 days")
	ada.admin().refused("utils.time.After", `[1, "scripts.s.Echo"]`, codes.NotFound, "no process named")
}
