package process

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxDepth limits how deeply arguments and results may nest.
const MaxDepth = 1000

// anyJSON accepts all that JSON.parse does: repeated keys and lone surrogates too.
var anyJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// normalizeArgs checks raw and returns it as a JSON array, its values untouched.
func normalizeArgs(raw []byte) (json.RawMessage, error) {
	raw = bytes.Trim(bytes.TrimPrefix(raw, []byte("\uFEFF")), " \t\r\n")
	// Go and Yao clients send null for a list that they never filled.
	if len(raw) == 0 || string(raw) == "null" {
		return json.RawMessage("[]"), nil
	}
	if err := checkJSON(raw); err != nil {
		return nil, Errorf(InvalidArgument, "args %v", err)
	}
	switch raw[0] {
	case '[':
		return raw, nil
	case '{':
		return JoinArgs(raw), nil
	}
	return nil, Errorf(InvalidArgument, `args must be a JSON array or object: put a lone value in [ ]`)
}

// checkJSON returns an error that reads on from the name of what was checked.
func checkJSON(raw []byte) error {
	if !utf8.Valid(raw) {
		return errors.New("are not valid UTF-8")
	}
	shallow := bytes.Count(raw, []byte("["))+bytes.Count(raw, []byte("{")) <= MaxDepth
	if shallow && jsontext.Value(raw).IsValid(anyJSON...) {
		return nil
	}
	// Token by token is slower, but finds the depth and the place of a fault.
	dec := jsontext.NewDecoder(bytes.NewBuffer(raw), anyJSON...)
	for {
		if _, err := dec.ReadToken(); err != nil {
			return fmt.Errorf("are not valid JSON: %s", syntaxMessage(err))
		}
		// The list of arguments is one level itself.
		if dec.StackDepth() > MaxDepth+1 {
			return fmt.Errorf("are nested too deeply: the limit is %d levels", MaxDepth)
		}
		if dec.StackDepth() == 0 {
			break
		}
	}
	if end := dec.InputOffset(); end < int64(len(raw)) {
		return fmt.Errorf("are not valid JSON: more text follows the value at byte %d", end)
	}
	return nil
}

func syntaxMessage(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "the text ends too early"
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("%v at byte %d", e.Err, e.ByteOffset)
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}

// JoinArgs builds a list of arguments from JSON values.
func JoinArgs[T ~[]byte](values ...T) json.RawMessage {
	size := 2
	for _, v := range values {
		size += len(v) + 1
	}
	out := append(make([]byte, 0, size), '[')
	for i, v := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, v...)
	}
	return append(out, ']')
}

// SplitArgs returns the values of a valid JSON array, as slices of it.
func SplitArgs(args json.RawMessage) []json.RawMessage { return FirstArgs(args, len(args)) }

// FirstArgs is SplitArgs, but stops after n values, as each costs far more memory than its text.
func FirstArgs(args json.RawMessage, n int) []json.RawMessage {
	var values []json.RawMessage
	dec := scan(args, anyJSON...)
	defer dec.close()
	if _, err := dec.ReadToken(); err != nil {
		return nil
	}
	for len(values) < n && dec.PeekKind() != ']' {
		v, err := dec.ReadValue()
		if err != nil {
			break
		}
		end := int(dec.InputOffset())
		values = append(values, args[end-len(v):end:end])
	}
	return values
}

// A scanner is a decoder that is kept between calls, since making one costs more than a small text does.
type scanner struct {
	jsontext.Decoder
	text bytes.Buffer
}

var scanners = sync.Pool{New: func() any { return new(scanner) }}

func scan(text []byte, options ...jsontext.Options) *scanner {
	s := scanners.Get().(*scanner)
	s.text = *bytes.NewBuffer(text)
	s.Reset(&s.text, options...)
	return s
}

func (s *scanner) close() {
	s.text = bytes.Buffer{}
	s.Reset(&s.text) // lets go of the text
	scanners.Put(s)
}

// validate checks a call's arguments against its process's schema.
func (c *Call) validate() error {
	p := c.Process
	if p.input == nil {
		return nil
	}
	switch values := FirstArgs(c.Args, 2); {
	case len(values) == 0:
		// The handler must see the same {} that the schema accepts.
		c.Args, c.input = json.RawMessage("[{}]"), json.RawMessage("{}")
	case len(values) > 1 && p.oneArg:
		return Errorf(InvalidArgument, "%s takes one object, not several arguments", p.Name)
	default:
		c.input = values[0]
	}
	schema, err := p.input()
	if err != nil {
		return Errorf(Internal, "the input schema of %s is not valid: %v", p.Name, err)
	}
	if err := schema.Check(c.input); err != nil {
		return Errorf(InvalidArgument, "invalid arguments for %s: %v", p.Name, err)
	}
	return nil
}
