package llm_test

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func mint(t *testing.T, srv *servertest.Server, by, process, args string) string {
	t.Helper()
	out, err := srv.Run(t, by, process, args)
	var created struct{ Token string }
	if err != nil || json.Unmarshal([]byte(out), &created) != nil {
		t.Fatal(out, err)
	}
	return created.Token
}

func TestBudgets(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		p := newProvider(t)
		// A request uses 100 tokens, which cost $0.14.
		const prices = `"prices": {"*": {"input": 1}, "pin*": {"input": 1000, "output": 2000}},`
		srv := start(t, map[string]string{"db": db}, map[string]string{
			"ok": p.connector("openai", "ok", prices), "free": p.connector("openai", "ok", ""), "hangs": p.connector("openai", "stalls", ""),
		})
		budgeted := func(subject, budget string) string {
			return mint(t, srv, srv.Admin, "tokens.Create", `{"subject": "`+subject+`", "scopes": ["grpc:llm", "grpc:run", "process:tokens.*", "process:sandbox.*"], "budget": `+budget+`}`)
		}
		const spent = "HTTP 402"

		crowd := budgeted("crowd", `{"tokens": 950}`)
		var served atomic.Int32
		var callers sync.WaitGroup
		for range 40 {
			callers.Go(func() {
				if got := chat(t, srv, crowd, "ok", `"max_tokens":100,`); strings.Contains(got, "HTTP 200") {
					served.Add(1)
				} else {
					has(t, got, spent, "X-Should-Retry:[false]", "insufficient_quota", "1000 model tokens of 950")
				}
			})
		}
		if callers.Wait(); served.Load() != 10 {
			t.Errorf("%d requests were served, where the tenth crosses the budget", served.Load())
		}

		// Children, sandboxes, scripts and pass-through all draw on the one budget.
		ada := budgeted("ada", `{"usd": 0.56}`)
		child := mint(t, srv, ada, "tokens.Create", `{"scopes": ["grpc:llm"], "budget": {"usd": 100}}`)
		box := mint(t, srv, ada, "sandbox.Register", `{"budget": {"tokens": 1}}`)
		has(t, chat(t, srv, child, "free", ""), "HTTP 412", "no price")
		has(t, chat(t, srv, box, "ok", ""), "HTTP 200")
		has(t, chat(t, srv, box, "ok", ""), spent)
		has(t, chat(t, srv, child, "ok", `"stream":true,"stream_options":{"include_usage":false},`), "[DONE]")
		has(t, post(t, srv, child, "/v1/responses", `{"model":"ok","stream":true}`), "response.completed")
		has(t, post(t, srv, child, "/v1/responses", `{"model":"ok","background":true}`), "HTTP 400")
		got, _ := srv.Run(t, ada, "scripts.a.Ask", `["ok", [{"role":"user","content":"hi"}]]`)
		has(t, got, `"yo"`)
		srv.Restart(t)
		has(t, chat(t, srv, child, "ok", ""), spent, "$0.56 of $0.56")

		leaver := budgeted("leaver", `{"tokens": 1000}`)
		drop(t, srv, leaver, "hangs", `"user":"`+strings.Repeat("x", 3000)+`",`)
		has(t, chat(t, srv, leaver, "ok", ""), spent)

		own, _ := srv.Run(t, ada, "llm.Usage", "")
		has(t, own, `{"subject":"ada","connector":"ok","requests":3,`, `"input_tokens":180`, `"cost_usd":0.42`, `"subject":"ada/`, `"limit":{"usd":0.56}`, "!crowd")
		has(t, srv.MustRun(t, "llm.Usage", `{"subject": "leaver", "group_by": []}`), `[{"requests":1,"failed":1,"estimated":1,"unpriced":1,`)
		subjects := 0
		for page := (struct {
			Usage []any
			Next  string `json:"next_after"`
		}{}); subjects == 0 || page.Next != ""; subjects += len(page.Usage) {
			out := srv.MustRun(t, "llm.Usage", `{"group_by": ["day", "subject", "model"], "limit": 3, "after": "`+page.Next+`"}`)
			if page.Next = ""; json.Unmarshal([]byte(out), &page) != nil || len(page.Usage) == 0 {
				t.Fatal(out)
			}
		}
		if subjects != 4 {
			t.Errorf("the pages had %d rows", subjects)
		}
		for _, args := range []string{`{"scopes": ["admin"], "budget": {"usd": 1}}`, `{"scopes": ["grpc:llm"], "budget": {"usd": 0}}`} {
			if _, err := srv.Run(t, srv.Admin, "tokens.Create", args); err == nil {
				t.Errorf("%s was accepted", args)
			}
		}
	})
}

func TestReplicasShareABudget(t *testing.T) {
	t.Parallel()
	p := newProvider(t)
	all := servertest.Replicas(t, 2, servertest.Config{
		Files: map[string]string{"connectors/ok.conn.yao": p.connector("openai", "ok", "")}, Env: []string{"KEY=" + providerKey},
	})
	token := mint(t, all[0], all[0].Admin, "tokens.Create", `{"subject": "crowd", "scopes": ["grpc:llm"], "budget": {"tokens": 950}}`)
	var served atomic.Int32
	var callers sync.WaitGroup
	for i := range 30 {
		callers.Go(func() {
			if got := chat(t, all[i%2], token, "ok", `"max_tokens":100,`); strings.Contains(got, "HTTP 200") {
				served.Add(1)
			} else {
				has(t, got, "HTTP 402", "1000 model tokens of 950")
			}
		})
	}
	if callers.Wait(); served.Load() != 10 {
		t.Errorf("%d requests were served, where the tenth crosses the budget", served.Load())
	}
	for _, srv := range all {
		out, _ := srv.Run(t, token, "llm.Usage", "")
		has(t, out, `"spent":{"tokens":1000}`)
	}
}
