package mcp

import (
	"context"
	"encoding/json"
)

// What a call may send to its client.
const (
	Progress   = "notifications/progress"
	LogMessage = "notifications/message"
	Sample     = "sampling/createMessage"
	Elicit     = "elicitation/create"
	ListRoots  = "roots/list"
)

// A Peer is the MCP client of the call in progress, of either era. Its methods
// may overlap. Their ctx is that of a call, whose secrets they redact.
type Peer interface {
	// Notify sends Progress, under the client's own token, or a LogMessage. It
	// drops what the client did not ask for.
	Notify(ctx context.Context, method string, params json.RawMessage)
	// Request sends Sample, Elicit or ListRoots and waits for the result. Any error
	// is coded: FailedPrecondition if the client lacks the capability.
	Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// Ask is Request for several questions at once, under names that a client of
	// 2026-07-28 sees. The results have the same names.
	Ask(ctx context.Context, questions map[string]Question) (map[string]json.RawMessage, error)
	// Capabilities returns the JSON object in which the client declared them.
	Capabilities() json.RawMessage
}

// A Question is a request to a client.
type Question struct {
	Method string          `json:"method" jsonschema:"sampling/createMessage, elicitation/create or roots/list"`
	Params json.RawMessage `json:"params,omitzero"`
}

type peerKey struct{}

// WithPeer gives p to the calls made with the returned context, at any depth.
func WithPeer(ctx context.Context, p Peer) context.Context {
	return context.WithValue(ctx, peerKey{}, p)
}

// PeerFrom returns nil for a call that did not come from an MCP client.
func PeerFrom(ctx context.Context) Peer {
	p, _ := ctx.Value(peerKey{}).(Peer)
	return p
}
