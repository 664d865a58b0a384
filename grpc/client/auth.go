package client

import (
	"context"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc/stats"
)

type pair struct{ access, refresh string }

// auth puts the tokens on each call and takes up renewed ones. It is a stats
// handler because only those see a header as it arrives: an interceptor would
// learn of a new pair when the call ends, and the old one may be dead by then.
type auth struct {
	tokens    atomic.Pointer[pair]
	sandboxID string
}

// sentKey finds, in a call's context, the pair that the call went out with.
type sentKey struct{}

func (a *auth) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context {
	return context.WithValue(ctx, sentKey{}, new(atomic.Pointer[pair]))
}

func (a *auth) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	p := a.tokens.Load()
	if sent, ok := ctx.Value(sentKey{}).(*atomic.Pointer[pair]); ok {
		sent.Store(p)
	}
	md := map[string]string{}
	if token := strings.TrimSpace(p.access); token != "" {
		md["authorization"] = "Bearer " + strings.TrimPrefix(token, "Bearer ")
	}
	if token := strings.TrimSpace(p.refresh); token != "" {
		md["x-refresh-token"] = token
	}
	if a.sandboxID != "" {
		md["x-sandbox-id"] = a.sandboxID
	}
	return md, nil
}

func (a *auth) HandleRPC(ctx context.Context, event stats.RPCStats) {
	in, ok := event.(*stats.InHeader)
	if !ok {
		return
	}
	access, refresh := in.Header["x-access-token"], in.Header["x-refresh-token"]
	if sent, ok := ctx.Value(sentKey{}).(*atomic.Pointer[pair]); ok && len(access) > 0 && len(refresh) > 0 {
		// A late answer to an older pair must not replace a newer one.
		a.tokens.CompareAndSwap(sent.Load(), &pair{access[0], refresh[0]})
	}
}

// RequireTransportSecurity is false as a gateway on loopback has no TLS.
func (*auth) RequireTransportSecurity() bool { return false }

func (*auth) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }

func (*auth) HandleConn(context.Context, stats.ConnStats) {}
