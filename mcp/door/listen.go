package door

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// A listener is a stream of the notifications that belong to no call.
type listener struct {
	out     *outbox
	session string
	opened  time.Time
	// meta is the _meta of each notification, or nil.
	meta json.RawMessage
}

func (l *listener) notify(method string, params rawjson.Object) {
	if l.meta != nil {
		params = params.With("_meta", l.meta)
	}
	l.out.notify("notifications/"+method, params.Encode())
}

func (l *listener) updated(uri string) {
	l.notify("resources/updated", rawjson.Object{}.With("uri", rawjson.Quote(uri)))
}

// streamOf returns a session's newest stream, as an older one may be dead, or nil.
func (h *Handler) streamOf(token, session string) (newest *listener) {
	for _, l := range h.streams.all(token) {
		if l.meta == nil && l.session == session && (newest == nil || l.opened.After(newest.opened)) {
			newest = l
		}
	}
	return newest
}

// hold runs open, and then tells l of changes to lists until the client leaves,
// its token ends or the handler closes.
func (x *exchange) hold(ctx context.Context, l *listener, lists map[string]bool, open func(context.Context)) error {
	if err := x.enter(); err != nil {
		return err
	}
	id := rand.Text()
	if !x.streams.add(x.caller.TokenID, id, l) {
		e := process.Errorf(process.ResourceExhausted, "this token has %d notification streams open, which is the limit: close one, or use another token", perToken)
		e.Refused = true
		return e
	}
	defer x.streams.take(x.caller.TokenID, id)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(x.life, cancel)()
	if life := x.caller.Life; life != nil {
		defer context.AfterFunc(life, cancel)()
	}
	watch := x.catalog.Watch(x.caller, x.server)
	open(ctx)
	watch(ctx, func(list string) {
		if lists[list] {
			l.notify(list+"/list_changed", nil)
		}
	})
	return nil
}

// listen serves the GET of the older era.
func (x *exchange) listen(ctx context.Context) error {
	defer x.out.close(nil)
	l := &listener{out: &x.out, session: x.session, opened: time.Now()}
	return x.hold(ctx, l, map[string]bool{"tools": true, "resources": true, "prompts": true}, func(context.Context) {
		x.out.send([]byte(": open\n\n"), false)
	})
}

// subscriptions serves subscriptions/listen. It acknowledges only the resources
// that the caller could subscribe to.
func (x *exchange) subscriptions(ctx context.Context) (json.RawMessage, error) {
	want := x.Params.Listen
	switch {
	case want == nil:
		return nil, faultf(wire.INVALID_PARAMS, `say which notifications you want, as in "notifications":{"toolsListChanged":true}`)
	case len(want.ResourceSubscriptions) > maxSubscriptions:
		return nil, tooManySubscriptions()
	}
	l := &listener{out: &x.out, meta: rawjson.One(wire.MetaKeySubscriptionID, json.RawMessage(x.ID))}
	lists := map[string]bool{"tools": want.ToolsListChanged, "resources": want.ResourcesListChanged, "prompts": want.PromptsListChanged}
	return rawjson.One("_meta", l.meta), x.hold(ctx, l, lists, func(ctx context.Context) {
		// Nothing may come before the acknowledgement.
		var mu sync.Mutex
		acknowledged := false
		uris := slices.Compact(slices.Sorted(slices.Values(want.ResourceSubscriptions)))
		want.ResourceSubscriptions = slices.DeleteFunc(uris, func(uri string) bool {
			stop, err := x.catalog.Subscribe(ctx, x.caller, x.server, uri, func() {
				mu.Lock()
				defer mu.Unlock()
				if acknowledged {
					l.updated(uri)
				}
			})
			if err == nil {
				context.AfterFunc(ctx, stop)
			}
			return err != nil
		})
		granted, _ := json.Marshal(want) // it is plain
		mu.Lock()
		defer mu.Unlock()
		l.notify("subscriptions/acknowledged", rawjson.Object{}.With("notifications", granted))
		acknowledged = true
	})
}
