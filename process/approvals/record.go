package approvals

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// Arguments over maxArgsBytes are stored with each string cut to cutStringBytes.
const (
	maxArgsBytes   = 256 << 10
	cutStringBytes = 4 << 10
)

type decision string

const (
	pending   decision = "pending"
	allowed   decision = "allow"
	denied    decision = "deny"
	timedOut  decision = "timeout"
	cancelled decision = "error"
)

func (decision) Values() []string { return []string{"pending", "allow", "deny", "timeout", "error"} }

type scope string

const (
	once      scope = "once"
	session   scope = "session"
	timeboxed scope = "timeboxed"
)

func (scope) Values() []string { return []string{"once", "session", "timeboxed"} }

type record struct {
	ID          string          `json:"approval_id"`
	Principal   string          `json:"principal" jsonschema:"the caller's subject"`
	TokenID     string          `json:"token_id,omitzero"`
	Door        string          `json:"door" jsonschema:"how the outermost call came in"`
	Process     string          `json:"process"`
	Inside      string          `json:"inside,omitzero" jsonschema:"the process that made the call, if it is nested"`
	Args        json.RawMessage `json:"args" jsonschema:"the list of arguments, with secrets redacted"`
	ArgsBytes   int             `json:"args_bytes" jsonschema:"the size of the arguments as they were sent"`
	ArgsCut     bool            `json:"args_truncated,omitzero" jsonschema:"args shows only a part of what would run"`
	SubjectType app.SubjectType `json:"subject_type"`
	Risk        app.Risk        `json:"risk"`
	Rule        string          `json:"rule" jsonschema:"the pattern of the rule that matched"`
	Decision    decision        `json:"decision" jsonschema:"error means that it was cancelled, and reason says why"`
	Scope       scope           `json:"decision_scope,omitzero"`
	DecidedBy   string          `json:"decided_by,omitzero"`
	WithdrawnBy string          `json:"withdrawn_by,omitzero" jsonschema:"who denied it after it had been allowed"`
	Reason      string          `json:"reason,omitzero"`
	Created     int64           `json:"created_unix_ms"`
	Decided     int64           `json:"decided_unix_ms,omitzero"`
	Used        int64           `json:"used_unix_ms,omitzero" jsonschema:"when a call first ran on it"`
	Expires     int64           `json:"expires_unix_ms,omitzero" jsonschema:"when it times out, or its decision stops applying; absent if that lasts as long as the token"`
	ConsoleURL  string          `json:"console_url,omitzero"`

	digest, holder string
}

// lapsed reports whether r no longer bears on any call.
func (r *record) lapsed() bool { return r.Expires != 0 && r.Expires <= now() }

func now() int64 { return time.Now().UnixMilli() }

// describe returns the approval that call would need, without its arguments.
func (m *Manager) describe(call *process.Call, rule *app.ApprovalRule) record {
	c, name := call.Caller, call.Process.Name
	r := record{
		ID: ulid.Make().String(), Principal: c.Subject, TokenID: c.TokenID, Door: call.Root().Caller.Door, Process: name, Inside: inside(call),
		ArgsBytes: len(call.Args), SubjectType: cmp.Or(rule.SubjectType, subjectTypeOf(name)), Risk: cmp.Or(rule.Risk, "medium"),
		Rule: rule.Process, Decision: pending, Created: now(), Expires: now() + rule.Wait().Milliseconds(),
	}
	// A route's visitors share a subject, and only its guard tells them apart.
	who := fmt.Sprintf("%q %q", c.Subject, name)
	if c.TokenID == "" {
		who += fmt.Sprintf(" %q %q", c.SessionID, c.Global)
	}
	r.holder = m.sum(who, []byte(c.TokenID))
	if c.Conversation != "" {
		r.holder += "/" + c.Conversation
	}
	if call.Step != nil {
		who += fmt.Sprintf(" step %q", call.Step.Key)
	}
	// The same arguments can do more with the app's authority.
	r.digest = m.sum(fmt.Sprintf("%s %t %q", who, c.App, r.Inside), call.Args)
	return r
}

// anywhere returns a holder without its gateway session, to which only the scope session is bound.
func anywhere(holder string) string {
	holder, _, _ = strings.Cut(holder, "/")
	return holder
}

func (m *Manager) sum(line string, rest []byte) string {
	h := hmac.New(sha256.New, m.cfg.Key)
	h.Write([]byte(line + "\n"))
	h.Write(rest)
	return hex.EncodeToString(h.Sum(nil))
}

func subjectTypeOf(name string) app.SubjectType {
	switch family, _, _ := strings.Cut(name, "."); family {
	case "vault", "auth":
		return "secret_access"
	case "browser":
		return "browser_action"
	}
	return "tool"
}

// openArgs returns call's arguments without the values of its process's secret keys.
func openArgs(call *process.Call) json.RawMessage {
	keys := call.Process.SecretKeys
	if len(keys) == 0 {
		return call.Args
	}
	return rewrite(call.Args, func(dec *jsontext.Decoder) bool {
		container, count := dec.StackIndex(dec.StackDepth())
		return dec.StackDepth() == 2 && container == '{' && count%2 == 1 && slices.Contains(keys, dec.StackPointer().LastToken())
	}, func(jsontext.Value) string { return process.Redacted })
}

// storedArgs returns what the person who decides is shown. Long strings are the
// first to be cut, so that a file's content does not push its name out of sight.
func storedArgs(call *process.Call) (args json.RawMessage, cut bool) {
	if args = call.Redactor().JSONForRecord(openArgs(call)); len(args) <= maxArgsBytes {
		return args, false
	}
	args = rewrite(args, func(dec *jsontext.Decoder) bool { return dec.PeekKind() == '"' }, func(value jsontext.Value) string {
		if len(value) <= cutStringBytes {
			return ""
		}
		text, _ := jsontext.AppendUnquote(nil, value) // it mends what is not UTF-8
		return shorten(text, cutStringBytes)
	})
	if len(args) > maxArgsBytes {
		// Quoting may double it.
		text, _ := jsontext.AppendQuote(nil, shorten(args, maxArgsBytes/2-100))
		args = process.JoinArgs(text)
	}
	return args, true
}

func shorten(text []byte, size int) string {
	if len(text) <= size {
		return string(text)
	}
	return fmt.Sprintf("%s[cut: %d more bytes]", bytes.ToValidUTF8(text[:size], nil), len(text)-size)
}

// rewrite puts the text that replace gives, unless it is "", in place of each
// value that dec is about to read when chosen says so. All other bytes stay.
func rewrite(args []byte, chosen func(dec *jsontext.Decoder) bool, replace func(jsontext.Value) string) (out []byte) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(args), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	at := 0
	for dec.PeekKind() != 0 {
		// args is valid JSON, so neither read fails.
		if !chosen(dec) {
			_, _ = dec.ReadToken()
			continue
		}
		value, _ := dec.ReadValue()
		if text, end := replace(value), int(dec.InputOffset()); text != "" {
			out, _ = jsontext.AppendQuote(append(out, args[at:end-len(value)]...), text)
			at = end
		}
	}
	return append(out, args[at:]...)
}
