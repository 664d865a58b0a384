// Package system holds the processes that tell a caller about the gateway.
package system

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

// protocolMajorVersion is that of proto/yao.proto.
const protocolMajorVersion = 1

// Register adds the system family to r.
func Register(r *process.Registry, version string) error {
	s := system{version: version, started: time.Now()}
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "system.Info", Doc: "Report the gateway's version and who the caller is.",
			Access: process.AnyToken, ReadOnly: true,
		}, s.info),
		process.Register(r, process.Spec{
			Name: "system.ListProcesses", Doc: "List the processes that the caller may call, by name.",
			Access: process.AnyToken, ReadOnly: true,
		}, listProcesses),
	)
}

type system struct {
	version string
	started time.Time
}

type infoOutput struct {
	Version              string          `json:"version"`
	ProtocolMajorVersion int             `json:"protocol_major_version"`
	UptimeMS             int64           `json:"uptime_ms"`
	Subject              string          `json:"subject"`
	Scopes               []string        `json:"scopes"`
	TokenID              string          `json:"token_id"`
	SessionID            string          `json:"session_id,omitzero"`
	Global               json.RawMessage `json:"global,omitzero" jsonschema:"what a route's guard returned as __global"`
}

func (s system) info(ctx context.Context, _ struct{}) (infoOutput, error) {
	c := process.CallerFrom(ctx)
	return infoOutput{
		Version: s.version, ProtocolMajorVersion: protocolMajorVersion, UptimeMS: time.Since(s.started).Milliseconds(),
		Subject: c.Subject, Scopes: c.Scopes.Names(), TokenID: c.TokenID, SessionID: c.SessionID, Global: c.Global,
	}, nil
}

type listInput struct {
	Pattern string `json:"pattern,omitzero" jsonschema:"names to list, in which * is any run of characters"`
	process.Page
}

type listOutput struct {
	Processes []listed `json:"processes"`
	process.NextPage
}

type listed struct {
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	InputSchema  json.RawMessage `json:"input_schema,omitzero" jsonschema:"of the first argument, or of the list of arguments if positional"`
	OutputSchema json.RawMessage `json:"output_schema,omitzero"`
	Positional   bool            `json:"positional,omitzero"`
	Streams      bool            `json:"streams"`
	ReadOnly     bool            `json:"read_only,omitzero"`
	Tool         string          `json:"tool,omitzero" jsonschema:"its name as an MCP tool's process"`
}

func listProcesses(ctx context.Context, in listInput) (out listOutput, err error) {
	if len(in.Pattern) > process.MaxNameBytes {
		return out, process.Errorf(process.InvalidArgument, "the pattern is over the limit of %d bytes: shorten it with *", process.MaxNameBytes)
	}
	call := process.CallFrom(ctx)
	call.Pipeline().Await(ctx, cmp.Or(in.Pattern, "*"))
	all := call.Pipeline().Registry().All()
	start, found := slices.BinarySearchFunc(all, in.After, func(p *process.Process, name string) int { return strings.Compare(p.Name, name) })
	if found {
		start++
	}
	for _, p := range all[start:] {
		if !call.Caller.May(p) || in.Pattern != "" && !p.Matches(in.Pattern) {
			continue
		}
		item := listed{
			Name: p.Name, Description: p.Doc, InputSchema: p.Input, OutputSchema: p.Output,
			Positional: p.Positional, Streams: p.Streams, ReadOnly: p.ReadOnly,
		}
		if p.Tool != nil {
			item.Tool = p.Tool.ProcessName()
		}
		if out.Processes = append(out.Processes, item); len(out.Processes) > in.Size() {
			break
		}
	}
	out.Processes, out.NextPage = process.Cut(in.Page, out.Processes, func(p listed) string { return p.Name })
	return out, nil
}
