package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// grants restates the scopes from the manual, apart from the code that enforces
// them. A family that no line names is for admin and process: patterns alone.
var grants = func() map[string]*regexp.Regexp {
	const appCode = `(scripts|services|flows|agents|jobs|encoding|json|utils\.(str|arr|tree|now|throw|app))\..*|crypto\.(Hash|Hmac|HmacWith)`
	all := map[string]*regexp.Regexp{}
	for scope, names := range map[string]string{
		"admin":                   `.*`,
		"grpc:run":                appCode,
		"grpc:stream":             appCode,
		"grpc:mcp":                `(mcp|code)\..*|sandbox\.Heartbeat|scripts\.a\.Tool`,
		"grpc:llm":                `llm\..*`,
		"grpc:shell":              `shell\..*`,
		"grpc:agent":              `agent\..*|gateway\.(RunStream|(Watch|Abort|Get)Run|SendInput|List(Runs|Sessions|Events)|(Resolve|Cleanup)Session|AppendEvent|VerifyJournal)`,
		"process:vault.*":         `vault\..*`,
		"process:TOKENS.list":     `tokens\.List`,
		"process:approvals.List*": `approvals\.List.*`,
		"process:audit.*":         `audit\..*`,
		"process:*.Run":           `code\.Run`,
		"process:*":               `.*`,
	} {
		all[scope] = regexp.MustCompile(`^(system\.(Info|ListProcesses)|mcp\.Status|` + names + `)$`)
	}
	return all
}()

var privileged = regexp.MustCompile(`^(tokens|approvals|audit|vault|shell)\.`)

func granted(scope, name string) bool {
	return grants[scope].MatchString(name) && (scope != "process:*" || !privileged.MatchString(name))
}

// junk gets no further than a process's argument check, or does no harm.
const junk = `[0,0]`

// A door makes a call, and returns the text of its answer or its error.
type door struct {
	call func(token, name string) string
	// needs is a scope that the door itself takes, and lacks one that it never honours.
	needs, lacks string
}

func doorsOf(t *testing.T, srv *servertest.Server) map[string]door {
	post := func(token, path, accept string) string {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, srv.HTTPURL+path, strings.NewReader(junk))
		req.Header = http.Header{"Authorization": {"Bearer " + token}, "Accept": {accept}}
		res, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Error(err)
			return ""
		}
		defer res.Body.Close()
		body, _ := io.ReadAll(res.Body)
		return string(body)
	}
	return map[string]door{
		"Run": {lacks: "grpc:stream", call: func(token, name string) string { return fmt.Sprint(srv.Run(t, token, name, junk)) }},
		"Stream": {lacks: "grpc:run", call: func(token, name string) string {
			s, err := srv.Client.Stream(servertest.Auth(t.Context(), token), &pb.RunRequest{Process: name, Args: []byte(junk)})
			for err == nil {
				_, err = s.Recv()
			}
			return err.Error()
		}},
		"HTTP": {lacks: "grpc:stream", call: func(token, name string) string { return post(token, "/v1/run/"+name, "*/*") }},
		"SSE":  {lacks: "grpc:run", call: func(token, name string) string { return post(token, "/v1/run/"+name, "text/event-stream") }},
		"route": {lacks: "grpc:stream", call: func(token, name string) string {
			return post(token, "/api/all/"+strings.ToLower(name), "*/*")
		}},
		"API": {lacks: "grpc:stream", call: func(token, name string) string {
			res, err := srv.Client.API(servertest.Auth(t.Context(), token), &pb.APIRequest{Method: "POST", Path: "/v1/run/" + name, Body: []byte(junk)})
			return fmt.Sprint(string(res.GetBody()), err)
		}},
		"job": {needs: "process:jobs.Start", call: func(token, name string) string {
			return fmt.Sprint(srv.Run(t, token, "jobs.Start", fmt.Sprintf(`{"process": %q, "args": %s}`, name, junk)))
		}},
	}
}

// sample lists every process of the privileged families, and the first few of each
// other prefix, so that a family added later is covered by itself.
func sample(t *testing.T, srv *servertest.Server) (names []string) {
	var list struct {
		Processes []struct{ Name string }
		NextAfter string `json:"next_after"`
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "system.ListProcesses", `{"limit": 1000}`)), &list); err != nil || list.NextAfter != "" {
		t.Fatalf("the list is not whole: %v", err)
	}
	seen := map[string]int{}
	for _, p := range list.Processes {
		prefix := p.Name[:strings.LastIndexByte(p.Name, '.')]
		if seen[prefix]++; seen[prefix] <= 2 || privileged.MatchString(p.Name) || strings.HasPrefix(p.Name, "crypto.") {
			names = append(names, p.Name)
		}
	}
	for _, family := range []string{"tokens", "approvals", "audit", "vault", "shell"} {
		if seen[family] == 0 {
			t.Errorf("there is no %s family", family)
		}
	}
	return names
}

func TestEveryDoorHonoursEveryScope(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/a.ts": `export function Tool() {}
			Tool.tool = {}
			export function Nest(name, depth) { return depth ? Process("scripts.a.Nest", name, depth - 1) : Process(name, 0, 0) }`,
		"flows/f.flow.yao": `{"nodes": [{"name": "n", "process": "scripts.a.Nest", "args": ["{{$in[0]}}", 0]}]}`,
	}})
	names := sample(t, srv)
	var paths []string
	for _, name := range names {
		paths = append(paths, fmt.Sprintf(`{"path": "/%s", "method": "POST", "process": %q, "in": ["0", "0"]}`, strings.ToLower(name), name))
	}
	srv.Write(t, "apis/all.http.yao", `{"paths": [`+strings.Join(paths, ",")+`]}`)
	doors := doorsOf(t, srv)
	servertest.Eventually(t, "the routes serve", func() bool { return strings.Contains(doors["route"].call(srv.Admin, "system.Info"), "one object") })

	// Built-in names ignore case, so a check must not be dodged by it.
	spellings := func(name string) []string {
		if strings.HasPrefix(name, "scripts.") {
			return []string{name, strings.Replace(name, ".a.", ".A.", 1)}
		}
		return []string{name, strings.ToUpper(name)}
	}
	check := func(t *testing.T, name, answer string, want bool) {
		if got := !strings.Contains(answer, "may not call "+name); got != want || strings.Contains(answer, "no process named "+name) {
			t.Errorf("%s: allowed is %v, want %v: %.200s", name, got, want, answer)
		}
	}
	for doorName, d := range doors {
		for scope := range grants {
			t.Run(doorName+"/"+scope, func(t *testing.T) {
				t.Parallel()
				token := srv.Token(t, slices.DeleteFunc([]string{scope, d.needs}, func(s string) bool { return s == "" })...)
				for i, name := range names {
					want := granted(scope, name) && (scope != d.lacks || granted("grpc:llm", name)) || "process:"+name == d.needs
					for j, spelling := range spellings(name) {
						if privileged.MatchString(name) || j == i%2 {
							check(t, name, d.call(token, spelling), want)
						}
					}
				}
			})
		}
	}

	if _, err := srv.Run(t, srv.Token(t, "process:*"), "fs.app.WriteFile", `["scripts/mine.js", ""]`); !strings.Contains(fmt.Sprint(err), "PermissionDenied") {
		t.Errorf("a bare * wrote a script: %v", err)
	}

	// The app's code may do all but manage tokens and decide, whoever called it.
	for _, token := range []string{srv.Admin, srv.Token(t, "grpc:run")} {
		for _, name := range names {
			want := !strings.HasPrefix(name, "tokens.") && name != "approvals.Decide"
			for _, spelling := range spellings(name) {
				check(t, name, fmt.Sprint(srv.Run(t, token, "scripts.a.Nest", fmt.Sprintf(`[%q, 2]`, spelling))), want)
				check(t, name, fmt.Sprint(srv.Run(t, token, "flows.f", fmt.Sprintf(`[%q]`, spelling))), want)
			}
		}
	}

	// The RPCs and endpoints that stand for one process.
	for scope := range grants {
		token := srv.Token(t, scope)
		ctx := servertest.Auth(t.Context(), token)
		_, err := srv.Client.Shell(ctx, &pb.ShellRequest{})
		check(t, "shell.Run", fmt.Sprint(err), granted(scope, "shell.Run"))
		s, _ := srv.Client.ShellStream(ctx, &pb.ShellRequest{})
		_, err = s.Recv()
		check(t, "shell.Run", fmt.Sprint(err), granted(scope, "shell.Run"))
		_, err = srv.Client.Heartbeat(ctx, &pb.HeartbeatRequest{})
		check(t, "sandbox.Heartbeat", fmt.Sprint(err), granted(scope, "sandbox.Heartbeat"))

		want := granted(scope, "scripts.a.Tool") && scope != "grpc:stream"
		if _, err = srv.Client.MCPCallTool(ctx, &pb.MCPCallRequest{SessionId: "a", Tool: "Tool"}); (err == nil) != want {
			t.Errorf("MCPCallTool with %s: %v", scope, err)
		}
		res, err := srv.Client.API(ctx, &pb.APIRequest{
			Method: "POST", Path: "/mcp", Headers: map[string]string{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"},
			Body: []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a__Tool"}}`),
		})
		if strings.Contains(string(res.GetBody()), `"content"`) != want || err != nil {
			t.Errorf("/mcp with %s: %s, %v", scope, res.GetBody(), err)
		}
	}
}
