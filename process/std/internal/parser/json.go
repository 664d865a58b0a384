package parser

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/kaptinlin/jsonrepair"
	"github.com/tailscale/hujson"

	"github.com/yaogate/yaogate/process"
)

// fenced is a Markdown code block, as models write one: among prose, or cut off.
var fenced = regexp.MustCompile("(?s)^[^{[]*?```[a-zA-Z]*\\s(.*?)(?:\\n```.*|```\\s*)?$")

func repair(text []byte) ([]byte, error) {
	if match := fenced.FindSubmatch(text); match != nil {
		text = match[1]
	}
	// Comments and trailing commas need no guessing, which can alter a string.
	if exact, err := hujson.Standardize(append(slices.Clone(text), '\n')); err == nil {
		return exact, nil
	}
	guess, err := jsonrepair.Repair(string(text))
	if err != nil {
		return nil, process.Errorf(process.InvalidArgument, "the text is too far from JSON to repair: %v", err)
	}
	return []byte(guess), nil
}

// validate gives a broken schema as a fault of the value, as Yao does.
func validate(value, schema []byte) ([]byte, error) {
	var text string
	if schema[0] == '"' && json.Unmarshal(schema, &text) == nil {
		schema = []byte(text)
	}
	compiled, err := process.CompileSchema(schema)
	if err != nil {
		return process.Marshal("the schema is not valid: " + err.Error())
	}
	if err := compiled.Check(value); err != nil {
		return process.Marshal(err.Error())
	}
	return []byte("null"), nil
}
