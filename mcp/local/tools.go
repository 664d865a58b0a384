package local

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

func (ld *loader) addTool(name, target string) {
	ld.expect("tools", name, target)
	var schema jsontext.Value
	doc := ld.read("tools", name, "schemes/"+name+".in.yao", &schema)
	if doc == nil {
		return
	}
	_ = schema.Compact() // it was just parsed
	members := rawjson.Parse(schema)
	if members.Get("type") == nil {
		members = members.With("type", rawjson.Quote("object"))
	}
	list, annotations := members.Get("x-process-args"), members.Get("x-annotations")
	switch {
	case schema.Kind() != '{', rawjson.Text(members.Get("type")) != "object":
		ld.broken(doc, "/type", `a tool's arguments need a JSON Schema with type "object"`)
	case list != nil && list[0] != '[':
		ld.broken(doc, "/x-process-args", `x-process-args must be a list, such as ["$args.id"]`)
	case annotations != nil && annotations[0] != '{':
		ld.broken(doc, "/x-annotations", `x-annotations must be an object, such as {"readOnlyHint": true}`)
	}
	tool := &process.Tool{Server: ld.id, Name: name}
	if annotations != nil {
		tool.Extra = rawjson.One("annotations", annotations)
	}
	wanted := []json.RawMessage{rawjson.Quote(":arguments")}
	if list != nil {
		wanted = process.SplitArgs(list)
	}
	p, err := process.New(process.Spec{
		Name: tool.ProcessName(), Tool: tool, Doc: rawjson.Text(members.Get("description")), Input: members.Encode(),
		ReadOnly: string(rawjson.Find(annotations, "readOnlyHint")) == "true", Timeout: mcp.Forwarding, Dispatches: true,
	}, func(ctx context.Context, call *process.Call) (process.Result, error) {
		arguments := process.SplitArgs(call.Args)[0]
		args := bind(wanted, map[string]json.RawMessage{":arguments": arguments, "$args": arguments})
		// Yao passes the caller last. A built-in would take it for an argument of its own.
		if to, ok := call.Pipeline().Registry().Lookup(target); ok && (to.File != "" || to.Input == nil) {
			args = append(args, process.ToolCaller(ctx))
		}
		res, err := run(ctx, target, args...)
		if to, ok := call.Pipeline().Registry().Lookup(target); err == nil && ok && to.Tool != nil && to.Tool.Raw {
			res.JSON = verbatim(res.JSON)
		}
		return res, err
	})
	if err != nil {
		ld.broken(doc, "", "%v", err)
		return
	}
	ld.processes = append(ld.processes, p)
}

// verbatim marks an upstream's result as MCP.result does, or its isError would become text.
func verbatim(raw json.RawMessage) json.RawMessage {
	result := rawjson.Parse(raw)
	if result.Get("content") == nil {
		result = result.With("content", json.RawMessage("[]"))
	}
	return rawjson.One("$mcp", result.Encode())
}

// bind fills in x-process-args. An entry that starts with a key of values is that
// value, or the part of it that a dotted path leads to. Any other is a literal.
func bind(wanted []json.RawMessage, values map[string]json.RawMessage) (args []json.RawMessage) {
	for _, entry := range wanted {
		path := strings.Split(rawjson.Text(entry), ".")
		if value, ok := values[path[0]]; ok {
			for _, name := range path[1:] {
				value = template.Members(value)[name]
			}
			if entry = value; value == nil {
				entry = json.RawMessage("null")
			}
		}
		args = append(args, entry)
	}
	return args
}

// run calls a process that the operator has named, so with the app's authority.
func run(ctx context.Context, target string, args ...json.RawMessage) (process.Result, error) {
	call := process.CallFrom(ctx)
	return call.Pipeline().Call(ctx, process.Request{Caller: call.Caller.AsApp(call.Caller.Door), Name: target, Args: process.JoinArgs(args...)})
}
