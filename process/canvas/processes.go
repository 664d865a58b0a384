package canvas

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// Register adds the canvas family to r.
func (m *Manager) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "canvas.CreateCanvas",
			Doc:  "Make a live page of text, tables, charts and forms, and return the frame_url at which a person sees it.",
		}, m.create),
		process.Register(r, process.Spec{
			Name: "canvas.UpdateCanvas",
			Doc:  "Replace or patch a canvas's state. Those who have it open see the change at once.",
		}, m.update),
		process.Register(r, process.Spec{
			Name: "canvas.GetCanvas", ReadOnly: true,
			Doc: "Return a canvas with its state and a fresh frame_url.",
		}, m.get),
		process.Register(r, process.Spec{
			Name: "canvas.ListCanvases", ReadOnly: true,
			Doc: "List the canvases of the caller's subject and of those below it.",
		}, m.list),
		process.Register(r, process.Spec{
			Name: "canvas.CloseCanvas",
			Doc:  "End a canvas. It can still be seen, but takes no more changes or input.",
		}, m.close),
		process.Register(r, process.Spec{
			Name: "canvas.SubscribeCanvasUpdates", ReadOnly: true, Streams: true, Timeout: 24 * time.Hour,
			Doc: "Stream each version as {canvas_id, state_version, state, closed}, with no gap and no repeat, until the canvas is closed.",
		}, m.subscribe),
		process.Register(r, process.Spec{
			Name: "canvas.WaitForEvent", Timeout: maxWait + time.Minute,
			Doc: "Take a canvas's next form submission or button press, waiting for one if need be.",
		}, m.waitForEvent),
	)
}

type reference struct {
	ID string `json:"canvas_id" jsonschema:"as canvas.CreateCanvas returned it"`
}

// An Update is one version of a canvas.
type Update struct {
	ID      string          `json:"canvas_id"`
	Version int64           `json:"state_version"`
	Closed  bool            `json:"closed"`
	State   json.RawMessage `json:"state,omitzero"`
}

type version struct {
	ID      string `json:"canvas_id"`
	Version int64  `json:"state_version"`
	Closed  bool   `json:"closed"`
}

// announce does not fail the call, as the change is already on disk.
func (m *Manager) announce(ctx context.Context, c Canvas, state, patch json.RawMessage) {
	payload, err := process.Marshal(struct {
		Update
		Patch json.RawMessage `json:"patch,omitzero"`
		frame
	}{Update{c.ID, c.Version, c.Closed, state}, patch, m.frame(c.ID, lifetime{})})
	if err == nil {
		err = m.cfg.Changed(ctx, payload)
	}
	if err != nil {
		m.cfg.Log.WarnContext(ctx, "could not add a canvas's change to its run", "canvas_id", c.ID, "error", err)
	}
}

type createInput struct {
	State     json.RawMessage `json:"state" jsonschema:"an object. Without a bundle it is {components: [{id, type, props}]}, with these types and props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns, rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons, fields: [{id, label, type: text|email|number|select|checkbox, required, default, options}]}"`
	Title     string          `json:"title,omitzero"`
	Bundle    *bundle         `json:"bundle,omitzero" jsonschema:"your own page, instead of the components"`
	SessionID string          `json:"session_id,omitzero" jsonschema:"a label to list it by; in a run, the run's session by default"`
	lifetime
}

type createOutput struct {
	version
	frame
}

func (m *Manager) create(ctx context.Context, in createInput) (out createOutput, err error) {
	call := process.CallFrom(ctx)
	if err := in.check(); err != nil {
		return out, err
	} else if max(len(in.Title), len(in.SessionID)) > maxLabelBytes {
		return out, invalid("title and session_id may have at most %d bytes", maxLabelBytes)
	}
	c := Canvas{
		Subject: call.Caller.Subject, owner: call.Caller.Owner(), Bundled: in.Bundle != nil,
		Title: store.Text(call.Redactor().ForRecord(in.Title)), SessionID: store.Text(cmp.Or(in.SessionID, call.Caller.Conversation)),
	}
	state, err := checkState(call.Redactor(), in.State, c.Bundled)
	if err != nil {
		return out, err
	}
	files, err := in.Bundle.files(call.Redactor())
	if err != nil {
		return out, err
	}
	if err := m.insert(ctx, &c, state, files); err != nil {
		return out, err
	}
	m.announce(ctx, c, state, nil)
	return createOutput{version{c.ID, c.Version, false}, m.frame(c.ID, in.lifetime)}, nil
}

type updateInput struct {
	reference
	State    json.RawMessage `json:"state,omitzero" jsonschema:"the whole new state"`
	Patch    json.RawMessage `json:"patch,omitzero" jsonschema:"a list of RFC 6902 operations, instead of state"`
	Expected *int64          `json:"expected_state_version,omitzero" jsonschema:"fail with Aborted unless this is the current version"`
}

func (m *Manager) update(ctx context.Context, in updateInput) (version, error) {
	if (in.State == nil) == (in.Patch == nil) {
		return version{}, invalid("give either state or patch")
	}
	return m.change(ctx, in, false)
}

func (m *Manager) close(ctx context.Context, ref reference) (version, error) {
	return m.change(ctx, updateInput{reference: ref}, true)
}

// change starts over whenever another writer gets in first.
func (m *Manager) change(ctx context.Context, in updateInput, closing bool) (out version, err error) {
	for {
		c, err := m.own(ctx, in.ID)
		switch {
		case err != nil:
			return out, err
		case c.Closed && closing:
			return version{c.ID, c.Version, true}, nil
		case c.Closed:
			return out, errClosed(c.ID)
		case in.Expected != nil && *in.Expected != c.Version:
			return out, process.Errorf(process.Aborted, "the canvas is at version %d, not %d: read it again with canvas.GetCanvas", c.Version, *in.Expected)
		}
		state := in.State
		if state == nil {
			state, err = m.state(ctx, c.ID, c.Version)
		}
		if err == nil && in.Patch != nil {
			state, err = applyPatch(state, in.Patch)
		}
		if err == nil && !closing {
			state, err = checkState(process.CallFrom(ctx).Redactor(), state, c.Bundled)
		}
		if err != nil {
			return out, err
		}
		c.Closed = closing
		if won, err := m.advance(ctx, &c, state); err != nil {
			return out, err
		} else if won {
			m.announce(ctx, c, in.State, in.Patch)
			return version{c.ID, c.Version, closing}, nil
		}
	}
}

type getInput struct {
	reference
	lifetime
}

type details struct {
	Canvas
	frame
	State json.RawMessage `json:"state,omitzero" jsonschema:"not in lists"`
}

func (m *Manager) get(ctx context.Context, in getInput) (details, error) {
	c, err := m.own(ctx, in.ID)
	if err = cmp.Or(in.check(), err); err != nil {
		return details{}, err
	}
	state, err := m.state(ctx, c.ID, c.Version)
	return details{c, m.frame(c.ID, in.lifetime), state}, err
}

type listInput struct {
	SessionID string `json:"session_id,omitzero" jsonschema:"only canvases of this session"`
	process.Page
}

type listOutput struct {
	Canvases []details `json:"canvases" jsonschema:"newest first"`
	process.NextPage
}

func (m *Manager) list(ctx context.Context, in listInput) (out listOutput, err error) {
	f := store.Where(`(? = '' OR id < ?)`, in.After).And(`? IN ('', session_id)`, in.SessionID).SeenBy(process.CallerFrom(ctx), "owner")
	found, err := m.query(ctx, f, in.Size()+1)
	found, out.NextPage = process.Cut(in.Page, found, func(c Canvas) string { return c.ID })
	for _, c := range found {
		out.Canvases = append(out.Canvases, details{Canvas: c, frame: m.frame(c.ID, lifetime{})})
	}
	return out, err
}

type subscribeInput struct {
	reference
	After *int64 `json:"after_state_version,omitzero" jsonschema:"the last version that you have; without it, the current one comes first"`
}

func (m *Manager) subscribe(ctx context.Context, in subscribeInput) (version, error) {
	c, err := m.own(ctx, in.ID)
	if err != nil {
		return version{}, err
	}
	sent := c.Version - 1
	if in.After != nil {
		if sent = *in.After; sent < 0 || sent > c.Version {
			return version{}, invalid("after_state_version must be between 0 and the canvas's version, %d", c.Version)
		}
	}
	sent, err = m.follow(ctx, c.ID, sent, false, func(u Update) error { return process.Emit(ctx, u) })
	return version{c.ID, sent, true}, err
}

// Follow sends a canvas's current version and then newer ones, until it is closed.
// A slow reader skips to the newest.
func (m *Manager) Follow(ctx context.Context, id string, send func(Update) error) error {
	_, err := m.follow(ctx, id, 0, true, send)
	return err
}

func (m *Manager) follow(ctx context.Context, id string, sent int64, skip bool, send func(Update) error) (last int64, err error) {
	err = m.watch(ctx, id, func(c Canvas) (bool, error) {
		if skip {
			sent = max(sent, c.Version-1)
		}
		for ; sent < c.Version; sent++ {
			state, err := m.state(ctx, id, sent+1)
			if err == nil {
				err = send(Update{id, sent + 1, c.Closed && sent+1 == c.Version, state})
			}
			if err != nil {
				return false, err
			}
		}
		return c.Closed, nil
	})
	return sent, err
}
