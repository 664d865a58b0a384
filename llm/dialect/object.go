// Package dialect speaks the OpenAI and Anthropic chat formats, and translates
// each into the other. It does no I/O.
package dialect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

const (
	maxMembers = 1000
	// Past fewMembers, a repeated name is looked for in a set.
	fewMembers = 16
	// maxTokens bounds a translation, in which a part takes far more memory than its text.
	maxTokens = 1_000_000
)

// lenient reads all that JSON.parse does.
var lenient = jsonv2.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// An Object is a JSON object whose members stay as they were written, in order.
// Names ignore case, because some providers' parsers do.
type Object []Member

// A Member is one name and its value.
type Member struct {
	Name  string
	Value json.RawMessage
}

// ParseObject splits raw, whose bytes the values share. It refuses a repeated
// name, as we and a provider might each read a different one.
func ParseObject(raw []byte) (o Object, err error) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(raw), lenient)
	if token, err := dec.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	var seen map[string]bool
	for dec.PeekKind() != '}' {
		token, err := dec.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		if len(o) == fewMembers {
			seen = map[string]bool{}
		}
		for i := len(seen); seen != nil && i < len(o); i++ {
			seen[fold(o[i].Name)] = true
		}
		if seen == nil && o.index(name) >= 0 || seen != nil && seen[fold(name)] || len(o) >= maxMembers {
			return nil, fmt.Errorf("the key %.60q is repeated, or there are over %d keys", name, maxMembers)
		}
		value, err := dec.ReadValue()
		if err != nil {
			return nil, err
		}
		end := int(dec.InputOffset())
		o = append(o, Member{name, raw[end-len(value) : end : end]})
	}
	return o, nil
}

func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// UnmarshalJSON lets an Object be a field. null is no members.
func (o *Object) UnmarshalJSON(raw []byte) (err error) {
	if *o = nil; string(raw) != "null" {
		*o, err = ParseObject(slices.Clone(raw))
	}
	return err
}

// MarshalJSON lets an Object be a field.
func (o Object) MarshalJSON() ([]byte, error) { return o.JSON(), nil }

// JSON writes the object.
func (o Object) JSON() []byte {
	size := 2
	for _, m := range o {
		size += len(m.Name) + len(m.Value) + 4
	}
	out := append(make([]byte, 0, size), '{')
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out, _ = jsontext.AppendQuote(out, m.Name) // it mends what is not UTF-8
		out = append(append(out, ':'), m.Value...)
	}
	return append(out, '}')
}

func (o Object) index(name string) int {
	return slices.IndexFunc(o, func(m Member) bool { return strings.EqualFold(m.Name, name) })
}

// Get returns a member's value, or nil if it is absent or null.
func (o Object) Get(name string) json.RawMessage {
	if i := o.index(name); i >= 0 && string(o[i].Value) != "null" {
		return o[i].Value
	}
	return nil
}

// Field returns a member as a T, or T's zero if it is absent or of another type.
func Field[T any](o Object, name string) (v T) {
	if raw := o.Get(name); raw != nil && jsonv2.Unmarshal(raw, &v, lenient) != nil {
		var zero T
		return zero
	}
	return v
}

// Text returns a member that is a string, or "".
func (o Object) Text(name string) string { return Field[string](o, name) }

// Set replaces or adds a member.
func (o *Object) Set(name string, value any) {
	raw, isRaw := value.(json.RawMessage)
	if !isRaw || raw == nil {
		raw = encode(value)
	}
	if i := o.index(name); i >= 0 {
		(*o)[i] = Member{name, raw}
	} else {
		*o = append(*o, Member{name, raw})
	}
}

// Fill sets those members of from that o lacks.
func (o *Object) Fill(from Object) {
	for _, m := range from {
		if o.Get(m.Name) == nil {
			o.Set(m.Name, m.Value)
		}
	}
}

// Only returns the named members that are not null.
func (o Object) Only(names ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return !slices.Contains(names, m.Name) || string(m.Value) == "null" })
}

// Without returns the other members.
func (o Object) Without(names ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, m.Name) })
	})
}

// Pairs builds an object from names and values in turn.
func Pairs(pairs ...any) (o Object) {
	for i := 0; i < len(pairs); i += 2 {
		o.Set(pairs[i].(string), pairs[i+1])
	}
	return o
}

// encode is for our own values, which always encode.
func encode(v any) json.RawMessage {
	raw, _ := process.Marshal(v)
	return raw
}

// checkSize refuses a request that has too many parts to translate.
func checkSize(request Object) error {
	tokens := 0
	for _, m := range request {
		for dec := jsontext.NewDecoder(bytes.NewBuffer(m.Value), lenient); ; tokens++ {
			if _, err := dec.ReadToken(); err != nil {
				break
			}
			if tokens >= maxTokens {
				return invalid("the request has too many parts to translate: the limit is %d JSON keys, values and brackets", maxTokens)
			}
		}
	}
	return nil
}

// objects reads a list of objects of a request.
func objects(o Object, name string) (list []Object, err error) {
	if raw := o.Get(name); raw != nil && jsonv2.Unmarshal(raw, &list, lenient) != nil {
		return nil, invalid("%s must be a list of objects, with no key repeated", name)
	}
	return list, nil
}

// parts reads content that is either text or a list of parts, which both
// dialects write as {"type": "text", "text": …}.
func parts(o Object, name string) ([]Object, error) {
	if raw := o.Get(name); raw != nil && raw[0] == '"' {
		return []Object{Pairs("type", "text", "text", raw)}, nil
	}
	return objects(o, name)
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}
