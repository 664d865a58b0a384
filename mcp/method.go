package mcp

import (
	"encoding/json"

	"github.com/yaogate/yaogate/process"
)

// The methods that a server may answer besides those for tools.
const (
	ListResources = "resources/list"
	ListTemplates = "resources/templates/list"
	ReadResource  = "resources/read"
	// Subscribe is for a server that must be told to report a resource's updates.
	// It is called for each subscriber, and never undone.
	Subscribe   = "resources/subscribe"
	ListPrompts = "prompts/list"
	GetPrompt   = "prompts/get"
	Complete    = "completion/complete"
)

const (
	anyParams = `{"type":"object"}`
	uriParams = `{"type":"object","required":["uri"],"properties":{"uri":{"type":"string"}}}`
)

var methods = map[string]struct{ name, doc, input string }{
	ListResources: {"resources.List", "List the resources", anyParams},
	ListTemplates: {"resources.Templates", "List the resource templates", anyParams},
	ReadResource:  {"resources.Read", "Read a resource", uriParams},
	Subscribe:     {"resources.Subscribe", "Ask for updates to a resource", uriParams},
	ListPrompts:   {"prompts.List", "List the prompts", anyParams},
	GetPrompt: {"prompts.Get", "Fill in a prompt",
		`{"type":"object","required":["name"],"properties":{"name":{"type":"string"},"arguments":{"type":"object"}}}`},
	Complete: {"completion.Complete", "Suggest values for an argument of a prompt or template",
		`{"type":"object","required":["ref","argument"],"properties":{"ref":{"type":"object"},"argument":{"type":"object"},"context":{"type":"object"}}}`},
}

// MethodSpec describes the process that answers one of these methods for server.
// Clients are told that a list has changed when its process is replaced, unless
// the new one has the same Tool.Extra, which may stand for the list's version.
func MethodSpec(server, method string) process.Spec {
	m := methods[method]
	tool := &process.Tool{Server: server, Name: m.name, Method: method}
	return process.Spec{
		Name: tool.ProcessName(), Doc: m.doc + " of the MCP server " + server + ".",
		Input: json.RawMessage(m.input), ReadOnly: true, Tool: tool,
	}
}
