// Package process is the one mechanism behind every door: a registry of named
// functions, and the pipeline that each call to one of them passes through.
package process

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// A Spec describes a process to callers and to the pipeline.
type Spec struct {
	Name string
	Doc  string
	// Input is the JSON Schema of the first argument, which the pipeline enforces.
	// With Positional it describes the whole list, and the handler checks that.
	// Output only documents.
	Input, Output json.RawMessage
	Positional    bool
	// Streams says that the process can send chunks before its result.
	Streams  bool
	ReadOnly bool
	// Timeout replaces the default deadline. A caller can only shorten it.
	Timeout time.Duration
	Access  Access
	// CaseSensitive makes letter case count in the first and last segment of
	// the name, as it does for a script's function.
	CaseSensitive bool
	// Tool offers the process over MCP, under a second name.
	Tool *Tool
	// Unlisted keeps it out of the tools that a model is shown for its whole family.
	Unlisted bool
	// Show turns its result, already redacted, into the MCP tool result that a model reads.
	Show func(result json.RawMessage) json.RawMessage
	// Secrets are those of its configuration, which every call uses.
	Secrets []*Secret
	// Reveals says that its job is to return a secret, so its own result is not redacted.
	Reveals bool
	// SecretKeys are the keys of its input that must never be stored or shown.
	SecretKeys []string
	// Dispatches says that it does nothing before it hands its arguments to another
	// process, so that the approval of that first call can be picked up later.
	Dispatches bool
	// File is the script that defines it, and Exported says that the file's
	// types know it under its last segment.
	File     string
	Exported bool
}

// Access says who may call a process besides, or instead of, what scopes say.
type Access uint8

const (
	// Scoped processes need a scope that matches one of their names.
	Scoped Access = iota
	// AnyToken processes need only a valid token.
	AnyToken
	// Private processes exist only for the app's own code.
	Private
	// Lifeline is Scoped, but a sandbox's token always has it, even once ended.
	Lifeline
)

// A Tool places a process in an MCP server.
type Tool struct {
	Server string // the server's id, such as shop.cart
	Name   string
	// Extra is a JSON object of further MCP tool fields, such as annotations.
	Extra json.RawMessage
	// Raw says that the process returns an MCP tool result, to be passed on unchanged.
	Raw bool
	// Method makes the process answer that MCP method for the server, instead of
	// being a tool. It takes the method's params and returns its whole result.
	Method string
}

// ProcessName is the tool's name in the registry.
func (t *Tool) ProcessName() string { return "mcp." + Segment(t.Server) + "." + t.Name }

// Segment turns a dotted id into one segment of a name.
func Segment(id string) string { return strings.ReplaceAll(id, ".", "_") }

// A Result is what a process returned.
type Result struct {
	JSON json.RawMessage
	// Bytes says that JSON is a base64 string standing for raw bytes.
	Bytes bool
}

// A Handler does a process's work. It must return soon after ctx ends.
type Handler func(ctx context.Context, call *Call) (Result, error)

// A Process is a handler with its spec. It is immutable, so successive
// registries can share it.
type Process struct {
	Spec
	handler Handler
	input   func() (*Schema, error)
	names   []string // Name, then the tool's name if that differs
	// oneArg refuses further arguments, which a typed handler would drop.
	oneArg bool
}

// New builds a process that handles raw JSON. Built-ins use Register instead.
func New(spec Spec, h Handler) (*Process, error) {
	p := unchecked(spec, h)
	if spec.Input != nil && !spec.Positional {
		schema, err := CompileSchema(spec.Input)
		if err != nil {
			return nil, Errorf(InvalidArgument, "the input schema of %s is not valid: %v", spec.Name, err)
		}
		p.input = func() (*Schema, error) { return schema, nil }
	}
	return p, nil
}

func unchecked(spec Spec, h Handler) *Process {
	p := &Process{Spec: spec, handler: h, names: []string{spec.Name}}
	if spec.Tool != nil && spec.Tool.ProcessName() != spec.Name {
		p.names = append(p.names, spec.Tool.ProcessName())
	}
	return p
}

// Wrap returns a copy of p that h handles. h is given p's own handler.
func (p *Process) Wrap(h func(ctx context.Context, call *Call, original Handler) (Result, error)) *Process {
	wrapped := *p
	wrapped.handler = func(ctx context.Context, call *Call) (Result, error) { return h(ctx, call, p.handler) }
	return &wrapped
}

// Matches reports whether pattern matches a name of p, whatever the letter
// case. It is for filters; rights are checked by Caller.May.
func (p *Process) Matches(pattern string) bool {
	for _, name := range p.names {
		if glob(pattern, name, len(name)) {
			return true
		}
	}
	return false
}

// MatchesBut is Matches with exceptions, which err towards sparing less: they see
// only the first name that pattern matches, and the case of a function's name counts.
func (p *Process) MatchesBut(pattern string, except []string) bool {
	for _, name := range p.names {
		if !glob(pattern, name, len(name)) {
			continue
		}
		exact := len(name)
		if p.CaseSensitive {
			exact = lastSegment(name)
		}
		return !slices.ContainsFunc(except, func(e string) bool { return glob(e, name, exact) })
	}
	return false
}
