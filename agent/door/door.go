// Package door translates the two chat protocols, Yao's AgentStream and OpenAI's
// chat completions, into a call of an agent's process.
package door

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// A Door runs agents for chat clients.
type Door struct {
	Engine *agent.Engine
}

// Stream is Yao's AgentStream. A chunk is one Message as JSON, or a frame of
// server-sent events if the option accept is given.
func (d Door) Stream(ctx context.Context, c process.Caller, id string, messages, options []byte, sink process.Sink) error {
	if id == "" {
		return process.Errorf(process.InvalidArgument, "assistant_id is empty: name an assistant")
	}
	opts, err := llm.ReadChat(messages, options)
	if err != nil {
		return err
	}
	in := agent.Input{Messages: process.SplitArgs(messages)}
	if opts != nil {
		in.Options = options
	}
	req, accept := process.Request{Caller: c, Sink: sink}, opts.Text("accept")
	framed := func(ctx context.Context, data json.RawMessage) error {
		return sink(ctx, slices.Concat([]byte("data: "), data, []byte("\n\n")))
	}
	out := newChunker("yao-agent", "", framed)
	switch accept {
	case "":
	case "standard":
		req.Sink = out.message
	case "cui-web", "cui-native", "cui-desktop":
		req.Sink = framed
	default:
		return process.Errorf(process.InvalidArgument, "accept is %.40q: use standard, cui-web, cui-native or cui-desktop, or leave it out for plain JSON", accept)
	}
	if _, err := d.Engine.Dispatch(ctx, req, id, in); err != nil || accept != "standard" {
		return err
	}
	if err := out.finish(ctx); err != nil {
		return err
	}
	return framed(ctx, []byte("[DONE]"))
}

// Chat answers an OpenAI chat request as a provider would: with chunks, of which
// the last has the usage.
func (d Door) Chat(ctx context.Context, c process.Caller, id string, request dialect.Object, sink process.Sink) error {
	messages := request.Get("messages")
	if _, err := llm.ReadChat(messages, nil); err != nil {
		return err
	}
	in := agent.Input{Messages: process.SplitArgs(messages)}
	metadata := dialect.Field[dialect.Object](request, "metadata")
	options := metadata.Only("chat_id")
	if metadata.Text("chat_id") != "" {
		in.Messages = sinceLastAnswer(in.Messages) // the session has the rest
	}
	if rest := metadata.Without("chat_id"); len(rest) > 0 {
		options.Set("metadata", rest)
	}
	in.Options = options.JSON()

	out := newChunker("agent/"+id, "\n\n", sink)
	var told sync.Map
	res, err := d.Engine.Dispatch(ctx, process.Request{Caller: c, Sink: out.message, Notice: func(text string) {
		// A chat UI shows nothing else of why it is kept waiting.
		if _, seen := told.LoadOrStore(text, true); !seen && dialect.Field[bool](request, "stream") {
			_ = out.delta(ctx, "reasoning_content", "", text+"\n") // the next chunk fails too
		}
	}}, id, in)
	if err == nil {
		err = out.finish(ctx)
	}
	if err != nil {
		return err
	}
	result, _ := dialect.ParseObject(res.JSON) // a run returns an object
	usage := dialect.Field[dialect.Object](result, "usage").Only("prompt_tokens", "completion_tokens", "total_tokens")
	return out.send(ctx, "choices", []dialect.Object{}, "usage", usage)
}

func sinceLastAnswer(messages []json.RawMessage) []json.RawMessage {
	for i, raw := range slices.Backward(messages) {
		if m, _ := dialect.ParseObject(raw); m.Text("role") == "assistant" {
			return messages[i+1:]
		}
	}
	return messages
}

// List returns the ids of the assistants that c may run.
func (d Door) List(c process.Caller) (ids []string) {
	for _, a := range d.Engine.List(c) {
		ids = append(ids, a.ID)
	}
	return ids
}
