package cluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

func TestAFullConnectionIsJoinedByAnother(t *testing.T) {
	l := &link{peer: store.Peer{Address: "127.0.0.1:0"}} // nothing connects before a call
	for range callsPerLane + 1 {
		if _, err := l.take(); err != nil {
			t.Fatal(err)
		}
	}
	l.lanes[0].calls.Add(-1)
	if next, _ := l.take(); len(l.lanes) != 2 || next != l.lanes[0] {
		t.Errorf("%d connections, or the free place was not used", len(l.lanes))
	}
	for _, n := range l.lanes {
		_ = n.conn.Close()
	}
}

func TestAnErrandThatPanicsSparesItsReplica(t *testing.T) {
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), 1<<10)
	pl.OnErrand("an errand", func(context.Context, process.Forwarded, process.Sink) (json.RawMessage, error) { panic("a bug") })
	if out := pl.Receive(t.Context(), process.Forwarded{Name: "an errand"}, nil); out.Error == nil || out.Error.Code != process.Internal {
		t.Errorf("the outcome is %+v", out)
	}
}
