package audit

import (
	"strings"
	"time"

	"github.com/yaogate/yaogate/process"
)

type outcome string

const (
	succeeded outcome = "ok"
	denied    outcome = "denied"
	failed    outcome = "error"
)

func (outcome) Values() []string { return []string{string(succeeded), string(denied), string(failed)} }

type record struct {
	ID       string  `json:"id" jsonschema:"orders the records"`
	Time     int64   `json:"time_unix_ms" jsonschema:"when the call ended"`
	Subject  string  `json:"subject" jsonschema:"empty if the caller was not identified"`
	TokenID  string  `json:"token_id,omitzero"`
	Door     string  `json:"door" jsonschema:"the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard"`
	Process  string  `json:"process" jsonschema:"its own name, or the name asked for if there is no such process"`
	Outcome  outcome `json:"outcome"`
	Code     string  `json:"code,omitzero" jsonschema:"of the error, such as NotFound"`
	Message  string  `json:"message,omitzero" jsonschema:"of the error, redacted"`
	Duration int64   `json:"duration_us" jsonschema:"in microseconds, with any wait for an approval"`

	CallID        string `json:"call_id,omitzero"`
	ParentID      string `json:"parent_id,omitzero" jsonschema:"call_id of the call that made this one"`
	ParentProcess string `json:"parent_process,omitzero"`
	OriginID      string `json:"origin_id,omitzero" jsonschema:"call_id of the call that started the job that this one is, or is part of"`
	OriginProcess string `json:"origin_process,omitzero"`
	ApprovalID    string `json:"approval_id,omitzero"`
	App           bool   `json:"app,omitzero" jsonschema:"whether it ran with the app's authority"`

	Notes   []process.Note `json:"notes,omitzero" jsonschema:"what it touched"`
	LeftOut int64          `json:"left_out,omitzero" jsonschema:"if present, this record is no call: it counts calls that were not written"`
}

// An entry is a record whose ids are not yet text. It does not keep its call alive.
type entry struct {
	record
	call, parent, origin process.CallRef
}

func (e *entry) whole() record {
	r := e.record
	r.CallID, r.ParentID, r.OriginID = e.call.String(), e.parent.String(), e.origin.String()
	return r
}

func entryOf(call *process.Call, failure *process.Error) (e entry) {
	root, took := call.Root(), time.Since(call.Started)
	e.call, e.Time, e.Duration = call.Ref(), call.Started.Add(took).UnixMilli(), took.Microseconds()
	e.Subject, e.TokenID, e.Door, e.App = call.Caller.Subject, call.Caller.TokenID, root.Caller.Door, call.Caller.App
	e.ApprovalID, e.Outcome = call.ApprovalID, succeeded
	if p := call.Parent; p != nil {
		e.parent, e.ParentProcess = p.Ref(), p.Process.Name
	}
	e.origin, e.OriginProcess = root.Origin.Ref, root.Origin.Process
	switch {
	case call.Process != nil:
		e.Process = call.Process.Name
	case len(call.Name) <= process.MaxNameBytes:
		e.Process = call.Redactor().ForRecord(call.Name)
	}
	notes, _ := call.Notes()
	for _, n := range notes {
		e.Notes = append(e.Notes, process.Note{Kind: n.Kind, Text: call.Redactor().ForRecord(n.Text)})
	}
	if failure == nil {
		return e
	}
	e.Outcome, e.Code, e.Message = failed, failure.Code.String(), call.Redactor().ForRecord(failure.Message)
	if call.Denied(failure) {
		e.Outcome = denied
	}
	if failure.Code == process.InvalidArgument && call.Process != nil && len(call.Process.SecretKeys) > 0 {
		e.Message = "the message is not kept, as it may quote a secret among the arguments"
	}
	return e
}

// head returns text up to the first separator.
func head(text, separator string) string {
	first, _, _ := strings.Cut(text, separator)
	return first
}
