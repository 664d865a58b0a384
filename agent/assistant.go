package agent

import (
	"context"
	"encoding/json"
	"time"
)

// An Assistant is all that the loop needs of an agent. It never changes once loaded.
type Assistant struct {
	ID, Name, Description string
	// Connector is a model connector's id. If there is no such connector, the default serves.
	Connector string
	// Options is a JSON object of fields for each model request, or nil.
	Options json.RawMessage
	// Servers and Tools are patterns of the processes that it offers the model: those of
	// its MCP servers, such as mcp.shop.*, which Create may replace, and any others.
	Servers, Tools []string
	// NoToolLoop ends its turn after the first tool calls, without asking the model again.
	NoToolLoop bool
	Limits     Limits
	behaviour  behaviour
}

// Limits bound one assistant's part in a run. A field that is 0 has its default.
type Limits struct {
	// Turns counts model requests, and Tokens what they use in all.
	Turns  int
	Tokens int64
	// Time leaves out the wait for approvals.
	Time time.Duration
	// History counts the earlier messages that the model sees.
	History int
	// ResultBytes is the length at which a tool's result is cut.
	ResultBytes int
}

// behaviour is an assistant's prompts and hooks.
type behaviour interface {
	// Prompts returns the messages that precede the conversation. t and created are
	// as Create left them. If there are none, and no tools, the model is not asked.
	Prompts(ctx context.Context, t *turn, created hookResult) ([]json.RawMessage, error)
	// Create and Next return the zero value if there is no such hook.
	Create(ctx context.Context, t *turn, messages []json.RawMessage) (hookResult, error)
	Next(ctx context.Context, t *turn, reply nextInput) (hookResult, error)
}

// A turn is one assistant's part in a run.
type turn struct {
	Assistant        *Assistant
	RunID, SessionID string
	// Options are the run's, with ChatID always set, and later with what Create changed.
	Options runOptions
	out     *messageWriter
}

// runOptions are what Input.Options holds.
type runOptions struct {
	ChatID    string                     `json:"chat_id,omitzero"`
	Connector string                     `json:"connector,omitzero"`
	Locale    string                     `json:"locale,omitzero"`
	Theme     string                     `json:"theme,omitzero"`
	Route     string                     `json:"route,omitzero"`
	Mode      string                     `json:"mode,omitzero"`
	Referer   string                     `json:"referer,omitzero"`
	Accept    string                     `json:"accept,omitzero"`
	Metadata  map[string]json.RawMessage `json:"metadata,omitzero"`
	Skip      struct {
		// History neither reads the session's earlier messages nor adds to them.
		History bool `json:"history,omitzero"`
		// Output sends no chunks.
		Output bool `json:"output,omitzero"`
	} `json:"skip,omitzero"`
}

// A hookResult is what Create or Next returned. The journal keeps it, so that a
// resumed run does not call the hook again.
type hookResult struct {
	Messages             []json.RawMessage          `json:"messages,omitzero"`
	Temperature          *float64                   `json:"temperature,omitzero"`
	MaxTokens            int64                      `json:"max_tokens,omitzero"`
	MaxCompletionTokens  int64                      `json:"max_completion_tokens,omitzero"`
	Connector            string                     `json:"connector,omitzero"`
	PromptPreset         string                     `json:"prompt_preset,omitzero"`
	DisableGlobalPrompts *bool                      `json:"disable_global_prompts,omitzero"`
	Locale               string                     `json:"locale,omitzero"`
	Theme                string                     `json:"theme,omitzero"`
	Route                string                     `json:"route,omitzero"`
	Metadata             map[string]json.RawMessage `json:"metadata,omitzero"`
	// Servers, unless nil, replaces the assistant's: mcp_servers, as patterns.
	Servers  []string    `json:"servers,omitzero"`
	Delegate *delegation `json:"delegate,omitzero"`
	// Data is Next's, and becomes the run's next.
	Data json.RawMessage `json:"data,omitzero"`
}

// A delegation hands the rest of a run to another assistant.
type delegation struct {
	AgentID  string            `json:"agent_id"`
	Messages []json.RawMessage `json:"messages,omitzero"`
	Options  json.RawMessage   `json:"options,omitzero"`
}

// A nextInput is the second argument of Next.
type nextInput struct {
	Messages   []json.RawMessage `json:"messages"`
	Completion *completion       `json:"completion,omitzero"`
	Tools      []toolOutcome     `json:"tools"`
	// Error says why the model gave no answer. The run then fails, unless Next returns something.
	Error string `json:"error,omitzero"`
}

// A completion is a model's answer.
type completion struct {
	Content      string     `json:"content"`
	ToolCalls    []toolCall `json:"tool_calls,omitzero"`
	FinishReason string     `json:"finish_reason"`
	Usage        Usage      `json:"usage"`
}

// A toolCall is OpenAI's.
type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// A toolOutcome is a finished tool call, as Next sees it.
type toolOutcome struct {
	ToolCallID string          `json:"toolcall_id"`
	Server     string          `json:"server"`
	Tool       string          `json:"tool"`
	Arguments  json.RawMessage `json:"arguments"`
	Result     json.RawMessage `json:"result,omitzero"`
	Error      string          `json:"error,omitzero"`
}
