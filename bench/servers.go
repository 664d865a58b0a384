package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// A server is a child process under measurement.
type server struct {
	name, addr   string
	pid          int
	token, state string // only yaogate has them
	stop         func()
}

func (s *server) dial() (*grpc.ClientConn, error) {
	return grpc.NewClient(s.addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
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

// serve runs a build of yaogate on an app and a new state folder. Its token is the admin's.
func serve(ctx context.Context, name, binary, app string) (*server, error) {
	state, err := os.MkdirTemp("", "yaogate-bench")
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, name, nil, binary, "serve", app, "--state", state,
		"--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0")
	if err != nil {
		os.RemoveAll(state)
		return nil, err
	}
	stop := s.stop
	s.state, s.stop = state, func() { stop(); os.RemoveAll(state) }
	token, err := os.ReadFile(filepath.Join(state, "admin.token"))
	if err != nil {
		s.stop()
		return nil, err
	}
	s.token = strings.TrimSpace(string(token))
	return s, nil
}

// startYaogate is serve with a token that has one scope.
func startYaogate(ctx context.Context, name, binary, app, scope string) (*server, error) {
	s, err := serve(ctx, name, binary, app)
	if err != nil {
		return nil, err
	}
	token, err := command(ctx, nil, binary, "token", "create", "--dir", app, "--state", s.state, "--scope", scope).Output()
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
