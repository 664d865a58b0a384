package dialect

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const maxToolCalls = 1024

// A chunk is what we read of an event of a Chat stream.
type chunk struct {
	ID      string `json:"id"`
	Created int64  `json:"created"`
	Model   string `json:"model"`
	Choices []struct {
		Index  int    `json:"index"`
		Delta  delta  `json:"delta"`
		Finish string `json:"finish_reason"`
	} `json:"choices"`
	Usage *json.RawMessage `json:"usage"`
	Error *json.RawMessage `json:"error"`
}

type delta struct {
	Content          looseText       `json:"content"`
	Refusal          looseText       `json:"refusal"`
	ReasoningContent looseText       `json:"reasoning_content"`
	Reasoning        looseText       `json:"reasoning"` // as Ollama and OpenRouter call it
	ThinkingBlocks   json.RawMessage `json:"thinking_blocks"`
	ToolCalls        []Object        `json:"tool_calls"`
}

// looseText is "" where a provider has something else than a string, which must still pass.
type looseText string

func (t *looseText) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' {
		text, _ := jsontext.AppendUnquote(nil, raw) // it mends what is not UTF-8
		*t = looseText(text)
	}
	return nil
}

// FirstChoice returns that of a chat completion or a chunk, or nil for anything else.
func FirstChoice(raw json.RawMessage) Object {
	o, _ := ParseObject(raw)
	if choices := Field[[]Object](o, "choices"); len(choices) > 0 {
		return choices[0]
	}
	return nil
}

// Reasoning returns that of a chat message or a delta, under either of its names.
func Reasoning(o Object) string { return cmp.Or(o.Text("reasoning_content"), o.Text("reasoning")) }

// A completion is a Chat stream put together.
type completion struct {
	id, model string
	created   int64
	usage     json.RawMessage
	choices   []*choice
}

type choice struct {
	index                       int
	content, refusal, reasoning []byte
	thinkingBlocks              json.RawMessage
	calls                       []*toolCall
	finish                      string
}

type toolCall struct {
	index     int // as the provider numbers it, or -1
	id, name  string
	arguments []byte
	extra     Object
}

// chunk reads an event of a Chat stream.
func (a *Answer) chunk(data json.RawMessage) error {
	var c chunk
	if jsonv2.Unmarshal(data, &c, lenient) != nil {
		return brokenAnswer("an event of the stream is not a chat completion chunk")
	}
	if c.Error != nil {
		return ProviderError(0, data)
	}
	all := &a.chat
	all.id, all.model, all.created = cmp.Or(all.id, c.ID), cmp.Or(all.model, c.Model), cmp.Or(all.created, c.Created)
	if c.Usage != nil {
		if all.usage = *c.Usage; a.from == Chat {
			a.Read(Chat, all.usage)
		}
	}
	for i, in := range c.Choices {
		ch, d := all.choice(in.Index), &c.Choices[i].Delta
		d.Reasoning = cmp.Or(d.ReasoningContent, d.Reasoning)
		ch.content, ch.refusal = append(ch.content, d.Content...), append(ch.refusal, d.Refusal...)
		ch.reasoning, ch.finish = append(ch.reasoning, d.Reasoning...), cmp.Or(in.Finish, ch.finish)
		if d.ThinkingBlocks != nil {
			ch.thinkingBlocks = d.ThinkingBlocks
		}
		size, renumbered := len(d.Content)+len(d.Refusal)+len(d.Reasoning), false
		for j := range d.ToolCalls {
			size += len(d.ToolCalls[j].Get("function"))
			renumbered = ch.addToCall(&d.ToolCalls[j]) || renumbered
		}
		if len(ch.calls) > maxToolCalls || len(all.choices) > maxToolCalls {
			return brokenAnswer("the answer has too many tool calls or choices")
		}
		if a.from == Chat {
			a.Bytes += size
			a.HasOutput = a.HasOutput && (size == 0 || c.Usage != nil && a.Output > 0) // a count from before this is stale
		}
		if renumbered {
			data = withToolCalls(data, i, d.ToolCalls)
		}
		if a.to == Messages && in.Index == 0 {
			a.choiceAsEvents(ch)
		}
	}
	if a.to == Chat && (len(c.Choices) > 0 || c.Usage == nil || a.wantUsage) {
		a.out = append(a.out, data)
	}
	return nil
}

func (c *completion) choice(index int) *choice {
	i := slices.IndexFunc(c.choices, func(ch *choice) bool { return ch.index == index })
	if i < 0 {
		i, c.choices = len(c.choices), append(c.choices, &choice{index: index})
	}
	return c.choices[i]
}

// addToCall adds a piece to its call. Some providers give no index, or the same
// for every call; clients need one, so the piece is then renumbered.
func (ch *choice) addToCall(piece *Object) (renumbered bool) {
	index, id := -1, piece.Text("id")
	if piece.Get("index") != nil {
		index = Field[int](*piece, "index")
	}
	i := len(ch.calls) - 1
	for ; i >= 0; i-- {
		if call := ch.calls[i]; (index < 0 || call.index == index) && (id == "" || call.id == "" || call.id == id) {
			break
		}
	}
	if i < 0 {
		i, ch.calls = len(ch.calls), append(ch.calls, &toolCall{index: index})
	}
	call, function := ch.calls[i], Field[Object](*piece, "function")
	call.id, call.name = cmp.Or(call.id, id), cmp.Or(call.name, function.Text("name"))
	call.arguments = append(call.arguments, function.Text("arguments")...)
	call.extra.Fill(piece.Without("index", "id", "type", "function"))
	piece.Set("index", i)
	return i != index
}

func withToolCalls(data json.RawMessage, choice int, calls []Object) json.RawMessage {
	o, _ := ParseObject(data)
	choices := Field[[]Object](o, "choices")
	if choice >= len(choices) {
		return data // it has a repeated key
	}
	d := Field[Object](choices[choice], "delta")
	d.Set("tool_calls", calls)
	choices[choice].Set("delta", d)
	o.Set("choices", choices)
	return o.JSON()
}

func (c *completion) finished() bool {
	return len(c.choices) > 0 && !slices.ContainsFunc(c.choices, func(ch *choice) bool { return ch.finish == "" })
}

func (c *completion) whole() json.RawMessage {
	var choices []Object
	for _, ch := range c.choices {
		choices = append(choices, Pairs("index", ch.index, "message", ch.message(), "finish_reason", trueFinish(ch.finish, len(ch.calls))))
	}
	o := Pairs("id", c.id, "object", "chat.completion", "created", c.created, "model", c.model, "choices", choices)
	if c.usage != nil {
		o.Set("usage", c.usage)
	}
	return o.JSON()
}

// trueFinish mends the providers that say "stop" after calling tools.
func trueFinish(finish string, calls int) string {
	if finish == "stop" && calls > 0 {
		return "tool_calls"
	}
	return finish
}

func (ch *choice) message() Object {
	m := Pairs("role", "assistant", "content", string(ch.content))
	if len(ch.content) == 0 && len(ch.calls) > 0 {
		m.Set("content", nil)
	}
	if len(ch.refusal) > 0 {
		m.Set("refusal", string(ch.refusal))
	}
	if len(ch.reasoning) > 0 {
		m.Set("reasoning_content", string(ch.reasoning))
	}
	if ch.thinkingBlocks != nil {
		m.Set("thinking_blocks", ch.thinkingBlocks)
	}
	var calls []Object
	for _, call := range ch.calls {
		calls = append(calls, call.forOpenAI(cmp.Or(string(call.arguments), "{}")))
	}
	if calls != nil {
		m.Set("tool_calls", calls)
	}
	return m
}

func (call *toolCall) forOpenAI(arguments string) Object {
	o := Pairs("id", call.id, "type", "function", "function", Pairs("name", call.name, "arguments", arguments))
	return append(o, call.extra.Without("function", "index", "caller", "toolset_name")...) // the last two are Anthropic's
}

func (call *toolCall) forAnthropic(input json.RawMessage) Object {
	o := Pairs("type", "tool_use", "id", cmp.Or(call.id, "call_"+rand.Text()), "name", call.name, "input", input)
	return append(o, call.extra.Without("name", "input")...)
}

// callOf reads a whole OpenAI tool call.
func callOf(o Object) *toolCall {
	function := Field[Object](o, "function")
	return &toolCall{id: o.Text("id"), name: function.Text("name"), arguments: []byte(function.Text("arguments")), extra: o.Without("index", "id", "type", "function")}
}

// toolUseOf reads an Anthropic tool_use block.
func toolUseOf(block Object) *toolCall {
	return &toolCall{id: block.Text("id"), name: block.Text("name"), arguments: block.Get("input"), extra: block.Without("type", "id", "name", "input", "cache_control")}
}

// input returns the arguments if they are a JSON object, as Anthropic requires.
func (call *toolCall) input() (json.RawMessage, bool) {
	text := bytes.TrimSpace(call.arguments)
	if len(text) == 0 {
		return json.RawMessage("{}"), true
	}
	return text, text[0] == '{' && isJSON(text)
}
