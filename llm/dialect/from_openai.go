package dialect

import (
	"cmp"
	"encoding/json"
)

// stopReasons are Anthropic's for OpenAI's finish reasons. Any other is "end_turn".
var stopReasons = map[string]string{"length": "max_tokens", "tool_calls": "tool_use", "function_call": "tool_use", "content_filter": "refusal"}

func stopReason(finish string, calls int) string {
	return cmp.Or(stopReasons[trueFinish(finish, calls)], "end_turn")
}

func newMessage(id, model string, content []Object, stop any, usage Usage) Object {
	return Pairs("id", id, "type", "message", "role", "assistant", "model", model, "content", content,
		"stop_reason", stop, "stop_sequence", nil, "usage", usage.forAnthropic())
}

// completionAsMessage translates a whole OpenAI answer.
func completionAsMessage(c Object, usage Usage) (json.RawMessage, error) {
	choices := Field[[]Object](c, "choices")
	if len(choices) == 0 {
		return nil, brokenAnswer("the answer has no choices")
	}
	m, finish := Field[Object](choices[0], "message"), choices[0].Text("finish_reason")
	var content []Object
	if text := Reasoning(m); text != "" {
		content = append(content, Pairs("type", "thinking", "thinking", text, "signature", ""))
	}
	if text := m.Text("content") + m.Text("refusal"); text != "" {
		content = append(content, Pairs("type", "text", "text", text))
	}
	calls := Field[[]Object](m, "tool_calls")
	for _, o := range calls {
		call := callOf(o)
		if input, ok := call.input(); ok {
			content = append(content, call.forAnthropic(input))
		} else if finish != "length" { // a call that was cut off is left out
			return nil, brokenAnswer("the model called " + call.name + " with arguments that are not a JSON object")
		}
	}
	return newMessage(c.Text("id"), c.Text("model"), content, stopReason(finish, len(calls)), usage).JSON(), nil
}

// An eventWriter turns Chat chunks into Anthropic's events. Those have one block
// open at a time, while tool calls may come mixed, so the first call streams and
// whatever follows it waits for the end.
type eventWriter struct {
	started bool
	blocks  int
	open    string // the type of the open block
	// How much of each has been sent.
	reasoning, content, refusal, arguments int
}

func (a *Answer) sendEvent(kind string, pairs ...any) {
	a.out = append(a.out, append(Pairs("type", kind), Pairs(pairs...)...).JSON())
}

func (a *Answer) openBlock(block Object) {
	w := &a.asEvents
	if w.open != "" {
		a.sendEvent("content_block_stop", "index", w.blocks-1)
	}
	if w.open = block.Text("type"); block != nil {
		a.sendEvent("content_block_start", "index", w.blocks, "content_block", block)
		w.blocks++
	}
}

// sendRest sends what is new of text into a block of a kind, which it opens if need be.
func (a *Answer) sendRest(kind string, text []byte, sent *int) {
	if len(text) == *sent {
		return
	}
	delta := Pairs("type", kind+"_delta", kind, string(text[*sent:]))
	switch *sent = len(text); {
	case kind == "tool_use":
		delta = Pairs("type", "input_json_delta", "partial_json", delta.Get(kind))
	case a.asEvents.open == kind:
	case kind == "thinking":
		a.openBlock(Pairs("type", kind, kind, "", "signature", ""))
	default:
		a.openBlock(Pairs("type", kind, kind, ""))
	}
	a.sendEvent("content_block_delta", "index", a.asEvents.blocks-1, "delta", delta)
}

func (a *Answer) sendTexts(ch *choice) {
	w := &a.asEvents
	a.sendRest("thinking", ch.reasoning, &w.reasoning)
	a.sendRest("text", ch.content, &w.content)
	a.sendRest("text", ch.refusal, &w.refusal)
}

func (a *Answer) choiceAsEvents(ch *choice) {
	w := &a.asEvents
	if !w.started {
		w.started = true
		a.sendEvent("message_start", "message", newMessage(a.chat.id, a.chat.model, nil, nil, a.Usage))
	}
	if w.open != "tool_use" {
		a.sendTexts(ch)
		if len(ch.calls) == 0 || ch.calls[0].name == "" {
			return
		}
		a.openBlock(ch.calls[0].forAnthropic(json.RawMessage("{}")))
	}
	a.sendRest("tool_use", ch.calls[0].arguments, &w.arguments)
}

func (a *Answer) endEvents() {
	ch := a.chat.choice(0)
	a.choiceAsEvents(ch)
	for _, call := range ch.calls[min(1, len(ch.calls)):] {
		a.openBlock(call.forAnthropic(json.RawMessage("{}")))
		a.sendRest("tool_use", call.arguments, new(0))
	}
	a.sendTexts(ch)
	a.openBlock(nil)
	a.sendEvent("message_delta", "delta", Pairs("stop_reason", stopReason(ch.finish, len(ch.calls)), "stop_sequence", nil), "usage", a.forAnthropic())
	a.sendEvent("message_stop")
}
