package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
)

type level string

func (level) Values() []string { return []string{"debug", "info", "warning", "error"} }

func (l level) rank() int { return slices.Index(l.Values(), string(l)) }

type consoleInput struct {
	MinLevel level `json:"min_level,omitzero" jsonschema:"leave out what is less severe"`
	logInput
}

type consoleEntry struct {
	Seq    int64  `json:"seq"`
	Time   int64  `json:"time_unix_ms"`
	TabID  string `json:"tab_id,omitzero"`
	Level  level  `json:"level"`
	Text   string `json:"text"`
	Source string `json:"source,omitzero" jsonschema:"the script's URL and line"`
}

type consoleOutput struct {
	Entries []consoleEntry `json:"entries"`
	Dropped int64          `json:"dropped,omitzero" jsonschema:"how many older entries were cut"`
}

func consoleLog(_ context.Context, s *session, in consoleInput) (out consoleOutput, _ error) {
	s.net.mu.Lock()
	defer s.net.mu.Unlock()
	out.Entries, out.Dropped = newest(&s.net.console, in.logInput, s.budget.MaxNetworkLogBytes, func(e consoleEntry) (consoleEntry, bool) {
		return e, e.Level.rank() >= in.MinLevel.rank()
	})
	return out, nil
}

func (s *session) watchConsole(t *tab, l *link) {
	add := func(severity level, text string, stack *runtime.StackTrace, values ...*runtime.RemoteObject) {
		for _, value := range values {
			if value != nil {
				text += " " + describeValue(value)
			}
		}
		if slices.ContainsFunc(values, func(v *runtime.RemoteObject) bool { return v != nil && v.ObjectID != "" }) {
			// Or the page would keep all that it has ever logged.
			send(l, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: "console"})
		}
		entry := consoleEntry{Time: time.Now().UnixMilli(), Level: severity, Text: s.label(strings.TrimPrefix(text, " "))}
		if t != nil {
			entry.TabID = t.name
		}
		if stack != nil && len(stack.CallFrames) > 0 && stack.CallFrames[0].URL != "" {
			entry.Source = fmt.Sprint(s.label(stack.CallFrames[0].URL), ":", stack.CallFrames[0].LineNumber+1)
		}
		s.net.mu.Lock()
		defer s.net.mu.Unlock()
		entry.Seq = s.net.console.last + 1
		s.net.console.add(entry, s.budget.MaxNetworkLogEntries)
	}
	on(l, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		severity := map[runtime.ConsoleAPICalledType]level{"debug": "debug", "warning": "warning", "error": "error", "assert": "error"}[e.Type]
		add(cmp.Or(severity, "info"), "", e.StackTrace, e.Args...)
	})
	on(l, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) {
		add("error", e.ExceptionDetails.Text, e.ExceptionDetails.StackTrace, e.ExceptionDetails.Exception)
	})
	send(l, runtime.Enable, cdp.Empty{})
}

// describeValue writes a value as a console does, one level deep.
func describeValue(v *runtime.RemoteObject) string {
	var text string
	switch {
	case v.Type == runtime.RemoteObjectTypeString && json.Unmarshal(v.Value, &text) == nil:
		return text
	case v.Preview == nil || v.Subtype != "" && v.Subtype != runtime.RemoteObjectSubtypeArray:
		return cmp.Or(v.Description, string(v.Value), string(v.Type))
	}
	var parts []string
	for _, p := range v.Preview.Properties {
		value := p.Value
		if strings.Contains(value, "…") { // Chromium cut it, perhaps within a secret
			value = "…"
		}
		if v.Subtype == "" {
			value = p.Name + ": " + value
		}
		parts = append(parts, value)
	}
	if v.Preview.Overflow {
		parts = append(parts, "…")
	}
	if text = strings.Join(parts, ", "); v.Subtype == "" {
		return "{" + text + "}"
	}
	return "[" + text + "]"
}
