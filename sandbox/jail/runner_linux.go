package jail

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/proctree"
)

// A runner is the part of the init that starts commands and reaps every child.
type runner struct {
	mu    sync.Mutex
	env   map[string]string
	exits map[int]chan<- int // by the PID of a running command
}

func newRunner(env map[string]string) *runner {
	r := &runner{env: env, exits: map[int]chan<- int{}}
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, unix.SIGCHLD)
	go func() {
		for range ended {
			for r.reap() {
			}
		}
	}()
	return r
}

func (r *runner) reap() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	var status unix.WaitStatus
	pid, _ := unix.Wait4(-1, &status, unix.WNOHANG, nil)
	if exit, ok := r.exits[pid]; ok && (status.Exited() || status.Signaled()) {
		delete(r.exits, pid)
		if status.Signaled() {
			exit <- 128 + int(status.Signal())
		} else {
			exit <- status.ExitStatus()
		}
	}
	return pid > 0
}

// serve runs the one command that the gateway sends on socket.
func (r *runner) serve(socket *os.File) {
	conn, err := toConn(socket)
	if err != nil {
		return
	}
	defer closeAll(conn)
	decoder, encoder := json.NewDecoder(conn), json.NewEncoder(conn)
	var req request
	if decoder.Decode(&req) != nil {
		return
	}
	exit := make(chan int, 1)
	pid, ends, failure := r.start(req, exit)
	// If the gateway has hung up, the loop below finds out.
	_ = sendFiles(conn, ends...)
	if pid == 0 {
		_ = encoder.Encode(failure)
		return
	}
	if req.TTY == nil {
		closeAll(ends[0]) // or stdin would never end
	}
	go func() { _ = encoder.Encode(result{Exit: <-exit}) }()
	for {
		var c Control
		if decoder.Decode(&c) != nil {
			break
		}
		if req.TTY != nil && c.Resize != (Size{}) {
			_ = resize(ends[0], c.Resize)
		}
		if c.Signal != 0 {
			r.ifRunning(pid, func() { _ = unix.Kill(-pid, c.Signal) })
		}
	}
	r.ifRunning(pid, func() { killSession(pid) })
	closeAll(ends[0])
	for _, f := range ends[1:] {
		go func() { // a program in the background would die of a closed pipe
			_, _ = io.Copy(io.Discard, f)
			closeAll(f)
		}()
	}
}

func (r *runner) ifRunning(pid int, fn func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.exits[pid] != nil {
		fn()
	}
}

// killSession also reaches the jobs of a shell, which have groups of their own.
func killSession(leader int) {
	_ = unix.Kill(-leader, unix.SIGKILL)
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if session, _ := unix.Getsid(pid); session == leader {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
	}
}

// start returns a command's PID and the gateway's ends of its streams, or else why not.
func (r *runner) start(req request, exit chan<- int) (int, []*os.File, result) {
	dir := proctree.Within(Workspace, req.Dir)
	if err := unix.Access(dir+"/.", unix.X_OK); err != nil {
		return 0, nil, result{Errno: errnoOf(err), BadDir: true}
	}
	ends, stdio, err := openStreams(req.TTY)
	defer closeAll(stdio...)
	if err != nil {
		closeAll(ends...)
		return 0, nil, result{Errno: errnoOf(err)}
	}
	attr := &syscall.ProcAttr{Dir: dir, Sys: &syscall.SysProcAttr{Setsid: true, Setctty: req.TTY != nil}}
	for _, f := range stdio {
		attr.Files = append(attr.Files, f.Fd())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	env := map[string]string{"PWD": dir}
	if req.TTY != nil {
		env["TERM"] = "xterm-256color"
	}
	maps.Copy(env, r.env)
	maps.Copy(env, req.Env)
	for name, value := range env {
		attr.Env = append(attr.Env, name+"="+value)
	}
	pid, err := syscall.ForkExec(lookPath(req.Argv[0], env["PATH"], dir), req.Argv, attr)
	if err != nil {
		closeAll(ends...)
		return 0, nil, result{Errno: errnoOf(err)}
	}
	r.exits[pid] = exit
	return pid, ends, result{}
}

// lookPath returns "", which no file is called, if it finds nothing.
func lookPath(name, path, dir string) string {
	if strings.Contains(name, "/") {
		return name
	}
	for _, folder := range filepath.SplitList(path) {
		file := filepath.Join(proctree.Within(dir, folder), name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() && unix.Access(file, unix.X_OK) == nil {
			return file
		}
	}
	return ""
}

func errnoOf(err error) unix.Errno {
	errno := unix.EINVAL
	errors.As(err, &errno)
	return errno
}

// openStreams returns the gateway's ends, one terminal or three pipes, and the
// command's three. They are made inside so that it may reopen /dev/stdout.
func openStreams(tty *Size) (ends, stdio []*os.File, err error) {
	if tty != nil {
		return openTerminal(*tty)
	}
	for fd := range 3 {
		end, theirs, err := os.Pipe()
		if err != nil {
			return ends, stdio, err
		}
		if fd == 0 {
			end, theirs = theirs, end
		}
		ends, stdio = append(ends, end), append(stdio, theirs)
	}
	return ends, stdio, nil
}

func openTerminal(size Size) (ends, stdio []*os.File, err error) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		return nil, nil, err
	}
	ends = []*os.File{master}
	number, err := unix.IoctlGetUint32(descriptor(master), unix.TIOCGPTN)
	if err := errors.Join(err, unix.IoctlSetPointerInt(descriptor(master), unix.TIOCSPTLCK, 0), resize(master, size)); err != nil {
		return ends, nil, err
	}
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	return ends, []*os.File{terminal, terminal, terminal}, err
}

func resize(terminal *os.File, size Size) error {
	return unix.IoctlSetWinsize(descriptor(terminal), unix.TIOCSWINSZ, &unix.Winsize{Row: size.Rows, Col: size.Cols})
}
