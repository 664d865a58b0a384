package upstream

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

const (
	starting = "starting"
	ready    = "ready"
	down     = "down"
	disabled = "disabled"
	broken   = "broken"
)

type health struct {
	State           string `json:"state" jsonschema:"starting, ready, down (and being tried again), disabled, or broken (its file did not load)"`
	SinceUnixMS     int64  `json:"since_unix_ms,omitzero"`
	Revision        string `json:"revision,omitzero" jsonschema:"the revision of MCP that is spoken with it"`
	Software        string `json:"software,omitzero" jsonschema:"the name and version that it reports"`
	Restarts        int    `json:"restarts" jsonschema:"how often it has been connected again"`
	LastError       string `json:"last_error,omitzero" jsonschema:"kept after it has recovered"`
	LastErrorUnixMS int64  `json:"last_error_at_unix_ms,omitzero"`
}

func (h *health) enter(state string) {
	if h.State != state {
		h.State, h.SinceUnixMS = state, time.Now().UnixMilli()
	}
}

func (h *health) connected(c *conn) {
	if h.enter(ready); h.Revision != "" {
		h.Restarts++
	}
	h.Revision, h.Software = c.version, strings.TrimSpace(fmt.Sprintf("%.100s %.100s", c.info.Name, c.info.Version))
}

type statusInput struct {
	Server string `json:"server,omitzero" jsonschema:"one server's id; all by default"`
}

type statusOutput struct {
	Servers []serverStatus `json:"servers"`
}

type serverStatus struct {
	ID        string `json:"id"`
	File      string `json:"file"`
	Transport string `json:"transport,omitzero"`
	Tools     int    `json:"tools" jsonschema:"how many the caller may call"`
	health
}

// Register adds mcp.Status to r.
func (m *Manager) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "mcp.Status", Doc: "Report the health and last error of the MCP servers that the caller may use.",
		Access: process.AnyToken, ReadOnly: true,
	}, m.status)
}

func (m *Manager) status(ctx context.Context, in statusInput) (statusOutput, error) {
	call, out := process.CallFrom(ctx), statusOutput{Servers: []serverStatus{}}
	call.Pipeline().Await(ctx, "mcp.*")
	for _, d := range *m.declared.Load() {
		if in.Server != "" && !strings.EqualFold(prefixOf(in.Server), prefixOf(d.ID)) {
			continue
		}
		status, processes := d.status()
		unknown, _ := process.New(process.Spec{Name: prefixOf(d.ID) + ".*"}, nil) // only a schema can fail
		visible := call.Caller.May(unknown)
		for _, p := range processes {
			if call.Caller.May(p) {
				if visible = true; p.Tool != nil && p.Tool.Method == "" {
					status.Tools++
				}
			}
		}
		if visible {
			out.Servers = append(out.Servers, status)
		}
	}
	if in.Server != "" && len(out.Servers) == 0 {
		return out, process.Errorf(process.NotFound, "mcps/ and mcp.json have no server %q that you may use: name none to see them all", in.Server)
	}
	slices.SortFunc(out.Servers, func(a, b serverStatus) int { return cmp.Compare(a.ID, b.ID) })
	return out, nil
}

func (d declared) status() (serverStatus, []*process.Process) {
	status := serverStatus{ID: d.ID, File: d.File, Transport: d.Transport}
	switch s := d.upstream; {
	case s != nil:
		s.mu.Lock()
		defer s.mu.Unlock()
		if status.health = s.health; d.Transport == config.Either {
			status.Transport = config.HTTP
		}
		if s.conn != nil {
			if _, old := s.conn.transport.(*sse); old {
				status.Transport = config.SSE
			}
		}
		status.Software = s.redactor.Text(status.Software)
		return status, s.offer.processes
	case d.Refusal != nil:
		status.State, status.LastError = broken, d.Refusal.Message
	case d.Disabled:
		status.State = disabled
	default:
		status.State = ready
	}
	return status, d.Processes
}

// Census counts the servers in each state, for metrics.
func (m *Manager) Census(context.Context) (map[string]int, error) {
	counts := map[string]int{starting: 0, ready: 0, down: 0, disabled: 0, broken: 0}
	for _, d := range *m.declared.Load() {
		status, _ := d.status()
		counts[status.State]++
	}
	return counts, nil
}
