package door

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
)

const (
	headerSession = "Mcp-Session-Id"
	maxSessionID  = 512
	// maxSubscriptions limits those of one session or stream.
	maxSubscriptions = 256
	// sessionIdle is how long a session with no stream is kept after its last change.
	sessionIdle = 24 * time.Hour
)

// newSessionID writes the client's capabilities into the id, so that most
// sessions need no state and all outlive a restart. They grant nothing.
func newSessionID(declared json.RawMessage) string {
	return rand.Text() + "." + base64.RawURLEncoding.EncodeToString(askable(declared))
}

func (x *exchange) clientCapabilities() json.RawMessage {
	if x.modern {
		return askable(json.RawMessage(x.Params.Meta.Capabilities))
	}
	_, encoded, _ := strings.Cut(x.session, ".")
	declared, _ := base64.RawURLEncoding.DecodeString(encoded) // an id that is not ours declares nothing
	return askable(declared)
}

// askable keeps the capabilities that say what a client can be asked.
func askable(declared json.RawMessage) json.RawMessage {
	var kept rawjson.Object
	for _, m := range rawjson.Parse(declared) {
		if m.Value[0] != '{' || !slices.Contains([]string{"sampling", "elicitation", "roots"}, m.Name) {
			continue
		}
		var parts rawjson.Object
		for _, part := range []string{"form", "url", "tools", "context"} {
			if rawjson.Find(m.Value, part) != nil {
				parts = parts.With(part, []byte("{}"))
			}
		}
		kept = kept.With(m.Name, parts.Encode())
	}
	return kept.Encode()
}

// A session is kept for a client of the older era once it sets a log level or subscribes.
type session struct {
	id  string
	end context.CancelFunc

	mu      sync.Mutex
	changed time.Time
	level   mcp.Level
	// stops end its subscriptions, by URI. It is nil once the session has ended.
	stops map[string]func()
}

// change runs fn on x's session. Clients seldom say goodbye, so at the limit a
// new session takes the place of the one that has been idle longest.
func (x *exchange) change(fn func(*session) error) (json.RawMessage, error) {
	h, token, id := x.Handler, x.caller.TokenID, x.session
	for {
		s, ok := h.sessions.get(token, id)
		if !ok {
			life, end := context.WithCancel(h.life)
			s = &session{id: id, end: end, changed: time.Now(), stops: map[string]func(){}}
			if !h.sessions.add(token, id, s) {
				end()
				h.makeRoom(token)
				continue
			}
			go h.keep(life, x.caller.Life, token, s)
		}
		s.mu.Lock()
		if s.stops != nil {
			defer s.mu.Unlock()
			s.changed = time.Now()
			return json.RawMessage("{}"), fn(s)
		}
		s.mu.Unlock()
	}
}

// idle returns for how long s has had no stream and no change.
func (h *Handler) idle(token string, s *session) time.Duration {
	if h.streamOf(token, s.id) != nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.changed)
}

func (h *Handler) makeRoom(token string) {
	if all := h.sessions.all(token); len(all) >= perToken {
		h.drop(token, slices.MaxFunc(all, func(a, b *session) int { return cmp.Compare(h.idle(token, a), h.idle(token, b)) }).id)
	}
}

// keep drops s when it has been idle too long, or its token ends.
func (h *Handler) keep(life, tokenLife context.Context, token string, s *session) {
	if tokenLife != nil {
		defer context.AfterFunc(tokenLife, func() { h.drop(token, s.id) })()
	}
	for idle := time.Duration(0); idle < sessionIdle; {
		select {
		case <-life.Done():
			return
		case <-time.After(sessionIdle - idle):
		}
		if idle = h.idle(token, s); h.streamElsewhere(token, s.id) != "" {
			idle = 0
		}
	}
	h.drop(token, s.id)
}

func (h *Handler) drop(token, id string) {
	if s, ok := h.sessions.take(token, id); ok {
		s.end()
		defer h.release(token, id)
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, stop := range s.stops {
			stop()
		}
		s.stops = nil
	}
}

func (x *exchange) endSession() error {
	x.drop(x.caller.TokenID, x.session)
	x.out.w.WriteHeader(http.StatusNoContent)
	return nil
}

// wantsLog reports whether x's client takes messages of a level. One of the older
// era takes all until it sets a level, and one of the newer none.
func (x *exchange) wantsLog(level mcp.Level) bool {
	if least := x.Params.Meta.Level; x.modern {
		return least != "" && level.Rank() >= least.Rank()
	}
	s, ok := x.sessions.get(x.caller.TokenID, x.session)
	if !ok {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return level.Rank() >= s.level.Rank()
}

func (x *exchange) setLevel(context.Context) (json.RawMessage, error) {
	level := mcp.Level(rawjson.Text(x.param("level")))
	if level.Rank() < 0 {
		return nil, unknownLevel(level)
	}
	if err := x.enter(); err != nil {
		return nil, err
	}
	return x.change(func(s *session) error { s.level = level; return nil })
}

// subscribe also unsubscribes.
func (x *exchange) subscribe(ctx context.Context) (_ json.RawMessage, err error) {
	h, token, id, uri := x.Handler, x.caller.TokenID, x.session, x.Params.URI
	var stop func()
	if x.Method != mcp.Subscribe {
		err = x.enter()
		if _, kept := h.sessions.get(token, id); !kept {
			return json.RawMessage("{}"), err
		}
	} else {
		stop, err = x.catalog.Subscribe(ctx, x.caller, x.server, uri, h.updater(token, id, uri))
	}
	if err != nil {
		return nil, err
	}
	return x.change(func(s *session) error {
		if old, ok := s.stops[uri]; ok {
			old()
			delete(s.stops, uri)
		}
		switch {
		case stop == nil:
		case len(s.stops) >= maxSubscriptions:
			stop()
			return tooManySubscriptions()
		default:
			s.stops[uri] = stop
		}
		return nil
	})
}

func tooManySubscriptions() error {
	return faultf(wire.INVALID_PARAMS, "that is over the limit of %d subscriptions: drop some", maxSubscriptions)
}
