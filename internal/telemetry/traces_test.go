package telemetry_test

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const clientSpan = "b7ad6b7169203331"

// traceparent starts the trace whose id is one digit, repeated.
func traceparent(digit string) string {
	return "00-" + strings.Repeat(digit, 32) + "-" + clientSpan + "-01"
}

// spans is a collector, for the gateways that start after it.
type spans struct {
	mu   sync.Mutex
	byID map[string]*otlp.Span
	raw  string
}

func collect(t *testing.T) *spans {
	s := &spans{byID: map[string]*otlp.Span{}}
	fake := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var req collector.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &req); err != nil || r.URL.Path != "/v1/traces" {
			t.Error(r.URL, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.raw += string(body)
		for _, span := range req.GetResourceSpans()[0].GetScopeSpans()[0].GetSpans() {
			s.byID[hex.EncodeToString(span.GetSpanId())] = span
		}
	}))
	t.Cleanup(fake.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", fake.URL)
	return s
}

// path names the spans from the client's down to that with this id.
func (s *spans) path(id string) string {
	span := s.byID[id]
	if span == nil {
		return map[bool]string{true: "client", false: "root"}[id == clientSpan]
	}
	return s.path(hex.EncodeToString(span.GetParentSpanId())) + " > " + span.GetName()
}

// want checks that the trace of digit has these paths.
func (s *spans) want(t *testing.T, digit string, paths ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	var got []string
	for id, span := range s.byID {
		if hex.EncodeToString(span.GetTraceId()) == strings.Repeat(digit, 32) {
			got = append(got, s.path(id))
		}
	}
	for _, path := range paths {
		if !slices.Contains(got, path) {
			t.Errorf("the trace %s has %q, want %q among them", digit, got, path)
		}
	}
}

func TestTraces(t *testing.T) {
	got, heard := collect(t), make(chan string, 1)
	far := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/far.ts": `
		export function Echo() { return 1 }
		Echo.tool = {description: "Echo.", input: {type: "object"}}`}})
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"connectors/fake.conn.yao": provider(t, func(parent string) { heard <- parent }),
		"mcp.json":                 `{"mcpServers":{"up":{"url":"` + far.HTTPURL + `/mcp/far","headers":{"Authorization":"Bearer ` + far.Admin + `"}}}}`,
		"apis/open.http.yao":       `{"name":"open","version":"1","group":"open","guard":"-","paths":[{"path":"/now","method":"GET","process":"utils.now.Date","in":[],"out":{"status":200}}]}`,
		"scripts/a.ts": `
			export function Outer() { console.warn("inside"); return Process("mcp.up.Echo", {text: "private words"}) }
			export function Fail(text) { throw new Exception(text, 400) }`,
	}})
	servertest.Eventually(t, "the upstream is ready", func() bool { return strings.Contains(srv.MustRun(t, "mcp.Status", ""), `"ready"`) })

	ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), srv.Admin), "traceparent", traceparent("1"))
	if _, err := srv.Client.Run(ctx, &pb.RunRequest{Process: "scripts.a.Outer"}); err != nil {
		t.Error(err)
	}
	do(t, srv.HTTPURL+"/v1/chat/completions", srv.Admin, chat, "Traceparent", traceparent("2"))
	do(t, srv.HTTPURL+"/mcp/up", srv.Admin, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"Echo","_meta":{"traceparent":"`+traceparent("3")+`"}}}`,
		"Traceparent", traceparent("9"), "Accept", "application/json, text/event-stream")
	do(t, srv.HTTPURL+"/api/open/now", "", "", "Traceparent", traceparent("4"))
	do(t, srv.HTTPURL+"/v1/run/scripts.a.Fail", srv.Admin, `["private words"]`, "Traceparent", traceparent("5"))
	do(t, srv.HTTPURL+"/v1/run/private%20words", srv.Admin, `[]`, "Traceparent", traceparent("5"))
	do(t, srv.HTTPURL+"/v1/run/jobs.Start", srv.Admin, `{"process":"scripts.a.Fail","args":["x"]}`, "Traceparent", traceparent("6"))
	servertest.Eventually(t, "the job has run", func() bool { return strings.Contains(srv.Log(), "a job failed") })
	if code, _, text := do(t, srv.HTTPURL+"/v1/run/system.Info", srv.Admin, `[]`, "Traceparent", "private words"); code != 200 {
		t.Errorf("a malformed traceparent gave %d %s", code, text)
	}
	srv.Stop()
	far.Stop()

	got.want(t, "1", "client > scripts.a.Outer > mcp.up.Echo > scripts.far.Echo")
	got.want(t, "2", "client > llm.fake.Chat")
	got.want(t, "3", "client > mcp.up.Echo > scripts.far.Echo")
	got.want(t, "4", "client > utils.now.Date")
	got.want(t, "5", "client > scripts.a.Fail", "client > (refused)")
	got.want(t, "6", "client > jobs.Start > scripts.a.Fail")
	if parent := strings.Split(<-heard, "-"); len(parent) != 4 || got.path(parent[2]) != "client > llm.fake.Chat" {
		t.Errorf("the model heard %q", parent)
	}
	if strings.Contains(got.raw, "private words") || strings.Contains(got.raw, srv.Admin) {
		t.Error("a span holds what a caller sent")
	}
	has(t, got.raw, "InvalidArgument", "yaogate.call_id")
	has(t, srv.Log(), "msg=inside process=scripts.a.Outer call_id=", " trace_id="+strings.Repeat("1", 32))
}
