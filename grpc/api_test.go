package grpc_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func startAPI(t *testing.T) *servertest.Server {
	t.Parallel()
	return servertest.Start(t, servertest.Config{
		Settings: map[string]string{"max-message": "65536"},
		Files: map[string]string{
			"scripts/a.ts": script + `export function* Flood() { for (;;) yield "x".repeat(1000) }
				export function Two() { return { two: ["a", "b"] } }`,
			"apis/a.http.yao": `{"paths": [
				{"method": "POST", "path": "/:id", "process": "scripts.a.Echo", "in": ["$param.id", "$query.q", ":payload", "$header.X-Session-Id", "$header.Authorization"]},
				{"method": "GET", "path": "/two", "process": "scripts.a.Two", "guard": "-", "out": {"headers": {"X-Two": "{{two}}"}}},
				{"method": "GET", "path": "/count", "process": "scripts.a.Count", "in": [2], "out": {"type": "text/event-stream"}},
				{"method": "GET", "path": "/flood", "process": "scripts.a.Flood", "out": {"type": "text/event-stream"}}]}`,
		},
	})
}

func TestAPI(t *testing.T) {
	srv := startAPI(t)
	ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), srv.Token(t, "grpc:run", "grpc:stream", "grpc:mcp")), "x-session-id", "s1")
	type headers = map[string]string
	asJSON := headers{"content-type": "application/json"}
	for _, tt := range []struct {
		method, path string
		headers      headers
		body         string
		code         codes.Code
		status       int32
		want         string // in the body or the message
	}{
		{"post", "/api/a/7?q=x%20y", asJSON, `{"n":1}`, codes.OK, 200, `["7","x y",{"n":1},"s1",""]`},
		{"POST", "/v1/api/a/7", headers{"authorization": "garbage"}, "", codes.OK, 401, "invalid token"},
		{"GET", "/api/a/count", nil, "", codes.OK, 200, "data:1\n\ndata:2\n\n"},
		{"GET", "/healthz", nil, "", codes.OK, 200, "ok"},
		{"GET", "/openapi.json", nil, "", codes.OK, 200, "/api/a/{id}"},
		{"POST", "/v1/run/scripts.a.Echo", nil, "[1]", codes.OK, 200, "[1]"},
		{"POST", "/v1/run/tokens.List", nil, "", codes.OK, 403, "scope"},
		{"POST", "/v1/run/tokens.List", headers{"Authorization": srv.Admin}, "", codes.OK, 200, "tokens"},
		{"POST", "/mcp", asJSON, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, codes.OK, 200, `"tools"`},
		{"POST", "/mcp", asJSON, `{"jsonrpc":"2.0","id":1,"method":"ping"}`, codes.OK, 200, `"result"`},
		{"GET", "/api/none", nil, "", codes.OK, 404, "no route"},
		{"GET", "/none", nil, "", codes.OK, 404, "no route"},
		{"POST", "/v1/run/scripts.a.Echo", nil, strings.Repeat(" ", 65537), codes.OK, 413, "--max-message"},
		{"GET", "/api/a/flood", nil, "", codes.ResourceExhausted, 0, "--max-message"},
		{"", "/healthz", nil, "", codes.InvalidArgument, 0, "method"},
		{"G T", "/healthz", nil, "", codes.InvalidArgument, 0, "method"},
		{"GET", "", nil, "", codes.InvalidArgument, 0, "path"},
		{"GET", "/%zz", nil, "", codes.InvalidArgument, 0, "path"},
		{"GET", "http://localhost/healthz", nil, "", codes.InvalidArgument, 0, "path"},
		{"GET", "/healthz", headers{"a": "b\r\nc: d"}, "", codes.InvalidArgument, 0, "header"},
		{"GET", "/healthz", headers{"a": strings.Repeat("b", 65536)}, "", codes.InvalidArgument, 0, "limit"},
	} {
		res, err := srv.Client.API(ctx, &pb.APIRequest{Method: tt.method, Path: tt.path, Headers: tt.headers, Body: []byte(tt.body)})
		st := status.Convert(err)
		if st.Code() != tt.code || res.GetStatus() != tt.status || !strings.Contains(string(res.GetBody())+st.Message(), tt.want) {
			t.Errorf("%s %s: got %d %.200q, %v", tt.method, tt.path, res.GetStatus(), res.GetBody(), err)
		}
	}
	res := must(srv.Client.API(ctx, &pb.APIRequest{Method: "HEAD", Path: "/api/a/two"}))
	if res.GetHeaders()["X-Two"] != "a" || res.GetHeaders()["Content-Type"] != "application/json" || len(res.GetBody()) > 0 {
		t.Errorf("HEAD: %v", res)
	}

	endless, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	_, err := srv.Client.API(endless, &pb.APIRequest{Method: "GET", Path: "/mcp"})
	wantError(t, err, codes.DeadlineExceeded, "")
}

func TestAPIJustAfterARefresh(t *testing.T) {
	srv := startAPI(t)
	var pair struct {
		Token   string `json:"token"`
		Refresh string `json:"refresh_token"`
	}
	created := srv.MustRun(t, "tokens.Create", `{"subject":"ada","scopes":["grpc:run"],"ttl_seconds":1,"refresh":true}`)
	if err := json.Unmarshal([]byte(created), &pair); err != nil {
		t.Fatal(err)
	}
	ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), pair.Token), "x-refresh-token", pair.Refresh)
	servertest.Eventually(t, "the token is refreshed", func() bool {
		var md metadata.MD
		res, err := srv.Client.API(ctx, &pb.APIRequest{Method: "POST", Path: "/v1/run/system.Info"}, grpc.Header(&md))
		if !strings.Contains(string(res.GetBody()), `"subject":"ada"`) {
			t.Fatalf("got %v, %v", res, err)
		}
		return len(md.Get("x-access-token")) > 0
	})
}
