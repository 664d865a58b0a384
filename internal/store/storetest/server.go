package storetest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const nobody = 65534

// A Server is a PostgreSQL of a test's own, which it may stop.
type Server struct {
	URL string

	t        testing.TB
	dir, bin string
	port     int
}

// StartServer runs PostgreSQL on a free loopback port until the test ends.
func StartServer(t testing.TB) *Server {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off PATH
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		missing(t, "install PostgreSQL's server to run this test")
	}
	s := &Server{t: t, bin: filepath.Dir(found[len(found)-1])}
	var err error
	s.dir, err = os.MkdirTemp("", "yaogate-postgres") // the test's own folder is closed to other users
	s.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(s.dir) })
	if os.Geteuid() == 0 {
		s.must(os.Chown(s.dir, nobody, nobody))
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.port = l.Addr().(*net.TCPAddr).Port
	s.URL = fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres?sslmode=disable", s.port)
	s.must(s.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"))
	s.must(l.Close())
	t.Cleanup(func() { _ = s.run("pg_ctl", "stop", "--mode=immediate") }) // it may be down already
	s.Start()
	return s
}

// Start returns once the server takes connections.
func (s *Server) Start() {
	s.t.Helper()
	s.must(s.run("pg_ctl", "start", "--log=log", fmt.Sprintf("--options=-h 127.0.0.1 -p %d -k '' -c fsync=off", s.port)))
}

// Crash stops the server with no checkpoint, and no word to its clients.
func (s *Server) Crash() {
	s.t.Helper()
	s.must(s.run("pg_ctl", "stop", "--mode=immediate"))
}

func (s *Server) run(program string, args ...string) error {
	cmd := exec.CommandContext(context.Background(), filepath.Join(s.bin, program), append(args, "--pgdata=data")...)
	if cmd.Dir = s.dir; os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
