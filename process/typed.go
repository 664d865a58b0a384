package process

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// An Enum is a string type with a fixed set of values, which its schema lists.
type Enum interface{ Values() []string }

// Register adds a built-in that takes one object. In and Out give its schemas:
// a field is required unless it is tagged omitzero or omitempty, and its
// jsonschema tag is its description.
func Register[In, Out any](r *Registry, spec Spec, fn func(context.Context, In) (Out, error)) error {
	var err error
	if spec.Input, err = schemaOf(reflect.TypeFor[In]()); err != nil {
		return fmt.Errorf("input of %s: %w", spec.Name, err)
	}
	if spec.Output, err = schemaOf(reflect.TypeFor[Out]()); err != nil {
		return fmt.Errorf("output of %s: %w", spec.Name, err)
	}
	p, err := New(spec, func(ctx context.Context, call *Call) (Result, error) {
		var in In
		if err := jsonv2.Unmarshal(call.input, &in, jsontext.AllowInvalidUTF8(true)); err != nil {
			return Result{}, Errorf(InvalidArgument, "invalid arguments for %s: %v", spec.Name, decodeError(err))
		}
		out, err := fn(ctx, in)
		if err != nil {
			return Result{}, err
		}
		data, err := Marshal(out)
		_, isBytes := any(out).([]byte)
		return Result{JSON: data, Bytes: isBytes}, err
	})
	if err != nil {
		return err
	}
	p.oneArg = true
	return r.Add(p)
}

var marshalOptions = jsonv2.JoinOptions(
	jsonv2.Deterministic(true),
	jsontext.AllowInvalidUTF8(true),
	jsontext.AllowDuplicateNames(true),
	jsontext.PreserveRawStrings(true),
)

// Marshal encodes v as built-ins do: a nil slice is [], bytes that are not
// UTF-8 become U+FFFD, and raw JSON keeps its key order and its digits.
func Marshal(v any) (json.RawMessage, error) { return jsonv2.Marshal(v, marshalOptions) }

func schemaOf(t reflect.Type) (json.RawMessage, error) {
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[[]byte]():          {Type: "string", ContentEncoding: "base64"},
	}
	findEnums(t, known, map[reflect.Type]bool{})
	s, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		return nil, err
	}
	return json.Marshal(s)
}

func findEnums(t reflect.Type, known map[reflect.Type]*jsonschema.Schema, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.String:
		if enum, ok := reflect.TypeAssert[Enum](reflect.Zero(t)); ok {
			known[t] = &jsonschema.Schema{Type: "string"}
			for _, v := range enum.Values() {
				known[t].Enum = append(known[t].Enum, v)
			}
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		findEnums(t.Elem(), known, seen)
	case reflect.Struct:
		for field := range t.Fields() {
			findEnums(field.Type, known, seen)
		}
	default:
	}
}
