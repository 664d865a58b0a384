package telemetry_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// do sends a GET, or a POST if there is a body. headers are pairs.
func do(t *testing.T, url, token, body string, headers ...string) (code int, h http.Header, text string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), map[bool]string{true: "GET", false: "POST"}[body == ""], url, strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	data, _ := io.ReadAll(res.Body)
	return res.StatusCode, res.Header, string(data)
}

func has(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// provider returns the connector of a model that tells heard each request's traceparent.
func provider(t *testing.T, heard func(string)) string {
	fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		heard(r.Header.Get("Traceparent"))
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices":[{"message":{"role":"assistant","content":"hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":60,"completion_tokens":40}}`)
	}))
	t.Cleanup(fake.Close)
	return `{"type":"openai","options":{"host":"` + fake.URL + `","model":"m","key":"k"},"prices":{"*":{"input":1000,"output":2000}}}`
}

const chat = `{"model":"fake","messages":[{"role":"user","content":"private words"}]}`

func TestMetrics(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/a.ts":             `export function Hi() { return 1 }`,
		"connectors/fake.conn.yao": provider(t, func(string) {}),
		"mcp.json":                 `{"mcpServers":{"off":{"command":"none","disabled":true}}}`,
		"app.yao":                  `{"approvals":[{"process":"utils.now.*"}]}`,
	}})
	srv.MustRun(t, "scripts.a.Hi", "")
	srv.MustRun(t, "sandbox.Register", "{}")
	do(t, srv.HTTPURL+"/v1/chat/completions", srv.Admin, chat)
	do(t, srv.HTTPURL+"/v1/run/utils.now.Date?timeout=0.001", srv.Admin, "[]")
	for token, want := range map[string]int{"": 401, srv.Token(t, "grpc:run"): 403} {
		if code, _, text := do(t, srv.HTTPURL+"/metrics", token, ""); code != want {
			t.Errorf("got %d %s, want %d", code, text, want)
		}
	}
	_, header, text := do(t, srv.HTTPURL+"/metrics", srv.Token(t, "process:system.Metrics"), "")
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	if err != nil || expfmt.ResponseFormat(header).FormatType() != expfmt.TypeTextPlain || families["yaogate_call_duration_seconds"].GetMetric()[0].GetHistogram().GetSampleCount() == 0 {
		t.Errorf("Prometheus reads %v of %v", err, header)
	}
	has(t, text,
		`yaogate_calls_total{process="scripts.a.Hi",door="grpc",code="OK"} 1`+"\n",
		`yaogate_calls_total{process="(refused)",door="http",code="PermissionDenied"} 1`+"\n",
		`yaogate_model_tokens_total{connector="fake",direction="output"} 40`+"\n",
		`yaogate_model_cost_dollars_total{connector="fake"} 0.14`+"\n",
		`yaogate_sandboxes{state="running"} 1`+"\n", `yaogate_mcp_servers{state="disabled"} 1`+"\n", `yaogate_approvals{state="pending"} 1`+"\n",
		"\nyaogate_script_workers 1\n", "\nyaogate_calls_in_flight 1\n", "\nyaogate_browser_sessions 0\n", "\ngo_goroutines ")
}

func TestOverload(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"max-calls": "8"}})
	busy := srv.Token(t, "process:utils.*", "process:tokens.Create")
	var child struct{ Token string }
	if out, err := srv.Run(t, busy, "tokens.Create", `{"scopes":["process:utils.*"]}`); cmp.Or(err, json.Unmarshal([]byte(out), &child)) != nil {
		t.Fatal(out, err)
	}
	ctx, leave := context.WithCancel(servertest.Auth(t.Context(), busy))
	var sleepers sync.WaitGroup
	defer sleepers.Wait()
	defer leave()
	for n := 1; n <= 4; n++ {
		sleepers.Go(func() {
			_, _ = srv.Client.Run(ctx, &pb.RunRequest{Process: "utils.time.Sleep", Args: []byte("[600000]")})
		})
		servertest.Eventually(t, "it sleeps", func() bool {
			return strings.Contains(srv.MustRun(t, "system.Metrics", ""), fmt.Sprintf(`\nyaogate_calls_admitted %d\n`, n))
		})
	}

	var trailer metadata.MD
	_, err := srv.Client.Run(servertest.Auth(t.Context(), child.Token), &pb.RunRequest{Process: "system.Info"}, grpc.Trailer(&trailer))
	if status.Code(err) != codes.ResourceExhausted || fmt.Sprint(trailer["retry-after"]) != "[1]" {
		t.Errorf("its child got %v, %v", err, trailer)
	}
	for path, body := range map[string]string{"/v1/run/system.Info": "[]", "/yao.Yao/Run": `{"process":"system.Info"}`} {
		if code, header, text := do(t, srv.HTTPURL+path, busy, body); code != 429 || header.Get("Retry-After") != "1" || !strings.Contains(text, "--max-calls") {
			t.Errorf("%s gave %d %v %s", path, code, header, text)
		}
	}
	_, _, text := do(t, srv.HTTPURL+"/metrics", srv.Token(t, "process:system.Metrics"), "")
	has(t, text, `yaogate_calls_shed_total{limit="calls"} 3`+"\n")

	leave()
	servertest.Eventually(t, "it is served again", func() bool {
		_, err := srv.Run(t, busy, "system.Info", "")
		return err == nil
	})
}

func TestNotReadyDuringTheDrainDelay(t *testing.T) {
	t.Parallel()
	// The delay outlasts the test, so the test has a program of its own to end.
	srv := startBinary(t, "--drain-delay", "10m")
	watch, err := healthpb.NewHealthClient(srv.conn).Watch(t.Context(), &healthpb.HealthCheckRequest{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"SERVING 200", "NOT_SERVING 503"} {
		health, err := watch.Recv()
		if code, _, text := do(t, srv.url+"/readyz", "", ""); fmt.Sprint(health.GetStatus(), code) != want {
			t.Fatalf("got %v, %v and %d %s, want %s", health, err, code, text, want)
		}
		if want == "SERVING 200" {
			srv.terminate()
		}
	}
	if code, _, text := do(t, srv.url+"/healthz", "", ""); code != 200 {
		t.Errorf("/healthz gave %d %s", code, text)
	}
	if code, _, text := do(t, srv.url+"/v1/run/scripts.a.Log", srv.admin, "[]"); code != 200 {
		t.Fatalf("a call gave %d %s", code, text)
	}
	line := srv.awaitLine(t, "a warning")
	_, _, audit := do(t, srv.url+"/v1/run/audit.List", srv.admin, `{"recent":true,"process":"scripts.a.Log"}`)
	has(t, audit, fmt.Sprintf(`"call_id":%q`, line["call_id"]))
}
