package vault_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const value = "sk-live/4eC39+HqLyjWDarjt"

type gateway struct {
	*servertest.Server
	t *testing.T
}

func start(t *testing.T, db string, files map[string]string) gateway {
	return gateway{servertest.Start(t, servertest.Config{Files: files, Settings: map[string]string{"db": db}}), t}
}

// expect checks a call's code, and that its result or message holds each of want.
func (g gateway) expect(token, name, args string, code codes.Code, want ...string) string {
	g.t.Helper()
	out, err := g.Run(g.t, token, name, args)
	out += status.Convert(err).Message()
	if status.Code(err) != code {
		g.t.Errorf("%s %.200s: %v %.300s, want %v", name, args, status.Code(err), out, code)
	}
	for _, text := range want {
		if !strings.Contains(out, text) {
			g.t.Errorf("%s %.200s: no %q in %.500s", name, args, text, out)
		}
	}
	return out
}

func (g gateway) put(key, value, more string) {
	g.t.Helper()
	g.MustRun(g.t, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":%q,"value":%q%s}`, key, value, more))
}

func (g gateway) token(subject, workspace string) string {
	var out struct{ Token string }
	args := fmt.Sprintf(`{"subject":%q,"workspace_id":%q,"scopes":["grpc:run","grpc:stream","process:vault.*","process:http.*"]}`, subject, workspace)
	if err := json.Unmarshal([]byte(g.MustRun(g.t, "tokens.Create", args)), &out); err != nil {
		g.t.Fatal(err)
	}
	return out.Token
}

// keptOut checks the log and the database's files, both while they are in use and after.
func (g gateway) keptOut(secrets ...string) {
	g.t.Helper()
	for range 2 {
		files, _ := filepath.Glob(filepath.Join(g.Dir, ".yaogate", "yaogate.db*"))
		var all strings.Builder
		for _, file := range files {
			// Not through a descriptor of this program, whose closing would drop SQLite's locks.
			all.WriteString(cat(g.t, file))
		}
		if !strings.Contains(all.String(), "global/") {
			g.t.Fatal("the search does not see the database")
		}
		for _, secret := range append(secrets, g.Admin) {
			for _, form := range []string{secret, base64.RawStdEncoding.EncodeToString([]byte(secret))} {
				if strings.Contains(all.String(), form) || strings.Contains(g.Log(), form) {
					g.t.Errorf("%q is in the database or the log", form)
				}
			}
		}
		g.Stop()
	}
}

func cat(t *testing.T, file string) string {
	out, err := exec.CommandContext(t.Context(), "cat", file).Output()
	if _, missing := os.Stat(file); err != nil && missing == nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestWhoReachesWhat(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		g := start(t, db, map[string]string{"scripts/t.js": `function Via(name, input) { return Process(name, input) }`})
		ada := g.token("team/ada", "shop")
		for scope, want := range map[string]struct{ direct, script bool }{
			"global": {false, true}, "agent:a": {false, true},
			"workspace:shop": {true, true}, "workspace:other": {},
			"principal:team/ada": {true, true}, "principal:team": {}, "principal:team/ada/box": {}, "principal:Team/ada": {},
		} {
			name := fmt.Sprintf(`{"scope":%q,"key":"k"`, scope)
			put := name + fmt.Sprintf(`,"value":%q,"users":["team/ada"]}`, value)
			for _, script := range []bool{false, true} {
				g.MustRun(t, "vault.PutSecret", put)
				code := codes.PermissionDenied
				if script && want.script || !script && want.direct {
					code = codes.OK
				}
				for _, call := range [][2]string{
					{"vault.GetSecret", name + "}"}, {"vault.PutSecret", put}, {"vault.ListSecrets", fmt.Sprintf(`{"scope":%q}`, scope)},
					{"vault.DeleteSecret", name + "}"}, {"vault.DeleteSecret", fmt.Sprintf(`{"scope":%q,"key":"absent"}`, scope)},
				} {
					if script {
						call = [2]string{"scripts.t.Via", fmt.Sprintf("[%q,%s]", call[0], call[1])}
					}
					if out := g.expect(ada, call[0], call[1], code); script && strings.Contains(out, value) {
						t.Errorf("a script gave out the secret: %s", out)
					}
				}
			}
			g.MustRun(t, "vault.PutSecret", put)
		}
		g.expect(ada, "vault.GetSecret", `{"scope":"global","key":"absent"}`, codes.PermissionDenied, "principal:team/ada or workspace:shop")
		g.expect(ada, "vault.ListSecrets", `{"limit":1}`, codes.OK, `"next_after":"principal:team/ada/k"`)
		if out := g.expect(ada, "vault.ListSecrets", `{"after":"principal:team/ada/k"}`, codes.OK, "workspace:shop"); strings.Count(out, `"key"`) != 1 || strings.Contains(out, value) {
			t.Error(out)
		}
	})
}

func TestVersions(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		g := start(t, db, nil)
		call := func(name, more string, code codes.Code, want ...string) string {
			t.Helper()
			return g.expect(g.Admin, "vault."+name, `{"scope":"global","key":"k"`+more+`}`, code, want...)
		}
		call("GetSecret", ``, codes.NotFound, "yaogate vault put global/k")
		const lists = `"origins":["http://a.example:81","https://a.example"],"users":["ada"]`
		call("PutSecret", `,"value_base64":"/wABAgMEBQ==","origins":["HTTPS://A.example:443/","https://a.example","http://a.example:81"],"users":["ada"]`, codes.OK, lists)
		call("GetSecret", ``, codes.OK, `{"version":1,"value_base64":"/wABAgMEBQ=="}`)
		for n := 2; n <= 11; n++ {
			if out := call("PutSecret", fmt.Sprintf(`,"value":"value %d\n"`, n), codes.OK, lists); strings.Contains(out, "warning") {
				t.Error(out)
			}
		}
		g.Restart(t)
		call("GetSecret", ``, codes.OK, `{"version":11,"value":"value 11\n"}`)
		call("GetSecret", `,"version":2`, codes.OK, `"value 2\n"`)
		call("GetSecret", `,"version":1`, codes.NotFound, "last 10")
		call("PutSecret", `,"value":"`+strings.Repeat("x", 64<<10)+`","origins":[]`, codes.OK, `"origins":[],"users":["ada"]`)

		for _, bad := range []string{
			``, `,"value":""`, `,"origins":["https://b.example"]`, `,"value":"a","value_base64":"YQ=="`, `,"value_base64":"` + value + `"`,
			`,"value":"` + strings.Repeat("x", 64<<10+1) + `"`, `,"value":"abcdef","users":["a b"]`, `,"value":"abcdef","users":["*"]`,
			`,"value":"abcdef","users":[` + strings.Repeat(`"a",`, 100) + `"a"]`,
			`,"value":"abcdef","origins":[` + strings.Repeat(`"http://a",`, 100) + `"http://a"]`,
			`,"value":"abcdef","origins":["http://` + strings.Repeat("a.", 146) + `aa"]`, `,"value":"abcdef","users":["` + strings.Repeat("a", 513) + `"]`,
		} {
			if out := call("PutSecret", bad, codes.InvalidArgument); strings.Contains(out, value) {
				t.Error(out)
			}
		}
		for _, origin := range []string{"a.example", "https://*.example", "https://a.example/v1", "https://u@a.example", "https://a.example?q", "ftp://a.example", ""} {
			call("PutSecret", `,"value":"abcdef","origins":["`+origin+`"]`, codes.InvalidArgument, "https://api.github.com")
		}
		for _, name := range [][2]string{{"Global", "k"}, {"workspace:", "k"}, {"principal:a\\u0000", "k"}, {"global", "a/b"}, {"global", ""}, {"global", strings.Repeat("k", 129)}} {
			g.expect(g.Admin, "vault.GetSecret", `{"scope":"`+name[0]+`","key":"`+name[1]+`"}`, codes.InvalidArgument)
		}
		if out := g.expect(g.Admin, "vault.ListSecrets", `{"scope":"global"}`, codes.OK, `"version":12`); strings.Count(out, `"key"`) != 1 {
			t.Error(out)
		}
		call("DeleteSecret", ``, codes.OK, `true`)
		call("DeleteSecret", ``, codes.OK, `false`)
		call("GetSecret", `,"version":11`, codes.NotFound)
	})
}

func TestFaults(t *testing.T) {
	t.Parallel()
	remote := startEcho(t)
	g := start(t, "", map[string]string{"scripts/t.js": `
		const secret = (key) => Process("vault.GetSecret", { scope: "global", key }).value
		async function Query(base) {
			const res = await fetch(base + "/busy?key=" + encodeURIComponent(secret("k")))
			const message = res.status + " from " + res.url + ": " + await res.text()
			console.error(message)
			throw new Error(message)
		}
		function Short() { return { id: "id", ref: "idle", [secret("short")]: [7], text: "my id is here" } }
		function* Print(token) { console.warn("my token is " + token); yield token; return token }`})
	g.put("k", value, "")
	caller := g.token("ada", "")
	job := func(name, arg string) (out string) {
		id := g.expect(caller, "jobs.Start", fmt.Sprintf(`{"process":%q,"args":[%q]}`, name, arg), codes.OK)
		var started struct {
			ID string `json:"job_id"`
		}
		if err := json.Unmarshal([]byte(id), &started); err != nil {
			t.Fatal(err)
		}
		servertest.Eventually(t, "the job ends", func() bool {
			out = g.expect(caller, "jobs.Get", fmt.Sprintf(`{"job_id":%q}`, started.ID), codes.OK)
			return !strings.Contains(out, `"running"`)
		})
		return out
	}

	g.expect(caller, "scripts.t.Query", fmt.Sprintf("[%q]", remote.URL), codes.Internal, "503 from "+remote.URL+"/busy?key=[redacted]: no such key: [redacted]")
	for _, out := range []string{job("scripts.t.Query", remote.URL), job("scripts.t.Print", caller)} {
		if !strings.Contains(out, "[redacted]") {
			t.Error(out)
		}
	}
	g.expect(g.Admin, "vault.PutSecret", `{"scope":"global","key":"short","value":"id"}`, codes.OK, `"warning":"a secret under 6 bytes`)
	g.expect(caller, "scripts.t.Short", ``, codes.OK, `{"id":[7],"ref":"idle","text":"my [redacted] is here"}`)
	if log := g.Log(); !strings.Contains(log, "key=[redacted]") || !strings.Contains(log, "my token is [redacted]") {
		t.Error(log)
	}
	g.keptOut(value, url.QueryEscape(value), caller)
}
