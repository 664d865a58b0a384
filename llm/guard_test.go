package llm_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

// withOptions adds members to a connector's options.
func withOptions(connector, more string) string {
	return strings.Replace(connector, `"options": {`, `"options": {`+more, 1)
}

func TestPinsAndCapsHold(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	srv := start(t, nil, map[string]string{
		"pinned": p.connector("openai", "down", `"retries": 0, "fallback": ["any"],`),
		"open":   p.connector("openai", "down", `"retries": 0, "fallback": ["any"], "models": ["gpt*"],`),
		"vector": strings.Replace(p.connector("openai", "down", `"retries": 0, "fallback": ["capped"],`), "pinned", "e5", 1),
		"broke":  p.connector("openai", "broke", `"fallback": ["any"],`),
		"any":    strings.Replace(p.connector("openai", "any", `"models": ["*"],`), "pinned", "spare", 1),
		"capped": withOptions(p.connector("openai", "capped", ""), `"capabilities": {"max_output_tokens": 50},`),
		"claude": p.connector("anthropic", "claude", ""),
	})
	narrow := srv.Token(t, "process:llm.pinned.*", "process:llm.open.*")
	for model, want := range map[string]string{"pinned/dear": "spare", "pinned": "spare", "gpt-x": "gpt-x"} {
		has(t, chat(t, srv, narrow, model, ""), "HTTP 200")
		has(t, last(p.requests("any")), `"model":"`+want+`"`)
	}
	has(t, chat(t, srv, srv.Admin, "broke", ""), "HTTP 200")
	has(t, post(t, srv, srv.Admin, "/v1/embeddings", `{"model":"vector","input":"a"}`), "HTTP 503", "vectors")
	has(t, post(t, srv, narrow, "/v1/embeddings", `{"model":"gpt-e","input":"a"}`), "HTTP 200")

	for _, other := range []string{`"models":["dear"],`, `"fallbacks":[{"model":"dear"}],`, `"tools":[{"type":"advisor","model":"dear"}],`} {
		has(t, chat(t, srv, srv.Admin, "capped", other), "HTTP 400", "another model")
		has(t, chat(t, srv, srv.Admin, "any", other), "HTTP 200")
	}
	for _, limit := range []string{`"MAX_TOKENS":50,`, `"max_completion_tokens":50,"max_tokens":"9000",`, `"max_completion_tokens":50,"max_tokens":-1,`} {
		chat(t, srv, srv.Admin, "capped", limit)
		has(t, last(p.requests("capped")), `_tokens":50`, "!9000\"", "!:-1")
	}
	has(t, post(t, srv, srv.Admin, "/v1/responses", `{"model":"any","background":"true"}`), "HTTP 400")
	post(t, srv, srv.Admin, "/v1/messages", `{"model":"claude","max_tokens":0,`+hi+`}`)
	has(t, last(p.requests("claude")), `"max_tokens":0`) // which only fills the cache
}

func TestAnthropicIsSentWhatItAccepts(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	srv := start(t, nil, map[string]string{
		"plain": p.connector("anthropic", "ok", ""),
		"tuned": withOptions(p.connector("anthropic", "ok", ""), `"max_tokens": 4000, "temperature": 0.2,`),
		"deep":  withOptions(p.connector("anthropic", "ok", `"fallback": ["plain"],`), `"thinking": {"type": "enabled", "budget_tokens": 2000},`),
	})
	for _, tt := range [][]string{
		{"plain", `"reasoning_effort":"high","max_tokens":4000,`, `"budget_tokens":2000`},
		{"plain", `"reasoning_effort":"max",`, `"budget_tokens"`},
		{"plain", `"reasoning_effort":"low","max_tokens":1024,`, "!thinking"},
		{"plain", `"reasoning_effort":"low","max_tokens":1025,`, `"budget_tokens":1024`},
		{"plain", `"temperature":0.5,"top_p":1,`, `"temperature":0.5`, "!top_p"},
		{"tuned", `"reasoning_effort":"high",`, `"budget_tokens":2000`, "!temperature"},
		{"deep", `"reasoning_effort":"none",`, "!enabled"},
		{"deep", `"tools":[{"function":{"name":"f"}}],"tool_choice":"required",`, "!enabled"},
	} {
		chat(t, srv, srv.Admin, tt[0], tt[1])
		has(t, last(p.requests("ok")), tt[2:]...)
	}
	// An openai fallback answered the turn before.
	post(t, srv, srv.Admin, "/v1/messages", `{"model":"deep","messages":[{"role":"assistant","content":[
		{"type":"thinking","thinking":"foreign","signature":""},{"type":"thinking","thinking":"own","signature":"S"},{"type":"text","text":"yo"}]}]}`)
	has(t, last(p.requests("ok")), "!foreign", `"own"`, `"yo"`)
}

func TestUnreportedWorkIsCharged(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	srv := start(t, nil, map[string]string{
		"zeros": p.connector("openai", "zeros", ""), "thinks": p.connector("openai", "mute", ""), "whole": p.connector("openai", "whole", ""),
	})
	used := func(connector string) (input, output int) {
		var report struct {
			Usage []struct {
				Input  int `json:"input_tokens"`
				Output int `json:"output_tokens"`
			}
		}
		servertest.Eventually(t, "the request is counted", func() bool {
			return json.Unmarshal([]byte(srv.MustRun(t, "llm.Usage", `{"connector":"`+connector+`"}`)), &report) == nil && len(report.Usage) > 0
		})
		return report.Usage[0].Input, report.Usage[0].Output
	}
	drop(t, srv, srv.Admin, "zeros", "")
	if input, output := used("zeros"); input == 0 || output == 0 {
		t.Errorf("a dropped stream that began with a usage of zero cost %d and %d", input, output)
	}

	ctx, leave := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && len(p.requests("mute")) == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		time.AfterFunc(300*time.Millisecond, leave)
	}()
	req, _ := http.NewRequestWithContext(ctx, "POST", srv.HTTPURL+"/v1/chat/completions", strings.NewReader(`{"model":"thinks","max_tokens":20,`+hi+`}`))
	req.Header.Set("X-Api-Key", srv.Admin)
	if res, err := http.DefaultClient.Do(req); err == nil {
		res.Body.Close()
		t.Error("the call ended by itself")
	}
	if _, output := used("thinks"); output != 20 {
		t.Errorf("leaving a model at work cost %d tokens, not its limit", output)
	}

	has(t, chat(t, srv, srv.Admin, "whole", `"stream":true,`), "HTTP 501", "!yo")
	if input, output := used("whole"); input != 60 || output != 40 {
		t.Errorf("a whole answer to a stream cost %d and %d", input, output)
	}
}

func TestKeysComeFromTheVaultAndStayIn(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	var issued atomic.Int32
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":"sk-access-%d","token_type":"Bearer","expires_in":3600}`, issued.Add(1))
	}))
	t.Cleanup(issuer.Close)
	srv := start(t, nil, map[string]string{
		"kept":    strings.Replace(p.connector("openai", "echoes", ""), "$ENV.KEY", "$VAULT.global/k", 1),
		"profile": p.connector("openai", "echoes", `"auth_profile": "p",`),
		"wordy":   p.connector("openai", "wordy", ""),
	})
	token := srv.Token(t, "grpc:llm")
	has(t, chat(t, srv, token, "kept", ""), "HTTP 412", "no secret global/k")
	for _, key := range []string{"sk-vault-first", "sk-vault-second"} {
		srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"k","value":"`+key+`"}`)
		servertest.Eventually(t, "the provider is sent "+key, func() bool {
			return strings.Contains(chat(t, srv, token, "kept", ""), "HTTP 200") && strings.Contains(last(p.requests("echoes")), key)
		})
		has(t, chat(t, srv, token, "kept", ""), "[redacted]", "!sk-vault")
	}

	has(t, chat(t, srv, token, "profile", ""), "HTTP 412", "auth.SetProfile")
	srv.MustRun(t, "auth.SetProfile", fmt.Sprintf(`{"scope":"global","profile_id":"p","oauth":{"token_url":%q,"client_id":"id","client_secret":"global/k"}}`, issuer.URL))
	has(t, chat(t, srv, token, "profile", ""), "HTTP 200", "[redacted]", "!sk-access") // the first token is refused
	has(t, last(p.requests("echoes")), "Bearer sk-access-2", "!"+providerKey)

	has(t, chat(t, srv, token, "wordy", "")+srv.Log()+srv.MustRun(t, "audit.List", ""), "HTTP 400", "!sk-prov", "!sk-vault", "!sk-access")
}
