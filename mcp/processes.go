package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// Forwarding is the deadline of a process that only waits for another, which has its own.
const Forwarding = 24 * time.Hour

type serverInput struct {
	Server string `json:"server,omitzero" jsonschema:"a server's id; by default all, with names such as github__search"`
}

type namedInput struct {
	serverInput
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitzero"`
}

type resourceInput struct {
	serverInput
	URI string `json:"uri"`
}

// Register adds the processes behind the script global MCP.
func (cat *Catalog) Register(r *process.Registry) error {
	spec := func(name, doc string) process.Spec {
		// What they call is checked, approved and timed under its own name.
		return process.Spec{Name: "mcp." + name, Doc: doc, ReadOnly: true, Timeout: Forwarding}
	}
	list := func(member string, items func(context.Context, process.Caller, string) (json.RawMessage, error)) func(context.Context, serverInput) (process.Object, error) {
		return func(ctx context.Context, in serverInput) (process.Object, error) {
			found, err := items(ctx, process.CallerFrom(ctx), in.Server)
			return process.Object(rawjson.One(member, found)), err
		}
	}
	answer := func(ctx context.Context, server, method string, params rawjson.Object) (process.Object, error) {
		result, err := cat.Answer(ctx, process.CallerFrom(ctx), server, method, params.Encode())
		return process.Object(result), err
	}
	callTool := spec("CallTool", "Call an MCP tool and return its MCP result.")
	callTool.Dispatches = true
	return errors.Join(
		process.Register(r, spec("ListTools", "List an MCP server's tools."), list("tools", cat.ListTools)),
		process.Register(r, spec("ListResources", "List an MCP server's resources."), list("resources", cat.ListResources)),
		process.Register(r, spec("ListPrompts", "List an MCP server's prompts."), func(ctx context.Context, in serverInput) (process.Object, error) {
			return answer(ctx, in.Server, ListPrompts, nil)
		}),
		process.Register(r, callTool, func(ctx context.Context, in namedInput) (process.Object, error) {
			result, err := cat.CallTool(ctx, process.CallerFrom(ctx), in.Server, in.Name, in.Arguments)
			return process.Object(result), err
		}),
		process.Register(r, spec("ReadResource", "Read an MCP resource."), func(ctx context.Context, in resourceInput) (process.Object, error) {
			return answer(ctx, in.Server, ReadResource, rawjson.Object{}.With("uri", rawjson.Quote(in.URI)))
		}),
		process.Register(r, spec("GetPrompt", "Fill in an MCP prompt."), func(ctx context.Context, in namedInput) (process.Object, error) {
			params := rawjson.Object{}.With("name", rawjson.Quote(in.Name))
			if in.Arguments != nil {
				params = params.With("arguments", in.Arguments)
			}
			return answer(ctx, in.Server, GetPrompt, params)
		}),
		cat.registerClient(r),
	)
}
