package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

// What the app's code may show in one run.
const (
	maxShownMessages = 10_000
	maxShownBytes    = 32 << 20
)

type turnKey struct{}

// Context returns the context for t's hooks and tools, in which the members of
// their ctx work.
func (t *turn) Context(ctx context.Context) context.Context {
	caller := process.CallerFrom(ctx)
	return process.WithToolCaller(context.WithValue(ctx, turnKey{}, t), func() json.RawMessage {
		o := t.Options
		return mustJSON(fields{"$agent": fields{
			"assistant_id": t.Assistant.ID, "chat_id": o.ChatID, "locale": o.Locale, "theme": o.Theme, "route": o.Route,
			"referer": o.Referer, "accept": o.Accept, "metadata": o.Metadata, "client": fields{"type": caller.Door},
			"authorized": fields{
				"sub": caller.Subject, "user_id": caller.Subject, "client_id": caller.TokenID,
				"scope": strings.Join(caller.Scopes.Names(), " "),
			},
		}})
	})
}

type outputAction string

// Values implements process.Enum.
func (outputAction) Values() []string {
	return []string{"send", "open", "append", "replace", "merge", "set", "end", "message_id", "block_id", "end_block"}
}

type outputInput struct {
	Action  outputAction    `json:"action"`
	ID      string          `json:"id,omitzero" jsonschema:"of the message or the block"`
	Message json.RawMessage `json:"message,omitzero" jsonschema:"text or a Message; for merge and set, the data"`
	Path    string          `json:"path,omitzero"`
	Block   string          `json:"block,omitzero"`
}

// RegisterHooks adds the process behind ctx.Send and its kin.
func RegisterHooks(r *process.Registry) error {
	spec := process.Spec{
		Name: "hooks.Output", Doc: "Show something in the assistant's run that this call is part of, and return its id.",
		Access: process.Private, ReadOnly: true,
	}
	return process.Register(r, spec, func(ctx context.Context, in outputInput) (string, error) {
		if t, ok := ctx.Value(turnKey{}).(*turn); ok {
			return t.out.output(in)
		}
		return "", process.Errorf(process.FailedPrecondition, "ctx works only in an assistant's hooks and tools, while it runs")
	})
}

// shown is what the app's code has sent.
type shown struct {
	drafts []*draft
	byID   map[string]*draft
	blocks map[string]*block
	bytes  int
}

type block struct {
	began    time.Time
	messages int
}

func (w *messageWriter) output(in outputInput) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.shown.bytes += len(in.Message) + len(in.Block); w.shown.bytes > maxShownBytes {
		return "", process.Errorf(process.ResourceExhausted, "this run has shown more than the limit of %d MiB: send less", maxShownBytes>>20)
	}
	switch in.Action {
	case "message_id":
		return nextID("M", &w.lastMessage), nil
	case "block_id":
		return nextID("B", &w.lastBlock), nil
	case "end_block":
		if b := w.shown.blocks[in.ID]; b != nil {
			delete(w.shown.blocks, in.ID)
			w.event("block_end", fields{
				"block_id": in.ID, "type": "mixed", "duration_ms": time.Since(b.began).Milliseconds(),
				"message_count": b.messages, "status": "completed",
			})
		}
		return in.ID, nil
	case "send", "open":
		return w.begin(in)
	}
	return in.ID, w.change(in)
}

// begin sends a whole message, or the start of one.
func (w *messageWriter) begin(in outputInput) (string, error) {
	s := &w.shown
	m, text, err := readMessage(in.Message)
	switch {
	case err != nil:
		return "", err
	case m.Type == "":
		return "", process.Errorf(process.InvalidArgument, `a message needs a type, as in { type: "text", props: { content: "Hello" } }`)
	case len(s.drafts) >= maxShownMessages:
		return "", process.Errorf(process.ResourceExhausted, "this run has shown the limit of %d messages: append to one instead", maxShownMessages)
	case s.byID == nil:
		s.byID, s.blocks = map[string]*draft{}, map[string]*block{}
	}
	if m.BlockID = cmp.Or(m.BlockID, in.Block); m.BlockID != "" {
		if s.blocks[m.BlockID] == nil {
			s.blocks[m.BlockID] = &block{began: time.Now()}
			w.event("block_start", fields{"block_id": m.BlockID, "type": "mixed"})
		}
		s.blocks[m.BlockID].messages++
	}
	d := w.open(m)
	s.drafts, s.byID[d.MessageID] = append(s.drafts, d), d
	if w.chunk(d, m, text); in.Action == "send" {
		w.close(d, "completed")
	}
	return d.MessageID, nil
}

// change sends a delta. A message that is closed may have one too: Yao's apps
// replace a "loading" that they sent whole.
func (w *messageWriter) change(in outputInput) (err error) {
	d := w.shown.byID[in.ID]
	if d == nil {
		return process.Errorf(process.NotFound, "no message has the id %q: pass what ctx.Send or ctx.SendStream returned", in.ID)
	}
	var m Message
	var text string
	switch in.Action {
	case "end":
		defer w.close(d, "completed")
		if in.Action = "append"; in.Message == nil || string(in.Message) == `""` || string(in.Message) == "null" {
			return nil
		}
		fallthrough
	case "append", "replace":
		m, text, err = readMessage(in.Message)
	case "merge":
		m, _, err = readMessage(mustJSON(fields{"props": in.Message}))
	case "set":
		m.Props = mustJSON(fields{"value": in.Message})
	}
	if err != nil {
		return err
	}
	if in.Action == "replace" {
		d.Type, d.said = cmp.Or(m.Type, d.Type), 0
		d.content.Reset()
	}
	if path := strings.TrimPrefix(in.Path, "props."); path != "" && path != "content" {
		text = ""
	}
	w.chunk(d, Message{Props: m.Props, Delta: true, DeltaAction: string(in.Action), DeltaPath: in.Path}, text)
	return nil
}

// readMessage takes text or a Message, and also returns its content, if that is text.
func readMessage(raw json.RawMessage) (m Message, text string, err error) {
	if len(raw) > 0 && raw[0] == '"' && json.Unmarshal(raw, &text) == nil {
		return Message{Type: typeText, Props: mustJSON(textProps{text})}, text, nil
	}
	if json.Unmarshal(raw, &m) != nil || m.Props != nil && m.Props[0] != '{' {
		return m, "", process.Errorf(process.InvalidArgument, "a message must be text or { type, props }, and its props an object")
	}
	var props textProps
	_ = json.Unmarshal(m.Props, &props) // other content is no text
	return m, props.Content, nil
}

// Said takes the text messages that hooks have sent since it was last called.
func (w *messageWriter) Said() (texts []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.shown.drafts {
		if d.Type == typeText && d.said < d.content.Len() {
			texts, d.said = append(texts, d.content.String()[d.said:]), d.content.Len()
		}
	}
	return texts
}
