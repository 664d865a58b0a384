package mcp

import (
	"encoding/json"
	"hash/crc64"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// A tool is a process under the name that it has in one toolset.
type tool struct {
	process.Tool
	process *process.Process
	// target is its name in the registry, and listed its name in the toolset.
	target, listed string
	input, output  json.RawMessage
	// spelled says that only a scope that spells out its family is offered it.
	spelled bool
	// positions turns the arguments into a list, for a process that takes one.
	positions  *positions
	definition json.RawMessage
	version    uint64
}

func newTool(p *process.Process) tool {
	t := tool{Tool: *p.Tool, process: p, target: p.Tool.ProcessName(), input: p.Input}
	// One output schema of another type makes a strict client drop the whole list.
	if rawjson.Text(rawjson.Find(p.Output, "type")) == "object" {
		t.output = p.Output
	}
	return t
}

func (t *tool) offeredTo(c process.Caller) bool {
	return (!t.spelled || c.Scopes.Spells(t.target)) && c.MayRun(t.process)
}

// listedFor reports whether c, which is offered t, also finds it in its list.
func (t *tool) listedFor(c process.Caller) bool {
	return !t.process.Unlisted || slices.ContainsFunc(c.Scopes.Names(), func(scope string) bool {
		return shows(strings.TrimPrefix(scope, "process:"), t.process)
	})
}

// shows reports whether pattern puts p before a model. An unlisted process takes more than its family's name.
func shows(pattern string, p *process.Process) bool {
	return p.Matches(pattern) && (!p.Unlisted || pattern != "*" && !strings.HasSuffix(pattern, ".*"))
}

// named returns a copy of t with its entry for tools/list.
func (t tool) named(name string, merged bool) *tool {
	def := rawjson.Object{}.With("name", rawjson.Quote(name))
	if t.process.Doc != "" {
		def = def.With("description", rawjson.Quote(t.process.Doc))
	}
	if t.input == nil {
		t.input = json.RawMessage(anyParams)
	}
	if def = def.With("inputSchema", t.input); t.output != nil {
		def = def.With("outputSchema", t.output)
	}
	for _, m := range rawjson.Parse(t.Extra) {
		// An output schema that newTool refused may spoil its own server's list, but no other's.
		if def.Get(m.Name) == nil && (!merged || m.Name != "outputSchema") {
			def = append(def, m)
		}
	}
	if t.process.ReadOnly {
		def = def.With("annotations", rawjson.Parse(def.Get("annotations")).With("readOnlyHint", json.RawMessage("true")).Encode())
	}
	t.listed, t.definition = name, def.Encode()
	t.version = checksum(t.definition)
	return &t
}

func checksum(data []byte) uint64 { return crc64.Checksum(data, crc64.MakeTable(crc64.ECMA)) }
