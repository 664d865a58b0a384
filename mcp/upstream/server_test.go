package upstream_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestAnUnchangedServerSurvivesAReload(t *testing.T) {
	t.Parallel()
	g := startWith(t, servertest.Config{Files: map[string]string{
		"mcp.json": list("same", program(""), "changed", program(""), "gone", program("")),
		"app.yao":  `{"afterLoad": "scripts.a.Loaded", "approvals": [{"process": "mcp.same.search", "except": []}, {"process": "mcp.gone.serach"}]}`,
		"scripts/a.js": `function Loaded() { log.Warn("hook saw " + Process("mcp.same.do", {op: "pid"}).content[0].text) }
			function Version() { return 1 }`,
		"flows/f.flow.yao": `{"nodes": [{"name": "n", "process": "mcp.changed.do"}]}`,
	}})
	same, changed, gone := g.text("same", "pid"), g.text("changed", "pid"), g.text("gone", "pid")
	g.MustRun(t, "mcp.same.do", `{"op":"add","text":"fresh"}`)
	g.until("fresh", func() string { return g.tools("same") })
	if log := g.Log(); strings.Count(log, "hook saw "+same) != 1 {
		t.Errorf("afterLoad did not run once:\n%s", log)
	}
	g.until("mcp.gone.serach matches no process", g.Log)
	want(t, g.Log(), "!search matches no process", "!f.flow.yao")

	// A call in flight keeps the program that it has.
	slow := make(chan string)
	go func() { slow <- g.call("mcp.changed.do", `{"op":"await","text":"`+filepath.Join(g.Dir, "go")+`"}`) }()
	g.until(`"await"`, func() string { return g.text("changed", "log") })
	g.Write(t, "mcp.json", list("changed", program("", `"A":"1"`), "same", program("")))
	g.until("A=1", func() string { return g.call("mcp.changed.do", `{"op":"env"}`) })
	g.Write(t, "go", "")
	want(t, <-slow, "structuredContent")
	servertest.Eventually(t, "the old programs end", func() bool { return !alive(t, changed) && !alive(t, gone) })
	want(t, g.call("mcp.gone.do", ``), "NotFound: ")

	g.Write(t, "mcp.json", `{"mcpServers": {`)
	g.until("mcp.json:1", g.Log)
	want(t, g.text("same", "pid"), same)
}

func TestAServerThatIsDownKeepsItsTools(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	k := startWeb(t, "", func(http.ResponseWriter, *http.Request) bool {
		if broken.Load() {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	g := start(t, "m", fmt.Sprintf(`"url": "%s/?id=in-the-query"`, k.URL))
	before := g.tools("m")
	broken.Store(true)
	k.CloseClientConnections()
	g.untilStatus("m", `"state":"down"`)
	want(t, g.call("mcp.m.do", ``), "Unavailable: ", "is not available")
	want(t, g.call("mcp.m.do", ``)+g.status("m")+g.Log(), "!in-the-query")
	want(t, g.tools("m"), before)
	broken.Store(false)
	g.until("structuredContent", func() string { return g.call("mcp.m.do", ``) })
	want(t, g.call("mcp.m.do", `{"op":"resume"}`), `"op":"resume"`)
	g.Stop()
	want(t, k.log(), "DELETE /")

	// With no stream to break, it is a call that finds out.
	k = startWeb(t, "json", nil)
	k.Config.SetKeepAlivesEnabled(false)
	g = start(t, "m", k.keys())
	g.text("m", "pid")
	k.Close()
	want(t, g.call("mcp.m.do", ``), "Unavailable: ", "connection refused", "!may have run")
}

func TestAProgramGetsOnlyItsOwnEnvironment(t *testing.T) {
	t.Parallel()
	g := startWith(t, servertest.Config{Env: []string{"GATEWAY_ONLY=1", "LANG=C", "KEY=sk-from-the-environment"}, Files: map[string]string{
		"mcp.json": list("m", program("", `"API_KEY":"${KEY}"`, `"PORT":8080`)+`,"envFile":"sub/vars","cwd":"sub","args":["a b","$HOME;"]`),
		"sub/vars": "FILED=yes\nPORT=1\n",
		".env":     "DOTENV_ONLY=1",
	}})
	want(t, g.text("m", "env"), "API_KEY=[redacted]", "PORT=8080", "FILED=yes", "LANG=C", "PATH=", "/sub\n", "args=a b|$HOME;", "!_ONLY", "!sk-from")
	g.until("my key is [redacted]", g.Log)
}

func TestVaultValuesAreUsedAndNeverShown(t *testing.T) {
	t.Parallel()
	k := startWeb(t, "", nil)
	g := start(t, "m", k.keys()+`,"headers":{"Authorization":"Bearer $VAULT.global/gh","X-Api-Key":"a-plain-credential","X-Team":"the-blue-team"}`)
	want(t, g.call("mcp.m.do", ``), "FailedPrecondition: ", "mcp.json:2", "global/gh")
	for _, value := range []string{"first-value", "second-value"} {
		g.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"gh","value":"`+value+`"}`)
		g.until("Bearer "+value, k.log)
	}
	want(t, g.text("m", "log"), "Bearer [redacted]", "the-blue-team", "!second-value", "!a-plain-credential")
	want(t, k.log(), "a-plain-credential", "!ygt_")
	g.MustRun(t, "vault.DeleteSecret", `{"scope":"global","key":"gh"}`)
	g.untilStatus("m", `"state":"broken"`)
}

func TestEachCallerUsesItsOwnProfile(t *testing.T) {
	t.Parallel()
	var issued atomic.Int32
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":"team-token%d","token_type":"Bearer","expires_in":3600}`, issued.Add(1))
	}))
	t.Cleanup(provider.Close)
	var revoked atomic.Value
	revoked.Store("")
	k := startWeb(t, "", func(w http.ResponseWriter, r *http.Request) bool {
		key := r.Header.Get("Authorization")
		if key == "" || key == revoked.Load() || strings.Contains(key, "eve") {
			w.WriteHeader(http.StatusUnauthorized)
			return true
		}
		return false
	})
	g := startWith(t, servertest.Config{Files: map[string]string{
		"app.yao":        `{"outbound":{"allow":["127.0.0.1"]}}`,
		"mcps/m.mcp.yao": `{"transport":"http","auth_profile":"p",` + k.keys() + `}`,
	}})
	want(t, g.call("mcp.m.do", ``), "Unavailable: ", "401", "auth profile p")
	g.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"client","value":"client-secret"}`)
	g.MustRun(t, "auth.SetProfile", fmt.Sprintf(`{"profile_id":"p","oauth":{"token_url":%q,"client_id":"id","client_secret":"global/client"}}`, provider.URL))
	tokens := map[string]string{}
	for _, name := range []string{"ada", "bob", "eve"} {
		var out struct{ Token string }
		_ = json.Unmarshal([]byte(g.MustRun(t, "tokens.Create", `{"subject":"`+name+`","scopes":["grpc:mcp"]}`)), &out)
		if tokens[name] = out.Token; name != "bob" {
			g.MustRun(t, "vault.PutSecret", fmt.Sprintf(`{"scope":"principal:%s","key":"k","value":"%[1]s-own-key"}`, name))
			g.MustRun(t, "auth.SetProfile", fmt.Sprintf(`{"profile_id":"p","scope":"principal:%s","api_key":"principal:%[1]s/k"}`, name))
		}
	}
	g.untilStatus("m", "ready")
	// The mock refuses a session to any account but the one that opened it.
	sentWith := func(who, text string) string {
		want(t, g.as(tokens[who], "mcp.m.do", `{"text":"`+text+`"}`), "structuredContent")
		before, _, _ := strings.Cut(k.log(), text)
		posts := regexp.MustCompile(`POST .*Bearer ([\w-]+)`).FindAllStringSubmatch(before, -1)
		return posts[len(posts)-1][1]
	}
	want(t, sentWith("bob", "bobs call"), "team-token1")
	want(t, g.as(tokens["ada"], "mcp.m.do", `{"op":"log"}`), "Bearer [redacted]", "!ada-own-key")
	want(t, k.log(), "Bearer ada-own-key")
	revoked.Store("Bearer team-token1")
	want(t, sentWith("bob", "after a 401"), "team-token2")
	want(t, g.as(tokens["eve"], "mcp.m.do", ``), "FailedPrecondition: ", "401")
	want(t, k.log(), "!ygt_")
}

func TestKeysStayAtTheirOrigin(t *testing.T) {
	t.Parallel()
	other := startWeb(t, "", nil)
	moved := startWeb(t, "", func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		case "/mcp":
			http.Redirect(w, r, "/mcp/", http.StatusTemporaryRedirect)
		case "/sse":
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", other.URL)
		case "/page":
			fmt.Fprint(w, "<html>")
		}
		return r.URL.Path != "/mcp/"
	})
	at := func(path string) string { return `"url":"` + moved.URL + path + `"` }
	g := start(t, "away", at("/away"), "near", at("/mcp"), "sse", at("/sse")+`,"type":"sse"`, "page", at("/page"))
	want(t, g.call("mcp.away.do", ``), "Unavailable: ", "307")
	want(t, g.call("mcp.sse.do", ``), "another origin")
	want(t, g.call("mcp.page.do", ``), "not as an MCP server")
	want(t, g.call("mcp.near.do", ``), "structuredContent")
	want(t, other.log(), "!POST", "!GET")
}

func TestAnOversizedMessageFailsOnlyItsCall(t *testing.T) {
	t.Parallel()
	g := startWith(t, servertest.Config{Settings: map[string]string{"max-message": "64KiB"}, Files: map[string]string{"mcp.json": list(
		"stdio", program(""), "stream", startWeb(t, "", nil).keys(), "json", startWeb(t, "json", nil).keys(), "sse", startWeb(t, "sse", nil).keys())}})
	for _, server := range []string{"stdio", "stream", "json", "sse"} {
		want(t, g.call("mcp."+server+".do", `{"op":"big"}`), "ResourceExhausted: ", "--max-message")
		want(t, g.call("mcp."+server+".do", ``), "structuredContent")
		want(t, g.status(server), `"restarts":0`)
	}
}

func TestHideRenameAndTimeout(t *testing.T) {
	t.Parallel()
	g := start(t, "m", program("")+`,"hide":["long*","fancy","typo"],"rename":{"fs.read":"search","do":"act"}`,
		"few", program("")+`,"only":["do","f*"],"disabledTools":["fancy"],"timeout":"300ms"`)
	want(t, g.tools("m"), `"act"`, "!longlong", "!fancy", `!"do"`, `"search_`)
	want(t, g.call("mcp.m.search", ``), `"name":"fs.read"`)
	want(t, g.call("mcp.m.fancy", ``), "NotFound: ")
	want(t, g.call("mcp.m.do", ``), "NotFound: ")
	want(t, g.Log(), "tool=typo")
	want(t, g.status("few"), `"tools":2`)
	want(t, g.call("mcp.few.do", `{"op":"hang"}`), "DeadlineExceeded: ", "300ms")
}

func TestScopesCoverToolsAndStatus(t *testing.T) {
	t.Parallel()
	g := start(t, "a", program(""), "b", program(""), "off", `"command":"x","disabled":true`, "bad", `"command":7`)
	g.text("a", "pid")
	one := g.Token(t, "process:mcp.a.search")
	want(t, g.as(one, "mcp.a.search", ``), "structuredContent")
	want(t, g.as(one, "mcp.a.Search", ``), "PermissionDenied: ")
	want(t, g.as(one, "mcp.a.resources.List", ``), "PermissionDenied: ")
	want(t, g.as(one, "mcp.Status", ``), `"id":"a"`, `"tools":1`, `!"b"`, "!off", "!bad")
	want(t, g.as(one, "mcp.Status", `{"server":"b"}`), "NotFound: ")
	want(t, g.as(g.Token(t, "grpc:run"), "mcp.Status", ``), `{"servers":[]}`)
	want(t, g.status(""), `"state":"disabled"`, `"state":"broken"`, "command must be a string")
	want(t, g.call("mcp.off.do", ``), "FailedPrecondition: ", "disabled in mcp.json")
}

func TestCommandsStartOnlyWhatTheyUse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	starts := func(id string) string { return fmt.Sprintf(`"STARTS":%q`, filepath.Join(dir, id)) }
	if err := os.WriteFile(filepath.Join(dir, "mcp.json"), []byte(list("a", program("", starts("a")), "b", program("stubborn", starts("b")))), 0o600); err != nil {
		t.Fatal(err)
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(servertest.Binary(t), args...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
		return cmd
	}
	run := func(args ...string) string {
		t.Helper()
		out, err := command(args...).Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	started := func() string {
		names, _ := filepath.Glob(filepath.Join(dir, "[ab]"))
		return strings.ReplaceAll(fmt.Sprint(names), dir, "")
	}
	run("check")
	run("list", "scripts.*")
	want(t, started(), "[]")
	want(t, run("run", "-s", "mcp.a.do", `::{"text":"hi"}`), `"hi"`)
	want(t, started(), "[/a]")
	want(t, run("list"), "mcp.a.fancy", "mcp.b.fancy")
	want(t, strings.Join(strings.Fields(run("mcp", "status")), " "), "a stdio ready 10 0 b stdio ready 10 0")

	// Nothing outlives a gateway that is killed.
	serve := command("serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	ready, _ := serve.StdoutPipe()
	if err := serve.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = serve.Process.Kill(), serve.Wait() })
	_, _ = ready.Read(make([]byte, 1))
	number := regexp.MustCompile(`\d+`)
	parent, child := number.FindString(run("run", "-s", "mcp.b.do", `::{"op":"pid"}`)), number.FindString(run("run", "-s", "mcp.b.do", `::{"op":"fork"}`))
	if !alive(t, parent) || !alive(t, child) {
		t.Fatal("the server's programs are not running")
	}
	_ = serve.Process.Kill()
	servertest.Eventually(t, "both have ended", func() bool { return !alive(t, parent) && !alive(t, child) })
}

func TestAMappedToolPassesAnUpstreamsResultOn(t *testing.T) {
	t.Parallel()
	g := startWith(t, servertest.Config{Files: map[string]string{
		"mcp.json":                           list("m", program("")),
		"mcps/own.mcp.yao":                   `{"transport":"process","tools":{"do":"mcp.m.do"}}`,
		"mcps/mapping/own/schemes/do.in.yao": `{}`,
	}})
	const result = `{"content":[{"type":"text","text":"no"}],"isError":true}`
	if got := g.call("mcp.CallTool", `{"server":"own","name":"do","arguments":{"op":"return","result":`+result+`}}`); got != result {
		t.Errorf("got %s, want %s", got, result)
	}
}

func TestOneOddOutputSchemaDoesNotSpoilTheListOfAll(t *testing.T) {
	t.Parallel()
	const schema = `"outputSchema":{"type":"array"}`
	k := startWeb(t, "", nil)
	k.tools = []string{`{"name":"rows","inputSchema":{"type":"object"},` + schema + `}`}
	g := start(t, "m", k.keys())
	want(t, g.tools("m"), schema)
	want(t, g.tools(""), "m__rows", "!outputSchema")
}
