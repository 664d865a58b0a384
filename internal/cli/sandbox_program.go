package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/yaogate/yaogate/process"
)

const (
	inputChunk = 64 << 10
	inputPause = 200 * time.Millisecond
)

// A program runs in a sandbox as if it ran here.
type program struct {
	sandbox, cwd string
	env          map[string]string
	tty, remove  bool
}

func atTerminal() bool { return term.IsTerminal(unix.Stdin) && term.IsTerminal(unix.Stdout) }

func terminalSize() map[string]any {
	cols, rows, err := term.GetSize(unix.Stdout)
	if err != nil || rows == 0 || cols == 0 {
		cols, rows = 80, 24
	}
	return map[string]any{"rows": rows, "cols": cols}
}

// run returns an exitStatus unless the program succeeds.
func (p program) run(cmd *cobra.Command, gw gateway, argv []string) error {
	if slices.ContainsFunc(argv, func(word string) bool { return !utf8.ValidString(word) }) {
		return process.Errorf(process.InvalidArgument, "an argument is not valid UTF-8: send binary data on standard input")
	}
	env := map[string]string{}
	in := map[string]any{"sandbox_id": p.sandbox, "command": argv[0], "args": argv[1:], "env": env, "cwd": p.cwd, "interactive": true, "remove": p.remove}
	if p.tty {
		in["tty"], env["TERM"] = terminalSize(), cmp.Or(os.Getenv("TERM"), "xterm")
	}
	maps.Copy(env, p.env)
	arg, err := process.Marshal(in)
	if err != nil {
		return err
	}

	// A closed pipe must not end us before we have tidied up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, cancel := context.WithCancelCause(cmd.Context())
	defer cancel(nil)
	detach := func() {}
	result, err := gw.call(ctx, "sandbox.Exec", []json.RawMessage{arg}, func(data json.RawMessage) error {
		var chunk struct {
			ExecID         string `json:"exec_id"`
			Stdout, Stderr string
			StdoutBytes    []byte `json:"stdout_base64"`
			StderrBytes    []byte `json:"stderr_base64"`
		}
		if err := json.Unmarshal(data, &chunk); err != nil {
			return fmt.Errorf("a chunk of sandbox.Exec: %w", err)
		}
		if chunk.ExecID != "" {
			detach = p.attach(ctx, cancel, gw, chunk.ExecID)
		}
		return errors.Join(writeExact(os.Stdout, chunk.Stdout, chunk.StdoutBytes), writeExact(os.Stderr, chunk.Stderr, chunk.StderrBytes))
	})
	detach()
	switch {
	case errors.Is(err, syscall.EPIPE):
		return exitStatus(128 + syscall.SIGPIPE)
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return err
	}
	var out struct {
		ExitCode int `json:"exit_code"`
	}
	if err := json.Unmarshal(result, &out); err != nil || out.ExitCode == 0 {
		return err
	}
	return exitStatus(out.ExitCode)
}

func writeExact(w io.Writer, text string, raw []byte) (err error) {
	if raw != nil {
		_, err = w.Write(raw)
	} else if text != "" {
		_, err = io.WriteString(w, text)
	}
	return err
}

// attach hands our input, signals and terminal to the running program. Until
// then, Ctrl-C cancels the call as it does in any command.
func (p program) attach(ctx context.Context, fail func(error), gw gateway, execID string) (detach func()) {
	send := func(in map[string]any) bool {
		in["sandbox_id"], in["exec_id"] = p.sandbox, execID
		for {
			err := invoke(ctx, gw, "sandbox.SendInput", in, new(json.RawMessage))
			switch code := process.CodeOf(err); {
			case err == nil:
				return true
			case code == process.DeadlineExceeded, code == process.ResourceExhausted:
				time.Sleep(inputPause) // the program is not reading yet, or our token has a rate limit
				continue
			case code != process.NotFound && code != process.FailedPrecondition: // these mean that it reads no more
				fail(fmt.Errorf("the program was ended, as its input could not be sent: %w", err))
			}
			return false
		}
	}
	restore := func() {}
	if p.tty {
		if before, err := term.MakeRaw(unix.Stdin); err == nil { // else our input is no terminal
			restore = func() { _ = term.Restore(unix.Stdin, before) }
		}
	}

	signals := make(chan os.Signal, 8)
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	if p.tty {
		signal.Notify(signals, syscall.SIGWINCH)
	}
	go func() {
		for s := range signals {
			if s == syscall.SIGWINCH {
				send(terminalSize())
			} else {
				send(map[string]any{"signal": unix.SignalName(s.(syscall.Signal))})
			}
		}
	}()
	go func() {
		for buf := make([]byte, inputChunk); ; {
			n, err := os.Stdin.Read(buf)
			if !send(map[string]any{"data_base64": buf[:n], "eof": err != nil}) || err != nil {
				return
			}
		}
	}()
	return func() {
		restore()
		signal.Stop(signals)
		close(signals)
	}
}
