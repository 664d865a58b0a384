package dialect

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// finishReasons are OpenAI's for Anthropic's stop reasons. Any other is "stop".
var finishReasons = map[string]string{
	"max_tokens": "length", "model_context_window_exceeded": "length", "tool_use": "tool_calls", "refusal": "content_filter",
}

func isThinking(block Object) bool {
	return block.Text("type") == "thinking" || block.Text("type") == "redacted_thinking"
}

// messageAsCompletion translates a whole Anthropic answer. Thinking must go back
// signed and in its place, so its blocks ride along with their index.
func messageAsCompletion(message Object, usage Usage) json.RawMessage {
	ch := &choice{finish: cmp.Or(finishReasons[message.Text("stop_reason")], "stop")}
	var thinking []Object
	for i, block := range Field[[]Object](message, "content") {
		switch kind := block.Text("type"); {
		case kind == "text":
			ch.content = append(ch.content, block.Text("text")...)
		case kind == "tool_use":
			ch.calls = append(ch.calls, toolUseOf(block))
		case isThinking(block):
			ch.reasoning = append(ch.reasoning, block.Text("thinking")...)
			block.Set("index", i)
			thinking = append(thinking, block)
			ch.thinkingBlocks = encode(thinking)
		}
	}
	c := completion{id: message.Text("id"), model: message.Text("model"), created: time.Now().Unix(), usage: usage.forOpenAI().JSON(), choices: []*choice{ch}}
	return c.whole()
}

// A chunkWriter turns Anthropic's events into Chat chunks.
type chunkWriter struct {
	head       Object // what every chunk starts with
	blocks     map[int]*openBlock
	calls      int
	thinking   []Object
	stopReason string
}

type openBlock struct {
	start               Object
	call                int // its number among the tool calls
	thinking, signature []byte
	hasArguments        bool
}

func (a *Answer) eventAsChunks(kind string, event Object) error {
	w, index := &a.asChunks, Field[int](event, "index")
	block := w.blocks[index]
	switch {
	case kind == "message_start":
		message := Field[Object](event, "message")
		w.head = Pairs("id", message.Text("id"), "object", "chat.completion.chunk", "created", time.Now().Unix(), "model", message.Text("model"))
		return a.sendDelta(Pairs("role", "assistant", "content", ""), nil)
	case kind == "content_block_start":
		if w.blocks == nil {
			w.blocks = map[int]*openBlock{}
		}
		w.blocks[index] = &openBlock{start: Field[Object](event, "content_block"), call: w.calls}
		return a.startBlock(w.blocks[index])
	case kind == "content_block_delta" && block != nil:
		return a.continueBlock(block, Field[Object](event, "delta"))
	case kind == "content_block_stop" && block != nil:
		delete(w.blocks, index)
		return a.stopBlock(block, index)
	case kind == "message_stop" && a.done:
		var last Object
		if w.thinking != nil {
			last.Set("thinking_blocks", w.thinking) // once, as clients merge repeated fields differently
		}
		if err := a.sendDelta(last, cmp.Or(finishReasons[w.stopReason], "stop")); err != nil {
			return err
		}
		return a.chunk(slices.Concat(w.head, Pairs("choices", []Object{}, "usage", a.forOpenAI())).JSON())
	}
	return nil
}

func (a *Answer) startBlock(b *openBlock) error {
	b.thinking, b.signature = []byte(b.start.Text("thinking")), []byte(b.start.Text("signature"))
	switch {
	case b.start.Text("type") == "tool_use":
		a.asChunks.calls++
		// Its input is {} here, whatever the deltas go on to say.
		return a.sendDelta(Pairs("tool_calls", []Object{append(Pairs("index", b.call), toolUseOf(b.start).forOpenAI("")...)}), nil)
	case b.start.Text("text") != "":
		return a.sendDelta(Pairs("content", b.start.Get("text")), nil)
	}
	return nil
}

func (a *Answer) continueBlock(b *openBlock, d Object) error {
	switch d.Text("type") {
	case "text_delta":
		return a.sendDelta(Pairs("content", d.Get("text")), nil)
	case "thinking_delta":
		b.thinking = append(b.thinking, d.Text("thinking")...)
		return a.sendDelta(Pairs("reasoning_content", d.Get("thinking")), nil)
	case "signature_delta":
		b.signature = append(b.signature, d.Text("signature")...)
	case "input_json_delta":
		if text := d.Text("partial_json"); text != "" && b.start.Text("type") == "tool_use" {
			b.hasArguments = true
			return a.sendArguments(b, text)
		}
	}
	return nil
}

func (a *Answer) stopBlock(b *openBlock, index int) error {
	if b.start.Text("type") == "tool_use" && !b.hasArguments {
		return a.sendArguments(b, cmp.Or(string(b.start.Get("input")), "{}"))
	}
	if b.start.Text("type") == "thinking" {
		b.start.Set("thinking", string(b.thinking))
		b.start.Set("signature", string(b.signature))
	}
	if isThinking(b.start) {
		b.start.Set("index", index)
		a.asChunks.thinking = append(a.asChunks.thinking, b.start)
	}
	return nil
}

func (a *Answer) sendArguments(b *openBlock, text string) error {
	return a.sendDelta(Pairs("tool_calls", []Object{Pairs("index", b.call, "function", Pairs("arguments", text))}), nil)
}

// sendDelta goes through chunk, which also puts the completion together.
func (a *Answer) sendDelta(delta Object, finish any) error {
	choices := Pairs("choices", []Object{Pairs("index", 0, "delta", delta, "finish_reason", finish)})
	return a.chunk(slices.Concat(a.asChunks.head, choices).JSON())
}
