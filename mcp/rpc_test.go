package mcp_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

var shop = map[string]string{
	"scripts/shop/cart.ts": `
export function Total({ items }) { return items.reduce((sum, i) => sum + i.price, 0) }
Total.tool = { description: "Add up a cart.", input: { type: "object", required: ["items"] } }

export function Give({ value }) { return value }
Give.tool = { description: "Return a value.", input: { type: "object" } }

export function Quote({ value }) { return value }
Quote.tool = {
  description: "Quote a price.", input: { type: "object" }, output: { type: "object" },
  title: "Quote", annotations: { readOnlyHint: true, ours: 1 },
}

export function Fail({ code }) { throw code ? new Exception("out of stock", code) : new Error("out of stock") }
Fail.tool = { description: "Fail.", input: { type: "object" } }

export function NotATool() { return 1 }`,
	"scripts/payroll.ts": `
export function Salaries() { return [] }
Salaries.tool = { description: "List salaries.", input: { type: "object" } }`,
}

func listNames(t *testing.T, srv *servertest.Server, token, server string) []string {
	t.Helper()
	res, err := srv.Client.MCPListTools(servertest.Auth(t.Context(), token), &pb.MCPListRequest{SessionId: server})
	if err != nil {
		t.Fatal(err)
	}
	var tools []struct{ Name string }
	if err := json.Unmarshal(res.GetTools(), &tools); err != nil || tools == nil {
		t.Fatalf("%s is not a list: %v", res.GetTools(), err)
	}
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return names
}

// eachRPC returns the errors of the four RPCs.
func eachRPC(t *testing.T, srv *servertest.Server, token, server, tool string) []error {
	ctx := servertest.Auth(t.Context(), token)
	_, list := srv.Client.MCPListTools(ctx, &pb.MCPListRequest{SessionId: server})
	_, call := srv.Client.MCPCallTool(ctx, &pb.MCPCallRequest{SessionId: server, Tool: tool})
	_, resources := srv.Client.MCPListResources(ctx, &pb.MCPListRequest{SessionId: server})
	_, read := srv.Client.MCPReadResource(ctx, &pb.MCPResourceRequest{SessionId: server, Uri: "shop://x"})
	return []error{list, call, resources, read}
}

func TestListsFollowTheToken(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	all := []string{"payroll__Salaries", "shop_cart__Fail", "shop_cart__Give", "shop_cart__Quote", "shop_cart__Total"}
	for _, tt := range []struct {
		scope, server string
		want          []string
	}{
		{"admin", "", all},
		{"grpc:mcp", "", all},
		{"grpc:mcp", "shop.cart", []string{"Fail", "Give", "Quote", "Total"}},
		{"grpc:mcp", "Shop_Cart", []string{"Fail", "Give", "Quote", "Total"}},
		{"process:mcp.shop_cart.T*", "", []string{"shop_cart__Total"}},
		{"process:scripts.payroll.*", "", []string{"payroll__Salaries"}},
		{"process:mcp.later.*", "", nil},
	} {
		if got := listNames(t, srv, srv.Token(t, tt.scope), tt.server); !slices.Equal(got, tt.want) {
			t.Errorf("%s lists %q at %q, want %q", tt.scope, got, tt.server, tt.want)
		}
	}

	ctx := servertest.Auth(t.Context(), srv.Token(t, "process:mcp.shop_cart.Quote"))
	res, err := srv.Client.MCPListTools(ctx, &pb.MCPListRequest{SessionId: "shop.cart"})
	want := `[{"name":"Quote","description":"Quote a price.","inputSchema":{"type":"object"},"outputSchema":{"type":"object"},` +
		`"title":"Quote","annotations":{"readOnlyHint":true,"ours":1}}]`
	if got := string(res.GetTools()); got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestCall(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	ctx := servertest.Auth(t.Context(), srv.Token(t, "grpc:mcp"))
	text := func(s string) string { return `{"content":[{"type":"text","text":` + s + `}]}` }
	const failed = `"}],"isError":true}`
	for _, tt := range []struct {
		name, server, tool, args string
		code                     codes.Code
		want                     []string // in the result or the error
	}{
		{"number", "shop.cart", "Total", `{"items":[{"price":2},{"price":3}]}`, codes.OK, []string{text(`"5"`)}},
		{"any server", "", "shop_cart__Total", `{"items":[]}`, codes.OK, []string{text(`"0"`)}},
		{"string", "shop.cart", "Give", `{"value":"a \"b\"\n"}`, codes.OK, []string{text(`"a \"b\"\n"`)}},
		{"empty string", "shop.cart", "Give", `{"value":""}`, codes.OK, []string{text(`""`)}},
		{"object", "shop.cart", "Give", `{"value":{"z":1,"a":2}}`, codes.OK, []string{text(`"{\"z\":1,\"a\":2}"`)}},
		{"no arguments", "shop.cart", "Give", ``, codes.OK, []string{text(`"null"`)}},
		{"null arguments", "shop.cart", "Give", ` null `, codes.OK, []string{text(`"null"`)}},
		{"structured", "shop.cart", "Quote", `{"value":{"eur":2}}`, codes.OK, []string{`"text":"{\"eur\":2}"}],"structuredContent":{"eur":2}}`}},
		{"structure missing", "shop.cart", "Quote", `{}`, codes.OK, []string{"output schema", failed}},
		{"schema fault", "shop.cart", "Total", `{}`, codes.OK, []string{"missing property 'items'", failed}},
		{"throw", "shop.cart", "Fail", `{}`, codes.OK, []string{"Error executing tool Fail: ", "out of stock", failed}},
		{"throw 400", "shop.cart", "Fail", `{"code":400}`, codes.OK, []string{"out of stock", failed}},
		{"throw 401", "shop.cart", "Fail", `{"code":401}`, codes.OK, []string{"out of stock", failed}},
		{"throw 404", "shop.cart", "Fail", `{"code":404}`, codes.OK, []string{"out of stock", failed}},
		{"throw 429", "shop.cart", "Fail", `{"code":429}`, codes.OK, []string{"out of stock", failed}},
		{"cut short", "shop.cart", "Give", `{"value":`, codes.InvalidArgument, []string{"not valid JSON"}},
		{"two objects", "shop.cart", "Give", `{},{}`, codes.InvalidArgument, []string{"not valid JSON"}},
		{"not UTF-8", "shop.cart", "Give", "{\"value\":\"\xff\"}", codes.InvalidArgument, []string{"UTF-8"}},
		{"too deep", "shop.cart", "Give", `{"value":` + strings.Repeat("[", 1001) + strings.Repeat("]", 1001) + `}`, codes.InvalidArgument, []string{"too deeply"}},
		{"array", "shop.cart", "Give", `[{}]`, codes.InvalidArgument, []string{"JSON object"}},
		{"misspelt tool", "shop.cart", "total", `{}`, codes.NotFound, []string{"did you mean Total?"}},
		{"misspelt server", "shop.car", "Total", `{}`, codes.NotFound, []string{"did you mean shop.cart?"}},
		{"plain function", "shop.cart", "NotATool", `{}`, codes.NotFound, []string{"NotATool"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			res, err := srv.Client.MCPCallTool(ctx, &pb.MCPCallRequest{SessionId: tt.server, Tool: tt.tool, Arguments: []byte(tt.args)})
			st := status.Convert(err)
			got := string(res.GetResult()) + st.Message()
			if st.Code() != tt.code || slices.ContainsFunc(tt.want, func(s string) bool { return !strings.Contains(got, s) }) {
				t.Errorf("got %v %s, want %v with %s", st.Code(), got, tt.code, tt.want)
			}
			if err == nil && !json.Valid(res.GetResult()) {
				t.Errorf("%s is not JSON", got)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	narrow := srv.Token(t, "process:mcp.shop_cart.Total")
	for _, tt := range []struct {
		name, token, server string
		want                codes.Code
	}{
		{"no token", "", "shop.cart", codes.Unauthenticated},
		{"wrong scope", srv.Token(t, "grpc:llm"), "shop.cart", codes.PermissionDenied},
		{"wrong scope, any server", srv.Token(t, "grpc:llm"), "", codes.PermissionDenied},
		{"wrong scope, unknown server", srv.Token(t, "grpc:llm"), "nowhere", codes.PermissionDenied},
		{"unknown server", srv.Admin, "nowhere", codes.NotFound},
		{"hidden server", narrow, "payroll", codes.NotFound},
	} {
		for i, err := range eachRPC(t, srv, tt.token, tt.server, "Salaries") {
			if status.Code(err) != tt.want {
				t.Errorf("%s, RPC %d: got %v, want %v", tt.name, i, err, tt.want)
			}
		}
	}

	// What is hidden answers as if it were missing, and is never suggested.
	for _, tt := range [][2]string{{"payroll", "Salaries"}, {"payrol", "Salaries"}, {"shop.cart", "Quote"}, {"shop.cart", "Quot"}, {"", "payroll__Salarie"}} {
		if err := eachRPC(t, srv, narrow, tt[0], tt[1])[1]; status.Code(err) != codes.NotFound || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("%q: got %v, want NotFound with no suggestion", tt, err)
		}
	}
}

func TestBrokenScriptSaysWhy(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/shop/cart.ts": "\nfunction Total( {"}})
	for scope, want := range map[string]codes.Code{"grpc:mcp": codes.FailedPrecondition, "process:mcp.other.*": codes.NotFound} {
		token := srv.Token(t, scope)
		for _, err := range append(eachRPC(t, srv, token, "shop.cart", "Total"), eachRPC(t, srv, token, "", "shop_cart__Total")[1]) {
			if status.Code(err) != want || strings.Contains(err.Error(), "cart.ts:2") != (want == codes.FailedPrecondition) {
				t.Errorf("%s got %v, want %v", scope, err, want)
			}
		}
	}
}

func TestAppWithNoTools(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	for _, scope := range []string{"grpc:mcp", "process:*"} {
		if got := listNames(t, srv, srv.Token(t, scope), ""); got != nil {
			t.Errorf("%s lists %q", scope, got)
		}
	}
	if err := eachRPC(t, srv, srv.Token(t, "grpc:run"), "", "x")[0]; status.Code(err) != codes.PermissionDenied {
		t.Errorf("grpc:run got %v, want PermissionDenied", err)
	}
}

func TestScriptsHaveNoResources(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	res, err := srv.Client.MCPListResources(servertest.Auth(t.Context(), srv.Admin), &pb.MCPListRequest{SessionId: "shop.cart"})
	if string(res.GetResources()) != "[]" {
		t.Errorf("got %s, %v, want []", res.GetResources(), err)
	}
	if err := eachRPC(t, srv, srv.Admin, "shop.cart", "Give")[3]; status.Code(err) != codes.NotFound || !strings.Contains(err.Error(), "shop://x") {
		t.Errorf("got %v, want NotFound naming the URI", err)
	}
}

func TestATokenThatOnlyStreamsIsOfferedNoTool(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: shop})
	for i, err := range eachRPC(t, srv, srv.Token(t, "grpc:stream"), "shop.cart", "Give") {
		if status.Code(err) != codes.PermissionDenied {
			t.Errorf("RPC %d got %v", i, err)
		}
	}
}

func TestBuiltinsAreToolsForScopesThatSpellThem(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	for scopes, want := range map[string][]string{
		"admin":                         nil,
		"grpc:mcp grpc:shell process:*": nil,
		"process:mcp.*":                 nil,
		"admin process:system.Info":     {"system__Info"},
		"process:crypto.Hash":           {"crypto__Hash"},
	} {
		if got := listNames(t, srv, srv.Token(t, strings.Fields(scopes)...), ""); !slices.Equal(got, want) {
			t.Errorf("%s lists %q, want %q", scopes, got, want)
		}
	}
	ctx := servertest.Auth(t.Context(), srv.Token(t, "process:utils.str.*", "process:system.*"))
	for _, tt := range [][3]string{
		{"system__Info", `{}`, `protocol_major_version`},
		{"utils_str__Join", `{"separator":"-","values":["a","b"]}`, `"text":"a-b"`},
		{"utils_str__Concat", `{"more":["c"],"second":"b","first":"a"}`, `"text":"abc"`},
		{"utils_str__Join", `{"value":[]}`, `is unknown`},
	} {
		res, err := srv.Client.MCPCallTool(ctx, &pb.MCPCallRequest{Tool: tt[0], Arguments: []byte(tt[1])})
		if !strings.Contains(string(res.GetResult()), tt[2]) {
			t.Errorf("%s: got %s, %v", tt, res.GetResult(), err)
		}
	}
}
