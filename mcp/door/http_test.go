package door_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/mcp/door"
	"github.com/yaogate/yaogate/process"
)

const (
	maxBytes   = 4096
	exactJSON  = `{"z":9007199254740993,"a":1.50,"s":"<\ud800>"}`
	exactInput = `{"type":"object","properties":{"z":{"maximum":9007199254740993},"region":{"type":"string","x-mcp-header":"Region"}},"$defs":{}}`
	modernMeta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	listTools  = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
)

// A rig is the door over tools written in Go, which unlike scripts can keep
// every digit and tell a test when they are cancelled.
type rig struct {
	url      string
	handler  *door.Handler
	tokens   map[string]*process.Identity
	waiting  atomic.Int32 // calls of Wait in flight
	limited  atomic.Bool
	endAlice context.CancelCauseFunc
}

func (g *rig) Identify(_ context.Context, c process.Credentials) (*process.Identity, *process.Credentials, error) {
	if id := g.tokens[strings.TrimPrefix(c.Token, "Bearer ")]; id != nil {
		return id, nil, nil
	}
	return nil, nil, process.Errorf(process.Unauthenticated, "unknown token")
}

func newRig(t *testing.T) *rig {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	scopes, err := process.ParseScopes("grpc:mcp")
	must(err)
	life, end := context.WithCancelCause(context.Background())
	g := &rig{endAlice: end}
	g.tokens = map[string]*process.Identity{
		"bob": {TokenID: "bob", Scopes: scopes},
		"alice": {TokenID: "alice", Scopes: scopes, Life: life, Admit: func() error {
			if g.limited.Load() {
				return process.Errorf(process.ResourceExhausted, "slow down")
			}
			return nil
		}},
	}
	registry := process.NewRegistry()
	add := func(name, extra string, spec process.Spec, h process.Handler) {
		spec.Tool = &process.Tool{Server: "s", Name: name, Extra: json.RawMessage(extra)}
		spec.Name = spec.Tool.ProcessName()
		p, err := process.New(spec, h)
		must(err)
		must(registry.Add(p))
	}
	echo := func(_ context.Context, call *process.Call) (process.Result, error) {
		return process.Result{JSON: process.SplitArgs(call.Args)[0]}, nil
	}
	add("Echo", `{"name":"no","x-later":{"b":1,"a":2}}`, process.Spec{Input: []byte(exactInput), Output: []byte(`{"type":"object"}`), ReadOnly: true}, echo)
	add("a.b", "", process.Spec{Output: []byte(`{"type":"array"}`)}, echo)
	add("Wait", "", process.Spec{}, func(ctx context.Context, _ *process.Call) (process.Result, error) {
		g.waiting.Add(1)
		defer g.waiting.Add(-1)
		<-ctx.Done()
		if process.CodeOf(context.Cause(ctx)) == process.DeadlineExceeded {
			t.Error("a call ran until its deadline")
		}
		return process.Result{}, ctx.Err()
	})
	for _, name := range []string{"code.Run", "code.Search", "code.Other"} {
		p, err := process.New(process.Spec{Name: name, Input: []byte(`{"type":"object","properties":{"any":true}}`)}, echo)
		must(errors.Join(err, registry.Add(p)))
	}
	log := slog.New(slog.DiscardHandler)
	pl := process.NewPipeline(log, maxBytes)
	pl.Swap(registry)
	g.handler = door.New(mcp.NewCatalog(pl), door.Config{Identifier: g, Version: "1.2.3", MaxBytes: maxBytes})
	mux := http.NewServeMux()
	mux.Handle("/mcp", g.handler)
	mux.Handle("/mcp/{server}", g.handler)
	srv := httptest.NewServer(mux)
	t.Cleanup(srv.Close)
	t.Cleanup(g.handler.Close)
	g.url = srv.URL
	return g
}

type headers = map[string]string

type reply struct {
	status int
	header http.Header
	// body reads to the end of the response.
	body func() string
}

// send makes a request such as "POST /mcp", as alice unless a header says otherwise.
func (g *rig) send(ctx context.Context, route, body string, header headers) reply {
	method, path, _ := strings.Cut(route, " ")
	req, _ := http.NewRequestWithContext(ctx, method, g.url+path, strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer alice")
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	for name, value := range header {
		req.Header.Set(name, value)
	}
	req.Host = header["Host"]
	res, err := http.DefaultClient.Do(req) //nolint:bodyclose // body or the end of ctx closes it
	if err != nil {
		return reply{body: err.Error}
	}
	return reply{res.StatusCode, res.Header, func() string {
		defer res.Body.Close()
		data, _ := io.ReadAll(res.Body)
		return string(data)
	}}
}

func call(id, params string) string {
	return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{` + params + `}}`
}

func modern(method, name string, more ...string) headers {
	h := headers{"Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": method, "Mcp-Name": name}
	for i := 0; i < len(more); i += 2 {
		h[more[i]] = more[i+1]
	}
	return h
}

func TestRequests(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	const post, posts = "POST /mcp", "POST /mcp/s"
	region := call("1", `"name":"Echo","arguments":{"region":"eu"},`+modernMeta)
	for _, tt := range []struct {
		name, route, body string
		header            headers
		status            int
		want              string
	}{
		{"exact definition", posts, listTools, nil, 200, `{"name":"Echo","inputSchema":` + exactInput +
			`,"outputSchema":{"type":"object"},"x-later":{"b":1,"a":2},"annotations":{"readOnlyHint":true}}`},
		{"output that is no object", posts, listTools, nil, 200, `"inputSchema":{"type":"object"}}]`},
		{"exact result", post, call("1", `"name":"s__Echo","arguments":`+exactJSON), nil, 200, `"structuredContent":` + exactJSON},
		{"exact id", posts, call("9007199254740993", `"name":"Echo"`), nil, 200, `"id":9007199254740993,"result"`},
		{"own name that is unsafe", posts, call("1", `"name":"a.b"`), nil, 200, `"text":"{}"`},
		{"ping", post, `{"jsonrpc":"2.0","id":"p","method":"ping"}`, nil, 200, `"result":{}`},
		{"handshake", post, initialize, nil, 200, `"version":"1.2.3"`},
		{"session from before a restart", post, listTools, headers{"Mcp-Session-Id": "OLD"}, 200, `"tools"`},
		{"charset", posts, listTools, headers{"Content-Type": "application/json; charset=utf-8"}, 200, `"Echo"`},

		{"modern list", post, `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{` + modernMeta + `}}`, modern("tools/list", ""), 200, `"ttlMs":0,"cacheScope":"private"`},
		{"modern call", posts, region, modern("tools/call", "Echo", "Mcp-Param-Region", "eu"), 200, `"resultType":"complete"`},
		{"other argument in a header", posts, region, modern("tools/call", "Echo", "Mcp-Param-Region", "us"), 400, `-32020`},
		{"other name in a header", posts, region, modern("tools/call", "Wait"), 400, `-32020`},
		{"modern without headers", posts, region, nil, 400, `-32020`},
		{"modern without _meta", posts, listTools, modern("tools/list", ""), 400, `-32602`},
		{"modern, unknown tool", posts, call("1", `"name":"No",`+modernMeta), modern("tools/call", "No"), 400, `-32602`},
		{"unknown version", post, listTools, headers{"Mcp-Protocol-Version": "2001-01-01"}, 400, "protocol version"},

		{"code mode", post + "?mode=code", listTools, nil, 200, `{"tools":[{"name":"code__Run","inputSchema":{"type":"object","properties":{"any":{}}}},{"name":"code__Search",`},
		{"call in code mode", post + "?mode=code", call("1", `"name":"code__Run"`), nil, 200, `"text":"{}"`},
		{"other tool in code mode", post + "?mode=code", call("1", `"name":"s__Echo"`), nil, 200, "no tool named"},
		{"code outside code mode", post, call("1", `"name":"code__Run"`), nil, 200, "no tool named"},
		{"unknown mode", post + "?mode=kode", listTools, nil, 400, "mode=code"},

		{"no token", post, listTools, headers{"Authorization": ""}, 401, "token"},
		{"unknown server", "POST /mcp/nowhere", initialize, nil, 404, "no MCP server"},
		{"list of an unknown server", "POST /mcp/nowhere", listTools, nil, 404, "no MCP server"},
		{"unknown tool", posts, call("1", `"name":"Ech"`), nil, 200, `"code":-32602,"message":"no tool named \"Ech\": did you mean Echo?"`},
		{"unknown method", post, `{"jsonrpc":"2.0","id":1,"method":"no/such"}`, nil, 200, `-32601`},
		{"arguments that are no object", posts, call("1", `"name":"Echo","arguments":[1]`), nil, 200, `-32602`},
		{"name that is no string", posts, call("1", `"name":7`), nil, 400, `/params/name has the wrong type`},
		{"repeated name", posts, call("1", `"name":"Echo","name":"Wait"`), nil, 400, "duplicate"},
		{"cursor", post, `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"x"}}`, nil, 200, `-32602`},
		{"call without an id", posts, `{"jsonrpc":"2.0","method":"tools/call","params":{"name":"Wait"}}`, nil, 202, ""},
		{"not JSON", post, `{"jsonrpc":`, nil, 400, `-32700`},
		{"empty", post, ``, nil, 400, `-32700`},
		{"batch", post, "[" + listTools + "]", nil, 400, "batch"},
		{"form post", posts, call("1", `"name":"Wait"`), headers{"Content-Type": "text/plain"}, 400, "application/json"},
		{"too large", posts, call("1", `"name":"`+strings.Repeat("x", maxBytes)+`"`), nil, 413, "--max-message"},
		{"delete", "DELETE /mcp", "", nil, 405, "no session"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			res := g.send(t.Context(), tt.route, tt.body, tt.header)
			body := res.body()
			if res.status != tt.status || !strings.Contains(body, tt.want) {
				t.Errorf("got %d %s\nwant %d with %s", res.status, body, tt.status, tt.want)
			}
			if res.header.Get("Content-Type") == "application/json" && !json.Valid([]byte(body)) {
				t.Errorf("%s is not JSON", body)
			}
		})
	}
}

func TestOriginAndHost(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	for _, tt := range []struct {
		header headers
		want   int
	}{
		{headers{"Host": "localhost:1", "Origin": "http://localhost:3000"}, 200},
		{headers{"Host": "[::1]:1", "Origin": "http://[::1]:1"}, 200},
		{headers{"Host": "host.docker.internal:1"}, 200},
		{headers{"Origin": "vscode-file://vscode-app"}, 200},
		{headers{"Host": "gate.example", "X-Forwarded-For": "192.0.2.1"}, 200},
		{headers{"Host": "gate.example", "X-Forwarded-Proto": "https", "Origin": "https://gate.example"}, 200},
		{headers{"X-Forwarded-Host": "gate.example", "Origin": "https://gate.example"}, 200},

		{headers{"Host": "other.example"}, 403},
		{headers{"Host": "localhost.other.example"}, 403},
		{headers{"Origin": "https://other.example"}, 403},
		{headers{"Origin": "http://notlocalhost"}, 403},
		{headers{"Origin": "null"}, 403},
		{headers{"Host": "other.example", "Origin": "http://other.example"}, 403},
		{headers{"Host": "other.example", "Origin": "http://other.example", "X-Forwarded-Host": "other.example", "X-Forwarded-Proto": "https"}, 403},
	} {
		res := g.send(t.Context(), "POST /mcp", initialize, tt.header)
		if body := res.body(); res.status != tt.want {
			t.Errorf("%v: got %d %s, want %d", tt.header, res.status, body, tt.want)
		}
	}
}

// startWait calls Wait, and returns once it runs.
func (g *rig) startWait(ctx context.Context, t *testing.T, id string, header headers) <-chan reply {
	t.Helper()
	before, done := g.waiting.Load(), make(chan reply, 1)
	go func() { done <- g.send(ctx, "POST /mcp/s", call(id, `"name":"Wait"`), header) }()
	servertest.Eventually(t, "the call starts", func() bool { return g.waiting.Load() > before })
	return done
}

func TestLeavingEndsTheCall(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	ctx, leave := context.WithCancel(t.Context())
	g.startWait(ctx, t, "1", nil)
	leave()
	servertest.Eventually(t, "the call ends", func() bool { return g.waiting.Load() == 0 })
}

func TestOnlyItsOwnClientCancelsACall(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	session := func() headers {
		return headers{"Mcp-Session-Id": g.send(t.Context(), "POST /mcp/s", initialize, nil).header.Get("Mcp-Session-Id")}
	}
	cancel := func(id string, header headers) {
		body := `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`
		if res := g.send(t.Context(), "POST /mcp/s", body, header); res.status != http.StatusAccepted {
			t.Fatalf("got %d %s", res.status, res.body())
		}
	}
	first, second := session(), session()
	cancelled, spared := g.startWait(t.Context(), t, "1", first), g.startWait(t.Context(), t, "1", second)

	cancel("1", headers{"Mcp-Session-Id": second["Mcp-Session-Id"], "Authorization": "Bearer bob"})
	cancel("1", nil)
	cancel(`"1"`, second)
	cancel("1", first)
	if res := <-cancelled; res.status != http.StatusOK || res.body() != "" {
		t.Errorf("a cancelled call got status %d or a response", res.status)
	}
	// The other call is still there to be ended by something else.
	g.endAlice(process.Errorf(process.Unauthenticated, "the token was revoked"))
	if res := <-spared; res.status != http.StatusUnauthorized {
		t.Errorf("got %d %s, want 401", res.status, res.body())
	}
}

func TestLimitedAndEndedTokens(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	expect := func(status int) {
		t.Helper()
		for _, body := range []string{listTools, call("1", `"name":"Echo"`), call("1", `"name":"Missing"`)} {
			if res := g.send(t.Context(), "POST /mcp/s", body, nil); res.status != status {
				t.Errorf("%s: got %d %s, want %d", body, res.status, res.body(), status)
			}
		}
	}
	g.limited.Store(true)
	expect(http.StatusTooManyRequests)
	g.endAlice(process.Errorf(process.Unauthenticated, "the token was revoked"))
	expect(http.StatusUnauthorized)
}

func TestStreamsAreBoundedAndEnd(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	listen := func(token string, i int) reply {
		if i%2 == 0 {
			return g.send(t.Context(), "GET /mcp", "", headers{"Authorization": "Bearer " + token})
		}
		body := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},%s}}`, i, modernMeta)
		return g.send(t.Context(), "POST /mcp", body, modern("subscriptions/listen", "", "Authorization", "Bearer "+token))
	}
	open := func(token string, n int) (streams []reply) {
		for i := range n {
			res := listen(token, i)
			if res.header.Get("Content-Type") != "text/event-stream" {
				t.Fatalf("stream %d: got %d %s", i, res.status, res.body())
			}
			streams = append(streams, res)
		}
		return streams
	}
	alices, bobs := open("alice", 256), open("bob", 2)
	if res := listen("alice", 0); res.status != http.StatusTooManyRequests {
		t.Errorf("one stream too many got %d", res.status)
	}
	// Reading to the end would hang on a stream that stayed open.
	g.endAlice(process.Errorf(process.Unauthenticated, "the token was revoked"))
	for _, res := range alices {
		res.body()
	}
	g.handler.Close()
	for _, res := range bobs {
		res.body()
	}
}
