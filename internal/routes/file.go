package routes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

const anyMethod = "ANY"

var methods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

// unknownKeys collects an object's other keys, to look for a misspelt guard.
type unknownKeys map[string]json.RawMessage

type fileJSON struct {
	Name        string      `json:"name"`
	Version     app.Ignored `json:"version"`
	Description app.Ignored `json:"description"`
	Group       string      `json:"group"`
	Guard       string      `json:"guard"`
	Paths       []pathJSON  `json:"paths"`
	Unknown     unknownKeys `json:",embed"` //nolint:staticcheck // an option of JSON v2
}

type pathJSON struct {
	Label       string            `json:"label"`
	Description string            `json:"description"`
	Path        string            `json:"path"`
	Method      string            `json:"method"`
	Process     string            `json:"process"`
	Guard       string            `json:"guard"`
	In          []json.RawMessage `json:"in"`
	Out         output            `json:"out"`
	Unknown     unknownKeys       `json:",embed"` //nolint:staticcheck // an option of JSON v2
}

// A file is one *.http.yao. It and its routes never change once parsed.
type file struct {
	id, name string
	doc      *app.Document
	routes   []*route
	// unsupported are about single routes, and leave the others serving.
	unsupported []app.Problem
}

// A route is one entry of a file's paths, or stands in for one that did not load.
type route struct {
	file               *file  // nil for a stand-in
	pointer            string // to its entry
	label, description string
	method             string
	pattern            pattern
	fullPath           string
	process            string
	// guards is empty if the route needs a token.
	guards []string
	// guardPointer is to where they are written: in its entry, or for the whole file.
	guardPointer string
	in           []binding
	out          output
	// refusal is the answer instead of a call.
	refusal *process.Error
}

func (r *route) String() string { return r.method + " " + r.fullPath }

func (r *route) needsToken() bool { return len(r.guards) == 0 }

// overlaps reports whether r and other, of one shape, would answer the same request.
func (r *route) overlaps(other *route) bool {
	return r.method == other.method || r.method == anyMethod || other.method == anyMethod
}

func defaultGroup(id string) string { return strings.ToLower(strings.ReplaceAll(id, ".", "/")) }

// A parser gathers a file's problems.
type parser struct {
	*file
	problems []app.Problem
}

func (p *parser) report(pointer string, severity app.Severity, format string, args ...any) {
	// A file's guard is checked for each of its routes.
	if problem := p.doc.Problem(pointer, severity, format, args...); !slices.Contains(p.problems, problem) {
		p.problems = append(p.problems, problem)
	}
}

// refuse makes r alone answer that it is unsupported.
func (p *parser) refuse(r *route, pointer, format string, args ...any) {
	problem := p.doc.Problem(pointer, app.Unsupported, format, args...)
	p.unsupported = append(p.unsupported, problem)
	r.refusal = process.Errorf(process.Unimplemented, "this route is not supported: %s", problem.Message)
}

// parseFile returns nil if the document is too broken to list its routes.
func parseFile(source app.File, doc *app.Document) (*file, []app.Problem) {
	var in fileJSON
	problems := doc.Decode(&in)
	if _, broken := app.First(problems, app.Broken); broken {
		return nil, problems
	}
	p := &parser{&file{id: source.ID, name: cmp.Or(in.Name, source.ID), doc: doc}, problems}
	misspelt := p.misspeltGuard("", in.Unknown)
	for i, path := range in.Paths {
		r := p.route(fmt.Sprint("/paths/", i), &in, path)
		if p.misspeltGuard(r.pointer, path.Unknown) || p.misspeltGuard(r.pointer+"/out", path.Out.Unknown) || misspelt {
			r.guards = nil // unknown, so taken to be strict
		}
		p.routes = append(p.routes, r)
	}
	return p.file, p.problems
}

// misspeltGuard breaks the file: with a mere warning, a route could serve more
// openly than its author meant.
func (p *parser) misspeltGuard(pointer string, keys unknownKeys) bool {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if process.Nearest(key, []string{"guard", "guards"}) != "" || strings.Contains(strings.ToLower(key), "guard") {
			p.report(pointer+"/"+key, app.Broken, `%q guards nothing here: write "guard", beside "paths" or "path"`, key)
			return true
		}
	}
	return false
}

func (p *parser) route(pointer string, f *fileJSON, in pathJSON) *route {
	r := &route{
		file: p.file, pointer: pointer, label: in.Label, description: in.Description,
		method: strings.ToUpper(in.Method), process: in.Process, out: in.Out,
	}
	var err error
	if r.pattern, err = parsePattern(cmp.Or(f.Group, defaultGroup(p.id)) + "/" + in.Path); err != nil {
		p.report(pointer+"/path", app.Broken, "%v", err)
	}
	r.fullPath = r.pattern.String()
	if r.method != anyMethod && !slices.Contains(methods, r.method) {
		p.report(pointer+"/method", app.Broken, "method must be %s or ANY, not %q", strings.Join(methods, ", "), in.Method)
		r.method = anyMethod
	}
	if r.process == "" {
		p.report(pointer+"/process", app.Broken, `a route needs a "process", such as "scripts.shop.List"`)
	}
	if in.Guard != "" {
		p.guards(r, pointer+"/guard", in.Guard)
	} else if f.Guard != "" {
		p.guards(r, "/guard", f.Guard)
	}
	for i, entry := range in.In {
		r.in = append(r.in, p.binding(r, fmt.Sprint(pointer, "/in/", i), entry))
	}
	p.output(pointer+"/out", r.out)
	return r
}

func (p *parser) guards(r *route, pointer, list string) {
	r.guardPointer = pointer
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); {
		case name == public && !strings.Contains(list, ","), isProcess(name), slices.Contains(builtinGuards, name):
		case strings.HasPrefix(name, "widget-"):
			p.refuse(r, pointer, "the guard %s needs Yao's widgets, which yaogate does not have", name)
		default:
			p.report(pointer, app.Broken, `there is no guard %q: use "-" alone, or a list of process names and %s`, name, strings.Join(builtinGuards, ", "))
			r.guards = nil
			return
		}
		r.guards = append(r.guards, name)
	}
}

func (p *parser) binding(r *route, pointer string, entry json.RawMessage) binding {
	var text string
	_ = json.Unmarshal(entry, &text) // any other value is a literal
	b := binding{literal: entry}
	source, name, dotted := strings.Cut(text, ".")
	switch {
	case len(text) >= 2 && text[0] == '\'' && text[len(text)-1] == '\'':
		b.literal, _ = process.Marshal(text[1 : len(text)-1]) // a string always encodes
	case text == ":params" || text == ":query-param":
		p.refuse(r, pointer, "%s is a query for Yao's ORM, which yaogate does not have: use :query", text)
	case slices.Contains(wholeSources, text), slices.Contains(fieldSources, source) && name != "":
		b.source, b.name = source, name
	case strings.HasPrefix(text, ":"), strings.HasPrefix(text, "$") && (dotted || slices.Contains(fieldSources, text)):
		p.report(pointer, app.Warning, "%q is passed as it is: the bindings are %s and %s.name",
			text, strings.Join(wholeSources, ", "), strings.Join(fieldSources, ".name, "))
	}
	if b.source == "$param" && !r.pattern.has(name) {
		p.report(pointer, app.Warning, "%s has no parameter %s, so this is always empty", r.fullPath, name)
	}
	return b
}

func (p *parser) output(pointer string, out output) {
	if out.Status != 0 && (out.Status < 200 || out.Status > 599) {
		p.report(pointer+"/status", app.Broken, "status must be from 200 to 599")
	}
	if to := out.Redirect; to != nil && (to.Location == "" || to.Code != 0 && (to.Code < 300 || to.Code > 308)) {
		p.report(pointer+"/redirect", app.Broken, "a redirect needs a location, and its code must be from 300 to 308")
	}
	for _, name := range slices.Sorted(maps.Keys(out.Headers)) {
		if !httpguts.ValidHeaderFieldName(name) {
			p.report(pointer+"/headers", app.Broken, "%q is not a header's name", name)
		} else if isReserved(name) {
			p.report(pointer+"/headers/"+name, app.Warning, "%s is the gateway's to set, and is ignored", name)
		}
	}
}
