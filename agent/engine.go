package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const createdProcess = "agent.RunCreated"

// Models finds the model that an agent names.
type Models interface {
	Choose(name string, orDefault bool) (llm.Choice, error)
}

// Tools finds the processes that an agent's patterns match.
type Tools interface {
	Functions(ctx context.Context, patterns []string) []mcp.Function
}

// An Engine runs agents. Its fields are set before the first call.
type Engine struct {
	Pipeline  *process.Pipeline
	Models    Models
	Tools     Tools
	Journal   Journal
	Directory Directory

	shelf   shelf
	serving atomic.Pointer[[]*Assistant]
}

// Output is the result of a run.
type Output struct {
	RunID     string `json:"run_id"`
	SessionID string `json:"session_id"`
	ChatID    string `json:"chat_id"`
	Outcome
}

// ProcessName returns the name of the process that runs an assistant.
func ProcessName(id string) string { return "agent." + process.Segment(id) + ".Run" }

// Load implements app.Part.
func (e *Engine) Load(_ context.Context, l *app.Load) {
	var loaded []*Assistant
	for _, item := range e.shelf.load(l) {
		if item.Refusal != nil {
			l.Registry.Refuse(ProcessName(item.ID), item.Refusal)
			continue
		}
		a := item.Value
		p, err := process.Typed(process.Spec{
			Name: ProcessName(a.ID), Doc: cmp.Or(a.Description, "Talk to the assistant "+a.Name+"."), Streams: true, Timeout: a.Limits.withDefaults().Time,
		}, func(ctx context.Context, in Input) (Output, error) { return e.run(ctx, a, nil, in) })
		if err != nil {
			l.Report(app.Problem{File: item.Path, Message: err.Error()})
		} else if item.Register(l, p) {
			loaded = append(loaded, a)
		}
	}
	slices.SortFunc(loaded, func(a, b *Assistant) int { return strings.Compare(a.ID, b.ID) })
	l.AfterSwap(func() { e.serving.Store(&loaded) })
}

// List returns the assistants that c may run, by id.
func (e *Engine) List(c process.Caller) (assistants []*Assistant) {
	for _, a := range *cmp.Or(e.serving.Load(), new([]*Assistant)) {
		if p, ok := e.Pipeline.Registry().Lookup(ProcessName(a.ID)); ok && c.May(p) {
			assistants = append(assistants, a)
		}
	}
	return assistants
}

// Target returns the process that runs an agent for c, and the AgentID for its Input.
func (e *Engine) Target(ctx context.Context, c process.Caller, id string) (name, agentID string, err error) {
	if e.Pipeline.Registry().Declares(ProcessName(id)) {
		return ProcessName(id), "", nil
	}
	if _, err = e.Directory.Agent(ctx, c, id); process.CodeOf(err) != process.NotFound {
		return createdProcess, id, err
	}
	var ids []string
	for _, a := range e.List(c) {
		ids = append(ids, a.ID)
	}
	if near := process.Nearest(id, ids); near != "" {
		return "", "", process.Errorf(process.NotFound, "no agent named %.200q: did you mean %s?", id, near)
	}
	return "", "", process.Errorf(process.NotFound, "no agent named %.200q: gateway.ListAgents lists those that you may use", id)
}

// Register adds the processes that do not depend on the app.
func (e *Engine) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: createdProcess, Streams: true, Timeout: defaultLimits.Time,
			Doc: "Run one turn of an agent that gateway.CreateAgent made. A stream's chunks are Messages.",
		}, e.runCreated),
		process.Register(r, process.Spec{
			Name: "agent.Call", Streams: true, Dispatches: true, Timeout: mcp.Forwarding,
			Doc: "Run one turn of any agent by its id, as Yao does. A run that fails is returned as {error}, not thrown. A stream's chunks are Messages.",
		}, e.call),
	)
}

func (e *Engine) runCreated(ctx context.Context, in Input) (Output, error) {
	def, err := e.Directory.Agent(ctx, process.CallerFrom(ctx), in.AgentID)
	if err != nil {
		return Output{}, err
	}
	a := &Assistant{ID: def.ID, Name: def.Name, Connector: def.Connector, Tools: def.Tools, behaviour: plainPrompt(def.Prompt)}
	return e.run(ctx, a, &def.Creator, in)
}

// A plainPrompt is the behaviour of a created agent.
type plainPrompt string

func (p plainPrompt) Prompts(context.Context, *turn, hookResult) ([]json.RawMessage, error) {
	return []json.RawMessage{textMessage("system", cmp.Or(string(p), "You are a helpful assistant."))}, nil
}

func (plainPrompt) Create(context.Context, *turn, []json.RawMessage) (hookResult, error) {
	return hookResult{}, nil
}

func (plainPrompt) Next(context.Context, *turn, nextInput) (hookResult, error) {
	return hookResult{}, nil
}

// Dispatch completes req as a call to the agent id, and makes it.
func (e *Engine) Dispatch(ctx context.Context, req process.Request, id string, in Input) (res process.Result, err error) {
	if req.Name, in.AgentID, err = e.Target(ctx, req.Caller, id); err != nil {
		return res, err
	}
	if req.Args, err = process.Marshal(in); err != nil {
		return res, err
	}
	return e.Pipeline.Call(ctx, req)
}
