package mcp

import (
	"encoding/json"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// builtinTool offers a typed process that no server has: shell.Run is the tool
// Run of the server shell. Those that call tools are no tools themselves.
func builtinTool(p *process.Process) (t tool, ok bool) {
	dot := strings.LastIndexByte(p.Name, '.')
	if dot < 0 || p.Input == nil || p.File != "" || strings.HasPrefix(p.Name, "mcp.") {
		return t, false
	}
	t = tool{Tool: process.Tool{Server: p.Name[:dot], Name: p.Name[dot+1:]}, process: p, target: p.Name, spelled: true}
	schema := rawjson.Parse(p.Input)
	if p.Positional {
		t.positions, schema = byName(schema)
	}
	// Strict clients refuse the schema true, which means the same as {}.
	properties := rawjson.Parse(schema.Get("properties"))
	for i, m := range properties {
		if string(m.Value) == "true" {
			properties[i].Value = json.RawMessage("{}")
		}
	}
	t.input = schema.With("properties", properties.Encode()).Encode()
	return t, true
}

// positions name the arguments of a positional process, and the list of any further ones.
type positions struct {
	names []string
	rest  string
}

// byName turns the schema of a list of titled arguments into that of an object.
func byName(list rawjson.Object) (*positions, rawjson.Object) {
	var at positions
	var properties rawjson.Object
	var required []json.RawMessage
	var least int
	_ = json.Unmarshal(list.Get("minItems"), &least) // absent means none
	for i, item := range process.SplitArgs(list.Get("prefixItems")) {
		title := rawjson.Find(item, "title")
		at.names, properties = append(at.names, rawjson.Text(title)), properties.With(rawjson.Text(title), item)
		if i < least {
			required = append(required, title)
		}
	}
	if at.rest = rawjson.Text(rawjson.Find(list.Get("items"), "title")); at.rest != "" {
		properties = properties.With(at.rest, list.Without("prefixItems", "minItems").Encode())
	}
	return &at, rawjson.Parse([]byte(anyParams)).With("properties", properties.Encode()).With("required", process.JoinArgs(required...))
}

func (at *positions) list(args []byte) (json.RawMessage, error) {
	given := rawjson.Parse(args)
	var values []json.RawMessage
	count := 0
	for i, name := range at.names {
		if values = append(values, json.RawMessage("null")); given.Get(name) != nil {
			values[i], count = given.Get(name), i+1
		}
	}
	if rest := given.Get(at.rest); at.rest != "" && len(rest) > 0 && rest[0] == '[' {
		values, given = append(values, process.SplitArgs(rest)...), given.Without(at.rest)
		count = len(values)
	}
	if given = given.Without(at.names...); len(given) > 0 {
		return nil, process.Errorf(process.InvalidArgument, "the argument %q is unknown or has the wrong type: see the tool's input schema", given[0].Name)
	}
	return process.JoinArgs(values[:count]...), nil
}
