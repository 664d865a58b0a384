package template

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Members returns an object's values by key, or an array's by index, as slices of
// it. Any other value has none. The last of a repeated key wins, as in JavaScript.
func Members(value json.RawMessage) map[string]json.RawMessage {
	members := map[string]json.RawMessage{}
	dec := newDecoder(value)
	kind := dec.PeekKind()
	if _, err := dec.ReadToken(); err != nil || kind != '{' && kind != '[' {
		return members
	}
	for {
		key := strconv.Itoa(len(members))
		if kind == '{' {
			name, err := dec.ReadToken()
			if err != nil {
				return members
			}
			key = name.String()
		}
		v, err := dec.ReadValue()
		if err != nil { // also at the closing bracket
			return members
		}
		end := int(dec.InputOffset())
		members[key] = value[end-len(v) : end : end]
	}
}

func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), anyJSON...)
}
