// Package rawjson reads and edits JSON, and leaves the rest of its text as it is.
package rawjson

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// An Object is a JSON object whose members keep their order and their bytes.
type Object []Member

// A Member is one name and its value.
type Member struct {
	Name  string
	Value json.RawMessage
}

// NewDecoder accepts all that JSON.parse does.
func NewDecoder(raw []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Parse returns values that are slices of raw, and none for what is not an object.
func Parse(raw []byte) Object {
	dec := NewDecoder(raw)
	if open, err := dec.ReadToken(); err != nil || open.Kind() != '{' {
		return nil
	}
	var o Object
	for dec.PeekKind() == '"' {
		token, err := dec.ReadToken()
		if err != nil {
			return nil
		}
		name := token.String()
		value, err := dec.ReadValue()
		if err != nil {
			return nil
		}
		end := int(dec.InputOffset())
		o = append(o, Member{name, raw[end-len(value) : end : end]})
	}
	return o
}

// Each yields an object's keys and values, or a list's values with a nil key, as
// slices of raw, which is valid. It yields nothing for any other value.
func Each(raw json.RawMessage) iter.Seq2[json.RawMessage, json.RawMessage] {
	return func(yield func(key, value json.RawMessage) bool) {
		dec := NewDecoder(raw)
		next := func() json.RawMessage {
			v, _ := dec.ReadValue() // empty only if raw is not valid
			end := int(dec.InputOffset())
			return raw[end-len(v) : end : end]
		}
		open, _ := dec.ReadToken()
		outer := open.Kind()
		if outer != '{' && outer != '[' {
			return
		}
		for kind := dec.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = dec.PeekKind() {
			var key json.RawMessage
			if outer == '{' {
				key = next()
			}
			if value := next(); len(value) == 0 || !yield(key, value) {
				return
			}
		}
	}
}

// Find follows a path of names into raw, and returns nil if it leads nowhere.
func Find(raw json.RawMessage, path ...string) json.RawMessage {
	for _, name := range path {
		raw = Parse(raw).Get(name)
	}
	return raw
}

func (o Object) index(name string) int {
	return slices.IndexFunc(o, func(m Member) bool { return m.Name == name })
}

// Get returns nil for a missing member.
func (o Object) Get(name string) json.RawMessage {
	if i := o.index(name); i >= 0 {
		return o[i].Value
	}
	return nil
}

// With sets a member. Like append, it may change o.
func (o Object) With(name string, value json.RawMessage) Object {
	if i := o.index(name); i >= 0 {
		o[i].Value = value
		return o
	}
	return append(o, Member{name, value})
}

// Without removes members. It may change o.
func (o Object) Without(names ...string) Object {
	return slices.DeleteFunc(o, func(m Member) bool { return slices.Contains(names, m.Name) })
}

// Encode returns o as JSON.
func (o Object) Encode() json.RawMessage {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(AppendQuoted(out, m.Name), ':'), m.Value...)
	}
	return append(out, '}')
}

// One returns an object with one member.
func One(name string, value json.RawMessage) json.RawMessage { return Object{{name, value}}.Encode() }

// Text returns what a JSON string stands for, or "" for any other value.
func Text(value json.RawMessage) string {
	text, _ := jsontext.AppendUnquote(nil, value) // what is not UTF-8 has become U+FFFD
	return string(text)
}

// Plain returns what a JSON string stands for, and any other value's JSON.
func Plain(value json.RawMessage) string {
	if bytes.HasPrefix(value, []byte(`"`)) {
		return Text(value)
	}
	return string(value)
}

// Quote returns s as a JSON string.
func Quote(s string) json.RawMessage { return AppendQuoted(nil, s) }

// AppendQuoted appends s as a JSON string.
func AppendQuoted[T ~string | ~[]byte](dst []byte, s T) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // what is not UTF-8 has become U+FFFD
	return dst
}

// AsText returns a JSON string as it is, and any other value's JSON as a string.
func AsText(value json.RawMessage) json.RawMessage {
	if value[0] == '"' {
		return value
	}
	return AppendQuoted(nil, value)
}
