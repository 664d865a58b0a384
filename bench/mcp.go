package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/statedir"
)

const (
	echoTool = `export function Run(value) { return value }
Run.tool = { description: "Return the input.", input: { type: "object", required: ["id", "name", "active"],
  properties: { id: { type: "number" }, name: { type: "string" }, active: { type: "boolean" } } } }
`
	listedTool = `export function Find%[1]d() {}
Find%[1]d.tool = { description: "Find the records of kind %[1]d that match a query, newest first, and return one page of them with a cursor for the next.",
  input: { type: "object", required: ["query"], properties: {
    query: { type: "string", description: "Words to look for in the title and the body" },
    state: { type: "string", enum: ["open", "closed", "all"], description: "Only records in this state" },
    limit: { type: "integer", description: "How many to return, at most 100" },
    cursor: { type: "string", description: "Where the last page ended" } } } }
`
	sdkName                             = "the TypeScript SDK"
	toolsPerScript, fewTools, manyTools = 50, 500, 5000
)

// An mcpSuite holds what must be released when it ends.
type mcpSuite struct {
	*bench
	dir     string
	http    *http.Client
	servers []*server
}

// runMCP measures tool calls and lists over Streamable HTTP.
func runMCP(ctx context.Context, b *bench) (err error) {
	// Half the usual length keeps seven trials to about a minute.
	short := *b
	short.duration /= 2
	s := &mcpSuite{bench: &short, http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: b.callers}}}
	if s.dir, err = os.MkdirTemp("", "yaogate-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(s.dir)
	defer func() {
		for _, srv := range slices.Backward(s.servers) {
			srv.stop()
		}
	}()
	if b.only.MatchString("call") {
		err = s.calls(ctx)
	}
	if err == nil && b.only.MatchString("tools") {
		err = s.lists(ctx)
	}
	return err
}

func (s *mcpSuite) calls(ctx context.Context) error {
	node, err := start(ctx, sdkName, nil, "node", "bench/mcp-server.js")
	if err != nil {
		return err
	}
	s.servers = append(s.servers, node)
	ours, err := s.serve(ctx, "yaogate", map[string]string{
		"scripts/echo.js": echoTool, "mcp.json": `{"mcpServers":{"node":{"url":"http://` + node.addr + `/mcp"}}}`,
	})
	if err != nil {
		return err
	}
	script, direct, proxied := &trial{workload: "script", server: ours}, &trial{workload: "script", server: node}, &trial{workload: "proxied", server: ours}
	for t, path := range map[*trial]string{script: "/mcp/echo", direct: "/mcp", proxied: "/mcp/node"} {
		session, err := s.connect(ctx, t.server, path)
		if err != nil {
			return err
		}
		t.call = session.echo("Run")
	}
	return s.compareAll(ctx, []comparison{{"An MCP call of a script", script, direct, 1. / 3}, {"What proxying an MCP call adds", proxied, direct, 0}})
}

func (s *mcpSuite) lists(ctx context.Context) error {
	var trials, calls []*trial
	var full []byte
	for _, app := range []struct {
		name  string
		tools int
	}{{"yaogate", manyTools}, {"500", fewTools}} {
		files := map[string]string{"scripts/echo.js": echoTool}
		for i := range app.tools - 1 {
			files[fmt.Sprintf("scripts/s%d.js", i/toolsPerScript)] += fmt.Sprintf(listedTool, i)
		}
		srv, err := s.serve(ctx, app.name, files)
		if err != nil {
			return err
		}
		session, err := s.connect(ctx, srv, "/mcp")
		if err != nil {
			return err
		}
		if full, err = session.list(ctx, app.tools); err != nil {
			return err
		}
		calls = append(calls, &trial{workload: "call", server: srv, call: session.echo("echo__Run")})
		want := full[1 : len(full)-1]
		trials = append(trials, &trial{workload: "list 5,000 tools", server: srv, call: func(ctx context.Context, _ int) error {
			body, err := session.request(ctx, "tools/list", "{}")
			if err == nil && !bytes.HasSuffix(bytes.TrimRight(body, "}\n"), want) {
				return fmt.Errorf("the list has changed: %.300s", body)
			}
			return err
		}})
	}
	if err := s.compareAll(ctx, []comparison{
		{"A call among 5,000 tools", calls[0], calls[1], 0}, {"The list of 5,000 tools", trials[0], trials[1], 12},
	}); err != nil {
		return err
	}

	session, err := s.connect(ctx, trials[1].server, "/mcp?mode=code")
	if err != nil {
		return err
	}
	code, err := session.list(ctx, 2)
	if err != nil {
		return err
	}
	s.add(figure{"Code mode's list of 500 tools", "bytes", []float64{float64(len(code))}, "the full list", []float64{float64(len(full))}, 0.01})
	return nil
}

// serve runs yaogate on an app of files. Its address is the HTTP one.
func (s *mcpSuite) serve(ctx context.Context, name string, files map[string]string) (*server, error) {
	dir := filepath.Join(s.dir, fmt.Sprint(len(s.servers)))
	if err := os.MkdirAll(filepath.Join(dir, "scripts"), 0o700); err != nil {
		return nil, err
	}
	for path, text := range files {
		if err := os.WriteFile(filepath.Join(dir, path), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	srv, err := startYaogate(ctx, name, s.binary, dir, "grpc:mcp")
	if err != nil {
		return nil, err
	}
	endpoint, _, _ := statedir.Find(srv.state)
	srv.addr, s.servers = endpoint.HTTPAddr, append(s.servers, srv)
	return srv, nil
}

// An mcpSession is a client of the 2025-11-25 revision, which all callers share.
type mcpSession struct {
	http   *http.Client
	url    string
	header http.Header
	lastID atomic.Int64
}

func (s *mcpSuite) connect(ctx context.Context, srv *server, path string) (*mcpSession, error) {
	c := &mcpSession{http: s.http, url: "http://" + srv.addr + path, header: http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Authorization": {"Bearer " + srv.token}, "Mcp-Protocol-Version": {"2025-11-25"},
	}}
	_, header, err := c.post(ctx, `"id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	if err != nil {
		return nil, err
	}
	c.header.Set("Mcp-Session-Id", header.Get("Mcp-Session-Id"))
	_, _, err = c.post(ctx, `"method":"notifications/initialized"`)
	return c, err
}

func (c *mcpSession) post(ctx context.Context, members string) ([]byte, http.Header, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, strings.NewReader(`{"jsonrpc":"2.0",`+members+"}"))
	if err != nil {
		return nil, nil, err
	}
	req.Header = c.header
	res, err := c.http.Do(req)
	if err != nil {
		return nil, nil, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if err == nil && res.StatusCode >= 300 {
		err = fmt.Errorf("%s: %.300s", res.Status, body)
	}
	return body, res.Header, err
}

func (c *mcpSession) request(ctx context.Context, method, params string) ([]byte, error) {
	body, _, err := c.post(ctx, fmt.Sprintf(`"id":%d,"method":%q,"params":%s`, c.lastID.Add(1), method, params))
	return body, err
}

// echo returns a trial's call of a tool that returns its input.
func (c *mcpSession) echo(tool string) func(context.Context, int) error {
	return func(ctx context.Context, caller int) error {
		_, echo := echoExample(caller)
		body, err := c.request(ctx, "tools/call", `{"name":"`+tool+`","arguments":`+echo+`}`)
		if want := fmt.Appendf(nil, `"content":[{"type":"text","text":%q}]`, echo); err == nil && !bytes.Contains(body, want) {
			return fmt.Errorf("wrong answer: got %.300s, want %s", body, want)
		}
		return err
	}
}

// list returns the result of tools/list, which must have so many tools.
func (c *mcpSession) list(ctx context.Context, tools int) (json.RawMessage, error) {
	body, err := c.request(ctx, "tools/list", "{}")
	if err != nil {
		return nil, err
	}
	var answer struct{ Result json.RawMessage }
	var result struct{ Tools []json.RawMessage }
	if json.Unmarshal(body, &answer) != nil || json.Unmarshal(answer.Result, &result) != nil || len(result.Tools) != tools {
		return nil, fmt.Errorf("got %d tools, want %d: %.300s", len(result.Tools), tools, body)
	}
	return answer.Result, nil
}
