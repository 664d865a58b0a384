package door

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"time"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// A chunker turns Yao's Messages into the chunks of an OpenAI chat completion.
type chunker struct {
	head dialect.Object
	// gap parts the texts of two messages.
	gap  string
	sink process.Sink

	mu              sync.Mutex // notices come beside the Messages
	started, wrote  bool
	lastTextMessage string
}

func newChunker(model, gap string, sink process.Sink) *chunker {
	head := dialect.Pairs("id", "chatcmpl-"+rand.Text(), "object", "chat.completion.chunk", "created", time.Now().Unix(), "model", model)
	return &chunker{head: head, gap: gap, sink: sink}
}

// message passes on text and thinking. A tool call is dropped, as a client would
// try to run it, and so is an edit, which a chunk cannot express.
func (c *chunker) message(ctx context.Context, raw json.RawMessage) error {
	m, _ := dialect.ParseObject(raw) // what is not a Message has no text
	field := map[string]string{"text": "content", "thinking": "reasoning_content"}[m.Text("type")]
	text, action := dialect.Field[dialect.Object](m, "props").Text("content"), m.Text("delta_action")
	if field == "" || text == "" || action != "" && action != "append" {
		return nil
	}
	return c.delta(ctx, field, m.Text("message_id"), text)
}

func (c *chunker) delta(ctx context.Context, field, messageID, text string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if field == "content" {
		if c.wrote && messageID != c.lastTextMessage {
			text = c.gap + text
		}
		c.wrote, c.lastTextMessage = true, messageID
	}
	return c.choice(ctx, dialect.Pairs(field, text), nil)
}

func (c *chunker) finish(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.choice(ctx, dialect.Object{}, "stop")
}

func (c *chunker) choice(ctx context.Context, delta dialect.Object, finish any) error {
	if !c.started {
		c.started, delta = true, append(dialect.Pairs("role", "assistant"), delta...)
	}
	return c.send(ctx, "choices", []dialect.Object{dialect.Pairs("index", 0, "delta", delta, "finish_reason", finish)})
}

func (c *chunker) send(ctx context.Context, pairs ...any) error {
	return c.sink(ctx, append(c.head[:len(c.head):len(c.head)], dialect.Pairs(pairs...)...).JSON())
}
