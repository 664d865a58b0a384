package mcp

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/yaogate/yaogate/process"
)

// A view is what one registry offers over MCP, encoded once for all callers.
type view struct {
	registry *process.Registry
	all      *toolset
	servers  map[string]*toolset // by serverKey
	digest   [sha256.Size]byte
}

// A toolset is the tools of one server, or of all, in the order of the list.
type toolset struct {
	tools  []*tool
	byName map[string]*tool
}

// A tool is a process under the name that it has in one toolset.
type tool struct {
	name       string
	process    *process.Process
	definition json.RawMessage
	// structured says that the definition promises structuredContent.
	structured bool
}

// serverKey is as lenient as the registry, where ids that share one collide.
func serverKey(id string) string { return process.Fold(process.Segment(id)) }

func newView(r *process.Registry) *view {
	all := slices.DeleteFunc(slices.Clone(r.All()), func(p *process.Process) bool { return p.Tool == nil || p.Tool.Method != "" })
	slices.SortFunc(all, func(a, b *process.Process) int {
		return cmp.Or(cmp.Compare(a.Tool.Server, b.Tool.Server), cmp.Compare(a.Tool.Name, b.Tool.Name))
	})
	byServer := map[string][]*process.Process{}
	for _, p := range all {
		key := serverKey(p.Tool.Server)
		byServer[key] = append(byServer[key], p)
	}
	v := &view{registry: r, all: newToolset(all, true), servers: map[string]*toolset{}}
	for key, processes := range byServer {
		v.servers[key] = newToolset(processes, false)
	}
	digest := sha256.New()
	for _, t := range v.all.tools {
		digest.Write(t.definition)
	}
	digest.Sum(v.digest[:0])
	return v
}

func newToolset(processes []*process.Process, qualified bool) *toolset {
	set := &toolset{byName: make(map[string]*tool, len(processes))}
	for i, name := range toolNames(processes, qualified) {
		t := newTool(name, processes[i])
		set.tools = append(set.tools, t)
		set.byName[name] = t
		if !qualified {
			// Whoever knows a tool by its own name need not learn the safe one.
			set.byName[t.process.Tool.Name] = t
		}
	}
	return set
}

// toolset returns an empty set for an unknown server.
func (v *view) toolset(server string) *toolset {
	if server == "" {
		return v.all
	}
	if set, ok := v.servers[serverKey(server)]; ok {
		return set
	}
	return &toolset{}
}

func (s *toolset) offers(c process.Caller) bool {
	return slices.ContainsFunc(s.tools, func(t *tool) bool { return c.MayRun(t.process) })
}

func (s *toolset) usable(c process.Caller) []*tool {
	return slices.DeleteFunc(slices.Clone(s.tools), func(t *tool) bool { return !c.MayRun(t.process) })
}

// find returns nil alike for a tool that is missing and one that c may not call.
func (s *toolset) find(c process.Caller, name string) *tool {
	if t := s.byName[name]; t != nil && c.MayRun(t.process) {
		return t
	}
	return nil
}
