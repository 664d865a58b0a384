package approvals

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

const whenTimeout = 10 * time.Second

// gates reports whether rule is about p, whatever the arguments.
func gates(rule *app.ApprovalRule, p *process.Process) bool {
	return p.MatchesBut(rule.Process, rule.Except) && (!rule.WritesOnly || !p.ReadOnly) &&
		p.Access != process.Lifeline && !strings.HasPrefix(p.Name, "approvals.")
}

// ruleFor returns the first rule that wants a person to see call, or nil.
func (m *Manager) ruleFor(ctx context.Context, call *process.Call) *app.ApprovalRule {
	rules := m.cfg.Rules()
	for i := range rules {
		if rule := &rules[i]; gates(rule, call.Process) && call.Caller.Identity != m.hooks.Identity && !seen(rule, call) && !m.spares(ctx, rule, call) {
			return rule
		}
	}
	return nil
}

// seen reports whether a person has allowed call already, as the arguments of a
// dispatcher that rule gates too.
func seen(rule *app.ApprovalRule, call *process.Call) bool {
	return call.Dispatched && call.Parent.ApprovalID != "" && gates(rule, call.Parent.Process)
}

// spares reports whether rule's when process answers a clear false.
func (m *Manager) spares(ctx context.Context, rule *app.ApprovalRule, call *process.Call) bool {
	// Of a repeated key, when may see one value and the process another.
	if rule.When == "" || !jsontext.Value(call.Args).IsValid(jsontext.AllowInvalidUTF8(true)) {
		return false
	}
	var res process.Result
	args, err := process.Marshal(struct {
		Process string          `json:"process"`
		Args    json.RawMessage `json:"args"`
		Subject string          `json:"subject"`
	}{call.Process.Name, openArgs(call), call.Caller.Subject})
	if err == nil {
		res, err = call.Pipeline().Call(ctx, process.Request{Caller: m.hooks, Name: rule.When, Args: args, Timeout: whenTimeout})
	}
	if err != nil && ctx.Err() == nil {
		m.cfg.Log.WarnContext(ctx, "a rule's when failed, so the call needs an approval", "when", rule.When, "error", err)
	}
	return string(res.JSON) == "false"
}

// notify tells a rule's notify process of a new approval, apart from the call.
func (m *Manager) notify(pipeline *process.Pipeline, name string, r record) {
	failed := func(err error) {
		if err != nil {
			m.cfg.Log.Error("a rule's notify failed", "notify", name, "approval_id", r.ID, "error", err)
		}
	}
	ctx, leave, err := m.notifying.Enter()
	if failed(err); err != nil {
		return
	}
	go func() {
		defer leave()
		args, err := process.Marshal(r)
		if err == nil {
			_, err = pipeline.Call(ctx, process.Request{Caller: m.hooks, Name: name, Args: args})
		}
		failed(err)
	}()
}

// Load implements app.Part: it reports the parts of rules that name nothing.
func (m *Manager) Load(_ context.Context, l *app.Load) {
	l.AfterSwap(func() {
		all := l.Registry.All()
		for i, rule := range l.Manifest.Approvals {
			warn := func(key, format string, args ...any) {
				l.Report(l.Manifest.Problem(fmt.Sprint("/approvals/", i, "/", key), app.Warning, format, args...))
			}
			if l.Registry.Expects(rule.Process) {
				m.unjudged.Store(rule.Process, nil)
			} else if isIdle(rule, l.Registry) {
				warn("process", idleRule, rule.Process)
			}
			for j, except := range rule.Except {
				if !l.Registry.Expects(except) && !slices.ContainsFunc(all, func(p *process.Process) bool {
					return p.Matches(rule.Process) && !p.MatchesBut(rule.Process, []string{except})
				}) {
					warn(fmt.Sprint("except/", j), "the exception %s spares nothing that %s matches", except, rule.Process)
				}
			}
			for _, hook := range [][2]string{{"when", rule.When}, {"notify", rule.Notify}} {
				if hook[1] == "" || l.Registry.Expects(hook[1]) {
					continue
				}
				if _, err := l.Registry.Resolve(m.hooks, hook[1]); err != nil {
					warn(hook[0], "%s: %v", hook[0], err)
				}
			}
		}
	})
}

const idleRule = "the approval rule for %s matches no process, so it gates nothing: `yaogate list` shows the names"

func isIdle(rule app.ApprovalRule, r *process.Registry) bool {
	return !slices.ContainsFunc(r.All(), func(p *process.Process) bool { return gates(&rule, p) })
}

// JudgeLate reports the rules that Load could not, once the MCP servers that they
// name have listed their tools. It returns when ctx ends.
func (m *Manager) JudgeLate(ctx context.Context, pl *process.Pipeline) {
	for {
		r := pl.Registry()
		for _, rule := range m.cfg.Rules() {
			if r.Expects(rule.Process) {
				continue
			}
			if _, due := m.unjudged.LoadAndDelete(rule.Process); due && isIdle(rule, r) {
				m.cfg.Log.Warn(fmt.Sprintf(idleRule, rule.Process))
			}
		}
		select {
		case <-r.Replaced():
		case <-ctx.Done():
			return
		}
	}
}
