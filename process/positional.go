package process

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"
)

const maxPositional = 100_000

// positional maps a list of arguments onto a struct's fields, in order. A last
// field that is a slice tagged `rest:""` takes all further arguments.
//
// It is as lenient as Yao, whose apps depend on that: further arguments and
// unknown keys are ignored, null stands for an optional argument, and text and
// numbers stand for each other, since a command line has only text.
type positional []param

type param struct {
	name           string
	index          []int
	optional, rest bool
	schema         *jsonschema.Schema
}

func positionalOf(t reflect.Type, object *jsonschema.Schema) (params positional) {
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if schema := object.Properties[name]; schema != nil {
			_, rest := field.Tag.Lookup("rest")
			params = append(params, param{name, field.Index, rest || !slices.Contains(object.Required, name), rest, schema})
		}
	}
	return params
}

// schema gives each argument's name as its title.
func (params positional) schema() *jsonschema.Schema {
	list := &jsonschema.Schema{Type: "array"}
	for i, p := range params {
		item := *p.schema
		if p.rest {
			item = *p.schema.Items
			list.Items = &item
		} else {
			list.PrefixItems = append(list.PrefixItems, &item)
		}
		item.Title, item.Description = p.name, p.schema.Description
		if !p.optional {
			list.MinItems = new(i + 1)
		}
	}
	return list
}

func (params positional) decode(args json.RawMessage, into reflect.Value) error {
	values := FirstArgs(args, maxPositional+1)
	if len(values) > maxPositional {
		return fmt.Errorf("there are more than the limit of %d: send a list instead", maxPositional)
	}
	for i, p := range params {
		field := into.FieldByIndex(p.index)
		switch {
		case i >= len(values) && !p.optional:
			return fmt.Errorf("argument %d is missing: it takes (%s)", i+1, params)
		case i >= len(values):
			return nil
		case p.rest:
			field.Set(reflect.MakeSlice(field.Type(), len(values)-i, len(values)-i))
			for j, v := range values[i:] {
				if err := decodeLoosely(v, field.Index(j)); err != nil {
					return fmt.Errorf("argument %d (%s) %w", i+j+1, p.name, err)
				}
			}
		case string(values[i]) == "null" && p.optional:
		default:
			if err := decodeLoosely(values[i], field); err != nil {
				return fmt.Errorf("argument %d (%s) %w", i+1, p.name, err)
			}
		}
	}
	return nil
}

func (params positional) String() string {
	names := make([]string, len(params))
	for i, p := range params {
		switch names[i] = p.name; {
		case p.rest:
			names[i] = "..." + p.name
		case p.optional:
			names[i] += "?"
		}
	}
	return strings.Join(names, ", ")
}

var looseOptions = jsonv2.JoinOptions(anyJSON...)

func decodeLoosely(v json.RawMessage, into reflect.Value) error {
	kind := into.Kind()
	if kind == reflect.Pointer {
		kind = into.Type().Elem().Kind()
	}
	switch scalar := reflect.Bool <= kind && kind <= reflect.Float64; {
	case string(v) == "null" && (scalar || kind == reflect.String):
		return fmt.Errorf("must be %s, not null", KindName(into.Type()))
	case kind == reflect.String && v[0] != '"' && v[0] != '{' && v[0] != '[':
		v = strconv.AppendQuote(nil, string(v))
	case scalar && v[0] == '"':
		v = v[1 : len(v)-1]
	}
	err := jsonv2.Unmarshal(v, into.Addr().Interface(), looseOptions)
	if e, ok := errors.AsType[*jsonv2.SemanticError](err); ok && e.JSONPointer != "" {
		return fmt.Errorf("is wrong: %w", decodeError(err))
	}
	if err != nil {
		return fmt.Errorf("must be %s", KindName(into.Type()))
	}
	return nil
}

// KindName says in JSON's terms what a value of type t looks like.
func KindName(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return KindName(t.Elem())
	case kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case t == reflect.TypeFor[[]byte]():
		return "bytes, or base64 text"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Struct, kind == reflect.Map:
		return "an object"
	case kind == reflect.Float32, kind == reflect.Float64:
		return "a number"
	}
	return "a whole number"
}
