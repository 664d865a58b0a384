package mcp

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yaogate/yaogate/process"
)

// CodeMode stands where a server's id does. It means all servers, with the two
// tools of code mode in place of theirs.
const CodeMode = "/code"

// A view is what one registry offers over MCP, encoded once for all callers.
type view struct {
	registry  *process.Registry
	all       *toolset
	servers   map[string]*toolset // by serverKey
	functions func() []Function
}

// A toolset is what one server offers, or all do, in the order of the lists.
type toolset struct {
	tools     []*tool
	byName    map[string]*tool
	providers []*provider
	merged    bool
}

// A provider is a server that answers methods other than those for tools.
type provider struct {
	id      string
	methods map[string]*process.Process
	index   atomic.Pointer[index]
}

// serverKey is as lenient as the registry, where ids that share one collide.
func serverKey(id string) string { return process.Fold(process.Segment(id)) }

func newView(r *process.Registry) *view {
	var tools, builtins, code []tool
	providers := map[string]*provider{}
	for _, p := range r.All() {
		switch {
		case p.Tool == nil:
			if t, ok := builtinTool(p); ok {
				if builtins = append(builtins, t); p.Name == "code.Search" || p.Name == "code.Run" {
					t.spelled = false
					code = append(code, t)
				}
			}
		case p.Tool.Method == "":
			tools = append(tools, newTool(p))
		default:
			key := serverKey(p.Tool.Server)
			if providers[key] == nil {
				providers[key] = &provider{id: p.Tool.Server, methods: map[string]*process.Process{}}
			}
			providers[key].methods[p.Tool.Method] = p
		}
	}
	slices.SortFunc(tools, func(a, b tool) int { return cmp.Or(cmp.Compare(a.Server, b.Server), cmp.Compare(a.Name, b.Name)) })
	tools = append(tools, builtins...)

	v := &view{registry: r, all: newToolset(tools, true), servers: map[string]*toolset{}}
	v.functions = sync.OnceValue(func() []Function { return functionsOf(r) })
	byServer := map[string][]tool{}
	for _, t := range tools {
		key := serverKey(t.Server)
		byServer[key] = append(byServer[key], t)
	}
	for key, own := range byServer {
		v.servers[key] = newToolset(own, false)
	}
	for _, key := range slices.Sorted(maps.Keys(providers)) {
		v.all.providers = append(v.all.providers, providers[key])
		v.servers[key] = cmp.Or(v.servers[key], &toolset{})
		v.servers[key].providers = []*provider{providers[key]}
	}
	v.servers[CodeMode] = newToolset(code, true)
	v.servers[CodeMode].providers = v.all.providers
	return v
}

func newToolset(tools []tool, merged bool) *toolset {
	set := &toolset{byName: make(map[string]*tool, len(tools)), merged: merged}
	own := make([]*process.Tool, len(tools))
	for i := range tools {
		own[i] = &tools[i].Tool
	}
	for i, name := range toolNames(own, merged) {
		t := tools[i].named(name, merged)
		set.tools, set.byName[name] = append(set.tools, t), t
		// Whoever knows a tool by its own name need not learn the safe one.
		alias := t.Name
		if merged {
			alias = t.target
		}
		set.byName[alias] = cmp.Or(set.byName[alias], t)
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
	return slices.ContainsFunc(s.tools, func(t *tool) bool { return t.offeredTo(c) }) ||
		slices.ContainsFunc(s.providers, func(p *provider) bool { return p.offers(c) })
}

func (s *toolset) usable(c process.Caller) []*tool {
	return slices.DeleteFunc(slices.Clone(s.tools), func(t *tool) bool { return !t.offeredTo(c) || !t.listedFor(c) })
}

// find returns nil alike for a tool that is missing and one that c may not call.
func (s *toolset) find(c process.Caller, name string) *tool {
	if t := s.byName[name]; t != nil && t.offeredTo(c) {
		return t
	}
	return nil
}

// answering returns the servers whose method c may call.
func (s *toolset) answering(c process.Caller, method string) []*provider {
	return slices.DeleteFunc(slices.Clone(s.providers), func(p *provider) bool { return !p.answers(c, method) })
}

func (p *provider) answers(c process.Caller, method string) bool {
	return p.methods[method] != nil && c.MayRun(p.methods[method])
}

func (p *provider) offers(c process.Caller) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.methods)), c.MayRun)
}
