package door

import (
	"context"
	"encoding/json"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// capabilities are declared in full, since a reload may bring any of them.
const capabilities = `{"tools":{"listChanged":true},"resources":{"subscribe":true,"listChanged":true},"prompts":{"listChanged":true},"completions":{},"logging":{}}`

// A method returns a request's result, a JSON object.
type method = func(*exchange, context.Context) (json.RawMessage, error)

type traits uint8

const (
	olderOnly traits = 1 << iota
	newerOnly
	cacheable
	// interactive methods run app or upstream code, which may talk to the client.
	interactive
)

func methodOf(name string) (method, traits) {
	switch name {
	case "tools/call":
		return (*exchange).callTool, interactive
	case "tools/list":
		return (*exchange).listTools, cacheable
	case mcp.ListResources, mcp.ListTemplates, mcp.ListPrompts:
		return (*exchange).forward, cacheable
	case mcp.ReadResource:
		return (*exchange).forward, cacheable | interactive
	case mcp.GetPrompt:
		return (*exchange).forward, interactive
	case mcp.Complete:
		return (*exchange).forward, 0
	case "server/discover":
		return (*exchange).discover, newerOnly | cacheable
	case "subscriptions/listen":
		return (*exchange).subscriptions, newerOnly
	case "initialize":
		return (*exchange).initialize, olderOnly
	case "ping":
		return (*exchange).ping, olderOnly
	case "logging/setLevel":
		return (*exchange).setLevel, olderOnly
	case mcp.Subscribe, "resources/unsubscribe":
		return (*exchange).subscribe, olderOnly
	}
	return nil, 0
}

// A key names a request in flight. The token in it keeps one client from
// cancelling another's, even with that client's session id.
type key struct{ token, session, request string }

func (x *exchange) key(id []byte) key { return key{x.caller.TokenID, x.session, string(id)} }

// answer responds to a request, or returns an error for HTTP to report.
func (x *exchange) answer() error {
	run, is := methodOf(x.Method)
	switch {
	case run == nil, x.modern && is&olderOnly != 0, !x.modern && is&newerOnly != 0:
		return x.report(faultf(wire.METHOD_NOT_FOUND, "this revision of MCP has no method %q here", x.Method))
	case x.Params.Cursor != "":
		return x.report(faultf(wire.INVALID_PARAMS, "the list is one page: ask again without a cursor"))
	}
	ctx := x.r.Context()
	// Without a session an id could be anyone's, so such a client cancels by leaving.
	if x.session != "" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		x.cancels.Store(x.key(x.ID), &cancel)
		defer x.cancels.CompareAndDelete(x.key(x.ID), &cancel)
	}
	var result json.RawMessage
	var err error
	if is&interactive != 0 {
		result, err = x.converse(ctx, run)
	} else {
		result, err = run(x, ctx)
	}
	switch {
	case ctx.Err() != nil:
		// A cancelled request gets no response, which over HTTP is an empty stream.
		if !x.out.close(nil) {
			x.out.w.Header().Set("Content-Type", web.EventStream)
		}
	case err != nil:
		return x.report(err)
	default:
		x.succeed(result, is&cacheable != 0)
	}
	return nil
}

func (x *exchange) ping(context.Context) (json.RawMessage, error) {
	return json.RawMessage("{}"), x.enter()
}

func (x *exchange) discover(context.Context) (json.RawMessage, error) {
	versions, _ := process.Marshal(wire.ValidProtocolVersions) // strings always encode
	return rawjson.Object{}.With("supportedVersions", versions).With("capabilities", []byte(capabilities)).Encode(), x.enter()
}

func (x *exchange) initialize(context.Context) (json.RawMessage, error) {
	if err := x.enter(); err != nil {
		return nil, err
	}
	x.out.w.Header().Set(headerSession, newSessionID(x.param("capabilities")))
	version := wire.NegotiateLegacyVersion(rawjson.Text(x.param("protocolVersion")))
	return rawjson.Object{}.With("protocolVersion", rawjson.Quote(version)).With("capabilities", []byte(capabilities)).With("serverInfo", x.info).Encode(), nil
}

func (x *exchange) listTools(ctx context.Context) (json.RawMessage, error) {
	tools, err := x.catalog.ListTools(ctx, x.caller, x.server)
	return rawjson.One("tools", tools), err
}

func (x *exchange) callTool(ctx context.Context) (json.RawMessage, error) {
	if x.modern {
		if err := x.checkParamHeaders(); err != nil {
			return nil, err
		}
	}
	return x.catalog.CallTool(ctx, x.caller, x.server, x.Params.Name, x.Params.Arguments)
}

// forward leaves out the parameters that belong to this hop.
func (x *exchange) forward(ctx context.Context) (json.RawMessage, error) {
	params := rawjson.Parse(rawjson.Find(x.body, "params")).Without("_meta", "requestState", "inputResponses")
	return x.catalog.Answer(ctx, x.caller, x.server, x.Method, params.Encode())
}
