package door

import (
	"context"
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
	h := serving(t, func(ctx context.Context, _ *process.Call) (process.Result, error) {
		kept = mcp.PeerFrom(ctx).(*peer)
		revoke(process.Errorf(process.Unauthenticated, "revoked"))
		<-ctx.Done()
		return process.Result{}, ctx.Err()
	})
	want(t, post(h, &process.Identity{Life: life}, "tools/call", `"name":"s__t"`), "401 ")
	kept.Notify(t.Context(), mcp.LogMessage, []byte(`{"level":"info","data":"late"}`))
	if kept.first.out.close(nil) {
		t.Error("the response became a stream")
	}
}
