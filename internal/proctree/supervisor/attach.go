package supervisor

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/term"
)

// Attach makes this process the init of a program that shares its streams and
// environment: it passes signals on, reaps every child, and kills what the program
// leaves. When ctx ends the program gets SIGTERM, and SIGKILL after grace.
func Attach(ctx context.Context, argv []string, grace time.Duration) (exitCode int, err error) {
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return 0, err
	}
	signals, childEnded := make(chan os.Signal, 16), make(chan os.Signal, 1)
	signal.Reset(syscall.SIGINT, syscall.SIGTERM) // it is for the program to say what they mean
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	signal.Notify(childEnded, syscall.SIGCHLD)

	runtime.LockOSThread() // the program dies with the thread that starts it
	defer runtime.UnlockOSThread()
	sys := &syscall.SysProcAttr{}
	adoptOrphans(sys)
	var r Report
	if r.Pid, err = syscall.ForkExec(path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: sys}); err != nil {
		return 0, &exec.Error{Name: argv[0], Err: err}
	}
	var overdue <-chan time.Time
	for stop := ctx.Done(); r.reap() && !r.Ended; {
		select {
		case <-childEnded:
		case s := <-signals:
			// A terminal has sent these to the program already.
			if typed := s == syscall.SIGINT || s == syscall.SIGQUIT; !typed || !term.IsTerminal(0) {
				_ = syscall.Kill(r.Pid, s.(syscall.Signal))
			}
		case <-stop:
			stop, overdue = nil, time.After(grace)
			_ = syscall.Kill(r.Pid, syscall.SIGTERM)
		case <-overdue:
			_ = syscall.Kill(r.Pid, syscall.SIGKILL)
		}
	}
	r.killOrphans(childEnded)
	return r.ExitCode, nil
}
