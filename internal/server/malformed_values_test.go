package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A schema is the part of a JSON Schema that says how to make a value.
type schema struct {
	Type        any
	Title       string
	Enum        []any
	Properties  map[string]*schema
	Required    []string
	Items       *schema
	PrefixItems []*schema
	MinItems    int
}

func (s *schema) UnmarshalJSON(text []byte) error {
	if text[0] != '{' { // true, for any value
		return nil
	}
	type plain schema
	return json.Unmarshal(text, (*plain)(s))
}

func (s *schema) is(kind string) bool { return strings.Contains(fmt.Sprint(s.Type), kind) }

// plainText is no command, process, host or path that exists, and no odd text below is one either.
const plainText = "zq-plain"

// A generator makes the values of one process.
type generator struct {
	rand *rand.Rand
	// known has what some fields need for a call to get anywhere, such as a real id.
	known map[string]any
	// site is the only URL that may be asked for.
	site string
}

// valid returns a value that s accepts, with some of its optional keys.
func (g *generator) valid(field string, s *schema) any {
	switch value := g.known[field]; {
	case value != nil:
		return value
	case len(s.Enum) > 0:
		return s.Enum[g.rand.IntN(len(s.Enum))]
	case isURL(field):
		return g.site
	case s.is("string"):
		return plainText
	case s.is("integer"), s.is("number"):
		return 1.0
	case s.is("boolean"):
		return g.rand.IntN(2) == 0
	case s.is("array") && s.Items != nil:
		return []any{g.valid("", s.Items)}
	case s.Properties == nil:
		return map[string]any{"key": plainText}
	}
	object := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(s.Required, key) || g.rand.IntN(2) == 0 {
			object[key] = g.valid(key, s.Properties[key])
		}
	}
	return object
}

func isURL(field string) bool { return strings.HasSuffix(field, "url") }

// raw is JSON, or what fails to be, that is sent as it is.
type raw string

func text(value any) string {
	var parts []string
	switch value := value.(type) {
	case raw:
		return string(value)
	case []any:
		for _, item := range value {
			parts = append(parts, text(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, text(key)+":"+text(value[key]))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return string(encoded)
}

var (
	// oddTexts are as they stand between quotes. The last few are nearly ids, base64 and durations.
	oddTexts = []string{
		`zq\u0000zq`, ``, ` `, `\u0000`, `\ud800`, `zq\udc00\ud800`, "zq\xff", `zq\r\nzq\t\u001b`, `İß☕\ud83c\udf50\u202e`, `zq'\"\\%s%`, `zq{[(*?`, `zq:zq/zq.`,
		`{{vault:`, `7ZZZZZZZZZZZZZZZZZZZZZZZZZ`, `enE=zq=`, `-1s`, `9999999999h`,
	}
	oddNumbers = []raw{`9223372036854775807`, `0`, `-0`, `-1`, `0.5`, `1e-300`, `1e3`, `2147483648`, `9007199254740993`, `-9223372036854775808`, `18446744073709551616`, `1e308`, `1e999`}
	// otherTypes can stand for no text, unlike otherScalars among positional arguments.
	otherTypes   = []raw{`null`, `[]`, `{}`, `[null]`, `{"":null}`, nested(`[`, `]`, 990), nested(`{"a":`, `}`, 990), nested(`[`, `]`, 1100)}
	otherScalars = []raw{`true`, `-7.5`, `"` + plainText + `"`}
)

func nested(open, end string, depth int) raw {
	return raw(strings.Repeat(open, depth) + "0" + strings.Repeat(end, depth))
}

// long returns text that does not compress, so that it is too long for an index too.
func (g *generator) long(n int) string {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = 'a' + byte(g.rand.IntN(26))
	}
	return string(letters)
}

// mistyped returns values of other types.
func mistyped(field string) (values []any) {
	for _, value := range otherTypes {
		values = append(values, value)
	}
	for _, value := range otherScalars {
		if !isURL(field) {
			values = append(values, value)
		}
	}
	return values
}

// spoiled returns copies of value, each of the same type but with one thing wrong.
func (g *generator) spoiled(field string, value any) (values []any) {
	switch value := value.(type) {
	case string:
		prefix := ""
		if isURL(field) { // only its path changes, so that no other host is asked
			prefix = g.site + "/"
		}
		for _, odd := range append(oddTexts, g.long(200), g.long(4000), g.long(70_000)) {
			values = append(values, raw(`"`+prefix+odd+`"`))
		}
		for _, odd := range []string{`\u0000`, `\ud800`, ` `} { // a good value's prefix may be all that is checked
			if !isURL(field) {
				values = append(values, raw(strings.TrimSuffix(text(value), `"`)+odd+`"`))
			}
		}
	case float64:
		for _, odd := range oddNumbers {
			values = append(values, odd)
		}
	case bool:
		values = append(values, !value)
	case []any:
		values = append(values, []any{}, slices.Repeat(value, 2), slices.Repeat(value, 1500))
		for i, item := range value {
			for _, odd := range append(g.spoiled(field, item), mistyped(field)...) {
				values = append(values, slices.Replace(slices.Clone(value), i, i+1, odd))
			}
		}
	case map[string]any:
		values = misKeyed(value)
		for _, odd := range append(oddTexts, g.long(4000)) {
			values = append(values, withMember(value, `"`+odd+`":"`+plainText+`"`))
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			for _, odd := range append(g.spoiled(key, value[key]), mistyped(key)...) {
				values = append(values, with(value, key, odd))
			}
		}
	}
	return values
}

// misKeyed returns copies of object with a key that is unknown, missing or repeated.
func misKeyed(object map[string]any) []any {
	values := []any{map[string]any{}, with(object, plainText, 1.0)}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		without := maps.Clone(object)
		delete(without, key)
		values = append(values, without, withMember(object, text(key)+":"+text(object[key])))
	}
	return values
}

func with(object map[string]any, key string, value any) map[string]any {
	object = maps.Clone(object)
	object[key] = value
	return object
}

func withMember(object map[string]any, member string) raw {
	if len(object) > 0 {
		member += ","
	}
	return raw("{" + member + text(object)[1:])
}

// some returns n of the values, at random.
func (g *generator) some(n int, values []any) []any {
	g.rand.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values[:min(n, len(values))]
}

// variants returns about n wrong values for a field. Most keep its type, since only those get past a schema.
// The first of the spoiled ones is the likeliest to do harm, so it is never left out.
func (g *generator) variants(n int, field string, value any) []any {
	spoiled := g.spoiled(field, value)
	return slices.Concat(spoiled[:1], g.some(n, spoiled[1:]), g.some(max(1, n/4), mistyped(field)))
}

// rivals are fields that may not come with another, which is left out so that their own check is reached.
var rivals = map[string]string{
	"ref": "selector", "session_key": "session_id", "oauth": "api_key", "state": "patch", "messages": "text", "values": "value",
	"value_base64": "value", "content_base64": "content", "data_base64": "data",
}

// objectCalls returns the arguments of a good call and of bad ones, for a process that takes one object.
func (g *generator) objectCalls(n int, s *schema, always map[string]any) (good any, bad []any) {
	fields, base := slices.Sorted(maps.Keys(s.Properties)), map[string]any{}
	for _, field := range fields {
		if slices.Contains(s.Required, field) || always[field] != nil {
			base[field] = g.valid(field, s.Properties[field])
		}
	}
	for _, field := range fields {
		for _, odd := range g.variants(n, field, g.valid(field, s.Properties[field])) {
			call := with(base, field, odd)
			delete(call, rivals[field])
			bad = append(bad, call)
		}
	}
	whole := []any{[]any{base, base}, []any{nil}, []any{[]any{}}, []any{plainText}, raw(text(base)[1:]), g.valid("", s)}
	return base, slices.Concat(bad, g.some(n, misKeyed(base)), g.some(n, whole))
}

// positionalCalls is objectCalls for a process that takes a list.
func (g *generator) positionalCalls(n int, s *schema, always map[string]any) (good any, bad []any) {
	params, full, least := s.PrefixItems, []any{}, s.MinItems
	if s.Items != nil {
		params = append(params, s.Items)
	}
	for _, param := range params {
		if full = append(full, g.valid(param.Title, param)); always[param.Title] != nil {
			least = max(least, len(full))
		}
	}
	for i, param := range params {
		bad = append(bad, full[:i])
		for _, odd := range g.variants(n, param.Title, full[i]) {
			bad = append(bad, slices.Replace(slices.Clone(full[:max(i+1, least)]), i, i+1, odd))
		}
	}
	return full[:least], append(bad, full, slices.Concat(full, []any{nil}), slices.Concat(full, slices.Repeat([]any{plainText}, 1500)))
}
