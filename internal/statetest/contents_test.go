package statetest

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
)

const publicURL = "https://gate.example"

var appFiles = map[string]string{
	"app.yao": `{
  "approvals": [{"process": "stores.till.Incr", "risk": "high"}, {"process": "gateway.GetHealth"}],
  "outbound": {"allow": ["127.0.0.1"]}
}`,
	"connectors/fake.conn.yao":     `{"type": "openai", "options": {"model": "fake", "host": "$ENV.MODEL_URL", "key": "$VAULT.global/model"}, "prices": {"fake": {"input": 1, "output": 2}}}`,
	"assistants/clerk/package.yao": `{"name": "Clerk", "connector": "fake", "tools": ["gateway.GetHealth"]}`,
	"stores/till.durable.yao":      `{"type": "durable"}`,
	"schedules/tick.sch.yao":       `{"schedule": "@every 1s", "process": "utils.app.Ping"}`,
	"scripts/work.ts":              `export function* Count() { yield 1; yield "two"; return { counted: 2 } }`,
}

// storeEverything leaves one of each thing that a state folder can hold.
func (m *maker) storeEverything() {
	for _, step := range []func(){
		m.vault, m.profiles, m.stores, m.schedules, m.jobs, m.canvases, m.browser, m.sandboxes,
		m.agents, m.approvals, m.openRun, m.tokens, m.oauth, m.audit,
	} {
		step()
	}
}

func (m *maker) token(subject, scope, more string) answer {
	return m.do("tokens.Create", `{"subject": %q, "scopes": [%q]%s}`, subject, scope, more)
}

// vault starts the gateway, with a master key that has been rotated once.
func (m *maker) vault() {
	key := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	first, second := "YAOGATE_MASTER_KEY="+key("fake key, which was rotated away"), key("fake master key of the fixtures.")
	m.srv = m.start(m.t, "", first)
	m.do("vault.PutSecret", `{"scope": "global", "key": "model", "value": "fake-model-key-1"}`)
	m.srv.Stop()
	must(m.t, server.RotateKey(m.t.Context(), m.config(m.t, first), func() (string, error) { return second, nil }))
	must(m.t, os.WriteFile(statedir.MasterKeyPath(m.path(stateDir)), []byte(second+"\n"), 0o600))
	m.srv = m.start(m.t, "")

	m.do("vault.PutSecret", `{"scope": "global", "key": "model", "value": "fake-model-key-2", "origins": ["https://api.example"], "users": ["ada"], "any_field": true}`)
	m.do("vault.PutSecret", `{"scope": "principal:ada", "key": "bytes", "value_base64": "AP9mYWtl"}`)
	m.do("vault.PutSecret", `{"scope": "global", "key": "gone", "value": "fake-deleted"}`)
	m.do("vault.DeleteSecret", `{"scope": "global", "key": "gone"}`)
	get := func(args string) probe { return probe{Call: "vault.GetSecret", Args: args, Lasting: true} }
	m.keep(get(`{"scope": "global", "key": "model", "version": 1}`), `{"value": "fake-model-key-1"}`)
	m.keep(get(`{"scope": "global", "key": "model"}`), `{"value": "fake-model-key-2", "version": 2}`)
	m.keep(get(`{"scope": "principal:ada", "key": "bytes"}`), `{"value_base64": "AP9mYWtl"}`)
	m.expect(get(`{"scope": "global", "key": "gone"}`), `{"failed": "NotFound"}`)
	m.keep(probe{Call: "vault.ListSecrets", Args: object("scope", "global"), Lasting: true},
		`{"secrets": [{"key": "crm-access"}, {"key": "crm-refresh"}, {"origins": ["https://api.example"], "users": ["ada"], "any_field": true}]}`)
}

func (m *maker) profiles() {
	m.do("vault.PutSecret", `{"scope": "global", "key": "crm-access", "value": "fake-access-token"}`)
	m.do("vault.PutSecret", `{"scope": "global", "key": "crm-refresh", "value": "fake-refresh-token"}`)
	m.do("auth.SetProfile", `{"profile_id": "model", "api_key": "global/model"}`)
	// Its token outlasts us all, so nothing ever asks for another.
	m.do("auth.SetProfile", `{"profile_id": "crm", "oauth": {"token_url": "https://login.invalid/token", "client_id": "shop", "scopes": ["contacts"],
		"access_token": "global/crm-access", "refresh_token": "global/crm-refresh", "expires_unix_ms": %d}}`, time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	m.keep(probe{Call: "auth.ListProfiles", Lasting: true}, `{"profiles": [{"oauth": {"client_id": "shop"}}, {"api_key": "global/model"}]}`)
	m.keep(probe{Call: "auth.GetHealth", Lasting: true}, `{"profiles": [{"state": "ok"}, {"state": "static"}]}`)
}

func (m *maker) stores() {
	const value = `{"big": 12345678901234567890, "text": "tea ☕"}`
	m.do("stores.till.Set", `["for\u0000ever", %s]`, value)
	m.do("stores.till.Set", `["brief", true, 3600]`)
	m.do("session.Set", `["cart", ["pear"], 3600, "visit-1"]`)
	m.keep(probe{Call: "stores.till.Get", Args: `["for\u0000ever"]`, Lasting: true}, value)
	m.keep(probe{Call: "stores.till.Get", Args: `["brief"]`}, `true`)
	m.keep(probe{Call: "session.Get", Args: `["cart", "visit-1"]`}, `["pear"]`)
}

func (m *maker) schedules() {
	var list answer
	servertest.Eventually(m.t, "the schedule has run", func() bool { return m.do("schedules.List", "").text("schedules.0.last_run") != "" })
	m.do("schedules.tick.Stop", "")
	servertest.Eventually(m.t, "the schedule rests", func() bool {
		list = m.do("schedules.List", "")
		return list.text("schedules.0.state") == "stopped"
	})
	m.expect(probe{Call: "schedules.List", Lasting: true}, `{"schedules": [{"last_run": {"state": "succeeded", "started_unix_ms": %s}}]}`,
		list.text("schedules.0.last_run.started_unix_ms"))
}

func (m *maker) jobs() {
	counted := object("job_id", m.do("jobs.Start", `{"process": "scripts.work.Count", "stream": true}`).text("job_id"))
	failed := object("job_id", m.do("jobs.Start", `{"process": "utils.throw.NotFound", "args": ["no such pear"]}`).text("job_id"))
	for _, job := range []string{counted, failed} {
		servertest.Eventually(m.t, "the job ends", func() bool { return m.do("jobs.Get", "%s", job).text("state") != "running" })
	}
	m.keep(probe{Call: "Stream jobs.Watch", Args: counted}, `[{"data": 1}, {"data": "two"}, {"state": "succeeded", "result": {"counted": 2}}]`)
	m.keep(probe{Call: "jobs.Get", Args: failed}, `{"state": "failed", "error": {"message": "no such pear"}}`)
}

func (m *maker) canvases() {
	made := m.do("canvas.CreateCanvas", `{"title": "Pears", "session_id": "visit-1", "state": {"count": 1},
		"bundle": {"html": "<script src=app.js></script>", "assets": [{"path": "app.js", "text": "yaogate.send('more')"}]}}`)
	id, link := made.text("canvas_id"), strings.TrimPrefix(made.text("frame_url"), publicURL)
	m.do("canvas.UpdateCanvas", `{"canvas_id": %q, "patch": [{"op": "replace", "path": "/count", "value": 2}]}`, id)
	m.do("POST "+link+"/events", `{"component_id": "more", "values": {"by": 3}}`)
	_, files, _ := strings.Cut(m.do("GET "+link, "").text("text"), "/canvas/files/")
	ticket, _, _ := strings.Cut(files, "/")
	m.do("canvas.CloseCanvas", `{"canvas_id": %q}`, id)

	m.keep(probe{Call: "canvas.GetCanvas", Args: object("canvas_id", id)}, `{"title": "Pears", "closed": true, "state": {"count": 2}}`)
	m.keep(probe{Call: "Stream canvas.SubscribeCanvasUpdates", Args: fmt.Sprintf(`{"canvas_id": %q, "after_state_version": 0}`, id)},
		`[{"state": {"count": 1}}, {"state": {"count": 2}}, {"closed": true}, {}]`)
	m.keep(probe{Call: "GET /canvas/files/" + ticket + "/app.js"}, `{"text": "yaogate.send('more')"}`)
	m.expect(probe{Call: "canvas.WaitForEvent", Args: object("canvas_id", id)}, `{"seq": 1, "kind": "submit", "component_id": "more", "values": {"by": 3}}`)
}

func (m *maker) browser() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Set-Cookie", "login=fake-cookie; HttpOnly")
		_, _ = io.WriteString(w, `<script>localStorage.theme = "dark"</script>`)
	}))
	defer site.Close()
	token := m.token("surfer", "process:browser.*", "").text("token")
	profile := m.as(token, "browser.CreateProfile", `{"name": "shop"}`).text("profile_id")
	m.as(token, "browser.SetActiveProfile", `{"profile_id": %q}`, profile)
	m.as(token, "browser.Navigate", `{"url": %q}`, site.URL)
	m.as(token, "browser.Evaluate", `{"expression": "1"}`)
	m.as(token, "browser.CloseSession", "")

	m.keep(probe{Call: "browser.ListProfiles", Token: token, Lasting: true}, `{"profiles": [{"name": "shop", "active": true, "mode": "evaluate"}]}`)
	m.expect(probe{Call: "browser.CreateSession", Args: `{"default": true}`, Token: token, Needs: "chromium"}, `{"profile_id": %q}`, profile)
	m.expect(probe{Call: "browser.InspectSession", Token: token, Needs: "chromium"},
		`{"cookies": [{"name": "login", "http_only": true, "value_bytes": 11}], "storage": [{"origin": %q, "key": "theme", "value_bytes": 4}]}`, site.URL)
}

func (m *maker) sandboxes() {
	local := m.do("sandbox.Create", `{"lifecycle": "persistent", "env": {"FRUIT": "pear"}}`).text("sandbox_id")
	m.do("sandbox.WriteFile", `{"sandbox_id": %q, "path": "notes/today.txt", "content": "buy tea"}`, local)
	m.keep(probe{Call: "sandbox.Get", Args: object("sandbox_id", local), Lasting: true, NotRestored: true}, `{"state": "running", "local": true}`)
	m.keep(probe{Call: "sandbox.ReadFile", Args: fmt.Sprintf(`{"sandbox_id": %q, "path": "notes/today.txt"}`, local), Lasting: true, NotRestored: true}, `{"content": "buy tea"}`)
	m.expect(probe{Call: "sandbox.Exec", Args: fmt.Sprintf(`{"sandbox_id": %q, "command": "printenv", "args": ["FRUIT"]}`, local), Needs: "bwrap"}, `{"stdout": "pear\n"}`)

	registered := m.do("sandbox.Register", `{"lifecycle": "longrunning", "scopes": ["grpc:mcp"], "limits": {"processes": 50}}`)
	m.keep(probe{Call: "sandbox.Get", Args: object("sandbox_id", registered.text("sandbox_id"))}, `{"state": "running", "limits": {"processes": 50}}`)
	m.expect(probe{Call: "sandbox.Heartbeat", Token: registered.text("token")}, `{"action": "ok"}`)

	adopted := m.token("runner", "grpc:mcp", "").text("token")
	m.as(adopted, "sandbox.Heartbeat", `{"sandbox_id": "own"}`)
	m.do("sandbox.Stop", `{"sandbox_id": "own", "subject": "runner"}`)
	m.expect(probe{Call: "sandbox.Heartbeat", Args: object("sandbox_id", "own"), Token: adopted}, `{"action": "shutdown"}`)
}

func (m *maker) agents() {
	m.do("gateway.CreateAgent", `{"agent_id": "greeter", "name": "Greeter", "connector": "fake", "prompt": "Greet."}`)
	m.do("gateway.SetDefaultAgent", `{"agent_id": "clerk"}`)
	m.do("gateway.BindAgentForContext", `{"principal": "bot", "channel": "chat", "agent_id": "greeter"}`)
	m.keep(probe{Call: "gateway.ListAgents", Lasting: true}, `{"default_agent_id": "clerk", "agents": [{"agent_id": "clerk"}, {"name": "Greeter"}]}`)
	m.keep(probe{Call: "gateway.GetAgent", Args: object("agent_id", "greeter"), Lasting: true}, `{"prompt": "Greet."}`)
	m.keep(probe{Call: "gateway.ListAgentBindings", Lasting: true}, `{"bindings": [{"channel": "chat", "agent_id": "greeter"}]}`)

	bot := m.do("tokens.Create", `{"subject": "bot", "scopes": ["grpc:agent", "grpc:llm", "process:gateway.RouteMessage"], "budget": {"tokens": 100000, "usd": 5}}`)
	const message = `{"channel": "chat", "conversation_id": "room", "sender": "ada", "message_id": "1", "is_direct_message": true, "text": "Hello"}`
	routed := m.as(bot.text("token"), "gateway.RouteMessage", message)
	session := object("session_id", routed.text("session_id"))
	m.do("gateway.AppendEvent", `{"session_id": %q, "kind": "note", "payload": {"big": 12345678901234567890}}`, routed.text("session_id"))
	m.keep(probe{Call: "gateway.GetRun", Args: object("run_id", routed.text("run_id"))}, `{"agent_id": "greeter", "state": "succeeded", "outputs": ["Done."]}`)
	m.keep(probe{Call: "gateway.ListEvents", Args: session}, `{"events": %q}`, present)
	m.keep(probe{Call: "gateway.VerifyJournal", Args: session}, `{"ok": true}`)
	m.keep(probe{Call: "gateway.RouteMessage", Args: message, Token: bot.text("token")}, `{"run_id": %q}`, routed.text("run_id"))
	m.keep(probe{Call: "llm.Usage", Token: bot.text("token")}, `{"usage": [{"requests": 1, "input_tokens": 10}], "budgets": [{"spent": {"tokens": 12}}]}`)

	m.do("gateway.ResolveSession", `{"session_key": "old"}`)
	m.do("gateway.CleanupSession", `{"session_key": "old"}`)
	m.keep(probe{Call: "gateway.ListSessions", Args: `{"query": "old", "include_archived": true}`}, `{"sessions": [{"archived_at_unix_ms": %q}]}`, present)
}

// pending waits for the approval that a subject has asked for.
func (m *maker) pending(subject string) (id string) {
	servertest.Eventually(m.t, "an approval is pending", func() bool {
		id = m.do("approvals.ListApprovals", `{"principal": %q, "decision": "pending"}`, subject).text("approvals.0.approval_id")
		return id != ""
	})
	return id
}

func (m *maker) approvals() {
	// ask leaves a request behind, as a caller whose deadline is near does.
	ask := func(subject string) (call probe, id string) {
		call = probe{Call: "stores.till.Incr", Args: fmt.Sprintf(`[%q, 7]`, subject), Token: m.token(subject, "process:stores.*", "").text("token"), NotRestored: true}
		ctx, cancel := context.WithTimeout(servertest.Auth(m.t.Context(), call.Token), time.Second)
		defer cancel()
		_, _ = m.srv.Client.Run(ctx, &pb.RunRequest{Process: call.Call, Args: []byte(call.Args)})
		return call, m.pending(subject)
	}
	_, denied := ask("denied")
	m.do("approvals.Decide", `{"approval_id": %q, "decision": "deny", "reason": "too many"}`, denied)
	m.keep(probe{Call: "approvals.GetApproval", Args: object("approval_id", denied), NotRestored: true}, `{"decision": "deny", "reason": "too many", "args": ["denied", 7]}`)

	call, allowed := ask("trusted")
	m.do("approvals.Decide", `{"approval_id": %q, "decision": "allow", "decision_scope": "timeboxed", "ttl_ms": 3600000}`, allowed)
	call.Args = `["another", 5]`
	m.expect(call, `5`)

	call, waiting := ask("waiting")
	m.keep(probe{Call: "approvals.GetApproval", Args: object("approval_id", waiting), NotRestored: true}, `{"decision": "pending", "risk": "high"}`)
	m.expect(probe{Call: "approvals.Decide", Args: fmt.Sprintf(`{"approval_id": %q, "decision": "allow"}`, waiting), NotRestored: true}, `{"decision": "allow"}`)
	m.expect(call, `7`)
}

// openRun leaves a run that waits for an approval, and which a later gateway resumes.
func (m *maker) openRun() {
	token := m.token("customer", "grpc:agent", "").text("token")
	s, err := m.srv.Client.Stream(servertest.Auth(m.t.Context(), token), &pb.RunRequest{Process: "gateway.RunStream", Args: []byte(`{"session_key": "open", "text": "Are you well?"}`)})
	must(m.t, err)
	first, err := s.Recv()
	must(m.t, err)
	event := answer{decode(m.t, first.GetData())}
	run := object("run_id", event.text("run_id"))

	m.expect(probe{Call: "approvals.Decide", Args: fmt.Sprintf(`{"approval_id": %q, "decision": "allow"}`, m.pending("customer")), NotRestored: true}, `{"decision": "allow"}`)
	m.expect(probe{Call: "Stream gateway.WatchRun", Args: run, Token: token, NotRestored: true}, `%q`, present)
	m.expect(probe{Call: "gateway.GetRun", Args: run, Token: token, NotRestored: true}, `{"state": "succeeded", "outputs": ["Done."], "tool_calls": 1, "turns": 2}`)
	m.expect(probe{Call: "gateway.VerifyJournal", Args: object("session_key", "open"), Token: token}, `{"ok": true}`)
}

func (m *maker) tokens() {
	whoIs := func(token string) probe { return probe{Call: "system.Info", Token: token, Lasting: true} }
	m.expect(whoIs(m.srv.Admin), `{"scopes": ["admin"]}`)
	parent := m.do("tokens.Create", `{"subject": "ada", "scopes": ["grpc:run", "process:tokens.Create"], "workspace_id": "shop", "calls_per_minute": 600, "burst": 60}`)
	child := m.as(parent.text("token"), "tokens.Create", `{"scopes": ["grpc:run"], "refresh": true}`)
	revoked := m.token("ada", "grpc:llm", "")
	m.do("tokens.Revoke", `{"token_id": %q}`, revoked.text("token_id"))

	m.expect(whoIs(parent.text("token")), `{"subject": "ada", "token_id": %q}`, parent.text("token_id"))
	m.expect(probe{Call: "system.Info", Token: child.text("token")}, `{"subject": "ada", "scopes": ["grpc:run"]}`)
	m.expect(whoIs(revoked.text("token")), `{"failed": "Unauthenticated"}`)
	m.keep(probe{Call: "tokens.List", Args: `{"subject": "ada", "include_ended": true}`},
		`{"tokens": [{"workspace_id": "shop", "burst": 60}, {"parent_id": %q, "refresh": true}, {"end_reason": %q}]}`, parent.text("token_id"), present)

	_, code, _ := strings.Cut(m.do("tokens.CreateConsoleLink", "").text("url"), "#code=")
	m.expect(probe{Call: "POST /console/sign-in", Args: object("code", code)}, `{"key": %q}`, present)
}

func (m *maker) oauth() {
	const endpoint, granted = "POST /oauth/token", `{"access_token": "` + present + `", "scope": %q}`
	program := m.do("tokens.CreateClient", `{"client_name": "CI", "subject": "ci", "scopes": ["grpc:run"]}`)
	m.expect(probe{Call: endpoint, Lasting: true, Args: "grant_type=client_credentials&client_id=" + program.text("client_id") + "&client_secret=" + program.text("client_secret")}, granted, "grpc:run")

	const deviceGrant, redirect, verifier = "urn:ietf:params:oauth:grant-type:device_code", "https://app.example/back", "fake-verifier-fake-verifier-fake-verifier-fake"
	client := "client_id=" + m.do("POST /oauth/register", `{"client_name": "Editor", "redirect_uris": [%q], "token_endpoint_auth_method": "none",
		"grant_types": ["authorization_code", "refresh_token", %q]}`, redirect, deviceGrant).text("client_id")
	m.keep(probe{Call: "tokens.ListClients", Lasting: true}, `{"clients": [{}, {}]}`)
	consent := func() (redemption string) {
		challenge := sha256.Sum256([]byte(verifier))
		location, err := url.Parse(m.do("tokens.DecideConsent", `{"allow": true, "scopes": ["grpc:mcp"], "url": %q}`, publicURL+"/oauth/authorize?response_type=code&"+client+
			"&redirect_uri="+redirect+"&code_challenge_method=S256&code_challenge="+base64.RawURLEncoding.EncodeToString(challenge[:])).text("location"))
		must(m.t, err)
		return client + "&grant_type=authorization_code&redirect_uri=" + redirect + "&code_verifier=" + verifier + "&code=" + location.Query().Get("code")
	}
	m.expect(probe{Call: endpoint, Args: consent()}, granted, "grpc:mcp")

	used, refresh := consent(), client+"&grant_type=refresh_token&refresh_token="
	first := m.do(endpoint, "%s", used)
	second := m.do(endpoint, "%s", refresh+first.text("refresh_token"))
	m.expect(probe{Call: endpoint, Args: refresh + first.text("refresh_token")}, `{"access_token": %q}`, second.text("access_token"))
	m.expect(probe{Call: endpoint, Args: refresh + second.text("refresh_token")}, granted, "grpc:mcp")
	m.expect(probe{Call: endpoint, Args: used, Lasting: true}, `{"error": "invalid_grant"}`)

	device := m.do("POST /oauth/device_authorization", "%s", client)
	m.do("tokens.DecideDevice", `{"user_code": %q, "allow": true, "subject": "laptop", "scopes": ["grpc:llm"]}`, device.text("user_code"))
	m.expect(probe{Call: endpoint, Args: client + "&grant_type=" + deviceGrant + "&device_code=" + device.text("device_code")}, granted, "grpc:llm")
}

func (m *maker) audit() {
	token := m.token("intruder", "grpc:run", "").text("token")
	if _, err := m.srv.Run(m.t, token, "vault.GetSecret", `{"scope": "global", "key": "model"}`); err == nil {
		m.t.Fatal("anyone may read a secret")
	}
	servertest.Eventually(m.t, "the refusal is recorded", func() bool { return m.do("audit.List", `{"subject": "intruder"}`).text("records.0") != "" })
	m.keep(probe{Call: "audit.List", Args: object("subject", "intruder")}, `{"records": [{"process": "vault.GetSecret", "outcome": "denied"}]}`)
	m.keep(probe{Call: "audit.List", Args: object("process", "vault.RotateKey")}, `{"records": [{"outcome": "ok"}]}`)
	m.keep(probe{Call: "audit.List", Args: object("process", "vault.DeleteSecret")}, `{"records": [{"outcome": "ok"}]}`)
}
