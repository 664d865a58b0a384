package process

import (
	"context"
	"encoding/json"
)

type toolCallerKey struct{}

// WithToolCaller sets what ToolCaller gives under ctx.
func WithToolCaller(ctx context.Context, caller func() json.RawMessage) context.Context {
	return context.WithValue(ctx, toolCallerKey{}, caller)
}

// ToolCaller returns the last argument of the script behind an MCP tool: an
// assistant's ctx during its run, or else {}.
func ToolCaller(ctx context.Context) json.RawMessage {
	if caller, ok := ctx.Value(toolCallerKey{}).(func() json.RawMessage); ok {
		return caller()
	}
	return json.RawMessage("{}")
}
