// Package agent runs assistants: prompts, hooks and the tool loop.
package agent

import (
	"context"
	"encoding/json"

	"github.com/yaogate/yaogate/process"
)

// The kinds of event that a run writes.
const (
	KindStatus          = "status"
	KindMessage         = "message"
	KindModelToken      = "model_token"
	KindToolProposal    = "tool_proposal"
	KindApprovalRequest = "tool_approval_request"
	KindToolDecision    = "tool_decision"
	KindToolResult      = "tool_result"
	KindUIUpdate        = "a2ui_update"
)

// An Event is one entry of a session's journal. Its payload is a JSON object.
type Event struct {
	Kind    string
	Payload json.RawMessage
}

// Input is the argument of agent.<id>.Run.
type Input struct {
	AgentID  string            `json:"agent_id,omitzero" jsonschema:"which created agent to run; an assistant's own process needs none"`
	Text     string            `json:"text,omitzero" jsonschema:"one user message, instead of messages"`
	Messages []json.RawMessage `json:"messages,omitzero" jsonschema:"OpenAI chat messages"`
	Options  json.RawMessage   `json:"options,omitzero" jsonschema:"chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept"`
}

// Usage is what a run has had of the models.
type Usage struct {
	PromptTokens     int64   `json:"prompt_tokens"`
	CompletionTokens int64   `json:"completion_tokens"`
	TotalTokens      int64   `json:"total_tokens"`
	USD              float64 `json:"usd,omitzero"`
	Estimated        bool    `json:"estimated,omitzero" jsonschema:"the provider did not report all of it, as after an abort, so it is a high guess"`
}

// An Outcome is what a run produced, also if it failed.
type Outcome struct {
	// Outputs are the texts that are meant for the person, in order.
	Outputs []string `json:"outputs"`
	// Next is the data that the Next hook returned.
	Next      json.RawMessage `json:"next,omitzero"`
	Usage     Usage           `json:"usage"`
	Turns     int             `json:"turns"`
	ToolCalls int             `json:"tool_calls"`
}

// A Journal keeps sessions and their runs.
type Journal interface {
	// Begin returns the run that ctx's call is to carry out, once the session's earlier
	// runs have ended. That is the run for which the journal itself made the call, or
	// else a new one in the caller's session of that key, which may be "" for a fresh
	// one. The context ends when the run is aborted.
	Begin(ctx context.Context, agentID, sessionKey string) (context.Context, Run, error)
}

// A Run is one turn of an agent in a session. Its methods may be called concurrently.
type Run interface {
	// IDs names the run and its session.
	IDs() (runID, sessionID, sessionKey string)
	// Resumable reports whether the same call is made again if the gateway stops first.
	Resumable() bool
	// Past returns what Append took before a restart, oldest first.
	Past() []Event
	// History gives each the message and tool_result events of the session's earlier
	// runs, newest first, until it returns false.
	History(ctx context.Context, each func(Event) bool) error
	// Append returns once the events are on disk, all or none.
	Append(ctx context.Context, events ...Event) error
	// Token adds a delta of the model's text, or of its reasoning. It does not wait:
	// deltas are joined into model_token events, which precede the next Append's.
	Token(text string, reasoning bool)
	// Inputs takes the messages that SendInput has journalled since it was last called.
	// They count as taken with the next Append, which is to hold them as message events.
	// If last is set and there are none, the run accepts no more.
	Inputs(last bool) []json.RawMessage
	// End writes the final status and lets the session's next run begin. A resumable
	// run that failed because the gateway is stopping is left open instead.
	End(ctx context.Context, outcome Outcome, failure error) error
}

// A Definition is an agent that a caller created. Nothing in it is expanded.
type Definition struct {
	ID, Name, Connector, Prompt string
	Tools                       []string
	// Creator caps the agent: it calls only what both its creator and its caller may.
	Creator process.Scopes
}

// A Directory finds created agents.
type Directory interface {
	// Agent returns the agent of that id that is the caller's to use, or NotFound.
	Agent(ctx context.Context, caller process.Caller, id string) (Definition, error)
}
