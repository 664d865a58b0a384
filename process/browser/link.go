package browser

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/yaogate/yaogate/internal/background"
)

// A conn shares one DevTools pipe among links. chromedp's own targets attach only
// once a page runs, which is too late for a popup or a frame of another site.
type conn struct {
	wake chan struct{}

	mu      sync.Mutex
	lastID  int64
	queue   []*cdproto.Message
	waiting map[int64]chan *cdproto.Message
	links   map[target.SessionID]*link
}

// A link speaks to the browser, or to one page, out-of-process frame or worker.
type link struct {
	conn *conn
	id   target.SessionID
	// info is nil for the browser.
	info *target.Info
	// life ends when the target has gone, with the error for its calls.
	life context.Context
	end  context.CancelCauseFunc
	// gate gives a context that ends while the target cannot answer. It may be nil.
	gate     func() context.Context
	handlers map[string][]*func(jsonv2.Value) // under conn.mu
}

// connect returns the browser's link, which lasts until ctx ends.
func connect(ctx context.Context, pipe chromedp.Transport, broken func()) *link {
	c := &conn{wake: make(chan struct{}, 1), waiting: map[int64]chan *cdproto.Message{}, links: map[target.SessionID]*link{}}
	root := c.link(ctx, "", nil)
	go func() {
		defer broken()
		for msg := new(cdproto.Message); pipe.Read(ctx, msg) == nil; msg = new(cdproto.Message) {
			c.deliver(msg)
		}
	}()
	go c.write(ctx, pipe)
	return root
}

func (c *conn) link(ctx context.Context, id target.SessionID, info *target.Info) *link {
	l := &link{conn: c, id: id, info: info, handlers: map[string][]*func(jsonv2.Value){}}
	l.life, l.end = context.WithCancelCause(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.links[id] = l
	context.AfterFunc(l.life, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.links, id)
	})
	return l
}

func hasEnded(l *link) bool { return l.life.Err() != nil }

func (c *conn) find(id target.SessionID) *link {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.links[id]
}

// write is apart from the senders, so that a browser that stops reading blocks none of them.
func (c *conn) write(ctx context.Context, pipe chromedp.Transport) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		}
		c.mu.Lock()
		queue := c.queue
		c.queue = nil
		c.mu.Unlock()
		for _, msg := range queue {
			_ = pipe.Write(ctx, msg) // the reader finds a broken pipe too
		}
	}
}

func (c *conn) deliver(msg *cdproto.Message) {
	var handlers []*func(jsonv2.Value)
	c.mu.Lock()
	if reply := c.waiting[msg.ID]; reply != nil {
		delete(c.waiting, msg.ID)
		reply <- msg
	} else if l := c.links[msg.SessionID]; l != nil {
		handlers = l.handlers[string(msg.Method)]
	}
	c.mu.Unlock()
	for _, handler := range handlers {
		(*handler)(msg.Params)
	}
}

func (l *link) post(method string, params any, reply chan *cdproto.Message) (int64, error) {
	data, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		return 0, err
	}
	c := l.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lastID++; reply != nil {
		c.waiting[c.lastID] = reply
	}
	c.queue = append(c.queue, &cdproto.Message{ID: c.lastID, SessionID: l.id, Method: cdproto.MethodType(method), Params: data})
	background.Wake(c.wake)
	return c.lastID, nil
}

// send queues a command, in order with all others, and does not wait for its answer.
func send[P, R any](l *link, command cdp.Command[P, R], params P) {
	_, _ = l.post(command.Method, params, nil) // cdproto's parameters always encode
}

// call runs a command. It fails at once if a dialog is open or opens, or the tab crashes.
func call[P, R any](ctx context.Context, l *link, command cdp.Command[P, R], params P) (R, error) {
	if l.gate == nil {
		return callPast(ctx, l, command, params)
	}
	gate := l.gate()
	if gate.Err() != nil {
		return *new(R), context.Cause(gate)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(gate, func() { cancel(context.Cause(gate)) })()
	return callPast(ctx, l, command, params)
}

// callPast is call for the commands that the browser answers without the page.
func callPast[P, R any](ctx context.Context, l *link, command cdp.Command[P, R], params P) (result R, err error) {
	if ctx.Err() != nil {
		return result, context.Cause(ctx)
	}
	reply := make(chan *cdproto.Message, 1)
	id, err := l.post(command.Method, params, reply)
	if err != nil {
		return result, err
	}
	select {
	case msg := <-reply:
		if msg.Error != nil {
			return result, msg.Error
		}
		return result, jsonv2.Unmarshal(msg.Result, &result, chromedp.DefaultUnmarshalOptions)
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-l.life.Done():
		err = context.Cause(l.life)
	}
	l.conn.mu.Lock()
	defer l.conn.mu.Unlock()
	delete(l.conn.waiting, id)
	return result, err
}

// on has handle hear an event, until stop is called or the link ends. All handlers
// run in order on the pipe's one reader: they may send, but never call or wait.
func on[E any](l *link, event cdp.Event[E], handle func(E)) (stop func()) {
	handler := func(raw jsonv2.Value) {
		var e E
		if jsonv2.Unmarshal(raw, &e, chromedp.DefaultUnmarshalOptions) == nil {
			handle(e)
		}
	}
	l.conn.mu.Lock()
	defer l.conn.mu.Unlock()
	l.handlers[event.Method] = append(l.handlers[event.Method], &handler)
	return func() {
		l.conn.mu.Lock()
		defer l.conn.mu.Unlock()
		// A copy, as the reader may be going through the list.
		l.handlers[event.Method] = slices.DeleteFunc(slices.Clone(l.handlers[event.Method]), func(h *func(jsonv2.Value)) bool { return h == &handler })
	}
}

// Call makes l an inpage.Link.
func (l *link) Call(ctx context.Context, method string, params, result any) error {
	raw, err := call(ctx, l, cdp.Command[any, jsonv2.Value]{Method: method}, params)
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(raw, result, chromedp.DefaultUnmarshalOptions)
}
