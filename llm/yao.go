package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// Complete is Yao's form of a chat call: a connector, messages and options. It
// streams if sink is not nil. With the option format "text", a chunk is a bare
// fragment of reasoning or answer, not JSON.
func (m *Models) Complete(ctx context.Context, c process.Caller, connector string, messages, options []byte, sink process.Sink) (json.RawMessage, error) {
	if connector == "" {
		return nil, process.Errorf(process.InvalidArgument, "the connector is empty: name one, or openai/<model> or anthropic/<model>")
	}
	body, err := ReadChat(messages, options)
	if err != nil {
		return nil, err
	}
	if !c.May(m.anyModel) && !c.Scopes.Reaches("llm") && len(m.List(c)) == 0 {
		err := process.Errorf(process.PermissionDenied, "this token may not call any model: it needs the scope grpc:llm or process:llm.<connector>.*")
		m.cfg.Pipeline.Deny(ctx, c, "", err)
		return nil, cmp.Or(c.Ended(), error(err))
	}
	route, err := m.Route(c, dialect.Chat, connector, "")
	if err != nil {
		return nil, err
	}
	if next := sink; next != nil && body.Text("format") == "text" {
		sink = func(ctx context.Context, chunk json.RawMessage) error {
			d := dialect.Field[dialect.Object](dialect.FirstChoice(chunk), "delta")
			if text := dialect.Reasoning(d) + d.Text("content"); text != "" {
				return next(ctx, []byte(text))
			}
			return nil
		}
	}
	if limit := body.Get("max_tokens"); limit != nil {
		body.Fill(dialect.Pairs("max_completion_tokens", limit))
	}
	body = body.Without("format", "max_tokens")
	if body.Set("messages", json.RawMessage(messages)); route.Model != "" {
		body.Set("model", route.Model)
	}
	if sink != nil {
		body.Fill(dialect.Pairs("stream_options", dialect.Pairs("include_usage", true)))
	}
	res, err := m.cfg.Pipeline.Call(ctx, process.Request{Caller: c, Name: route.Process, Args: process.JoinArgs(body.JSON()), Sink: sink})
	return res.JSON, err
}

// ReadChat checks the messages and the options of one of Yao's chat RPCs, and returns the options.
func ReadChat(messages, options []byte) (o dialect.Object, err error) {
	switch {
	case !isMessageList(messages) || !json.Valid(messages):
		return nil, process.Errorf(process.InvalidArgument, "messages must be a JSON list of at least one message")
	case len(options) > 0 && (!json.Valid(options) || o.UnmarshalJSON(options) != nil):
		return nil, process.Errorf(process.InvalidArgument, "options must be a JSON object, with no key repeated")
	}
	return o, nil
}

type completionsInput struct {
	Connector string          `json:"connector" jsonschema:"a connector's id, or a model's name"`
	Messages  json.RawMessage `json:"messages" jsonschema:"a list of OpenAI chat messages"`
	Options   json.RawMessage `json:"options,omitzero" jsonschema:"other fields of an OpenAI chat request"`
	Callback  string          `json:"callback,omitzero" jsonschema:"a process to call with each chunk"`
}

// Register adds llm.ChatCompletions to r.
func (m *Models) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "llm.ChatCompletions", Positional: true, Streams: true, Dispatches: true, Timeout: time.Hour,
		Doc: "Ask a model as Yao does. A failure of the model is returned as {error: {message, type}}, not thrown.",
	}, m.chatCompletions)
}

func (m *Models) chatCompletions(ctx context.Context, in completionsInput) (process.Result, error) {
	call := process.CallFrom(ctx)
	var sink process.Sink
	if call.Streaming() || in.Callback != "" {
		asText, _ := dialect.ParseObject(in.Options)
		sink = func(_ context.Context, chunk json.RawMessage) (err error) {
			if asText.Text("format") == "text" {
				chunk, _ = process.Marshal(string(chunk)) // a string always encodes
			}
			if in.Callback != "" {
				_, err = call.Pipeline().Call(ctx, process.Request{Caller: call.Caller, Name: in.Callback, Args: process.JoinArgs(chunk)})
			}
			return cmp.Or(err, call.Emit(ctx, chunk))
		}
	}
	result, err := m.Complete(ctx, call.Caller, in.Connector, in.Messages, in.Options, sink)
	// A refusal by the gateway is thrown, so that it is never taken for an answer.
	if code := process.CodeOf(err); err != nil && ctx.Err() == nil && code != process.PermissionDenied {
		return process.Result{JSON: dialect.ErrorBody(dialect.Chat, process.AsError(err))}, nil
	}
	return process.Result{JSON: result}, err
}
