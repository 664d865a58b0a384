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
	input          chatInput
}

// An agentTurn is one run as it is shown.
type agentTurn struct {
	*agentChat
	runID string
	// earlier marks a run that this command did not start, and mute one that it asks nothing about.
	earlier, mute bool
	out           io.Writer
	// said is the text so far, and open says that its last line is not ended.
	said strings.Builder
	open bool
	// pending holds the undecided approvals. The person has been asked about the first.
	pending []string
	// calls holds the arguments of each approval, as shown.
	calls map[string]string
	// answers is set while a question is open, and stop closes the question.
	answers <-chan string
	stop    func()
}

type runEvent struct {
	RunID   string `json:"run_id"`
	Kind    string
	Payload json.RawMessage
}

// catchUp follows the session's unfinished runs, which a new one would wait behind.
// Piped lines were not written for their questions, so only a person is asked.
func (c *agentChat) catchUp(ctx context.Context, interactive bool) error {
	var list struct {
		Runs []struct {
			ID       string `json:"run_id"`
			Finished int64  `json:"finished_at_unix_ms"`
		}
	}
	_ = invoke(ctx, c.gw, "gateway.ListRuns", map[string]any{"session_key": c.session}, &list) // the session is new, or the turn fails too
	for _, run := range slices.Backward(list.Runs) {
		if run.Finished != 0 {
			continue
		}
		t := &agentTurn{agentChat: c, earlier: true, mute: !interactive, out: c.cmd.ErrOrStderr()}
		t.remark("The session's earlier run %s has not ended, and comes first:", run.ID)
		if err := t.follow(ctx, "gateway.WatchRun", map[string]string{"run_id": run.ID}); err != nil {
			return err
		}
	}
	return nil
}

func (c *agentChat) turn(ctx context.Context, text string) error {
	t := &agentTurn{agentChat: c, out: c.cmd.OutOrStdout()}
	return t.follow(ctx, "gateway.RunStream", map[string]string{"agent_id": c.agent, "session_key": c.session, "text": text})
}

// follow goes on reading events while a question is open, as someone else may answer it.
func (t *agentTurn) follow(ctx context.Context, name string, in map[string]string) (err error) {
	t.calls = map[string]string{}
	defer t.endLine()
	defer t.closeQuestion()
	arg, _ := process.Marshal(in) // strings always encode
	var result json.RawMessage
	events := make(chan runEvent)
	go func() {
		defer close(events)
		result, err = t.gw.call(ctx, name, []json.RawMessage{arg}, func(chunk json.RawMessage) error {
			var e runEvent
			if err := json.Unmarshal(chunk, &e); err != nil {
				return err
			}
			events <- e
			return nil
		})
	}()
	for {
		select {
		case line, more := <-t.answers:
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
	case agent.KindMessage:
		// A hook's message has no usage, and came with no tokens.
		if m := payload[agent.MessageEvent](e); m.AgentID != "" && m.Usage == nil {
			t.endLine()
			t.say(payload[struct{ Message struct{ Content string } }](e).Message.Content)
			t.endLine()
		}
	case agent.KindToolProposal:
		call := payload[agent.ProposalEvent](e)
		t.remark("-> %s %s", shown(call.Tool), shown(string(call.Arguments)))
	case agent.KindToolResult:
		result := payload[agent.ResultEvent](e)
		t.remark("<- %s %s: %s", shown(result.Tool), result.Status, shown(result.Content))
	case agent.KindApprovalRequest:
		request := payload[agent.ApprovalEvent](e)
		t.calls[request.ApprovalID] = " " + shown(string(request.Arguments))
		if id := request.ApprovalID; !slices.Contains(t.pending, id) {
			if t.pending = append(t.pending, id); len(t.pending) == 1 {
				t.ask(ctx)
			}
		}
	case agent.KindToolDecision:
		decision := payload[agent.ApprovalEvent](e)
		t.remark("   %s%s: %s", decision.Process, t.calls[decision.ApprovalID], decision.Decision)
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
	t.closeQuestion()
	var a approvalRow
	if err := invoke(ctx, t.gw, "approvals.GetApproval", map[string]any{"approval_id": t.pending[0]}, &a); err != nil {
		t.leaveToOthers(ctx)
		return
	}
	if a.Decision != "pending" { // "always" covered it, or the event is replayed
		t.drop(ctx, t.pending[0])
		return
	}
	if !t.mute {
		t.answers, t.stop = t.input.listen(ctx)
	}
	cells := a.cells()
	t.remark("Needs approval (%s risk): %s", a.Risk, cells[len(cells)-1])
	if t.mute {
		t.leaveToOthers(ctx)
		return
	}
	t.remark("Allow? [y]es, [a]lways in this session, [n]o, or say why not:")
}

func (t *agentTurn) closeQuestion() {
	if t.answers != nil {
		t.stop()
		t.answers = nil
	}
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
		if i == 0 {
			t.closeQuestion()
		}
		if t.pending = slices.Delete(t.pending, i, i+1); i == 0 && len(t.pending) > 0 {
			t.ask(ctx)
		}
	}
}

func (t *agentTurn) end(ctx context.Context, result json.RawMessage, err error) error {
	if ctx.Err() != nil && t.runID != "" && !t.earlier { // a run would outlive its caller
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
	for _, text := range outcome.Outputs { // a refusal is not among the model's tokens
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
		_, _ = io.WriteString(t.out, printable(text)) // a closed pipe ends the program
	}
}

func (t *agentTurn) endLine() {
	if t.open {
		t.open = false
		fmt.Fprintln(t.out)
	}
}

func (t *agentTurn) remark(format string, args ...any) {
	t.endLine()
	t.cmd.PrintErrf(format+"\n", args...)
}
