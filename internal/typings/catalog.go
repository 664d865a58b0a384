package typings

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/yaogate/yaogate/process"
)

type catalogEntry struct {
	Description string            `json:"description"`
	Positional  bool              `json:"positional,omitzero"`
	Streams     bool              `json:"streams,omitzero"`
	ReadOnly    bool              `json:"read_only,omitzero"`
	Input       map[string]string `json:"input,omitzero"`
	Output      map[string]string `json:"output,omitzero"`
}

// Catalog describes processes as one JSON Schema document. Their schemas are named
// under $defs, where code generators look for types.
func Catalog(processes []*process.Process) ([]byte, error) {
	entries, defs := map[string]catalogEntry{}, map[string]json.RawMessage{}
	var clash error
	define := func(name string, schema json.RawMessage) map[string]string {
		if schema == nil {
			return nil
		}
		if defs[name] != nil {
			clash = fmt.Errorf("two processes have a type named %s: rename one", name)
		}
		ref := "#/$defs/" + name
		defs[name] = bytes.ReplaceAll(schema, []byte(`"$ref":"#`), []byte(`"$ref":"`+ref))
		return map[string]string{"$ref": ref}
	}
	for _, p := range processes {
		name := typeName(p.Name)
		entries[p.Name] = catalogEntry{p.Doc, p.Positional, p.Streams, p.ReadOnly, define(name+"Input", p.Input), define(name+"Output", p.Output)}
	}
	if clash != nil {
		return nil, clash
	}
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	err := enc.Encode(map[string]any{"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": defs, "processes": entries})
	return out.Bytes(), err
}

// typeName turns llm.CONNECTOR.Chat into LlmConnectorChat.
func typeName(process string) (name string) {
	for segment := range strings.SplitSeq(process, ".") {
		if segment == strings.ToUpper(segment) {
			segment = strings.ToLower(segment)
		}
		name += strings.ToUpper(segment[:1]) + segment[1:]
	}
	return name
}
