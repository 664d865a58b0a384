package web_test

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

const script = `
export function Echo(...args) { return args }
export function* Count(n) { for (let i = 1; i <= n; i++) yield i; return "end" }
export function* Fail() { yield 1; throw new Exception("gone", 404) }
export function Wait() { return new Promise((r) => setTimeout(r, 60000)) }
`

func start(t *testing.T) *servertest.Server {
	return servertest.Start(t, servertest.Config{
		Files:    map[string]string{"scripts/a.ts": script},
		Settings: map[string]string{"max-message": "65536"},
	})
}

type response struct {
	status int
	header http.Header
	body   string
}

func do(t *testing.T, method, url string, body io.Reader, headers ...string) response {
	req := must(http.NewRequestWithContext(t.Context(), method, url, body))
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	return response{res.StatusCode, res.Header, string(must(io.ReadAll(res.Body)))}
}

func TestResults(t *testing.T) {
	t.Parallel()
	srv := start(t)
	tests := []struct{ name, process, body, accept, kind, want string }{
		{"array", "Echo", `[1,"é"]`, "*/*", "application/json", `[1,"é"]`},
		{"object", "Echo", `{"a":1}`, "", "application/json", `[{"a":1}]`},
		{"no body", "Echo?timeout=20", "", "", "application/json", `[]`},
		{"events declined", "Count", "[2]", "text/event-stream;q=0, application/json", "application/json", `"end"`},
		{"chunks", "Count", "[2]", "application/json, Text/Event-Stream; q=0.5", "text/event-stream", "data: 1\n\ndata: 2\n\nevent: done\ndata: \"end\"\n\n"},
		{"no chunks", "Echo", "", "text/event-stream", "text/event-stream", "event: done\ndata: []\n\n"},
	}
	for _, tt := range tests {
		res := do(t, "POST", srv.HTTPURL+"/v1/run/scripts.a."+tt.process, strings.NewReader(tt.body),
			"Authorization", "Bearer "+srv.Admin, "Accept", tt.accept, "Content-Type", "application/x-www-form-urlencoded")
		if res.status != http.StatusOK || res.body != tt.want || res.header.Get("Content-Type") != tt.kind {
			t.Errorf("%s: got %+v", tt.name, res)
		}
	}
	res := do(t, "POST", srv.HTTPURL+"/v1/run/scripts.a.Fail", nil, "Authorization", srv.Admin, "Accept", "text/event-stream")
	if !strings.HasPrefix(res.body, "data: 1\n\nevent: error\ndata: {\"code\":404,\"message\":\"gone") || strings.Contains(res.body, "event: done") {
		t.Errorf("a failing stream gave %q", res.body)
	}
	if res := do(t, "GET", srv.HTTPURL+"/healthz", nil); res.status != http.StatusOK || res.body != `{"status":"ok"}` {
		t.Errorf("/healthz gave %+v", res)
	}
}

func TestErrors(t *testing.T) {
	t.Parallel()
	srv := start(t)
	const echo = "/v1/run/scripts.a.Echo"
	tests := []struct {
		name, method, path, body string
		headers                  []string
		chunked                  bool
		status                   int
		want                     string
	}{
		{name: "no token", headers: []string{"Authorization", ""}, status: 401, want: "token"},
		{name: "wrong scope", headers: []string{"Authorization", srv.Token(t, "grpc:llm")}, status: 403, want: "needs the scope"},
		{name: "unknown process", path: "/v1/run/scripts.a.Ecko", status: 404, want: "did you mean scripts.a.Echo"},
		{name: "no process", path: "/v1/run/", status: 400, want: "empty"},
		{name: "unknown route", path: "/nowhere", status: 404, want: "/nowhere"},
		{name: "wrong method", method: "GET", status: 405, want: "POST"},
		{name: "malformed", body: "a=b", status: 400, want: "not valid JSON"},
		{name: "deep", body: strings.Repeat("[", 2000) + strings.Repeat("]", 2000), status: 400, want: "nested too deeply"},
		{name: "oversized", body: strings.Repeat(" ", 65537), status: 413, want: "limit of 65536"},
		{name: "oversized in chunks", body: strings.Repeat(" ", 65537), chunked: true, status: 413, want: "limit of 65536"},
		{name: "bad timeout", path: echo + "?timeout=soon", status: 400, want: "seconds"},
		{name: "overrun", path: "/v1/run/scripts.a.Wait?timeout=0.2", status: 504, want: "200ms"},
		{name: "version", headers: []string{"X-Protocol-Version", "2"}, status: 412, want: "major version 1"},
		{name: "session", headers: []string{"X-Session-Id", "\xff"}, status: 400, want: "x-session-id"},
	}
	for _, tt := range tests {
		for _, accept := range []string{"*/*", "text/event-stream"} {
			var body io.Reader = strings.NewReader(tt.body)
			if tt.chunked {
				body = io.MultiReader(body)
			}
			res := do(t, cmp.Or(tt.method, "POST"), srv.HTTPURL+cmp.Or(tt.path, echo), body,
				append([]string{"Authorization", srv.Admin, "Accept", accept}, tt.headers...)...)
			var e struct {
				Code    int
				Message string
			}
			if err := json.Unmarshal([]byte(res.body), &e); err != nil || res.status != tt.status || e.Code != tt.status ||
				!strings.Contains(e.Message, tt.want) || (res.header.Get("WWW-Authenticate") != "") != (tt.status == 401) {
				t.Errorf("%s, accepting %s: got %+v", tt.name, accept, res)
			}
		}
	}
}

func TestRefresh(t *testing.T) {
	t.Parallel()
	srv := start(t)
	var old struct {
		Token   string `json:"token"`
		Refresh string `json:"refresh_token"`
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", `{"scopes":["grpc:run"],"ttl_seconds":2,"refresh":true}`)), &old); err != nil {
		t.Fatal(err)
	}
	url := srv.HTTPURL + "/v1/run/system.Info"
	servertest.Eventually(t, "the token to expire", func() bool {
		return do(t, "POST", url, nil, "Authorization", old.Token).status == http.StatusUnauthorized
	})
	failed := do(t, "POST", url, strings.NewReader("{"), "Authorization", old.Token, "X-Refresh-Token", old.Refresh)
	next := do(t, "POST", url, nil, "Authorization", failed.header.Get("X-Access-Token"), "X-Refresh-Token", failed.header.Get("X-Refresh-Token"))
	if failed.status != http.StatusBadRequest || next.status != http.StatusOK {
		t.Errorf("got %+v, then %+v", failed, next)
	}
}
