package cli

import (
	"context"
	"fmt"
	"os"
	"sync"

	"google.golang.org/grpc/stats"
)

// notices prints, once each, what the gateway says that a call is waiting for. As a
// stats.Handler it sees a response's headers before the call has ended.
type notices struct{ seen sync.Map }

func (n *notices) print(text string) {
	if _, seen := n.seen.LoadOrStore(text, true); !seen {
		fmt.Fprintln(os.Stderr, cell(text))
	}
}

func (n *notices) HandleRPC(_ context.Context, event stats.RPCStats) {
	if in, ok := event.(*stats.InHeader); ok {
		for _, text := range in.Header.Get("x-notice-bin") {
			n.print(text)
		}
	}
}

func (*notices) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (*notices) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (*notices) HandleConn(context.Context, stats.ConnStats)                       {}
