package door

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// Work that outlives its call still holds the peer, and net/http panics at a
// write after the handler has returned.
func TestNothingIsWrittenAfterARefusal(t *testing.T) {
	t.Parallel()
	life, revoke := context.WithCancelCause(t.Context())
	var kept *peer
	tool := &process.Tool{Server: "s", Name: "t"}
	p, err := process.New(process.Spec{Name: tool.ProcessName(), Tool: tool}, func(ctx context.Context, _ *process.Call) (process.Result, error) {
		kept = mcp.PeerFrom(ctx).(*peer)
		revoke(process.Errorf(process.Unauthenticated, "revoked"))
		<-ctx.Done()
		return process.Result{}, ctx.Err()
	})
	registry := process.NewRegistry()
	if err != nil || registry.Add(p) != nil {
		t.Fatal("cannot register the tool:", err)
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)

	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"s__t"}}`))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}}
	New(mcp.NewCatalog(pl), Config{MaxBytes: 1000}).serve(w, r, process.Caller{Identity: &process.Identity{Life: life}, App: true})
	kept.Notify(t.Context(), mcp.LogMessage, []byte(`{"level":"info","data":"late"}`))
	if streamed := kept.first.out.close(nil); streamed || w.Code != http.StatusUnauthorized {
		t.Errorf("got %d, %s", w.Code, w.Body)
	}
}
