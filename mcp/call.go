package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/yaogate/yaogate/internal/rawjson"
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
		prefix, _, _ := strings.Cut(name, separator)
		cat.await(ctx, cmp.Or(server, prefix))
		cat.await(ctx, server) // a name with a hash may hold only a part of its server's
		t = cat.view().toolset(server).find(c, name)
	}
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

	req := request(ctx, c, t.target, args)
	var res process.Result
	var err error
	if t.positions != nil && wellFormed(args) {
		req.Args, err = t.positions.list(args)
	}
	if err == nil {
		res, err = cat.pipeline.Call(ctx, req)
	}
	switch {
	case err == nil:
		return t.result(res.JSON), nil
	case process.AsError(err).Refused, ctx.Err() != nil, c.Ended() != nil, len(args) > cat.pipeline.MaxBytes(), !wellFormed(args):
		return nil, err
	}
	return t.failure(err.Error()), nil
}

// request makes a call that reports its waiting for a person as progress.
func request(ctx context.Context, c process.Caller, name string, args []byte) process.Request {
	req := process.Request{Caller: c, Name: name, Args: args, Patience: patience}
	if peer := PeerFrom(ctx); peer != nil {
		req.Notice = func(text string) { peer.Notify(ctx, Progress, rawjson.One("message", rawjson.Quote(text))) }
	}
	return req
}

// wellFormed reports whether the pipeline would take args as far as the schema.
func wellFormed(args []byte) bool {
	for dec := rawjson.NewDecoder(args); ; {
		if _, err := dec.ReadToken(); err != nil || dec.StackDepth() > process.MaxDepth+1 {
			return false
		}
		if dec.StackDepth() == 0 {
			return int(dec.InputOffset()) == len(args) && utf8.Valid(args)
		}
	}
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
		known = append(known, t.listed)
	}
	if near := process.Nearest(name, known); near != "" {
		return process.Errorf(process.NotFound, "no tool named %q: did you mean %s?", name, near)
	}
	return process.Errorf(process.NotFound, "no tool named %q: list the tools to see those that you may call", name)
}

const textResult = `{"content":[{"type":"text","text":`

// Verbatim returns the MCP result that app code has wrapped as {"$mcp": result},
// or nil for any other value. The result must have a list under member.
func Verbatim(value json.RawMessage, member string) (json.RawMessage, error) {
	if !bytes.Contains(value[:min(len(value), 32)], []byte(`"$mcp"`)) {
		return nil, nil
	}
	result := rawjson.Find(value, "$mcp")
	if result != nil && !bytes.HasPrefix(rawjson.Find(result, member), []byte("[")) {
		return nil, process.Errorf(process.Internal, "it ran, but what it gave MCP.result has no list named %s", member)
	}
	return result, nil
}

// result turns what t's process returned into a tool result.
func (t *tool) result(value json.RawMessage) json.RawMessage {
	if t.Raw && value[0] == '{' {
		return value
	}
	if t.process.Show != nil {
		return t.process.Show(value)
	}
	switch result, err := Verbatim(value, "content"); {
	case err != nil:
		return t.failure(err.Error())
	case result != nil:
		return result
	case t.output == nil:
		return slices.Concat([]byte(textResult), rawjson.AsText(value), []byte("}]}"))
	case value[0] != '{':
		return t.failure("it ran, but did not return the object that its output schema promises")
	}
	return slices.Concat([]byte(textResult), rawjson.AsText(value), []byte(`}],"structuredContent":`), value, []byte("}"))
}

func (t *tool) failure(message string) json.RawMessage {
	out := rawjson.AppendQuoted([]byte(textResult), "Error executing tool "+t.listed+": "+message)
	return append(out, `}],"isError":true}`...)
}
