package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A server is a child process under measurement.
type server struct {
	name, addr string
	pid        int
	token      string // only yaogate asks for one
	stop       func()
}

var loopbackAddr = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// command prepares a program to run with its default settings, whatever the
// environment holds.
func command(ctx context.Context, env []string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	tuning := regexp.MustCompile(`^(YAO|GOGC=|GOMEMLIMIT=|GOMAXPROCS=|NODE_OPTIONS=)`)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), tuning.MatchString), env...)
	cmd.Stderr = os.Stderr
	return cmd
}

// start runs a server and waits for the first address that it prints.
func start(ctx context.Context, name string, env []string, program string, args ...string) (*server, error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := command(ctx, env, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	s := &server{name: name, pid: cmd.Process.Pid, stop: func() { cancel(); _ = cmd.Wait() }}
	defer time.AfterFunc(time.Minute, cancel).Stop()
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if s.addr = loopbackAddr.FindString(lines.Text()); s.addr != "" {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends when the server does
			return s, nil
		}
	}
	s.stop()
	return nil, fmt.Errorf("%s ended without printing its address", name)
}

// startYaogate serves an app from a new state folder and mints a token with one scope.
func (b *bench) startYaogate(ctx context.Context, app, scope string) (*server, error) {
	state, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, "yaogate", nil, b.binary, "serve", app, "--state", state,
		"--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	if err != nil {
		os.RemoveAll(state)
		return nil, err
	}
	stop := s.stop
	s.stop = func() { stop(); os.RemoveAll(state) }
	token, err := command(ctx, nil, b.binary, "token", "create", "--dir", app, "--state", state, "--scope", scope).Output()
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("create a token: %w", err)
	}
	s.token = strings.TrimSpace(string(token))
	return s, nil
}

func startFloor(ctx context.Context) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(ctx, "floor", []string{floorVariable + "=1"}, self)
}
