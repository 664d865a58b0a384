package server_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statetest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// A world is a gateway with every family switched on, and the things that good calls name.
// All that it can reach is on loopback ports and in temporary folders of its own.
type world struct {
	*servertest.Server
	site     string
	onSQLite bool
	// Each family has its own token, and what was made with it.
	family, token, tokenID string
	made                   map[string]string
	serial                 int
}

const (
	program = "#!/bin/sh\n"
	page    = `<title>Form</title><input id=in><input id=file type=file><select id=pick><option>` + plainText + `</select>`
)

func startWorld(t *testing.T, db string) *world {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(site.Close)
	upstream := httptest.NewServer(http.HandlerFunc(serveMCP))
	t.Cleanup(upstream.Close)
	me, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"app.yao": fmt.Sprintf(`{"outbound": {"allow": [%q]}, "approvals": [{"process": "scripts.a.Watched"}],
			"browser": {"budget": {"max_actions_per_window": 100000, "max_actions_per_session": 100000}}}`, site.Listener.Addr()),
		"scripts/a.ts": `export function Echo(value) { return value }
			export function Watched() {} // it waits for an approval
			export function Tool(input: {text: string, count?: number}) { return input }
			Tool.tool = {}`,
		"flows/f.flow.yao":                          `{"nodes": [{"name": "n", "process": "scripts.a.Echo", "args": ["{{$in[0]}}"]}], "output": "{{$res.n.key}} {{$key}}"}`,
		"schedules/never.sch.yao":                   `{"schedule": "@every 1000h", "process": "utils.app.Ping"}`,
		"stores/cache.lru.yao":                      `{"type": "lru"}`,
		"stores/kept.durable.yao":                   `{"type": "durable"}`,
		"connectors/lite.conn.yao":                  `{"type": "sqlite3", "dsn": "lite.db"}`,
		"connectors/fake.conn.yao":                  fmt.Sprintf(`{"type": "openai", "retries": 0, "options": {"model": "fake", "host": %q, "key": "fake-key"}}`, servertest.Model(t)),
		"assistants/clerk/package.yao":              `{"name": "Clerk", "connector": "fake"}`,
		"assistants/clerk/prompts.yml":              `[{role: system, content: Help.}]`,
		"mcp.json":                                  fmt.Sprintf(`{"mcpServers": {"remote": {"type": "http", "url": %q}}}`, upstream.URL),
		"mcps/shop.mcp.yao":                         `{"transport": "process", "tools": {"find": "scripts.a.Echo"}, "resources": {"order": "scripts.a.Echo"}, "prompts": {"find": ""}}`,
		"mcps/mapping/shop/schemes/find.in.yao":     `{"type": "object", "properties": {"key": {"type": "string"}}, "x-process-args": ["$args.key"]}`,
		"mcps/mapping/shop/resources/order.res.yao": `{"uri": "shop://orders/{id}"}`,
		"mcps/mapping/shop/prompts/find.pmt.yao":    `{"arguments": [{"name": "key"}], "template": "Find {{key}}."}`,
	}
	if db != "" {
		files["connectors/pg.conn.yao"] = fmt.Sprintf(`{"type": "postgres", "dsn": %q}`, storetest.Postgres(t))
	}
	w := &world{site: site.URL, onSQLite: db == "", Server: servertest.Start(t, servertest.Config{
		Files:    files,
		Settings: map[string]string{"db": db, "oauth": "on", "shell-user": me.Username},
		Env:      []string{"YAO_JWT_SECRET=" + strings.Repeat("fake", 8)},
	})}
	if err := os.WriteFile(filepath.Join(w.Dir, "program"), []byte(program), 0o755); err != nil {
		t.Fatal(err)
	}
	if problems := w.MustRun(t, "system.ListProblems", ""); strings.Contains(problems, `"message"`) {
		t.Fatal(problems)
	}
	return w
}

// serveMCP is a server with one tool.
func serveMCP(w http.ResponseWriter, r *http.Request) {
	var req struct {
		ID     json.RawMessage
		Method string
	}
	if r.Method != http.MethodPost {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	if json.NewDecoder(r.Body).Decode(&req) != nil || req.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, %s}`, req.ID, cmp.Or(map[string]string{
		"initialize": `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "remote", "version": "1"}}`,
		"tools/list": `"result": {"tools": [{"name": "echo", "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}}}]}`,
		"tools/call": `"result": {"content": []}`,
	}[req.Method], `"error": {"code": -32601, "message": "no such method"}`))
}

// enter readies the world for a process.
func (w *world) enter(t *testing.T, name string) {
	family, _, _ := strings.Cut(name, ".")
	if program := map[string]string{"browser": "chromium", "sandbox": "bwrap"}[family]; program != "" {
		servertest.Need(t, program, "install it with your package manager")
	}
	if family != w.family {
		w.leave(t)
		w.token = w.Admin
		token := w.do(t, "tokens.Create", `{"subject": %q, "scopes": ["admin"]}`, "user-"+family)
		w.family, w.token, w.tokenID, w.made = family, token("token"), token("token_id"), map[string]string{}
	}
	if family == "browser" && onPage.MatchString(name) {
		w.do(t, "browser.Navigate", `{"session_id": %q, "url": %q, "snapshot": true}`, w.get(t, "browser"), w.site)
	}
}

var onPage = regexp.MustCompile(`Click|Highlight|Observe|Press|Scroll|Select|Type|UploadFile|WaitFor`)

// leave ends the family's token, and with it the sessions and sandboxes that it has.
// As every process gets called, this is the place to notice a new kind of stored file.
func (w *world) leave(t *testing.T) {
	if w.onSQLite {
		statetest.CheckFiles(t, filepath.Join(w.Dir, ".yaogate"))
	}
	if w.tokenID != "" {
		w.MustRun(t, "tokens.Revoke", fmt.Sprintf(`{"token_id": %q}`, w.tokenID))
	}
}

// do makes a call that must succeed, and returns what finds the first text under a key of its result.
func (w *world) do(t *testing.T, name, args string, a ...any) func(key string) string {
	t.Helper()
	out, err := w.Run(t, w.token, name, fmt.Sprintf(args, a...))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return finder(out)
}

func finder(text string) func(key string) string {
	return func(key string) string {
		_, rest, _ := strings.Cut(text, `"`+key+`":"`)
		value, _, _ := strings.Cut(rest, `"`)
		return value
	}
}

func (w *world) post(t *testing.T, path, contentType, body string) func(key string) string {
	res, err := http.Post(w.HTTPURL+path, contentType, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	text, _ := io.ReadAll(res.Body)
	return finder(string(text))
}

// A hint gives fields of some processes what a good call needs, as JSON. In it, <name> is a thing that build makes.
type hint struct {
	processes string
	// always are in every call, and others only in those that spoil them.
	always, others string
}

// Of the hints that have a field, the first counts, but any always beats others.
var hints = []hint{
	{`^agent\.Call|\.RunStream`, `{"agent_id": "clerk", "text": "Hello"}`, `{"assistant_id": "clerk", "model": "fake"}`},
	{`^agent\.RunCreated`, `{"agent_id": "<agent>"}`, ``},
	{`^agent\.`, `{"text": "Hello"}`, `{"agent_id": "clerk"}`},
	{`^approvals\.`, ``, `{"approval_id": "<approval>"}`},
	{`^auth\.SetProfile`, `{"api_key": "global/<secret>"}`, `{"profile_id": "new"}`},
	{`^auth\.`, ``, `{"profile_id": "<auth>", "scope": "global", "client_secret": "global/<secret>", "refresh_token": "global/<secret>", "access_token": "global/<secret>"}`},
	{`^browser\.Select`, `{"selector": "#pick", "value": "` + plainText + `"}`, ``},
	{`^browser\.UploadFile`, `{"selector": "#file"}`, ``},
	{`^browser\.(Click|Highlight|Type|WaitFor)`, `{"selector": "#in"}`, ``},
	{`^browser\.Scroll`, `{"delta_y": 1}`, ``},
	{`^browser\.RelayAction`, `{"url": "<site>", "action": "open_tab"}`, ``},
	{`^browser\.`, `{"session_id": "<browser>", "timeout_ms": 100}`, `{"selector": "#in", "ref": "e1", "profile_id": "<profile>", "tab_id": "<tab>", "key": "a", "expression": "1", "page_ranges": "1", "name": "<new>"}`},
	{`^canvas\.UpdateCanvas`, `{"patch": [{"op": "add", "path": "/key", "value": 1}]}`, ``},
	{`^canvas\.`, ``, `{"canvas_id": "<canvas>", "assets": [{"path": "a.js", "text": "1"}]}`},
	{`^client\.`, ``, `{"requests": {"roots": {"method": "roots/list"}}, "server": "shop", "uri": "shop://orders/1"}`},
	{`^code\.`, ``, `{"source": "return 1"}`},
	{`^crypto\.`, ``, `{"algo": "SHA256", "secret": "global/<secret>", "output": "hex", "options": {"algo": "SHA256", "key": "hex", "value": "hex", "output": "hex"}, "key": "00", "value": "00"}`},
	{`^crypto\.VerifyHmac`, `{"data": "a"}`, ``},
	{`^encoding\.base64`, ``, `{"text": "enE="}`},
	{`^(encoding|json)\.`, ``, `{"text": "1234", "schema": {"type": "object", "required": ["key"]}}`},
	{`^fs\..*Mkdir`, ``, `{"path": "<new>"}`},
	{`^fs\..*ReadDir`, ``, `{"path": "."}`},
	{`^fs\.`, ``, `{"path": "<file>", "from": "<file>", "to": "<new>", "data": "enE=", "perm": 420}`},
	{`^gateway\.CreateAgent`, `{"agent_id": "<new>", "connector": "fake"}`, `{"tools": ["utils.app.Ping"]}`},
	{`^gateway\.DeleteAgent`, ``, `{"agent_id": "<agent>"}`},
	{`^gateway\.(AppendEvent|CleanupSession|ListEvents|VerifyJournal)`, `{"session_id": "<session>"}`, ``},
	{`^gateway\..*ForContext`, `{"channel": "chat"}`, ``},
	{`^gateway\.RouteMessage`, `{"is_direct_message": true, "message_id": "<new>"}`, ``},
	{`^gateway\.`, ``, `{"agent_id": "clerk", "session_id": "<session>", "run_id": "<run>", "kind": "note"}`},
	{`^http\.`, ``, `{"method": "POST", "handler": "utils.app.Ping", "files": {}}`},
	{`^jobs\.`, ``, `{"job_id": "<job>", "args": [1]}`},
	{`^llm\.`, ``, `{"connector": "fake", "callback": "scripts.a.Echo",
		"request": {"model": "fake", "max_tokens": 5, "stream": false, "input": "Hello", "messages": [{"role": "user", "content": [{"type": "text", "text": "Hello"}]}]}}`},
	{`^mcp\.`, `{"server": "shop"}`, `{"name": "find", "uri": "shop://orders/1"}`},
	{`^sandbox\.Heartbeat`, `{"sandbox_id": "<new>"}`, ``},
	{`^sandbox\.(Get|Stop|Remove)`, ``, `{"sandbox_id": "<registered>"}`},
	{`^sandbox\.WriteFile`, `{"content": "a"}`, ``},
	{`^sandbox\.ReadFile`, ``, `{"path": "program"}`},
	{`^sandbox\.`, ``, `{"sandbox_id": "<sandbox>", "idle_timeout": "1h", "max_lifetime": "1h", "startup_timeout": "1h", "token_ttl": "1h", "egress": ["<host>"],
		"limits": {"memory_bytes": 1073741824, "processes": 100, "file_bytes": 1073741824}}`},
	{`^session\.`, `{"sid": "visit"}`, ``},
	{`^sql\.`, `{"params": ["a"]}`, `{"sql": "SELECT CAST($1 AS TEXT)", "statements": [{"sql": "SELECT CAST($1 AS INTEGER)", "params": [1]}]}`},
	{`^stores\..*Incr`, ``, `{"key": "counter"}`},
	{`^tokens\..*Consent`, ``, `{"url": "<consent>"}`},
	{`^tokens\.`, ``, `{"token_id": "<token>", "client_id": "<client>", "user_code": "<device>"}`},
	{`^utils\.jwt\.Verify`, ``, `{"token": "<jwt>"}`},
	{`^utils\.(arr|tree)\.`, ``, `{"rows": [{"id": 1, "children": []}, {"id": 2, "parent": 1}]}`},
	{`^vault\.PutSecret`, `{"key": "new", "value": "fake-value"}`, `{"origins": ["<site>"]}`},
	{`^vault\.`, ``, `{"scope": "global", "key": "<secret>"}`},
	{``, ``, `{"scopes": ["grpc:mcp"], "process": "scripts.a.Echo", "command": "./program", "cwd": ".", "messages": [{"role": "user", "content": "Hello"}],
		"content_base64": "enE=", "data_base64": "enE=", "body_base64": "enE=", "value_base64": "enE="}`},
}

// hintsFor returns the values of a process's fields, and those of them that every call has.
func hintsFor(t *testing.T, name string) (known, always map[string]any) {
	known, always = map[string]any{}, map[string]any{}
	for _, h := range slices.Backward(hints) {
		if !regexp.MustCompile(h.processes).MatchString(name) {
			continue
		}
		if err := errors.Join(json.Unmarshal([]byte(cmp.Or(h.others, "{}")), &known), json.Unmarshal([]byte(cmp.Or(h.always, "{}")), &always)); err != nil {
			t.Fatal(err)
		}
	}
	maps.Copy(known, always)
	return known, always
}

var (
	// thing is <name> as JSON writes it.
	thing   = regexp.MustCompile(`\\u003c([a-z]+)\\u003e`)
	limited = regexp.MustCompile(`^(sandbox\.(Create|Register)|browser\.CreateSession)$`)
	usingUp = regexp.MustCompile(`\.(Close|Delete|Remove|Revoke|Stop|Decide|Cleanup|Move)|"remove":true`)
)

// fill replaces each <name> with a thing's id.
func (w *world) fill(t *testing.T, args string) string {
	return thing.ReplaceAllStringFunc(args, func(match string) string { return w.get(t, thing.FindStringSubmatch(match)[1]) })
}

// usedUp forgets what a successful call may have ended, so that the next finds something again.
func (w *world) usedUp(t *testing.T, name, args string) {
	if limited.MatchString(name) { // a new token ends what it made, before their limit hides the other checks
		w.family = ""
		w.enter(t, name)
	}
	if usingUp.MatchString(name + args) {
		maps.DeleteFunc(w.made, func(kind, _ string) bool { return kind != "browser" || name == "browser.CloseSession" })
	}
}

func (w *world) get(t *testing.T, kind string) string {
	if w.made[kind] == "" || kind == "new" {
		if w.made[kind] = w.build(t, kind); w.made[kind] == "" {
			t.Fatalf("no %s was made", kind)
		}
	}
	return w.made[kind]
}

func (w *world) build(t *testing.T, kind string) string {
	w.serial++
	name := fmt.Sprint("n", w.serial)
	switch kind {
	case "new":
		return name
	case "site":
		return w.site
	case "host":
		return strings.TrimPrefix(w.site, "http://")
	case "agent":
		return w.do(t, "gateway.CreateAgent", `{"agent_id": %q, "connector": "fake"}`, name)("agent_id")
	case "approval":
		w.do(t, "jobs.Start", `{"process": "scripts.a.Watched", "args": [%q]}`, name)
		var id string
		servertest.Eventually(t, "the job asks for approval", func() bool {
			id = w.do(t, "approvals.ListApprovals", `{"decision": "pending"}`)("approval_id")
			return id != ""
		})
		return id
	case "auth":
		w.do(t, "auth.SetProfile", `{"profile_id": %q, "api_key": "global/%s"}`, name, w.get(t, "secret"))
		return name
	case "browser":
		return w.do(t, "browser.CreateSession", `{"default": true}`)("session_id")
	case "canvas":
		return w.do(t, "canvas.CreateCanvas", `{"state": {}, "bundle": {"html": "a"}}`)("canvas_id")
	case "client":
		return w.do(t, "tokens.CreateClient", `{"scopes": ["grpc:run"]}`)("client_id")
	case "consent":
		return w.HTTPURL + "/oauth/authorize?response_type=code&code_challenge_method=S256&code_challenge=" + strings.Repeat("a", 43) +
			"&client_id=" + w.get(t, "editor") + "&redirect_uri=" + url.QueryEscape(w.site)
	case "device":
		return w.post(t, "/oauth/device_authorization", "application/x-www-form-urlencoded", "client_id="+w.get(t, "editor"))("user_code")
	case "editor":
		return w.post(t, "/oauth/register", "application/json", fmt.Sprintf(`{"redirect_uris": [%q], "token_endpoint_auth_method": "none",
			"grant_types": ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"]}`, w.site))("client_id")
	case "file":
		for _, root := range []string{".", "data", "seeds"} {
			w.Write(t, filepath.Join(root, name), plainText)
		}
		return name
	case "job":
		return w.do(t, "jobs.Start", `{"process": "utils.app.Ping"}`)("job_id")
	case "jwt":
		return w.do(t, "utils.jwt.Make", `[1, {}]`)("token")
	case "profile":
		return w.do(t, "browser.CreateProfile", `{"name": %q}`, name)("profile_id")
	case "registered":
		return w.do(t, "sandbox.Register", `{}`)("sandbox_id")
	case "run":
		return w.do(t, "gateway.RouteMessage", `{"channel": "chat", "conversation_id": "a", "sender": "a", "message_id": %q, "is_direct_message": true, "text": "Hello"}`, name)("run_id")
	case "sandbox":
		id := w.do(t, "sandbox.Create", `{}`)("sandbox_id")
		w.do(t, "sandbox.WriteFile", `{"sandbox_id": %q, "path": "program", "content": %q, "executable": true}`, id, program)
		return id
	case "secret":
		w.do(t, "vault.PutSecret", `{"scope": "global", "key": %q, "value": "fake-secret"}`, name)
		return name
	case "session":
		return w.do(t, "gateway.ResolveSession", `{"session_key": %q}`, name)("session_id")
	case "tab":
		return w.do(t, "browser.OpenTab", `{"session_id": %q, "url": %q}`, w.get(t, "browser"), w.site)("tab_id")
	case "token":
		return w.do(t, "tokens.Create", `{"scopes": ["grpc:run"]}`)("token_id")
	}
	return ""
}
