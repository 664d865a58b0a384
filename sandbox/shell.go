package sandbox

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultShellSeconds = 30
	maxShellSeconds     = 300
)

// ShellConfig says where and as whom commands run.
type ShellConfig struct {
	// Dir is the default working directory.
	Dir string
	// User is whom commands run as. A gateway that is root runs none without it.
	User string
	// Environ is the gateway's environment, of which commands get an allow-list.
	Environ []string
	// MaxBytes is the message limit, which a result must fit.
	MaxBytes int
	// Sandboxes runs the commands of a sandbox's token, which never run on the host.
	Sandboxes *Manager
}

type shell struct {
	ShellConfig
	env   map[string]string
	as    *syscall.Credential // nil is the gateway's own user
	slots *shellSlots
}

type shellInput struct {
	Command        string            `json:"command" audit:"note" jsonschema:"program to run: a name on PATH, or a path. No shell reads it"`
	Args           []string          `json:"args,omitzero" jsonschema:"its arguments, passed exactly as given"`
	Env            map[string]string `json:"env,omitzero" jsonschema:"variables to add to its environment"`
	Stdin          string            `json:"stdin,omitzero" jsonschema:"text for its standard input"`
	Cwd            string            `json:"cwd,omitzero" jsonschema:"working directory, absolute or relative to the app's folder"`
	TimeoutSeconds float64           `json:"timeout_seconds,omitzero" jsonschema:"30 by default; above 300 means 300"`
}

type shellOutput struct {
	Stdout      string `json:"stdout" jsonschema:"standard output as text; empty when it was streamed"`
	Stderr      string `json:"stderr" jsonschema:"standard error as text; empty when it was streamed"`
	StdoutBytes []byte `json:"stdout_base64,omitzero" jsonschema:"the exact bytes, present only if they are not UTF-8"`
	StderrBytes []byte `json:"stderr_base64,omitzero" jsonschema:"the exact bytes, present only if they are not UTF-8"`
	ExitCode    int    `json:"exit_code" audit:"note" jsonschema:"128+N if signal N ended the program"`
	Truncated   bool   `json:"truncated" jsonschema:"whether output was cut to fit the message limit"`
}

// RegisterShell adds shell.Run to r. It fails if commands cannot run as cfg.User.
func RegisterShell(r *process.Registry, cfg ShellConfig) error {
	s := &shell{ShellConfig: cfg, env: proctree.AllowedEnv(cfg.Environ), slots: newShellSlots()}
	if err := s.switchUser(); err != nil {
		return err
	}
	return s.register(r)
}

func (s *shell) register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name:    "shell.Run",
		Doc:     "Run a program, with no shell in between, and return its output and exit code. For pipes or globs, run sh with -c.",
		Streams: true,
		// Only a backstop: each command has a deadline of its own.
		Timeout: (maxShellSeconds + 10) * time.Second,
	}, s.run)
}

func (s *shell) run(ctx context.Context, in shellInput) (shellOutput, error) {
	call := process.CallFrom(ctx)
	if call.Caller.SandboxID != "" {
		return s.Sandboxes.ownShell(ctx, in)
	}
	if err := cmp.Or(s.permit(), in.check(), s.checkCwd(in)); err != nil {
		return shellOutput{}, err
	}
	if err := s.slots.take(call.Caller.Subject); err != nil {
		return shellOutput{}, err
	}
	defer s.slots.release(call.Caller.Subject)
	timeout := in.timeout()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, process.Errorf(process.DeadlineExceeded,
		"%s did not finish within %v and was killed: the timeout can be up to %d seconds", in.Command, timeout, maxShellSeconds))
	defer cancel()

	out := newShellCollector(call, s.MaxBytes)
	code, err := proctree.Run(ctx, s.command(in), func(fd int, data []byte) error { return out.add(ctx, fd, data) })
	if errno, ok := errors.AsType[proctree.StartError](err); ok {
		err = s.explain(in, syscall.Errno(errno))
	}
	if err != nil {
		return shellOutput{}, err
	}
	return out.result(code), nil
}

func (in shellInput) timeout() time.Duration {
	return time.Duration(min(cmp.Or(in.TimeoutSeconds, defaultShellSeconds), maxShellSeconds) * float64(time.Second))
}

func (s *shell) permit() error {
	if s.User == "" && os.Geteuid() == 0 {
		return process.Errorf(process.PermissionDenied,
			"the gateway is running as root, so it runs no commands: start it with --shell-user NAME to say whom they run as (root is allowed)")
	}
	return nil
}

func (in shellInput) check() error {
	switch {
	case in.Command == "":
		return process.Errorf(process.InvalidArgument, "command is empty: name a program, such as ls")
	case in.TimeoutSeconds < 0:
		return process.Errorf(process.InvalidArgument, "the timeout is negative: use 0 for the default")
	case hasNUL(in.Command) || hasNUL(in.Cwd) || slices.ContainsFunc(in.Args, hasNUL):
		return process.Errorf(process.InvalidArgument, "command, args and cwd cannot hold a NUL character: pass such data in stdin")
	}
	return checkEnv(in.Env)
}

func hasNUL(text string) bool { return strings.ContainsRune(text, 0) }

func checkEnv(env map[string]string) error {
	for name, value := range env {
		if name == "" || strings.Contains(name, "=") || hasNUL(name) || hasNUL(value) {
			return process.Errorf(process.InvalidArgument, "env %q is not valid: a name cannot be empty or hold =, and nothing can hold NUL", name)
		}
	}
	return nil
}

func (s *shell) checkCwd(in shellInput) error {
	if info, err := os.Stat(s.cwd(in)); err != nil || !info.IsDir() {
		return process.Errorf(process.NotFound, "no directory %s: give a cwd that exists, absolute or relative to the app's folder", s.cwd(in))
	}
	return nil
}

func (s *shell) cwd(in shellInput) string { return cmp.Or(proctree.Within(s.Dir, in.Cwd), ".") }

func (s *shell) command(in shellInput) proctree.Command {
	c := proctree.Command{Argv: append([]string{in.Command}, in.Args...), Env: maps.Clone(s.env), Root: s.Dir, Dir: in.Cwd, As: s.as}
	maps.Copy(c.Env, in.Env)
	if in.Stdin != "" {
		c.Stdin = strings.NewReader(in.Stdin)
	}
	return c
}

// explain says why a program did not start.
func (s *shell) explain(in shellInput, errno syscall.Errno) error {
	switch errno {
	case syscall.ENOENT, syscall.ENOTDIR, syscall.ENAMETOOLONG:
		if strings.ContainsAny(in.Command, " |;&<>") {
			return process.Errorf(process.NotFound, "no program %q: no shell reads the command, so put its arguments in args, or run sh with -c", in.Command)
		}
		return process.Errorf(process.NotFound, "no program %q, or none named by its #! line: give its full path, or set PATH in env", in.Command)
	case syscall.EACCES, syscall.EPERM:
		return process.Errorf(process.PermissionDenied, "%s may not run %q in %s: check that it is executable, and the permissions of both",
			cmp.Or(s.User, "the gateway's user"), in.Command, s.cwd(in))
	case syscall.ENOEXEC:
		return process.Errorf(process.InvalidArgument, "%q is not a program for this machine: start a script with a #! line, or run it with sh", in.Command)
	case syscall.E2BIG:
		return process.Errorf(process.ResourceExhausted, "args and env are over the operating system's limit: pass large data in stdin")
	default:
		return process.Errorf(process.Unavailable, "%q could not be started: %v", in.Command, errno)
	}
}
