package upstream

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	// afterlife is how long a server is taken to go on with a call that was given up.
	afterlife = time.Minute
	// maxAsking limits a server's requests that are being answered at once.
	maxAsking = 1024
)

// dispatch acts on a server's request or notification. It waits only on a
// request's own stream, so that one slow client holds up no other.
func (c *conn) dispatch(m *message, origin *request) {
	s := c.server
	switch m.method {
	case "ping":
		c.reply(c.broken, m, func() (json.RawMessage, error) { return json.RawMessage("{}"), nil })
	case "notifications/resources/updated":
		s.ResourceUpdated(s.id, rawjson.Text(rawjson.Find(m.params, "uri")))
	case "notifications/subscriptions/acknowledged":
		s.listChanged("tools") // while nobody listened
	case mcp.Progress:
		c.mu.Lock()
		r := c.pending[numberOf(rawjson.Find(m.params, "progressToken"))]
		c.mu.Unlock()
		r.deliver(m, r == origin)
	case mcp.LogMessage:
		// Servers also log about a call after they have answered it.
		if r := c.callerOf(origin); r != origin && c.followsAnother(r) || !r.deliver(m, r == origin) {
			s.logLine("log", m.params)
		}
	case mcp.Sample, mcp.Elicit:
		if r := c.callerOf(origin); !r.deliver(m, r == origin) {
			c.refuse(m, process.FailedPrecondition, "the gateway cannot tie this request to exactly one call from an MCP client")
		}
	default:
		if list, ok := strings.CutSuffix(m.method, "/list_changed"); ok {
			s.listChanged(strings.TrimPrefix(list, "notifications/"))
		}
		c.refuse(m, process.Unimplemented, "the gateway does not answer this method")
	}
}

// deliver reports whether r, which may be nil, has a client that is going to get m.
func (r *request) deliver(m *message, wait bool) bool {
	if r == nil || r.peer == nil {
		return false
	}
	select {
	case r.inbox <- m:
		return true
	default:
	}
	if wait {
		select {
		case r.inbox <- m:
			return true
		case <-r.done:
		}
	}
	return false
}

// callerOf returns the one call that a message can be about, or nil.
func (c *conn) callerOf(origin *request) (only *request) {
	if origin != nil {
		return origin
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range c.pending {
		if r.call != nil && only != nil {
			return nil
		} else if r.call != nil {
			only = r
		}
	}
	for token, at := range c.abandoned {
		if only != nil && token != only.call.Caller.TokenID && time.Since(at) < afterlife {
			return nil
		}
	}
	return only
}

// followsAnother reports whether a call by another token than r's has ended lately.
func (c *conn) followsAnother(r *request) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.ended[:], func(e ending) bool {
		return e.token != r.call.Caller.TokenID && time.Since(e.at) < afterlife
	})
}

// noteEnded needs the lock.
func (c *conn) noteEnded(r *request) {
	if r.call == nil {
		return
	}
	if c.ended[0].token != r.call.Caller.TokenID {
		c.ended[1] = c.ended[0]
	}
	c.ended[0] = ending{r.call.Caller.TokenID, time.Now()}
}

func (c *conn) noteAbandoned(token string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.abandoned, func(_ string, at time.Time) bool { return time.Since(at) > afterlife })
	c.abandoned[token] = time.Now()
}

// relay passes m to the client of r, whose context ctx is.
func (c *conn) relay(ctx context.Context, r *request, m *message) {
	if m.id == nil {
		r.peer.Notify(ctx, m.method, rawjson.Parse(m.params).Without("progressToken").Encode())
		return
	}
	c.reply(ctx, m, func() (json.RawMessage, error) {
		return r.peer.Request(ctx, m.method, rawjson.Parse(m.params).Encode())
	})
}

func (c *conn) refuse(m *message, code process.Code, why string) {
	c.reply(c.broken, m, func() (json.RawMessage, error) { return nil, process.Errorf(code, "%s", why) })
}

// reply answers m in the background, unless it is a notification.
func (c *conn) reply(ctx context.Context, m *message, answer func() (json.RawMessage, error)) {
	if m.id == nil || !c.server.asking.TryAcquire(1) {
		return
	}
	go func() {
		defer c.server.asking.Release(1)
		member := "result"
		value, err := answer()
		if err != nil {
			e := rpcError{wire.INTERNAL_ERROR, process.CallFrom(ctx).Redactor().ForRecord(err.Error())}
			if process.CodeOf(err) == process.Unimplemented {
				e.Code = wire.METHOD_NOT_FOUND
			}
			member = "error"
			value, _ = json.Marshal(e) // a number and a string
		}
		_ = c.post(ctx, encode(m.id, "", member, value)) // if that fails, so does the call
	}()
}
