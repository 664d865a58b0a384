package agent

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	// maxDepth limits agents within agents, by delegation or by a call.
	maxDepth = 8
	// maxTools is the most that providers take in a request.
	maxTools = 128
	// maxCalls limits the tool calls of one answer, which all run at once.
	maxCalls = 32
	// maxMessages limits those that a run is given.
	maxMessages = 2000
	// defaultWindow is assumed of a model whose connector names none.
	defaultWindow = 128_000
)

var defaultLimits = Limits{Turns: 10, Tokens: 1_000_000, Time: 30 * time.Minute, History: 20, ResultBytes: 32 << 10}

func (l Limits) withDefaults() Limits {
	d := defaultLimits
	return Limits{cmp.Or(l.Turns, d.Turns), cmp.Or(l.Tokens, d.Tokens), cmp.Or(l.Time, d.Time), cmp.Or(l.History, d.History), cmp.Or(l.ResultBytes, d.ResultBytes)}
}

// spent returns an error if p may not ask its model again.
func (p *part) spent() error {
	const advice = "ask for less at a time, or raise the limit in its package.yao"
	switch {
	case p.turns >= p.limits.Turns:
		return process.Errorf(process.ResourceExhausted, "%s has no answer after %d model turns, which is its limit: %s", p.Assistant.ID, p.turns, advice)
	case p.tokens >= p.limits.Tokens:
		return process.Errorf(process.ResourceExhausted, "%s has no answer after %d tokens, and its limit is %d: %s", p.Assistant.ID, p.tokens, p.limits.Tokens, advice)
	}
	return nil
}

// cut shortens a tool's result, and says so to the model.
func cut(text string, limit int) (short string, wasCut bool) {
	if len(text) <= limit {
		return text, false
	}
	short = strings.ToValidUTF8(text[:limit], "")
	return fmt.Sprintf("%s\n[Cut: this is the first %d of %d bytes. Ask the tool for less to see the rest.]", short, len(short), len(text)), true
}
