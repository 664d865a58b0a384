package process

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// A shape is the schema of a Go type. Many processes share a type, and most are
// never called, so each is derived once and compiled only on first use.
type shape struct {
	schema   *jsonschema.Schema
	json     json.RawMessage
	compiled func() (*Schema, error)
}

var shapes sync.Map // of *shape, by reflect.Type

func shapeOf(t reflect.Type) (*shape, error) {
	if s, ok := shapes.Load(t); ok {
		return s.(*shape), nil
	}
	schema, err := schemaOf(t)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	s := &shape{schema, data, sync.OnceValues(func() (*Schema, error) { return CompileSchema(data) })}
	shapes.Store(t, s)
	return s, nil
}

func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[Result]():          {},
		reflect.TypeFor[Object]():          {Type: "object"},
		reflect.TypeFor[Nothing]():         {Type: "null"},
		reflect.TypeFor[[]byte]():          {Type: "string", ContentEncoding: "base64"},
	}
	findEnums(t, known, map[reflect.Type]bool{})
	return jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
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
