package door_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const hello = `[{"role":"user","content":"hello"}]`

// start serves an assistant whose model thinks, and then counts the messages that it was sent.
func start(t *testing.T) *servertest.Server {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		for _, delta := range []string{`"reasoning_content":"hm"`, `"content":"heard "`, fmt.Sprintf(`"content":"%d"`, strings.Count(string(body), `"role"`))} {
			fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{%s}}]}\n\n", delta)
		}
		fmt.Fprint(w, `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}`+"\n\n")
	}))
	t.Cleanup(provider.Close)
	return servertest.Start(t, servertest.Config{Files: map[string]string{
		"app.yao":                          `{"approvals": [{"process": "agent.gated.Run"}]}`,
		"connectors/m.conn.yao":            `{"type": "openai", "options": {"model": "m", "key": "sk-for-the-test", "host": "` + provider.URL + `"}}`,
		"assistants/shop/help/package.yao": `{"name": "Help", "connector": "m"}`,
		"assistants/shop/help/prompts.yml": `[{role: system, content: Help.}]`,
		"assistants/gated/package.yao":     `{"name": "Gated"}`,
		"assistants/gated/src/index.ts":    `export function Create(ctx) { ctx.Send("one"); ctx.Send(ctx.metadata.word) }`,
		"assistants/broken/package.yao":    `{"name": "Broken"}`,
		"assistants/broken/src/index.ts":   `export function Create(ctx) { ctx.Send("so far"); throw new Exception("gone", 404) }`,
	}})
}

func stream(t *testing.T, srv *servertest.Server, token, id, messages, options string) (chunks []string, err error) {
	s, err := srv.Client.AgentStream(servertest.Auth(t.Context(), token), &pb.AgentRequest{AssistantId: id, Messages: []byte(messages), Options: []byte(options)})
	for err == nil {
		var chunk *pb.AgentChunk
		if chunk, err = s.Recv(); chunk.GetDone() && len(chunk.GetData()) == 0 {
			return chunks, nil
		} else if err == nil {
			chunks = append(chunks, string(chunk.GetData()))
		}
	}
	return chunks, err
}

// outline names each Message by its event, or else its content.
func outline(t *testing.T, chunks []string) string {
	var names []string
	for _, chunk := range chunks {
		var m struct {
			Props struct{ Event, Content string }
		}
		if err := json.Unmarshal([]byte(chunk), &m); err != nil {
			t.Fatalf("%q: %v", chunk, err)
		}
		names = append(names, cmp.Or(m.Props.Event, m.Props.Content))
	}
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "block_") }), ",")
}

func unframe(t *testing.T, frames []string) (data []string) {
	for _, frame := range frames {
		if !strings.HasPrefix(frame, "data: ") || strings.Index(frame, "\n") != len(frame)-2 {
			t.Fatalf("%q is not one event", frame)
		}
		data = append(data, frame[len("data: "):len(frame)-2])
	}
	return data
}

func TestAgentStream(t *testing.T) {
	t.Parallel()
	srv := start(t)
	ada, bob := srv.Token(t, "grpc:agent"), srv.Token(t, "process:agent.shop_help.Run")
	order := func(heard string) string {
		return "stream_start,message_start,hm,message_end,message_start,heard ," + heard + ",message_end,stream_end"
	}
	for _, tt := range []struct{ token, options, heard string }{
		{ada, ``, "2"},
		{ada, `null`, "2"},
		{ada, `{"chat_id":"a"}`, "2"},
		{ada, `{"chat_id":"a","accept":"cui-web"}`, "4"},
		{bob, `{"chat_id":"a"}`, "2"},
	} {
		chunks, err := stream(t, srv, tt.token, "shop.help", hello, tt.options)
		if strings.Contains(tt.options, "accept") {
			chunks = unframe(t, chunks)
		}
		if got := outline(t, chunks); err != nil || got != order(tt.heard) {
			t.Errorf("%s: got %s, %v, want %s", tt.options, got, err, order(tt.heard))
		}
	}
	if out, err := srv.Run(t, ada, "gateway.RunStream", `{"agent_id":"shop.help","session_key":"a","text":"hello"}`); !strings.Contains(out, "heard 6") {
		t.Errorf("the gateway has another history: %s, %v", out, err)
	}

	frames, err := stream(t, srv, ada, "shop.help", hello, `{"accept":"standard"}`)
	want := []string{`{"role":"assistant","reasoning_content":"hm"}`, `{"content":"heard "}`, `"model":"yao-agent"`, `"finish_reason":"stop"`, `[DONE]`}
	if err != nil || !slices.EqualFunc(unframe(t, frames), want, strings.Contains) {
		t.Errorf("got %q, %v", frames, err)
	}

	chunks, err := stream(t, srv, ada, "broken", hello, ``)
	if got := outline(t, chunks); status.Code(err) != codes.NotFound || !strings.Contains(got, "so far") || !strings.HasSuffix(got, "stream_end") {
		t.Errorf("got %s, %v", got, err)
	}

	for _, tt := range []struct {
		token, id, messages, options string
		code                         codes.Code
	}{
		{ada, "", hello, ``, codes.InvalidArgument},
		{ada, "nobody", ``, ``, codes.InvalidArgument},
		{ada, "nobody", `[]`, ``, codes.InvalidArgument},
		{ada, "nobody", `[{"role"`, ``, codes.InvalidArgument},
		{ada, "nobody", hello, `{`, codes.InvalidArgument},
		{ada, "nobody", hello, `[]`, codes.InvalidArgument},
		{ada, "shop.help", hello, `{"accept":"morse"}`, codes.InvalidArgument},
		{ada, "nobody", hello, ``, codes.NotFound},
		{bob, "broken", hello, ``, codes.PermissionDenied},
		{srv.Token(t, "grpc:llm"), "shop.help", hello, ``, codes.PermissionDenied},
	} {
		if chunks, err := stream(t, srv, tt.token, tt.id, tt.messages, tt.options); status.Code(err) != tt.code || chunks != nil {
			t.Errorf("%q %s %s: got %q, %v, want %v", tt.id, tt.messages, tt.options, chunks, err, tt.code)
		}
	}
}

func TestAChatIsToldWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	srv := start(t)
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, srv.HTTPURL+"/v1/chat/completions",
		strings.NewReader(`{"model":"agent/gated","stream":true,"metadata":{"word":"two"},"messages":`+hello+`}`))
	req.Header.Set("Authorization", "Bearer "+srv.Token(t, "grpc:agent"))
	res, err := http.DefaultClient.Do(req) // returns with the first chunk
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	var pending struct {
		Approvals [1]struct {
			ID string `json:"approval_id"`
		}
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "approvals.ListApprovals", `{}`)), &pending); err != nil {
		t.Fatal(err)
	}
	srv.MustRun(t, "approvals.Decide", `{"decision":"allow","approval_id":"`+pending.Approvals[0].ID+`"}`)
	body, err := io.ReadAll(res.Body)
	want := []string{pending.Approvals[0].ID, `{"content":"one"}`, `{"content":"\n\ntwo"}`, `"stop"`, `[DONE]`, ``}
	if err != nil || !slices.EqualFunc(strings.Split(string(body), "\n\n"), want, strings.Contains) {
		t.Errorf("got %s, %v", body, err)
	}
}
