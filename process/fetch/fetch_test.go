package fetch_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestWebGlobals(t *testing.T) {
	t.Parallel()
	a, b := startRemote(t), startRemote(t)
	t.Run("yaogate", func(t *testing.T) {
		source, err := os.ReadFile("testdata/web.js")
		if err != nil {
			t.Fatal(err)
		}
		srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/web.js": string(source)}})
		if got := srv.MustRun(t, "scripts.web.Failures", fmt.Sprintf("[%q,%q]", a.URL, b.URL)); got != "[]" {
			t.Error(got)
		}
	})
	t.Run("node", func(t *testing.T) {
		node := servertest.Need(t, "node", "install Node 20 or later")
		if got, err := exec.CommandContext(t.Context(), node, "testdata/web.js", a.URL, b.URL).Output(); string(got) != "[]\n" {
			t.Errorf("%s %v", got, err)
		}
	})
}

const helpers = `
function sent(r) { return [r.data.method, r.data.headers["Content-Type"], r.data.body] }
function lines(url, verdict) {
  const seen = [], r = http.Stream("GET", url, (line) => { seen.push(Process("scripts.t.Same", line)); return verdict })
  return [seen, r.status, r.message]
}
async function hanging(n) { while (await (await fetch(A + "/hanging")).json() !== n) await new Promise((r) => setTimeout(r, 5)) }
function Same(v) { return v }
function Verdict(line) { if (line === "throw") throw new Exception("no", 409); return Number(line) }
`

func TestScripts(t *testing.T) {
	t.Parallel()
	a, b := startRemote(t), startRemote(t)
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	t.Cleanup(untrusted.Close)
	const form, multi = `{"content-type": "application/x-www-form-urlencoded"}`, `{"Content-Type": "multipart/form-data"}`

	tests := []struct{ name, body, want string }{
		{"result", `const r = http.Get(A + "/reply", {status: 404, type: "application/json", body: '\ufeff{"z":1,"message":"gone"}'}); return {...r, headers: r.headers["X-Twice"]}`,
			`{"status":404,"code":404,"data":{"z":1,"message":"gone"},"headers":["1","2"],"message":"gone"}`},
		{"other data is base64", `return ["", "{"].flatMap((body) => ["text/html", "application/json"].map((type) => http.Get(A + "/reply", {body, type}).data))`, `[null,null,"ew==","ew=="]`},
		{"queries", `return [{b: "x &", a: [1, true], none: null}, "?a=é #", ["a=1", {a: 2}], new URLSearchParams("a=1&a=2")].map((q) => decodeURI(http.Get(A + "/echo?z=0", q).data.uri))`,
			`["/echo?z=0&b=x+%26&a=1&a=true","/echo?z=0&a=é %23","/echo?z=0&a=1&a=2","/echo?z=0&a=1&a=2"]`},
		{"odd path", `return http.Get(A + "/echo/a%2Fb|100%").data.uri`, `"/echo/a%2Fb%7C100%25"`},
		{"headers", `return [{"x-a": 1}, [{"X-A": "1"}, {"X-A": ["2", "3"]}], new Headers({"X-A": "4"})].map((h) => http.Get(A + "/echo", null, h).data.headers["X-A"])`, `["1","1|2|3","4"]`},
		{"the URL names the host", `return http.Get(A + "/echo", null, {Host: "b.test"}).data.headers.Host === new URL(A).host`, `true`},
		{"JSON by default", `return ["Post", "Put", "Patch", "Delete"].map((m) => sent(http[m](A + "/echo", {b: 1, a: 2})).join(" ").replace("application/json; charset=utf-8", "json"))`,
			`["POST json {\"b\":1,\"a\":2}","PUT json {\"b\":1,\"a\":2}","PATCH json {\"b\":1,\"a\":2}","DELETE json {\"b\":1,\"a\":2}"]`},
		{"argument order", `return [http.Post(A + "/echo", 1, null, "q", {A: 1}), http.Put(A + "/echo", 1, "q", {A: 1}), http.Send("PUT", A + "/echo", 1, "q", {A: 1})].map((r) => r.data.uri + r.data.headers.A)`, `["/echo?q1","/echo?q1","/echo?q1"]`},
		{"Send is text", `return [sent(http.Send("put", A + "/echo", "é")), sent(http.Send("GET", A + "/echo", "dropped"))]`, `[["PUT","text/plain","é"],["GET",null,""]]`},
		{"bytes", `return sent(http.Put(A + "/echo", new Uint8Array([97, 98])))`, `["PUT","application/octet-stream","ab"]`},
		{"form", `return [{a: "b c", n: 1}, "x=%20"].map((body) => http.Put(A + "/echo", body, null, ` + form + `).data.body)`, `["a=b+c&n=1","x=%20"]`},
		{"files", `return http.Post(A + "/upload", {n: 1}, {doc: "/in/é.txt"}).data`, `["n::1","doc:é.txt:hello"]`},
		{"multipart", `return [{n: 1}, "in/é.txt"].map((body) => http.Post(A + "/upload", body, null, null, ` + multi + `).data)`, `[["n::1"],["file:é.txt:hello"]]`},
		{"missing file", `const r = http.Post(A + "/upload", null, {doc: "none.txt"}); return [r.status, r.message.includes("none.txt")]`, `[0,true]`},
		{"network failure", `return http.Get(A.replace("//", "//me:secret@") + "/drop?key=secret")`,
			`{"status":0,"code":0,"data":null,"headers":{},"message":"the request to ` + a.URL + ` failed: the server closed the connection early"}`},
		{"half a body", `return http.Get(A + "/drop?body=a").status`, `0`},
		{"TLS is verified", `const r = http.Get("` + untrusted.URL + `"); return [r.status, /certificate.*SSL_CERT_FILE/.test(r.message)]`, `[0,true]`},
		{"bad input", `return [http.Get("nowhere"), http.Get(A, 7), http.Get(A, null, "a"), http.Get(A, null, {A: "b\r\nC: d"}), http.Send("GET /", A)].map((r) => r.status + r.message.slice(0, 14))`,
			`["0the URL is not","0the query must","0the headers mu","0the header A h","0\"GET /\" is not"]`},
		{"credentials stay with their origin", `return [A, B].map((to) => http.Get(A.replace("//", "//me:p%40@") + "/redirect", {to: to + "/echo"}, {Cookie: "c", "X-Api-Key": "k", "X-B": "b"}).data.headers).map((h) => [h.Authorization, h.Cookie, h["X-Api-Key"], h["X-B"], h.Referer])`,
			`[["Basic bWU6cEA=","c","k","b",null],[null,null,null,"b",null]]`},

		{"stream", `return lines(A + "/reply?status=201&body=a%0D%0A%0Ab", 1)`, `[["a","","b"],201,""]`},
		{"stream sends", `let r; http.Stream("POST", A + "/echo", (line) => { r = JSON.parse(line) }, "b", "q", {A: 1}); return [r.body, r.uri, r.headers.A, r.headers["Content-Type"]]`, `["b","/echo?q","1","text/plain"]`},
		{"stream stops", `const r = lines(A + "/hang?body=a%0Ab%0A", 0); await hanging(0); return r`, `[["a"],200,""]`},
		{"stream fails", `return lines(A + "/reply?body=a%0Ab", -1)`, `[["a"],0,"the handler returned -1"]`},
		{"stream breaks", `return lines(A + "/drop?body=a%0Ahalf", 1).slice(0, 2)`, `[["a"],0]`},
		{"stream to a process", `return ["1\n1", "1\n0\nthrow", "-1\nthrow", "1\nthrow"].map((body) => { try { return Process("http.Stream", "GET", A + "/reply", "scripts.t.Verdict", null, {body}).status } catch (e) { return e.code } })`, `[200,200,0,409]`},
		{"stream as chunks", `const all = []; for await (const c of Process.stream("http.Stream", "GET", A + "/reply?body=a%0Ab")) all.push(c.status ?? c); return all`, `[200,"a","b"]`},

		{"long URLs", `return [A + "/", A + "/?", "data:,"].map((start) => URL.canParse(start.padEnd(8193, "a")))`, `[false,true,true]`},
		{"abort ends the request", `const c = new AbortController(), p = fetch(A + "/hang", {signal: c.signal}).catch((e) => e.name); await hanging(1); c.abort(); await hanging(0); return p`, `"AbortError"`},
		{"fetch says why", `return fetch(A + "/drop?key=secret").catch(String)`, `"TypeError: fetch failed: the request to ` + a.URL + ` failed: the server closed the connection early"`},
		{"fetch takes a mock's partial result", `const all = []; for (const result of [null, {status: 404}, {body: {a: 1}}, {body_base64: "YQ=="}]) { globalThis.__start = () => [Promise.resolve(result), () => {}]; const r = await fetch(A); all.push(r.status + await r.text()) } return all`,
			`["200","404","200{\"a\":1}","200a"]`},
		{"fetch wants no object", `return fetch(A, {method: "POST", body: {}}).catch((e) => e.message.includes("JSON.stringify"))`, `true`},
	}
	script := fmt.Appendf(nil, "const A = %q, B = %q\n%s", a.URL, b.URL, helpers)
	for i, tt := range tests {
		script = fmt.Appendf(script, "async function T%d() { %s }\n", i, tt.body)
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/t.js": string(script), "data/in/é.txt": "hello"}})
	for i, tt := range tests {
		if got, err := srv.Run(t, srv.Admin, fmt.Sprint("scripts.t.T", i), ""); got != tt.want {
			t.Errorf("%s: got %s %v, want %s", tt.name, got, err, tt.want)
		}
	}
}

func allowing(hosts ...string) string {
	return `{"outbound": {"allow": ["` + strings.Join(hosts, `", "`) + `"]}}`
}

func TestDirectCalls(t *testing.T) {
	t.Parallel()
	listed, unlisted := startRemote(t), startRemote(t)
	srv := servertest.Start(t, servertest.Config{
		Settings: map[string]string{"max-message": "64KiB"},
		Files: map[string]string{
			"app.yao": allowing(listed.host), "data/a.txt": "hello", "data/big.txt": strings.Repeat("a", 40_000),
			"scripts/t.js": `function Stop() { return 0 }; function _Private() {}`,
		},
	})
	narrow, wide := srv.Token(t, "process:http.*"), srv.Token(t, "process:http.*", "process:fs.*", "grpc:run")
	urls := strings.NewReplacer("LISTED", listed.URL, "OTHER", unlisted.URL, "PORT", strings.TrimPrefix(unlisted.host, "127.0.0.1:"))
	tests := []struct {
		token, name, args string
		code              codes.Code
		want              string
	}{
		{srv.Token(t, "grpc:run"), "Get", `["LISTED/echo"]`, codes.PermissionDenied, "process:http.Get"},
		{narrow, "Get", `["LISTED/reply?type=application/json&body=9007199254740993"]`, codes.OK, `"data":9007199254740993`},
		{narrow, "Post", `["LISTED/echo", 9007199254740993]`, codes.OK, `"body":"9007199254740993"`},
		{narrow, "Fetch", `{"url":"LISTED/reply?status=500&body=%FF"}`, codes.OK, `"body_base64":"/w=="`},

		{srv.Admin, "Get", `["OTHER/echo"]`, codes.PermissionDenied, "outbound.allow"},
		{narrow, "Fetch", `{"url":"http://localhost:PORT"}`, codes.PermissionDenied, "localhost is a loopback"},
		{narrow, "Put", `["http://0x7f.1:PORT"]`, codes.PermissionDenied, "loopback"},
		{narrow, "Send", `["GET", "http://[::ffff:127.0.0.1]:PORT"]`, codes.PermissionDenied, "loopback"},
		{narrow, "Get", `["LISTED/redirect?to=OTHER/echo"]`, codes.PermissionDenied, "loopback"},
		{wide, "Stream", `["GET", "OTHER", "scripts.t.Stop"]`, codes.PermissionDenied, "loopback"},

		{narrow, "Post", `["LISTED/upload", null, {"f":"a.txt"}]`, codes.PermissionDenied, "fs.data.ReadFileBuffer"},
		{wide, "Post", `["LISTED/upload", null, {"f":"a.txt"}]`, codes.OK, "f:a.txt:hello"},
		{wide, "Post", `["LISTED/upload", null, {"f":"big.txt","g":"big.txt"}]`, codes.OK, "the upload is over the limit"},
		{narrow, "Stream", `["GET", "LISTED/reply", "scripts.t.Stop"]`, codes.PermissionDenied, "scripts.t.Stop"},
		{wide, "Stream", `["GET", "LISTED/reply", "scripts.t._Private"]`, codes.NotFound, "_Private"},
		{wide, "Stream", `["GET", "LISTED/hang?body=a%0A", "scripts.t.Stop"]`, codes.OK, `"status":200`},
		{wide, "Stream", `["GET", "LISTED/gzip?size=20000", "scripts.t.Stop"]`, codes.OK, "is over the limit of 10922 bytes"},
		{wide, "Stream", `["GET", "LISTED/reply"]`, codes.InvalidArgument, "third argument"},

		{narrow, "Fetch", `{"url":"ftp://me:secret@127.0.0.1:PORT/?secret"}`, codes.InvalidArgument, "http://"},
		{narrow, "Fetch", `{"url":"LISTED/redirect?to=ftp://127.0.0.1:PORT/?secret"}`, codes.Unavailable, "not an http or https URL"},
		{narrow, "Fetch", `{"url":"LISTED/drop?secret"}`, codes.Unavailable, "closed the connection"},
		{narrow, "Fetch", `{"url":"LISTED/` + strings.Repeat("é", 2000) + `"}`, codes.InvalidArgument, "8192 before its query"},
		{narrow, "Fetch", `{"url":"LISTED/?` + strings.Repeat("é", (64<<10)/len("%C3%A9")) + `"}`, codes.InvalidArgument, "65536 bytes"},
		{narrow, "Fetch", `{"url":"LISTED/header?size=262144"}`, codes.Unavailable, "exceeded 262144 bytes"},
		{narrow, "Fetch", `{"url":"LISTED","method":"connect"}`, codes.InvalidArgument, "CONNECT"},
		{narrow, "Fetch", `{"url":"LISTED","headers":{"A":"secret\nB: c"}}`, codes.InvalidArgument, "line break"},
		{narrow, "Fetch", `{"url":"LISTED","headers":{"A: secret":""}}`, codes.InvalidArgument, "header name"},
		{narrow, "Fetch", `{"url":"LISTED","body":"a","body_base64":"YQ=="}`, codes.InvalidArgument, "not both"},
		{narrow, "Fetch", `{"url":"LISTED","redirect":"never"}`, codes.InvalidArgument, "manual"},

		{narrow, "Fetch", `{"url":"LISTED/gzip?size=48000"}`, codes.OK, `"body":"aaa`},
		{narrow, "Fetch", `{"url":"LISTED/gzip?size=1000000"}`, codes.ResourceExhausted, "http.Stream"},
		{narrow, "Fetch", `{"url":"LISTED/reply?body=%00&times=48000"}`, codes.OK, `"body_base64":"AAAA`},
		{narrow, "Get", `["LISTED/reply?body=a&times=48000"]`, codes.OK, `"data":"YWFh`},
		{narrow, "Get", `["LISTED/reply?body=a&times=49100"]`, codes.OK, `"status":0`},
		{narrow, "Get", `["LISTED/reply", {"type":"application/json","body":"{\"message\":\"` + strings.Repeat("m", 40_000) + `\"}"}]`, codes.OK, `"message":""}`},
	}
	for _, tt := range tests {
		out, err := srv.Run(t, tt.token, "http."+tt.name, urls.Replace(tt.args))
		got := out + status.Convert(err).Message()
		if status.Code(err) != tt.code || !strings.Contains(got, tt.want) || strings.Contains(got, "secret") {
			t.Errorf("%s %.100s: got %v %.300s, want %v with %q", tt.name, tt.args, status.Code(err), got, tt.code, tt.want)
		}
	}
	if n := unlisted.requests.Load(); n > 0 {
		t.Errorf("the unlisted server got %d requests", n)
	}
}

func TestGuardFollowsReloadsAndSharesNoConnection(t *testing.T) {
	t.Parallel()
	a := startRemote(t)
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/t.js": `function Get(url) { return http.Get(url).status }`}})
	args := fmt.Sprintf(`["%s/echo"]`, a.URL)
	direct := func() codes.Code {
		_, err := srv.Run(t, srv.Admin, "http.Get", args)
		return status.Code(err)
	}
	if got := srv.MustRun(t, "scripts.t.Get", args); got != "200" || direct() != codes.PermissionDenied {
		t.Fatalf("the script got %s, and then a direct call %v", got, direct())
	}
	srv.Write(t, "app.yao", allowing("127.0.0.0/8"))
	servertest.Eventually(t, "the range is allowed", func() bool { return direct() == codes.OK })

	srv.Write(t, "app.yao", allowing("127.0.0.0/88"))
	servertest.Eventually(t, "the bad entry is reported", func() bool { return strings.Contains(srv.Log(), "app.yao:1:25: outbound.allow cannot hold") })
	if got := direct(); got != codes.OK {
		t.Errorf("the last good list gives %v", got)
	}
	srv.Write(t, "app.yao", "{}")
	servertest.Eventually(t, "the pooled connection is given up", func() bool { return direct() == codes.PermissionDenied })
}

func TestProxyServesOnlyTheApp(t *testing.T) {
	t.Parallel()
	proxy, target := startRemote(t), startRemote(t)
	srv := servertest.Start(t, servertest.Config{
		Env:   []string{"HTTP_PROXY=" + proxy.URL},
		Files: map[string]string{"app.yao": allowing(proxy.host), "scripts/t.js": `function Get(url) { return http.Get(url).status }`},
	})
	// Go never proxies 127.0.0.1, so this spells the same server another way.
	args := fmt.Sprintf(`["%s/echo"]`, strings.Replace(target.URL, "127.0.0.1", "0.0.0.0", 1))
	if _, err := srv.Run(t, srv.Admin, "http.Get", args); status.Code(err) != codes.PermissionDenied {
		t.Errorf("a direct call gave %v", err)
	}
	if got := srv.MustRun(t, "scripts.t.Get", args); got != "200" || proxy.requests.Load() != 1 || target.requests.Load() != 0 {
		t.Errorf("the script got %s; the proxy had %d requests and the target %d", got, proxy.requests.Load(), target.requests.Load())
	}
}
