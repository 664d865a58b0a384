package door

import (
	"context"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/server"
)

// A callKey names a request in flight. The token in it keeps one client from
// cancelling another's, even with that client's session id.
type callKey struct{ token, session, request string }

func (x *exchange) callKey(id jsontext.Value) callKey {
	return callKey{x.caller.TokenID, x.r.Header.Get(server.HeaderKeySessionID), string(id)}
}

// calls are the requests that notifications/cancelled can end.
type calls struct{ cancels sync.Map }

// start returns the context of a request, and what to call when it is over.
func (c *calls) start(ctx context.Context, key callKey) (context.Context, func()) {
	// Without a session an id could be anyone's, so such a client cancels by leaving.
	if key.session == "" {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	c.cancels.Store(key, &cancel)
	return ctx, func() {
		c.cancels.CompareAndDelete(key, &cancel)
		cancel()
	}
}

func (c *calls) cancel(key callKey) {
	if cancel, ok := c.cancels.Load(key); ok {
		(*cancel.(*context.CancelFunc))()
	}
}
