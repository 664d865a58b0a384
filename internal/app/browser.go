package app

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
)

const (
	maxBrowserTimeoutMS = 120_000
	// maxBrowserValue keeps milliseconds from overflowing a duration.
	maxBrowserValue = 1 << 40
)

// BrowserRules bound the browser. A zero is the default.
type BrowserRules struct {
	Budget                BrowserBudget `json:"budget"`
	IdleTTLMS             int64         `json:"idle_ttl_ms"`
	MaxSessions           int           `json:"max_sessions"`
	MaxSessionsPerSubject int           `json:"max_sessions_per_subject"`
	// ExitAfterMS is how long Chromium stays once it has no session.
	ExitAfterMS int64 `json:"exit_after_ms"`
	// RequireSandbox refuses to run Chromium without its own sandbox.
	RequireSandbox bool `json:"require_sandbox"`
}

// A BrowserBudget bounds one session.
type BrowserBudget struct {
	MaxNavigationTimeoutMS  int64 `json:"max_navigation_timeout_ms,omitzero"`
	MaxActionTimeoutMS      int64 `json:"max_action_timeout_ms,omitzero"`
	MaxSessionLifetimeMS    int64 `json:"max_session_lifetime_ms,omitzero"`
	MaxScreenshotBytes      int64 `json:"max_screenshot_bytes,omitzero"`
	MaxResponseBytes        int64 `json:"max_response_bytes,omitzero"`
	MaxTypeInputBytes       int64 `json:"max_type_input_bytes,omitzero"`
	MaxTabs                 int64 `json:"max_tabs,omitzero"`
	MaxActionsPerSession    int64 `json:"max_actions_per_session,omitzero"`
	MaxActionsPerWindow     int64 `json:"max_actions_per_window,omitzero"`
	ActionRateWindowMS      int64 `json:"action_rate_window_ms,omitzero" jsonschema:"may only be made longer"`
	MaxObserveSnapshotBytes int64 `json:"max_observe_snapshot_bytes,omitzero"`
	MaxVisibleTextBytes     int64 `json:"max_visible_text_bytes,omitzero"`
	MaxNetworkLogEntries    int64 `json:"max_network_log_entries,omitzero"`
	MaxActionLogEntries     int64 `json:"max_action_log_entries,omitzero"`
	MaxNetworkLogBytes      int64 `json:"max_network_log_bytes,omitzero"`
}

// WithDefaults fills in what the operator left out.
func (r BrowserRules) WithDefaults() BrowserRules {
	r.IdleTTLMS, r.ExitAfterMS = cmp.Or(r.IdleTTLMS, 600_000), cmp.Or(r.ExitAfterMS, 60_000)
	r.MaxSessions, r.MaxSessionsPerSubject = cmp.Or(r.MaxSessions, 64), cmp.Or(r.MaxSessionsPerSubject, 32)
	r.Budget, _ = BrowserBudget{
		MaxNavigationTimeoutMS: 15_000, MaxActionTimeoutMS: 5_000, MaxSessionLifetimeMS: 1_800_000,
		MaxScreenshotBytes: 2 << 20, MaxResponseBytes: 32 << 20, MaxTypeInputBytes: 4 << 10, MaxTabs: 32,
		MaxActionsPerSession: 1000, MaxActionsPerWindow: 20, ActionRateWindowMS: 1000,
		MaxObserveSnapshotBytes: 64 << 10, MaxVisibleTextBytes: 16 << 10,
		MaxNetworkLogEntries: 256, MaxActionLogEntries: 256, MaxNetworkLogBytes: 64 << 10,
	}.with(r.Budget, func(string, int64) (int64, int64) { return 1, maxBrowserValue }) // checked at load
	return r
}

// Lower returns b with the values that a caller asked for, none of which may allow more.
func (b BrowserBudget) Lower(asked BrowserBudget) (BrowserBudget, error) {
	b, err := b.with(asked, func(name string, now int64) (int64, int64) {
		if name == "action_rate_window_ms" { // a shorter window would be a higher rate
			return now, maxBrowserValue
		}
		return 1, now
	})
	if err != nil {
		return b, fmt.Errorf("%w: only the operator can allow more, under browser.budget in app.yao", err)
	}
	return b, nil
}

// with returns b with the values that other sets, each within its bounds.
func (b BrowserBudget) with(other BrowserBudget, bounds func(name string, now int64) (least, most int64)) (BrowserBudget, error) {
	for field, value := range reflect.ValueOf(&b).Elem().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if n := reflect.ValueOf(other).FieldByIndex(field.Index).Int(); n != 0 {
			if least, most := bounds(name, value.Int()); n < least || n > most {
				return b, fmt.Errorf("budget.%s must be from %d to %d", name, least, most)
			}
			value.SetInt(n)
		}
	}
	return b, nil
}

func (m *Manifest) checkBrowser() (problems []Problem) {
	r := m.Browser
	_, err := BrowserBudget{}.with(r.Budget, func(name string, _ int64) (int64, int64) {
		if strings.HasSuffix(name, "_timeout_ms") {
			return 1, maxBrowserTimeoutMS
		}
		return 1, maxBrowserValue
	})
	if err != nil {
		problems = append(problems, m.doc.Problem("/browser/budget", Broken, "browser.%v", err))
	}
	if min(r.IdleTTLMS, r.ExitAfterMS, int64(r.MaxSessions), int64(r.MaxSessionsPerSubject)) < 0 || max(r.IdleTTLMS, r.ExitAfterMS) > maxBrowserValue {
		problems = append(problems, m.doc.Problem("/browser", Broken, "browser's limits must be from 1 to %d: leave one out for its default", maxBrowserValue))
	}
	return problems
}
