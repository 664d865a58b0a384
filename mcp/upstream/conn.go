package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	// maxInFlight limits the requests that wait for one connection's server.
	maxInFlight = 4096
	// maxInbox is how many of a server's messages may wait for one slow client.
	maxInbox = 256
	// sendTimeout bounds a message for which nobody waits.
	sendTimeout = 10 * time.Second
)

// A transport carries messages to a server, and hands its own to conn.receive.
type transport interface {
	// send may last until the server has answered r, which is nil unless body is a request.
	send(ctx context.Context, body []byte, r *request) error
	// close takes leave of the server, and returns within seconds.
	close()
}

// A conn is one session with a server, in the server's own revision of MCP.
type conn struct {
	server    *server
	transport transport
	// life ends once the connection should take no more requests, with the reason.
	life context.Context
	lose context.CancelCauseFunc
	// broken ends when those in flight can no longer be answered.
	broken context.Context
	fail   context.CancelCauseFunc

	// The handshake sets these.
	version      string
	capabilities rawjson.Object
	info         wire.Implementation

	mu      sync.Mutex
	lastID  int64
	pending map[int64]*request
	calls   sync.RWMutex // held for reading by each call in flight
	// abandoned says when a token last gave up a call, on which the server may still be working.
	abandoned map[string]time.Time
	// ended are the last calls to end of the last two tokens that made any, the latest first.
	ended [2]ending
}

type ending struct {
	token string
	at    time.Time
}

func (s *server) newConn() *conn {
	c := &conn{server: s, pending: map[int64]*request{}, abandoned: map[string]time.Time{}}
	c.broken, c.fail = context.WithCancelCause(s.gateway)
	c.life, c.lose = context.WithCancelCause(c.broken)
	return c
}

// close lets the calls in flight finish first.
func (c *conn) close() {
	c.lose(errStopped)
	c.calls.Lock()
	defer c.calls.Unlock()
	c.transport.close()
	c.fail(errStopped)
}

// A request is one that we sent.
type request struct {
	id              int64
	method, version string
	params          json.RawMessage
	// tool is set for a tool whose arguments go in headers as well.
	tool *wire.Tool
	// call and peer are nil for the gateway's own requests.
	call   *process.Call
	peer   mcp.Peer
	inbox  chan *message
	answer chan *message
	// done is closed once answer has been given its one message.
	done chan struct{}
}

func (r *request) answered() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// A message is any of JSON-RPC's, or a failure in place of a response.
type message struct {
	id, params, result json.RawMessage
	method             string
	err                error
}

// An rpcError is a server's refusal of one request.
type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *rpcError) Error() string { return fmt.Sprintf("%s (JSON-RPC error %d)", e.Message, e.Code) }

// parseMessage returns nil for what is not JSON-RPC.
func parseMessage(raw []byte) *message {
	o := rawjson.Parse(raw)
	m := &message{id: o.Get("id"), method: rawjson.Text(o.Get("method")), params: o.Get("params"), result: o.Get("result")}
	failure := o.Get("error")
	if failure != nil && string(failure) != "null" {
		e := &rpcError{}
		if m.err = e; json.Unmarshal(failure, e) != nil {
			e.Code, e.Message = wire.INTERNAL_ERROR, string(failure)
		}
	}
	if o.Get("jsonrpc") == nil || m.method == "" && m.result == nil && m.err == nil {
		return nil
	}
	return m
}

func encode(id json.RawMessage, method, member string, value json.RawMessage) []byte {
	out := append(make([]byte, 0, len(value)+128), `{"jsonrpc":"2.0"`...)
	if id != nil {
		out = append(append(out, `,"id":`...), id...)
	}
	if method != "" {
		out = rawjson.AppendQuoted(append(out, `,"method":`...), method)
	}
	out = append(rawjson.AppendQuoted(append(out, ','), member), ':')
	return append(append(out, value...), '}')
}

// numberOf reads an id or a progress token, which some servers echo as a string.
func numberOf(id json.RawMessage) int64 {
	if len(id) > 0 && id[0] == '"' {
		id = []byte(rawjson.Text(id))
	}
	n, _ := strconv.ParseInt(string(id), 10, 64) // we never use 0
	return n
}

// request sends one request, and relays what the server says about it until it is answered.
func (c *conn) request(ctx context.Context, r *request, params rawjson.Object) (json.RawMessage, error) {
	if err := c.register(r); err != nil {
		return nil, err
	}
	id := strconv.AppendInt(nil, r.id, 10)
	r.params = withMeta(params, r, id, c.server.Version, process.TraceFrom(ctx)).Encode()

	// After the answer, a transport may go on for a moment so as to keep its connection.
	sending, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer hangUp()
		if err := c.transport.send(sending, encode(id, r.method, "params", r.params), r); err != nil {
			c.settle(r.id, &message{err: err})
		}
	}()
	for {
		select {
		case m := <-r.inbox:
			c.relay(ctx, r, m)
		case m := <-r.answer:
			for len(r.inbox) > 0 {
				c.relay(ctx, r, <-r.inbox)
			}
			return m.result, m.err
		case <-c.broken.Done():
			hangUp()
			c.settle(r.id, nil)
			if m := <-r.answer; m != nil {
				return m.result, m.err
			}
			return nil, context.Cause(c.broken)
		case <-ctx.Done():
			hangUp()
			c.abandon(ctx, r, id)
			return nil, context.Cause(ctx)
		}
	}
}

func (c *conn) register(r *request) error {
	r.answer, r.done = make(chan *message, 1), make(chan struct{})
	if r.peer != nil {
		r.inbox = make(chan *message, maxInbox)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.pending) >= maxInFlight {
		return process.Errorf(process.ResourceExhausted, "%d calls are waiting for the MCP server %s, which is the limit: try again later", maxInFlight, c.server.id)
	}
	c.lastID++
	r.id, c.pending[c.lastID] = c.lastID, r
	return nil
}

// settle ends a request, and reports whether it was still waiting.
func (c *conn) settle(id int64, m *message) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	r, ok := c.pending[id]
	if ok {
		delete(c.pending, id)
		c.noteEnded(r)
		r.answer <- m
		close(r.done)
	}
	return ok
}

func (c *conn) abandon(ctx context.Context, r *request, id json.RawMessage) {
	if r.call != nil {
		c.noteAbandoned(r.call.Caller.TokenID)
	}
	_, overHTTP := c.transport.(*streamable)
	// The handshake cannot be cancelled, and hanging up is how the newer HTTP does it.
	if c.settle(r.id, nil) && r.method != initialize && r.method != discover && (!overHTTP || !isModern(r.version)) {
		c.server.wg.Go(func() { _ = c.post(ctx, encode(nil, cancelled, "params", rawjson.One("requestId", id))) })
	}
}

// post sends what needs no answer, with the credentials of ctx's call even if that has ended.
func (c *conn) post(ctx context.Context, body []byte) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sendTimeout)
	defer cancel()
	defer context.AfterFunc(c.broken, cancel)()
	return c.transport.send(ctx, body, nil)
}

// receive takes what a server sent, on the stream of origin or of no request, and
// reports whether it was JSON-RPC. It keeps raw.
func (c *conn) receive(raw []byte, origin *request) bool {
	if len(raw) > 0 && raw[0] == '[' && json.Valid(raw) {
		understood := false
		for _, one := range process.SplitArgs(raw) {
			understood = one[0] == '{' && c.receive(one, origin) || understood
		}
		return understood
	}
	m := parseMessage(raw)
	switch {
	case m == nil:
		return false
	case m.method != "":
		c.dispatch(m, origin)
	case origin != nil && (numberOf(m.id) == 0 || numberOf(m.id) == origin.id):
		c.settle(origin.id, m)
	default:
		c.settle(numberOf(m.id), m)
	}
	return true
}

var errStopped = errors.New("the gateway is stopping it, or its settings have changed")
