package door_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/servertest"
)

const cart = `
export function Total({ items }) { return items.reduce((sum, i) => sum + i.price, 0) }
Total.tool = { description: "Add up a cart.", input: { type: "object", required: ["items"] } }
`

var versions = []string{mcp.ProtocolVersion20250326, mcp.ProtocolVersion20251125, mcp.ProtocolVersion20260728}

func connect(t *testing.T, url, token, version string, opts ...transport.StreamableHTTPCOption) (*client.Client, error) {
	t.Helper()
	c, err := client.NewStreamableHttpClient(url, append(opts, transport.WithHTTPHeaders(headers{"Authorization": "Bearer " + token}))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	if err := c.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	res, err := c.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{
		ProtocolVersion: version, ClientInfo: mcp.Implementation{Name: "test", Version: "1"},
	}})
	if err == nil && res.ProtocolVersion != version {
		t.Fatalf("asked for %s and got %s", version, res.ProtocolVersion)
	}
	return c, err
}

func mustConnect(t *testing.T, url, token, version string, opts ...transport.StreamableHTTPCOption) *client.Client {
	t.Helper()
	c, err := connect(t, url, token, version, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func toolNames(t *testing.T, c *client.Client) (names []string) {
	t.Helper()
	res, err := c.ListTools(t.Context(), mcp.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range res.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func callTool(t *testing.T, c *client.Client, name string, args any) (text string, isError bool, err error) {
	res, err := c.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: name, Arguments: args}})
	if err != nil {
		return "", false, err
	}
	return mcp.GetTextFromContent(res.Content[0]), res.IsError, nil
}

func TestClientsOfBothEras(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/shop/cart.ts": cart, "scripts/hidden.ts": cart}})
	token := srv.Token(t, "process:mcp.shop_cart.*")
	for _, version := range versions {
		for path, name := range map[string]string{"/mcp": "shop_cart__Total", "/mcp/shop.cart": "Total"} {
			t.Run(version+path, func(t *testing.T) {
				c := mustConnect(t, srv.HTTPURL+path, token, version)
				if got := toolNames(t, c); !slices.Equal(got, []string{name}) {
					t.Errorf("listed %q, want only %s", got, name)
				}
				items := map[string]any{"items": []any{map[string]int{"price": 7}}}
				if text, isError, err := callTool(t, c, name, items); text != "7" || isError {
					t.Errorf("got %q, %v, %v, want 7", text, isError, err)
				}
				if text, isError, err := callTool(t, c, name, nil); !isError || !strings.Contains(text, "items") {
					t.Errorf("got %q, %v, %v, want an error result that names items", text, isError, err)
				}
				if _, _, err := callTool(t, c, "hidden__Total", items); err == nil || !strings.Contains(err.Error(), "no tool named") {
					t.Errorf("a hidden tool gave %v", err)
				}
			})
		}
		for _, tt := range [][2]string{{"/mcp", "ygt_wrong"}, {"/mcp", srv.Token(t, "grpc:llm")}, {"/mcp/hidden", token}} {
			if _, err := connect(t, srv.HTTPURL+tt[0], tt[1], version); err == nil {
				t.Errorf("%s connected to %s without the right", version, tt[0])
			}
		}
	}
}

// A streamSpy notes when a client has its stream open.
type streamSpy struct{ open atomic.Bool }

func (s *streamSpy) RoundTrip(r *http.Request) (*http.Response, error) {
	res, err := http.DefaultTransport.RoundTrip(r)
	if err == nil && res.Header.Get("Content-Type") == "text/event-stream" {
		s.open.Store(true)
	}
	return res, err
}

func TestReloadReachesConnectedClients(t *testing.T) {
	t.Parallel()
	for _, version := range versions[1:] {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/old.ts": cart}})
			var spy streamSpy
			opts := []transport.StreamableHTTPCOption{transport.WithHTTPBasicClient(&http.Client{Transport: &spy})}
			if !mcp.IsModernProtocol(version) {
				opts = append(opts, transport.WithContinuousListening()) //nolint:staticcheck // the older era is what is tested
			}
			c := mustConnect(t, srv.HTTPURL+"/mcp", srv.Admin, version, opts...)
			var told atomic.Bool
			c.OnNotification(func(n mcp.JSONRPCNotification) {
				if n.Method == mcp.MethodNotificationToolsListChanged {
					told.Store(true)
				}
			})
			if mcp.IsModernProtocol(version) {
				stop, err := c.ListenAsync(t.Context(), mcp.SubscriptionFilter{ToolsListChanged: true}, func(error) {})
				if err != nil {
					t.Fatal(err)
				}
				defer stop()
			}
			servertest.Eventually(t, "the client listens", spy.open.Load)
			srv.Write(t, "scripts/new.ts", cart)
			servertest.Eventually(t, "the list is said to have changed", told.Load)
			if got := toolNames(t, c); !slices.Equal(got, []string{"new__Total", "old__Total"}) {
				t.Errorf("listed %q", got)
			}
			if text, _, err := callTool(t, c, "new__Total", map[string]any{"items": []any{}}); text != "0" {
				t.Errorf("got %q, %v, want 0", text, err)
			}
		})
	}
}
