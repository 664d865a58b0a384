package parser

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/yaogate/yaogate/process"
)

// oldStyle is text that readers of YAML 1.1 would take for a boolean or a number.
var oldStyle = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|=|[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)$`)

func encodeYAML(value []byte) ([]byte, error) {
	node, err := readNode(jsontext.NewDecoder(bytes.NewReader(value), jsontext.AllowInvalidUTF8(true)))
	if err != nil {
		return nil, process.Errorf(process.InvalidArgument, "the value cannot be YAML: %v", err)
	}
	text, err := yaml.Dump(node, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	if err != nil {
		return nil, err
	}
	return process.Marshal(string(text))
}

func readNode(dec *jsontext.Decoder) (*yaml.Node, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode}
	switch token.Kind() {
	case '{':
		n.Kind = yaml.MappingNode
	case '[':
		n.Kind = yaml.SequenceNode
	case '"':
		// Not every reader gets the indentation of a block right that starts with space.
		if n.Tag, n.Value = "!!str", token.String(); oldStyle.MatchString(n.Value) || strings.TrimLeft(n.Value, " \t\n") != n.Value {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n, nil
	default:
		n.Value = token.String()
		return n, nil
	}
	for dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		item, err := readNode(dec)
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, item)
	}
	_, err = dec.ReadToken()
	return n, err
}
