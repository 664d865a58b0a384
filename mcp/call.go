package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

// patience is how long a call waits for a person. MCP has no deadlines, and its
// clients commonly give up after a minute.
const patience = 45 * time.Second

// CallTool returns an MCP tool result. What a model can act on, such as a throw
// or arguments that miss the schema, is a result with isError. An error means
// that the request itself was refused, or that its caller is gone.
func (cat *Catalog) CallTool(ctx context.Context, c process.Caller, server, name string, args []byte) (json.RawMessage, error) {
	t := cat.view().toolset(server).find(c, name)
	if t == nil {
		return nil, cat.refuse(ctx, c, server, name, cat.missingTool(ctx, c, server, name))
	}
	args = bytes.Trim(bytes.TrimPrefix(args, []byte("\uFEFF")), " \t\r\n")
	if len(args) == 0 || string(args) == "null" {
		args = []byte("{}")
	}
	if args[0] != '{' {
		return nil, process.Errorf(process.InvalidArgument, `the arguments of %s must be a JSON object, such as {"key":"value"}`, name)
	}

	res, err := cat.pipeline.Call(ctx, process.Request{Caller: c, Name: t.process.Tool.ProcessName(), Args: args, Patience: patience})
	switch {
	case err == nil:
		return t.result(res.JSON), nil
	case process.AsError(err).Refused, ctx.Err() != nil, c.Ended() != nil, len(args) > cat.pipeline.MaxBytes(), !wellFormed(args):
		return nil, err
	}
	return t.failure(err.Error()), nil
}

func (cat *Catalog) missingTool(ctx context.Context, c process.Caller, server, name string) error {
	set, err := cat.admit(ctx, c, server)
	if err != nil {
		return err
	}
	if prefix, _, ok := strings.Cut(name, separator); ok && server == "" {
		if err := cat.loadError(c, prefix); err != nil {
			return err
		}
	}
	var known []string
	for _, t := range set.usable(c) {
		known = append(known, t.name)
	}
	if near := process.Nearest(name, known); near != "" {
		return process.Errorf(process.NotFound, "no tool named %q: did you mean %s?", name, near)
	}
	return process.Errorf(process.NotFound, "no tool named %q: list the tools to see those that you may call", name)
}

const textResult = `{"content":[{"type":"text","text":`

// result turns what t's process returned into a tool result.
func (t *tool) result(value json.RawMessage) json.RawMessage {
	if t.structured && value[0] != '{' {
		return t.failure("it ran, but did not return the object that its output schema promises")
	}
	out := append(make([]byte, 0, len(value)*5/4+64), textResult...)
	if value[0] == '"' {
		out = append(out, value...)
	} else {
		out = appendQuoted(out, value)
	}
	out = append(out, "}]"...)
	if t.structured {
		out = append(append(out, `,"structuredContent":`...), value...)
	}
	return append(out, '}')
}

func (t *tool) failure(message string) json.RawMessage {
	out := appendQuoted([]byte(textResult), "Error executing tool "+t.name+": "+message)
	return append(out, `}],"isError":true}`...)
}
