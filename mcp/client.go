package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/yaogate/yaogate/process"
)

// registerClient adds the processes with which a call reaches its MCP client.
func (cat *Catalog) registerClient(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{Name: "client.Progress", Doc: "Report progress to the call's MCP client, if it asked for that.", ReadOnly: true},
			notifier[progressInput](Progress)),
		process.Register(r, process.Spec{Name: "client.Log", Doc: "Send a log message to the call's MCP client, if it wants that level.", ReadOnly: true},
			notifier[logInput](LogMessage)),
		process.Register(r, process.Spec{Name: "client.Capabilities", Doc: "Tell whether the call's MCP client has sampling, elicitation and roots.", ReadOnly: true},
			capabilities),
		process.Register(r, process.Spec{Name: "client.Ask", Doc: "Ask the call's MCP client for samples, its user's input or its roots, and wait.", ReadOnly: true},
			ask),
		process.Register(r, process.Spec{Name: "client.ResourceUpdated", Doc: "Tell the MCP clients that subscribed to a resource that it has changed.", ReadOnly: true},
			func(ctx context.Context, in updatedInput) (process.Nothing, error) {
				if cat.view().toolset(in.Server).providers == nil || in.Server == "" {
					return process.Nothing{}, process.Errorf(process.NotFound, "no MCP server named %q has resources: give the id of a file in mcps/", in.Server)
				}
				cat.ResourceUpdated(in.Server, in.URI)
				_, err := process.AskOthers[any](ctx) // for their subscribers
				return process.Nothing{}, err
			}),
	)
}

type updatedInput struct {
	Server string `json:"server"`
	URI    string `json:"uri"`
}

type progressInput struct {
	Progress float64 `json:"progress"`
	Total    float64 `json:"total,omitzero"`
	Message  string  `json:"message,omitzero"`
}

// A Level is the severity of a log message.
type Level string

// Values implements process.Enum, from the least severe.
func (Level) Values() []string {
	return []string{"debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"}
}

// Rank orders levels, and is negative for an unknown one.
func (l Level) Rank() int { return slices.Index(l.Values(), string(l)) }

type logInput struct {
	Level  Level           `json:"level"`
	Data   json.RawMessage `json:"data"`
	Logger string          `json:"logger,omitzero"`
}

func notifier[In any](method string) func(context.Context, In) (process.Nothing, error) {
	return func(ctx context.Context, in In) (process.Nothing, error) {
		params, err := process.Marshal(in)
		if peer := PeerFrom(ctx); peer != nil && err == nil {
			peer.Notify(ctx, method, params)
		}
		return process.Nothing{}, err
	}
}

func capabilities(ctx context.Context, _ struct{}) (process.Object, error) {
	if peer := PeerFrom(ctx); peer != nil {
		return process.Object(peer.Capabilities()), nil
	}
	return process.Object("{}"), nil
}

type askInput struct {
	Requests map[string]Question `json:"requests" jsonschema:"by names of your choice, which the results have too"`
}

func ask(ctx context.Context, in askInput) (map[string]json.RawMessage, error) {
	peer := PeerFrom(ctx)
	if peer == nil {
		return nil, process.Errorf(process.FailedPrecondition, "there is no MCP client to ask: make this call through /mcp, or check MCP.capabilities() first")
	}
	return peer.Ask(ctx, in.Requests)
}
