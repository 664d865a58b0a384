package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yaogate/yaogate/process"
)

const (
	maxApprovalRules   = 1000
	maxApprovalTimeout = 7 * 24 * time.Hour
)

// An ApprovalRule says which calls wait for a person.
type ApprovalRule struct {
	Process    string   `json:"process"`
	Except     []string `json:"except"`
	WritesOnly bool     `json:"writes_only"`
	// When and Notify name processes.
	When        string      `json:"when"`
	Notify      string      `json:"notify"`
	Timeout     string      `json:"timeout"`
	Risk        Risk        `json:"risk"`
	SubjectType SubjectType `json:"subject_type"`
}

// Wait returns how long a person has to decide, or 0 if Timeout is no duration.
func (r *ApprovalRule) Wait() time.Duration {
	wait, _ := process.ParseDuration(cmp.Or(r.Timeout, "10m"))
	return wait
}

// A Risk tells the person who decides how much is at stake.
type Risk string

// Values implements process.Enum.
func (Risk) Values() []string { return []string{"low", "medium", "high", "critical"} }

// A SubjectType is the kind of thing that an approval is about.
type SubjectType string

// Values implements process.Enum.
func (SubjectType) Values() []string {
	return []string{"tool", "channel_send", "secret_access", "browser_action"}
}

func (m *Manifest) checkApprovals() []Problem {
	problems := m.checkRuleKeys("approvals", "approv", m.Approvals)
	broken := func(pointer, format string, args ...any) {
		problems = append(problems, m.doc.Problem(pointer, Broken, format, args...))
	}
	if len(m.Approvals) > maxApprovalRules {
		broken("/approvals", "%d rules is over the limit of %d: use patterns with *", len(m.Approvals), maxApprovalRules)
	}
	for i, r := range m.Approvals {
		at := fmt.Sprint("/approvals/", i)
		pattern := func(key, text string) {
			if text == "" || len(text) > process.MaxNameBytes || strings.ContainsFunc(text, unicode.IsSpace) || strings.ContainsAny(text, ",|?[{^:") {
				broken(at+key, "%s must be one process name, in which * is any run of characters, such as mcp.github.*; it is %q", key[1:], text)
			} else if reference := envReference.FindString(text); reference != "" {
				broken(at+key, "%s is not set", reference)
			}
		}
		oneOf := func(key, text string, values []string) {
			if text != "" && !slices.Contains(values, text) {
				broken(at+key, "%s must be one of %s, not %q", key[1:], strings.Join(values, ", "), text)
			}
		}
		pattern("/process", r.Process)
		for j, except := range r.Except {
			pattern(fmt.Sprint("/except/", j), except)
		}
		oneOf("/risk", string(r.Risk), r.Risk.Values())
		oneOf("/subject_type", string(r.SubjectType), r.SubjectType.Values())
		if r.Wait() <= 0 || r.Wait() > maxApprovalTimeout {
			broken(at+"/timeout", `timeout must be a duration of at most 168h, such as "10m", not %q`, r.Timeout)
		}
	}
	return problems
}
