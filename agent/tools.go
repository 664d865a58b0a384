package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// A step is a tool call, as far as the journal has it.
type step struct {
	toolCall
	// told holds the news of approvals that is journalled: an id, and then its decision.
	told    []string
	started bool
	result  *ResultEvent
	// whole is the result before it was cut, unless there has been a restart since.
	whole string
}

// holder returns a caller that has only scopes.
func holder(scopes process.Scopes) process.Caller {
	return process.Caller{Identity: &process.Identity{Scopes: scopes}}
}

// allows reports whether p may call a process that its definition names. A created
// agent is capped by its creator, and by its caller's token if there is one.
func (p *part) allows(target *process.Process) bool {
	return p.creator == nil || holder(*p.creator).May(target) && (p.tokenless() || holder(p.caller.Scopes).May(target))
}

func (p *part) tokenless() bool { return p.caller.App && p.caller.TokenID == "" }

// acting returns who makes p's calls. A model chose the arguments, so it is never the app.
func (p *part) acting() process.Caller {
	c := p.caller
	c.App, c.Door, c.Conversation, c.Agent = false, "agent", p.run.conversation, process.Segment(p.Assistant.ID)
	if p.creator != nil {
		// What a tool calls in turn is capped too.
		capped := *c.Identity
		capped.Scopes = c.Scopes.Shared(*p.creator)
		c.Identity, c.Agent = &capped, ""
	}
	return c
}

// findTools matches patterns as scopes do, so that * reaches no guarded family.
func (p *part) findTools(ctx context.Context) error {
	servers := p.Assistant.Servers
	if p.created.Servers != nil {
		servers = p.created.Servers
	}
	patterns := slices.Concat(servers, p.Assistant.Tools)
	names := make([]string, len(patterns))
	for i, pattern := range patterns {
		names[i] = "process:" + pattern
	}
	scopes, err := process.ParseScopes(names...)
	if err != nil {
		return process.Errorf(process.FailedPrecondition, "the tools of %s are not valid: %v", p.Assistant.ID, err)
	}
	p.tools = slices.DeleteFunc(p.run.engine.Tools.Functions(ctx, patterns), func(f mcp.Function) bool {
		return !f.Process.Grantable() || !holder(scopes).May(f.Process) || !p.allows(f.Process)
	})
	if len(p.tools) > maxTools {
		return process.Errorf(process.FailedPrecondition, "%s has %d tools, over the limit of %d: narrow its patterns", p.Assistant.ID, len(p.tools), maxTools)
	}
	return nil
}

func (p *part) definitions() (list []dialect.Object) {
	for _, f := range p.tools {
		list = append(list, dialect.Pairs("type", "function", "function", dialect.Pairs("name", f.Name, "description", f.Process.Doc, "parameters", f.Input)))
	}
	return list
}

func (p *part) tool(name string) (f mcp.Function, found bool) {
	if i := slices.IndexFunc(p.tools, func(f mcp.Function) bool { return f.Name == name }); i >= 0 {
		return p.tools[i], true
	}
	return mcp.Function{Tool: name}, false
}

func (p *part) toolNames() string {
	var names []string
	for _, f := range p.tools {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

// arguments returns the object that the model wrote, or else its text as a string.
func (c toolCall) arguments() (value json.RawMessage, isObject bool) {
	text := cmp.Or(strings.TrimSpace(c.Function.Arguments), "{}")
	if text[0] == '{' && json.Valid([]byte(text)) {
		return json.RawMessage(text), true
	}
	return mustJSON(text), false
}

func (p *part) propose(call toolCall) Event {
	proposal := ProposalEvent{ToolCallID: call.ID, Tool: call.Function.Name}
	proposal.Arguments, _ = call.arguments()
	if f, found := p.tool(call.Function.Name); found {
		proposal.Process = f.Process.Name
	}
	return newEvent(KindToolProposal, proposal)
}

// runTools settles the calls of the model's last answer, all at once.
func (p *part) runTools(ctx context.Context) error {
	if len(p.steps) == 0 {
		return nil
	}
	var g errgroup.Group
	for i, call := range p.answer.ToolCalls {
		if s := p.steps[call.ID]; s.result == nil {
			g.Go(func() error { return p.settle(ctx, i, s) })
		}
	}
	return g.Wait()
}

func (p *part) outcomeOf(s *step) toolOutcome {
	f, _ := p.tool(s.Function.Name)
	o := toolOutcome{ToolCallID: s.ID, Server: f.Server, Tool: f.Tool}
	o.Arguments, _ = s.arguments()
	switch text := cmp.Or(s.whole, s.result.Content); {
	case s.result.Status != ToolOK:
		o.Error = text
	case json.Valid([]byte(text)):
		o.Result = json.RawMessage(text)
	default:
		o.Result = mustJSON(text)
	}
	return o
}

// settle journals the result of the answer's nth call, or fails if the run cannot go on.
func (p *part) settle(ctx context.Context, n int, s *step) error {
	result := ResultEvent{ToolCallID: s.ID, Tool: s.Function.Name, Status: ToolFailed}
	f, found := p.tool(s.Function.Name)
	args, isObject := s.arguments()
	var text string
	switch spent := p.spent(); {
	case s.started:
		result.Status, text = ToolUnknown, unknownResult
	case p.due && spent != nil:
		text = "Error: it has not run, as " + spent.Error()
	case n >= maxCalls:
		text = fmt.Sprintf("Error: it has not run, as only %d tools can be called at once. Call it again.", maxCalls)
	case !found:
		text = fmt.Sprintf("Error: there is no tool named %.200q. Your tools are: %s.", s.Function.Name, cmp.Or(p.toolNames(), "none"))
	case !isObject:
		text = "Error: the arguments are not a valid JSON object. Call it again with arguments that fit its schema."
	default:
		var err error
		if result.Status, text, err = p.invoke(ctx, s, f, args); err != nil {
			return err
		}
	}
	s.whole = p.call.Redactor().ForRecord(text)
	result.Content, result.Cut = cut(s.whole, p.limits.ResultBytes)
	return p.record(ctx, newEvent(KindToolResult, result))
}

// invoke calls a tool through the pipeline. An error leaves the step open.
func (p *part) invoke(ctx context.Context, s *step, f mcp.Function, args json.RawMessage) (status, text string, err error) {
	req := process.Request{Caller: p.acting(), Name: f.Process.Name, Granted: true, Step: &process.Step{
		Key:       fmt.Sprint(p.RunID, " ", p.run.outcome.Turns, " ", s.ID),
		Resumable: p.run.Resumable(),
		Begin: func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return p.record(ctx, newEvent(KindStatus, stepEvent{Status: stepToolStarted, ToolCallID: s.ID}))
		},
		Approval: func(a process.Approval) error { return p.announce(ctx, s, a) },
	}}
	var res process.Result
	if req.Args, err = f.Args(args); err == nil {
		res, err = p.run.engine.Pipeline.Call(p.Context(ctx), req)
	}
	switch {
	case err == nil:
		text, failed := f.Text(res.JSON)
		if failed {
			return ToolFailed, "Error: " + text, nil
		}
		return ToolOK, text, nil
	case ctx.Err() != nil, process.AsError(err).Reason == process.Stopping:
		return "", "", err
	case process.CodeOf(err) == process.DeadlineExceeded:
		return ToolUnknown, "Error: " + err.Error() + ". " + unknownResult, nil
	}
	return ToolFailed, "Error: " + err.Error(), nil
}

// announce journals news of an approval, unless that was done before a restart.
func (p *part) announce(ctx context.Context, s *step, a process.Approval) error {
	p.run.mu.Lock()
	told := slices.Contains(s.told, a.ID+a.Decision)
	p.run.mu.Unlock()
	if told {
		return nil
	}
	kind := KindToolDecision
	if a.Decision == "" {
		kind = KindApprovalRequest
	}
	return p.record(ctx, newEvent(kind, ApprovalEvent{s.ID, a.ID, a.Process, a.Args, a.ConsoleURL, a.Decision, a.DecidedBy, a.Reason}))
}
