package door

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// A request runs where it arrives, unless it is about something in another replica's
// memory. The id of a question or a parked call names its replica. A session has a
// holder only once it has state. A stream stays where it was opened.
const (
	heldSession  = "mcp session"
	streamErrand = "mcp stream"
)

func sessionKey(token, id string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(token+" "+id)))
}

// newID returns the id of something that waits here for the client.
func (h *Handler) newID() string {
	if h.db == nil {
		return rand.Text()
	}
	return rand.Text() + "." + h.db.Replica()
}

func (x *exchange) makesState() bool {
	return !x.modern && (x.Method == "logging/setLevel" || x.Method == mcp.Subscribe)
}

// holder returns the other replica that must answer x, or "".
func (x *exchange) holder() (string, error) {
	ctx, token := x.r.Context(), x.caller.TokenID
	id := x.Params.State
	switch {
	case x.db == nil, x.relayed && !x.makesState():
		return "", nil
	case x.r.Method == http.MethodPost && x.Method == "":
		id = rawjson.Text(json.RawMessage(x.ID))
	case !x.modern:
		if _, here := x.sessions.get(token, x.session); here {
			return "", nil
		}
		if x.makesState() {
			return x.db.Hold(ctx, heldSession, sessionKey(token, x.session))
		}
		// Of other requests, only these read or change a session's state.
		if _, is := methodOf(x.Method); is&interactive != 0 || x.Method == "resources/unsubscribe" || x.r.Method == http.MethodDelete {
			other, _ := x.db.Holder(ctx, heldSession, sessionKey(token, x.session)) // a call matters more than its log level
			return other, nil
		}
		return "", nil
	}
	_, replica, _ := strings.Cut(id, ".")
	if replica == "" || replica == x.db.Replica() {
		return "", nil
	}
	others, err := x.pipeline.Forwarder.Others(ctx)
	if !slices.Contains(others, replica) {
		return "", err
	}
	return replica, nil
}

// orRelay runs here, unless another replica must answer x.
func (x *exchange) orRelay(here func() error) error {
	switch replica, err := x.holder(); {
	case err != nil:
		return process.Errorf(process.Unavailable, "could not find the replica of this session, as the database failed: try again")
	case replica != "" && x.relayed:
		return process.Errorf(process.Unavailable, "the session is moving between replicas: try again")
	case replica != "":
		return x.relay(replica)
	}
	err := here()
	if x.makesState() {
		if _, kept := x.sessions.get(x.caller.TokenID, x.session); !kept {
			x.release(x.caller.TokenID, x.session)
		}
	}
	return err
}

// release ends the holding of a session. One that stays only costs a relayed request.
func (h *Handler) release(token, id string) {
	if h.db != nil {
		ctx, cancel := context.WithTimeout(h.life, 5*time.Second)
		defer cancel()
		_ = h.db.Release(ctx, heldSession, sessionKey(token, id))
	}
}

// broadcast hands a notification to the other replicas.
func (x *exchange) broadcast() {
	if x.db != nil && !x.relayed {
		_, _, _ = process.Gather[any](x.r.Context(), x.pipeline, func(string) process.Forwarded { return x.request() }) // it has no answer
	}
}

// A streamRequest asks for the age of a session's newest stream, and with a URI has that told of an update.
type streamRequest struct{ Token, Session, URI string }

func (in streamRequest) forwarded() process.Forwarded {
	args, _ := json.Marshal(in) // strings always encode
	return process.Forwarded{Caller: process.AppCaller("", "replica"), Name: streamErrand, Args: args}
}

func (h *Handler) tellStream(_ context.Context, f process.Forwarded, _ process.Sink) (json.RawMessage, error) {
	var in streamRequest
	if err := json.Unmarshal(f.Args, &in); err != nil {
		return nil, err
	}
	l := h.streamOf(in.Token, in.Session)
	if l == nil {
		return json.RawMessage("null"), nil
	}
	if in.URI != "" {
		l.updated(in.URI)
	}
	return json.Marshal(time.Since(l.opened))
}

// streamElsewhere returns the other replica that has a session's newest stream, or "".
func (h *Handler) streamElsewhere(token, session string) (newest string) {
	if h.db == nil {
		return ""
	}
	ages, _, _ := process.Gather[*time.Duration](h.life, h.pipeline, func(string) process.Forwarded {
		return streamRequest{Token: token, Session: session}.forwarded()
	})
	least := time.Duration(math.MaxInt64)
	if l := h.streamOf(token, session); l != nil {
		least = time.Since(l.opened)
	}
	for replica, age := range ages {
		if age != nil && *age < least {
			newest, least = replica, *age
		}
	}
	return newest
}

// updater returns what tells a session's stream of an update, without blocking.
// Updates that come while one is on its way to another replica become one.
func (h *Handler) updater(token, session, uri string) func() {
	here := func() {
		if l := h.streamOf(token, session); l != nil {
			l.updated(uri)
		}
	}
	if h.db == nil {
		return here
	}
	var due atomic.Int64
	return func() {
		if due.Add(1) > 1 {
			return
		}
		go func() {
			for n := due.Load(); n > 0; n = due.Add(-n) {
				if replica := h.streamElsewhere(token, session); replica == "" {
					here()
				} else { // as on a stream that has just closed, it may be lost
					_, _ = h.pipeline.Send(h.life, replica, streamRequest{token, session, uri}.forwarded(), nil)
				}
			}
		}()
	}
}
