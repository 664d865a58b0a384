package upstream

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

const (
	maxTools        = 20_000
	maxOwnNameBytes = 256
)

// An offer is the processes that stand for what a server last had.
type offer struct {
	known     bool
	processes []*process.Process
	tools     int
	// made holds them by what they were made from, so that one that has not changed stays the same.
	made map[string]*process.Process
}

// refresh lists c's tools and makes them serve.
func (s *server) refresh(ctx context.Context, c *conn) error {
	ctx, cancel := withConnectTimeout(ctx)
	defer cancel()
	definitions, err := c.all(ctx, listTools, "tools")
	// Some servers have tools and do not say so, so all are asked.
	if _, refused := errors.AsType[*rpcError](err); err != nil && (!refused || c.capabilities.Get("tools") != nil) {
		return err
	}
	if len(definitions) > maxTools {
		return fmt.Errorf("it has %d tools, over the limit of %d", len(definitions), maxTools)
	}
	s.mu.Lock()
	if s.conn != c {
		s.versions["resources"]++
		s.versions["prompts"]++
	}
	old, resources, prompts := s.offer, s.versions["resources"], s.versions["prompts"]
	s.mu.Unlock()

	next := offer{known: true, made: map[string]*process.Process{}}
	add := func(key string, build func() *process.Process) {
		p := old.made[key]
		if p == nil {
			p = build()
		}
		next.made[key], next.processes = p, append(next.processes, p)
	}
	s.eachMethod(c, resources, prompts, func(method string, version int, w work) {
		add(fmt.Sprint(method, version), func() *process.Process { return s.methodProcess(method, version, w) })
	})
	for _, t := range s.choose(definitions, !old.known) {
		next.tools++
		add(t.name+string(t.definition), func() *process.Process { return s.toolProcess(t) })
	}

	s.mu.Lock()
	if s.offer = next; s.conn != c {
		s.conn = c
		s.health.connected(c)
		s.endAttempt()
		s.log.Log(ctx, s.routine(), "connected to an MCP server", "tools", next.tools, "revision", c.version)
	}
	s.mu.Unlock()
	if !old.known || !slices.Equal(old.processes, next.processes) {
		s.Changed()
	}
	return nil
}

func (s *server) eachMethod(c *conn, resources, prompts int, add func(method string, version int, w work)) {
	if has := c.capabilities.Get("resources"); has != nil {
		add(mcp.ListResources, resources, list(mcp.ListResources, "resources"))
		add(mcp.ListTemplates, resources, list(mcp.ListTemplates, "resourceTemplates"))
		add(mcp.ReadResource, 0, forward(mcp.ReadResource))
		if string(rawjson.Find(has, "subscribe")) == "true" {
			add(mcp.Subscribe, 0, s.subscribe)
		}
	}
	if c.capabilities.Get("prompts") != nil {
		add(mcp.ListPrompts, prompts, list(mcp.ListPrompts, "prompts"))
		add(mcp.GetPrompt, 0, forward(mcp.GetPrompt))
	}
	// The oldest revision has completion, but no capability for it.
	if c.capabilities.Get("completions") != nil || c.version == wire.ProtocolVersion20241105 && c.capabilities.Get("prompts") != nil {
		add(mcp.Complete, 0, forward(mcp.Complete))
	}
}

func (s *server) methodProcess(method string, version int, w work) *process.Process {
	spec := mcp.MethodSpec(s.id, method)
	spec.Timeout, spec.Secrets, spec.Tool.Extra = s.Timeout, s.secrets, fmt.Appendf(nil, `{"version":"%p-%d"}`, s, version)
	p, _ := process.New(spec, s.handler(w)) // its schema is ours
	return p
}

// A tool is a server's own, and the name that it has here.
type tool struct {
	name       string
	definition json.RawMessage
}

// choose applies only, hide and rename. With warn it reports those that name no tool.
func (s *server) choose(definitions []json.RawMessage, warn bool) (tools []tool) {
	only, hide := matcher(s.Only), matcher(s.Hide)
	taken, present := map[string]bool{}, map[string]bool{}
	for _, to := range s.Rename {
		taken[to] = true
	}
	for _, definition := range definitions {
		own := rawjson.Text(rawjson.Find(definition, "name"))
		repeated := present[own]
		if present[own] = true; own == "" || repeated || s.Only != nil && !only.MatchString(own) || hide.MatchString(own) {
			continue
		}
		name := cmp.Or(s.Rename[own], own)
		if len(name) > maxOwnNameBytes || reserved.MatchString(name) || taken[own] && s.Rename[own] == "" {
			name = fmt.Sprintf("%.64s_%.4x", name, sha256.Sum256([]byte(own)))
		}
		tools = append(tools, tool{name, bytes.Clone(definition)})
	}
	for _, name := range slices.Concat(s.Only, s.Hide, slices.Collect(maps.Keys(s.Rename))) {
		if warn && !present[name] && !strings.Contains(name, "*") {
			s.log.Warn("the server has no tool of a name that its settings use", "tool", name)
		}
	}
	return tools
}

// reserved matches the names of the processes for other methods.
var reserved = regexp.MustCompile(`(?i)^(resources\.(list|templates|read|subscribe)|prompts\.(list|get)|completion\.complete)$`)

// matcher matches any of patterns, in which * is any run of characters.
func matcher(patterns []string) *regexp.Regexp {
	choices := make([]string, len(patterns))
	for i, pattern := range patterns {
		choices[i] = strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "")), `\*`, ".*")
	}
	return regexp.MustCompile("(?s)^(" + strings.Join(choices, "|") + ")$")
}

func (s *server) toolProcess(t tool) *process.Process {
	definition := rawjson.Parse(s.redactor.JSON(t.definition))
	spec := process.Spec{
		Doc: rawjson.Text(definition.Get("description")), Input: definition.Get("inputSchema"), Output: definition.Get("outputSchema"),
		ReadOnly: string(rawjson.Find(definition.Get("annotations"), "readOnlyHint")) == "true",
		Timeout:  s.Timeout, Secrets: s.secrets, CaseSensitive: true,
		Tool: &process.Tool{Server: s.id, Name: t.name, Extra: definition.Encode(), Raw: true},
	}
	spec.Name = spec.Tool.ProcessName()
	// One schema of another type makes a strict client drop every server's tools.
	if schema := rawjson.Parse(spec.Input); string(schema.Get("type")) != `"object"` {
		spec.Input = schema.With("type", rawjson.Quote("object")).Encode()
	}
	var mirrored *wire.Tool
	if bytes.Contains(spec.Input, []byte(`"x-mcp-header"`)) {
		mirrored = &wire.Tool{RawInputSchema: spec.Input}
	}
	own := rawjson.Find(t.definition, "name")
	handler := s.handler(func(ctx context.Context, c *conn, args json.RawMessage) (json.RawMessage, error) {
		return c.call(ctx, callTool, rawjson.Object{{Name: "name", Value: own}, {Name: "arguments", Value: args}}, mirrored)
	})
	p, err := process.New(spec, handler)
	if err != nil {
		s.log.Warn("only the server will check this tool's arguments", "error", err)
		schema := spec.Input
		spec.Input = nil
		p, _ = process.New(spec, handler) // only a schema can fail
		p.Input = schema
	}
	return p
}

// addTo registers what the server last offered, or stands in for it.
func (s *server) addTo(r *process.Registry) {
	s.mu.Lock()
	offer, cause := s.offer, s.health.LastError
	s.mu.Unlock()
	if prefix := prefixOf(s.id); !offer.known {
		r.Expect(prefix, s.await)
		r.Refuse(prefix, s.unavailable(cause))
	}
	for _, p := range offer.processes {
		if err := r.Add(p); err != nil && s.lines.Allow() {
			s.log.Warn("a tool is left out", "error", err)
		}
	}
}

func prefixOf(id string) string { return "mcp." + process.Segment(id) }
