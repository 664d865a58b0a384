// Package door serves the MCP catalog over Streamable HTTP.
//
// mcp-go does the handshakes of both eras, the notification streams and the
// protocol's refusals. Requests for the catalog are answered here, because
// mcp-go's types would drop the fields that they do not know.
package door

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	serverName = "yaogate"
	// pingInterval keeps proxies from closing a quiet stream.
	pingInterval = 30 * time.Second
	// maxPrealloc is how much of a declared length is believed before it arrives.
	maxPrealloc = 1 << 20
)

// Config is what a Handler needs.
type Config struct {
	Identifier process.Identifier
	Version    string
	// MaxBytes limits a request's body.
	MaxBytes int
	Log      *slog.Logger
}

// A Handler serves /mcp and /mcp/{server}. It keeps no sessions: a session id
// only tells apart the request ids of clients that share a token.
type Handler struct {
	catalog       *mcp.Catalog
	maxBytes      int64
	authenticated http.Handler
	protocol      http.Handler
	// modernFields are what 2026-07-28 adds to every result.
	modernFields []byte
	calls        calls
	streams      streams
	life         context.Context
	stop         context.CancelFunc
}

// New returns a handler that follows cat until it is closed.
func New(cat *mcp.Catalog, cfg Config) *Handler {
	core := server.NewMCPServer(serverName, cfg.Version, server.WithToolCapabilities(true))
	h := &Handler{
		catalog:      cat,
		maxBytes:     int64(cfg.MaxBytes),
		modernFields: modernFields(cfg.Version),
		streams:      streams{open: map[string]int{}},
		protocol: server.NewStreamableHTTPServer(core,
			server.WithStateLess(true),
			server.WithHeartbeatInterval(pingInterval),
			server.WithMaxRequestBodyBytes(int64(cfg.MaxBytes)),
			server.WithDisableLocalhostProtection(true), // checkSite also knows of proxies
			server.WithStreamableHTTPLogger(cfg.Log),
		),
	}
	h.authenticated = web.Authenticate(cfg.Identifier, "mcp", h.serve)
	h.life, h.stop = context.WithCancel(context.Background())
	go cat.Watch(h.life, func() { core.SendNotificationToAllClients(wire.MethodNotificationToolsListChanged, nil) })
	return h
}

// Close ends the notification streams. Calls in flight are left to finish.
func (h *Handler) Close() { h.stop() }

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := checkSite(r); err != nil {
		web.WriteError(w, err)
		return
	}
	h.authenticated.ServeHTTP(w, r)
}

// An exchange is one HTTP request with what is known about it.
type exchange struct {
	w      http.ResponseWriter
	r      *http.Request
	caller process.Caller
	server string
	body   []byte
	message
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, c process.Caller) {
	x := &exchange{w: w, r: r, caller: c, server: r.PathValue("server")}
	var err error
	switch r.Method {
	case http.MethodPost:
		err = h.post(x)
	case http.MethodGet:
		err = h.stream(x)
	default:
		w.Header().Set("Allow", "GET, POST")
		err = process.StatusError(http.StatusMethodNotAllowed, "send MCP messages with POST; there is no session to delete")
	}
	if err != nil {
		web.WriteError(w, err)
	}
}

// post answers one message, or returns an error for HTTP to report.
func (h *Handler) post(x *exchange) (err error) {
	if x.body, err = h.readBody(x); err != nil {
		return err
	}
	if code, problem := x.parse(x.body); problem != "" {
		x.fail(http.StatusBadRequest, code, problem)
		return nil
	}
	switch x.Method {
	case wire.MethodToolsList:
		return h.answer(x, h.listTools)
	case wire.MethodToolsCall:
		return h.answer(x, h.callTool)
	case wire.MethodSubscriptionsListen:
		return h.stream(x)
	case wire.MethodNotificationCancelled:
		h.calls.cancel(x.callKey(x.Params.RequestID))
		x.w.WriteHeader(http.StatusAccepted)
		return nil
	default:
		return h.delegate(x.r.Context(), x)
	}
}

func (h *Handler) readBody(x *exchange) ([]byte, error) {
	body := bytes.NewBuffer(make([]byte, 0, min(x.r.ContentLength, maxPrealloc)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(x.w, x.r.Body, h.maxBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		e := process.Errorf(process.ResourceExhausted, "the request is over the limit of %d bytes: send less, or raise --max-message", h.maxBytes)
		e.Status = http.StatusRequestEntityTooLarge
		return nil, e
	}
	if err != nil {
		return nil, process.Errorf(process.InvalidArgument, "the request was cut short: %v", err)
	}
	return body.Bytes(), nil
}

// delegate hands x to mcp-go, if its caller may use its server.
func (h *Handler) delegate(ctx context.Context, x *exchange) error {
	if err := h.catalog.Enter(ctx, x.caller, x.server); err != nil {
		return err
	}
	if x.Method == wire.MethodInitialize && !x.modern() {
		x.w.Header().Set(server.HeaderKeySessionID, rand.Text())
	}
	r := x.r.Clone(ctx)
	r.Body = io.NopCloser(bytes.NewReader(x.body))
	// mcp-go would let any token that knows an id join that id's stream.
	r.Header.Del(server.HeaderKeySessionID)
	h.protocol.ServeHTTP(x.w, r)
	return nil
}
