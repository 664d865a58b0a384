// Package flows turns an app's flows/ folder into processes that call others in order.
package flows

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// functionTemplate finds Yao's {{fn(...)}} inside a JSON string.
var functionTemplate = regexp.MustCompile(`\{\{ *\w+ *\((?:[^"\\]|\\.)*?\) *\}\}`)

type flow struct {
	Name        string          `json:"name"`
	Label       string          `json:"label"`
	Description string          `json:"description"`
	Version     app.Ignored     `json:"version"`
	Timeout     string          `json:"timeout"`
	Nodes       []node          `json:"nodes"`
	Output      json.RawMessage `json:"output"`

	doc     *app.Document
	process *process.Process
}

type node struct {
	Name    string            `json:"name"`
	Process string            `json:"process"`
	Args    []json.RawMessage `json:"args"`
	Outs    []json.RawMessage `json:"outs"`
	Query   json.RawMessage   `json:"query"`
	Engine  app.Ignored       `json:"engine"`
}

// A Loader is the app.Part for flows. The zero value is ready.
type Loader struct{ files app.Documents[*flow] }

// Load implements app.Part.
func (ld *Loader) Load(_ context.Context, l *app.Load) {
	for _, item := range ld.files.Load(l, "flows", "flow", parse) {
		if item.Refusal != nil {
			l.Registry.Refuse("flows."+item.ID, item.Refusal)
			continue
		}
		f := item.Value
		if err := l.Registry.Add(f.process); err != nil {
			l.Report(app.Problem{File: item.Path, Message: err.Error()})
		}
		for i, n := range f.Nodes {
			if n.Process != "" {
				l.ExpectProcess(f.doc, fmt.Sprintf("/nodes/%d/process", i), n.Process)
			}
		}
	}
}

func parse(file app.File, doc *app.Document) (*flow, []app.Problem) {
	f := &flow{doc: doc}
	problems := doc.Decode(f)
	templates := map[string]json.RawMessage{"/output": f.Output}
	for i, n := range f.Nodes {
		templates[fmt.Sprintf("/nodes/%d/args", i)] = process.JoinArgs(n.Args...)
		templates[fmt.Sprintf("/nodes/%d/outs", i)] = process.JoinArgs(n.Outs...)
		switch at := fmt.Sprint("/nodes/", i); {
		case isSet(n.Query):
			return nil, []app.Problem{doc.Problem(at+"/query", app.Unsupported,
				"%s has a query, and yaogate does not have Yao's ORM: call sql.<connector>.Query instead", n.label(i))}
		case n.Process == "" && len(n.Outs) == 0:
			problems = append(problems, doc.Problem(at, app.Warning, "%s does nothing: give it a process", n.label(i)))
		}
	}
	for _, at := range slices.Sorted(maps.Keys(templates)) {
		if call := functionTemplate.Find(templates[at]); call != nil {
			return nil, []app.Problem{doc.Problem(at, app.Unsupported,
				"%s calls a function, and yaogate's templates are only paths: do that in a script node", call)}
		}
	}
	spec := process.Spec{Name: "flows." + file.ID, Doc: cmp.Or(f.Description, f.Label, f.Name)}
	var err error
	if f.Timeout != "" {
		if spec.Timeout, err = process.ParseDuration(f.Timeout); err != nil || spec.Timeout <= 0 {
			problems = append(problems, doc.Problem("/timeout", app.Broken, `timeout must be a duration such as "15m", not %q`, f.Timeout))
		}
	}
	if f.process, err = process.New(spec, f.run); err != nil {
		problems = append(problems, doc.Problem("", app.Broken, "%v", err))
	}
	return f, problems
}

func isSet(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

// label names the node at index i in a message.
func (n node) label(i int) string {
	if n.Name == "" {
		return fmt.Sprint("node ", i+1)
	}
	return fmt.Sprintf("node %q", n.Name)
}
