package proctree

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/yaogate/yaogate/internal/proctree/supervisor"
	"github.com/yaogate/yaogate/process"
)

// strayWait is how long a process that could not be killed may keep a pipe open.
const strayWait = time.Second

// A StartError is why the operating system did not start a command.
type StartError syscall.Errno

func (e StartError) Error() string { return syscall.Errno(e).Error() }

// Run runs c under a supervisor, and returns its exit code once it
// and all that it started have ended. output gets what they write to each fd, in
// whole runes; while it blocks they wait, and its error ends them.
func Run(ctx context.Context, command Command, output func(fd int, data []byte) error) (int, error) {
	c := command.resolve()
	if len(c.Paths) == 0 {
		return 0, StartError(syscall.ENOENT)
	}
	self, err := OwnBinary()
	if err != nil {
		return 0, err
	}
	var pipes [4]struct{ r, w *os.File }
	for i := range pipes {
		if pipes[i].r, pipes[i].w, err = os.Pipe(); err != nil {
			return 0, err
		}
		defer pipes[i].r.Close()
		defer pipes[i].w.Close()
	}
	stdout, stderr, orders, reports := pipes[0], pipes[1], pipes[2], pipes[3]

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cmd := exec.CommandContext(ctx, self)
	// The caller's variables are for the command, not for a supervisor that may be root.
	cmd.Args, cmd.Env, cmd.Dir = []string{supervisor.Name}, []string{"GOMAXPROCS=1"}, command.Root
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = stdout.w, stderr.w, []*os.File{orders.r, reports.w}
	cmd.Stdin = command.Stdin
	// In a session of its own it has no terminal to prompt on or to take Ctrl-C from.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel, cmd.WaitDelay = orders.w.Close, c.Grace+supervisor.KillWait+strayWait
	if err := cmd.Start(); err != nil {
		return 0, cmp.Or(context.Cause(ctx), fmt.Errorf("start a supervisor: %w", err))
	}
	for _, theirs := range []*os.File{stdout.w, stderr.w, orders.r, reports.w} {
		_ = theirs.Close()
	}

	exited, markExited := context.WithCancel(context.Background())
	var readers sync.WaitGroup
	for i, pipe := range []*os.File{stdout.r, stderr.r} {
		readers.Go(func() {
			if err := readOutput(exited, pipe, func(data []byte) error { return output(i+1, data) }); err != nil {
				cancel(err)
			}
		})
	}
	_ = gob.NewEncoder(orders.w).Encode(c) // a failure shows as a missing report
	waitErr := cmd.Wait()
	var last supervisor.Report
	for dec := gob.NewDecoder(reports.r); dec.Decode(&last) == nil; {
	}
	if last.Pid > 0 && !last.Ended {
		_ = syscall.Kill(-last.Pid, syscall.SIGKILL) // the supervisor did not live to do it
	}
	markExited()
	readers.Wait()

	switch {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case last.Errno != 0:
		return 0, StartError(last.Errno)
	case !last.Ended:
		return 0, process.Errorf(process.Aborted, "%s was ended because its supervisor died (%v): it may have done part of its work", c.Argv[0], waitErr)
	}
	return last.ExitCode, nil
}

// readOutput reads pipe to its end or, once exited is done, until it stays empty.
func readOutput(exited context.Context, pipe *os.File, output func([]byte) error) error {
	hurry := func() { _ = pipe.SetReadDeadline(time.Now().Add(strayWait)) }
	defer context.AfterFunc(exited, hurry)()
	buf, held := make([]byte, 32<<10), 0
	for {
		if exited.Err() != nil {
			hurry() // anew, as time spent on a slow reader must not count
		}
		n, err := pipe.Read(buf[held:])
		if n += held; err != nil {
			return output(buf[:n])
		}
		whole := WholeRunes(buf[:n])
		if err := output(buf[:whole]); err != nil {
			return err
		}
		held = copy(buf, buf[whole:n])
	}
}

// WholeRunes returns the length of data without the start of a rune at its end.
func WholeRunes(data []byte) int {
	for i := len(data) - 1; i >= 0 && i > len(data)-utf8.UTFMax; i-- {
		if utf8.RuneStart(data[i]) && !utf8.FullRune(data[i:]) {
			return i
		}
	}
	return len(data)
}
