package process

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	maxFaults      = 5
	patternTimeout = 100 * time.Millisecond
)

// A Schema is a compiled JSON Schema of any draft; 2020-12 is the default.
type Schema struct {
	compiled *jsonschema.Schema
	outline  *outline
}

// CompileSchema compiles a schema that refers to nothing outside itself.
func CompileSchema(raw []byte) (*Schema, error) {
	doc, err := decodeAny(raw)
	if err != nil {
		return nil, err
	}
	const url = "yaogate:///schema"
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // the default one reads files
	c.UseRegexpEngine(compilePattern)
	if err := c.AddResource(url, doc); err != nil {
		return nil, err
	}
	compiled, err := c.Compile(url)
	if e, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		err = explain(e.Err, nil)
	}
	if err != nil {
		return nil, err
	}
	return &Schema{compiled, outlineOf(doc)}, nil
}

// Check returns what is wrong with a JSON value. A repeated key is a fault,
// since the schema and the handler might each see a different one.
func (s *Schema) Check(raw []byte) error {
	if s.outline.passes(raw) {
		return nil
	}
	v, err := decodeAny(raw)
	if err != nil {
		return err
	}
	return explain(s.compiled.Validate(v), s.compiled)
}

func decodeAny(raw []byte) (any, error) {
	var v any
	err := jsonv2.Unmarshal(raw, &v, jsontext.AllowInvalidUTF8(true))
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return nil, fmt.Errorf("the key %q is repeated", e.JSONPointer.LastToken())
	}
	return v, decodeError(err)
}

// decodeError names the place of a fault in JSON's terms, not Go's.
func decodeError(err error) error {
	e, ok := errors.AsType[*jsonv2.SemanticError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return errors.New(syntaxMessage(err))
	case e.Err == nil:
		return fmt.Errorf("%s has the wrong type", strings.TrimPrefix(string(e.JSONPointer), "/"))
	}
	return fmt.Errorf("%s: %w", strings.TrimPrefix(string(e.JSONPointer), "/"), e.Err)
}

// bounds mend the validator's "got 0, want 0", which reads as if only that would do.
var bounds = map[string]string{
	"minimum": "at least", "minLength": "at least", "minItems": "at least", "minProperties": "at least", "exclusiveMinimum": "more than",
	"maximum": "at most", "maxLength": "at most", "maxItems": "at most", "maxProperties": "at most", "exclusiveMaximum": "less than",
}

// explain flattens the validator's tree of causes into one line.
func explain(err error, root *jsonschema.Schema) error {
	top, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	printer := message.NewPrinter(language.English)
	var faults []string
	var walk func(e *jsonschema.ValidationError)
	walk = func(e *jsonschema.ValidationError) {
		for _, cause := range e.Causes {
			walk(cause)
		}
		if len(e.Causes) > 0 || len(faults) >= maxFaults {
			return
		}
		fault := e.ErrorKind.LocalizedString(printer)
		if keyword, _, _ := strings.Cut(fault, ":"); bounds[keyword] != "" {
			fault = strings.Replace(fault, "want", "want "+bounds[keyword], 1)
		}
		if extra, ok := e.ErrorKind.(*kind.AdditionalProperties); ok {
			fault = fmt.Sprintf("unknown key %q", slices.Min(extra.Properties))
			if root != nil && len(e.InstanceLocation) == 0 {
				fault += suggestKey(slices.Min(extra.Properties), root)
			}
		}
		if len(e.InstanceLocation) > 0 {
			fault = strings.Join(e.InstanceLocation, "/") + ": " + fault
		}
		faults = append(faults, fault)
	}
	walk(top)
	slices.Sort(faults)
	return errors.New(strings.Join(slices.Compact(faults), "; "))
}

func suggestKey(key string, s *jsonschema.Schema) string {
	var known []string
	for name := range s.Properties {
		known = append(known, name)
	}
	slices.Sort(known)
	if near := Nearest(key, known); near != "" {
		return fmt.Sprintf(" (did you mean %q?)", near)
	}
	return ""
}

// compilePattern prefers Go's linear-time engine. Look-arounds, which schema
// generators do emit, need a backtracking one.
func compilePattern(expr string) (jsonschema.Regexp, error) {
	if re, err := regexp.Compile(expr); err == nil {
		return re, nil
	}
	re, err := regexp2.Compile(expr, regexp2.ECMAScript)
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = patternTimeout
	return backtracking{re}, nil
}

type backtracking struct{ *regexp2.Regexp }

func (re backtracking) MatchString(s string) bool {
	ok, err := re.Regexp.MatchString(s)
	return ok && err == nil
}
