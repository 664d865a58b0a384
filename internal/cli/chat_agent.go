package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/process"
)

const (
	// shownRunes is how much of a tool's arguments or result is shown. An approval shows all.
	shownRunes = 200
	abortWait  = 5 * time.Second
)

// An agentChat is a session with an agent. Its answers go to standard output,
// and its tool calls and questions to standard error.
type agentChat struct {
	cmd            *cobra.Command
	gw             gateway
	agent, session string
	input          *lineReader
}

// An agentTurn is one run as it is shown.
type agentTurn struct {
	*agentChat
	runID string
	// said is the text so far, and open says that its last line is not ended.
	said strings.Builder
	open bool
	// pending holds the undecided approvals. The person has been asked about the first.
	pending []string
}

type runEvent struct {
	RunID   string `json:"run_id"`
	Kind    string
	Payload json.RawMessage
}

// turn goes on reading events while a question is open, as someone else may answer it.
func (c *agentChat) turn(ctx context.Context, text string) (err error) {
	t := &agentTurn{agentChat: c}
	defer t.endLine()
	arg, _ := process.Marshal(map[string]string{"agent_id": c.agent, "session_key": c.session, "text": text}) // strings always encode
	var result json.RawMessage
	events := make(chan runEvent)
	go func() {
		defer close(events)
		result, err = c.gw.call(ctx, "gateway.RunStream", []json.RawMessage{arg}, func(chunk json.RawMessage) error {
			var e runEvent
			if err := json.Unmarshal(chunk, &e); err != nil {
				return err
			}
			events <- e
			return nil
		})
	}()
	for {
		var answers <-chan string
		if len(t.pending) > 0 {
			answers = c.input.lines()
		}
		select {
		case line, more := <-answers:
			t.answer(ctx, line, more)
		case e, more := <-events:
			if !more {
				return t.end(ctx, result, err)
			}
			t.show(ctx, e)
		}
	}
}

func (t *agentTurn) show(ctx context.Context, e runEvent) {
	t.runID = e.RunID
	switch e.Kind {
	case agent.KindModelToken:
		if token := payload[struct {
			Text      string
			Reasoning bool
		}](e); !token.Reasoning {
			t.say(token.Text)
		}
	case agent.KindToolProposal:
		call := payload[agent.ProposalEvent](e)
		t.remark("-> %s %s", shown(call.Tool), shown(string(call.Arguments)))
	case agent.KindToolResult:
		result := payload[agent.ResultEvent](e)
		t.remark("<- %s %s: %s", shown(result.Tool), result.Status, shown(result.Content))
	case agent.KindApprovalRequest:
		if id := payload[agent.ApprovalEvent](e).ApprovalID; !slices.Contains(t.pending, id) {
			if t.pending = append(t.pending, id); len(t.pending) == 1 {
				t.ask(ctx)
			}
		}
	case agent.KindToolDecision:
		decision := payload[agent.ApprovalEvent](e)
		t.remark("   %s: %s", decision.Process, decision.Decision)
		t.drop(ctx, decision.ApprovalID)
	}
}

// payload leaves empty what does not fit, so that an odd event cannot end the chat.
func payload[T any](e runEvent) (v T) {
	_ = json.Unmarshal(e.Payload, &v)
	return v
}

func shown(text string) string {
	if runes := []rune(text); len(runes) > shownRunes {
		text = string(runes[:shownRunes]) + "…"
	}
	return spellOut(text)
}

// ask shows the first pending approval as it is stored, which is what would run.
func (t *agentTurn) ask(ctx context.Context) {
	var a approvalRow
	if err := invoke(ctx, t.gw, "approvals.GetApproval", map[string]any{"approval_id": t.pending[0]}, &a); err != nil {
		t.leaveToOthers(ctx)
		return
	}
	cells := a.cells()
	t.remark("Needs approval (%s risk): %s\nAllow? [y]es, [a]lways in this session, [n]o, or say why not:", a.Risk, cells[len(cells)-1])
}

func (t *agentTurn) answer(ctx context.Context, line string, more bool) {
	if !more {
		t.leaveToOthers(ctx)
		return
	}
	in := map[string]any{"approval_id": t.pending[0], "decision": "allow"}
	switch line = strings.TrimSpace(line); strings.ToLower(line) {
	case "":
		t.ask(ctx)
		return
	case "y", "yes":
	case "a", "always":
		in["decision_scope"] = "session"
	case "n", "no":
		in["decision"] = "deny"
	default:
		in["decision"], in["reason"] = "deny", line
	}
	if err := invoke(ctx, t.gw, "approvals.Decide", in, &struct{}{}); err != nil {
		t.remark("%s", cell(err.Error()))
		t.leaveToOthers(ctx)
		return
	}
	t.drop(ctx, t.pending[0])
}

func (t *agentTurn) leaveToOthers(ctx context.Context) {
	t.remark("Waiting for an approver: yaogate approvals allow %s", t.pending[0])
	t.drop(ctx, t.pending[0])
}

func (t *agentTurn) drop(ctx context.Context, id string) {
	if i := slices.Index(t.pending, id); i >= 0 {
		if t.pending = slices.Delete(t.pending, i, i+1); i == 0 && len(t.pending) > 0 {
			t.ask(ctx)
		}
	}
}

func (t *agentTurn) end(ctx context.Context, result json.RawMessage, err error) error {
	if ctx.Err() != nil && t.runID != "" { // a run would outlive its caller
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abortWait)
		defer cancel()
		if err := invoke(ctx, t.gw, "gateway.AbortRun", map[string]any{"run_id": t.runID}, &struct{}{}); err != nil {
			return fmt.Errorf("run %s may still be going: %w", t.runID, err)
		}
		return process.Errorf(process.Canceled, "the run was aborted")
	}
	if process.CodeOf(err) == process.Unavailable && t.runID != "" {
		t.remark(`If the gateway has stopped, the run goes on when it starts: yaogate run --stream gateway.WatchRun '::{"run_id":%q}'`, t.runID)
	}
	var outcome agent.Outcome
	if err == nil {
		err = json.Unmarshal(result, &outcome)
	}
	for _, text := range outcome.Outputs { // what hooks sent is not among the model's tokens
		if !strings.Contains(t.said.String(), text) {
			t.endLine()
			t.say(text)
		}
	}
	return err
}

func (t *agentTurn) say(text string) {
	if text != "" {
		t.said.WriteString(text)
		t.open = !strings.HasSuffix(text, "\n")
		_, _ = io.WriteString(t.cmd.OutOrStdout(), printable(text)) // a closed pipe ends the program
	}
}

func (t *agentTurn) endLine() {
	if t.open {
		t.open = false
		fmt.Fprintln(t.cmd.OutOrStdout())
	}
}

func (t *agentTurn) remark(format string, args ...any) {
	t.endLine()
	t.cmd.PrintErrf(format+"\n", args...)
}
