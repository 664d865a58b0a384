package flows_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

const script = `
export function Echo(...args) { return args }
export function User(id) { return { z: id, name: "Ada", tags: ["a", "b"] } }
export function Taken() { throw new Exception("taken", 409) }
export function Wait() { return new Promise((wake) => setTimeout(wake, 600000)) }
export function Bytes() { return new Uint8Array([1, 2]) }
export function Download() { return Process("flows.bytes") instanceof Uint8Array }
function _Secret() { return "s" }`

func TestFlows(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/s.ts": script,
		"flows/shop/Order.flow.yao": "\uFEFF" + `{ // saved on Windows` + "\r\n" + `"label": "Order", "version": "1.0.0", "nodes": [
			{"name": "user", "process": "scripts.s.User", "args": ["{{$in[0]}}"]},
			{"process": "scripts.s.Echo"},
			{"name": "again", "process": "scripts.s.Echo", "args": ["?:$res.user.name", "Hi {{$res.user.tags[1]}}", "{{$global}}"]},
		]}`,
		"flows/outs.flow.json": `{"nodes": [{"name": "u", "process": "scripts.s.User", "args": [1], "outs": ["{{$out.name}}", "{{$out.tags}}"]}],
			"output": {"z": "{{$res.u.0}}", "a": "{{$res.u[1]}}", "out": "{{$out}}"}}`,
		"flows/keys.flow.jsonc":  `{"output": ["{{$id}}", "{{$text}}", "{{$res}}", "{{$global}}", "{{$in.1}}", "{{$out}}", "{{$0}}"]}`,
		"flows/private.flow.yao": `{"nodes": [{"name": "s", "process": "scripts.s._Secret"}]}`,
		"flows/mint.flow.yao":    `{"nodes": [{"process": "tokens.List"}]}`,
		"flows/named.flow.yao":   `{"nodes": [{"name": "n", "process": "{{$in.0}}"}]}`,
		"flows/fails.flow.yao":   `{"nodes": [{"name": "save", "process": "scripts.s.Taken"}, {"process": "scripts.s.Wait"}]}`,
		"flows/slow.flow.yao":    `{"timeout": "50ms", "nodes": [{"process": "scripts.s.Wait"}]}`,
		"flows/loop.flow.yao":    `{"nodes": [{"process": "flows.loop"}]}`,
		"flows/bytes.flow.yao":   `{"nodes": [{"name": "b", "process": "scripts.s.Bytes"}], "output": "{{$res.b}}"}`,
		"flows/orm.flow.yao":     "{\"nodes\": [\n{\"name\": \"q\", \"engine\": \"xiang\", \"query\": {\"from\": \"user\"}}]}",
		"flows/broken.flow.yao":  "{\"nodes\": [\n{\"args\": 7}]}",
		"flows/fn.flow.yao":      `{"output": {"a": "{{pluck(:$res.u, 'id')}}"}}`,
		"flows/never.flow.yao":   `{"timeout": "soon"}`,
		"flows/typo.flow.yao":    "{\"nodes\": [\n{\"process\": \"scripts.s.Eco\"}]}",
	}})
	token := srv.Token(t, "grpc:run")
	for _, tt := range []struct {
		name, args string
		code       codes.Code
		want       string // the result, or a part of the error
	}{
		{"flows.shop.order", `[7]`, codes.OK, `{"user":{"z":7,"name":"Ada","tags":["a","b"]},"again":["Ada","Hi b",{}]}`},
		{"flows.outs", ``, codes.OK, `{"z":"Ada","a":["a","b"],"out":null}`},
		{"flows.keys", `[{"id":9007199254740993,"text":"{{$id}}","res":1,"global":1,"in":1,"out":1},2]`, codes.OK, `[9007199254740993,"{{$id}}",{},{},2,null,null]`},
		{"flows.keys", `[["x"]]`, codes.OK, `[null,null,{},{},null,null,null]`},
		{"flows.private", ``, codes.OK, `{"s":"s"}`},
		{"scripts.s.Download", ``, codes.OK, `true`},
		{"flows.mint", ``, codes.PermissionDenied, `flows.mint, node 1: app code may not call tokens.List`},
		{"flows.named", `["scripts.s._Secret"]`, codes.NotFound, `no process named {{$in.0}}`},
		{"flows.fails", ``, codes.AlreadyExists, `flows.fails, node "save": taken`},
		{"flows.slow", ``, codes.DeadlineExceeded, `50ms`},
		{"flows.loop", ``, codes.ResourceExhausted, `endless recursion`},
		{"flows.orm", ``, codes.Unimplemented, `flows/orm.flow.yao:2:43: node "q" has a query`},
		{"flows.broken", ``, codes.FailedPrecondition, `flows/broken.flow.yao:2:10: nodes/0/args must be a list`},
		{"flows.fn", ``, codes.Unimplemented, `fn.flow.yao:1:12: {{pluck(:$res.u, 'id')}} calls a function`},
		{"flows.never", ``, codes.FailedPrecondition, `timeout must be a duration`},
	} {
		got, err := srv.Run(t, token, tt.name, tt.args)
		if st := status.Convert(err); st.Code() != tt.code || err == nil && got != tt.want || err != nil && !strings.Contains(st.Message(), tt.want) {
			t.Errorf("%s: got %s, %v; want %v %s", tt.name, got, err, tt.code, tt.want)
		}
	}
	if want := "flows/typo.flow.yao:2:13: no process named scripts.s.Eco: did you mean scripts.s.Echo?"; !strings.Contains(srv.Log(), want) {
		t.Errorf("no warning %q", want)
	}
}

func TestReloadKeepsTheLastGoodFlow(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"flows/a.flow.yao": `{"output": 1}`}})
	srv.Write(t, "flows/a.flow.yao", `{"output": 2}`)
	servertest.Eventually(t, "the edit serves", func() bool { return srv.MustRun(t, "flows.a", "") == "2" })
	srv.Write(t, "flows/a.flow.yao", `{"output": 3, "nodes": 4}`)
	servertest.Eventually(t, "the fault is logged", func() bool { return strings.Contains(srv.Log(), "nodes must be a list") })
	if got := srv.MustRun(t, "flows.a", ""); got != "2" {
		t.Errorf("got %s after a broken edit, want 2", got)
	}
}

func TestAFlowBehindARoute(t *testing.T) {
	t.Parallel()
	route := func(path, flow string) string {
		return `{"path": "` + path + `", "method": "GET", "process": "flows.` + flow + `", "in": ["$query.id"]}`
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/s.ts":    `export const Guard = () => ({ __global: { role: "clerk" } }); export function Odd() { throw new Exception("odd", 422) }`,
		"apis/a.http.yao": `{"guard": "scripts.s.Guard", "paths": [` + route("/start", "start") + `,` + route("/odd", "odd") + `]}`,
		"apis/b.http.yao": `{"guard": "-", "paths": [` + route("/read", "read") + `]}`,

		"flows/odd.flow.yao":   `{"nodes": [{"process": "scripts.s.Odd"}]}`,
		"flows/role.flow.yao":  `{"output": "{{$global.role}}"}`,
		"flows/start.flow.yao": `{"nodes": [{"name": "j", "process": "jobs.Start", "args": [{"process": "flows.role"}]}], "output": "{{$res.j.job_id}}"}`,
		"flows/read.flow.yao":  `{"nodes": [{"name": "j", "process": "jobs.Watch", "args": [{"job_id": "{{$in.0}}"}]}], "output": "{{$res.j.result}}"}`,
	}})
	get := func(path string, want int) string {
		res, err := http.Get(srv.HTTPURL + path)
		if err != nil {
			t.Fatal(err)
		}
		defer res.Body.Close()
		body, err := io.ReadAll(res.Body)
		if err != nil || res.StatusCode != want {
			t.Fatalf("%s: got %d %s, %v; want %d", path, res.StatusCode, body, err, want)
		}
		return strings.Trim(string(body), `"`)
	}
	if got := get("/api/b/read?id="+get("/api/a/start", 200), 200); got != "clerk" {
		t.Errorf("one route's job, read from another: got %q, want the guard's global", got)
	}
	get("/api/a/odd", 422)
}
