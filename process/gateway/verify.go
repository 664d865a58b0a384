package gateway

import (
	"context"
	"errors"

	"github.com/yaogate/yaogate/internal/store"
)

type verifyOutput struct {
	OK     bool   `json:"ok"`
	Events int64  `json:"events" jsonschema:"how many, from the first, are intact"`
	Hash   string `json:"hash" jsonschema:"of the last intact event"`
	Broken *crack `json:"first_broken,omitzero"`
}

type crack struct {
	Seq     int64  `json:"seq"`
	EventID string `json:"event_id,omitzero" jsonschema:"absent if the event is missing"`
	Reason  string `json:"reason"`
}

func (g *Gateway) verify(ctx context.Context, ref sessionRef) (out verifyOutput, err error) {
	s, err := g.session(ctx, ref)
	if err != nil {
		return out, err
	}
	var lastID string
	err = g.eachEvent(ctx, func(e event) error {
		switch {
		case e.Seq != out.Events+1:
			return errEnough
		case e.sum(out.Hash) != e.Hash:
			out.Broken = &crack{e.Seq, e.ID, "its hash does not match: it was changed"}
			return errEnough
		}
		out.Events, out.Hash, lastID = e.Seq, e.Hash, e.ID
		return nil
	}, `session_id = $2 AND seq > $1 AND seq <= $3 ORDER BY seq`, 0, s.ID, s.LastSeq)
	if err != nil && !errors.Is(err, errEnough) {
		return out, err
	}
	if out.Broken == nil && out.Events == s.LastSeq {
		// One statement, so that events which were added meanwhile are not taken for strays.
		err = g.cfg.DB.Query(ctx, func(row store.Row) error {
			out.Broken = &crack{Reason: "it lies outside the session's chain: it was inserted"}
			return row.Scan(&out.Broken.Seq, &out.Broken.EventID)
		}, `SELECT seq, id FROM gateway_events WHERE session_id = $1
			AND (seq < 1 OR seq > (SELECT last_seq FROM gateway_sessions WHERE id = $1)) ORDER BY seq LIMIT 1`, s.ID)
		if err != nil {
			return out, err
		}
	}
	switch {
	case out.Broken != nil:
	case out.Events < s.LastSeq:
		out.Broken = &crack{Seq: out.Events + 1, Reason: "it is missing"}
	case out.Hash != s.lastHash:
		out.Broken = &crack{out.Events, lastID, "its hash is not the one that the session ends with: it was replaced"}
	}
	out.OK = out.Broken == nil
	return out, nil
}
