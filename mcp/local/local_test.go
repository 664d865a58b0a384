package local_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const mapping = "mcps/mapping/a/shop/"

var shop = map[string]string{
	"scripts/s.ts": `
export const Args = (...args) => args
export const _Secret = () => "the app's own"
export const Bytes = () => Uint8Array.of(0, 255)
export const Give = ({ value }) => MCP.result(value)
export const Image = () => MCP.result({ content: [{ type: "image", mimeType: "image/png", data: Bytes() }] })
export const Two = (uri) => MCP.result({ contents: [{ uri, text: "a" }, { uri, blob: Bytes() }] })
export const Chat = ({ who }) => MCP.result({ messages: [{ role: "assistant", content: { type: "text", text: who } }] })
export const Suggest = (typed, others) => Array.from({ length: 101 }, (_, i) => others.who + typed + i)
export const Global = (id, method, ...args) => new MCP(id)[method](...args)`,
	"mcps/a/shop.mcp.yao": `{"transport": "process", "label": "Shop",
		"tools": {"plain": "scripts.s.Args", "mapped": "scripts.s.Args", "secret": "scripts.s._Secret", "image": "scripts.s.Image", "give": "scripts.s.Give", "info": "system.Info"},
		"resources": {"all": "scripts.s.Args", "order": "scripts.s.Args", "logo": "scripts.s.Bytes", "two": "scripts.s.Two"},
		"prompts": {"hello": "never.Called", "chat": "scripts.s.Chat"}}`,
	mapping + "schemes/plain.in.yao":    "\uFEFF{\r\n // as people save it\r\n \"description\": \"Echo.\", \"required\": [\"n\"],}",
	mapping + "schemes/mapped.in.yao":   `{"type":"object","x-process-args":["$args.a.b","$args.no.such","$other",7,":arguments"],"x-annotations":{"readOnlyHint":true}}`,
	mapping + "schemes/secret.in.yao":   `{}`,
	mapping + "schemes/image.in.yao":    `{}`,
	mapping + "schemes/give.in.yao":     `{}`,
	mapping + "schemes/info.in.yao":     `{}`,
	mapping + "resources/all.res.yao":   `{"uri":"shop://orders/all","name":"Not the key"}`,
	mapping + "resources/order.res.yao": `{"uri":"shop://orders/{id}","mimeType":"text/x-order","x-process-args":["$uri.id","$query.page","$params.id","$params.page","$query.no",":uri"],"x-complete":{"id":["Ab","ac","b"]}}`,
	mapping + "resources/logo.res.yao":  `{"uri":"shop://logo"}`,
	mapping + "resources/two.res.yao":   `{"uri":"shop://two"}`,
	mapping + "prompts/hello.pmt.yao":   `{"description":"Greet.","arguments":[{"name":"who","required":true},{"name":"how"}],"template":"Hi {{ who }}{{how}} {{other}}"}`,
	mapping + "prompts/chat.pmt.yao":    `{"x-complete":{"what":"scripts.s.Suggest"}}`,
}

func TestProcessServer(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	token := srv.Token(t, "grpc:mcp")
	tool := func(name, args string) string {
		return `{"server":"a.shop","name":"` + name + `","arguments":` + args + `}`
	}
	const complete = "mcp.a_shop.completion.Complete"
	for _, tt := range [][3]string{
		{"mcp.a_shop.plain", `{"n":1}`, `[{"n":1},{}]`},
		{"mcp.a_shop.plain", `{}`, `missing property 'n'`},
		{"mcp.a_shop.mapped", `{"a":{"b":[2]}}`, `[[2],null,"$other",7,{"a":{"b":[2]}},{}]`},
		{"mcp.a_shop.secret", `{}`, `"the app's own"`},
		{"scripts.s._Secret", `{}`, `NotFound`},
		{"mcp.a_shop.info", `{}`, `"subject":"user-`},
		{"mcp.ListTools", `{"server":"a.shop"}`, `{"name":"plain","description":"Echo.","inputSchema":{"description":"Echo.","required":["n"],"type":"object"}}`},
		{"mcp.ListTools", `{"server":"a.shop"}`, `},"annotations":{"readOnlyHint":true}}`},
		{"mcp.CallTool", tool("image", `{}`), `{"content":[{"type":"image","mimeType":"image/png","data":"AP8="}]}`},
		{"mcp.CallTool", tool("give", `{"value":{"content":"x"}}`), `has no list named content"}],"isError":true`},

		{"mcp.ReadResource", `{"uri":"shop://orders/all"}`, `"mimeType":"application/json","text":"[\"shop://orders/all\"]"`},
		{"mcp.ReadResource", `{"uri":"shop://orders/a%20b?page=2&id=9"}`, `"mimeType":"text/x-order","text":"[\"a b\",\"2\",\"a b\",\"2\",null,\"shop://orders/a%20b?page=2&id=9\"]"`},
		{"mcp.ReadResource", `{"uri":"shop://logo"}`, `"mimeType":"application/octet-stream","blob":"AP8="`},
		{"mcp.ReadResource", `{"uri":"shop://two"}`, `"text":"a"},{"uri":"shop://two","blob":"AP8="}`},
		{"mcp.ReadResource", `{"uri":"shop://orders/1/2"}`, `NotFound`},

		{"mcp.GetPrompt", tool("hello", `{"who":"{{how}} $1 \"A\""}`), `"text":"Hi {{how}} $1 \"A\" {{other}}"`},
		{"mcp.GetPrompt", tool("hello", `{}`), `InvalidArgument desc = the prompt hello needs the argument "who"`},
		{"mcp.GetPrompt", tool("chat", `{"who":"Ada"}`), `{"messages":[{"role":"assistant","content":{"type":"text","text":"Ada"}}]}`},
		{"mcp.GetPrompt", tool("missing", `{}`), `NotFound`},

		{complete, `{"ref":{"uri":"shop://orders/{id}"},"argument":{"name":"id","value":"a"}}`, `"values":["Ab","ac"]`},
		{complete, `{"ref":{"name":"hello"},"argument":{"name":"who"}}`, `"values":[]`},
		{complete, `{"ref":{"name":"chat"},"argument":{"name":"what","value":"x"},"context":{"arguments":{"who":"A"}}}`, `"hasMore":true,"total":101,"values":["Ax0"`},
		{complete, `{"ref":{"name":7},"argument":{}}`, `InvalidArgument`},
	} {
		got, err := srv.Run(t, token, tt[0], tt[1])
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, tt[2]) {
			t.Errorf("%s %s: got %s, want %s", tt[0], tt[1], got, tt[2])
		}
	}

	for args, want := range map[string]string{
		`"a.shop","ListTools"`:                       `{"tools":[{"name":"give"`,
		`"a.shop","CallTool","secret"`:               `{"content":[{"type":"text","text":"the app's own"}]}`,
		`"a.shop","ListResources"`:                   `{"resources":[{"uri":"shop://orders/all","name":"all"}`,
		`"a.shop","ReadResource","shop://logo"`:      `{"contents":[{"uri":"shop://logo"`,
		`"","ListPrompts"`:                           `{"prompts":[{"name":"a_shop__chat"}`,
		`"","GetPrompt","a_shop__hello",{"who":"A"}`: `{"description":"Greet.","messages":[`,
		`"a.shop","Release"`:                         `null`,
	} {
		if got, err := srv.Run(t, srv.Token(t, "grpc:run"), "scripts.s.Global", "["+args+"]"); !strings.HasPrefix(got, want) {
			t.Errorf("MCP %s: got %s, %v, want %s", args, got, err, want)
		}
	}

	ctx := servertest.Auth(t.Context(), token)
	list, err := srv.Client.MCPListResources(ctx, &pb.MCPListRequest{SessionId: "a.shop"})
	if !strings.Contains(string(list.GetResources()), `"uri":"shop://orders/{id}","name":"order"`) {
		t.Errorf("got %s, %v, want the template listed too", list.GetResources(), err)
	}
	read, err := srv.Client.MCPReadResource(ctx, &pb.MCPResourceRequest{SessionId: "a.shop", Uri: "shop://logo"})
	if !strings.HasPrefix(string(read.GetContents()), `[{"uri":"shop://logo"`) {
		t.Errorf("got %s, %v", read.GetContents(), err)
	}
}

func TestBrokenMappingsSayWhere(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ entry, file, content, want string }{
		"missing":  {`"tools":{"t":"system.Info"}`, "other.yao", ``, "mcps/missing.mcp.yao:2:14: t needs its mapping file mcps/mapping/missing/schemes/t.in.yao"},
		"syntax":   {`"tools":{"t":"system.Info"}`, "schemes/t.in.yao", "{\n\"a\" 1}", "t.in.yao:2"},
		"array":    {`"tools":{"t":"system.Info"}`, "schemes/t.in.yao", `{"type":"array"}`, `type "object"`},
		"args":     {`"tools":{"t":"system.Info"}`, "schemes/t.in.yao", `{"x-process-args":":arguments"}`, "must be a list"},
		"target":   {`"tools":{"t":""}`, "schemes/t.in.yao", `{}`, "needs the name of a process"},
		"slash":    {`"tools":{"../t":"system.Info"}`, "t.in.yao", `{}`, "slash"},
		"uri":      {`"resources":{"r":"system.Info"}`, "resources/r.res.yao", `{}`, "needs a uri"},
		"complete": {`"prompts":{"p":""}`, "prompts/p.pmt.yao", `{"template":"x","x-complete":{"a":[1]}}`, "list of strings"},
	}
	files := map[string]string{}
	for id, tt := range cases {
		files["mcps/"+id+".mcp.yao"], files["mcps/mapping/"+id+"/"+tt.file] = "{\"transport\":\"process\",\n"+tt.entry+"}", tt.content
	}
	srv := servertest.Start(t, servertest.Config{Files: files})
	for id, tt := range cases {
		if _, err := srv.Run(t, srv.Admin, "mcp.ListTools", `{"server":"`+id+`"}`); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %s", id, err, tt.want)
		}
	}
}

func TestAnApprovalBehindAToolCanBePickedUp(t *testing.T) {
	t.Parallel()
	files := maps.Clone(shop)
	files["app.yao"] = `{"approvals":[{"process":"scripts.s.Args"}]}`
	srv := servertest.Start(t, servertest.Config{Files: files})
	for _, tt := range [][2]string{
		{"mcp.a_shop.plain", `{"n":1}`},
		{"mcp.CallTool", `{"server":"a.shop","name":"plain","arguments":{"n":2}}`},
		{"mcp.a_shop.resources.Read", `{"uri":"shop://orders/all"}`},
	} {
		res, err := srv.Client.Run(servertest.Auth(t.Context(), srv.Admin), &pb.RunRequest{Process: tt[0], Args: []byte(tt[1]), Timeout: 1})
		if got := fmt.Sprintf("%s %v", res.GetData(), err); !strings.Contains(got, "same call again") || strings.Contains(got, "would run again") {
			t.Errorf("%s: got %s", tt[0], got)
		}
	}
}
