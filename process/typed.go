package process

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An Enum is a string type with a fixed set of values, which its schema lists.
type Enum interface{ Values() []string }

// Nothing is the output of a process that returns null.
type Nothing struct{}

// MarshalJSON gives null.
func (Nothing) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// An Object is an output that is already a JSON object, with its keys in order.
type Object json.RawMessage

// MarshalJSON gives o as it is.
func (o Object) MarshalJSON() ([]byte, error) { return o, nil }

// Register adds a built-in that takes one object. In and Out give its schemas:
// a field is required unless it is tagged omitzero or omitempty, and its
// jsonschema tag is its description. With spec.Positional, In's fields are the
// arguments instead, in order; see positional. A field of In or Out that is
// tagged audit:"note" goes into the call's record.
func Register[In, Out any](r *Registry, spec Spec, fn func(context.Context, In) (Out, error)) error {
	p, err := Typed(spec, fn)
	if err != nil {
		return err
	}
	return r.Add(p)
}

// Typed builds the process that Register adds.
func Typed[In, Out any](spec Spec, fn func(context.Context, In) (Out, error)) (*Process, error) {
	output, err := shapeOf(reflect.TypeFor[Out]())
	if err != nil {
		return nil, fmt.Errorf("output of %s: %w", spec.Name, err)
	}
	input, err := shapeOf(reflect.TypeFor[In]())
	if err != nil {
		return nil, fmt.Errorf("input of %s: %w", spec.Name, err)
	}
	decode := func(call *Call, in *In) error {
		return decodeError(jsonv2.Unmarshal(call.input, in, jsontext.AllowInvalidUTF8(true)))
	}
	spec.Input, spec.Output = input.json, output.json
	if spec.Positional {
		params := positionalOf(reflect.TypeFor[In](), input.schema)
		if spec.Input, err = json.Marshal(params.schema()); err != nil {
			return nil, err
		}
		decode = func(call *Call, in *In) error { return params.decode(call.Args, reflect.ValueOf(in).Elem()) }
	}
	auditedIn, auditedOut := auditedOf(reflect.TypeFor[In]()), auditedOf(reflect.TypeFor[Out]())
	_, paged := any((*In)(nil)).(pager)
	p := unchecked(spec, func(ctx context.Context, call *Call) (Result, error) {
		var in In
		if err := decode(call, &in); err != nil {
			return Result{}, Errorf(InvalidArgument, "invalid arguments for %s: %v", spec.Name, err)
		}
		if paged {
			if err := any(&in).(pager).checkPage(); err != nil {
				return Result{}, err
			}
		}
		if len(auditedIn) > 0 {
			auditedIn.note(call, in)
		}
		out, err := fn(ctx, in)
		if err != nil {
			return Result{}, err
		}
		if len(auditedOut) > 0 {
			auditedOut.note(call, out)
		}
		if res, ok := any(out).(Result); ok {
			return res, nil
		}
		data, err := Marshal(out)
		_, isBytes := any(out).([]byte)
		return Result{JSON: data, Bytes: isBytes}, err
	})
	if p.oneArg = true; !spec.Positional {
		p.input = input.compiled
	}
	return p, nil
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
