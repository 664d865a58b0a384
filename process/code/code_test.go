package code_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	wire "github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const shop = `
const tool = (description, properties = {}) => ({ description, input: { type: "object", properties } })
export function ListOrders() { return [{ id: 1, total: 5 }, { id: 2, total: 7 }] }
ListOrders.tool = tool("Show what was bought.", { customerEmail: { type: "string", description: "whose" } })
export function cancel_order({ id }) { if (id > 2) throw new Exception("no such order", 404); return id }
cancel_order.tool = tool("Stop a delivery.", { id: { type: "integer" } })
export function CancelOrderLine() {}
CancelOrderLine.tool = tool("Drop one item.")
export function Refund() { return "paid back" }
Refund.tool = tool("Give the money for an order back.")
export function Sold() { return MCP.result({ content: [{ type: "text", text: "sold out" }], isError: true }) }
Sold.tool = tool("查询库存")
export function Relay(source) { return Process("code.Run", { source }).result }
export function _Hidden() { return "hidden" }
`

func start(t *testing.T, files map[string]string) *servertest.Server {
	t.Parallel()
	all := map[string]string{"scripts/shop.ts": shop}
	maps.Copy(all, files)
	return servertest.Start(t, servertest.Config{Files: all, Env: []string{"HUSH=the-hushed-value"}})
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// run returns code.Run's output, or its error's message.
func run(t *testing.T, srv *servertest.Server, token, source string) (string, codes.Code) {
	out, err := srv.Run(t, token, "code.Run", `{"source":`+quoted(source)+`}`)
	return out + status.Convert(err).Message(), status.Code(err)
}

func TestRun(t *testing.T) {
	srv := start(t, nil)
	token := srv.Token(t, "grpc:mcp")
	for _, tt := range []struct {
		name, source string
		code         codes.Code
		want         string
	}{
		{"chain", "const all: { id: number }[] = Process('mcp.shop.ListOrders', {})\nconsole.log('n', all.length)\n" +
			"return await Promise.all(all.map(o => Process.async('mcp.shop.cancel_order', { id: o.id }))) // done", codes.OK, `{"result":[1,2],"logs":["n 2"]}`},
		{"bare main", "async function main() { await Process.async('mcp.shop.Refund', {}); console.warn('late') }\nmain()", codes.OK, `{"result":null,"logs":["warn: late"]}`},
		{"caught", "try { await Process.async('mcp.shop.cancel_order', { id: 9 }) } catch (e) { return [e.code, e.message] }", codes.OK, `[404,"no such order"]`},
		{"throw", "Process('mcp.shop.Refund', {})\nconsole.log('a private line')\nnull.x", codes.Internal,
			"(line 3)\nCalls that had succeeded, and are not undone: 1\nLogs:\na private line"},
		{"failed call", "type A = 1\n\nProcess('mcp.shop.cancel_order', { id: 9 })", codes.NotFound, "no such order (line 3)"},
		{"failed async call", "\nawait Process.async('mcp.shop.cancel_order', { id: 9 })", codes.NotFound, "no such order (line 2)"},
		{"isError", "Process('mcp.shop.Sold', {})", codes.Internal, "mcp.shop.Sold failed: sold out (line 1)"},
		{"syntax", "let a = 1\nlet b = ;", codes.InvalidArgument, "(line 2)"},
		{"unclosed", "if (true) {", codes.InvalidArgument, "brackets do not match (line 1)"},
		{"import", "import x from './scripts/shop.ts'", codes.InvalidArgument, "no import"},
		{"dynamic import", "return await import(" + quoted(srv.Dir+"/scripts/shop.ts") + ")", codes.Internal, "require is not defined"},
		{"no expansion", "return '$ENV.HUSH'", codes.OK, `"$ENV.HUSH"`},
		{"scope", "Process('utils.env.Get', 'HUSH')", codes.PermissionDenied, "needs the scope"},
		{"scope by a native", "await __start('utils.env.Get', 'HUSH')[0]", codes.PermissionDenied, "needs the scope"},
		{"private", "Process('scripts.shop._Hidden')", codes.NotFound, "no process named"},
		{"mock", "__mock('mcp.shop.Refund', () => 1)", codes.Internal, "TypeError"},
		{"large result", "return 'é'.repeat(1e5)", codes.OK, `"cut":"the result is 200002 bytes`},
		{"many logs", "for (let i = 0; i < 9000; i++) console.log(i)", codes.OK, `"logs":["… (earlier lines cut: `},
		{"empty", " ", codes.InvalidArgument, "empty"},
		{"long", strings.Repeat(";", 1<<20+1), codes.InvalidArgument, "over the limit"},
		{"deep source", "return " + strings.Repeat("[", 400_000), codes.ResourceExhausted, "brought down its worker"},
		{"memory", "const a = []; for (;;) a.push(new Uint8Array(1 << 26))", codes.ResourceExhausted, "memory"},
		{"recursion", "const source = 'const source = ' + JSON.stringify(`return 1`); const wrap = s => `return Process('code.Run', { source: ${JSON.stringify(s)} })`\n" +
			"return eval('(() => {' + wrap(wrap(wrap(wrap(source)))) + '})()')", codes.ResourceExhausted, "4 runs are in progress"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, code := run(t, srv, token, tt.source); code != tt.code || !strings.Contains(got, tt.want) || len(got) > 70<<10 {
				t.Errorf("got %v %.400q (%d bytes), want %v with %q", code, got, len(got), tt.code, tt.want)
			}
		})
	}
	if strings.Contains(srv.Log(), "a private line") {
		t.Error("the caller's console reached the gateway's log")
	}
}

func TestRunHasOnlyItsTokensAuthority(t *testing.T) {
	srv := start(t, nil)
	token := srv.Token(t, "process:scripts.shop.Relay", "process:mcp.shop.Refund")
	for source, want := range map[string]codes.Code{
		"Process('mcp.shop.Refund', {})":     codes.OK,
		"Process('mcp.shop.ListOrders', {})": codes.PermissionDenied,
		"Process('scripts.shop._Hidden')":    codes.NotFound,
	} {
		if _, err := srv.Run(t, token, "scripts.shop.Relay", "["+quoted(source)+"]"); status.Code(err) != want {
			t.Errorf("%s, from the app's script: got %v, want %v", source, err, want)
		}
	}
	for _, source := range []string{"Process('tokens.List', {})", "Process('jobs.Start', { process: 'approvals.Decide' })"} {
		if got, code := run(t, srv, srv.Admin, source); code != codes.PermissionDenied {
			t.Errorf("%s, as admin: got %v %s", source, code, got)
		}
	}
	var limited struct{ Token string }
	_ = json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", `{"scopes":["grpc:mcp"],"calls_per_minute":3}`)), &limited)
	if got, code := run(t, srv, limited.Token, "for (let i = 0; i < 50; i++) Process('mcp.shop.Refund', {})"); code != codes.ResourceExhausted {
		t.Errorf("a loop under a rate limit: got %v %s", code, got)
	}
}

func TestADeadlineKeepsTheLogs(t *testing.T) {
	srv := start(t, nil)
	servertest.Eventually(t, "a run has logged before its deadline", func() bool {
		_, err := srv.Client.Run(servertest.Auth(t.Context(), srv.Admin), &pb.RunRequest{
			Process: "code.Run", Args: []byte(`{"source":"console.log('so far'); for (;;) {}"}`), Timeout: 1,
		})
		return status.Code(err) == codes.DeadlineExceeded && strings.Contains(err.Error(), "so far")
	})
}

func TestRunsWaitForApprovalsAndHoldOnlyTheirOwnShare(t *testing.T) {
	srv := start(t, map[string]string{"app.yao": `{"approvals":[{"process":"mcp.shop.Refund"}]}`})
	busy, other := srv.Token(t, "grpc:mcp"), srv.Token(t, "grpc:mcp")
	var runs sync.WaitGroup

	for i := range 5 {
		runs.Go(func() {
			if got, code := run(t, srv, busy, fmt.Sprintf("return Process('mcp.shop.Refund', { n: %d })", i)); code != codes.PermissionDenied {
				t.Errorf("got %v %s, want a denial", code, got)
			}
		})
	}
	var list struct {
		Approvals []struct {
			ID string `json:"approval_id"`
		}
	}
	await := func(n int) {
		servertest.Eventually(t, "the runs ask", func() bool {
			_ = json.Unmarshal([]byte(srv.MustRun(t, "approvals.ListApprovals", `{"decision":"pending"}`)), &list)
			return len(list.Approvals) >= n
		})
		if got, _ := run(t, srv, other, "return 1"); !strings.Contains(got, `"result":1`) || len(list.Approvals) != n {
			t.Errorf("another token got %s while %d runs waited, want %d", got, len(list.Approvals), n)
		}
		for _, a := range list.Approvals {
			srv.MustRun(t, "approvals.Decide", `{"approval_id":"`+a.ID+`","decision":"deny"}`)
		}
	}
	await(4)
	await(1)
	runs.Wait()
}

func TestAnUpstreamsResultIsAPlainValue(t *testing.T) {
	up := mcpserver.NewMCPServer("up", "1")
	for name, result := range map[string]*wire.CallToolResult{
		"text": wire.NewToolResultText("12"), "json": wire.NewToolResultText(`{"a":1}`), "bad": wire.NewToolResultError("broken"),
		"structured": wire.NewToolResultStructured(map[string]int{"b": 2}, "two"), "image": wire.NewToolResultImage("a dot", "AA==", "image/png"),
	} {
		up.AddTool(wire.NewTool(name, wire.WithString("path")), func(context.Context, wire.CallToolRequest) (*wire.CallToolResult, error) { return result, nil })
	}
	site := httptest.NewServer(mcpserver.NewStreamableHTTPServer(up))
	t.Cleanup(site.Close)
	srv := start(t, map[string]string{"mcp.json": `{"mcpServers":{"up":{"url":"` + site.URL + `/mcp"}}}`})
	token := srv.Token(t, "grpc:mcp")
	servertest.Eventually(t, "its tools are found, with their types", func() bool {
		found, _ := srv.Run(t, token, "code.Search", `{"query":"up structured","limit":1}`)
		return strings.Contains(found, "mcp.up.structured") && strings.Contains(found, "path?: string")
	})
	got, _ := run(t, srv, token, `const call = (name) => Process("mcp.up." + name, {})
		try { call("bad") } catch (e) { return [call("text"), call("json"), call("structured"), call("image")[1].data, e.message, new MCP("up").CallTool("bad").isError] }`)
	if want := `["12",{"a":1},{"b":2},"AA==","mcp.up.bad failed: broken",true]`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSearch(t *testing.T) {
	srv := start(t, nil)
	token := srv.Token(t, "process:code.*", "process:mcp.shop.*")
	type output struct {
		Matches []struct{ Name, Signature string }
		Groups  map[string]int
		Note    string
	}
	search := func(token, args string) (out output) {
		text, err := srv.Run(t, token, "code.Search", args)
		if err != nil || json.Unmarshal([]byte(text), &out) != nil || len(text) > 48<<10 {
			t.Fatalf("%s: %v %.200s", args, err, text)
		}
		return out
	}
	for query, want := range map[string]string{
		"cancelling the orders": "cancel_order", "cancel order line": "CancelOrderLine", "list order": "ListOrders", "email": "ListOrders",
		"deliveries": "cancel_order", "ref": "Refund", "mcp.shop.cancel_order": "cancel_order", "库存": "Sold",
	} {
		if out := search(token, `{"query":`+quoted(query)+`}`); len(out.Matches) == 0 || out.Matches[0].Name != "mcp.shop."+want {
			t.Errorf("%s: got %v, want %s first", query, out.Matches, want)
		}
	}
	if out := search(token, `{"query":"email"}`); !strings.Contains(out.Matches[0].Signature, "/** whose */\n  customerEmail?: string") {
		t.Errorf("got the signature %s", out.Matches[0].Signature)
	}
	if out := search(token, `{"query":"hidden relay shell"}`); len(out.Matches) != 0 || out.Groups["mcp.shop"] != 5 || out.Groups["shell"] != 0 {
		t.Errorf("got %v, want only the groups that it may call", out)
	}
	first, second := search(srv.Admin, `{"limit":9999}`), search(srv.Admin, `{"limit":1,"offset":1}`)
	if len(first.Matches) > 50 || !strings.Contains(first.Note, "offset") || !slices.Equal(second.Matches, first.Matches[1:2]) {
		t.Errorf("got %d matches and %q, then %v", len(first.Matches), first.Note, second.Matches)
	}
}
