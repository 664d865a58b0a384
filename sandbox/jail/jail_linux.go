package jail

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/process"
)

const startTimeout = 30 * time.Second

// A Jail is a running sandbox.
type Jail struct {
	bwrap     *exec.Cmd
	pid       int
	conn      *net.UnixConn
	listeners []net.Listener
	hostRoot  bool
	stderr    head // to be read after done
	done      chan struct{}

	// mu keeps Kill from using init while it is released, which rewrites its Pid.
	mu   sync.Mutex
	init *os.Process
}

// Start returns a jail that is ready for commands. ctx bounds only the start:
// the jail lasts until Kill, a shutdown, or the end of this program.
func Start(ctx context.Context, c Config) (*Jail, error) {
	info, theirInfo, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(info, theirInfo)
	conn, theirs, err := proctree.SocketPair()
	if err != nil {
		return nil, err
	}
	j := &Jail{conn: conn, done: make(chan struct{})}
	err = j.launch(c, theirs, theirInfo)
	closeAll(theirs, theirInfo)
	if err != nil {
		closeAll(conn)
		return nil, err
	}
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	_ = info.SetDeadline(time.Now().Add(startTimeout))
	stop := context.AfterFunc(starting, func() { closeAll(conn) })
	err = j.greet(c, info)
	if !stop() {
		err = starting.Err()
	}
	go func() {
		<-j.done
		closeAll(conn)
		closeAll(j.listeners...)
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.init != nil {
			_ = j.init.Release() // it is not our child, so no Wait closes its descriptor
		}
	}()
	if err == nil {
		return j, nil
	}
	j.Kill()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, explain(j.stderr.String(), err)
}

func (j *Jail) greet(c Config, info *os.File) error {
	var child struct {
		PID int `json:"child-pid"`
	}
	err := json.NewDecoder(info).Decode(&child)
	if err != nil {
		return err
	}
	if child.PID <= 0 {
		return syscall.ESRCH
	}
	j.pid = child.PID
	if j.init, err = os.FindProcess(j.pid); err != nil {
		return err
	}
	// No newline may follow: the init would take it for a command.
	message, err := json.Marshal(setup{Env: c.Env, Ports: c.Ports, Rlimits: c.Rlimits})
	if err != nil {
		return err
	}
	if _, err := j.conn.Write(message); err != nil {
		return err
	}
	files, err := receiveFiles(j.conn)
	if err != nil {
		return err
	}
	defer closeAll(files...)
	if len(files) != len(c.Ports) {
		return fmt.Errorf("got %d of %d listeners", len(files), len(c.Ports))
	}
	for _, f := range files {
		listener, err := net.FileListener(f)
		if err != nil {
			return err
		}
		j.listeners = append(j.listeners, listener)
	}
	return nil
}

// explain says how to cure a failed start.
func explain(stderr string, err error) error {
	cure := "check the mounts, and that `bwrap --unshare-all --ro-bind / / --proc /proc true` works for the gateway's user"
	has := func(text string) bool { return strings.Contains(stderr, text) }
	switch {
	case stderr == "":
		stderr = err.Error()
	case has("Unknown option") || has("setuid"):
		cure = "install bubblewrap 0.8 or later, without the setuid bit"
	case has("namespace") || has("uid map") || has("not permitted"):
		cure = "allow unprivileged user namespaces: set the sysctls user.max_user_namespaces above 0 and kernel.unprivileged_userns_clone to 1; " +
			"on Ubuntu give bwrap an AppArmor profile with `userns`; " +
			"in Docker use --security-opt with seccomp=unconfined, apparmor=unconfined and systempaths=unconfined"
	}
	return process.Errorf(process.FailedPrecondition, "bubblewrap could not start the sandbox (%s): %s", stderr, cure)
}

// Listeners are those of Config.Ports, in order. They close when the jail ends.
func (j *Jail) Listeners() []net.Listener { return j.listeners }

// PID is the host's number for the init, from which all else in the jail descends.
func (j *Jail) PID() int { return j.pid }

// HostRoot reports whether programs inside have the host's uid 0, though with
// no capabilities. That is so only under a root gateway that cannot make
// ID-mapped mounts of the writable folders.
func (j *Jail) HostRoot() bool { return j.hostRoot }

// Done is closed when everything in the jail has ended.
func (j *Jail) Done() <-chan struct{} { return j.done }

// Kill ends the jail, even a frozen one, and waits for Done.
func (j *Jail) Kill() {
	j.mu.Lock()
	if j.init == nil {
		_ = j.bwrap.Process.Kill()
	} else {
		// The kernel ends the init last, and bubblewrap waits for it.
		_ = j.init.Kill()
		_ = j.bwrap.Process.Signal(syscall.SIGCONT)
	}
	j.mu.Unlock()
	<-j.done
}
