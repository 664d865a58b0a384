package agent_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A rig is a gateway whose model does as the user says. "tool {args}; tool {args}"
// has it call those tools and then repeat their results; "again" has it never stop,
// "hang" never answer, and anything else has it list the messages that it got.
type rig struct {
	*servertest.Server
	mu   sync.Mutex
	hits map[string]int
	met  sync.WaitGroup
}

func (b *rig) hit(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hits[name]++
}

func (b *rig) count(name string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.hits[name]
}

func (b *rig) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var req struct {
		Messages []struct{ Role, Content string }
	}
	_ = json.Unmarshal(body, &req)
	what, said, results := strings.TrimPrefix(r.URL.Path, "/"), "", ""
	for _, m := range req.Messages {
		switch m.Role {
		case "user":
			said, results = m.Content, ""
		case "tool":
			results += "<" + m.Content + ">"
		}
	}
	switch b.hit(what); {
	case what == "meet":
		b.met.Done()
		b.met.Wait()
		return
	case what == "hang", said == "hang":
		b.hit("hanging")
		<-r.Context().Done()
		b.hit("left")
		return
	case said == "count, then refund" && results == "<count>":
		said, results = "scripts_t__Refund {}", ""
	case said == "again", said == "count, then refund" && results == "":
		said, results = "scripts_t__Count {}", ""
	}
	delta := map[string]any{"content": results}
	if results == "" && strings.Contains(said, " {") {
		var calls []any
		for i, call := range strings.Split(said, "; ") {
			name, args, _ := strings.Cut(call, " ")
			calls = append(calls, map[string]any{"index": i, "type": "function", "function": map[string]string{"name": name, "arguments": args}})
		}
		delta["tool_calls"] = calls
	} else if results == "" {
		delta["content"] = fmt.Sprint(req.Messages)
	}
	text, _ := json.Marshal(delta)
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, `data: {"choices":[{"index":0,"delta":%s,"finish_reason":"stop"}],"usage":{"prompt_tokens":60,"completion_tokens":40}}`+"\n\ndata: [DONE]\n\n", text)
}

func startRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	b := &rig{hits: map[string]int{}}
	remote := httptest.NewServer(b)
	t.Cleanup(remote.Close)
	const tools = `"tools":["scripts.t.*","mcp.shop.*","vault.GetSecret","tokens.*","http.Get","utils.str.Concat"]`
	files := map[string]string{
		"app.yao":                                 `{"approvals":[{"process":"scripts.t.Refund"}]}`,
		"connectors/m.conn.yao":                   `{"type":"openai","prices":{"m":{"input":1000,"output":1000}},"options":{"host":"` + remote.URL + `","model":"m"}}`,
		"connectors/s.conn.yao":                   `{"type":"openai","options":{"host":"` + remote.URL + `","model":"m","capabilities":{"max_input_tokens":300}}}`,
		"mcps/shop.mcp.yao":                       `{"transport":"process","tools":{"refund":"scripts.t.Refund"}}`,
		"scripts/other.js":                        `function Secret() { return "never" }`,
		"assistants/b/src/index.js":               `function Create() { Process("scripts.t.Count"); return { delegate: { agent_id: "a" } } }`,
		"assistants/c/src/index.js":               `function Create() { return { delegate: { agent_id: "c" } } }`,
		"assistants/d/src/index.js":               `function Next(ctx) { return { data: ctx.agent.Call("a", [{ role: "user", content: "inner" }], { chat_id: ctx.chat_id }).content } }`,
		"assistants/e/src/index.js":               `function Next(ctx, { tools }) { return { data: tools.map(t => t.tool) } }`,
		"mcps/mapping/shop/schemes/refund.in.yao": `{"type":"object"}`,
		"scripts/t.js": `const ask = (path) => { Process("http.Get", "` + remote.URL + `/" + path); return path }
			function Count() { return ask("count") }
			function Refund() { return ask("refund") }
			function Meet() { return ask("meet") }
			function Hang() { return ask("hang") }
			function Big() { return "é".repeat(50000) }
			function Fail() { throw new Exception("no such order", 404) }
			function _hidden() { return "never" }
			function Add({ a }) { return { sum: a + 1 } }
			Add.tool = { input: { required: ["a"], properties: { a: { type: "number" } } } }`,
	}
	for id, more := range map[string]string{
		"a": tools, "e": tools, "b": `"tools":[]`, "c": `"tools":[]`, "d": `"tools":[]`, "small": `"connector":"s"`,
		"turns": tools + `,"limits":{"turns":3}`, "tokens": tools + `,"limits":{"tokens":150}`, "time": `"limits":{"time":"200ms"}`,
	} {
		files["assistants/"+id+"/package.yao"] = `{"name":"n",` + more + `}`
		files["assistants/"+id+"/prompts.yml"] = "- {role: system, content: " + id + "}"
	}
	b.Server = servertest.Start(t, servertest.Config{Files: files})
	return b
}

// say returns the result of a run, or its error.
func (b *rig) say(t *testing.T, token, id, chat, text string) string {
	out, err := b.Run(t, token, "agent."+id+".Run", fmt.Sprintf(`{"text":%q,"options":{"chat_id":%q}}`, text, chat))
	if err != nil {
		return err.Error()
	}
	return out
}

// begin starts a run that the test does not wait for.
func (b *rig) begin(t *testing.T, id, chat, text string) {
	t.Helper()
	b.MustRun(t, "jobs.Start", fmt.Sprintf(`{"process":"gateway.RunStream","args":[{"agent_id":%q,"session_key":%q,"text":%q}]}`, id, chat, text))
}

// await returns the first group of pattern, once a process's result matches it.
func (b *rig) await(t *testing.T, name, args, pattern string) (found string) {
	t.Helper()
	servertest.Eventually(t, name+" gives "+pattern, func() bool {
		m := regexp.MustCompile(pattern).FindStringSubmatch(b.MustRun(t, name, args))
		if m != nil {
			found = m[len(m)-1]
		}
		return m != nil
	})
	return found
}

func (b *rig) pending(t *testing.T) string {
	t.Helper()
	return b.await(t, "approvals.ListApprovals", `{"decision":"pending"}`, `"approval_id":"(\w+)"`)
}

func (b *rig) decide(t *testing.T, id, rest string) {
	t.Helper()
	b.MustRun(t, "approvals.Decide", `{"approval_id":"`+id+`",`+rest+`}`)
}

func (b *rig) events(t *testing.T) string {
	t.Helper()
	return b.MustRun(t, "gateway.ListEvents", `{"session_id":"`+b.await(t, "gateway.ListRuns", `{}`, `"session_id":"(\w+)"`)+`"}`)
}

func TestToolsAndLimits(t *testing.T) {
	b := startRig(t)
	token := b.Token(t, "grpc:agent")
	b.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"k","value":"everyones-secret"}`)
	b.MustRun(t, "vault.PutSecret", `{"scope":"agent:a","key":"k","value":"the-agents-secret"}`)
	b.met.Add(3)
	for _, tt := range []struct{ name, agent, text, want string }{
		{"a tool", "a", `t__Add {"a":1}`, `<{\\"sum\\":2}>.*"total_tokens":200,"usd":0.2},"turns":2,"tool_calls":1`},
		{"at once", "a", `scripts_t__Meet {}; scripts_t__Meet {}; scripts_t__Meet {}`, `<meet><meet><meet>`},
		{"schema", "a", `t__Add {"a":"x"}`, `<Error: invalid arguments`},
		{"not JSON", "a", `t__Add {"a":`, `<Error: the arguments are not a valid JSON object`},
		{"throw", "a", `scripts_t__Fail {}`, `<Error: no such order`},
		{"not offered", "a", `scripts_other__Secret {}; scripts_t___hidden {}; tokens__Create {}`, `(<Error: there is no tool named[^>]*Your tools are: [^>]*t__Add[^>]*>){3}`},
		{"cut", "a", `scripts_t__Big {}`, `é\\n\[Cut: this is the first 32768 of 100000 bytes`},
		{"no global secret", "a", `vault__GetSecret {"scope":"global","key":"k"}`, `<Error: .*does not reach`},
		{"its own secret, redacted", "a", `vault__GetSecret {"scope":"agent:a","key":"k"}`, `<{.*\[redacted\]`},
		{"no private address", "a", `http__Get {"url":"` + b.HTTPURL + `/healthz"}`, `loopback|private`},
		{"turns", "turns", "again", `ResourceExhausted.* 3 model turns`},
		{"tokens", "tokens", "again", `ResourceExhausted.* 200 tokens`},
		{"time", "time", "hang", `DeadlineExceeded`},
		{"delegation", "b", "hi", `\[{system a} {user hi}\]`},
		{"depth", "c", "hi", `ResourceExhausted.*deeper than the limit of 8`},
		{"a call in its own session", "d", "hi", `"next":"\[{system a} {user inner}\]"`},
	} {
		t.Run(tt.name, func(t *testing.T) { wantMatch(t, b.say(t, token, tt.agent, "", tt.text), tt.want) })
	}
	for args, want := range map[string]string{
		`{"agent_id":"a"}`:                                     `InvalidArgument.*needs text`,
		`{"agent_id":"a","messages":[7]}`:                      `InvalidArgument.*messages\[0\]`,
		`{"agent_id":"smal","text":"x"}`:                       `NotFound.*did you mean small`,
		`{"agent_id":"a","text":"x","model":"s"}`:              `PermissionDenied.*llm.s.Chat`,
		`{"agent_id":"a","text":"x","options":{"chat_id":1}}`:  `InvalidArgument.*options`,
		`{"agent_id":"c","text":"x"}`:                          `^{"agent_id":"c","error":"agents are nested`,
		`{"assistant_id":"a","text":"x","chat_id":"from-yao"}`: `"content":"\[{system a} {user x}\]".*"chat_id":"from-yao"`,
	} {
		out, err := b.Run(t, token, "agent.Call", args)
		wantMatch(t, fmt.Sprint(out, err), want)
	}
}

func TestInputIsChecked(t *testing.T) {
	b := startRig(t)
	const call = `{"role":"assistant","tool_calls":[{"id":"c","type":"function","function":{"name":"f","arguments":"{}"}}]}`
	for args, want := range map[string]string{
		`{"text":" \n"}`:                                                               `InvalidArgument.*not blank`,
		`{"messages":[{"role":"user"}]}`:                                               `InvalidArgument.*needs content`,
		`{"messages":[{"role":"user","content":[]}]}`:                                  `InvalidArgument.*needs content`,
		`{"messages":[{"role":"user","content":[{"type":"text","text":"x"}]}]}`:        `"turns":1`,
		`{"messages":[{"role":"tool","tool_call_id":"c","content":"x"}]}`:              `InvalidArgument.*result of no tool call`,
		`{"messages":[` + call + `,{"role":"tool","tool_call_id":"c","content":"x"}]}`: `<x>`,
	} {
		wantMatch(t, answerOf(t, b.Server, "a", args), want)
	}
}

func TestNextGetsTheToolsFromBeforeARestart(t *testing.T) {
	b := startRig(t)
	b.begin(t, "e", "k", "count, then refund")
	id := b.pending(t)
	b.Restart(t)
	b.decide(t, id, `"decision":"allow"`)
	b.await(t, "gateway.ListRuns", `{}`, `succeeded`)
	wantMatch(t, b.events(t), `"data":\["Count","Refund"\]`)
}

func TestHistoryAndBudget(t *testing.T) {
	b := startRig(t)
	b.say(t, b.Admin, "a", "k", `t__Add {"a":1}`)
	wantMatch(t, b.say(t, b.Admin, "a", "k", "next"), `{system a} {user t__Add[^ ]* [^ ]*} {assistant } {tool {\\"sum\\":2}} {assistant <.*>} {user next}`)
	b.say(t, b.Admin, "small", "long", strings.Repeat("x", 600))
	wantMatch(t, b.say(t, b.Admin, "small", "long", "next"), `\[{system small} {user next}\]`)

	token := b.await(t, "tokens.Create", `{"scopes":["grpc:agent"],"budget":{"tokens":150}}`, `"(ygt_[^"]+)"`)
	wantMatch(t, b.say(t, token, "a", "", "again"), `ResourceExhausted.*budget`)
}

func TestAnApprovalOutlivesARestart(t *testing.T) {
	for name, run := range map[string][2]string{
		"a script": {"a", "scripts_t__Refund {}"}, "behind an MCP tool, delegated": {"b", "shop__refund {}"},
	} {
		t.Run(name, func(t *testing.T) {
			b := startRig(t)
			b.begin(t, run[0], "k", run[1])
			id := b.pending(t)
			b.await(t, "gateway.ListRuns", `{}`, `waiting`)
			hooks := b.count("count")
			b.Restart(t)
			b.decide(t, id, `"decision":"allow"`)
			b.await(t, "gateway.ListRuns", `{}`, `succeeded`)
			events := b.events(t)
			wantMatch(t, events, `tool_proposal.*tool_approval_request.*tool_decision.*tool_started.*tool_result.*<refund>`)
			if b.count("refund") != 1 || b.count("count") != hooks || b.count("v1/chat/completions") != 2 || strings.Count(events, "tool_approval_request") != 1 {
				t.Errorf("a step was repeated: %v in %s", b.hits, events)
			}
		})
	}
}

func TestAToolThatWasRunningIsNotRepeated(t *testing.T) {
	b := startRig(t)
	b.begin(t, "a", "k", "scripts_t__Hang {}; scripts_t__Count {}")
	servertest.Eventually(t, "both tools run", func() bool { return b.count("hang") == 1 && strings.Contains(b.events(t), "tool_result") })
	b.Restart(t)
	b.await(t, "gateway.ListRuns", `{}`, `succeeded`)
	wantMatch(t, b.events(t), `<The outcome of this call is unknown[^>]*><count>`)
	if b.count("hang") != 1 || b.count("count") != 1 {
		t.Errorf("a tool was repeated: %v", b.hits)
	}
}

func TestAbortStopsWhatIsInFlight(t *testing.T) {
	for _, text := range []string{"hang", "scripts_t__Hang {}; scripts_t__Refund {}"} {
		t.Run(text, func(t *testing.T) {
			b := startRig(t)
			b.begin(t, "a", "k", text)
			servertest.Eventually(t, "it hangs", func() bool { return b.count("hanging") == 1 })
			if text != "hang" {
				b.pending(t)
			}
			b.MustRun(t, "gateway.AbortRun", `{"run_id":"`+b.await(t, "gateway.ListRuns", `{}`, `"run_id":"(\w+)"`)+`"}`)
			servertest.Eventually(t, "the request ends", func() bool { return b.count("left") == 1 })
			b.await(t, "approvals.ListApprovals", `{"decision":"pending"}`, `"approvals":\[\]`)
			if usage := b.await(t, "gateway.ListRuns", `{}`, `"usage":{[^}]*}`); strings.Contains(usage, `"estimated":true`) != (text == "hang") {
				t.Errorf("only a request that was cut short is estimated, but got %s", usage)
			}
			wantMatch(t, b.say(t, b.Admin, "a", "k", "next"), `{user (hang|.*unknown.*)} {user next}`)
		})
	}
}

func TestHowFarADecisionReaches(t *testing.T) {
	b := startRig(t)
	refund := func(chat, decision, want string) {
		t.Helper()
		done := make(chan string)
		go func() { done <- b.say(t, b.Admin, "a", chat, "scripts_t__Refund {}") }()
		if decision != "" {
			b.decide(t, b.pending(t), decision)
		}
		wantMatch(t, <-done, want)
	}
	refund("one", `"decision":"deny","reason":"too much"`, `<Error: .*denied.*too much`)
	refund("one", `"decision":"allow"`, `<refund>`)
	refund("one", `"decision":"allow","decision_scope":"session"`, `<refund>`)
	refund("one", "", `<refund>`)
	refund("two", `"decision":"allow","decision_scope":"timeboxed","ttl_ms":600000`, `<refund>`)
	refund("three", "", `<refund>`)
}

func TestACreatedAgentIsCappedByItsCreator(t *testing.T) {
	b := startRig(t)
	b.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"k","value":"everyones-secret"}`)
	creator := b.Token(t, "grpc:agent", "grpc:llm", "process:gateway.CreateAgent", "process:jobs.Start", "process:scripts.t.Add", "process:vault.GetSecret")
	if _, err := b.Run(t, creator, "gateway.CreateAgent", `{"agent_id":"mine","tools":["scripts.*","jobs.*","vault.*"]}`); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`t__Add {"a":1}`:                                `sum`,
		`scripts_t__Count {}`:                           `no tool named`,
		`jobs__Start {"process":"scripts.t.Count"}`:     `may not call scripts.t.Count`,
		`vault__GetSecret {"scope":"global","key":"k"}`: `does not reach`,
	} {
		wantMatch(t, b.MustRun(t, "agent.Call", fmt.Sprintf(`{"agent_id":"mine","text":%q}`, text)), want)
	}
}
