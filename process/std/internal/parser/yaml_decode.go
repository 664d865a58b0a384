package parser

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/yaogate/yaogate/process"
)

// maxYAMLValues counts a value again for each alias that leads to it.
const maxYAMLValues = 1_000_000

func decodeYAML(text []byte, limit int) ([]byte, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	var doc, second yaml.Node
	if err = loader.Load(&doc); errors.Is(err, io.EOF) {
		return []byte("null"), nil
	}
	if err == nil {
		err = loader.Load(&second)
	}
	switch {
	case err == nil:
		return nil, faultAt(&second, "a second document starts: split the text at each ---")
	case !errors.Is(err, io.EOF):
		return nil, process.Errorf(process.InvalidArgument, "the text is not valid YAML: %v", err)
	}
	w := &jsonWriter{limit: limit}
	err = w.value(doc.Content[0], 0)
	return w.out, err
}

func faultAt(n *yaml.Node, format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, "line %d of the YAML: %s", n.Line, fmt.Sprintf(format, args...))
}

// A jsonWriter goes from nodes, as a Go map would lose the order of keys.
type jsonWriter struct {
	out           []byte
	values, limit int
}

// visit charges for n, and returns what it stands for.
func (w *jsonWriter) visit(n *yaml.Node, depth int) (*yaml.Node, error) {
	switch w.values++; {
	case w.values > maxYAMLValues:
		return nil, process.Errorf(process.ResourceExhausted, "the YAML expands to more than the limit of %d values: use fewer aliases, or split it", maxYAMLValues)
	case len(w.out) > w.limit:
		return nil, TooLarge(w.limit)
	case depth > process.MaxDepth:
		return nil, faultAt(n, "it is nested deeper than the limit of %d levels: look for an alias inside its own anchor", process.MaxDepth)
	case n.Kind == yaml.AliasNode:
		return n.Alias, nil
	}
	return n, nil
}

func (w *jsonWriter) value(n *yaml.Node, depth int) error {
	n, err := w.visit(n, depth)
	if err != nil {
		return err
	}
	switch n.Kind {
	case yaml.SequenceNode:
		w.out = append(w.out, '[')
		for _, item := range n.Content {
			if err := w.value(item, depth+1); err != nil {
				return err
			}
			w.out = append(w.out, ',')
		}
		w.out = append(bytes.TrimSuffix(w.out, []byte(",")), ']')
	case yaml.MappingNode:
		w.out = append(w.out, '{')
		if err := w.members(n, depth+1, map[string]bool{}); err != nil {
			return err
		}
		w.out = append(bytes.TrimSuffix(w.out, []byte(",")), '}')
	default:
		text, err := scalar(n)
		w.out = append(w.out, text...)
		return err
	}
	return nil
}

// members writes those of n whose keys are not taken. A mapping's own keys beat
// the ones that << merges into it, wherever they stand.
func (w *jsonWriter) members(n *yaml.Node, depth int, taken map[string]bool) error {
	keys, won := make([]*yaml.Node, len(n.Content)/2), map[string]bool{}
	for i := range keys {
		key, err := w.visit(n.Content[2*i], depth)
		if err != nil {
			return err
		}
		switch _, repeated := won[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return faultAt(key, "a key must be plain text, not a list or a mapping")
		case key.ShortTag() == "!!merge":
		case repeated:
			return faultAt(key, "the key %q is repeated", key.Value)
		default:
			won[key.Value], taken[key.Value] = !taken[key.Value], true
		}
		keys[i] = key
	}
	for i, key := range keys {
		var err error
		if value := n.Content[2*i+1]; key.ShortTag() == "!!merge" {
			err = w.merge(value, depth+1, taken)
		} else if won[key.Value] {
			name, _ := process.Marshal(key.Value) // a string always encodes
			w.out = append(append(w.out, name...), ':')
			err = w.value(value, depth)
			w.out = append(w.out, ',')
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *jsonWriter) merge(n *yaml.Node, depth int, taken map[string]bool) error {
	n, err := w.visit(n, depth)
	switch {
	case err != nil:
		return err
	case n.Kind == yaml.MappingNode:
		return w.members(n, depth, taken)
	case n.Kind != yaml.SequenceNode:
		return faultAt(n, "<< takes a mapping, or a list of them")
	}
	for _, item := range n.Content {
		if err := w.merge(item, depth+1, taken); err != nil {
			return err
		}
	}
	return nil
}

// scalar keeps a number's digits, and what JSON has no type for as text.
func scalar(n *yaml.Node) ([]byte, error) {
	switch tag := n.ShortTag(); {
	case (tag == "!!int" || tag == "!!float") && strings.Trim(n.Value, "0123456789+-.eE") == "" && json.Valid([]byte(n.Value)):
		return []byte(n.Value), nil
	case tag == "!!int", tag == "!!float", tag == "!!bool", tag == "!!null":
		var v any
		if err := n.Load(&v); err != nil {
			return nil, faultAt(n, "%q is not a valid %s", n.Value, tag)
		}
		text, err := process.Marshal(v)
		if err != nil {
			return nil, faultAt(n, "JSON has no number %s: put it in quotes", n.Value)
		}
		return text, nil
	}
	return process.Marshal(n.Value)
}
