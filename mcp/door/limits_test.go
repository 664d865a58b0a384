package door

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// serving returns a door with one tool, s__t.
func serving(t *testing.T, run process.Handler) *Handler {
	tool, registry := &process.Tool{Server: "s", Name: "t"}, process.NewRegistry()
	p, err := process.New(process.Spec{Name: tool.ProcessName(), Tool: tool}, run)
	if err != nil || registry.Add(p) != nil {
		t.Fatal("cannot register the tool:", err)
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)
	h := New(mcp.NewCatalog(pl), Config{MaxBytes: 1 << 20})
	t.Cleanup(h.Close)
	return h
}

// post returns the status and the body of a response. header holds names and values in turn.
func post(h *Handler, who *process.Identity, method, params string, header ...string) string {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s}}`, method, params)
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(body))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}, "Mcp-Method": {method}}
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	h.serve(w, r, process.Caller{Identity: who, App: true})
	return fmt.Sprint(w.Code, " ", w.Body)
}

func want(t *testing.T, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("want %s in %.500s", part, got)
	}
}

func TestQuestionsAreLimited(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h := serving(t, func(ctx context.Context, call *process.Call) (process.Result, error) {
			questions := map[string]mcp.Question{}
			for i := range strings.Count(string(call.Args), "?") {
				questions[fmt.Sprint(i)] = mcp.Question{Method: mcp.Elicit}
			}
			_, err := mcp.PeerFrom(ctx).Ask(ctx, questions)
			return process.Result{}, err
		})
		ask := func(n int) string {
			return post(h, &process.Identity{}, "tools/call", `"name":"s__t","arguments":{"q":"`+strings.Repeat("?", n)+`"}`,
				headerSession, newSessionID([]byte(`{"elicitation":{}}`)))
		}
		want(t, ask(65), "may have 64 questions open")
		var calls sync.WaitGroup
		began := time.Now()
		for range 4 {
			calls.Go(func() { want(t, ask(64), "did not answer within 10m0s") })
		}
		synctest.Wait()
		want(t, ask(1), "256 questions unanswered")
		calls.Wait()
		want(t, time.Since(began).String(), "10m0s")
	})
}

func TestACallWaits45SecondsForAPerson(t *testing.T) {
	t.Parallel()
	h := serving(t, func(ctx context.Context, call *process.Call) (process.Result, error) {
		at, _ := call.CallerLeaves(context.WithoutCancel(ctx))
		return process.Result{JSON: fmt.Appendf(nil, "%q", at.Sub(call.Started))}, nil
	})
	want(t, post(h, &process.Identity{}, "tools/call", `"name":"s__t"`), `"text":"45s"`)
}

func TestWhatIsKeptForAClientIsLimited(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h, who := serving(t, nil), &process.Identity{}
		want(t, post(h, who, "subscriptions/listen", `"notifications":{"resourceSubscriptions":["a"`+strings.Repeat(`,"a"`, 256)+`]},"_meta":{
			"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`,
			"Mcp-Protocol-Version", "2026-07-28"), "limit of 256 subscriptions")

		id := strings.Repeat("x", 512)
		want(t, post(h, who, "logging/setLevel", `"level":"error"`, headerSession, id+"x"), "404 ")
		want(t, post(h, who, "logging/setLevel", `"level":"error"`, headerSession, id), "200 ")
		time.Sleep(24*time.Hour - time.Second)
		before := len(h.sessions.all(""))
		time.Sleep(2 * time.Second)
		if after := len(h.sessions.all("")); before != 1 || after != 0 {
			t.Errorf("%d sessions just before a day had passed, and %d just after", before, after)
		}
	})
}

func TestAClientThatIsTooFarBehindLosesOnlyNotifications(t *testing.T) {
	t.Parallel()
	o := outbox{wake: make(chan struct{}, 1), backlog: make([]byte, 4<<20)} // nothing drains it
	o.send([]byte("last "), true)
	o.send([]byte("dropped "), true)
	o.send([]byte("question"), false)
	want(t, string(o.backlog[4<<20:]), "last question")
}
