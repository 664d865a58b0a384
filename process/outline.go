package process

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// An outline is a schema that uses only the commonest keywords. It passes a right
// value in one reading, with no allocation. It never refuses one: whatever it does
// not pass goes to the validator, as does all that meets a nil outline.
type outline struct {
	types    []string // none means any
	min, max float64
	enum     []string
	// others is for the members that properties does not name.
	properties    map[string]*outline
	others, items *outline
	required      []string
}

var anything = func() *outline {
	o := &outline{min: math.Inf(-1), max: math.Inf(1)}
	o.others, o.items = o, o
	return o
}()

// outlineOf is given a valid schema of the default draft.
func outlineOf(schema any) *outline {
	keywords, ok := schema.(map[string]any)
	if !ok {
		if schema == true {
			return anything
		}
		return nil
	}
	o := *anything
	for keyword, v := range keywords {
		switch keyword {
		case "title", "description", "default", "examples", "contentEncoding":
		case "type":
			o.types, ok = texts(v)
		case "enum":
			o.enum, ok = texts(v)
		case "required":
			o.required, ok = texts(v)
		case "minimum":
			o.min, ok = v.(float64)
		case "maximum":
			o.max, ok = v.(float64)
		case "items":
			o.items = outlineOf(v)
		case "additionalProperties":
			o.others = outlineOf(v)
		case "properties":
			properties, _ := v.(map[string]any)
			o.properties = map[string]*outline{}
			for name, property := range properties {
				o.properties[name] = outlineOf(property)
			}
		default:
			ok = false
		}
		if !ok {
			return nil
		}
	}
	return &o
}

// texts reads a string, or a list of them.
func texts(v any) ([]string, bool) {
	list, ok := v.([]any)
	if !ok {
		list = []any{v}
	}
	all := make([]string, len(list))
	for i, item := range list {
		if all[i], ok = item.(string); !ok {
			return nil, false
		}
	}
	return all, true
}

func (o *outline) passes(raw []byte) bool {
	if o == nil {
		return false
	}
	dec := scan(raw)
	defer dec.close()
	return o.next(&dec.Decoder) && dec.InputOffset() == int64(len(raw))
}

func (o *outline) allows(kind string) bool { return o.types == nil || slices.Contains(o.types, kind) }

// next reads one value.
func (o *outline) next(dec *jsontext.Decoder) bool {
	kind := dec.PeekKind()
	switch {
	case o == nil, o.enum != nil && kind != '"':
		return false
	case kind == '{':
		return o.allows("object") && o.members(dec)
	case kind == '[':
		ok := o.allows("array") && step(dec)
		for ok && dec.PeekKind() != ']' {
			ok = o.items.next(dec)
		}
		return ok && step(dec)
	}
	v, err := dec.ReadValue()
	switch {
	case err != nil:
		return false
	case kind == '"':
		return o.allows("string") && (o.enum == nil || plain(v) && slices.Contains(o.enum, string(v[1:len(v)-1])))
	case kind == 'n':
		return o.allows("null")
	case kind != '0':
		return o.allows("boolean")
	}
	n, err := strconv.ParseFloat(string(v), 64)
	return err == nil && o.min <= n && n <= o.max && (o.allows("number") || o.allows("integer") && n == math.Trunc(n))
}

func (o *outline) members(dec *jsontext.Decoder) bool {
	ok, missing := step(dec), len(o.required)
	for ok && dec.PeekKind() != '}' {
		key, err := dec.ReadValue() // which refuses a repeated one
		if err != nil || !plain(key) {
			return false
		}
		key = key[1 : len(key)-1]
		if slices.Contains(o.required, string(key)) {
			missing--
		}
		member, named := o.properties[string(key)]
		if !named {
			member = o.others
		}
		ok = member.next(dec)
	}
	return ok && missing == 0 && step(dec)
}

func step(dec *jsontext.Decoder) bool {
	_, err := dec.ReadToken()
	return err == nil
}

// plain reports whether a JSON string is its text between quotes.
func plain(quoted []byte) bool { return bytes.IndexByte(quoted, '\\') < 0 }
