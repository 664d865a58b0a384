package sandbox

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

// maxExecs is how many commands one sandbox runs at once.
const maxExecs = 64

type terminal struct {
	Rows uint16 `json:"rows"`
	Cols uint16 `json:"cols"`
}

type execInput struct {
	SandboxID      string            `json:"sandbox_id" audit:"note"`
	Command        string            `json:"command" audit:"note" jsonschema:"program to run: a name on PATH, or a path. No shell reads it"`
	Args           []string          `json:"args,omitzero" jsonschema:"its arguments, passed exactly as given"`
	Env            map[string]string `json:"env,omitzero" jsonschema:"variables to add to its environment"`
	Stdin          string            `json:"stdin,omitzero" jsonschema:"text for its standard input"`
	Cwd            string            `json:"cwd,omitzero" jsonschema:"working directory, absolute or relative to the workspace"`
	TimeoutSeconds float64           `json:"timeout_seconds,omitzero" jsonschema:"30 by default, or none if interactive"`
	Interactive    bool              `json:"interactive,omitzero" jsonschema:"keep standard input open for sandbox.SendInput; the first chunk is {exec_id}"`
	TTY            *terminal         `json:"tty,omitzero" jsonschema:"run it on a terminal of this size; implies interactive"`
	Remove         bool              `json:"remove,omitzero" jsonschema:"remove the sandbox when this call ends, however it ends"`
}

// execStarted is the first chunk of an interactive command. The rest are shellChunks.
type execStarted struct {
	ExecID string `json:"exec_id"`
}

func (m *Manager) exec(ctx context.Context, in execInput) (shellOutput, error) {
	b, err := m.lookupLocal(ctx, in.SandboxID)
	if err != nil {
		return shellOutput{}, err
	}
	if in.Remove {
		// A failure is logged, and the lifecycle removes the sandbox later.
		defer func() { _ = m.end(context.WithoutCancel(ctx), ending{reason: reasonRemoved, remove: true}, b) }()
	}
	call := process.CallFrom(ctx)
	interactive := in.Interactive || in.TTY != nil
	if interactive && !call.Streaming() {
		return shellOutput{}, process.Errorf(process.InvalidArgument, "an interactive command sends its exec_id as a chunk: stream the call, or pass its input in stdin")
	}
	if err := in.check(); err != nil {
		return shellOutput{}, err
	}
	if in.TimeoutSeconds > 0 || !interactive {
		timeout := time.Duration(min(cmp.Or(in.TimeoutSeconds, defaultShellSeconds), maxDuration.Seconds()) * float64(time.Second))
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, process.Errorf(process.DeadlineExceeded,
			"%s did not finish within %v and was killed: raise timeout_seconds", in.Command, timeout))
		defer cancel()
	}
	id, input := ulid.Make().String(), newFeed([]byte(in.Stdin))
	leave, err := m.enter(b, id, input)
	if err != nil {
		return shellOutput{}, err
	}
	defer leave()
	j, err := m.wake(ctx, b)
	if err != nil {
		return shellOutput{}, err
	}

	c := jail.Command{Argv: append([]string{in.Command}, in.Args...), Env: in.Env, Dir: in.Cwd, TTY: (*jail.Size)(in.TTY)}
	switch {
	case interactive:
		c.Stdin, c.Control = input, input.control
		if err := process.Emit(ctx, execStarted{id}); err != nil {
			return shellOutput{}, err
		}
	case in.Stdin != "":
		c.Stdin = strings.NewReader(in.Stdin)
	}
	out := newShellCollector(call, call.Pipeline().MaxBytes())
	code, err := j.Exec(ctx, c, func(fd int, data []byte) error { return out.addRaw(ctx, fd, data) })
	if err == nil {
		err = out.flush(ctx)
	}
	if err != nil {
		return shellOutput{}, cmp.Or(context.Cause(ctx), m.whyEnded(b), err)
	}
	return out.result(code), nil
}

func (in execInput) check() error {
	return shellInput{Command: in.Command, Args: in.Args, Env: in.Env, Cwd: in.Cwd, TimeoutSeconds: in.TimeoutSeconds}.check()
}

// ownShell is shell.Run for a sandbox's token.
func (m *Manager) ownShell(ctx context.Context, in shellInput) (shellOutput, error) {
	return m.exec(ctx, execInput{
		SandboxID: process.CallerFrom(ctx).SandboxID,
		Command:   in.Command, Args: in.Args, Env: in.Env, Stdin: in.Stdin, Cwd: in.Cwd, TimeoutSeconds: in.timeout().Seconds(),
	})
}

// enter counts a command, which keeps its sandbox from being idle.
func (m *Manager) enter(b *box, id string, input *feed) (leave func(), err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(b.local.execs) >= maxExecs {
		return nil, process.Errorf(process.ResourceExhausted, "sandbox %s has its limit of %d commands at once: try again when one has ended", b.id, maxExecs)
	}
	b.local.execs[id] = input
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		input.end()
		close(input.done)
		delete(b.local.execs, id)
		b.local.used = m.now()
	}, nil
}

// whyEnded returns nil while the sandbox runs.
func (m *Manager) whyEnded(b *box) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.status(b)
	if s.state == running {
		if s.reason = b.local.breach; s.reason == "" {
			return nil
		}
	}
	code := process.FailedPrecondition
	if s.reason == reasonMemory || s.reason == reasonProcesses {
		code = process.ResourceExhausted
	}
	return process.Errorf(code, "sandbox %s has ended (%s): make another with sandbox.Create", b.id, cmp.Or(s.reason, "long ago"))
}
