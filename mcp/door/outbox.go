package door

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/web"
)

const (
	// maxBacklog is how far a client may fall behind before it loses notifications.
	maxBacklog = 4 << 20
	// keepAlive is well inside the minute after which proxies drop a quiet response.
	keepAlive = 15 * time.Second
	// writeTimeout frees a stream that its client does not read.
	writeTimeout = 5 * time.Minute
)

// An outbox is a response that becomes an event stream with its first message.
// Sending never blocks: the sender may be reading an upstream for many clients.
type outbox struct {
	w       http.ResponseWriter
	mu      sync.Mutex
	backlog []byte
	closed  bool
	// wake and drained are nil until the stream starts.
	wake, drained chan struct{}
}

// notify sends a notification, unless the client is too far behind.
func (o *outbox) notify(method string, params json.RawMessage) {
	o.send(web.JSONEvent("data: ", envelope(nil, method, params)), true)
}

func envelope(id json.RawMessage, method string, params json.RawMessage) json.RawMessage {
	m := rawjson.Object{}.With("jsonrpc", rawjson.Quote("2.0"))
	if id != nil {
		m = m.With("id", id)
	}
	return m.With("method", rawjson.Quote(method)).With("params", params).Encode()
}

func (o *outbox) send(event []byte, optional bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed || optional && len(o.backlog) > maxBacklog {
		return
	}
	if o.wake == nil {
		o.wake, o.drained = make(chan struct{}, 1), make(chan struct{})
		go o.pump()
	}
	o.backlog = append(o.backlog, event...)
	background.Wake(o.wake)
}

func (o *outbox) pump() {
	defer close(o.drained)
	events := web.NewEvents(o.w, nil)
	for closed := false; !closed; {
		var batch []byte
		select {
		case <-o.wake:
			o.mu.Lock()
			batch, o.backlog, closed = o.backlog, nil, o.closed
			o.mu.Unlock()
		case <-time.After(keepAlive):
			batch = []byte(": keep-alive\n\n")
		}
		_ = http.NewResponseController(o.w).SetWriteDeadline(time.Now().Add(writeTimeout))
		events.Write(batch)
	}
}

// close sends the last message, if any, and waits until all has been written.
// It reports false, and sends nothing, if the response has not become a stream.
func (o *outbox) close(last json.RawMessage) bool {
	o.mu.Lock()
	streaming := o.wake != nil
	if o.closed = true; streaming && last != nil {
		o.backlog = append(o.backlog, web.JSONEvent("data: ", last)...)
	}
	o.mu.Unlock()
	if streaming {
		background.Wake(o.wake)
		<-o.drained
	}
	return streaming
}

// giveUp closes o and reports true, unless the response has become a stream.
// Work that outlives its call may still send, and must not start one then.
func (o *outbox) giveUp() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = o.closed || o.wake == nil
	return o.wake == nil
}
