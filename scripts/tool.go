package scripts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

// applyTool reads a function's .tool into its spec.
func applyTool(spec *process.Spec, server, name string, raw json.RawMessage) error {
	var tool struct {
		Description string          `json:"description"`
		Input       json.RawMessage `json:"input"`
		Output      json.RawMessage `json:"output"`
		Extra       jsontext.Value  `json:",embed"` //nolint:staticcheck // it does not know this option of JSON v2 yet
	}
	if jsonv2.Unmarshal(raw, &tool) != nil || raw[0] != '{' {
		return errors.New(`must be an object such as { description: "…", input: { type: "object" } }`)
	}
	var extra map[string]json.RawMessage
	_ = json.Unmarshal(tool.Extra, &extra) // it is an object or empty
	for key := range extra {
		// A misspelt input would leave the arguments unchecked.
		if known := []string{"title", "annotations", "icons", "_meta"}; !slices.Contains(known, key) {
			return fmt.Errorf("has the unknown key %q: use description, input, output, %s", key, strings.Join(known, ", "))
		}
	}
	var hints struct {
		ReadOnly bool `json:"readOnlyHint"`
	}
	_ = json.Unmarshal(extra["annotations"], &hints) // absent means not read-only
	spec.Doc, spec.ReadOnly = tool.Description, hints.ReadOnly
	spec.Tool = &process.Tool{Server: server, Name: name, Extra: json.RawMessage(tool.Extra)}
	var err error
	if spec.Input, err = objectSchema("input", json.RawMessage(cmp.Or(string(tool.Input), "{}"))); err == nil && tool.Output != nil {
		spec.Output, err = objectSchema("output", tool.Output)
	}
	return err
}

// objectSchema makes sure that a schema says "type": "object", as MCP clients insist.
func objectSchema(what string, raw json.RawMessage) (json.RawMessage, error) {
	var schema struct {
		Type any `json:"type"`
	}
	if jsonv2.Unmarshal(raw, &schema) != nil || raw[0] != '{' || schema.Type != nil && schema.Type != "object" {
		return nil, fmt.Errorf(`needs a JSON Schema with type "object" as its %s`, what)
	}
	switch {
	case schema.Type != nil:
		return raw, nil
	case len(raw) == 2:
		return json.RawMessage(`{"type":"object"}`), nil
	}
	return append(json.RawMessage(`{"type":"object",`), raw[1:]...), nil
}
