package mcp

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

// An object is a JSON object whose members keep their order and their bytes.
type object []member

type member struct {
	name  string
	value json.RawMessage
}

func newDecoder(raw []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// parseObject returns no members for what is not an object.
func parseObject(raw []byte) object {
	dec := newDecoder(raw)
	if open, err := dec.ReadToken(); err != nil || open.Kind() != '{' {
		return nil
	}
	var o object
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
		o = append(o, member{name, bytes.Clone(value)})
	}
	return o
}

func (o object) index(name string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.name == name })
}

func (o object) get(name string) json.RawMessage {
	if i := o.index(name); i >= 0 {
		return o[i].value
	}
	return nil
}

func (o *object) set(name string, value json.RawMessage) {
	if i := o.index(name); i >= 0 {
		(*o)[i].value = value
	} else {
		*o = append(*o, member{name, value})
	}
}

func (o object) encode() json.RawMessage {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(appendQuoted(out, m.name), ':'), m.value...)
	}
	return append(out, '}')
}

func quote(s string) json.RawMessage { return appendQuoted(nil, s) }

func appendQuoted[T ~string | ~[]byte](dst []byte, s T) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // what is not UTF-8 has become U+FFFD
	return dst
}

// wellFormed reports whether the pipeline would take args as far as the schema.
func wellFormed(args []byte) bool {
	for dec := newDecoder(args); ; {
		if _, err := dec.ReadToken(); err != nil || dec.StackDepth() > process.MaxDepth+1 {
			return false
		}
		if dec.StackDepth() == 0 {
			return int(dec.InputOffset()) == len(args) && utf8.Valid(args)
		}
	}
}
