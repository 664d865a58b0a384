package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// A part is one assistant's share of a run. Its state changes only by apply, so
// replaying the journal puts it back where it was.
type part struct {
	turn
	run     *run
	call    *process.Call
	above   *part
	caller  process.Caller
	creator *process.Scopes
	limits  Limits
	input   []json.RawMessage
	// delegated says that above has handed it the run, and delegating that it is handing it on.
	delegated, delegating bool
	tools                 []mcp.Function

	// created and next are nil until that hook's step is done.
	created, next *hookResult
	talk          conversation
	turns         int
	tokens        int64
	// answer is the model's last, and due says that something has been said to it since.
	answer *completion
	due    bool
	steps  map[string]*step // of answer's tool calls, by id
	called []*step          // of every answer, in order
}

// play takes p from wherever the journal leaves it to its end.
func (p *part) play(ctx context.Context) (err error) {
	ctx = context.WithValue(ctx, partKey{}, p)
	if !p.delegated && !p.Options.Skip.History {
		if p.talk, err = recall(ctx, p.run, p.limits.History); err != nil {
			return err
		}
	}
	p.talk.add(p.input...)
	for r := p.run; len(r.past) > 0 && p.next == nil; r.past = r.past[1:] {
		p.apply(r.past[0])
	}
	if p.created == nil {
		err = p.prepare(ctx)
	}
	if err == nil && p.next == nil {
		err = p.converse(ctx)
	}
	if err != nil || p.next.Delegate == nil {
		return err
	}
	return p.delegate(ctx, p.next.Delegate)
}

// prepare runs Create, and journals what the run was given.
func (p *part) prepare(ctx context.Context) error {
	var events []Event
	if !p.delegated {
		events = p.heard(p.input)
	}
	created, err := p.Assistant.behaviour.Create(ctx, &p.turn, p.talk.messages())
	if err != nil {
		return err
	}
	return p.record(ctx, append(append(events, p.said()...), p.mark(stepPrepared, created))...)
}

// converse asks the model and runs its tools until it has answered, and then runs Next.
func (p *part) converse(ctx context.Context) error {
	prompts, err := p.Assistant.behaviour.Prompts(ctx, &p.turn, *p.created)
	if err == nil {
		err = p.findTools(ctx)
	}
	var failure error
	for err == nil && failure == nil {
		if err = p.runTools(ctx); err != nil {
			return err
		}
		more := p.due && len(prompts)+len(p.tools) > 0
		inputs := p.run.Inputs(!more)
		if err = p.record(ctx, p.heard(inputs)...); err != nil || !more && len(inputs) == 0 {
			break
		}
		if len(prompts)+len(p.tools) > 0 {
			if err = p.spent(); err == nil {
				failure, err = p.ask(ctx, prompts)
			}
		}
	}
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return err
	}
	reply := nextInput{Messages: p.talk.messages(), Completion: p.answer}
	for _, s := range p.called {
		reply.Tools = append(reply.Tools, p.outcomeOf(s))
	}
	if failure != nil {
		reply.Completion, reply.Error = nil, failure.Error()
	}
	next, err := p.Assistant.behaviour.Next(ctx, &p.turn, reply)
	switch {
	case err != nil:
		return cmp.Or(failure, err)
	case failure != nil && next.Data == nil && next.Delegate == nil:
		return failure
	}
	return p.record(ctx, append(p.said(), p.mark(stepFinished, next))...)
}

// delegate hands the rest of the run on. A hook chose to, so the caller needs no right to that.
func (p *part) delegate(ctx context.Context, to *delegation) error {
	options := p.Options
	options.Connector, options.Metadata = "", maps.Clone(options.Metadata)
	if to.Options != nil && json.Unmarshal(to.Options, &options) != nil {
		return process.Errorf(process.InvalidArgument, "the options with which %s delegates must be an object like a request's", p.Assistant.ID)
	}
	options.Skip = p.Options.Skip
	in := Input{Messages: to.Messages}
	if len(in.Messages) == 0 {
		in.Messages = p.talk.messages()
	}
	in.Options = mustJSON(options)
	p.delegating = true
	_, err := p.run.engine.Dispatch(ctx, process.Request{Caller: p.caller, Granted: true}, to.AgentID, in)
	return err
}

// heard returns the events for messages from outside. Instructions hold for one run.
func (p *part) heard(messages []json.RawMessage) (events []Event) {
	for _, m := range messages {
		events = append(events, newEvent(KindMessage, MessageEvent{Message: m, Aside: p.Options.Skip.History || isInstruction(roleOf(m))}))
	}
	return events
}

// said returns the events for what a hook has sent.
func (p *part) said() (events []Event) {
	for _, text := range p.out.Said() {
		events = append(events, newEvent(KindMessage, MessageEvent{Message: textMessage("assistant", text), AgentID: p.Assistant.ID, Aside: p.Options.Skip.History}))
	}
	return events
}

func (p *part) mark(status string, hook hookResult) Event {
	return newEvent(KindStatus, stepEvent{Status: status, AgentID: p.Assistant.ID, Hook: &hook})
}

// record journals events, and then acts on them. What has happened is written
// down even if the run has been stopped meanwhile.
func (p *part) record(ctx context.Context, events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	for i, e := range events {
		events[i].Payload = p.call.Redactor().JSONForRecord(e.Payload)
	}
	if err := p.run.Append(context.WithoutCancel(ctx), events...); err != nil {
		return err
	}
	for _, e := range events {
		if p.apply(e); e.Kind != KindStatus && e.Kind != KindMessage {
			p.out.Event(e.Kind, e.Payload)
		}
	}
	return nil
}

func payloadOf[T any](e Event) (payload T) {
	_ = json.Unmarshal(e.Payload, &payload) // a number that was redacted is left out
	return payload
}

func (p *part) apply(e Event) {
	p.run.mu.Lock()
	defer p.run.mu.Unlock()
	switch e.Kind {
	case KindStatus:
		p.applyStep(payloadOf[stepEvent](e))
	case KindMessage:
		p.applyMessage(payloadOf[MessageEvent](e))
	case KindApprovalRequest, KindToolDecision:
		a := payloadOf[ApprovalEvent](e)
		if s := p.steps[a.ToolCallID]; s != nil {
			s.told = append(s.told, a.ApprovalID+a.Decision)
		}
	case KindToolResult:
		r := payloadOf[ResultEvent](e)
		if s := p.steps[r.ToolCallID]; s != nil {
			s.result = &r
			p.talk.add(toolMessage(r.ToolCallID, r.Content))
			p.run.outcome.ToolCalls++
		}
	}
}

func (p *part) applyStep(e stepEvent) {
	hook := cmp.Or(e.Hook, &hookResult{})
	switch o := &p.Options; e.Status {
	case stepToolStarted:
		if s := p.steps[e.ToolCallID]; s != nil {
			s.started = true
		}
	case stepFinished:
		p.next, p.run.outcome.Next = hook, hook.Data
	case stepPrepared:
		if p.created, p.due = hook, true; hook.Delegate != nil {
			p.next = hook
		}
		if len(hook.Messages) > 0 {
			p.talk = nil
			p.talk.add(hook.Messages...)
		}
		o.Locale, o.Theme, o.Route = cmp.Or(hook.Locale, o.Locale), cmp.Or(hook.Theme, o.Theme), cmp.Or(hook.Route, o.Route)
		if o.Metadata == nil {
			o.Metadata = map[string]json.RawMessage{}
		}
		maps.Copy(o.Metadata, hook.Metadata)
	}
}

func (p *part) applyMessage(e MessageEvent) {
	if e.AgentID == "" {
		if p.created != nil { // the first messages are the call's own arguments
			p.talk.add(e.Message)
			p.due = true
		}
		return
	}
	message, _ := dialect.ParseObject(e.Message) // it was parsed before
	text, outcome := cmp.Or(message.Text("content"), message.Text("refusal")), &p.run.outcome
	if text != "" {
		outcome.Outputs = append(outcome.Outputs, text)
	}
	if e.Usage == nil {
		return // a hook's
	}
	p.talk.add(e.Message)
	p.answer = &completion{Content: text, ToolCalls: slices.Clone(p.talk[len(p.talk)-1].calls), FinishReason: e.FinishReason, Usage: *e.Usage}
	p.due, p.steps = len(p.answer.ToolCalls) > 0 && !p.Assistant.NoToolLoop, map[string]*step{}
	for _, call := range p.answer.ToolCalls {
		p.steps[call.ID] = &step{toolCall: call}
		p.called = append(p.called, p.steps[call.ID])
	}
	p.turns, p.tokens = p.turns+1, p.tokens+e.Usage.TotalTokens
	outcome.Turns++
	outcome.Usage.add(*e.Usage)
}
