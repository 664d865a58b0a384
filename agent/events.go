package agent

import "encoding/json"

// The steps that a run marks with a status event. Its own state has other payloads.
const (
	// stepPrepared says that an assistant is set up, and its Create hook has run.
	stepPrepared = "prepared"
	// stepToolStarted is on disk before a tool runs, so that it never runs twice.
	stepToolStarted = "tool_started"
	// stepFinished says that an assistant has had its say, and its Next hook has run.
	stepFinished = "finished"
)

// stepEvent is the payload of a status event that marks a step.
type stepEvent struct {
	Status     string `json:"status"`
	AgentID    string `json:"agent_id,omitzero"`
	ToolCallID string `json:"tool_call_id,omitzero"`
	// Hook is what the step's hook returned.
	Hook *hookResult `json:"hook,omitzero"`
}

// MessageEvent is the payload of a message event.
type MessageEvent struct {
	// Message is an OpenAI chat message.
	Message json.RawMessage `json:"message"`
	// AgentID is set if an assistant wrote it, and Usage and FinishReason if its model did.
	AgentID      string `json:"agent_id,omitzero"`
	Usage        *Usage `json:"usage,omitzero"`
	FinishReason string `json:"finish_reason,omitzero"`
	// Aside keeps it out of the history of later runs.
	Aside bool `json:"aside,omitzero"`
}

// ProposalEvent is the payload of a tool_proposal event.
type ProposalEvent struct {
	ToolCallID string `json:"tool_call_id"`
	// Tool is the name that the model used, and Process what that stands for, if anything.
	Tool    string `json:"tool"`
	Process string `json:"process,omitzero"`
	// Arguments is an object, or a string if the model wrote something else.
	Arguments json.RawMessage `json:"arguments"`
}

// ApprovalEvent is the payload of tool_approval_request and tool_decision events.
type ApprovalEvent struct {
	ToolCallID string `json:"tool_call_id"`
	ApprovalID string `json:"approval_id"`
	// Process needs the approval: the tool, or one that it called.
	Process string `json:"process"`
	// A request has Arguments, which is the list that the approver sees, and ConsoleURL.
	Arguments  json.RawMessage `json:"arguments,omitzero"`
	ConsoleURL string          `json:"console_url,omitzero"`
	// A decision has the rest. Decision is allow, deny, timeout or error.
	Decision  string `json:"decision,omitzero"`
	DecidedBy string `json:"decided_by,omitzero"`
	Reason    string `json:"reason,omitzero"`
}

// The ways in which a tool call ends.
const (
	ToolOK     = "ok"
	ToolFailed = "error"
	// ToolUnknown says that the tool was interrupted, and may have had its effect.
	ToolUnknown = "unknown"
)

// ResultEvent is the payload of a tool_result event.
type ResultEvent struct {
	ToolCallID string `json:"tool_call_id"`
	Tool       string `json:"tool"`
	Status     string `json:"status"`
	// Content is what the model is told, and Cut says that the result was longer.
	Content string `json:"content"`
	Cut     bool   `json:"cut,omitzero"`
}

func newEvent(kind string, payload any) Event {
	return Event{kind, mustJSON(payload)}
}
