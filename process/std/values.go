package std

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

const maxItems = 1_000_000

var errTooMany = process.Errorf(process.ResourceExhausted, "the list is over the limit of %d items: send a part at a time", maxItems)

// A list keeps one item over the limit at most, as each costs far more than its text.
type list []json.RawMessage

func (l *list) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' && string(raw) != "null" {
		return invalid("not a list")
	}
	for _, item := range contents(bytes.Clone(raw)) {
		if *l = append(*l, item); len(*l) > maxItems {
			break
		}
	}
	return nil
}

func newDecoder(raw []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// contents gives a valid object's keys and values, or a list's values, as slices of raw.
func contents(raw json.RawMessage) iter.Seq2[json.RawMessage, json.RawMessage] {
	return func(yield func(key, value json.RawMessage) bool) {
		dec := newDecoder(raw)
		next := func() json.RawMessage {
			v, _ := dec.ReadValue() // nil at the end
			return raw[int(dec.InputOffset())-len(v) : dec.InputOffset()]
		}
		_, _ = dec.ReadToken() // raw is valid
		for kind := dec.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = dec.PeekKind() {
			var key json.RawMessage
			if raw[0] == '{' {
				key = next()
			}
			if !yield(key, next()) {
				return
			}
		}
	}
}

func unquote(raw json.RawMessage) string {
	text, _ := jsontext.AppendUnquote(nil, raw) // half a surrogate pair becomes U+FFFD
	return string(text)
}

// textOf gives a string as it is, nothing for null, and any other value as JSON.
func textOf(raw json.RawMessage) string {
	switch {
	case len(raw) == 0 || raw[0] == 'n':
		return ""
	case raw[0] == '"':
		return unquote(raw)
	case raw[0] == '{' || raw[0] == '[':
		raw, _ = process.Marshal(raw) // it is valid
	}
	return string(raw)
}
