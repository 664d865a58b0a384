package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/yaogate/yaogate/process"
)

// Ignored is the type of a key that Yao's files have and yaogate has no use for.
type Ignored = json.RawMessage

// A Document is a parsed .yao, .jsonc or .json file. All three may hold comments
// and trailing commas.
type Document struct {
	File string
	// StandIn is what Expand gives for a secret on throw-away state, where the
	// default of "0" would not parse. No process that Item.Register adds runs with it.
	StandIn string

	vault Vault
	refs  references
	text  []byte
	root  hujson.Value
	env   Env
}

// ReadDocument reads and parses a file of the app. Any error is a Problem.
func (l *Load) ReadDocument(file string) (*Document, error) {
	text, err := ReadText(filepath.Join(l.Dir, file))
	if err != nil {
		return nil, Problem{File: file, Message: err.Error()}
	}
	doc, err := parseDocument(file, text)
	if err == nil {
		doc.env, doc.vault = l.Manifest.Env, l.Vault
	}
	return doc, err
}

var hujsonError = regexp.MustCompile(`(?s)^hujson: line (\d+), column (\d+): (.*)`)

func parseDocument(file string, text []byte) (*Document, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, Problem{File: file, Message: "the file is empty: write a JSON object in it, or delete it"}
	}
	// The line end closes a last line that is a // comment.
	text = append(slices.Clip(text), '\n')
	root, err := hujson.Parse(slices.Clone(text))
	if err != nil {
		p := Problem{File: file, Message: err.Error()}
		if m := hujsonError.FindStringSubmatch(p.Message); m != nil {
			p.Line, _ = strconv.Atoi(m[1])
			p.Column, _ = strconv.Atoi(m[2])
			p.Line, p.Message = min(p.Line, bytes.Count(bytes.TrimRight(text, "\n"), []byte("\n"))+1), m[3]
		}
		return nil, p
	}
	root.Standardize() // keeps every offset
	return &Document{File: file, text: text, root: root}, nil
}

// Expand replaces each string at or under the JSON pointers that is a whole
// $ENV.NAME with the variable's value, or "" if it is unset, and each that is a
// whole $VAULT.scope/key with the secret. Decode reports a missing secret.
func (d *Document) Expand(pointers ...string) {
	for _, pointer := range pointers {
		if v := d.root.Find(pointer); v != nil {
			d.expand(v)
		}
	}
}

func (d *Document) expand(v *hujson.Value) {
	switch value := v.Value.(type) {
	case *hujson.Array:
		for i := range value.Elements {
			d.expand(&value.Elements[i])
		}
	case *hujson.Object:
		for i := range value.Members {
			d.expand(&value.Members[i].Value)
		}
	case hujson.Literal:
		if text := value.String(); value.Kind() == '"' && text != "" && envReference.FindString(text) == text {
			v.Value = hujson.String(d.env[strings.TrimPrefix(text, "$ENV.")])
		} else {
			d.expandSecret(v, text)
		}
	}
}

// A Member is a key of an object, and its value as a document of its own.
type Member struct {
	Key string
	*Document
	keyOffset int
}

// Members splits the object at a JSON pointer, so that a fault in one value need
// not stop the others. It reports whether there is an object.
func (d *Document) Members(pointer string) (members []Member, ok bool) {
	v := d.root.Find(pointer)
	if v == nil {
		return nil, false
	}
	object, ok := v.Value.(*hujson.Object)
	for i := 0; ok && i < len(object.Members); i++ {
		part, m := *d, object.Members[i]
		part.root = m.Value
		members = append(members, Member{m.Name.Value.(hujson.Literal).String(), &part, m.Name.StartOffset})
	}
	return members, ok
}

// Int is a whole number that may be written as a string, as $ENV.NAME gives it. "" is 0.
type Int int

// UnmarshalJSON accepts 7, "7", "" and null.
func (n *Int) UnmarshalJSON(raw []byte) error {
	text := strings.TrimSpace(strings.Trim(string(raw), `"`))
	value, err := strconv.Atoi(text)
	if err != nil && text != "" && text != "null" {
		return errors.New("it must be a whole number")
	}
	*n = Int(value)
	return nil
}

// Decode fills v, a pointer to a struct, and warns of keys that it has no field for.
func (d *Document) Decode(v any) []Problem {
	problems := slices.Concat(d.refs.problems, d.unknownKeys(&d.root, reflect.TypeOf(v)))
	if _, unresolved := First(problems, Broken); unresolved {
		return problems
	}
	err := jsonv2.Unmarshal(d.root.Pack(), v)
	if e, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		cause := fmt.Sprint("is not valid: ", e.Err)
		if e.Err == nil && e.GoType != nil {
			cause = "must be " + process.KindName(e.GoType)
		}
		name := strings.TrimPrefix(string(e.JSONPointer), "/")
		if name == "" {
			name = "the file"
		}
		return append(problems, d.Problem(string(e.JSONPointer), Broken, "%s %s", name, cause))
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return append(problems, ProblemAt(d.File, d.text, d.root.StartOffset-len(d.root.BeforeExtra)+int(e.ByteOffset), Broken, e.Err.Error()))
	}
	if err != nil {
		return append(problems, Problem{File: d.File, Message: err.Error()})
	}
	return problems
}

// Problem returns a problem placed at a JSON pointer, or at the nearest value
// above it that exists.
func (d *Document) Problem(pointer string, severity Severity, format string, args ...any) Problem {
	v := d.root.Find(pointer)
	for v == nil {
		pointer = pointer[:max(0, strings.LastIndexByte(pointer, '/'))]
		v = d.root.Find(pointer)
	}
	return ProblemAt(d.File, d.text, v.StartOffset, severity, d.refs.redact(fmt.Sprintf(format, args...)))
}

func (d *Document) unknownKeys(v *hujson.Value, t reflect.Type) (problems []Problem) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := v.Value.(type) {
	case *hujson.Array:
		for i := 0; t.Kind() == reflect.Slice && i < len(value.Elements); i++ {
			problems = append(problems, d.unknownKeys(&value.Elements[i], t.Elem())...)
		}
	case *hujson.Object:
		if t.Kind() != reflect.Struct && t.Kind() != reflect.Map {
			return nil
		}
		fields := fieldsOf(t)
		for i := range value.Members {
			m := &value.Members[i]
			key := m.Name.Value.(hujson.Literal).String()
			if t.Kind() == reflect.Map {
				problems = append(problems, d.unknownKeys(&m.Value, t.Elem())...)
			} else if field, ok := fields[key]; ok {
				problems = append(problems, d.unknownKeys(&m.Value, field)...)
			} else if key != "$schema" {
				message := fmt.Sprintf("unknown key %q", key)
				if near := process.Nearest(key, slices.Sorted(maps.Keys(fields))); near != "" {
					message += fmt.Sprintf(": did you mean %q?", near)
				}
				problems = append(problems, ProblemAt(d.File, d.text, m.Name.StartOffset, Warning, message))
			}
		}
	}
	return problems
}

// fieldsOf returns a struct's field types by JSON name.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if t.Kind() != reflect.Struct {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = f.Type
		}
	}
	return fields
}
