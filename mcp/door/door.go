// Package door serves the MCP catalog over Streamable HTTP, to clients of the
// era with a handshake and of the one without. It reads and writes the messages
// itself, because typed ones would drop the fields that they do not know.
package door

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// Config is what a Handler needs.
type Config struct {
	Identifier process.Identifier
	Version    string
	// MaxBytes limits a request's body.
	MaxBytes int
	// DB and Pipeline are for a door whose clients may also reach other replicas.
	DB       *store.DB
	Pipeline *process.Pipeline
}

// A Handler serves /mcp and /mcp/{server}.
type Handler struct {
	catalog       *mcp.Catalog
	maxBytes      int
	info          json.RawMessage
	authenticated http.Handler
	db            *store.DB // nil unless there may be other replicas
	pipeline      *process.Pipeline
	// cancels end the requests in flight, by key.
	cancels sync.Map
	// questions wait for a client of the older era, and parked calls for one of the newer.
	questions table[chan<- *message]
	parked    table[parked]
	streams   table[*listener]
	sessions  table[*session]
	life      context.Context
	stop      context.CancelFunc
}

// New returns a handler that follows cat until it is closed.
func New(cat *mcp.Catalog, cfg Config) *Handler {
	h := &Handler{catalog: cat, maxBytes: cfg.MaxBytes}
	h.info, _ = json.Marshal(wire.Implementation{Name: "yaogate", Version: cfg.Version}) // strings always encode
	h.authenticated = web.Authenticate(cfg.Identifier, "mcp", h.serve)
	h.life, h.stop = context.WithCancel(context.Background())
	if cfg.DB != nil && cfg.DB.Shared() {
		h.db, h.pipeline = cfg.DB, cfg.Pipeline
		h.pipeline.OnErrand(relayErrand, h.receive)
		h.pipeline.OnErrand(streamErrand, h.tellStream)
	}
	return h
}

// Close ends the notification streams, and all waiting for a client's answer.
// Other calls in flight are left to finish.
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
	*Handler
	message
	r       *http.Request
	out     outbox
	caller  process.Caller
	server  string
	session string
	body    []byte
	// modern says that the client is of the era without a handshake.
	modern bool
	// inputRequired says that the result asks the client for more.
	inputRequired bool
	// relayed says that it came in at another replica, which has read its body.
	relayed bool
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request, c process.Caller) {
	x := &exchange{Handler: h, r: r, out: outbox{w: w}, caller: c, server: r.PathValue("server"), session: r.Header.Get(headerSession)}
	if err := x.route(); err != nil {
		web.WriteError(w, err)
	}
}

// route answers x, or returns an error for HTTP to report.
func (x *exchange) route() error {
	if x.r.URL.RawQuery != "" {
		switch mode := x.r.URL.Query().Get("mode"); {
		case mode == "code" && x.server == "":
			x.server = mcp.CodeMode
		case mode != "":
			return process.Errorf(process.InvalidArgument, "the only mode is at /mcp?mode=code")
		}
	}
	switch version := x.r.Header.Get(wire.HeaderProtocolVersion); {
	case len(x.session) > maxSessionID:
		return process.Errorf(process.NotFound, "this gateway gave out no such %s: initialize again", headerSession)
	case x.r.Method == http.MethodPost:
		return x.post()
	case version != "" && !wire.IsValidProtocolVersion(version):
		return process.Errorf(process.InvalidArgument, "unsupported protocol version %q", version)
	case wire.IsModernProtocol(version):
	case x.r.Method == http.MethodGet:
		return x.listen(x.r.Context())
	case x.r.Method == http.MethodDelete && x.session != "":
		return x.orRelay(x.endSession)
	}
	x.out.w.Header().Set("Allow", "POST")
	return process.StatusError(http.StatusMethodNotAllowed, "send MCP messages with POST; there is no session to read or delete")
}

// enter is for a request that calls nothing, and so would not be refused otherwise.
func (x *exchange) enter() error { return x.catalog.Enter(x.r.Context(), x.caller, x.server) }

func (x *exchange) post() (err error) {
	if !isJSON(x.r.Header.Get("Content-Type")) {
		return process.Errorf(process.InvalidArgument, "the Content-Type must be application/json")
	}
	if !x.relayed {
		if x.body, err = web.ReadBody(x.out.w, x.r, x.maxBytes); err != nil {
			return err
		}
	}
	if fault := x.read(); fault != nil {
		x.fail(http.StatusBadRequest, fault)
		return nil
	}
	if meta := &x.Params.Meta; meta.TraceParent.Kind() == '"' {
		x.caller.Trace = process.NewTrace(rawjson.Text(json.RawMessage(meta.TraceParent)), rawjson.Text(json.RawMessage(meta.TraceState)))
	}
	return x.orRelay(x.dispatch)
}

func (x *exchange) dispatch() error {
	switch {
	case x.Method == "":
		if waiter, ok := x.questions.take(x.caller.TokenID, string(x.ID)); ok {
			waiter <- &x.message
		}
	case x.hasID():
		return x.answer()
	case x.Method == cancelled:
		if cancel, ok := x.cancels.Load(x.key(x.Params.RequestID)); ok {
			(*cancel.(*context.CancelFunc))()
		} else if x.session != "" {
			x.broadcast()
		}
	}
	x.out.w.WriteHeader(http.StatusAccepted)
	return nil
}
