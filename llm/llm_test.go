package llm_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const (
	maxMessage  = 64 << 10
	providerKey = "sk-provider-0123456789"
	hi          = `"messages":[{"role":"user","content":"hi"}]`
	completion  = `{"id":"c", "novel":9007199254740993,"choices":[{"message":{"content":"yo"},"finish_reason":"stop"}],"usage":{"prompt_tokens":60,"completion_tokens":40}}`
	message     = `{"id":"m","content":[{"type":"text","text":"yo"}],"stop_reason":"end_turn","usage":{"input_tokens":60,"output_tokens":40}}`
	firstChunk  = `data: {"choices":[{"index":0,"delta":{"content":"yo"}}]}` + "\n\n"
	lastChunks  = `data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}` + "\n\n" +
		`data: {"choices":[],"usage":{"prompt_tokens":60,"completion_tokens":40}}` + "\n\ndata: [DONE]\n\n"
)

// A provider is a mock of both dialects. The first segment of a path says how it behaves.
type provider struct {
	*httptest.Server
	mu   sync.Mutex
	seen map[string][]string // requests, by behaviour
	left chan struct{}
}

func newProvider(t *testing.T) *provider {
	p := &provider{seen: map[string][]string{}, left: make(chan struct{}, 100)}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *provider) requests(behaviour string) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen[behaviour]
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	behaviour := strings.Split(r.URL.Path, "/")[1]
	p.mu.Lock()
	p.seen[behaviour] = append(p.seen[behaviour], fmt.Sprint(r.URL, " ", r.Header, " ", string(body)))
	count := len(p.seen[behaviour])
	p.mu.Unlock()
	fail := func(status int, text string) { w.WriteHeader(status); fmt.Fprint(w, text) }
	send := func(events string) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, events)
		w.(http.Flusher).Flush()
	}
	switch {
	case behaviour == "down":
		fail(503, "no backend for "+r.URL.String()+r.Header.Get("Authorization"))
	case behaviour == "broke":
		fail(402, `{"error":{"message":"no credit"}}`)
	case behaviour == "wordy": // so long that it is cut short, in the middle of some key
		fail(400, `{"error":{"code":"`+providerKey+`","message":"`+strings.Repeat(providerKey+" ", 200)+`"}}`)
	case behaviour == "whole":
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, completion)
	case behaviour == "zeros":
		send(`data: {"choices":[{"index":0,"delta":{"content":"yo"}}],"usage":{"prompt_tokens":0,"completion_tokens":0}}` + "\n\n")
		<-r.Context().Done()
	case behaviour == "echoes" && !strings.HasSuffix(r.Header.Get("Authorization"), "access-1"):
		fmt.Fprint(w, strings.Replace(completion, "yo", r.Header.Get("Authorization"), 1))
	case behaviour == "locked", behaviour == "echoes":
		fail(401, `{"error":{"message":"bad key"}}`)
	case behaviour == "long":
		fail(400, `{"error":{"message":"too long","code":"context_length_exceeded"}}`)
	case behaviour == "busy" && count == 1, behaviour == "swamped":
		w.Header().Set("Retry-After", map[string]string{"busy": "1", "swamped": "120"}[behaviour])
		fail(429, `{"error":{"message":"slow down"}}`)
	case strings.HasPrefix(behaviour, "wait"):
		w.Header().Set("Retry-After", strings.TrimPrefix(behaviour, "wait"))
		fail(429, `{"error":{"message":"slow down"}}`)
	case behaviour == "huge":
		send(strings.Repeat("x", maxMessage+1))
	case behaviour == "endless":
		send(strings.Repeat(strings.Replace(firstChunk, "yo", strings.Repeat("x", 1<<10), 1), maxMessage>>10) + firstChunk + lastChunks)
	case behaviour == "breaks":
		send(firstChunk + `data: {"error":{"message":"melted"}}` + "\n\n")
	case behaviour == "mute", behaviour == "stalls":
		send(map[string]string{"stalls": firstChunk}[behaviour])
		<-r.Context().Done()
		p.left <- struct{}{}
	case strings.HasSuffix(r.URL.Path, "/count_tokens"):
		fmt.Fprint(w, `{"input_tokens":5}`)
	case strings.HasSuffix(r.URL.Path, "/messages"):
		fmt.Fprint(w, message)
	case strings.HasSuffix(r.URL.Path, "/responses"):
		send("event: response.completed\n" + `data: {"type":"response.completed","response":{"usage":{"input_tokens":60,"output_tokens":40}}}` + "\n\n")
	case strings.Contains(string(body), `"stream":true`):
		send(firstChunk + lastChunks)
	default:
		fmt.Fprint(w, completion)
	}
}

// connector writes a file for a behaviour; more holds top-level members.
func (p *provider) connector(kind, behaviour, more string) string {
	return fmt.Sprintf(`{"type": %q, %s "options": {"host": "%s/%s", "model": "pinned", "key": "$ENV.KEY"}}`, kind, more, p.URL, behaviour)
}

func start(t *testing.T, settings map[string]string, connectors map[string]string, env ...string) *servertest.Server {
	files := map[string]string{"scripts/a.ts": `export const Ask = (...args) => Process("llm.ChatCompletions", ...args)
		export const Print = (chunk) => console.info("chunk:", chunk)`}
	for id, text := range connectors {
		files["connectors/"+id+".conn.yao"] = text
	}
	return servertest.Start(t, servertest.Config{Files: files, Settings: settings, Env: append(env, "KEY="+providerKey)})
}

func open(ctx context.Context, t *testing.T, srv *servertest.Server, token, path, body string) *http.Response {
	t.Helper()
	req, _ := http.NewRequestWithContext(ctx, map[bool]string{true: "GET", false: "POST"}[body == ""], srv.HTTPURL+path, strings.NewReader(body))
	req.Header = http.Header{"X-Api-Key": {token}, "Anthropic-Beta": {"b1"}}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

// post returns the status, the headers and the body as one text.
func post(t *testing.T, srv *servertest.Server, token, path, body string) string {
	t.Helper()
	res := open(t.Context(), t, srv, token, path, body)
	defer res.Body.Close()
	text, _ := io.ReadAll(res.Body)
	return fmt.Sprint("HTTP ", res.StatusCode, " ", res.Header, " ", string(text))
}

func chat(t *testing.T, srv *servertest.Server, token, model, more string) string {
	t.Helper()
	return post(t, srv, token, "/v1/chat/completions", fmt.Sprintf(`{"model":%q,%s%s}`, model, more, hi))
}

// has checks for each of wants, or for its absence if it starts with !.
func has(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if text, negated := strings.CutPrefix(want, "!"); strings.Contains(got, text) == negated {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func last(requests []string) string { return requests[len(requests)-1] }

func TestModelsFindTheirConnector(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	srv := start(t, nil, map[string]string{
		"acme/fast": p.connector("openai", "fast", ""),
		"local":     p.connector("openai", "local/v1", `"models": ["llama*", "qwen"],`),
		"claude":    p.connector("anthropic", "claude/v7/", ""),
		"broken":    `{"type": "openai", "options": {"host": "nowhere"}}`,
		"azure":     fmt.Sprintf(`{"type": "openai", "auth_mode": "api-key", "options": {"host": "%s/azure/?api-version=1", "key": "k", "model": "m", "temperature": 0.5, "limit_field": "max_tokens", "capabilities": {"max_output_tokens": 50}}}`, p.URL),
	}, "OPENAI_API_KEY=sk-from-the-environment", "OPENAI_BASE_URL="+p.URL+"/env/v1")
	token := srv.Token(t, "grpc:llm")

	has(t, chat(t, srv, token, "acme.fast", `"novel": 1.0,`), "HTTP 200", completion)
	has(t, last(p.requests("fast")), "/fast/v1/chat/completions", "Bearer "+providerKey, `{"model":"pinned","novel":1.0,`+hi, "!ygt_", "!b1")
	for model, want := range map[string][2]string{
		"llama3": {"local", "llama3"}, "local": {"local", "pinned"}, "local/qwen": {"local", "qwen"}, "acme.fast/other": {"fast", "pinned"},
		"openai/gpt-x": {"env", "gpt-x"}, "gpt-y": {"env", "gpt-y"},
	} {
		has(t, chat(t, srv, token, model, ""), "HTTP 200")
		has(t, last(p.requests(want[0])), "/"+want[0]+"/v1/chat", `"model":"`+want[1]+`"`)
	}
	chat(t, srv, token, "azure", `"max_completion_tokens":900,`)
	has(t, last(p.requests("azure")), "/azure/chat/completions?api-version=1", "Api-Key:[k]", `"temperature":0.5`, `"max_tokens":50`, "!900")
	has(t, post(t, srv, token, "/chat/completions", "{}"), "HTTP 404", `{"error":{"message"`, "add /v1")
	has(t, chat(t, srv, token, "local/mistral", ""), "HTTP 404", "model_not_found")
	has(t, chat(t, srv, token, "broken", ""), "HTTP 412", "broken.conn.yao:1:")
	has(t, chat(t, srv, token, "acme.fast", `"Model":"dear",`), "HTTP 400", "repeated")
	has(t, chat(t, srv, "nope", "acme.fast", ""), "HTTP 401", `{"error":{"message"`)

	has(t, chat(t, srv, token, "claude", ""), `"content":"yo"`, `"total_tokens":100`)
	has(t, last(p.requests("claude")), "/claude/v7/messages", "X-Api-Key:["+providerKey, "Anthropic-Version:[2023-06-01]", `"max_tokens":4096`)
	has(t, post(t, srv, token, "/v1/messages", `{"model":"claude",`+hi+`}`), message)
	has(t, last(p.requests("claude")), "Anthropic-Beta:[b1]")
	has(t, post(t, srv, token, "/v1/messages", `{"model":"local","stream":true,`+hi+`}`), "event: message_start\n", `"text":"yo"`, "event: message_stop\n", "![DONE]")
	has(t, post(t, srv, token, "/v1/messages", `{"model":"claude-x",`+hi+`}`), "HTTP 404", `{"type":"error","error":{"type":"not_found_error"`)
	has(t, post(t, srv, token, "/v1/messages/count_tokens", `{"model":"claude",`+hi+`}`), `{"input_tokens":5}`)
	has(t, post(t, srv, token, "/v1/messages/count_tokens", `{"model":"local",`+hi+`}`), `{"input_tokens":2`)
	has(t, post(t, srv, token, "/v1/embeddings", `{"model":"local","input":"a"}`), "HTTP 200")
	has(t, last(p.requests("local")), "/v1/embeddings")
	has(t, post(t, srv, token, "/v1/embeddings", `{"model":"claude","input":"a"}`), "HTTP 501")
	has(t, post(t, srv, token, "/v1/responses", `{"model":"local","stream":true}`), "event: response.completed\n")

	has(t, post(t, srv, token, "/v1/models", ""), `"id":"acme_fast"`, `"id":"qwen"`, "!llama", "!broken")
	narrow := srv.Token(t, "process:llm.claude.*")
	has(t, post(t, srv, narrow, "/v1/models", ""), `"id":"claude"`, "!acme")
	has(t, chat(t, srv, narrow, "acme.fast", ""), "HTTP 403")
}

func TestRetriesAndFallbacks(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	const next = `"fallback": ["locked", "ok"],`
	connectors := map[string]string{
		"ok": p.connector("openai", "ok", ""), "down": p.connector("openai", "down", next),
		"alone":  p.connector("openai", "down/?key=in-the-query-123", `"retries": 0,`),
		"locked": p.connector("openai", "locked", `"fallback": ["down"],`), "long": p.connector("openai", "long", next),
		"breaks": p.connector("openai", "breaks", next),
		"mute":   p.connector("openai", "mute", next+`"retries": 0, "timeouts": {"first_token": "100ms"},`),
		"stalls": p.connector("openai", "stalls", next+`"timeouts": {"silence": "100ms"},`),
		"hangs":  p.connector("openai", "stalls", ""),
		"busy":   p.connector("openai", "busy", ""), "swamped": p.connector("openai", "swamped", ""),
	}
	srv := start(t, nil, connectors)
	const stream = `"stream":true,`

	has(t, chat(t, srv, srv.Token(t, "process:llm.down.*"), "down", stream), "HTTP 200", `"yo"`, "[DONE]", `!"usage"`)
	if down, locked := len(p.requests("down")), len(p.requests("locked")); down != 3 || locked != 1 {
		t.Errorf("asked the first provider %d times and the second %d", down, locked)
	}
	has(t, srv.MustRun(t, "audit.List", `{"process": "llm.down.*"}`), "ok, after down: the provider answered 503")
	began := time.Now()
	if has(t, chat(t, srv, srv.Admin, "busy", ""), "HTTP 200"); time.Since(began) < time.Second {
		t.Error("Retry-After was not honoured")
	}
	has(t, chat(t, srv, srv.Admin, "swamped", ""), "HTTP 429", "Retry-After:[120]")
	has(t, chat(t, srv, srv.Admin, "long", ""), "HTTP 400", `"code":"context_length_exceeded"`)
	has(t, chat(t, srv, srv.Admin, "locked", ""), "HTTP 412", "check the connector's key", "of its fallbacks, down")
	has(t, chat(t, srv, srv.Admin, "alone", "")+srv.Log()+srv.MustRun(t, "audit.List", ""), "HTTP 503", "no backend", "!in-the-query", "!"+providerKey)
	has(t, chat(t, srv, srv.Admin, "mute", stream), "HTTP 200", "[DONE]")

	// Once a byte has gone, nothing is tried again.
	before := len(p.requests("ok"))
	has(t, chat(t, srv, srv.Admin, "breaks", stream), `"yo"`, `data: {"error":{"message":"breaks: melted"`, "![DONE]")
	has(t, chat(t, srv, srv.Admin, "stalls", stream), `"yo"`, "timeouts.silence")
	if len(p.requests("ok")) != before || len(p.requests("breaks"))+len(p.requests("stalls"))+len(p.requests("swamped"))+len(p.requests("long")) != 4 {
		t.Error("a request was repeated")
	}
	drop(t, srv, srv.Admin, "hangs", "")
	servertest.Eventually(t, "the provider sees every caller leave", func() bool { return len(p.left) == 3 })
}

// drop leaves a stream after its first chunk.
func drop(t *testing.T, srv *servertest.Server, token, model, more string) {
	t.Helper()
	res := open(t.Context(), t, srv, token, "/v1/chat/completions", fmt.Sprintf(`{"model":%q,"stream":true,%s%s}`, model, more, hi))
	defer res.Body.Close()
	line, _ := bufio.NewReader(res.Body).ReadString('\n')
	has(t, line, `"yo"`)
}

func TestChatRPCs(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	srv := start(t, nil, map[string]string{"ok": p.connector("openai", "ok", ""), "long": p.connector("openai", "long", "")})
	const messages = `[{"role":"user","content":"hi"}]`
	ask := func(token, connector, messages, options string) (whole, chunks string, code codes.Code) {
		ctx, req := servertest.Auth(t.Context(), token), &pb.ChatRequest{Connector: connector, Messages: []byte(messages), Options: []byte(options)}
		res, err := srv.Client.ChatCompletions(ctx, req)
		s, streamErr := srv.Client.ChatCompletionsStream(ctx, req)
		for streamErr == nil {
			var chunk *pb.ChatChunk
			if chunk, streamErr = s.Recv(); streamErr == nil {
				chunks += fmt.Sprintf("<%s %v>", chunk.GetData(), chunk.GetDone())
			}
		}
		if err != nil && status.Code(streamErr) != status.Code(err) {
			t.Errorf("the RPCs differ: %v, %v", err, streamErr)
		}
		return string(res.GetData()), chunks, status.Code(err)
	}
	for _, bad := range [][3]string{{"", messages, ""}, {"nope", "", ""}, {"nope", "[]", ""}, {"nope", "[{", ""}, {"nope", messages, "{"}, {"nope", messages, "[]"}} {
		if _, _, code := ask(srv.Admin, bad[0], bad[1], bad[2]); code != codes.InvalidArgument {
			t.Errorf("%q: %v", bad, code)
		}
	}
	if _, _, code := ask(srv.Admin, "nope", messages, ""); code != codes.NotFound {
		t.Errorf("an unknown connector: %v", code)
	}
	if _, _, code := ask(srv.Token(t, "grpc:run"), "nope", messages, ""); code != codes.PermissionDenied {
		t.Errorf("the wrong scope: %v", code)
	}
	whole, chunks, _ := ask(srv.Admin, "ok", messages, `{"max_tokens": 7}`)
	has(t, whole+chunks, completion, `"delta":{"content":"yo"}}]} false>`, `"usage"`, "< true>")
	has(t, last(p.requests("ok")), `"max_completion_tokens":7`, `!"max_tokens"`)
	if _, chunks, _ = ask(srv.Admin, "ok", messages, `{"format": "text"}`); chunks != "<yo false>< true>" {
		t.Errorf("as text: %s", chunks)
	}

	has(t, srv.MustRun(t, "scripts.a.Ask", `["ok", `+messages+`, {"format": "text"}, "scripts.a.Print"]`)+srv.Log(), `"content":"yo"`, "chunk: yo")
	has(t, srv.MustRun(t, "scripts.a.Ask", `["long", `+messages+`]`), `{"error":{"message":"long: the provider answered 400: too long","type":"invalid_request_error"`)
	has(t, srv.MustRun(t, "llm.ok.Chat", `{"model":"dear","stream":true,`+hi+`}`), completion)
	has(t, last(p.requests("ok")), `"model":"pinned"`, "!stream")
}
