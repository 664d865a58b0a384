// Package template fills the {{path}} and ?:path templates of Yao's files.
package template

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/rawjson"
)

var (
	// anyJSON accepts all that JSON.parse does.
	anyJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	// A ?:path has no end mark, so it stops at the first character that a path
	// rarely has. The first choice passes over a regular expression's (?:group).
	placeholder = regexp.MustCompile(`\(\?:[^$]|\{\{\s*([^\s{}]+)\s*\}\}|\?:([$\pL\pN_](?:[$\pL\pM\pN_]|[.-][$\pL\pN_]|\[\d+\])*)`)
)

// Bind returns tmpl with the templates in its strings filled from data, whose
// keys begin the paths. A string that is one template becomes the value itself,
// or null if there is none. Among other text a string goes in as it is, null and
// a missing value as nothing, and any other value as JSON.
//
// Keys are not templates, and nothing that came from data is expanded. Each value
// of data is valid JSON or empty. A tmpl that is not JSON is returned as it is.
func Bind(tmpl json.RawMessage, data map[string]json.RawMessage) json.RawMessage {
	src := jsontext.Value(slices.Clone(tmpl))
	if src.Compact(anyJSON...) != nil {
		return tmpl
	}
	var out []byte
	copied := 0
	for dec := rawjson.NewDecoder(src); ; {
		token, err := dec.ReadToken()
		if err != nil {
			return append(out, src[copied:]...)
		}
		if token.Kind() != '"' {
			continue
		}
		// Between two strings there is no quote.
		start, end := copied+bytes.IndexByte(src[copied:], '"'), int(dec.InputOffset())
		value := json.RawMessage(src[start:end])
		if isKey := end < len(src) && src[end] == ':'; !isKey {
			value = fill(value, token.String(), data)
		}
		out, copied = append(append(out, src[copied:start]...), value...), end
	}
}

// fill returns what a JSON string, which stands for text, becomes.
func fill(literal json.RawMessage, text string, data map[string]json.RawMessage) json.RawMessage {
	out, copied := []byte{'"'}, 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		if start < 0 {
			continue
		}
		value := lookup(data, text[start:end])
		if m[0] == 0 && m[1] == len(text) {
			return value
		}
		out, copied = appendText(out, text[copied:m[0]]), m[1]
		switch value[0] {
		case 'n':
		case '"':
			out = append(out, value[1:len(value)-1]...)
		default:
			out = appendText(out, string(value))
		}
	}
	if copied == 0 {
		return literal
	}
	return append(appendText(out, text[copied:]), '"')
}

func appendText(out []byte, text string) []byte {
	quoted := rawjson.Quote(text)
	return append(out, quoted[1:len(quoted)-1]...)
}

// lookup follows a path such as a.b[0].c, in which [0] and .0 are alike.
func lookup(data map[string]json.RawMessage, path string) json.RawMessage {
	value, rest := step(data, path)
	for rest != "" && len(value) > 0 {
		value, rest = step(Members(value), strings.TrimPrefix(rest, "."))
	}
	if value = bytes.TrimSpace(value); len(value) == 0 {
		return json.RawMessage("null")
	}
	return value
}

// step takes the shortest key that path starts with. So a key may hold dots, but
// "a.b" never stands in for a member of "a".
func step(members map[string]json.RawMessage, path string) (value json.RawMessage, rest string) {
	if key, rest, closed := strings.Cut(path, "]"); closed && path[0] == '[' {
		return members[key[1:]], rest
	}
	for end := 1; end <= len(path); end++ {
		if end < len(path) && path[end] != '.' && path[end] != '[' {
			continue
		}
		if value, ok := members[path[:end]]; ok {
			return value, path[end:]
		}
	}
	return nil, ""
}

// Members returns an object's values by key, or an array's by index, as slices of
// it. Any other value has none. The last of a repeated key wins, as in JavaScript.
func Members(value json.RawMessage) map[string]json.RawMessage {
	members := map[string]json.RawMessage{}
	for key, member := range rawjson.Each(value) {
		if key == nil {
			members[strconv.Itoa(len(members))] = member
		} else {
			members[rawjson.Text(key)] = member
		}
	}
	return members
}
