package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
)

// reopenEvery is how often a stream of notifications is tried while it is down.
const reopenEvery = time.Second

var lists = []string{"tools", "resources", "prompts"}

func (b *bridge) startSession(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hangUp()
	b.session, b.settings = id, map[string]*message{}
}

func (b *bridge) endSession(ctx context.Context) {
	if b.session != "" {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_, _ = b.try(ctx, http.MethodDelete, &message{}, b.write) // it would expire anyway
	}
}

// remember notes what a request has changed about the session.
func (b *bridge) remember(m, answer *message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case answer.Error != nil || b.session == "":
	case m.Method == "initialize":
		var result struct{ ProtocolVersion string }
		_ = json.Unmarshal(answer.Result, &result) // the header is optional
		b.version = result.ProtocolVersion
	case m.Method == "logging/setLevel", m.Method == "resources/subscribe":
		b.settings[m.params().URI] = m
	case m.Method == "resources/unsubscribe":
		delete(b.settings, m.params().URI)
	}
}

// openStream keeps the older era's stream of notifications open. A session's id
// outlives the gateway, but its log level and subscriptions must be set again.
func (b *bridge) openStream(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hangUp()
	ctx, b.hangUp = context.WithCancel(ctx)
	b.streams.Go(func() {
		for again := false; !again || background.Sleep(ctx, reopenEvery); again = true {
			_, _ = b.try(ctx, http.MethodGet, &message{}, func(m *message) { // a request would report what is wrong
				if m != nil {
					b.write(m)
				} else if again {
					b.restore(ctx)
				}
			})
		}
	})
}

func (b *bridge) restore(ctx context.Context) {
	b.mu.Lock()
	settings := maps.Clone(b.settings)
	b.mu.Unlock()
	for uri, m := range settings {
		// The client may be using the old id again.
		m = compose(map[string]any{"id": "yaogate-bridge", "method": m.Method, "params": m.Params})
		if answer, err := b.try(ctx, http.MethodPost, m, b.write); err != nil || answer.Error != nil {
			b.log.Warn("the gateway is back, but did not take this again", "method", m.Method, "uri", uri)
		}
	}
	for _, list := range lists {
		b.write(compose(map[string]any{"method": "notifications/" + list + "/list_changed"}))
	}
}

// listen carries subscriptions/listen, and opens it again whenever the gateway
// ends it. The client sees one subscription, and hears that its lists may have changed.
func (b *bridge) listen(ctx context.Context, request *message) {
	acknowledged := false
	aside := func(m *message) {
		isAck := m.Method == "notifications/subscriptions/acknowledged"
		if !isAck || !acknowledged {
			acknowledged = acknowledged || isAck
			b.write(m)
			return
		}
		var granted struct{ Notifications map[string]any }
		_ = json.Unmarshal(m.Params, &granted) // then none was
		for _, list := range lists {
			if granted.Notifications[list+"ListChanged"] == true {
				meta := map[string]any{wire.MetaKeySubscriptionID: request.ID}
				b.write(compose(map[string]any{"method": "notifications/" + list + "/list_changed", "params": map[string]any{"_meta": meta}}))
			}
		}
	}
	answer, err := b.exchange(ctx, request, aside)
	for acknowledged && (err == nil && answer.Error == nil || errors.Is(err, errCutOff) || errors.Is(err, ErrAway)) && background.Sleep(ctx, reopenEvery) {
		answer, err = b.try(ctx, http.MethodPost, request, aside)
	}
	switch {
	case ctx.Err() != nil:
	case err != nil:
		b.fail(request, err)
	default:
		b.write(answer)
	}
}
