// Package supervisor is this binary, run as the parent of one command. It is a process
// of its own so that it can adopt the command's orphans, and so that somebody is
// left to kill them when the gateway is killed.
//
// Every command waits for this package's turn to initialise. That comes sooner the less it imports.
package supervisor

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Name, as the whole command line, makes this binary a supervisor.
const Name = "yaogate-supervisor"

// KillWait bounds the wait for a process that cannot be killed, such as sudo's.
const KillWait = 2 * time.Second

// An Order is read from fd 3. That pipe's end is the signal to kill.
type Order struct {
	// Paths are the programs that Argv[0] may mean, best first.
	Paths, Argv, Env []string
	Dir              string
	As               *syscall.Credential
	Grace            time.Duration
}

// A Report is written to fd 4 at the command's start and at its end.
type Report struct {
	Pid      int
	Errno    syscall.Errno
	Ended    bool
	ExitCode int
}

// In init, every binary that can run commands can supervise them, and it does so
// without waiting for the packages that initialise later.
func init() {
	if len(os.Args) == 1 && os.Args[0] == Name {
		syscall.CloseOnExec(3)
		syscall.CloseOnExec(4)
		supervise(os.NewFile(3, "orders"), gob.NewEncoder(os.NewFile(4, "reports")))
		syscall.Exit(0)
	}
}

func supervise(orders io.Reader, reports *gob.Encoder) {
	var c Order
	if gob.NewDecoder(orders).Decode(&c) != nil {
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		_, _ = io.Copy(io.Discard, orders)
		stop()
	}()
	childEnded := make(chan os.Signal, 1)
	signal.Notify(childEnded, syscall.SIGCHLD)

	var r Report
	r.Pid, r.Errno = c.start()
	_ = reports.Encode(r) // if the gateway has gone, orders ends too
	if r.Errno != 0 {
		return
	}
	wait := func(ctx context.Context) {
		for r.reap() && !r.Ended && ctx.Err() == nil {
			select {
			case <-childEnded:
			case <-ctx.Done():
			}
		}
	}
	if wait(ctx); !r.Ended && c.Grace > 0 {
		_ = syscall.Kill(-r.Pid, syscall.SIGTERM)
		grace, cancel := context.WithTimeout(context.Background(), c.Grace)
		defer cancel()
		wait(grace)
	}
	_ = syscall.Kill(-r.Pid, syscall.SIGKILL)
	r.killOrphans(childEnded)
	_ = reports.Encode(r)
}

// killOrphans goes a level at a time, as a process becomes our child when its parent dies.
func (r *Report) killOrphans(childEnded <-chan os.Signal) {
	for deadline := time.Now().Add(KillWait); r.reap() && time.Now().Before(deadline); {
		for _, pid := range childPids() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		select {
		case <-childEnded:
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// start runs the first of c.Paths that its user may, in a process group of its own.
func (c Order) start() (int, syscall.Errno) {
	sys := &syscall.SysProcAttr{Setpgid: true, Credential: c.As}
	adoptOrphans(sys)
	for _, path := range c.Paths {
		pid, err := syscall.ForkExec(path, c.Argv, &syscall.ProcAttr{Dir: c.Dir, Env: c.Env, Files: []uintptr{0, 1, 2}, Sys: sys})
		if err == nil {
			return pid, 0
		}
		if errno := syscall.EINVAL; !errors.As(err, &errno) || errno != syscall.EACCES {
			return 0, errno
		}
	}
	return 0, syscall.EACCES
}

// reap collects the children that have ended, and reports whether any is left.
func (r *Report) reap() bool {
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case errors.Is(err, syscall.EINTR):
		case pid <= 0:
			return err == nil
		case pid == r.Pid && status.Signaled():
			r.Ended, r.ExitCode = true, 128+int(status.Signal())
		case pid == r.Pid:
			r.Ended, r.ExitCode = true, status.ExitStatus()
		}
	}
}
