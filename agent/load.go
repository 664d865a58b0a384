package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

type packageFile struct {
	Name        string                     `json:"name"`
	Description string                     `json:"description"`
	Connector   string                     `json:"connector"`
	Options     map[string]json.RawMessage `json:"options"`
	NoGlobal    bool                       `json:"disable_global_prompts"`
	Tools       []string                   `json:"tools"`
	MCP         struct {
		Servers []server `json:"servers"`
		Options struct {
			MaxTurn  uint16 `json:"max_turn"`
			ToolLoop *bool  `json:"tool_loop"`
		} `json:"options"`
	} `json:"mcp"`
	Limits struct {
		Turns       uint16 `json:"turns"`
		Tokens      uint32 `json:"tokens"`
		Time        string `json:"time"`
		History     uint16 `json:"history"`
		ResultBytes uint32 `json:"result_bytes"`
	} `json:"limits"`
	Sandbox json.RawMessage `json:"sandbox"`

	// These serve Yao's own user interface.
	Type             app.Ignored `json:"type"`
	Avatar           app.Ignored `json:"avatar"`
	Version          app.Ignored `json:"version"`
	Author           app.Ignored `json:"author"`
	Capabilities     app.Ignored `json:"capabilities"`
	Tags             app.Ignored `json:"tags"`
	Sort             app.Ignored `json:"sort"`
	ReadOnly         app.Ignored `json:"readonly"`
	Public           app.Ignored `json:"public"`
	Share            app.Ignored `json:"share"`
	Mentionable      app.Ignored `json:"mentionable"`
	Automated        app.Ignored `json:"automated"`
	Placeholder      app.Ignored `json:"placeholder"`
	Modes            app.Ignored `json:"modes"`
	DefaultMode      app.Ignored `json:"default_mode"`
	ConnectorOptions app.Ignored `json:"connector_options"`
	Dependencies     app.Ignored `json:"dependencies"`
}

// A server is an entry of mcp.servers, as the patterns of its tools.
type server []string

// UnmarshalJSON takes each of Yao's four forms.
func (s *server) UnmarshalJSON(raw []byte) error {
	var entry struct {
		ID    string   `json:"server_id"`
		Tools []string `json:"tools"`
	}
	var byID map[string]json.RawMessage
	var err error
	if json.Unmarshal(raw, &byID) != nil {
		err = json.Unmarshal(raw, &entry.ID)
	} else if ids := slices.Collect(maps.Keys(byID)); len(ids) != 1 || ids[0] == "server_id" {
		err = json.Unmarshal(raw, &entry)
	} else if entry.ID = ids[0]; json.Unmarshal(byID[entry.ID], &entry.Tools) != nil {
		err = json.Unmarshal(byID[entry.ID], &entry)
	}
	if err != nil || entry.ID == "" || strings.Contains(entry.ID, "*") {
		return errors.New(`an MCP server is written "id", {"id": ["tool"]} or {"server_id": "id", "tools": ["tool"]}`)
	}
	if len(entry.Tools) == 0 {
		entry.Tools = []string{"*"}
	}
	for _, tool := range entry.Tools {
		*s = append(*s, (&process.Tool{Server: entry.ID, Name: tool}).ProcessName())
	}
	return nil
}

// patternsOf is nil only if servers is, since a hook's empty list removes them all.
func patternsOf(servers []server) []string {
	if servers == nil {
		return nil
	}
	return append([]string{}, slices.Concat(servers...)...)
}

// A shelf keeps the last good version of each assistant. The zero value is ready.
type shelf struct{ docs app.Documents[*Assistant] }

// load reads assistants/, and reports its problems.
func (s *shelf) load(l *app.Load) []app.Item[*Assistant] {
	var files []app.File
	owners := map[string]string{}
	for _, file := range l.Assistants() {
		key := process.Fold(process.Segment(file.ID))
		if other, taken := owners[key]; taken {
			l.Report(app.Problem{File: file.Path, Message: fmt.Sprintf("its id %s collides with that of %s: rename one of them", file.ID, other)})
			continue
		}
		owners[key], files = file.Path, append(files, file)
	}
	var global []prompt
	var faults []app.Problem
	if files != nil {
		global, faults = promptsIn(l, "agent", l.Files("agent", ".yml", ".yaml"))
	}
	before := len(l.Problems)
	items := s.docs.LoadFiles(l, files, func(file app.File, doc *app.Document) (*Assistant, []app.Problem) {
		a, problems := parseAssistant(l, file, doc, &folder{global: global, env: l.Manifest.Env})
		return a, append(problems, faults...)
	})
	// A fault in the global prompts stops every assistant, but is reported once.
	rest := slices.DeleteFunc(l.Problems[before:], func(p app.Problem) bool { return slices.Contains(faults, p) })
	l.Problems = slices.Concat(l.Problems[:before], rest, faults)
	return items
}

// promptsIn reads dir/prompts.yml, if that is among files.
func promptsIn(l *app.Load, dir string, files []app.File) ([]prompt, []app.Problem) {
	if i := slices.IndexFunc(files, func(f app.File) bool { return f.ID == "prompts" }); i >= 0 {
		return readPrompts(l, dir, files[i].Path)
	}
	return nil, nil
}

func parseAssistant(l *app.Load, file app.File, doc *app.Document, f *folder) (*Assistant, []app.Problem) {
	var p packageFile
	doc.Expand("/connector")
	problems := doc.Decode(&p)
	if _, broken := app.First(problems, app.Broken); broken {
		return nil, problems
	}
	a := &Assistant{
		ID: file.ID, Name: p.Name, Description: p.Description, Connector: p.Connector, behaviour: f,
		Servers: patternsOf(p.MCP.Servers), Tools: p.Tools, NoToolLoop: p.MCP.Options.ToolLoop != nil && !*p.MCP.Options.ToolLoop,
		Limits: Limits{
			Turns: int(cmp.Or(p.Limits.Turns, p.MCP.Options.MaxTurn)), Tokens: int64(p.Limits.Tokens),
			History: int(p.Limits.History), ResultBytes: int(p.Limits.ResultBytes),
		},
	}
	if len(p.Options) > 0 {
		a.Options = mustJSON(p.Options)
	}
	if p.Name == "" {
		problems = append(problems, doc.Problem("/name", app.Broken, `an assistant needs a "name"`))
	}
	if p.Limits.Time != "" {
		var err error
		if a.Limits.Time, err = process.ParseDuration(p.Limits.Time); err != nil || a.Limits.Time <= 0 {
			problems = append(problems, doc.Problem("/limits/time", app.Broken, `limits.time must be a duration such as "10m"`))
		}
	}
	dir := path.Dir(file.Path)
	if _, err := os.Stat(filepath.Join(l.Dir, dir, "sandbox.yao")); err == nil || p.Sandbox != nil && string(p.Sandbox) != "null" {
		problems = append(problems, doc.Problem("/sandbox", app.Unsupported, "yaogate does not have Yao's sandbox runners: give the assistant tools instead"))
	}
	f.noGlobal = p.NoGlobal
	faults := f.read(l, dir)
	l.AfterSwap(func() {
		checkNames(l, doc, a, p.MCP.Servers)
		if len(f.own)+len(faults)+len(a.Servers)+len(a.Tools) == 0 && !hasHooks(l.Registry, a.ID) {
			l.Report(doc.Problem("", app.Warning, "this assistant has no prompts, tools or hooks, so it answers nothing: add %s/prompts.yml", dir))
		}
	})
	return a, append(problems, faults...)
}

// hasHooks counts those that failed to load too.
func hasHooks(r *process.Registry, id string) bool {
	return r.Declares(app.HooksOf(id)+".Create") || r.Declares(app.HooksOf(id)+".Next")
}

// read takes the prompts and the presets of the assistant in dir.
func (f *folder) read(l *app.Load, dir string) (problems []app.Problem) {
	files := l.Files(dir, ".yml", ".yaml")
	f.own, problems = promptsIn(l, dir, files)
	f.presets = map[string][]prompt{}
	for _, file := range files {
		if name, ok := strings.CutPrefix(file.ID, "prompts."); ok {
			prompts, more := readPrompts(l, dir, file.Path)
			f.presets[name], problems = prompts, append(problems, more...)
		}
	}
	return problems
}

// checkNames warns of a connector or a tool that the loaded app does not have.
func checkNames(l *app.Load, doc *app.Document, a *Assistant, servers []server) {
	if _, ok := l.Registry.Lookup(llm.ProcessName(a.Connector, dialect.Chat)); !ok && a.Connector != "" {
		l.Report(doc.Problem("/connector", app.Warning, "there is no model connector %q, so the default one is used", a.Connector))
	}
	check := func(pointer, pattern string) {
		matches := func(p *process.Process) bool { return p.Matches(pattern) }
		if !slices.ContainsFunc(l.Registry.All(), matches) && !l.Registry.Expects(pattern) && !l.Registry.Refuses(pattern) {
			l.Report(doc.Problem(pointer, app.Warning, "no process matches %q: `yaogate list` shows the names", pattern))
		}
	}
	for i, pattern := range a.Tools {
		check(fmt.Sprint("/tools/", i), pattern)
	}
	for i, patterns := range servers {
		for _, pattern := range patterns {
			check(fmt.Sprint("/mcp/servers/", i), pattern)
		}
	}
}
