package stores

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/yaogate/yaogate/process"
)

const sessionTTL = 24 * time.Hour

type sessionInput struct {
	SID string `json:"sid,omitzero" jsonschema:"the session; by default the caller's"`
}

type sessionKeyInput struct {
	Key string `json:"key" jsonschema:"any text"`
	SID string `json:"sid,omitzero" jsonschema:"the session; by default the caller's"`
}

type sessionSetInput struct {
	Key   string          `json:"key" jsonschema:"any text"`
	Value json.RawMessage `json:"value" jsonschema:"any JSON value"`
	TTL   float64         `json:"ttl,omitzero" jsonschema:"seconds until it expires, 24 hours by default"`
	SID   string          `json:"sid,omitzero" jsonschema:"the session; by default the caller's"`
}

// RegisterSessions adds session.* to r.
func (s *Stores) RegisterSessions(r *process.Registry) error {
	b := &batch{prefix: "session"}
	add(b, "Get", reads, "Return a value of a session, or null.", s.sessionGet)
	add(b, "Set", writes, "Store a value in a session.", s.sessionSet)
	add(b, "Del", writes, "Remove a value from a session.", s.sessionDel)
	add(b, "Dump", reads, "Return all of a session's values, by key.", s.sessionDump)
	add(b, "ID", reads, "Return the caller's session id, which is empty if it has none.", func(ctx context.Context, _ struct{}) (string, error) {
		return process.CallerFrom(ctx).SessionID, nil
	})
	for i := 0; b.err == nil && i < len(b.list); i++ {
		b.err = r.Add(b.list[i])
	}
	return b.err
}

// session finds the session that the caller means by sid. A client chooses the id
// that it sends, so that id must never reach the app's sessions or another subject's.
// With no id at all it returns an error, and a session that is always empty.
func (s *Stores) session(ctx context.Context, sid string) (durable, error) {
	c := process.CallerFrom(ctx)
	sid = cmp.Or(sid, c.SessionID)
	owner := "subject " + c.Subject
	if own := sid == c.SessionID; own && c.TokenID == "" || !own && c.App {
		owner = "app"
	}
	// A session id is a credential, so only its hash is stored.
	d := durable{s.db, fmt.Appendf(nil, "session:%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", owner, sid)))}
	if sid == "" {
		return d, process.Errorf(process.FailedPrecondition,
			"there is no session to write to: pass a sid as the last argument, send x-session-id, or have the route's guard return one")
	}
	return d, nil
}

func (s *Stores) sessionGet(ctx context.Context, in sessionKeyInput) (process.Result, error) {
	session, _ := s.session(ctx, in.SID) // to a reader, no session is an empty one
	value, err := session.get(ctx, in.Key)
	return process.Result{JSON: value}, err
}

func (s *Stores) sessionSet(ctx context.Context, in sessionSetInput) (process.Nothing, error) {
	session, err := s.session(ctx, in.SID)
	if err != nil {
		return process.Nothing{}, err
	}
	return put(ctx, session, in.Key, in.Value, cmp.Or(in.TTL, sessionTTL.Seconds()))
}

func (s *Stores) sessionDel(ctx context.Context, in sessionKeyInput) (process.Nothing, error) {
	session, err := s.session(ctx, in.SID)
	if err == nil {
		_, err = session.take(ctx, in.Key)
	}
	return process.Nothing{}, err
}

func (s *Stores) sessionDump(ctx context.Context, in sessionInput) (process.Object, error) {
	session, _ := s.session(ctx, in.SID) // to a reader, no session is an empty one
	values, size, limit := map[string]json.RawMessage{}, 0, maxMessage(ctx)
	err := session.entries(ctx, func(key string, value json.RawMessage) error {
		if size += len(key) + len(value); size > limit {
			return process.Errorf(process.ResourceExhausted, "the session is over the message limit of %d bytes: read it by key, with session.Get", limit)
		}
		values[key] = value
		return nil
	})
	object, marshalErr := process.Marshal(values)
	return process.Object(object), errors.Join(err, marshalErr)
}
