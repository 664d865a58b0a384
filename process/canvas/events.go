package canvas

import (
	"cmp"
	"context"
	"encoding/json"
	"net/mail"
	"slices"
	"time"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultWait = 10 * time.Minute
	maxWait     = time.Hour
)

type input struct {
	ComponentID string          `json:"component_id" jsonschema:"the form's id, or what a bundle passed to yaogate.send"`
	Button      string          `json:"button,omitzero" jsonschema:"which of the form's buttons was pressed"`
	Values      json.RawMessage `json:"values,omitzero" jsonschema:"what was submitted, by field"`
}

type event struct {
	Seq  int64  `json:"seq"`
	Kind string `json:"kind" jsonschema:"submit or press"`
	input
	Version int64 `json:"state_version" jsonschema:"of the canvas when the event arrived"`
	At      int64 `json:"created_unix_ms"`
}

type form struct {
	Fields  []field  `json:"fields"`
	Buttons []string `json:"buttons"`
}

type field struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Type     string `json:"type"`
	Required bool   `json:"required"`
	Options  []any  `json:"options"`
}

// check holds input to the form, as whoever has the link can send anything.
func (f form) check(in input) error {
	if in.Button != "" || in.Values == nil {
		if in.Values != nil || !slices.Contains(f.Buttons, in.Button) {
			return invalid("send either values, or one of the form's buttons")
		}
		return nil
	}
	var values map[string]any
	if json.Unmarshal(in.Values, &values) != nil {
		return invalid("a number is too large")
	}
	for _, field := range f.Fields {
		switch value, given := values[field.ID]; {
		case field.Required && (!given || value == "" || value == false):
			return invalid("%s is required", field.ID)
		case given && !field.accepts(value):
			return invalid("%s is not a valid %s value", field.ID, cmp.Or(field.Type, "text"))
		}
		delete(values, field.ID)
	}
	if len(values) > 0 {
		return invalid("the values name a field that the form does not have")
	}
	return nil
}

func (f field) accepts(value any) bool {
	text, ok := value.(string)
	switch f.Type {
	case "number":
		_, ok = value.(float64)
	case "checkbox":
		_, ok = value.(bool)
	case "email":
		address, err := mail.ParseAddress(text)
		ok = err == nil && address.Address == text
	case "select":
		ok = ok && slices.ContainsFunc(f.Options, func(option any) bool {
			labelled, _ := option.(map[string]any)
			return option == text || labelled["value"] == text
		})
	}
	return ok
}

// Send queues what a person did in a frame, for WaitForEvent.
func (m *Manager) Send(ctx context.Context, id string, raw []byte) error {
	raw, err := checkObject("the event", raw, MaxEventBytes)
	if err != nil {
		return err
	}
	var in input
	if jsonv2.Unmarshal(raw, &in) != nil || in.ComponentID == "" || len(in.Values) > 0 && in.Values[0] != '{' {
		return invalid("an event needs a component_id, and its values must be an object")
	}
	c, err := m.Find(ctx, id)
	if err != nil {
		return err
	} else if c.Closed {
		return errClosed(id)
	}
	if !c.Bundled {
		if err := m.checkForm(ctx, c, in); err != nil {
			return err
		}
	}
	e := event{Kind: "submit", input: in, Version: c.Version, At: time.Now().UnixMilli()}
	if in.Values == nil {
		e.Kind = "press"
	}
	defer m.ring(id)
	return m.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		err := tx.Query(store.Into(&e.Seq), `UPDATE canvases SET last_event = last_event + 1
			WHERE id = $1 AND NOT closed AND last_event - taken_event < $2 RETURNING last_event`, id, maxEvents)
		if err != nil {
			return err
		} else if e.Seq == 0 {
			return process.Errorf(process.ResourceExhausted, "%d earlier answers have not been read yet: try again later", maxEvents)
		}
		data, err := process.Marshal(e)
		if err != nil {
			return err
		}
		if _, err = tx.Exec(`INSERT INTO canvas_events VALUES ($1, $2, $3)`, id, e.Seq, []byte(data)); err != nil {
			return err
		}
		if _, err = tx.Exec(`DELETE FROM canvas_events WHERE canvas_id = $1 AND seq <= $2`, id, e.Seq-maxEvents); err != nil {
			return err
		}
		return tx.Announce(topic, id)
	})
}

func (m *Manager) checkForm(ctx context.Context, c Canvas, in input) error {
	state, err := m.state(ctx, c.ID, c.Version)
	if err != nil {
		return err
	}
	forms, err := formsOf(state)
	if err != nil {
		return err
	}
	f, ok := forms[in.ComponentID]
	if !ok {
		return invalid("the canvas has no form %.200q now", in.ComponentID)
	}
	return f.check(in)
}

type waitInput struct {
	reference
	After     *int64 `json:"after_seq,omitzero" jsonschema:"return the event after this one, even if a call has taken it already"`
	TimeoutMS int64  `json:"timeout_ms,omitzero" jsonschema:"10 minutes by default, an hour at most"`
}

func (m *Manager) waitForEvent(ctx context.Context, in waitInput) (e event, err error) {
	if in.TimeoutMS < 0 || in.TimeoutMS > maxWait.Milliseconds() || in.After != nil && *in.After < 0 {
		return e, invalid("timeout_ms must be between 0 and %d, and after_seq cannot be negative", maxWait.Milliseconds())
	}
	if _, err = m.own(ctx, in.ID); err != nil {
		return e, err
	}
	// As with an approval, a person's time does not count against the script that asks.
	defer process.CallFrom(ctx).PauseDeadlines()()
	wait := cmp.Or(time.Duration(in.TimeoutMS)*time.Millisecond, defaultWait)
	waiting, cancel := context.WithTimeoutCause(ctx, wait,
		process.Errorf(process.DeadlineExceeded, "nobody answered within %v: call again to go on waiting, as no event is lost", wait))
	defer cancel()
	err = m.watch(waiting, in.ID, func(c Canvas) (bool, error) {
		for seq := *cmp.Or(in.After, &c.takenEvent); seq < c.lastEvent; seq++ {
			data, found, err := m.bytes(ctx, `SELECT event FROM canvas_events WHERE canvas_id = $1 AND seq = $2`, c.ID, seq+1)
			if err != nil {
				return false, err
			} else if !found {
				return false, process.Errorf(process.FailedPrecondition, "event %d is no longer kept: leave out after_seq to take the next one", seq+1)
			}
			n, err := m.cfg.DB.Exec(ctx, `UPDATE canvases SET taken_event = $2 WHERE id = $1 AND taken_event < $2`, c.ID, seq+1)
			if err != nil {
				return false, err
			} else if n == 1 || in.After != nil {
				return true, jsonv2.Unmarshal(data, &e)
			}
		}
		if c.Closed {
			return false, errClosed(c.ID)
		}
		return false, nil
	})
	return e, err
}
