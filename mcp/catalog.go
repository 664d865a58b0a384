// Package mcp shows the registry's processes as MCP servers. Schemas,
// arguments and results pass through it as raw JSON.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/yaogate/yaogate/process"
)

// A Catalog lists and calls what the serving registry offers. In its
// methods an empty server means all of them, with tools and prompts named
// <server>__<name>.
// Any error is a *process.Error.
type Catalog struct {
	pipeline *process.Pipeline
	// anyTool stands for the tools that do not exist yet.
	anyTool     *process.Process
	current     atomic.Pointer[view]
	building    sync.Mutex
	subscribers subscribers
}

// NewCatalog returns the catalog of pl's processes.
func NewCatalog(pl *process.Pipeline) *Catalog {
	anyTool, _ := process.New(process.Spec{Name: "mcp.*"}, nil) // only a schema can fail
	return &Catalog{pipeline: pl, anyTool: anyTool, subscribers: subscribers{to: map[resourceKey]map[*func()]bool{}}}
}

func (cat *Catalog) view() *view {
	if v := cat.current.Load(); v != nil && v.registry == cat.pipeline.Registry() {
		return v
	}
	cat.building.Lock()
	defer cat.building.Unlock()
	v := cat.current.Load()
	if r := cat.pipeline.Registry(); v == nil || v.registry != r {
		v = newView(r)
		cat.current.Store(v)
	}
	return v
}

// Check returns why c cannot use server, or nil. It is not charged as a call.
func (cat *Catalog) Check(c process.Caller, server string) error {
	_, err := cat.open(c, server)
	return err
}

// Enter is Check for a client's request, whose denial is recorded.
func (cat *Catalog) Enter(ctx context.Context, c process.Caller, server string) error {
	if server != "" { // only a list needs all of them
		cat.await(ctx, server)
	}
	return cat.refuse(ctx, c, server, "", cat.Check(c, server))
}

// await gives a server that is making its first connection a moment.
func (cat *Catalog) await(ctx context.Context, server string) {
	if server == "" {
		cat.pipeline.Await(ctx, "mcp.*")
	} else {
		cat.pipeline.Await(ctx, "mcp."+process.Segment(server)+".*")
	}
}

// refuse returns err, which may be nil, and records it if it is a denial. So is
// NotFound for a server or a tool that exists, but is hidden from c.
func (cat *Catalog) refuse(ctx context.Context, c process.Caller, server, name string, err error) error {
	if err == nil {
		return nil
	}
	set := cat.view().toolset(server)
	wanted, exists := (&process.Tool{Server: cmp.Or(strings.TrimSuffix(server, CodeMode), "*"), Name: "*"}).ProcessName(), name == "" && len(set.tools)+len(set.providers) > 0
	if t := set.byName[name]; t != nil {
		wanted, exists = t.process.Name, true
	}
	if code := process.CodeOf(err); exists || code == process.PermissionDenied || code == process.Unauthenticated || code == process.ResourceExhausted {
		cat.pipeline.Deny(ctx, c, wanted, err)
	}
	return err
}

// open returns a server's tools. A server with none for c looks like no server.
func (cat *Catalog) open(c process.Caller, server string) (*toolset, error) {
	if err := c.Ended(); err != nil {
		return nil, err
	}
	v := cat.view()
	set := v.toolset(server)
	switch {
	case server == CodeMode && len(set.usable(c)) == 0:
		return nil, process.Errorf(process.PermissionDenied,
			"this token may not use code mode: it needs the scope grpc:mcp or process:code.*, and has %s", strings.Join(c.Scopes.Names(), ", "))
	case set.offers(c):
		return set, nil
	case !c.Scopes.Reaches("mcp") && !c.May(cat.anyTool) && !v.all.offers(c):
		return nil, process.Errorf(process.PermissionDenied,
			"this token may not use any MCP tool: it needs the scope grpc:mcp or process:mcp.<server>.*, and has %s",
			strings.Join(c.Scopes.Names(), ", "))
	case server == "":
		return set, nil
	}
	if err := cat.loadError(c, server); err != nil {
		return nil, err
	}
	var known []string
	for _, t := range v.all.usable(c) {
		known = append(known, t.Server)
	}
	for _, p := range v.all.providers {
		if p.offers(c) {
			known = append(known, p.id)
		}
	}
	if near := process.Nearest(server, slices.Compact(known)); near != "" {
		return nil, process.Errorf(process.NotFound, "no MCP server named %q: did you mean %s?", server, near)
	}
	return nil, process.Errorf(process.NotFound, "no MCP server named %q: name no server to list every tool that you may use", server)
}

// loadError returns why a server did not load or has never connected, if c may know. The
// registry gives that answer for any name under the server.
func (cat *Catalog) loadError(c process.Caller, server string) error {
	tool := process.Tool{Server: server, Name: "*"}
	_, err := cat.pipeline.Registry().Resolve(c, tool.ProcessName())
	if code := process.CodeOf(err); code == process.FailedPrecondition || code == process.Unimplemented || code == process.Unavailable {
		return err
	}
	return nil
}

// admit is open for a request that the pipeline will not charge to the rate limit.
func (cat *Catalog) admit(ctx context.Context, c process.Caller, server string) (*toolset, error) {
	if c.Admit != nil && c.Ended() == nil && process.CallFrom(ctx) == nil {
		if err := c.Admit(); err != nil {
			refusal := *process.AsError(err)
			refusal.Refused = true
			return nil, &refusal
		}
	}
	cat.await(ctx, server)
	return cat.open(c, server)
}

// ListTools returns a JSON array of the tools that c may call, by server and name.
func (cat *Catalog) ListTools(ctx context.Context, c process.Caller, server string) (json.RawMessage, error) {
	set, err := cat.admit(ctx, c, server)
	if err != nil {
		return nil, cat.refuse(ctx, c, server, "", err)
	}
	var definitions []json.RawMessage
	for _, t := range set.usable(c) {
		definitions = append(definitions, t.definition)
	}
	if err := c.Ended(); err != nil {
		return nil, err // it ended meanwhile, which left tools out
	}
	return process.JoinArgs(definitions...), nil
}

// InputSchema returns the schema of a tool that c may call, or nil.
func (cat *Catalog) InputSchema(c process.Caller, server, name string) json.RawMessage {
	if t := cat.view().toolset(server).find(c, name); t != nil {
		return t.input
	}
	return nil
}
