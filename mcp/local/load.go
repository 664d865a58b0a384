// Package local serves an app's processes as an MCP server: the process transport.
package local

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

type serverFile struct {
	Transport string            `json:"transport"`
	Tools     map[string]string `json:"tools"`
	Resources map[string]string `json:"resources"`
	Prompts   map[string]string `json:"prompts"`

	Name         app.Ignored `json:"name"`
	Label        app.Ignored `json:"label"`
	Description  app.Ignored `json:"description"`
	Version      app.Ignored `json:"version"`
	Type         app.Ignored `json:"type"`
	Tags         app.Ignored `json:"tags"`
	Capabilities app.Ignored `json:"capabilities"`
}

// A loader gathers one server's processes and problems.
type loader struct {
	*app.Load
	id, mapping string
	server      *app.Document
	processes   []*process.Process
	problems    []app.Problem
}

// Load reads a server's file, which it decodes itself, and its mapping files. It
// fits app.Documents.Load, and the caller registers the processes.
func Load(l *app.Load, file app.File, doc *app.Document) ([]*process.Process, []app.Problem) {
	var f serverFile
	ld := &loader{Load: l, id: file.ID, mapping: mappingFolder(file.Path), server: doc, problems: doc.Decode(&f)}
	for _, name := range slices.Sorted(maps.Keys(f.Tools)) {
		ld.addTool(name, f.Tools[name])
	}
	resources, prompts := ld.addResources(f.Resources), ld.addPrompts(f.Prompts)
	ld.addCompletion(resources, prompts)
	return ld.processes, ld.problems
}

// mappingFolder turns mcps/a/b.mcp.yao, wherever that mcps is, into mcps/mapping/a/b.
func mappingFolder(file string) string {
	root, rest, _ := strings.Cut("/"+file, "/mcps/")
	rest = strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".mcp")
	return path.Join(".", root, "mcps/mapping", process.Segment(rest))
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// read decodes the mapping file of an entry in a section of the server's file,
// and returns nil if that fails.
func (ld *loader) read(section, name, file string, into any) *app.Document {
	at := "/" + section + "/" + pointerEscapes.Replace(name)
	if name == "" || strings.ContainsAny(name, `/\`) {
		ld.broken(ld.server, at, "the name %q must not be empty or hold a slash, since it names a file", name)
		return nil
	}
	doc, err := ld.ReadDocument(path.Join(ld.mapping, file))
	if p, ok := errors.AsType[app.Problem](err); ok {
		if p.Line == 0 {
			p = ld.server.Problem(at, app.Broken, "%s needs its mapping file %s", name, p)
		}
		ld.problems = append(ld.problems, p)
		return nil
	}
	problems := doc.Decode(into)
	ld.problems = append(ld.problems, problems...)
	if _, broken := app.First(problems, app.Broken); broken {
		return nil
	}
	text, _ := json.Marshal(into) // it was just decoded
	ld.Note(doc.File, sha256.Sum256(text))
	return doc
}

// expect checks the process of an entry in a section of the server's file.
func (ld *loader) expect(section, name, target string) {
	at := "/" + section + "/" + pointerEscapes.Replace(name)
	if target == "" {
		ld.broken(ld.server, at, "%s needs the name of a process, such as scripts.shop.Find", name)
		return
	}
	ld.ExpectProcess(ld.server, at, target)
}

func (ld *loader) broken(doc *app.Document, pointer, format string, args ...any) {
	ld.problems = append(ld.problems, doc.Problem(pointer, app.Broken, format, args...))
}

// addMethod has fn answer an MCP method.
func addMethod[In any](ld *loader, method string, version json.RawMessage, fn func(context.Context, In) (any, error)) {
	spec := mcp.MethodSpec(ld.id, method)
	spec.Timeout, spec.Dispatches, spec.Tool.Extra = mcp.Forwarding, true, version
	p, _ := process.New(spec, func(ctx context.Context, call *process.Call) (res process.Result, err error) { // its schema is ours
		var in In
		if err := json.Unmarshal(process.SplitArgs(call.Args)[0], &in); err != nil {
			return res, process.Errorf(process.InvalidArgument, "the params of %s have a value of the wrong type", method)
		}
		out, err := fn(ctx, in)
		if err == nil {
			res.JSON, err = process.Marshal(out)
		}
		return res, err
	})
	ld.processes = append(ld.processes, p)
}

// addList answers a method with a fixed list, which is also its version.
func addList[T any](ld *loader, method, member string, items []T) {
	result, _ := process.Marshal(map[string][]T{member: items}) // they came from JSON
	addMethod(ld, method, result, func(context.Context, struct{}) (any, error) { return result, nil })
}
