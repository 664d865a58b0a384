package sandbox

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// Register adds the sandbox family to r.
func (m *Manager) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "sandbox.Create",
			Doc:  "Start an isolated sandbox on the gateway's machine, with a narrow token, a private workspace and no network.",
		}, m.create),
		process.Register(r, process.Spec{
			Name: "sandbox.Exec", Streams: true,
			Timeout: maxDuration, // each command has a deadline of its own, or ends with its sandbox
			Doc:     "Run a program in a sandbox, with no shell in between, and return its output and exit code.",
		}, m.exec),
		process.Register(r, process.Spec{
			Name: "sandbox.SendInput", SecretKeys: []string{"data_base64"},
			Timeout: maxDuration, // a command may read late
			Doc:     "Send input, a terminal size or a signal to an interactive sandbox.Exec.",
		}, m.sendInput),
		process.Register(r, process.Spec{
			Name: "sandbox.Register",
			Doc:  "Issue a token and an environment for a container or VM that someone else starts.",
		}, m.register),
		process.Register(r, process.Spec{
			Name: "sandbox.Heartbeat", Access: process.Lifeline,
			Doc: "Report that a sandbox is alive, and learn whether it must shut down.",
		}, m.heartbeat),
		process.Register(r, process.Spec{
			Name: "sandbox.Get", ReadOnly: true,
			Doc: "Report a sandbox's state, its last figures and its recent beats.",
		}, m.get),
		process.Register(r, process.Spec{
			Name: "sandbox.List", ReadOnly: true,
			Doc: "List the sandboxes of the caller's subject and of those below it.",
		}, m.list),
		process.Register(r, process.Spec{
			Name: "sandbox.Stop",
			Doc:  "End a sandbox's token and calls. A local one is killed, and any other hears shutdown at its next beat.",
		}, m.stop),
		process.Register(r, process.Spec{
			Name: "sandbox.Remove",
			Doc:  "Stop a sandbox, take it off the list and delete its workspace, or forget an adopted one.",
		}, m.remove),
		m.registerFiles(r),
	)
}

type reference struct {
	SandboxID string `json:"sandbox_id" audit:"note"`
	Subject   string `json:"subject,omitzero" jsonschema:"whose sandbox, if several subjects beat under this id"`
}

type info struct {
	SandboxID string `json:"sandbox_id"`
	Subject   string `json:"subject" jsonschema:"who it belongs to"`
	State     state  `json:"state"`
	Reason    string `json:"reason,omitzero" jsonschema:"why it is not running"`
	Adopted   bool   `json:"adopted" jsonschema:"known only from its beats, with no token of its own"`
	Local     bool   `json:"local" jsonschema:"made by sandbox.Create, and run by the gateway"`
	TokenID   string `json:"token_id,omitzero"`
	policyText
	figures
	Created  int64  `json:"created_unix_ms"`
	LastBeat int64  `json:"last_beat_unix_ms,omitzero"`
	Ended    int64  `json:"ended_unix_ms,omitzero"`
	History  []beat `json:"history,omitzero" jsonschema:"the last 30 beats, oldest first; only from sandbox.Get"`
}

// info needs m.mu.
func (m *Manager) info(b *box) info {
	s, last := m.status(b), b.lastBeat()
	return info{
		SandboxID: b.id, Subject: b.subject, State: s.state, Reason: s.reason, Adopted: b.adopted(), Local: b.isLocal, TokenID: b.tokenID,
		policyText: b.policy.text(), figures: last.figures,
		Created: b.created.UnixMilli(), LastBeat: last.At, Ended: unixMilli(s.ended),
	}
}

func (m *Manager) lookup(ctx context.Context, ref reference) (*box, error) {
	if ref.SandboxID != "" {
		m.hear(ctx, ref.SandboxID)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.find(process.CallerFrom(ctx).Identity, ref)
}

// lookupToEnd leaves a local sandbox to its holder, which knows when its processes have gone.
func (m *Manager) lookupToEnd(ctx context.Context, ref reference) (*box, error) {
	b, err := m.lookup(ctx, ref)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return b, b.elsewhere()
}

func (m *Manager) get(ctx context.Context, ref reference) (info, error) {
	b, err := m.lookup(ctx, ref)
	if err != nil {
		return info{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	out := m.info(b)
	out.History = append([]beat{}, b.history...)
	return out, nil
}

type listInput struct {
	State state `json:"state,omitzero" jsonschema:"only sandboxes in this state"`
	process.Page
}

type listOutput struct {
	Sandboxes []info `json:"sandboxes" jsonschema:"ordered by id"`
	process.NextPage
}

func (m *Manager) list(ctx context.Context, in listInput) (out listOutput, err error) {
	caller := process.CallerFrom(ctx).Identity
	type entry struct {
		key string
		box *box
	}
	var found []entry
	m.hear(ctx, "")
	m.mu.Lock()
	for b := range m.all() {
		if b.removed || !b.visibleTo(caller) || in.State != "" && m.status(b).state != in.State {
			continue
		}
		// Adopted ids repeat between subjects, and a subject has no space in it.
		if key := b.id + " " + b.subject; key > in.After {
			found = append(found, entry{key, b})
		}
	}
	m.mu.Unlock()
	slices.SortFunc(found, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	found, out.NextPage = process.Cut(in.Page, found, func(e entry) string { return e.key })
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, e := range found {
		out.Sandboxes = append(out.Sandboxes, m.info(e.box))
	}
	return out, nil
}

func (m *Manager) stop(ctx context.Context, ref reference) (info, error) {
	b, err := m.lookupToEnd(ctx, ref)
	switch {
	case err != nil:
	case b.adopted():
		err = m.save(ctx, b, m.now())
	default:
		err = m.end(ctx, ending{reason: reasonStopped}, b)
	}
	if err != nil {
		return info{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.info(b), nil
}

type removeOutput struct {
	Removed bool `json:"removed"`
}

func (m *Manager) remove(ctx context.Context, ref reference) (removeOutput, error) {
	b, err := m.lookupToEnd(ctx, ref)
	switch {
	case err != nil:
	case b.adopted():
		err = m.forget(ctx, b)
	default:
		err = m.end(ctx, ending{reason: reasonRemoved, remove: true}, b)
	}
	return removeOutput{Removed: err == nil}, err
}
