package server

import (
	"context"
	"net"
	"net/http"
	"sync"

	"golang.org/x/net/netutil"

	"github.com/yaogate/yaogate/grpc"
	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp/door"
	"github.com/yaogate/yaogate/process"
)

// maxInsideConns is for each port of each sandbox, so that none can use up the
// gateway's descriptors. Further clients wait their turn.
const maxInsideConns = 128

// insideDoors is the gateway as local sandboxes see it. It is in plain text, as the
// ports exist only in a sandbox's own network, and it has none of the app's
// routes, which may be open to anyone who can reach them.
type insideDoors struct {
	rpc  *grpc.Server
	site *http.Server
}

// openInside comes after every door. It outlasts Serve, so that a command that
// is finishing can still make calls.
func (s *Server) openInside(context.Context) error {
	tools := door.New(s.catalog, door.Config{Identifier: s.Identifier(), Version: Version(), MaxBytes: s.cfg.MaxMessage})
	absent := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		web.BoundUpload(w, r)
		web.WriteError(w, process.Errorf(process.NotFound,
			"no route for %s %.200q in a sandbox: the routes are POST /v1/run/{process}, /mcp, /v1/chat/completions and /v1/messages", r.Method, r.URL.Path))
	})
	mux := http.NewServeMux()
	for pattern, handler := range map[string]http.Handler{
		"/mcp": tools, "/mcp/{server}": tools, "/v1/": s.mux, "/healthz": s.mux,
		"/": absent, "/v1/api": absent, "/v1/api/": absent,
	} {
		mux.Handle(pattern, handler)
	}
	s.inside.rpc = grpc.New(grpc.Config{Pipeline: s.pipeline, Identifier: s.Identifier(), MCP: s.catalog, Models: s.models, Agents: s.chat(), HTTP: mux, Log: s.log})
	s.inside.site = s.newSite(s.inside.rpc.Connect(mux))
	s.onClose(func() error {
		now, cancel := context.WithCancel(context.Background())
		cancel()
		tools.Close()
		_ = s.inside.site.Close() // a sandbox's end may have closed a listener already
		s.inside.rpc.Shutdown(now)
		return nil
	})
	return nil
}

// serveInside answers on the ports of one sandbox, whose token is id's. When ctx
// ends it closes them and returns. egress says which hosts its proxy may reach.
func (s *Server) serveInside(ctx context.Context, id *process.Identity, rpc, site, proxy net.Listener, egress func(host string, port uint16) bool) {
	rpc, site = netutil.LimitListener(rpc, maxInsideConns), netutil.LimitListener(site, maxInsideConns)
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.inside.rpc.Serve(rpc) })
	serving.Go(func() { _ = s.inside.site.Serve(site) })
	s.guard.ServeProxy(ctx, proxy, outbound.ProxyConfig{
		Allow: egress, Hint: "list it under egress when you create the sandbox",
		Refused: func(address string, err *process.Error) {
			s.pipeline.Deny(context.Background(), process.Caller{Identity: id, Door: "egress"}, "sandbox.Egress", err,
				process.Note{Kind: "sandbox_id", Text: id.SandboxID}, process.Note{Kind: "host", Text: address})
		},
	})
	_, _ = rpc.Close(), site.Close()
	serving.Wait()
}
