package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/yaogate/yaogate/llm/dialect"
)

const unknownResult = "The outcome of this call is unknown: the run was interrupted, and the tool may or may not have run. " +
	"Do not repeat it without checking what it did."

// An entry is a message with the results of its tool calls, which never part from it.
type entry struct {
	message json.RawMessage
	role    string
	calls   []toolCall
	results map[string]json.RawMessage // by the call's id
}

// A conversation is what a model is shown after the prompts.
type conversation []entry

func textMessage(role, text string) json.RawMessage {
	return dialect.Pairs("role", role, "content", text).JSON()
}

func toolMessage(id, text string) json.RawMessage {
	return dialect.Pairs("role", "tool", "tool_call_id", id, "content", text).JSON()
}

func roleOf(message json.RawMessage) string {
	o, _ := dialect.ParseObject(message) // what is no object has no role
	return o.Text("role")
}

func isInstruction(role string) bool { return role == "system" || role == "developer" }

// add appends messages. A result whose call is not there is dropped, as providers refuse it.
func (c *conversation) add(messages ...json.RawMessage) {
	for _, message := range messages {
		o, _ := dialect.ParseObject(message) // the provider will say what is wrong with it
		if o.Text("role") != "tool" {
			*c = append(*c, entry{message, o.Text("role"), dialect.Field[[]toolCall](o, "tool_calls"), map[string]json.RawMessage{}})
			continue
		}
		id := o.Text("tool_call_id")
		for _, e := range slices.Backward(*c) {
			if len(e.calls) > 0 {
				if e.results[id] == nil {
					e.results[id] = message
				}
				break
			}
		}
	}
}

func (e entry) messages() []json.RawMessage {
	list := []json.RawMessage{e.message}
	for _, call := range e.calls {
		result := e.results[call.ID]
		if result == nil {
			result = toolMessage(call.ID, unknownResult)
		}
		list = append(list, result)
	}
	return list
}

func (c conversation) messages() (list []json.RawMessage) {
	for _, e := range c {
		list = append(list, e.messages()...)
	}
	return list
}

// trimmed drops the oldest entries until the rest fit in so many tokens. Instructions,
// the last thing that the user said and the last entry stay, even if they do not fit.
func (c conversation) trimmed(room int64) (kept conversation) {
	question := len(c) - 1
	for question >= 0 && c[question].role != "user" {
		question--
	}
	room -= estimate(c.messages()...)
	dropping := false
	for i, e := range c {
		// Nor may what is left start with an answer.
		dropping = room < 0 || dropping && i < question && e.role != "user"
		if dropping && i != question && i != len(c)-1 && !isInstruction(e.role) {
			room += estimate(e.messages()...)
			continue
		}
		kept = append(kept, e)
	}
	return kept
}

// estimate guesses tokens, on the high side for prose. An inlined file costs far less than its bytes.
func estimate(values ...json.RawMessage) (tokens int64) {
	const perFile = 1600
	for _, rest := range values {
		for len(rest) > 0 {
			text, file, found := bytes.Cut(rest, []byte(";base64,"))
			if tokens += int64(len(text)+2) / 3; found {
				tokens += perFile
			}
			rest = bytes.TrimLeft(file, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
		}
	}
	return tokens
}

// recall returns the session's last messages, and their tools' results besides.
func recall(ctx context.Context, run Run, limit int) (c conversation, err error) {
	var messages, results []json.RawMessage
	count, seen := 0, 0
	err = run.History(ctx, func(e Event) bool {
		var m MessageEvent
		var r ResultEvent
		switch {
		case e.Kind == KindToolResult && json.Unmarshal(e.Payload, &r) == nil:
			results = append(results, toolMessage(r.ToolCallID, r.Content))
		case e.Kind != KindMessage || json.Unmarshal(e.Payload, &m) != nil:
		case m.Aside:
			results = nil
		default:
			messages, results = append(append(messages, results...), m.Message), nil
			count++
		}
		seen++
		return count < limit && seen < limit+maxMessages
	})
	slices.Reverse(messages)
	c.add(messages...)
	if first := slices.IndexFunc(c, func(e entry) bool { return e.role == "user" }); first > 0 && count >= limit {
		c = c[first:]
	}
	return c, err
}
