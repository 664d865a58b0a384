package mcp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// A Function is a process as a model is offered it.
type Function struct {
	// Name is <server>__<tool>, in a form that every provider accepts.
	Name, Server, Tool string
	Process            *process.Process
	// Input is the schema of the one object that the model writes.
	Input json.RawMessage

	positions *positions
}

// functionsOf offers every process: also a script that is no MCP tool takes an object.
func functionsOf(r *process.Registry) (functions []Function) {
	var tools []tool
	for _, p := range r.All() {
		dot := strings.LastIndexByte(p.Name, '.')
		switch t, typed := builtinTool(p); {
		case typed && p.Tool == nil:
			tools = append(tools, t)
		case p.Tool != nil && p.Tool.Method == "":
			tools = append(tools, newTool(p))
		case p.Tool == nil && dot > 0 && !strings.HasPrefix(p.Name, "mcp."):
			tools = append(tools, tool{Tool: process.Tool{Server: p.Name[:dot], Name: p.Name[dot+1:]}, process: p})
		}
	}
	for _, t := range newToolset(tools, true).tools {
		functions = append(functions, Function{t.listed, t.Server, t.Name, t.process, t.input, t.positions})
	}
	return functions
}

// Functions returns those that match a pattern. It checks no right.
func (cat *Catalog) Functions(ctx context.Context, patterns []string) (found []Function) {
	if len(patterns) == 0 {
		return nil
	}
	for _, pattern := range patterns {
		cat.pipeline.Await(ctx, pattern)
	}
	for _, f := range cat.view().functions() {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return shows(pattern, f.Process) }) {
			found = append(found, f)
		}
	}
	return found
}

// Args turns the JSON object that a model wrote into the arguments of f's process.
func (f Function) Args(object json.RawMessage) (json.RawMessage, error) {
	if f.positions == nil {
		return object, nil
	}
	return f.positions.list(object)
}

// Text returns what f's process returned as text, and whether that tells of a failure.
func (f Function) Text(value json.RawMessage) (text string, failed bool) {
	result, err := Verbatim(value, "content")
	switch {
	case err != nil:
		return err.Error(), true
	case f.Process.Tool != nil && f.Process.Tool.Raw && value[0] == '{':
		result = value
	case f.Process.Show != nil:
		result = f.Process.Show(value)
	case result == nil:
		return rawjson.Text(rawjson.AsText(value)), false
	}
	var parts []string
	for _, part := range process.SplitArgs(rawjson.Find(result, "content")) {
		switch kind := rawjson.Text(rawjson.Find(part, "type")); kind {
		case "text":
			parts = append(parts, rawjson.Text(rawjson.Find(part, "text")))
		case "image", "audio":
			parts = append(parts, "["+kind+" left out]")
		default:
			parts = append(parts, string(part))
		}
	}
	if parts == nil {
		parts = []string{string(rawjson.Find(result, "structuredContent"))}
	}
	return strings.Join(parts, "\n"), string(rawjson.Find(result, "isError")) == "true"
}
