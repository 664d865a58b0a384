package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"

	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

func (u *Usage) add(more Usage) {
	*u = Usage{u.PromptTokens + more.PromptTokens, u.CompletionTokens + more.CompletionTokens, u.TotalTokens + more.TotalTokens, u.USD + more.USD, u.Estimated || more.Estimated}
}

// ask makes one model request and journals the answer. failure is the model's,
// which Next may make up for.
func (p *part) ask(ctx context.Context, prompts []json.RawMessage) (failure, err error) {
	req, err := p.request(prompts)
	if err != nil {
		return nil, err
	}
	var used Usage
	res, failure := p.run.engine.Pipeline.Call(llm.WithMeter(ctx, func(c llm.Charge) {
		used.add(Usage{c.Input, c.Output, c.Input + c.Output, c.USD, c.Estimated})
	}), req)
	p.out.Flush()
	if failure != nil {
		p.run.outcome.Usage.add(used)
		return failure, nil
	}
	choice := dialect.FirstChoice(res.JSON)
	message := dialect.Field[dialect.Object](choice, "message")
	message.Set("role", "assistant")
	var proposals []Event
	if calls := dialect.Field[[]dialect.Object](message, "tool_calls"); len(calls) > 0 {
		// A result finds its call by the id, which some providers leave out.
		taken := map[string]bool{"": true}
		for i := range calls {
			if taken[calls[i].Text("id")] {
				calls[i].Set("id", "call_"+rand.Text())
			}
			taken[calls[i].Text("id")] = true
		}
		message.Set("tool_calls", calls)
		for _, call := range dialect.Field[[]toolCall](message, "tool_calls") {
			proposals = append(proposals, p.propose(call))
		}
	}
	answer := newEvent(KindMessage, MessageEvent{
		Message: message.JSON(), AgentID: p.Assistant.ID, Usage: &used, FinishReason: choice.Text("finish_reason"), Aside: p.Options.Skip.History,
	})
	return nil, p.record(ctx, append([]Event{answer}, proposals...)...)
}

// model chooses the connector. The operator's choice needs no scope, and a caller's does.
func (p *part) model() (choice llm.Choice, err error) {
	name := cmp.Or(p.created.Connector, p.Options.Connector, p.Assistant.Connector)
	callers := p.created.Connector == "" && !p.delegated && name != p.Assistant.Connector
	if choice, err = p.run.engine.Models.Choose(name, name == "" || !callers && p.creator == nil); err != nil {
		return choice, err
	}
	switch target, ok := p.run.engine.Pipeline.Registry().Lookup(choice.Process); {
	case !ok: // the call says why
	case callers && !p.caller.May(target):
		err = process.Errorf(process.PermissionDenied, "this token may not call %s: leave the option connector out, or use a token with the scope process:%[1]s", target.Name)
	case !p.allows(target):
		err = process.Errorf(process.PermissionDenied, "the agent %s may not call %s: both its creator and its caller need the scope grpc:llm or process:%[2]s", p.Assistant.ID, target.Name)
	}
	return choice, err
}

func (p *part) request(prompts []json.RawMessage) (req process.Request, err error) {
	choice, err := p.model()
	if err != nil {
		return req, err
	}
	options, _ := dialect.ParseObject(p.Assistant.Options) // nil is none
	body := options.Without("messages", "tools", "n")
	if choice.Model != "" {
		body.Set("model", choice.Model)
	}
	if t := p.created.Temperature; t != nil {
		body.Set("temperature", *t)
	}
	if limit := cmp.Or(p.created.MaxCompletionTokens, p.created.MaxTokens); limit > 0 {
		body = body.Without("max_tokens")
		body.Set("max_completion_tokens", limit)
	}
	if len(p.tools) > 0 {
		body.Set("tools", p.definitions())
		if p.turns > 0 && p.turns == p.limits.Turns-1 {
			body.Set("tool_choice", "none") // it could not be told a result
		}
	}
	room := cmp.Or(choice.Window, defaultWindow) - estimate(prompts...) - estimate(body.Get("tools"))
	body.Set("messages", process.JoinArgs(slices.Concat(prompts, p.talk.trimmed(room).messages())...))
	return process.Request{Caller: p.acting(), Name: choice.Process, Args: body.JSON(), Granted: true, Sink: p.relay}, nil
}

// relay sends a chunk of the model's on, to the journal and to the caller.
func (p *part) relay(_ context.Context, chunk json.RawMessage) error {
	delta := dialect.Field[dialect.Object](dialect.FirstChoice(chunk), "delta")
	send := func(text string, reasoning bool) {
		if text != "" {
			p.run.Token(text, reasoning)
			p.out.Text(text, reasoning)
		}
	}
	send(dialect.Reasoning(delta), true)
	send(delta.Text("content")+delta.Text("refusal"), false)
	for _, call := range dialect.Field[[]dialect.Object](delta, "tool_calls") {
		function := dialect.Field[dialect.Object](call, "function")
		p.out.Call(dialect.Field[int](call, "index"), call.Text("id"), function.Text("name"), function.Text("arguments"))
	}
	return nil
}
