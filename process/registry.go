package process

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Registry holds processes by name. It is filled by one goroutine, then
// handed to Pipeline.Swap and never changed again.
type Registry struct {
	exact map[string]*Process
	// folded has several processes under a name only for functions of one
	// script that differ by case.
	folded   map[string][]*Process
	servers  map[string]string // MCP server ids by folded segment
	refusals map[string]*Error // by folded prefix
	expected map[string]Wait   // by folded prefix, with its dot
	sorted   func() []*Process
	replaced chan struct{}
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry {
	r := &Registry{
		exact:    map[string]*Process{},
		folded:   map[string][]*Process{},
		servers:  map[string]string{},
		refusals: map[string]*Error{},
		expected: map[string]Wait{},
		replaced: make(chan struct{}),
	}
	r.sorted = sync.OnceValue(r.sort)
	return r
}

// Clone returns a copy that can be added to.
func (r *Registry) Clone() *Registry {
	c := NewRegistry()
	maps.Copy(c.exact, r.exact)
	maps.Copy(c.folded, r.folded)
	maps.Copy(c.servers, r.servers)
	maps.Copy(c.refusals, r.refusals)
	maps.Copy(c.expected, r.expected)
	return c
}

// Add registers p under its names, or under none if one of them is taken.
func (r *Registry) Add(p *Process) error {
	for _, name := range p.names {
		if name == "" || len(name) > MaxNameBytes {
			return Errorf(InvalidArgument, "a process name must have 1 to %d bytes: %q", MaxNameBytes, name)
		}
		for _, other := range r.folded[Fold(name)] {
			if !p.CaseSensitive || other.answersTo(name) {
				return Errorf(AlreadyExists, "the name %s collides with %s: rename one of them", name, other.Name)
			}
		}
	}
	if p.Tool != nil {
		key := Fold(Segment(p.Tool.Server))
		if other, ok := r.servers[key]; ok && other != p.Tool.Server {
			return Errorf(AlreadyExists, "the MCP server %s collides with %s: rename one of them", p.Tool.Server, other)
		}
		r.servers[key] = p.Tool.Server
	}
	r.Replace(p)
	return nil
}

// Server returns the id of the MCP server that id would collide with, if there is one.
func (r *Registry) Server(id string) (other string, ok bool) {
	other, ok = r.servers[Fold(Segment(id))]
	return other, ok
}

// Replace registers p in place of any process with exactly its name.
func (r *Registry) Replace(p *Process) {
	for _, name := range p.names {
		others := slices.DeleteFunc(slices.Clone(r.folded[Fold(name)]), func(o *Process) bool { return o.Name == p.Name })
		r.exact[name], r.folded[Fold(name)] = p, append(others, p)
	}
}

// Refuse makes unknown names at or under prefix answer err instead of NotFound.
// It stands in for a broken file or an unsupported feature.
func (r *Registry) Refuse(prefix string, err *Error) { r.refusals[Fold(prefix)] = err }

// Refuses reports whether name is under a prefix given to Refuse.
func (r *Registry) Refuses(name string) bool { return r.refusal(name) != nil }

// Declares reports whether the app has a process of that name, if only in a broken file.
func (r *Registry) Declares(name string) bool {
	_, ok := r.Lookup(name)
	return ok || r.Refuses(name)
}

func (r *Registry) refusal(name string) *Error {
	for prefix := Fold(name); prefix != ""; prefix = prefix[:max(0, lastSegment(prefix)-1)] {
		if err := r.refusals[prefix]; err != nil {
			return err
		}
	}
	return nil
}

// Lookup finds a process by any of its names, without checking any right.
func (r *Registry) Lookup(name string) (*Process, bool) {
	if p, ok := r.exact[name]; ok {
		return p, true
	}
	for _, p := range r.folded[Fold(name)] {
		if p.answersTo(name) {
			return p, true
		}
	}
	return nil, false
}

// answersTo decides on a name that differs from one of p's by case at most.
func (p *Process) answersTo(name string) bool {
	return !p.CaseSensitive || slices.ContainsFunc(p.names, func(own string) bool {
		return family(own) == family(name) && own[lastSegment(own):] == name[lastSegment(name):]
	})
}

// All returns every process once, ordered by name. The slice is shared.
func (r *Registry) All() []*Process { return r.sorted() }

func (r *Registry) sort() []*Process {
	all := slices.SortedFunc(maps.Values(r.exact), func(a, b *Process) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(all)
}

// Replaced is closed when another registry takes r's place.
func (r *Registry) Replaced() <-chan struct{} { return r.replaced }

// Resolve finds the process that c means by name, or says why there is none.
func (r *Registry) Resolve(c Caller, name string) (*Process, error) {
	p, ok := r.Lookup(name)
	switch {
	case ok && (p.Access != Private || c.App):
		return p, nil
	case c.Ended() != nil:
		return nil, c.Ended()
	case ok && c.Scopes.admin:
		return nil, Errorf(NotFound, `no process named %s for outside callers: it is private to the app, being named with _, or unexported while app.yao has "expose": "exported"`, name)
	case name == "":
		return nil, Errorf(InvalidArgument, "the process name is empty: system.ListProcesses lists the names")
	case len(name) > MaxNameBytes:
		return nil, Errorf(InvalidArgument, "the process name is over the limit of %d bytes", MaxNameBytes)
	}
	// A load error quotes the app's source, so only those who could call see it.
	if err := r.refusal(name); !ok && err != nil && (err.Code == Unimplemented || c.App || c.Scopes.modesFor(name, len(name)) != 0) {
		return nil, err
	}
	var known []string
	for _, p := range r.All() {
		if c.May(p) {
			known = append(known, p.names...)
		}
	}
	near := Nearest(name, known)
	if i := slices.IndexFunc(known, func(k string) bool { return strings.HasSuffix(k, "."+name) }); near == "" && i >= 0 {
		near = known[i]
	}
	if near != "" {
		return nil, Errorf(NotFound, "no process named %s: did you mean %s?", name, near)
	}
	return nil, Errorf(NotFound, "no process named %s: `yaogate list` or system.ListProcesses shows those that you may call", name)
}
