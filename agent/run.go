package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// A run is what the assistants that take part in it share.
type run struct {
	Run
	engine *Engine
	call   *process.Call
	out    *messageWriter
	// conversation is the session that approvals are bound to: the outermost run's.
	conversation string
	// past is what is yet to be replayed.
	past []Event

	// mu guards outcome and the state of the run's parts, while tools run.
	mu      sync.Mutex
	outcome Outcome
}

// partKey holds the nearest part above a call.
type partKey struct{}

// run is the handler of every agent. creator is nil for an assistant.
func (e *Engine) run(ctx context.Context, a *Assistant, creator *process.Scopes, in Input) (out Output, err error) {
	call := process.CallFrom(ctx)
	p := &part{turn: turn{Assistant: a}, caller: call.Caller, creator: creator, limits: a.Limits.withDefaults()}
	if p.above, _ = ctx.Value(partKey{}).(*part); call.Parent == nil {
		p.above = nil
	}
	if err := p.read(in); err != nil {
		return out, err
	}
	key, depth := p.Options.ChatID, 1
	for above := p.above; above != nil; above = above.above {
		if depth++; above.Options.ChatID == key {
			key = "" // it would wait for the run that waits for it
		}
	}
	if depth > maxDepth {
		return out, process.Errorf(process.ResourceExhausted, "agents are nested deeper than the limit of %d at %s: look for a cycle of delegations or calls", maxDepth, a.ID)
	}
	if from := p.above; from != nil && from.delegating && from.call == call.Parent {
		p.run, p.delegated = from.run, true
		p.join(call)
		return out, p.play(ctx)
	}

	runCtx, journal, err := e.Journal.Begin(ctx, a.ID, key)
	if err != nil {
		return out, err
	}
	runCtx, cancel := context.WithCancelCause(runCtx)
	defer cancel(nil)
	r := &run{Run: journal, engine: e, call: call, past: journal.Past()}
	out.RunID, out.SessionID, out.ChatID = r.IDs()
	if r.conversation = out.SessionID; p.above != nil {
		r.conversation = p.above.run.conversation
	}
	var send func(json.RawMessage) error
	if call.Streaming() && !p.Options.Skip.Output {
		send = func(message json.RawMessage) (err error) {
			if err = call.Emit(ctx, message); err != nil {
				cancel(err)
			}
			return err
		}
	}
	r.out = newMessageWriter(send)
	p.run = r
	p.join(call)
	r.out.Start(&p.turn)

	// After a panic too, or the session's next run would wait for ever.
	failure := error(process.Errorf(process.Internal, "%s failed unexpectedly: see the gateway's log", a.ID))
	defer func() {
		if failure != nil && runCtx.Err() != nil {
			failure = context.Cause(runCtx)
		}
		err = cmp.Or(failure, r.End(context.WithoutCancel(runCtx), r.outcome, failure))
		r.out.End(r.outcome.Usage, err)
		out.Outcome = r.outcome
	}()
	failure = p.play(runCtx)
	return out, nil
}

// read checks in, and takes its messages and options.
func (p *part) read(in Input) error {
	if p.input = in.Messages; strings.TrimSpace(in.Text) != "" {
		p.input = append(slices.Clip(p.input), textMessage("user", in.Text))
	}
	if len(p.input) == 0 || len(p.input) > maxMessages {
		return process.Errorf(process.InvalidArgument, "an agent needs text that is not blank, or 1 to %d messages", maxMessages)
	}
	if err := checkMessages(p.input); err != nil {
		return err
	}
	if in.Options != nil {
		if err := json.Unmarshal(in.Options, &p.Options); err != nil {
			return process.Errorf(process.InvalidArgument, "options must be an object of strings, but for the objects metadata and skip: %v", err)
		}
	}
	return nil
}

// checkMessages refuses what a provider would, before it becomes history.
func checkMessages(messages []json.RawMessage) error {
	var calls []toolCall
	for i, message := range messages {
		m, _ := dialect.ParseObject(message) // what is no object has no role
		var fault string
		switch m.Text("role") {
		case "assistant":
			calls = dialect.Field[[]toolCall](m, "tool_calls")
		case "system", "developer":
		case "user":
			if strings.TrimSpace(m.Text("content")) == "" && len(dialect.Field[[]dialect.Object](m, "content")) == 0 {
				fault = "needs content: text that is not blank, or a list of parts"
			}
		case "tool":
			if !slices.ContainsFunc(calls, func(c toolCall) bool { return c.ID == m.Text("tool_call_id") }) {
				fault = "is the result of no tool call: send it after the assistant message whose tool_calls has its tool_call_id"
			}
		default:
			fault = `must be a chat message with a known role, such as {"role":"user","content":"Hi"}`
		}
		if fault != "" {
			return process.Errorf(process.InvalidArgument, "messages[%d] %s", i, fault)
		}
	}
	return nil
}

// join makes p, which call carries out, a part of its run.
func (p *part) join(call *process.Call) {
	p.call, p.out = call, p.run.out
	p.RunID, p.SessionID, p.Options.ChatID = p.run.IDs()
}
