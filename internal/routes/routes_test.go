package routes_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestMatching(t *testing.T) {
	full := `"in": [":fullpath"]`
	srv := start(t, map[string]string{
		"apis/Shop/v1.2.http.yao": "\uFEFF// saved on Windows\r\n" + api(open, entry("get /é", "First", full)),
		"apis/root.http.json":     api(open+`"group": "/",`, entry("GET /", "First", full)),
		"apis/m.http.jsonc": api(open+`"group": "g/h",`,
			entry("GET /*all", "Echo", `"in": ["$param.all"]`),
			entry("GET /:a/:b", "Echo", `"in": ["$param.a", "$param.b"]`),
			entry("GET /x/:b", "First", full),
			entry("GET /x/y", "First", full),
			entry("HEAD /x/y", "Taken", ""),
			entry("ANY /any", "Value", `"in": [":payload"]`),
			entry("PUT /m", "First", `"in": ["put"]`), entry("PATCH /m", "First", `"in": ["patch"]`),
			entry("DELETE /m", "First", `"in": ["delete"]`), entry("OPTIONS /m", "First", `"in": ["options"]`),
		),
	})
	check(t, srv,
		row{request: "GET /api/shop/v1_2/%C3%A9", want: "/api/shop/v1_2/é"},
		row{request: "GET /api", want: "/api"},
		row{request: "GET /api/g/h/x/y", want: "/api/g/h/x/y"},
		row{request: "GET /v1/api/g/h/x/y/", want: "/api/g/h/x/y"},
		row{request: "GET /api/g/h/x%2Fy", want: "/api/g/h/x/y"},
		row{request: "GET /api/g/h/x/z", want: "/api/g/h/x/:b"},
		row{request: "GET /api/g/h/a%20b/%22", want: `["a b","\""]`},
		row{request: "GET /api/g/h/a/b/c/", want: `["/a/b/c/"]`},
		row{request: "GET /api/g/h", want: `["/"]`},
		row{request: "GET /api/g/h/a/%2e%2e/x/y", status: 400, want: "~segment"},
		row{request: "HEAD /api/g/h/x/y", status: 409},
		row{request: "HEAD /api/g/h/x/z", wantHeaders: "Content-Length: 13"},
		row{request: "PATCH /api/g/h/any", headers: asJSON, body: `{"value":1}`, want: "1"},
		row{request: "PUT /api/g/h/m", want: "put"},
		row{request: "PATCH /api/g/h/m", want: "patch"},
		row{request: "DELETE /v1/api/g/h/m", want: "delete"},
		row{request: "OPTIONS /api/g/h/m", want: "options"},
		row{request: "POST /api/g/h/m", status: 405, want: "~POST", wantHeaders: "Allow: GET, PUT, PATCH, DELETE, OPTIONS"},
		row{request: "GET /api/none", status: 404, want: "~/openapi.json"},
	)
}

func TestBindings(t *testing.T) {
	srv := start(t, map[string]string{"apis/b.http.yao": api(open,
		entry("POST /absent", "Echo", `"in": ["$query.x", "$form.x", "$header.X", "$payload.x", "$session.x", ":payload", ":query", ":form", ":body"]`),
		entry("POST /literal", "Echo", `"in": ["text", 7, {"b": 1, "a": [null]}, null, "$5", ":nope"]`),
		entry("POST /query", "Echo", `"in": ["$query.a", ":query", "$header.x-one"]`),
		entry("POST /headers", "First", `"in": [":headers"]`),
		entry("POST /context", "First", `"in": [":context"]`),
		entry("POST /payload", "Echo", `"in": [":payload", "$payload.n", "$payload.0"]`),
		entry("POST /exact", "encoding.json.Encode", `"in": [":payload"]`),
		entry("POST /form", "Echo", `"in": ["$form.a", ":form"]`),
		entry("POST /body", "First", `"in": [":body"]`),
		entry("POST /orm", "Echo", `"in": [":params"]`),
	)})
	const form = "Content-Type: application/x-www-form-urlencoded"
	kind, parts := multipartBody("a", "", "x y")
	check(t, srv,
		row{request: "POST /api/b/absent", want: `["","","","","",{},{},{},""]`},
		row{request: "POST /api/b/literal", want: `["text",7,{"b":1,"a":[null]},null,"$5",":nope"]`},
		row{request: "POST /api/b/query?a=1&a=%C3%A9", headers: "X-One: v", want: `["1",{"a":["1","é"]},"v"]`},
		row{request: "POST /api/b/headers", headers: "X-Two: a\nX-Two: b", want: `~"X-Two":["a","b"]`},
		row{request: "POST /api/b/context?q=1", want: `~"method":"POST","params":{},"path":"/api/b/context","query":{"q":["1"]},"remote_addr":"127.0.0.1:`},
		row{request: "POST /api/b/payload", headers: asJSON, body: `{"z":1,"n":[2]}`, want: `[{"z":1,"n":[2]},[2],""]`},
		row{name: "BOM", request: "POST /api/b/payload", headers: "Content-Type: Application/X+JSON; charset=utf-8", body: "\uFEFF {\"n\":null}\r\n", want: `[{"n":null},null,""]`},
		row{name: "repeated", request: "POST /api/b/payload", headers: asJSON, body: `{"n":1,"n":2}`, want: `[{"n":2},2,""]`},
		row{name: "array", request: "POST /api/b/payload", headers: asJSON, body: `[1]`, want: `[{},"",""]`},
		row{name: "other type", request: "POST /api/b/payload", body: `{"n":1}`, want: `[{},"",""]`},
		row{name: "empty", request: "POST /api/b/payload", headers: asJSON, want: `[{},"",""]`},
		row{name: "malformed", request: "POST /api/b/payload", headers: asJSON, body: `{"n":1},2`, status: 400, want: "~not valid JSON"},
		row{request: "POST /api/b/exact", headers: asJSON, body: `{"z":9007199254740993,"a":1}`, want: `{"z":9007199254740993,"a":1}`},
		row{request: "POST /api/b/form?a=q", headers: form, body: "a=x+y&a=2", want: `["x y",{"a":["x y","2"]}]`},
		row{request: "POST /api/b/form", headers: kind, body: parts, want: `["x y",{"a":["x y"]}]`},
		row{request: "POST /api/b/form", headers: form, body: "a=%zz", status: 400, want: "~not valid"},
		row{request: "POST /api/b/form", headers: kind, body: parts[:len(parts)-20], status: 400, want: "~not valid"},
		row{request: "POST /api/b/body", body: " a\r\n<é> ", want: " a\r\n<é> "},
		row{request: "POST /api/b/orm", status: 501, want: "~use :query"},
	)
}

func TestOutputs(t *testing.T) {
	value := func(path, out string) string {
		return entry("POST "+path, "Value", `"in": [":payload"], "out": {`+out+`}`)
	}
	srv := start(t, map[string]string{"apis/o.http.yao": api(open,
		value("/plain", ""),
		value("/json", `"status": 201, "type": "application/json"`),
		value("/html", `"type": "text/html"`),
		value("/empty", `"status": 204`),
		value("/shaped", `"headers": {"X-Id": "id-{{a.id}}", "X-Many": "{{list}}", "X-Text": "{{text}}"}, "body": {"n": "{{a.id}}", "s": "?:text"}`),
		value("/moved", `"redirect": {"location": "/new?a=1"}`),
		value("/found", `"redirect": {"code": 302, "location": "/orders/{{id}}"}, "headers": {"Set-Cookie": "a={{id}}"}`),
		value("/base64", `"body": "{{data}}", "base64": true`),
		entry("GET /bytes", "Bytes", ""),
		entry("GET /file", "File", `"out": {"body": "{{data}}", "base64": true, "headers": {"content-type": "{{mime}}"}}`),
		entry("GET /taken", "Taken", `"out": {"type": "text/html", "redirect": {"location": "/no"}}`),
	)})
	post := func(path, value string, status int, want, headers string) row {
		return row{path + " " + value, "POST /api/o" + path, asJSON, `{"value":` + value + `}`, status, want, headers}
	}
	check(t, srv,
		post("/plain", `{"b":1,"a":2}`, 200, `{"b":1,"a":2}`, asJSON),
		post("/plain", `[1]`, 200, `[1]`, asJSON),
		post("/plain", `"<b>\n"`, 200, "<b>\n", "Content-Type: text/plain; charset=utf-8"),
		post("/plain", `1.5`, 200, `1.5`, "Content-Type: text/plain; charset=utf-8"),
		post("/json", `"a"`, 201, `"a"`, asJSON),
		post("/json", `null`, 200, "", ""),
		post("/empty", `null`, 204, "", ""),
		post("/empty", `[1]`, 204, "", ""),
		post("/html", `"<p>"`, 200, "<p>", "Content-Type: text/html"),
		post("/shaped", `{"a":{"id":7},"list":["x",2],"text":"{{a.id}}\r\nX-Forged: 1"}`, 200, `{"n":7,"s":"{{a.id}}\r\nX-Forged: 1"}`,
			"X-Id: id-7\nX-Many: x|2\nX-Text: {{a.id}}  X-Forged: 1\nX-Forged:"),
		post("/shaped", `[1]`, 200, "[1]", "X-Id:"),
		post("/moved", `1`, 301, "", "Location: /new?a=1"),
		post("/found", `{"id":5}`, 302, "", "Location: /orders/5\nSet-Cookie: a=5"),
		post("/base64", `{"data":"?"}`, 500, "~not base64", asJSON),
		row{request: "GET /api/o/bytes", want: "\x00\xff\n", wantHeaders: "Content-Type: application/octet-stream"},
		row{request: "GET /api/o/file", want: "\x00\xff\n", wantHeaders: "Content-Type: image/png"},
		row{request: "GET /api/o/taken", status: 409, want: `{"code":409,"message":"taken"}`, wantHeaders: asJSON + "\nLocation:"},
	)
}

func TestEvents(t *testing.T) {
	const sse = `"in": ["$query.a", "$query.b"], "out": {"type": "text/event-stream; charset=utf-8"}`
	srv := start(t, map[string]string{
		"scripts/e.js": `
			function Named(name, text) { ssEvent(name, text); ssEvent("n", { a: 1 }); cancel(); ssEvent("late", 1) }
			function* Plain(text) { yield text; yield { event: "e", data: 1, more: 2 }; yield [1]; return "dropped" }
			function Fail() { ssEvent("a", 1); throw new Error("half-way") }
			async function* Endless() { for (;;) { yield "tick"; await new Promise((r) => setTimeout(r, 10)) } }`,
		"apis/e.http.yao": api(open,
			entry("GET /named", "scripts.e.Named", sse), entry("GET /plain", "scripts.e.Plain", sse),
			entry("GET /fail", "scripts.e.Fail", sse), entry("GET /endless", "scripts.e.Endless", sse),
			entry("GET /taken", "Taken", sse), entry("GET /silent", "First", sse),
		),
	})
	const second, stream = "event:n\ndata:{\"a\":1}\n\n", "Content-Type: text/event-stream\nX-Content-Type-Options: nosniff"
	check(t, srv,
		row{request: "GET /api/e/named?a=m&b=hi", want: "event:m\ndata:hi\n\n" + second, wantHeaders: stream},
		row{request: "GET /api/e/named?a=m%0Did:1&b=+a%0D%0A%0Devent:x", want: "event:m id:1\ndata:  a\ndata:\ndata:event:x\n\n" + second},
		row{request: `GET /api/e/plain?a={"event":"x"}`, want: "data:{\"event\":\"x\"}\n\ndata:{\"event\":\"e\",\"data\":1,\"more\":2}\n\ndata:[1]\n\n"},
		row{request: "GET /api/e/fail", want: "event:a\ndata:1\n\n"},
		row{request: "GET /api/e/taken", status: 409, want: "~taken"},
		row{request: "GET /api/e/silent", wantHeaders: stream},
	)
	if !strings.Contains(srv.Log(), "half-way") {
		t.Error("the stream's error was not logged")
	}
	// An event arrives while its call still runs.
	conn := dial(t, srv, "GET /api/e/endless HTTP/1.1\r\nHost: a\r\n\r\n")
	for got, buf := "", make([]byte, 1024); !strings.Contains(got, "data:tick\n\n"); {
		got += string(buf[:must(conn.Read(buf))])
	}
}

func dial(t *testing.T, srv *servertest.Server, request string) net.Conn {
	conn := must(net.Dial("tcp", strings.TrimPrefix(srv.HTTPURL, "http://")))
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	_, _ = io.WriteString(conn, request) // the server may refuse it half-way
	return conn
}

func TestBodyLimits(t *testing.T) {
	srv := start(t, map[string]string{"apis/b.http.yao": api(open, entry("POST /", "First", `"in": [":body"]`))})
	const head = "POST /api/b HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
	if got := must(io.ReadAll(io.LimitReader(dial(t, srv, fmt.Sprintf(head, 4<<20+1)), 12))); string(got) != "HTTP/1.1 413" {
		t.Errorf("a body over the limit: %s", got)
	}
	// Sixteen unfinished bodies of 4 MiB fill the 64 MiB that all may hold.
	var stalled []net.Conn
	stall := func() {
		stalled = append(stalled, dial(t, srv, fmt.Sprintf(head, 4<<20)+strings.Repeat("a", 4<<20-1)))
	}
	for range 16 {
		stall()
	}
	large := row{request: "POST /api/b", body: strings.Repeat("b", 64<<10+1)}
	servertest.Eventually(t, "a further large body is refused", func() bool {
		// A try that comes while the last is still being read has that one refused instead.
		if time.Sleep(200 * time.Millisecond); large.send(t, srv).status == 429 {
			return true
		}
		stall()
		return false
	})
	small := strings.Repeat("b", 64<<10)
	check(t, srv, row{name: "a small body", request: "POST /api/b", body: small, want: small})
	for _, conn := range stalled {
		conn.Close()
	}
	servertest.Eventually(t, "bodies are taken again", func() bool { return large.send(t, srv).body == large.body })
}

func multipartBody(field, filename, content string) (header, body string) {
	var buf bytes.Buffer
	w := multipart.NewWriter(&buf)
	disposition := `form-data; name="` + field + `"`
	if filename != "" {
		disposition += "; filename*=UTF-8''" + filename
	}
	part := must(w.CreatePart(map[string][]string{"Content-Disposition": {disposition}, "Content-Type": {"text/csv"}}))
	must(io.WriteString(part, content))
	w.Close()
	return "Content-Type: " + w.FormDataContentType(), buf.String()
}

func TestUploads(t *testing.T) {
	srv := start(t, map[string]string{
		"scripts/u.js": `
			function Read(f) { return f.error || { ...f, text: new FS().ReadFile(f.tempFile) } }
			function Keep(f) { new FS().Move(f.tempFile, "/" + f.name); return f.size }
			function Guard(path, params, query, body, headers, raw) { if (body !== null || raw !== null) throw new Error("shown") }`,
		"apis/u.http.yao": api(open,
			entry("POST /read", "scripts.u.Read", `"in": ["$file.f"]`),
			entry("POST /keep", "scripts.u.Keep", `"in": ["$file.f"], "guard": "scripts.u.Guard"`),
			entry("POST /fail", "Taken", `"in": ["$file.f"]`),
		),
	})
	for sent, want := range map[string]string{
		"caf%C3%A9.csv": "café.csv", "..%2F..%2Fapp.yao": "app.yao", "C:%5Cdir%5Ca.txt": "a.txt", "..": "upload",
		".env": "env", "a%00%0D%0A%E2%80%AEb": "ab", strings.Repeat("%C3%A9", 300) + ".txt": strings.Repeat("é", 125) + ".txt",
	} {
		kind, body := multipartBody("f", strings.ReplaceAll(sent, ":", "%3A"), "a,b")
		res := row{request: "POST /api/u/read", headers: kind, body: body}.send(t, srv)
		var got struct {
			Name, Type, TempFile, Text string
			Size                       int
		}
		if json.Unmarshal([]byte(res.body), &got) != nil || got.Name != want || got.Size != 3 || got.Text != "a,b" ||
			got.Type != "text/csv" || filepath.Dir(got.TempFile) != "/.uploads" {
			t.Errorf("%.40s: got %s, want the name %q", sent, res.body, want)
		}
	}
	large := strings.Repeat("\x00\xff", 3<<19)
	kind, body := multipartBody("f", "kept.bin", large)
	check(t, srv,
		row{request: "POST /api/u/keep", headers: kind, body: body, want: "3145728"},
		row{request: "POST /api/u/fail", headers: kind, body: body, status: 409, want: "~taken"},
		row{request: "POST /api/u/read", want: "~no file named f"},
	)
	if string(must(os.ReadFile(filepath.Join(srv.Dir, "data/kept.bin")))) != large {
		t.Error("the moved upload differs")
	}
	dir := filepath.Join(srv.Dir, "data/.uploads")
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	srv.Write(t, "data/.uploads/crashed", "")
	srv.Write(t, "data/.uploads/in-use", "")
	if err := os.Chtimes(filepath.Join(dir, "crashed"), time.Time{}, time.Now().Add(-48*time.Hour)); err != nil {
		t.Fatal(err)
	}
	srv.Restart(t)
	servertest.Eventually(t, "only the stale upload is swept", func() bool {
		left := must(os.ReadDir(dir))
		return len(left) == 1 && left[0].Name() == "in-use"
	})
}
