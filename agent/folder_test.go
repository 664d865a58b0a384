package agent_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// startFolder serves an app whose model describes the request that it got. If a
// user's message is "call NAME", it first calls the tool whose name ends so.
func startFolder(t *testing.T, files map[string]string) *servertest.Server {
	t.Helper()
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Temperature json.RawMessage
			Messages    []struct{ Role, Content string }
			Tools       []struct{ Function struct{ Name string } }
		}
		_ = json.NewDecoder(r.Body).Decode(&req)
		text := fmt.Sprintf("%v temperature=%s tools=%d", req.Messages, req.Temperature, len(req.Tools))
		delta, _ := json.Marshal(map[string]string{"content": text})
		wanted, call := strings.CutPrefix(req.Messages[len(req.Messages)-1].Content, "call ")
		for _, tool := range req.Tools {
			if call && strings.HasSuffix(tool.Function.Name, wanted) {
				delta = fmt.Appendf(nil, `{"tool_calls":[{"index":0,"id":"c1","type":"function","function":{"name":%q,"arguments":"{}"}}]}`, tool.Function.Name)
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", delta)
	}))
	t.Cleanup(model.Close)
	files = maps.Clone(files)
	files["connectors/m.conn.yao"] = fmt.Sprintf(`{"type":"openai","options":{"host":%q,"model":"m","key":"not-a-real-key"}}`, model.URL)
	return servertest.Start(t, servertest.Config{Files: files, Env: []string{"SHOP=Acme"}})
}

// answerOf returns a run's result, or its error.
func answerOf(t *testing.T, srv *servertest.Server, id, args string) string {
	t.Helper()
	out, err := srv.Run(t, srv.Admin, "agent."+id+".Run", args)
	if err != nil {
		return err.Error()
	}
	return out
}

func wantMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("got %s\nwant a match of %s", got, pattern)
	}
}

func TestFolder(t *testing.T) {
	t.Parallel()
	srv := startFolder(t, map[string]string{
		"agent/prompts.yml":                                     "- {role: system, content: global}",
		"assistants/shop/a/package.yao":                         "\ufeff{\"name\":\"A\", // a comment\r\n\"options\":{\"temperature\":0.5},\"avatar\":\"x\",\"mcp\":{\"servers\":[\"agents.shop.a.crm\"]},}",
		"assistants/shop/a/prompts.yml":                         "\ufeff- role: system\r\n  content: $SYS.YEAR $CTX.USER_ID $CTX.LOCALE $CTX.PLAN$CTX.NONE @assets/p.md.\r\n",
		"assistants/shop/a/prompts/x/y.yml":                     "- {role: system, content: preset $CTX.plan $CTX.LOCALE}",
		"assistants/shop/a/assets/p.md":                         "of $ENV.SHOP",
		"assistants/shop/a/mcps/crm.mcp.yao":                    `{"transport":"process","tools":{"who":"agents.shop.a.lib.crm.Who"}}`,
		"assistants/shop/a/mcps/mapping/crm/schemes/who.in.yao": `{}`,
		"assistants/shop/a/src/lib/crm.ts":                      `export function Who(_, ctx) { ctx.Send?.("looking"); return { id: ctx.assistant_id ?? "nobody" } }`,
		"assistants/shop/a/src/index.ts": `export const Create = (ctx, messages, options) => options.metadata?.create
			export const Next = (ctx, { tools }) => tools.length ? { data: tools[0].result } : null`,
		"assistants/bare/package.yao":    `{"name":"Bare"}`,
		"assistants/bare/src/index.js":   `function Create(ctx, messages) { eval(messages.at(-1).content) }`,
		"assistants/throws/package.yao":  `{"name":"Throws"}`,
		"assistants/throws/src/index.js": `function Next() { throw new Exception("no way", 403) }`,
	})
	create := func(result string) string { return `{"text":"hi","options":{"metadata":{"create":` + result + `}}}` }
	code := func(js string) string { return fmt.Sprintf(`{"text":%q}`, js) }
	for _, tt := range []struct{ name, id, args, want string }{
		{"prompts", "shop_a", `{"text":"$ENV.SHOP","options":{"locale":"fr","metadata":{"plan":"$ENV.SHOP","USER_ID":"eve"}}}`,
			`\[\{system global\} \{system \d{4} admin fr \$ENV.SHOP of Acme.\} \{user \$ENV.SHOP\}\] temperature=0.5 tools=1`},
		{"Create changes the request", "shop_a", create(`{"prompt_preset":"x.y","disable_global_prompts":true,"temperature":0,"locale":"de",
			"metadata":{"plan":7},"mcp_servers":[],"messages":[{"role":"user","content":"other"}]}`),
			`\[\{system preset 7 de\} \{user other\}\] temperature=0 tools=0`},
		{"delegation", "shop_a", create(`{"delegate":{"agent_id":"bare","messages":[{"role":"user","content":"ctx.Send(ctx.assistant_id)"}]}}`), `"outputs":\["bare"\]`},
		{"a tool has ctx, and Next its result", "shop_a", `{"text":"call who"}`, `"looking".*"next":\{"id":"shop.a"\}`},
		{"a wrong result", "shop_a", create(`{"temperature":"hot"}`), `Create hook of shop.a returns: temperature must be a number`},
		{"a wrong server", "shop_a", create(`{"mcp_servers":[7]}`), `an MCP server is written`},
		{"a hook throws", "throws", `{"text":"hi"}`, `PermissionDenied.*no way`},
		{"no model without prompts", "bare", code(`ctx.Send(ctx.authorized.user_id)`), `"outputs":\["admin"\].*"turns":0`},
		{"ctx.mcp", "bare", code(`const s = "agents.shop.a.crm"; ctx.Send(ctx.mcp.ListTools(s).tools[0].name + ctx.mcp.CallTool(s, "who").id)`), `"whobare"`},
		{"ctx.agent", "bare", code(`const ask = agent => ({ agent, messages: [{ role: "user", content: "ctx.Send('inner')" }] })
			const [a, b] = ctx.agent.All([ask("bare"), ask("throws")])
			ctx.Send([a.content, b.error, ctx.agent.Any([ask("nobody"), ask("bare")])[1].content, ctx.agent.Race([ask("bare"), ask("bare")]).filter(Boolean).length].join())`),
			`"outputs":\["inner,no way[^"]*,inner,1"\]`},
		{"an unknown message", "bare", code(`ctx.Append("M9", "x")`), `NotFound.*M9`},
		{"a message with no type", "bare", code(`ctx.Send({})`), `InvalidArgument.*needs a type`},
		{"too much output", "bare", code(`for (;;) ctx.Send({ type: "x", props: { a: "x".repeat(4 << 20) } })`), `ResourceExhausted.*32 MiB`},
	} {
		t.Run(tt.name, func(t *testing.T) { wantMatch(t, answerOf(t, srv, tt.id, tt.args), tt.want) })
	}
	t.Run("outside a run", func(t *testing.T) {
		wantMatch(t, srv.MustRun(t, "mcp.agents_shop_a_crm.who", `{}`), "nobody")
		wantMatch(t, fmt.Sprint(srv.Run(t, srv.Admin, "agents.shop.a.lib.crm.Who", `[{},{"$agent":{}}]`)), "only in an assistant's hooks")
		wantMatch(t, fmt.Sprint(srv.Run(t, srv.Admin, "hooks.bare.Create", `[]`)), "NotFound")
	})
	t.Run("Messages", func(t *testing.T) {
		args := code(`const b = ctx.BlockID(), id = ctx.SendStream("a", b)
			ctx.Append(id, "b"); ctx.Merge(id, { k: 1 }); ctx.Set(id, 2, "k"); ctx.End(id, "c"); ctx.EndBlock(b)
			ctx.Replace(ctx.Send({ type: "loading" }), "done"); ctx.SendStream("left open")`)
		stream, err := srv.Client.Stream(servertest.Auth(t.Context(), srv.Admin), &pb.RunRequest{Process: "agent.bare.Run", Args: []byte(args)})
		var got []string
		for err == nil {
			var chunk *pb.Chunk
			if chunk, err = stream.Recv(); err == nil && !chunk.GetDone() {
				got = append(got, agent.Outline(chunk.GetData()))
			}
		}
		want := `stream_start|block_start|message_start|C1 M1 B1 text {"content":"a"}|C2 M1 B1 text append {"content":"b"}|` +
			`C3 M1 B1 text merge {"k":1}|C4 M1 B1 text set k {"value":2}|C5 M1 B1 text append {"content":"c"}|message_end abc|block_end|` +
			`message_start|C6 M2 loading|message_end|C7 M2 text replace {"content":"done"}|` +
			`message_start|C8 M3 text {"content":"left open"}|message_end left open|stream_end`
		if all := strings.Join(got, "|"); all != want || !errors.Is(err, io.EOF) {
			t.Errorf("got  %s, %v\nwant %s", all, err, want)
		}
	})
}

func TestBrokenFolders(t *testing.T) {
	t.Parallel()
	const named = `{"name":"A"}`
	tests := []struct{ id, pkg, file, text, want string }{
		{"nameless", `{}`, "", "", `package.yao:1:1: an assistant needs a "name"`},
		{"server", `{"name":"A","mcp":{"servers":[{"a":1,"b":2}]}}`, "", "", `an MCP server is written`},
		{"time", `{"name":"A","limits":{"time":"soon"}}`, "", "", `limits.time must be a duration`},
		{"many", `{"name":"A","limits":{"history":65536}}`, "", "", `limits/history`},
		{"negative", `{"name":"A","limits":{"turns":-1}}`, "", "", `limits/turns`},
		{"runner", `{"name":"A","sandbox":{}}`, "", "", `Unimplemented.*sandbox runners`},
		{"yaml", named, "prompts.yml", "role: system", `prompts.yml: expected a list`},
		{"prose", named, "prompts.yml", "You are helpful.", `prompts.yml: expected a list[^\[]*write "- role: system"`},
		{"role", named, "prompts/x.yml", "- {role: user, content: a}\n- {role: sistem, content: a}", `x.yml:2: a prompt needs`},
		{"asset", named, "prompts.yml", "- {role: user, content: see @assets/no.md}", `assets/no.md cannot be read`},
		{"escape", named, "prompts.yml", "- {role: user, content: see @assets/../package.yao}", `leads out of assets/`},
		{"hooks", named, "src/index.ts", "function Create( {", `FailedPrecondition.*index.ts:1`},
	}
	files := map[string]string{
		"assistants/ok/package.yao": `{"name":"A","connector":"gone","tools":["scripts.no.*"],
			"mcp":{"servers":["s1",{"s2":["t"]},{"s3":{"tools":["t"],"resources":[]}},{"server_id":"s.4","tools":["t"]}]}}`,
		"assistants/ok/prompts.yml":  "- {role: system, content: first}",
		"assistants/x/y/package.yao": named, "assistants/x_y/package.yao": named,
	}
	for _, tt := range tests {
		if files["assistants/"+tt.id+"/package.yao"] = tt.pkg; tt.file != "" {
			files["assistants/"+tt.id+"/"+tt.file] = tt.text
		}
	}
	srv := startFolder(t, files)
	for _, tt := range tests {
		wantMatch(t, answerOf(t, srv, tt.id, `{"text":"hi"}`), tt.want)
	}
	wantMatch(t, srv.Log(), `(?s)x_y collides.*no model connector.*scripts.no.\*.*mcp.s1.\*.*mcp.s2.t.*mcp.s3.t.*mcp.s_4.t`)
	wantMatch(t, srv.Log(), `answers nothing: add assistants/x/y/prompts.yml`)
	if wrong := regexp.MustCompile(`add assistants/(ok|hooks|prose)/`).FindString(srv.Log()); wrong != "" {
		t.Errorf("a needless warning: %s", wrong)
	}

	srv.Write(t, "assistants/ok/prompts.yml", "- {role: system, content: second}")
	servertest.Eventually(t, "the new prompt", func() bool { return strings.Contains(answerOf(t, srv, "ok", `{"text":"hi"}`), "second") })
	srv.Write(t, "agent/prompts.yml", "- [")
	servertest.Eventually(t, "the report", func() bool { return strings.Contains(srv.Log(), "agent/prompts.yml") })
	wantMatch(t, answerOf(t, srv, "ok", `{"text":"hi"}`), "second")
}
