// Package child starts the programs that are measured, and reads from /proc what they use.
package child

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"
)

var (
	loopbackAddr = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	tuning       = regexp.MustCompile(`^(YAO|GOGC=|GOMEMLIMIT=|GOMAXPROCS=|NODE_OPTIONS=)`)
)

// Command prepares a program to run with its default settings, whatever the
// environment holds.
func Command(ctx context.Context, env []string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), tuning.MatchString), env...)
	cmd.Stderr = os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// Start runs a Command that is a server, and waits for the first address that it
// prints. stop asks it to end, kills it after its WaitDelay, and says how it ended.
func Start(cmd *exec.Cmd) (addr string, stop func() error, err error) {
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := cmd.Start(); err != nil {
		return "", nil, err
	}
	kill := func() { _ = cmd.Process.Kill() } // it may have ended
	stop = sync.OnceValue(func() error {
		_ = cmd.Cancel() // likewise
		defer time.AfterFunc(cmd.WaitDelay, kill).Stop()
		return cmd.Wait()
	})
	defer time.AfterFunc(time.Minute, kill).Stop()
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if addr = loopbackAddr.FindString(lines.Text()); addr != "" {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends when the server does
			return addr, stop, nil
		}
	}
	return "", nil, errors.Join(errors.New("it ended without printing its address"), stop())
}
