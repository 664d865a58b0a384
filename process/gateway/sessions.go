package gateway

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

type session struct {
	ID       string `json:"session_id"`
	Key      string `json:"session_key"`
	Subject  string `json:"subject"`
	Created  int64  `json:"created_at_unix_ms"`
	Updated  int64  `json:"updated_at_unix_ms"`
	Archived int64  `json:"archived_at_unix_ms,omitzero"`
	LastSeq  int64  `json:"last_seq" jsonschema:"how many events its journal has"`
	lastHash string
}

type sessionRef struct {
	SessionID  string `json:"session_id,omitzero" jsonschema:"the session, by its id" audit:"note"`
	SessionKey string `json:"session_key,omitzero" jsonschema:"or by the key that the caller's subject gave it"`
}

func noSession(name string) error {
	return process.Errorf(process.NotFound, "no session %q: gateway.ListSessions shows yours, and gateway.ResolveSession makes one", name)
}

func errArchived(id string) error {
	return process.Errorf(process.FailedPrecondition, "session %s is archived and can only be read: use its session_key to start a new one", id)
}

// sessions returns the newest first.
func (g *Gateway) sessions(ctx context.Context, f store.Filter, limit int) (found []session, err error) {
	err = g.cfg.DB.Query(ctx, func(row store.Row) error {
		var s session
		err := row.Scan(&s.ID, &s.Key, &s.Subject, &s.Created, &s.Updated, &s.Archived, &s.LastSeq, &s.lastHash)
		found = append(found, s)
		return err
	}, fmt.Sprintf(`SELECT id, session_key, subject, created_at, updated_at, archived_at, last_seq, last_hash
		FROM gateway_sessions%s ORDER BY id DESC LIMIT %d`, f.Where(), limit), f.Args...)
	return found, err
}

// session returns one of the caller's sessions, or NotFound.
func (g *Gateway) session(ctx context.Context, ref sessionRef) (session, error) {
	caller := process.CallerFrom(ctx)
	var f store.Filter
	switch {
	case (ref.SessionID == "") == (ref.SessionKey == ""):
		return session{}, process.Errorf(process.InvalidArgument, "give either session_id or session_key")
	case ref.SessionID != "":
		f = store.Where(`id = ?`, ref.SessionID).OwnedBy(caller, "subject")
	default:
		if err := checkName("session_key", ref.SessionKey); err != nil {
			return session{}, err
		}
		f = store.Where(`subject = ? AND session_key = ? AND archived_at = 0`, caller.Subject, ref.SessionKey)
	}
	found, err := g.sessions(ctx, f, 1)
	if err != nil {
		return session{}, err
	}
	if len(found) == 0 {
		return session{}, noSession(ref.SessionID + ref.SessionKey)
	}
	return found[0], nil
}

// ensureSession returns the caller's session of a key, and makes it if need be.
// For no key it makes one whose key is its id.
func (g *Gateway) ensureSession(ctx context.Context, key string) (s session, created bool, err error) {
	for ctx.Err() == nil {
		if key != "" {
			if s, err = g.session(ctx, sessionRef{SessionKey: key}); process.CodeOf(err) != process.NotFound {
				return s, false, err
			}
		}
		id, now := ulid.Make().String(), time.Now().UnixMilli()
		s = session{ID: id, Key: cmp.Or(key, id), Subject: process.CallerFrom(ctx).Subject, Created: now, Updated: now}
		// The space has keys taken in their order, before any session is locked.
		err = g.writer.write(" "+s.Subject+" "+s.Key, func(tx *store.Tx) error {
			n, err := tx.Exec(`INSERT INTO gateway_sessions (id, subject, session_key, created_at, updated_at)
				VALUES ($1, $2, $3, $4, $4) ON CONFLICT DO NOTHING`, s.ID, s.Subject, s.Key, now)
			created = n > 0
			return err
		})
		if err != nil || created {
			return s, created, err
		}
	}
	return s, false, context.Cause(ctx)
}

type resolveSessionInput struct {
	SessionKey      string `json:"session_key" jsonschema:"any name; each subject has its own"`
	RequireExisting bool   `json:"require_existing,omitzero" jsonschema:"fail with NotFound rather than create it"`
	Reset           bool   `json:"reset_session,omitzero" jsonschema:"archive the key's session and start an empty one"`
}

type resolveSessionOutput struct {
	session
	IsNew    bool `json:"created"`
	WasReset bool `json:"reset_applied"`
}

func (g *Gateway) resolveSession(ctx context.Context, in resolveSessionInput) (out resolveSessionOutput, err error) {
	if err := checkName("session_key", in.SessionKey); err != nil {
		return out, err
	}
	if in.Reset || in.RequireExisting {
		old, err := g.session(ctx, sessionRef{SessionKey: in.SessionKey})
		if err == nil && in.Reset {
			_, err = g.cleanupSession(ctx, sessionRef{SessionID: old.ID})
			out.WasReset = true
		}
		if err != nil && (in.RequireExisting || process.CodeOf(err) != process.NotFound) {
			return out, err
		}
	}
	out.session, out.IsNew, err = g.ensureSession(ctx, in.SessionKey)
	return out, err
}

type listSessionsInput struct {
	Query           string `json:"query,omitzero" jsonschema:"text in the key or in a message"`
	IncludeArchived bool   `json:"include_archived,omitzero"`
	process.Page
}

type listSessionsOutput struct {
	Sessions []session `json:"sessions" jsonschema:"newest first"`
	process.NextPage
}

func (g *Gateway) listSessions(ctx context.Context, in listSessionsInput) (out listSessionsOutput, err error) {
	f, err := after(store.Filter{}.OwnedBy(process.CallerFrom(ctx), "subject"), in.Page)
	if err != nil {
		return out, err
	}
	if !in.IncludeArchived {
		f = f.And(`archived_at = 0`)
	}
	if in.Query != "" {
		if err := checkName("query", in.Query); err != nil {
			return out, err
		}
		quoted, _ := process.Marshal(in.Query) // as a payload spells it
		f = f.And(`(lower(session_key) LIKE lower(?) ESCAPE '!' OR EXISTS (SELECT 1 FROM gateway_events WHERE session_id = gateway_sessions.id
			AND `+isHistory+` AND kind <> 'tool_result' AND lower(payload) LIKE lower(?) ESCAPE '!'))`, containing(in.Query), containing(string(quoted[1:len(quoted)-1])))
	}
	found, err := g.sessions(ctx, f, in.Size()+1)
	out.Sessions, out.NextPage = process.Cut(in.Page, found, func(s session) string { return s.ID })
	return out, err
}

func containing(text string) string {
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(text) + "%"
}

type cleanupOutput struct {
	session
	Aborted int `json:"aborted_runs"`
}

func (g *Gateway) cleanupSession(ctx context.Context, ref sessionRef) (out cleanupOutput, err error) {
	s, err := g.session(ctx, ref)
	if err != nil {
		return out, err
	}
	// From this on no run can be added, so the list below is whole.
	if _, err := g.cfg.DB.Exec(ctx, `UPDATE gateway_sessions SET archived_at = $2, updated_at = $2 WHERE id = $1 AND archived_at = 0`,
		s.ID, time.Now().UnixMilli()); err != nil {
		return out, err
	}
	// The key is free now, so a caller that leaves could not ask again.
	open, err := g.runs(context.WithoutCancel(ctx), store.Where(`session_id = ? AND finished_at = 0`, s.ID), maxOpenRuns, false)
	if err != nil {
		return out, err
	}
	for _, info := range open { // newest first, so that none gets its turn
		if err := g.abort(ctx, info, "its session was archived"); err != nil {
			return out, err
		}
	}
	for _, info := range open {
		if _, err := g.wait(ctx, info.ID); err != nil {
			return out, err
		}
	}
	out.Aborted = len(open)
	out.session, err = g.session(ctx, sessionRef{SessionID: s.ID})
	return out, err
}

// sweep deletes idle sessions whole, since part of a chain could not be verified.
func (g *Gateway) sweep(ctx context.Context, now time.Time) error {
	const idle = `updated_at < ? AND NOT EXISTS (SELECT 1 FROM gateway_runs WHERE session_id = gateway_sessions.id AND finished_at = 0)`
	before := now.Add(-g.cfg.Retention).UnixMilli()
	if g.cfg.DB.Shared() {
		if _, err := g.cfg.DB.Exec(ctx, `DELETE FROM gateway_commits WHERE replica NOT IN (SELECT id FROM replicas)`); err != nil {
			return err
		}
	}
	for g.cfg.Retention > 0 {
		old, err := g.sessions(ctx, store.Where(idle, before), 1000)
		if err != nil {
			return err
		}
		if len(old) == 0 {
			_, err = g.cfg.DB.Exec(ctx, `DELETE FROM gateway_bindings WHERE session_id <> ''
				AND NOT EXISTS (SELECT 1 FROM gateway_sessions s WHERE s.id = gateway_bindings.session_id)`)
			return err
		}
		for _, s := range old {
			f := store.Where(`id = ?`, s.ID).And(idle, before)
			if _, err := g.cfg.DB.Exec(ctx, `DELETE FROM gateway_sessions`+f.Where(), f.Args...); err != nil || ctx.Err() != nil {
				return err
			}
		}
	}
	return nil
}
