package audit_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

const script = `
export function Echo(v) { return v }
Echo.tool = { description: "Echo.", input: { type: "object" } }
export function Other() {}
Other.tool = { description: "Nothing.", input: { type: "object" } }
export function Leak(token) { throw new Error(Process("vault.GetSecret", { scope: "global", key: "k" }).value + " " + token) }
export function Read() { Process("vault.GetSecret", { scope: "global", key: "k" }) }
export function No() { Read(); return false }
export function _Private() {}
`

const putSecret = `{"scope":"global","key":"k","value":"hunter2-hunter2"}`

func start(t *testing.T, db, manifest string) *servertest.Server {
	return servertest.Start(t, servertest.Config{
		Settings: map[string]string{"db": db},
		Files: map[string]string{"app.yao": manifest, "scripts/s.js": script, "apis/hook.http.yao": `{"name": "hook", "version": "1", "paths": [
			{"path": "/in", "method": "GET", "guard": "scripts.s.No", "process": "scripts.s.Echo", "in": [], "out": {"status": 200}}]}`},
	})
}

type record struct {
	ID, Subject, Door, Process, Outcome, Code, Message string
	Notes                                              []process.Note

	Time          int64  `json:"time_unix_ms"`
	Duration      int64  `json:"duration_us"`
	TokenID       string `json:"token_id"`
	CallID        string `json:"call_id"`
	ParentID      string `json:"parent_id"`
	ParentProcess string `json:"parent_process"`
	OriginID      string `json:"origin_id"`
	OriginProcess string `json:"origin_process"`
	LeftOut       int64  `json:"left_out"`
}

func decode[T any](t *testing.T, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// list reads every page, and returns the records oldest first.
func list(t *testing.T, srv *servertest.Server, token, filters string) (all []record) {
	t.Helper()
	for in := decode[map[string]any](t, "{"+filters+"}"); ; {
		args, _ := json.Marshal(in)
		out, err := srv.Run(t, token, "audit.List", string(args))
		if err != nil {
			t.Fatal(err)
		}
		page := decode[struct {
			Records []record
			Next    string `json:"next_after"`
		}](t, out)
		if all, in["after"] = append(all, page.Records...), page.Next; page.Next == "" {
			slices.Reverse(all)
			return all
		}
	}
}

func expect(t *testing.T, records []record, want ...string) {
	t.Helper()
	var got []string
	for _, r := range records {
		got = append(got, strings.Join([]string{r.Subject, r.Door, r.Process, r.Outcome}, " "))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func token(t *testing.T, srv *servertest.Server, subject, scopes string) string {
	return decode[struct{ Token string }](t, srv.MustRun(t, "tokens.Create", `{"subject":"`+subject+`","scopes":`+scopes+`}`)).Token
}

func request(t *testing.T, srv *servertest.Server, method, path string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), method, srv.HTTPURL+path, nil)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	if res.Body.Close(); res.StatusCode != http.StatusUnauthorized && res.StatusCode != http.StatusForbidden {
		t.Fatalf("%s: %s", path, res.Status)
	}
}

func TestWhoCalledWhatUnderWhich(t *testing.T) {
	t.Parallel()
	srv := start(t, "", "{}")
	ada := token(t, srv, "ada", `["grpc:run"]`)
	srv.MustRun(t, "vault.putsecret", putSecret)
	_, _ = srv.Run(t, ada, "scripts.s.Leak", `["`+ada+`"]`)
	srv.MustRun(t, "sandbox.List", "")
	srv.MustRun(t, "mcp.s.Echo", "{}")
	_, _ = srv.Run(t, srv.Admin, "shell.Run", `{"command":"true","args":["private"]}`) // refused for root

	all := list(t, srv, srv.Admin, "")
	expect(t, all[:len(all)-1], "admin grpc tokens.Create ok", "admin grpc vault.PutSecret ok", "ada grpc vault.GetSecret ok", "admin grpc sandbox.List ok")
	recent := list(t, srv, srv.Admin, `"recent":true,"process":"scripts.*","limit":1`)
	expect(t, recent, "ada grpc scripts.s.Leak error", "admin grpc scripts.s.Echo ok")
	read, leak := all[2], recent[0]
	if read.ParentID != leak.CallID || read.ParentID == "" || read.ParentProcess != leak.Process || leak.Duration < read.Duration || read.Duration <= 0 {
		t.Errorf("%+v is not under %+v", read, leak)
	}
	for i, want := range map[int]process.Note{0: {Kind: "token_id", Text: read.TokenID}, 2: {Kind: "secret", Text: "global/k"}, 4: {Kind: "command", Text: "true"}} {
		if !slices.Contains(all[i].Notes, want) {
			t.Errorf("no %v in %+v", want, all[i])
		}
	}
	if leak.Code != "Internal" || !strings.Contains(leak.Message, "[redacted] [redacted]") {
		t.Errorf("not redacted: %+v", leak)
	}

	srv.MustRun(t, "jobs.Start", `{"process":"scripts.s.Read"}`)
	var inJob []record
	servertest.Eventually(t, "the job has read", func() bool {
		inJob = list(t, srv, srv.Admin, `"subject":"admin","process":"vault.Get*"`)
		return len(inJob) > 0
	})
	if r := inJob[0]; r.Door != "job" || r.OriginProcess != "jobs.Start" || r.OriginID != list(t, srv, srv.Admin, `"recent":true,"process":"jobs.Start"`)[0].CallID {
		t.Errorf("no origin: %+v", r)
	}
}

func TestNoSecretIsStored(t *testing.T) {
	t.Parallel()
	srv := start(t, "", `{"audit": "all"}`)
	srv.MustRun(t, "vault.PutSecret", putSecret)
	for _, call := range [][2]string{
		{"vault.PutSecret", `{"scope":"global","key":"k","value":["hunter2-hunter2"]}`},
		{"scripts.s.Leak", `["` + srv.Admin + `"]`},
		{srv.Admin, ""},
		{"tokens.Revoke", `{"token_id":"` + srv.Admin + `"}`},
		{"shell.Run", `{"command":"/no/such","args":["hunter2-hunter2"]}`},
	} {
		if _, err := srv.Run(t, srv.Admin, call[0], call[1]); err == nil {
			t.Errorf("%s succeeded", call[0])
		}
	}
	srv.Restart(t)
	if n := len(list(t, srv, srv.Admin, "")); n != 7 {
		t.Errorf("got %d records", n)
	}
	srv.Stop()
	db, err := os.ReadFile(filepath.Join(srv.Dir, ".yaogate", "yaogate.db"))
	if text := string(db); !strings.Contains(text, "scripts.s.Leak") || strings.Contains(text, "hunter2") || strings.Contains(text, srv.Admin) {
		t.Errorf("the database lacks a record or holds a secret: %v", err)
	}
}

func TestAllFollowsTheManifestAndSparesHeartbeats(t *testing.T) {
	t.Parallel()
	srv := start(t, "", "{}")
	srv.Write(t, "app.yao", `{"audit": "all"}`)
	servertest.Eventually(t, "plain calls are written", func() bool {
		srv.MustRun(t, "scripts.s.Other", "")
		return len(list(t, srv, srv.Admin, `"process":"scripts.*"`)) > 0
	})
	if _, err := srv.Client.Heartbeat(servertest.Auth(t.Context(), srv.Admin), &pb.HeartbeatRequest{SandboxId: "box"}); err != nil {
		t.Fatal(err)
	}
	expect(t, list(t, srv, srv.Admin, `"process":"sandbox.*"`))
	expect(t, list(t, srv, srv.Admin, `"process":"sandbox.*","recent":true`), "admin grpc sandbox.Heartbeat ok")
}

func TestDenialsAtEveryDoor(t *testing.T) {
	t.Parallel()
	srv := start(t, "", "{}")
	srv.MustRun(t, "vault.PutSecret", putSecret)
	ada, bob := token(t, srv, "ada", `["process:mcp.s.Other"]`), token(t, srv, "bob", `["grpc:llm"]`)
	slow := token(t, srv, "cy", `["grpc:run"],"calls_per_minute":1`)
	for _, call := range [][2]string{
		{"ygt_nosuchtokenatall", "scripts.s.Echo"}, {ada, "VAULT.getsecret"}, {ada, "scripts.s._Private"}, {ada, "no.such"},
		{slow, "scripts.s.Other"}, {slow, "scripts.s.Other"},
	} {
		_, _ = srv.Run(t, call[0], call[1], "")
	}
	request(t, srv, "POST", "/v1/run/scripts.s.Echo")
	request(t, srv, "POST", "/mcp")
	request(t, srv, "GET", "/api/hook/in")
	for _, tool := range []string{"Echo", "NoSuch"} {
		_, _ = srv.Client.MCPCallTool(servertest.Auth(t.Context(), ada), &pb.MCPCallRequest{SessionId: "s", Tool: tool})
	}
	_, _ = srv.Client.MCPListTools(servertest.Auth(t.Context(), bob), &pb.MCPListRequest{SessionId: "s"})

	srv.Restart(t)
	expect(t, list(t, srv, srv.Admin, `"outcome":"denied"`),
		" grpc  denied", "ada grpc vault.GetSecret denied", "ada grpc scripts.s._Private denied", "cy grpc scripts.s.Other denied",
		" http  denied", " mcp  denied", "route:hook http scripts.s.Echo denied", "ada grpc scripts.s.Echo denied", "bob grpc mcp.s.* denied")
}

func TestAStrangerCannotFillTheDisk(t *testing.T) {
	t.Parallel()
	srv := start(t, "", "{}")
	srv.MustRun(t, "vault.PutSecret", putSecret)
	ada := token(t, srv, "ada", `["grpc:llm"]`)
	const tries = 300
	for range tries {
		request(t, srv, "POST", "/v1/run/scripts.s.Echo")
		request(t, srv, "GET", "/api/hook/in") // whose guard reads a secret
	}
	_, _ = srv.Run(t, ada, "scripts.s.Echo", "")
	srv.Restart(t)
	written, calls := map[string]int{}, map[string]int64{}
	for _, r := range list(t, srv, srv.Admin, "") {
		written[r.Subject+" "+r.Outcome]++
		calls[r.Subject+" "+r.Outcome] += max(1, r.LeftOut)
	}
	for _, kind := range []string{" denied", "route:hook denied", "route:hook ok"} {
		if written[kind] < 100 || written[kind] > tries/2 || calls[kind] != tries {
			t.Errorf("%q: %d records account for %d calls", kind, written[kind], calls[kind])
		}
	}
	if written["ada denied"] != 1 {
		t.Errorf("the flood hid another denial: %v", written)
	}
}

func TestFiltersAgreeOnDiskInMemoryAndInExports(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, db, `{"audit": "all"}`)
		tokens := map[string]string{"admin": srv.Admin}
		for _, subject := range []string{"ada", "ada/box", "adam"} {
			tokens[subject] = token(t, srv, subject, `["process:audit.*","grpc:run"]`)
			for _, name := range []string{"scripts.s.Other", "x.a_b", "x.a%b\x00", "x.acb", "vault.ListSecrets"} {
				_, _ = srv.Run(t, tokens[subject], name, "")
			}
		}
		times := list(t, srv, srv.Admin, `"process":"x.*"`)
		middle, before := times[4].Time, 0
		for times[before].Time < middle {
			before++
		}
		for _, tt := range []struct {
			who, filters string
			want         int
		}{
			{"admin", `"process":"SCRIPTS.s.other"`, 3},
			{"admin", `"process":"*.a*b"`, 6},
			{"admin", `"process":"x.a_b"`, 3},
			{"admin", `"process":"x.a%*"`, 3},
			{"admin", `"process":"x"`, 0},
			{"admin", `"process":"' OR ''='"`, 0},
			{"admin", `"outcome":"denied"`, 3},
			{"admin", `"outcome":"denied","subject":"ada"`, 2},
			{"admin", `"outcome":"denied","subject":"ada/box"`, 1},
			{"admin", `"subject":"\u0000"`, 0},
			{"admin", fmt.Sprintf(`"process":"x.*","until_unix_ms":%d`, middle), before},
			{"admin", fmt.Sprintf(`"process":"x.*","since_unix_ms":%d`, middle), 9 - before},
			{"ada", `"outcome":"denied"`, 2},
			{"ada/box", `"outcome":"denied"`, 1},
			{"ada", `"process":"tokens.*"`, 0},
		} {
			exported, err := srv.Run(t, tokens[tt.who], "audit.Export", "{"+tt.filters+"}")
			if err != nil {
				t.Fatal(err)
			}
			sum, err := chain.Verify(strings.NewReader(decode[chain.Summary](t, exported).Text))
			onDisk, recent := list(t, srv, tokens[tt.who], tt.filters+`,"limit":2`), list(t, srv, tokens[tt.who], tt.filters+`,"limit":2,"recent":true`)
			if err != nil || len(onDisk) != tt.want || len(recent) != tt.want || sum.Count != int64(tt.want) {
				t.Errorf("%s, %s: got %d, %d recent and %d exported (%v), want %d", tt.who, tt.filters, len(onDisk), len(recent), sum.Count, err, tt.want)
			}
		}
		for args, want := range map[string]codes.Code{
			`{"subject":"adam"}`: codes.PermissionDenied, `{"after":"\u0000"}`: codes.InvalidArgument,
			`{"outcome":"fine"}`: codes.InvalidArgument, `{"since_unix_ms":2,"until_unix_ms":1}`: codes.InvalidArgument,
		} {
			if _, err := srv.Run(t, tokens["ada"], "audit.List", args); status.Code(err) != want {
				t.Errorf("%s: got %v, want %v", args, err, want)
			}
		}
	})
}
