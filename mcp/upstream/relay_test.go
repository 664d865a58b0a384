package upstream_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	wire "github.com/mark3labs/mcp-go/mcp"
)

// A user is an MCP client of the gateway, with a token of its own.
type user struct {
	*client.Client
	t     *testing.T
	name  string
	heard *mock // for its log
}

func (u user) CreateMessage(_ context.Context, r wire.CreateMessageRequest) (*wire.CreateMessageResult, error) {
	asked, _ := json.Marshal(r.Messages)
	u.heard.note(string(asked))
	return &wire.CreateMessageResult{Model: "model of " + u.name, SamplingMessage: wire.SamplingMessage{Role: wire.RoleAssistant, Content: wire.NewTextContent("ok")}}, nil
}

func (g gateway) user(name string, options ...transport.StreamableHTTPCOption) user {
	g.t.Helper()
	headers := transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + g.Token(g.t, "grpc:mcp")})
	web, err := transport.NewStreamableHTTP(g.HTTPURL+"/mcp", append(options, headers)...)
	if err != nil {
		g.t.Fatal(err)
	}
	u := user{t: g.t, name: name, heard: &mock{}}
	u.Client = client.NewClient(web, client.WithSamplingHandler(u))
	u.OnNotification(func(n wire.JSONRPCNotification) {
		text, _ := json.Marshal(n)
		u.heard.note(string(text))
	})
	g.t.Cleanup(func() { _ = u.Close() })
	if err = u.Start(g.t.Context()); err == nil {
		_, err = u.Initialize(g.t.Context(), wire.InitializeRequest{Params: wire.InitializeParams{ProtocolVersion: wire.LATEST_LEGACY_PROTOCOL_VERSION}})
	}
	if err != nil {
		g.t.Fatal(err)
	}
	return u
}

func (u user) do(ctx context.Context, op string, meet int) string {
	res, err := u.CallTool(ctx, wire.CallToolRequest{Params: wire.CallToolParams{
		Name: "m__do", Arguments: map[string]any{"op": op, "text": u.name, "meet": meet}, Meta: &wire.Meta{ProgressToken: "same"},
	}})
	text, _ := json.Marshal(res)
	return fmt.Sprint(string(text), err)
}

// together has two users' calls in flight at once.
func together(a, b user, op string) (ofA, ofB string) {
	var wg sync.WaitGroup
	wg.Go(func() { ofA = a.do(a.t.Context(), op, 2) })
	wg.Go(func() { ofB = b.do(b.t.Context(), op, 2) })
	wg.Wait()
	return ofA, ofB
}

func TestProgressAndLogsReachTheirCallerAlone(t *testing.T) {
	everywhere(t, func(t *testing.T, kind, keys string) {
		g := start(t, "m", keys)
		ada, bob := g.user("ada"), g.user("bob")
		together(ada, bob, "progress")
		want(t, ada.heard.log(), `"message":"ada"`, `"progressToken":"same"`, "!bob")
		want(t, bob.heard.log(), `"message":"bob"`, `"progressToken":"same"`, "!ada")
		// Only a request's own stream says whose a log message is.
		if strings.HasPrefix(kind, "http") {
			want(t, ada.heard.log(), "log of ada")
		} else {
			want(t, ada.heard.log(), "!log of ada")
			want(t, g.Log(), "log of ada")
		}
		want(t, g.call("mcp.m.do", `{}`), "!progressToken")
	})
}

func TestALateLogDoesNotReachTheNextCaller(t *testing.T) {
	t.Parallel()
	g := start(t, "m", program(""))
	ada, bob := g.user("ada"), g.user("bob")
	ada.do(t.Context(), "progress", 0)
	want(t, ada.heard.log(), "log of ada")
	ada.do(t.Context(), "log later", 0)
	bob.do(t.Context(), "pid", 0)
	want(t, bob.heard.log(), "!ada")
	want(t, g.Log(), "done with ada")
}

func TestACallThatHasAskedIsNotStartedAgain(t *testing.T) {
	t.Parallel()
	var rounds atomic.Int32
	k := startWeb(t, "modern", func(w http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Mcp-Method") != "tools/call" || rounds.Add(1) != 2 {
			return false
		}
		http.Error(w, `{"jsonrpc":"2.0","error":{"code":`+fmt.Sprint(wire.UNSUPPORTED_PROTOCOL_VERSION)+`,"message":"replaced"}}`, http.StatusBadRequest)
		return true
	})
	want(t, start(t, "m", k.keys()).user("ada").do(t.Context(), "ask", 0), "may have run")
	if n := rounds.Load(); n != 2 {
		t.Errorf("the server got %d requests, want 2", n)
	}
}

func TestSubscriptionsOutlastAChangeOfSettings(t *testing.T) {
	t.Parallel()
	before, after := startWeb(t, "", nil), startWeb(t, "", nil)
	g := start(t, "m", before.keys())
	g.MustRun(t, "mcp.m.resources.Subscribe", `{"uri":"mock://a"}`)
	g.Write(t, "mcp.json", list("m", after.keys()))
	g.until(`"resources/subscribe","params":{"uri":"mock://a"}`, after.log)
}

func TestSamplingGoesToItsCallerOrIsRefused(t *testing.T) {
	everywhere(t, func(t *testing.T, kind, keys string) {
		g := start(t, "m", keys)
		ada, bob := g.user("ada"), g.user("bob")
		ofAda, ofBob := together(ada, bob, "ask")
		if kind == "stdio" || kind == "sse" {
			want(t, ofAda+ofBob, "exactly one call", "!model of")
			want(t, ada.heard.log()+bob.heard.log(), "!ada", "!bob")
		} else {
			want(t, ofAda+ada.heard.log(), "model of ada", "!bob")
			want(t, ofBob+bob.heard.log(), "model of bob", "!ada")
		}
		want(t, bob.do(t.Context(), "ask", 0), "model of bob")
		want(t, g.call("mcp.m.do", `{"op":"ask"}`), "from an MCP client")
	})
}

func TestCancellationIsPassedOn(t *testing.T) {
	everywhere(t, func(t *testing.T, kind, keys string) {
		g := start(t, "m", keys)
		ada, bob, seen := g.user("ada"), g.user("bob"), func() string { return g.text("m", "log") }
		ctx, cancel := context.WithCancel(t.Context())
		go ada.do(ctx, "hang", 0)
		g.until(`"hang"`, seen)
		if cancel(); kind == "http modern" {
			g.until("hung up", seen)
			want(t, seen(), "!notifications/cancelled")
		} else {
			g.until(`"notifications/cancelled","params":{"requestId":`, seen)
		}
		// The server may still be asking on behalf of the call that was given up.
		if kind == "stdio" {
			want(t, bob.do(t.Context(), "ask", 0), "exactly one call")
			want(t, ada.do(t.Context(), "ask", 0), "model of ada")
		}
	})
}

func TestChangesReachClients(t *testing.T) {
	everywhere(t, func(t *testing.T, _, keys string) {
		g := start(t, "m", keys)
		g.text("m", "pid")
		ada := g.user("ada", transport.WithContinuousListening())                                                                //nolint:staticcheck // the older era
		if err := ada.Subscribe(t.Context(), wire.SubscribeRequest{Params: wire.SubscribeParams{URI: "mock://a"}}); err != nil { //nolint:staticcheck // the older era
			t.Fatal(err)
		}
		g.until("mock://a", func() string { return g.text("m", "log") })
		g.until("notifications/resources/updated", func() string {
			g.MustRun(t, "mcp.m.do", `{"op":"update"}`)
			return ada.heard.log()
		})
		g.MustRun(t, "mcp.m.do", `{"op":"add","text":"fresh"}`)
		g.until("notifications/tools/list_changed", ada.heard.log)
		g.until(`"name":"fresh"`, func() string { return g.call("mcp.m.fresh", `{}`) })
		want(t, g.Log(), "!reloaded the app")
	})
}
