package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/llm/dialect"
	"github.com/yaogate/yaogate/process"
)

// callInput is Input, and Yao's names for its parts.
type callInput struct {
	Input
	AssistantID string          `json:"assistant_id,omitzero" jsonschema:"another name for agent_id"`
	Model       string          `json:"model,omitzero" jsonschema:"options.connector"`
	ChatID      string          `json:"chat_id,omitzero" jsonschema:"options.chat_id"`
	Locale      string          `json:"locale,omitzero" jsonschema:"options.locale"`
	Route       string          `json:"route,omitzero" jsonschema:"options.route"`
	Metadata    json.RawMessage `json:"metadata,omitzero" jsonschema:"options.metadata"`
	Skip        json.RawMessage `json:"skip,omitzero" jsonschema:"options.skip"`
	Timeout     float64         `json:"timeout,omitzero" jsonschema:"in seconds"`
}

type callOutput struct {
	AgentID  string  `json:"agent_id"`
	Content  string  `json:"content,omitzero" jsonschema:"the outputs, as one text"`
	Error    string  `json:"error,omitzero" jsonschema:"why the run failed"`
	Response *Output `json:"response,omitzero"`
}

// call is the handler of agent.Call.
func (e *Engine) call(ctx context.Context, in callInput) (out callOutput, err error) {
	if out.AgentID = cmp.Or(in.AgentID, in.AssistantID); out.AgentID == "" {
		return out, process.Errorf(process.InvalidArgument, "agent_id is missing: name the agent to call")
	}
	var options dialect.Object
	if in.Options != nil && options.UnmarshalJSON(in.Options) != nil {
		return out, process.Errorf(process.InvalidArgument, "options must be an object")
	}
	for _, m := range dialect.Pairs("connector", in.Model, "chat_id", in.ChatID, "locale", in.Locale, "route", in.Route, "metadata", in.Metadata, "skip", in.Skip) {
		if value := string(m.Value); value != `""` && value != "null" {
			options.Set(m.Name, m.Value)
		}
	}
	in.Options = options.JSON()

	call := process.CallFrom(ctx)
	req := process.Request{Caller: call.Caller, Timeout: time.Duration(min(in.Timeout, 1e9) * float64(time.Second))}
	if call.Streaming() {
		req.Sink = call.Emit
	}
	res, err := e.Dispatch(ctx, req, out.AgentID, in.Input)
	// As in Yao, a run's failure is a result. What the caller must mend is thrown.
	thrown := []process.Code{process.NotFound, process.InvalidArgument, process.PermissionDenied, process.FailedPrecondition}
	switch {
	case err == nil:
		out.Response = &Output{}
		err = json.Unmarshal(res.JSON, out.Response)
		out.Content = strings.Join(out.Response.Outputs, "\n\n")
	case ctx.Err() == nil && !slices.Contains(thrown, process.CodeOf(err)):
		out.Error, err = process.AsError(err).Message, nil
	}
	return out, err
}
