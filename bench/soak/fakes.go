package main

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/yaogate/yaogate/bench/internal/provider"
)

// upstreamArg makes this program an MCP server on its standard input.
const upstreamArg = "soak-upstream"

func upstream() *server.MCPServer {
	s := server.NewMCPServer("soak", "1")
	s.AddTool(mcp.NewTool("echo"), func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		time.Sleep(10 * time.Millisecond) // so that faults find calls in flight
		return mcp.NewToolResultText("[" + r.GetString("id", "") + "]"), nil
	})
	s.AddResourceTemplate(mcp.NewResourceTemplate("soak://{id}", "echo"), func(_ context.Context, r mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		return []mcp.ResourceContents{mcp.TextResourceContents{URI: r.Params.URI, Text: "Read " + r.Params.URI}}, nil
	})
	return s
}

func serveUpstream() error { return server.ServeStdio(upstream()) }

func fakeRemote() *httptest.Server {
	return httptest.NewServer(server.NewStreamableHTTPServer(upstream()))
}

func fakeModel() *httptest.Server {
	mux := http.NewServeMux()
	mux.Handle("/", &provider.Mock{})
	mux.Handle("/agent/", http.StripPrefix("/agent", &provider.Agent{}))
	return httptest.NewServer(mux)
}

func fakeSite() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><h1>Page %s</h1><form><input name="id"></form>`, html.EscapeString(r.FormValue("id")))
	}))
}

// hangUpIdle empties the gateway's pools of connections to a fake. Those in use stay open.
func hangUpIdle(fake *httptest.Server) {
	fake.Config.SetKeepAlivesEnabled(false)
	fake.Config.SetKeepAlivesEnabled(true)
}
