package typings

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A schema is the part of JSON Schema that a TypeScript type can express. What
// else a schema says is dropped, which only makes its type wider.
type schema struct {
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Type        json.RawMessage   `json:"type"`
	Const       json.RawMessage   `json:"const"`
	Enum        []json.RawMessage `json:"enum"`
	Encoding    string            `json:"contentEncoding"`
	Properties  properties        `json:"properties"`
	Required    []string          `json:"required"`
	Additional  json.RawMessage   `json:"additionalProperties"`
	Items       json.RawMessage   `json:"items"`
	PrefixItems []json.RawMessage `json:"prefixItems"`
	MinItems    int               `json:"minItems"`
	AnyOf       []json.RawMessage `json:"anyOf"`
	OneOf       []json.RawMessage `json:"oneOf"`
}

// properties keep the order that their author gave them.
type properties []property

type property struct {
	name   string
	schema schema
}

func (p *properties) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return dec.SkipValue()
	}
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != '}' {
		var name string
		var value json.RawMessage
		if err = jsonv2.UnmarshalDecode(dec, &name); err == nil {
			err = jsonv2.UnmarshalDecode(dec, &value)
		}
		*p = append(*p, property{name, parse(value)})
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// parse gives the empty schema, which is any, for what it cannot read.
func parse(raw json.RawMessage) (s schema) {
	if jsonv2.Unmarshal(raw, &s) != nil {
		return schema{}
	}
	return s
}

func (s schema) types() (types []string) {
	var one string
	if json.Unmarshal(s.Type, &one) == nil {
		return []string{one}
	}
	_ = json.Unmarshal(s.Type, &types) // none means any
	return types
}

// A writer renders schemas as TypeScript types.
type writer struct {
	// result drops the null that a Go list's schema allows, as none is ever returned.
	result bool
}

func (w writer) typeOf(s schema, indent string) string {
	var union []string
	for _, alternative := range slices.Concat(s.AnyOf, s.OneOf) {
		union = append(union, w.typeOf(parse(alternative), indent))
	}
	for _, value := range append(s.Enum, s.Const) {
		if value != nil {
			union = append(union, string(value))
		}
	}
	if types := s.types(); len(union) == 0 || len(s.Properties) > 0 {
		union = nil
		for _, t := range types {
			if t != "null" || !w.result || !slices.Contains(types, "array") {
				union = append(union, w.named(t, s, indent))
			}
		}
	}
	if len(union) == 0 || slices.Contains(union, "any") {
		return "any"
	}
	if len(union) > 1 && union[0] == "null" {
		union = append(union[1:], "null")
	}
	return strings.Join(slices.Compact(union), " | ")
}

func (w writer) named(t string, s schema, indent string) string {
	switch t {
	case "integer":
		return "number"
	case "number", "string", "boolean", "null":
		return t
	case "array":
		return listOf(w.typeOf(parse(s.Items), indent))
	case "object":
		return w.object(s, indent)
	}
	return "any"
}

func listOf(item string) string {
	if strings.Contains(item, " ") {
		return "Array<" + item + ">"
	}
	return item + "[]"
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

func (w writer) object(s schema, indent string) string {
	closed := string(s.Additional) == "false"
	if len(s.Properties) == 0 && closed {
		return "{}"
	}
	if len(s.Properties) == 0 {
		return "Record<string, " + w.typeOf(parse(s.Additional), indent) + ">"
	}
	var members, lines []string
	for _, p := range s.Properties {
		name := p.name
		if !identifier.MatchString(name) {
			name = quote(name)
		}
		if !slices.Contains(s.Required, p.name) {
			name += "?"
		}
		member := name + ": " + w.typeOf(p.schema, indent+"  ")
		members, lines = append(members, member), append(lines, comment(p.schema.Description, indent+"  ")+indent+"  "+member+"\n")
	}
	if block := strings.Join(lines, ""); strings.Contains(block, "/**") || len(block) > 80 {
		return "{\n" + block + indent + "}"
	}
	return "{ " + strings.Join(members, "; ") + " }"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func comment(text, indent string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "*/", `*\/`) + " */\n"
}
