package agent

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// Create implements behaviour.
func (f *folder) Create(ctx context.Context, t *turn, messages []json.RawMessage) (hookResult, error) {
	created, err := callHook(ctx, t, "Create", messages)
	created.Data = nil
	return created, err
}

// Next implements behaviour.
func (f *folder) Next(ctx context.Context, t *turn, reply nextInput) (hookResult, error) {
	next, err := callHook(ctx, t, "Next", reply)
	return hookResult{Delegate: next.Delegate, Data: next.Data}, err
}

func callHook(ctx context.Context, t *turn, hook string, input any) (hookResult, error) {
	call, prefix := process.CallFrom(ctx), app.HooksOf(t.Assistant.ID)+"."
	registry := call.Pipeline().Registry()
	has := func(hook string) bool { _, ok := registry.Lookup(prefix + hook); return ok }
	// Hooks that never loaded may be guards, so their error fails the run.
	if !has(hook) && (has("Create") || has("Next") || !registry.Refuses(prefix+hook)) {
		return hookResult{}, nil
	}
	ctx = t.Context(ctx)
	res, err := call.Pipeline().Call(ctx, process.Request{
		Caller: call.Caller.AsApp("agent"), Name: prefix + hook,
		Args: process.JoinArgs(process.ToolCaller(ctx), mustJSON(input), mustJSON(t.Options)),
	})
	if err != nil {
		return hookResult{}, err
	}
	result, err := readHookResult(res.JSON)
	if err != nil {
		return hookResult{}, process.Errorf(process.Internal, "fix what the %s hook of %s returns: %v", hook, t.Assistant.ID, err)
	}
	return result, nil
}

func readHookResult(raw json.RawMessage) (hookResult, error) {
	var r struct {
		hookResult
		MCPServers []server `json:"mcp_servers"`
	}
	err := json.Unmarshal(raw, &r)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field == "" {
		err = errors.New("it must be an object or null")
	} else if ok {
		err = errors.New(strings.TrimPrefix(e.Field, "hookResult.") + " must be " + process.KindName(e.Type))
	} else if r.Delegate != nil && r.Delegate.AgentID == "" {
		err = errors.New("delegate needs an agent_id")
	}
	if r.Servers = patternsOf(r.MCPServers); string(r.Data) == "null" {
		r.Data = nil
	}
	return r.hookResult, err
}
