package routes_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"
)

func TestWhoMayCall(t *testing.T) {
	srv := start(t, map[string]string{
		"apis/a/closed.http.yao": api("",
			entry("GET /who", "Who", ""), entry("GET /open", "Who", open), entry("GET /hidden", "_Hidden", open),
			entry("GET /info", "tokens.List", open), entry("GET /widget", "Who", `"guard": "widget-table"`),
		),
		"apis/jwt.http.yao": api(`"guard": "bearer-jwt",`, entry("GET /who", "Who", ""), entry("GET /open", "Who", open)),
	})
	check(t, srv,
		row{request: "GET /api/a/closed/who", status: 401, want: "~missing token"},
		row{request: "GET /api/a/closed/who", headers: bearer(srv.Token(t, "grpc:llm")), status: 403, want: "~process:scripts.s.Who"},
		row{request: "GET /api/a/closed/who", headers: bearer(srv.Token(t, "process:scripts.s.Who")), want: `~["user-`},
		row{request: "GET /api/a/closed/open", headers: bearer(srv.Admin), want: `["route:a.closed",false]`},
		row{request: "GET /api/a/closed/hidden", want: "hidden"},
		row{request: "GET /api/a/closed/info", headers: bearer(srv.Admin), status: 403, want: "~log"},
		row{request: "GET /api/a/closed/widget", status: 501, want: "~widgets"},
		row{request: "GET /api/jwt/who", headers: bearer(srv.Admin), status: 403, want: "~Not Authorized"},
		row{request: "GET /api/jwt/open", want: `["route:jwt",false]`},
	)
}

func TestSessions(t *testing.T) {
	name := func(path, guard string) string {
		return entry("GET "+path, "Echo", `"in": ["$session.name"], "guard": "`+guard+`"`)
	}
	srv := start(t, map[string]string{
		"scripts/g.js": `
			function Login() { Process("session.Set", "name", "Ada", 60, "s1"); return Process("utils.jwt.Make", 1, {}, { sid: "s1" }).token }
			function Remember(name) { Process("session.Set", "name", name) }
			function Guard() { return { sid: "s1", __global: { tenant: 7 } } }`,
		"flows/tenant.flow.yao": `{"nodes": [], "output": {"tenant": "{{$global.tenant}}"}}`,
		"apis/login.http.yao":   api(open, entry("POST /", "scripts.g.Login", "")),
		"apis/s.http.yao": api("",
			name("/bearer", "bearer-jwt"), name("/query", "query-jwt"), name("/cookie", "cookie-jwt"), name("/open", "-"),
			name("/trace", "cookie-trace"), name("/both", "bearer-jwt, cookie-trace"), name("/process", "scripts.g.Guard"), name("/token", ""),
			entry("POST /trace", "scripts.g.Remember", `"in": ["Bo"], "guard": "cookie-trace"`),
			entry("POST /token", "scripts.g.Remember", `"in": ["Cy"]`),
			entry("GET /global", "flows.tenant", `"guard": "scripts.g.Guard"`),
		),
	}, "YAO_JWT_SECRET=a-secret-of-at-least-thirty-two-bytes")
	jwt := row{request: "POST /api/login"}.send(t, srv).body
	cookie, attributes, _ := strings.Cut(row{request: "POST /api/s/trace"}.send(t, srv).header.Get("Set-Cookie"), ";")
	if !strings.HasPrefix(cookie, "sid=") || !strings.Contains(attributes, "HttpOnly") {
		t.Errorf("cookie-trace set %s;%s", cookie, attributes)
	}
	const ada, missing = `["Ada"]`, `{"code":403,"message":"Not Authorized"}`
	token := bearer(srv.Token(t, "grpc:run")) + "\nX-Session-Id: s1"
	check(t, srv,
		row{request: "GET /api/s/bearer", headers: bearer(jwt), want: ada},
		row{request: "GET /api/s/query?__tk=" + jwt, want: ada},
		row{request: "GET /api/s/cookie", headers: "Cookie: __tk=" + jwt, want: ada},
		row{request: "GET /api/s/bearer?__tk=" + jwt, status: 403, want: missing},
		row{request: "GET /api/s/query", headers: bearer(jwt), status: 403, want: missing},
		row{request: "GET /api/s/cookie", status: 403, want: missing},
		row{request: "GET /api/s/bearer", headers: bearer(jwt + "x"), status: 401, want: `~"code":401`},
		row{request: "GET /api/s/query?__tk=x", status: 401, want: `~"code":401`},
		row{request: "GET /api/s/open", headers: "X-Session-Id: s1", want: `[""]`},
		row{request: "GET /api/s/trace", headers: "Cookie: " + cookie, want: `["Bo"]`, wantHeaders: "Set-Cookie:"},
		row{request: "GET /api/s/trace", headers: "Cookie: sid=s1", want: `[null]`},
		row{request: "GET /api/s/both", headers: bearer(jwt) + "\nCookie: " + cookie, want: ada},
		row{request: "GET /api/s/process", want: ada},
		row{request: "GET /api/s/global", want: `{"tenant":7}`},
		row{request: "GET /api/s/token", headers: token, want: `[null]`},
		row{request: "POST /api/s/token", headers: token},
		row{request: "GET /api/s/token", headers: token, want: `["Cy"]`},
	)
}

func TestProcessGuards(t *testing.T) {
	guarded := func(path, guard string) string {
		return entry("POST "+path, "First", `"in": ["passed"], "guard": "`+guard+`"`)
	}
	srv := start(t, map[string]string{
		"scripts/g.js": `
			function Show(path, params, query, body, headers, raw) {
				throw new Exception(JSON.stringify([path, params, query, body, headers["X-A"], raw]), 418)
			}
			function Signed(path, params, query, body, headers, raw, base64) {
				const sum = raw === null ? Process("crypto.HmacWith", { value: "base64" }, base64, "key") : Process("crypto.Hmac", "SHA256", raw, "key")
				if (sum !== headers["X-Signature"][0]) throw new Exception("bad signature", 401)
			}
			function No() { return false }`,
		"apis/g.http.yao": api("",
			guarded("/show/:id", "scripts.g.Show"), guarded("/hook", "scripts.g.Signed"), guarded("/no", "scripts.g.No"),
			guarded("/second", "scripts.s.First, scripts.s.Taken"), guarded("/missing", "scripts.g.Gone"),
		),
	})
	for _, tt := range []struct{ headers, body, want string }{
		{asJSON, `{ "a": 1 }`, `{"a":1},["1"],"{ \"a\": 1 }"]`},
		{asJSON, `{`, `null,["1"],"{"]`},
		{"Content-Type: text/plain", `[]`, `"[]",["1"],"[]"]`},
	} {
		res := row{request: "POST /v1/api/g/show/7?q=2", headers: tt.headers + "\nX-A: 1", body: tt.body}.send(t, srv)
		var got struct{ Message string }
		if want := `["/api/g/show/:id",{"id":"7"},{"q":["2"]},` + tt.want; json.Unmarshal([]byte(res.body), &got) != nil || got.Message != want || res.status != 418 {
			t.Errorf("got %d %s, want %s", res.status, got.Message, want)
		}
	}
	for _, body := range []string{"", "\uFEFF{ \"é\\u00e9😀\" : 1.0 }\r\n", "\x00\u2028<&>", "\xff\xfe\x00", "\xed\xa0\x80"} {
		mac := hmac.New(sha256.New, []byte("key"))
		mac.Write([]byte(body))
		headers := asJSON + "\nX-Signature: " + hex.EncodeToString(mac.Sum(nil))
		check(t, srv,
			row{name: body, request: "POST /api/g/hook", headers: headers, body: body, want: "passed"},
			row{name: body, request: "POST /api/g/hook", headers: headers, body: body + " ", status: 401, want: "~bad signature"},
		)
	}
	check(t, srv,
		row{request: "POST /api/g/no", status: 403, want: "~Not Authorized"},
		row{request: "POST /api/g/second", status: 409, want: "~taken"},
		row{request: "POST /api/g/missing", status: 404, want: "~cannot call its process or guard"},
	)
}

// A guard is shown no text of a body that is not UTF-8, so the process must get no field of it.
func TestNoFieldPassesAGuardUnseen(t *testing.T) {
	srv := start(t, map[string]string{
		"scripts/g.js": `
			function NoAdmin(path, params, query, body) { return !JSON.stringify(body).includes("admin") }
			function Signed(path, params, query, body, headers, raw) { return headers["X-Signature"][0] === Process("crypto.Hmac", "SHA256", raw, "key") }`,
		"apis/g.http.yao": api(`"guard": "scripts.g.NoAdmin",`,
			entry("POST /json", "First", `"in": ["$payload.role"]`), entry("POST /form", "First", `"in": ["$form.role"]`),
			entry("POST /text", "First", `"in": [":body"]`), entry("POST /hook", "First", `"in": ["$form.role"], "guard": "scripts.g.Signed"`),
		),
	})
	const form = "Content-Type: application/x-www-form-urlencoded"
	kind, large := multipartBody("role", "", strings.Repeat("a", 1<<20))
	ofNothing := "\nX-Signature: " + hex.EncodeToString(hmac.New(sha256.New, []byte("key")).Sum(nil))
	check(t, srv,
		row{request: "POST /api/g/json", headers: asJSON, body: `{"role":"user"}`, want: "user"},
		row{request: "POST /api/g/json", headers: asJSON, body: `{"role":"admin"}`, status: 403, want: "~Not Authorized"},
		row{request: "POST /api/g/json", headers: asJSON, body: "{\"role\":\"admin\",\"x\":\"\xff\"}", status: 400, want: "~not UTF-8"},
		row{request: "POST /api/g/form", headers: form, body: "role=admin&x=\xff", status: 400, want: "~not UTF-8"},
		row{request: "POST /api/g/text", body: "admin\xff", status: 400, want: "~not UTF-8"},
		row{request: "POST /api/g/form", headers: form, body: "role=caf%E9", want: "caf\uFFFD"},
		row{name: "an empty body's signature", request: "POST /api/g/hook", headers: kind + ofNothing, body: large, status: 500, want: failed},
	)
}

func TestCrossOrigin(t *testing.T) {
	srv := start(t, map[string]string{"apis/c.http.yao": api("",
		entry("PUT /a", "Who", `"guard": "bearer-jwt,cross-origin"`), entry("GET /a", "Who", `"guard": "cross-origin"`), entry("POST /a", "Who", open),
	)})
	const asks = "Origin: https://a.example\nAccess-Control-Request-Headers: authorization\nAccess-Control-Request-Method: "
	const allowed = "Access-Control-Allow-Origin: *\nAccess-Control-Allow-Credentials:"
	check(t, srv,
		row{request: "OPTIONS /api/c/a", headers: asks + "PUT", status: 204,
			wantHeaders: allowed + "\nAccess-Control-Allow-Methods: PUT\nAccess-Control-Allow-Headers: authorization"},
		row{request: "OPTIONS /api/c/a", headers: asks + "POST", status: 405, want: "~OPTIONS", wantHeaders: "Access-Control-Allow-Origin:"},
		row{request: "PUT /api/c/a", status: 403, want: "~Not Authorized", wantHeaders: allowed},
		row{request: "GET /api/c/a", want: "~route:c", wantHeaders: allowed},
		row{request: "POST /api/c/a", want: "~route:c", wantHeaders: "Access-Control-Allow-Origin:"},
	)
}

func TestIsolation(t *testing.T) {
	const in = `"in": ["$header.Cookie", "$header.Authorization", "$header.X-Key", "$header.X-Refresh-Token"]`
	srv := start(t, map[string]string{"apis/i.http.yao": api("",
		entry("GET /open", "Echo", open+in), entry("GET /token", "Echo", in),
		entry("POST /set", "First", open+`"in": [":payload"], "out": {"body": "ok", "type": "text/html", "headers": {
			"set-cookie": "{{cookies}}", "Content-Security-Policy": "sandbox allow-same-origin", "X-Content-Type-Options": "", "Content-Length": "1"}}`),
	)})
	const sandbox = "X-Content-Type-Options: nosniff\nContent-Security-Policy: sandbox allow-scripts allow-forms allow-popups allow-modals allow-downloads"
	secrets := bearer(srv.Admin) + "\nCookie: yaogate_s=1; a=2;__Host-yaogate_s=3; t=" + srv.Admin + "\nX-Key: " + srv.Admin + "\nX-Refresh-Token: ygt_r_1"
	check(t, srv,
		row{request: "GET /api/i/open", headers: secrets, want: `["a=2","","",""]`, wantHeaders: sandbox},
		row{request: "GET /api/i/token", headers: secrets, want: `["a=2","","",""]`, wantHeaders: sandbox},
		row{request: "GET /api/i/open", headers: bearer("a.bygt_c"), want: `["","Bearer a.bygt_c","",""]`},
		row{request: "GET /api/i/none", status: 404, want: "~no route", wantHeaders: sandbox},
		row{request: "POST /api/i/set", headers: asJSON, body: `{"cookies": ["yaogate_s=1", "\n yaogate_s=1", "=yaogate_s=1", "a=1"]}`,
			want: "ok", wantHeaders: "Set-Cookie: a=1\n" + sandbox + "|sandbox allow-same-origin"},
	)
}

const failed = `{"code":500,"message":"this route failed: the gateway's log says why"}`

func failingApp() map[string]string {
	return map[string]string{
		"scripts/bad.ts":    `export function F( { secret`,
		"scripts/a (1).js":  `function F() { null.x }`,
		"apis/bad.http.yao": `{"paths": [secret`,
		"apis/f.http.yao": api("",
			entry("GET /crash", "Crash", open), entry("GET /token", "Crash", ""), entry("GET /bad", "scripts.bad.F", open),
			entry("GET /nested", "Nested", open+`"in": ["$query.p"]`), entry("GET /orm", "models.user.Get", open),
		),
	}
}

func TestStrangersSeeNoSource(t *testing.T) {
	srv := start(t, failingApp())
	const unloaded = `{"code":412,"message":"a file that this route needs did not load: the gateway's log says why"}`
	check(t, srv,
		row{request: "GET /api/f/crash", status: 500, want: failed},
		row{request: "GET /api/f/nested?p=scripts.a+(1).F", status: 500, want: failed},
		row{request: "GET /api/f/bad", status: 412, want: unloaded},
		row{request: "GET /api/f/nested?p=scripts.bad.F", status: 500, want: failed},
		row{request: "GET /api/bad/x", status: 412, want: unloaded},
		row{request: "GET /api/bad/x", headers: bearer(srv.Token(t, "grpc:run")), status: 412, want: unloaded},
		row{request: "GET /api/bad/x", headers: bearer(srv.Admin), status: 412, want: "~apis/bad.http.yao:1:"},
		row{request: "GET /api/f/orm", status: 501, want: "~ORM"},
	)
	if !strings.Contains(srv.Log(), "boom (scripts/s.ts:8:") {
		t.Error("the throw's place was not logged")
	}
	check(t, srv, row{request: "GET /api/f/token", headers: bearer(srv.Token(t, "grpc:run")), status: 500, want: "~scripts/s.ts:8:"})
}

func TestDevelopmentShowsSource(t *testing.T) {
	check(t, start(t, failingApp(), "YAO_ENV=development"),
		row{request: "GET /api/f/crash", status: 500, want: "~scripts/s.ts:8:"},
		row{request: "GET /api/f/nested?p=sql.none.Query", status: 404, want: "~sql.none.Query"},
		row{request: "GET /api/bad/x", status: 412, want: "~apis/bad.http.yao:1:"},
	)
}

func TestStrangersGetAnswersButNotAccidents(t *testing.T) {
	srv := start(t, map[string]string{
		"app.yao":                `{"approvals": [{"process": "utils.str.UUID", "timeout": "1s"}]}`,
		"connectors/db.conn.yao": `{"type": "sqlite3", "options": {"dsn": "a.db"}}`,
		"flows/bad.flow.yao":     `{"nodes": [{"process": "sql.db.Query", "args": [{"sql": "SELEC 1"}]}]}`,
		"flows/taken.flow.yao":   `{"nodes": [{"process": "scripts.s.Taken"}]}`,
		"scripts/n.ts": `
			export function SQL() { Process("sql.db.Query", { sql: "SELECT * FROM private_table" }) }
			export function Long() { Process("sql.db.Query", { sql: "SELECT " + "é".repeat(5000) }) }
			export async function Async() { await Promise.all([Process.async("sql.none.Query")]) }
			export function Rethrown() { try { SQL() } catch (e) { try { Process("a.b") } catch {} throw e } }
			export function Caught() { try { SQL() } catch (e) { throw new Exception("no such list", 400) } }
			export function Own() { throw new Exception("ours", 500) }
			export function JWT() { Process("utils.jwt.Verify", "x") }
			export function Tool() {}
			Tool.tool = { input: { type: "object", required: ["sku"] } }`,
		"apis/n.http.yao": api(open,
			entry("GET /run", "Nested", `"in": ["$query.p"]`), entry("GET /sql", "scripts.n.SQL", ""), entry("GET /flow", "flows.bad", ""),
			entry("GET /guarded", "Echo", `"guard": "scripts.n.SQL"`), entry("GET /tool", "scripts.n.Tool", `"in": [{}]`),
		),
	}, "YAO_JWT_SECRET="+strings.Repeat("s", 32))
	for _, path := range []string{
		"sql", "flow", "guarded", "run?p=sql.none.Query", "run?p=flows.bad", "run?p=scripts.n.SQL",
		"run?p=scripts.n.Long", "run?p=scripts.n.Async", "run?p=scripts.n.Rethrown", "run?p=scripts.n.Tool",
	} {
		check(t, srv, row{request: "GET /api/n/" + path, status: 500, want: failed})
	}
	if !strings.Contains(srv.Log(), "private_table") {
		t.Error("the cause was not logged")
	}
	check(t, srv,
		row{request: "GET /api/n/run?p=scripts.s.Taken", status: 409, want: "~taken"},
		row{request: "GET /api/n/run?p=flows.taken", status: 409, want: "~taken"},
		row{request: "GET /api/n/run?p=scripts.n.Caught", status: 400, want: "~no such list"},
		row{request: "GET /api/n/run?p=scripts.n.Own", status: 500, want: "~ours"},
		row{request: "GET /api/n/run?p=scripts.n.JWT", status: 401, want: "~sign in"},
		row{request: "GET /api/n/run?p=utils.throw.Forbidden", status: 403, want: "~Forbidden"},
		row{request: "GET /api/n/run?p=utils.str.UUID", status: 403, want: "~timed out"},
		row{request: "GET /api/n/tool", status: 400, want: "~sku"},
	)
}

func TestScriptsReadTheGlobalAndSessionsAreFree(t *testing.T) {
	srv := start(t, map[string]string{
		"scripts/g.ts": `export const Guard = () => ({ __global: { role: "buyer" } })
			export const Role = () => Process("system.Info").global.role`,
		"apis/g.http.yao": api("",
			entry("GET /role", "scripts.g.Role", `"guard": "scripts.g.Guard"`),
			entry("GET /session", "Echo", `"in": ["$session.a", "$session.b", "':query'"]`),
		),
	})
	var minted struct{ Token string }
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", `{"scopes": ["grpc:run"], "calls_per_minute": 1}`)), &minted); err != nil {
		t.Fatal(err)
	}
	headers := bearer(minted.Token) + "\nX-Session-Id: s"
	check(t, srv,
		row{request: "GET /api/g/role", want: "buyer"},
		row{request: "GET /api/g/session", headers: headers, want: `[null,null,":query"]`},
		row{request: "GET /api/g/session", headers: headers, status: 429, want: "~rate limit"},
	)
}
