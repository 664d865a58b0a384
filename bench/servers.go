package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/bench/internal/child"
	"github.com/yaogate/yaogate/grpc/pb"
)

// A server is a child process under measurement.
type server struct {
	name, addr   string
	pid          int
	token, state string // only yaogate has them
	end          func()
	// Both are nil until connect.
	conn   *grpc.ClientConn
	client pb.YaoClient
}

func (s *server) connect() (err error) {
	s.conn, err = grpc.NewClient(s.addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	s.client = pb.NewYaoClient(s.conn)
	return err
}

func (s *server) stop() {
	if s.conn != nil {
		s.conn.Close()
	}
	s.end()
}

// withToken returns what makes a context carry token, unless that is empty.
func withToken(token string) func(context.Context) context.Context {
	md := metadata.MD{}
	if token != "" {
		md.Set("authorization", "Bearer "+token)
	}
	return func(ctx context.Context) context.Context { return metadata.NewOutgoingContext(ctx, md) }
}

// quiet passes on what a server says, routine lines apart, until it is told to stop.
type quiet struct{ stopping atomic.Bool }

func (q *quiet) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		if !q.stopping.Load() && !strings.Contains(line, " level=INFO ") {
			fmt.Fprint(os.Stderr, line)
		}
	}
	return len(text), nil
}

// start runs a server and waits for its address.
func start(ctx context.Context, name string, env []string, program string, args ...string) (*server, error) {
	cmd := child.Command(ctx, env, program, args...)
	log := &quiet{}
	cmd.Stderr = log
	addr, stop, err := child.Start(cmd)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	return &server{name: name, addr: addr, pid: cmd.Process.Pid, end: func() { log.stopping.Store(true); _ = stop() }}, nil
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
	end := s.end
	s.state, s.end = state, func() { end(); os.RemoveAll(state) }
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
	create := child.Command(ctx, nil, binary, "token", "create", "--dir", app, "--state", s.state, "--scope", scope)
	var said strings.Builder
	create.Stderr = &said
	token, err := create.Output()
	if err != nil {
		s.stop()
		return nil, fmt.Errorf("create a token: %w: %s", err, &said)
	}
	s.token = strings.TrimSpace(string(token))
	return s, nil
}

func startFloor(ctx context.Context) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(ctx, floorName, []string{floorVariable + "=1"}, self)
}
