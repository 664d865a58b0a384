package mcp

import (
	"encoding/json"

	"github.com/yaogate/yaogate/process"
)

// newTool encodes p as an entry of tools/list.
func newTool(name string, p *process.Process) *tool {
	t := &tool{name: name, process: p}
	def := object{{"name", quote(name)}}
	if p.Doc != "" {
		def.set("description", quote(p.Doc))
	}
	def.set("inputSchema", json.RawMessage(`{"type":"object"}`))
	if p.Input != nil {
		def.set("inputSchema", p.Input)
	}
	// One output schema of another type makes a strict client drop the whole list.
	if t.structured = string(parseObject(p.Output).get("type")) == `"object"`; t.structured {
		def.set("outputSchema", p.Output)
	}
	for _, m := range parseObject(p.Tool.Extra) {
		if def.get(m.name) == nil {
			def = append(def, m)
		}
	}
	if p.ReadOnly {
		annotations := parseObject(def.get("annotations"))
		annotations.set("readOnlyHint", json.RawMessage("true"))
		def.set("annotations", annotations.encode())
	}
	t.definition = def.encode()
	return t
}
