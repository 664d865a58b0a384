package gateway

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// Who wrote an event. Only an agent's make history, or are resumed from.
const (
	byAgent   = "agent"
	byGateway = "gateway"
	byCaller  = "caller"
)

const (
	maxPayloadBytes = 256 << 10
	// A read stops at whichever it reaches first.
	readBatch = 256
	readBytes = 4 << 20
)

type event struct {
	ID        string          `json:"event_id"`
	SessionID string          `json:"session_id"`
	RunID     string          `json:"run_id,omitzero"`
	Seq       int64           `json:"seq" jsonschema:"its place in the session, from 1"`
	Source    string          `json:"source" jsonschema:"agent, gateway, or caller for one from gateway.AppendEvent"`
	Kind      string          `json:"kind"`
	Payload   json.RawMessage `json:"payload"`
	Hash      string          `json:"hash"`
	Created   int64           `json:"created_at_unix_ms"`
}

// sum is e's hash. No field before the payload can hold a line break.
func (e *event) sum(previous string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%s\n%s\n%d\n%s\n%s\n%s\n%s\n%d\n", previous, e.SessionID, e.Seq, e.ID, e.RunID, e.Source, e.Kind, e.Created)
	h.Write(e.Payload)
	return hex.EncodeToString(h.Sum(nil))
}

// newEvent takes out of a JSON payload the secrets that call has used.
func newEvent(call *process.Call, source, kind string, payload json.RawMessage) event {
	payload = call.Redactor().JSONForRecord(payload)
	return event{ID: ulid.Make().String(), Source: source, Kind: kind, Payload: []byte(store.Text(string(payload)))}
}

// A head is the end of a session's chain.
type head struct {
	seq, archived int64
	hash          string
}

// lockSession holds the session's row until tx ends, so that rivals cannot fork its chain.
func lockSession(tx *store.Tx, id string) (h head, err error) {
	found := false
	err = tx.Query(func(row store.Row) error {
		found = true
		return row.Scan(&h.seq, &h.hash, &h.archived)
	}, `UPDATE gateway_sessions SET updated_at = $2 WHERE id = $1 RETURNING last_seq, last_hash, archived_at`, id, time.Now().UnixMilli())
	if err == nil && !found {
		err = noSession(id)
	}
	return h, err
}

// extend puts events after h, and fills in their places and hashes.
func (h head) extend(tx *store.Tx, sessionID, runID string, events []event) error {
	for i := range events {
		e := &events[i]
		e.SessionID, e.RunID, e.Seq, e.Created = sessionID, runID, h.seq+1, time.Now().UnixMilli()
		e.Hash = e.sum(h.hash)
		h.seq, h.hash = e.Seq, e.Hash
		if _, err := tx.Exec(`INSERT INTO gateway_events (`+eventColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
			e.SessionID, e.Seq, e.ID, e.RunID, e.Source, e.Kind, e.Created, e.Hash, string(e.Payload)); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`UPDATE gateway_sessions SET last_seq = $2, last_hash = $3 WHERE id = $1`, sessionID, h.seq, h.hash)
	return err
}

func appendEvents(tx *store.Tx, sessionID, runID string, events ...event) error {
	h, err := lockSession(tx, sessionID)
	if err != nil {
		return err
	}
	return h.extend(tx, sessionID, runID, events)
}

const eventColumns = `session_id, seq, id, run_id, source, kind, created_at, hash, payload`

var errEnough = errors.New("enough was read")

// readEvents returns the first events that a condition with an order gives, and
// whether there may be more.
func (g *Gateway) readEvents(ctx context.Context, limit int, condition string, args ...any) (events []event, more bool, err error) {
	room := min(readBytes, g.cfg.Pipeline.MaxBytes()/2)
	err = g.cfg.DB.Query(ctx, func(row store.Row) error {
		var e event
		if err := row.Scan(&e.SessionID, &e.Seq, &e.ID, &e.RunID, &e.Source, &e.Kind, &e.Created, &e.Hash, (*[]byte)(&e.Payload)); err != nil {
			return err
		}
		if room -= len(e.Payload) + len(e.ID) + len(e.Kind) + 256; len(events) == limit || room < 0 && len(events) > 0 {
			return errEnough
		}
		events = append(events, e)
		return nil
	}, `SELECT `+eventColumns+` FROM gateway_events WHERE `+condition+` LIMIT `+strconv.Itoa(limit+1), args...)
	if errors.Is(err, errEnough) {
		return events, true, nil
	}
	return events, false, err
}

// eachEvent visits what a condition gives, in which $1 is the seq last visited. No
// query is open during a visit, which may wait for a slow client.
func (g *Gateway) eachEvent(ctx context.Context, visit func(event) error, condition string, seq int64, args ...any) error {
	for {
		var events []event
		var more bool
		err := g.patiently(ctx, func() (err error) {
			events, more, err = g.readEvents(ctx, readBatch, condition, append([]any{seq}, args...)...)
			return err
		})
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := visit(e); err != nil {
				return err
			}
			seq = e.Seq
		}
		if !more {
			return nil
		}
	}
}

type appendInput struct {
	sessionRef
	Kind    string          `json:"kind" jsonschema:"a word of your choice, such as note"`
	Payload json.RawMessage `json:"payload" jsonschema:"any JSON, at most 256 KiB"`
	EventID string          `json:"event_id,omitzero" jsonschema:"a repeat of this id in the session is ignored"`
}

type appendOutput struct {
	EventID   string `json:"event_id"`
	Seq       int64  `json:"seq"`
	Hash      string `json:"hash"`
	Duplicate bool   `json:"duplicate" jsonschema:"the event was there already"`
}

func (g *Gateway) appendEvent(ctx context.Context, in appendInput) (out appendOutput, err error) {
	payload := jsontext.Value(in.Payload)
	if err := payload.Compact(jsontext.AllowInvalidUTF8(true)); err != nil {
		return out, process.Errorf(process.InvalidArgument, "payload is not valid JSON: %v", err)
	}
	if len(payload) > maxPayloadBytes {
		return out, process.Errorf(process.InvalidArgument, "payload is %d bytes, over the limit of %d: store it elsewhere and append a reference", len(payload), maxPayloadBytes)
	}
	e := newEvent(process.CallFrom(ctx), byCaller, in.Kind, json.RawMessage(payload))
	if in.EventID != "" {
		e.ID = in.EventID
	}
	if err := errors.Join(checkName("kind", e.Kind), checkName("event_id", e.ID)); err != nil {
		return out, err
	}
	s, err := g.session(ctx, in.sessionRef)
	if err != nil {
		return out, err
	}
	err = g.writer.write(s.ID, func(tx *store.Tx) error {
		out = appendOutput{EventID: e.ID}
		h, err := lockSession(tx, s.ID)
		if err != nil {
			return err
		}
		err = tx.Query(func(row store.Row) error {
			out.Duplicate = true
			return row.Scan(&out.Seq, &out.Hash)
		}, `SELECT seq, hash FROM gateway_events WHERE session_id = $1 AND id = $2 AND source = 'caller'`, s.ID, e.ID)
		if err != nil || out.Duplicate {
			return err
		}
		if h.archived != 0 {
			return errArchived(s.ID)
		}
		added := []event{e}
		err = h.extend(tx, s.ID, "", added)
		out.Seq, out.Hash = added[0].Seq, added[0].Hash
		return err
	})
	return out, err
}

type listEventsInput struct {
	sessionRef
	RunID    string `json:"run_id,omitzero" jsonschema:"only this run's events"`
	Kind     string `json:"kind,omitzero" jsonschema:"only events of this kind"`
	AfterSeq uint64 `json:"after_seq,omitzero" jsonschema:"only events with a higher seq"`
	process.Page
}

type listEventsOutput struct {
	Events []event `json:"events" jsonschema:"oldest first"`
	process.NextPage
}

func (g *Gateway) listEvents(ctx context.Context, in listEventsInput) (out listEventsOutput, err error) {
	seq := toSeq(in.AfterSeq)
	if in.After != "" {
		if seq, err = strconv.ParseInt(in.After, 10, 64); err != nil {
			return out, process.ErrAfter
		}
	}
	s, err := g.session(ctx, in.sessionRef)
	if err != nil {
		return out, err
	}
	events, more, err := g.readEvents(ctx, in.Size(), `session_id = $1 AND seq > $2 AND $3 IN ('', run_id) AND $4 IN ('', kind) ORDER BY seq`,
		s.ID, seq, store.Text(in.RunID), store.Text(in.Kind))
	if out.Events = events; more {
		out.NextAfter = strconv.FormatInt(events[len(events)-1].Seq, 10)
	}
	return out, err
}

func toSeq(n uint64) int64 { return int64(min(n, 1<<62)) }
