package process

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const (
	maxNotes     = 32
	maxNoteBytes = 1 << 10
)

// A Note is something that a call touched, for the audit trail.
type Note struct {
	Kind string `json:"kind" jsonschema:"such as secret, command or token_id"`
	Text string `json:"text"`
}

// notes is immutable.
type notes struct {
	list    []Note
	durable bool
}

// Note says that c used something that must be accounted for, such as a secret
// by its name. The call is then on disk before it returns. c may be nil.
func (c *Call) Note(kind, text string) { c.note(Note{kind, text}, true) }

// Notes returns what c touched, not yet redacted, and whether Note was called.
func (c *Call) Notes() (list []Note, durable bool) {
	if n := c.notes.Load(); n != nil {
		return n.list, n.durable
	}
	return nil, false
}

func (c *Call) note(n Note, durable bool) {
	if len(n.Text) > maxNoteBytes {
		// Any part of it could be a part of a secret, which redaction would miss.
		n.Text = fmt.Sprintf("(%d bytes)", len(n.Text))
	}
	for c != nil {
		old, next := c.notes.Load(), notes{durable: durable}
		if old != nil {
			next = notes{slices.Clip(old.list), old.durable || durable}
		}
		switch {
		case slices.Contains(next.list, n):
		case len(next.list) < maxNotes:
			next.list = append(next.list, n)
		case len(next.list) == maxNotes:
			next.list = append(next.list, Note{"more", "further notes were left out"})
		}
		if c.notes.CompareAndSwap(old, &next) {
			return
		}
	}
}

// auditedFields are the fields of a built-in's input or output that are tagged
// audit:"note": those that say what it touched, and hold no secret.
type auditedFields []reflect.StructField

func auditedOf(t reflect.Type) auditedFields {
	if t.Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Tag.Get("audit") != "note" })
}

// note notes the fields of value that are set, each under its JSON key.
func (fields auditedFields) note(call *Call, value any) {
	for _, f := range fields {
		if v, err := reflect.ValueOf(value).FieldByIndexErr(f.Index); err == nil && !v.IsZero() {
			key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			call.note(Note{key, fmt.Sprint(reflect.Indirect(v))}, false)
		}
	}
}
