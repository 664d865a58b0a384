package jail

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/process"
)

const isolation = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent --as-pid-1 " +
	"--uid " + userID + " --gid " + userID + " --hostname " + userName + " --chdir /"

var errCannotLend = errors.New("mounts cannot be lent to another user")

// launch starts bubblewrap, which gives socket to the init and writes the init's PID to info.
func (j *Jail) launch(c Config, socket, info *os.File) error {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return process.Errorf(process.FailedPrecondition,
			"sandboxes need bubblewrap 0.8 or later, and bwrap is not on the gateway's PATH: install it (apt install bubblewrap, or dnf install bubblewrap)")
	}
	l, err := newLayout(c)
	if err != nil {
		return err
	}
	seccomp, err := filter()
	if err != nil {
		return err
	}
	files := []*os.File{socket, info}
	defer func() { closeAll(files[2:]...) }()
	args := append(strings.Fields(isolation), "--info-fd", "4")
	feed := func(data []byte, flag string, after ...string) {
		args = append(append(args, flag, strconv.Itoa(3+len(files))), after...)
		f, failed := memoryFile(data)
		files, err = append(files, f), errors.Join(err, failed)
	}
	feed(seccomp, "--seccomp")
	for path, text := range ownSettings() {
		feed([]byte(text), "--file", path)
	}
	if err != nil {
		return err
	}

	start := func(asStranger bool) (err error) {
		attr := &syscall.SysProcAttr{Setsid: true}
		if c.Cgroup != nil {
			attr.UseCgroupFD, attr.CgroupFD = true, int(c.Cgroup.Fd())
		}
		var sources []string
		for _, m := range l.mounts {
			sources = append(sources, m.Source)
		}
		if asStranger {
			attr.Credential = &syscall.Credential{Uid: strangerID, Gid: strangerID}
			if sources, err = lend(bwrap, l.mounts); err != nil {
				return errCannotLend
			}
		}
		j.bwrap = exec.Command(bwrap, append(append(args, l.args(sources)...), Binary, initArg)...)
		j.bwrap.Env = []string{"GOMAXPROCS=1"}
		j.bwrap.Dir, j.bwrap.Stderr, j.bwrap.ExtraFiles, j.bwrap.SysProcAttr = "/", &j.stderr, files, attr
		return j.bwrap.Start()
	}
	try := func(asStranger bool) error {
		started := make(chan error)
		// The thread has to last: bubblewrap dies with it.
		onOwnThread(func() {
			err := start(asStranger)
			started <- err
			if err == nil {
				_ = j.bwrap.Wait()
				close(j.done)
			}
		})
		return <-started
	}
	if err = try(os.Geteuid() == 0); errors.Is(err, errCannotLend) {
		j.hostRoot = true
		err = try(false)
	}
	if err != nil {
		return process.Errorf(process.FailedPrecondition, "cannot start bubblewrap: %v: check that every user may run %s", err, bwrap)
	}
	return nil
}

// onOwnThread starts fn on a thread that ends with it.
func onOwnThread(fn func()) {
	locked := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == os.Getpid() { // this one never ends, and /proc/self describes it
			onOwnThread(fn)
			runtime.UnlockOSThread()
			close(locked)
			return
		}
		close(locked)
		fn()
	}()
	<-locked
}

func memoryFile(data []byte) (*os.File, error) {
	fd, err := unix.MemfdCreate("jail", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	f := os.NewFile(uintptr(fd), "jail")
	_, err = f.WriteAt(data, 0)
	return f, err
}

// A head keeps the start of what is written to it.
type head struct{ text []byte }

func (h *head) Write(p []byte) (int, error) {
	const limit = 1000
	h.text = append(h.text, p[:min(len(p), limit-len(h.text))]...)
	return len(p), nil
}

func (h *head) String() string { return string(bytes.TrimSpace(h.text)) }
