package agent

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
)

// The types of Message that a run sends by itself. A hook may send any.
const (
	typeText     = "text"
	typeThinking = "thinking"
	typeToolCall = "tool_call"
	typeEvent    = "event"
)

// A Message is one chunk of a run, in Yao's form.
type Message struct {
	Type        string          `json:"type"`
	Props       json.RawMessage `json:"props,omitzero"`
	ChunkID     string          `json:"chunk_id,omitzero"`
	MessageID   string          `json:"message_id,omitzero"`
	BlockID     string          `json:"block_id,omitzero"`
	ThreadID    string          `json:"thread_id,omitzero"`
	Delta       bool            `json:"delta,omitzero"`
	DeltaPath   string          `json:"delta_path,omitzero"`
	DeltaAction string          `json:"delta_action,omitzero"`
}

// fields is a JSON object that we write.
type fields = map[string]any

func mustJSON(v any) json.RawMessage {
	raw, _ := process.Marshal(v) // its raw parts were parsed before
	return raw
}

// A draft is a message that has begun. Its Message has only the type and the ids.
type draft struct {
	Message
	began   time.Time
	chunks  int
	content strings.Builder
	closed  bool
	index   int // of a tool call
	said    int // how much of content Said has taken
}

// A messageWriter turns a run into Yao's Messages. Its exported methods may be called
// concurrently. Once a chunk could not be sent, it drops the rest.
type messageWriter struct {
	mu    sync.Mutex
	send  func(json.RawMessage) error // nil once it has failed, or the run has ended
	began time.Time
	run   string

	lastChunk, lastMessage, lastBlock int
	model                             *draft
	shown                             shown
}

// newMessageWriter returns a writer that gives each Message to send, one at a time.
func newMessageWriter(send func(message json.RawMessage) error) *messageWriter {
	return &messageWriter{send: send, began: time.Now()}
}

func nextID(prefix string, last *int) string {
	*last++
	return fmt.Sprint(prefix, *last)
}

func (w *messageWriter) write(m Message) {
	if w.send != nil && w.send(mustJSON(m)) != nil {
		w.send = nil
	}
}

func (w *messageWriter) event(name string, data any) {
	if w.send == nil {
		return
	}
	if f, ok := data.(fields); ok {
		f["timestamp"] = time.Now().UnixMilli()
	}
	w.write(Message{Type: typeEvent, Props: mustJSON(struct {
		Event   string `json:"event"`
		Message string `json:"message"`
		Data    any    `json:"data"`
	}{name, strings.ReplaceAll(name, "_", " "), data})})
}

func (w *messageWriter) open(m Message) *draft {
	if m.MessageID == "" {
		m.MessageID = nextID("M", &w.lastMessage)
	}
	w.event("message_start", fields{"message_id": m.MessageID, "type": m.Type})
	return &draft{Message: Message{Type: m.Type, MessageID: m.MessageID, BlockID: m.BlockID, ThreadID: m.ThreadID}, began: time.Now()}
}

// chunk sends m as a part of d, whose content it adds text to.
func (w *messageWriter) chunk(d *draft, m Message, text string) {
	d.chunks++
	d.content.WriteString(text)
	m.Type, m.MessageID, m.BlockID, m.ThreadID = d.Type, d.MessageID, d.BlockID, d.ThreadID
	m.ChunkID = nextID("C", &w.lastChunk)
	w.write(m)
}

func (w *messageWriter) close(d *draft, status string) {
	if d == nil || d.closed {
		return
	}
	d.closed = true
	w.event("message_end", fields{
		"message_id": d.MessageID, "type": d.Type, "duration_ms": time.Since(d.began).Milliseconds(),
		"chunk_count": d.chunks, "status": status, "extra": fields{"content": d.content.String()},
	})
}

// modelDraft returns the model's open message, which is a new one if the kind has changed.
func (w *messageWriter) modelDraft(kind string, index int) *draft {
	if d := w.model; d == nil || d.closed || d.Type != kind || d.index != index {
		w.close(d, "completed")
		w.model = w.open(Message{Type: kind})
		w.model.index = index
	}
	return w.model
}

// Start and End send stream_start and stream_end, once for a whole run.
func (w *messageWriter) Start(t *turn) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.run = t.RunID
	a := t.Assistant
	w.event("stream_start", fields{
		"context_id": w.run, "request_id": w.run, "trace_id": w.run, "chat_id": t.Options.ChatID,
		"run_id": t.RunID, "session_id": t.SessionID,
		"assistant": fields{"assistant_id": a.ID, "name": a.Name, "description": a.Description},
	})
}

func (w *messageWriter) End(usage Usage, failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	status := "completed"
	data := fields{"context_id": w.run, "request_id": w.run, "trace_id": w.run, "duration_ms": time.Since(w.began).Milliseconds()}
	if failure != nil {
		status, data["error"] = "error", process.AsError(failure).Message
	}
	if usage != (Usage{}) {
		data["usage"] = usage
	}
	w.close(w.model, status)
	for _, d := range w.shown.drafts {
		w.close(d, status)
	}
	data["status"] = status
	w.event("stream_end", data)
	w.send = nil
}

// Text sends a delta of the model's, opening and closing messages as the kind changes.
func (w *messageWriter) Text(delta string, reasoning bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if delta == "" || w.send == nil {
		return
	}
	kind := typeText
	if reasoning {
		kind = typeThinking
	}
	w.chunk(w.modelDraft(kind, 0), Message{Delta: true, Props: mustJSON(textProps{delta})}, delta)
}

type textProps struct {
	Content string `json:"content"`
}

// Call is Text for a tool call. id and name come with its first delta only.
func (w *messageWriter) Call(index int, id, name, arguments string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if id != "" || name != "" {
		props := mustJSON(fields{"id": id, "name": name, "index": index})
		w.chunk(w.modelDraft(typeToolCall, index), Message{Delta: true, DeltaAction: "merge", Props: props}, "")
	}
	if arguments != "" {
		props := mustJSON(fields{"arguments": arguments, "index": index})
		w.chunk(w.modelDraft(typeToolCall, index), Message{Delta: true, DeltaAction: "append", DeltaPath: "arguments", Props: props}, arguments)
	}
}

// Flush closes the model's open message, if there is one.
func (w *messageWriter) Flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.close(w.model, "completed")
}

// Event sends an event of the journal's, with its payload as the data.
func (w *messageWriter) Event(name string, data json.RawMessage) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.event(name, data)
}
