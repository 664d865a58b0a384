package jail

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/process"
)

func TestMain(m *testing.M) {
	RunInitIfAsked()
	if len(os.Args) == 3 && os.Args[1] == "play" {
		play(os.Args[2])
		return
	}
	m.Run()
}

// play is this binary as some other program.
func play(role string) {
	switch role {
	case "client":
		conn, err := net.Dial("tcp", "localhost:9099")
		if err != nil {
			fmt.Print(err)
			return
		}
		_, _ = io.Copy(os.Stdout, conn)
	case "calls":
		_, keys := unix.KeyctlGetKeyringID(unix.KEY_SPEC_THREAD_KEYRING, false)
		_, socket := unix.Socket(unix.AF_VSOCK, unix.SOCK_STREAM, 0)
		fmt.Printf("%v, %v, %v", keys, socket, unix.IoctlSetPointerInt(0, unix.TIOCSTI, 'x'))
	case "modes":
		for _, mode := range []uint32{0o755, 0o4755, 0o2755} {
			name := fmt.Sprintf("%o", mode)
			plain, _ := unix.Open("plain", unix.O_CREAT, 0o600)
			_, created := unix.Open(name, unix.O_CREAT, mode)
			fmt.Println(name, created, unix.Mknod(name+"n", unix.S_IFREG|mode, 0), unix.Chmod("plain", mode), unix.Fchmod(plain, mode))
		}
	case "gateway":
		j, err := Start(context.Background(), Config{Workspace: os.Getenv("DIR"), Home: os.Getenv("DIR")})
		if err != nil {
			panic(err)
		}
		fmt.Println(j.PID())
		_, _ = io.Copy(io.Discard, os.Stdin)
	}
}

func needBubblewrap(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bwrap"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("bwrap is missing: install bubblewrap")
	}
}

func start(t *testing.T, c Config) *Jail {
	t.Helper()
	needBubblewrap(t)
	if c.Workspace == "" {
		c.Workspace = t.TempDir()
	}
	c.Home = t.TempDir()
	j, err := Start(t.Context(), c)
	must(t, err)
	t.Cleanup(j.Kill)
	return j
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shell(script string) []string { return []string{"sh", "-c", script} }

// run returns all output, then the exit code unless it is 0, or the error.
func run(ctx context.Context, j *Jail, c Command) string {
	var out strings.Builder
	exit, err := j.Exec(ctx, c, func(_ int, data []byte) error {
		out.Write(data)
		return nil
	})
	if err != nil {
		return fmt.Sprint(process.CodeOf(err), ": ", err)
	} else if exit != 0 {
		fmt.Fprint(&out, "exit ", exit)
	}
	return strings.TrimSpace(out.String())
}

func expect(t *testing.T, j *Jail, script, want string) {
	t.Helper()
	if got := run(t.Context(), j, Command{Argv: shell(script)}); !strings.HasSuffix(got, want) || want == "" && got != "" {
		t.Errorf("%s: got %q, want %q", script, got, want)
	}
}

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ok(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

func TestCommands(t *testing.T) {
	t.Parallel()
	j := start(t, Config{Env: map[string]string{"A": "jail", "B": "jail"}})
	for _, tt := range []struct {
		c    Command
		want string
	}{
		{Command{Argv: shell("echo $A $B $HOME $(pwd) $(id -un) $GOMAXPROCS."), Env: map[string]string{"B": "own"}}, "jail own /home/sandbox /workspace sandbox ."},
		{Command{Argv: shell("mkdir d; echo kept >d/f; touch ~/f /tmp/f /dev/shm/f; exit 7")}, "exit 7"},
		{Command{Argv: []string{"cat", "f", "-"}, Dir: "d", Stdin: strings.NewReader("in")}, "kept\nin"},
		{Command{Argv: shell("cat; echo reopened >/dev/stderr")}, "reopened"},
		{Command{Argv: shell("kill -9 $$")}, "exit 137"},
		{Command{Argv: shell("kill 1; kill -INT 1; command -v yaogate")}, Binary},
		{Command{Argv: shell("stty size; cat >/dev/null; echo $TERM"), TTY: &Size{30, 100}}, "30 100\r\nxterm"},
		{Command{}, "InvalidArgument: name a command"},
		{Command{Argv: []string{"absent"}}, `NotFound: no program "absent"`},
		{Command{Argv: []string{"d/f"}}, "InvalidArgument: cannot start \"d/f\": permission denied"},
		{Command{Argv: []string{"true", "a\x00"}}, "InvalidArgument: cannot start"},
		{Command{Argv: []string{"true", strings.Repeat("a", 1<<20)}}, "InvalidArgument: cannot start \"true\": argument list too long"},
		{Command{Argv: []string{"true"}, Dir: "d/f"}, `InvalidArgument: cannot work in "d/f"`},
	} {
		if got := run(t.Context(), j, tt.c); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%.50q: got %q, want %q", tt.c.Argv, got, tt.want)
		}
	}
}

func TestOutputIsWholeAndApart(t *testing.T) {
	t.Parallel()
	j := start(t, Config{})
	var all sync.WaitGroup
	for seed := range byte(20) {
		all.Go(func() {
			in := make([]byte, int(seed)*50_000)
			_, _ = rand.NewChaCha8([32]byte{seed}).Read(in)
			var got [3][]byte
			_, err := j.Exec(t.Context(), Command{Argv: shell("cat; printf e >&2"), Stdin: bytes.NewReader(in)}, func(fd int, data []byte) error {
				got[fd] = append(got[fd], data...)
				return nil
			})
			if err != nil || !bytes.Equal(got[1], in) || string(got[2]) != "e" {
				t.Errorf("got %d of %d bytes, stderr %q, %v", len(got[1]), len(in), got[2], err)
			}
		})
	}
	all.Wait()
	if got := run(t.Context(), j, Command{Argv: []string{"seq", "20000"}, TTY: &Size{}}); strings.Count(got, "\n") != 19999 {
		t.Errorf("a terminal gave %d lines", strings.Count(got, "\n")+1)
	}
}

func TestResizeAndSignal(t *testing.T) {
	t.Parallel()
	stdin, typing := io.Pipe()
	defer closeAll(typing)
	control := make(chan Control, 2)
	next := map[string]Control{"ready": {Resize: Size{5, 6}}, "5 6": {Signal: unix.SIGTERM}}
	exit, err := start(t, Config{}).Exec(t.Context(), Command{
		Argv: shell("trap 'stty size' WINCH; echo ready; for i in $(seq 600); do sleep .05; done"), TTY: &Size{1, 2}, Stdin: stdin, Control: control,
	}, func(_ int, data []byte) error {
		control <- next[strings.TrimSpace(string(data))]
		return nil
	})
	if exit != 143 || err != nil {
		t.Errorf("got %d, %v", exit, err)
	}
}

func TestBackgroundLastsUnlessCancelled(t *testing.T) {
	t.Parallel()
	j := start(t, Config{})
	enough := errors.New("enough")
	_, err := j.Exec(t.Context(), Command{Argv: []string{"bash", "-mc", "sleep 99 & echo; wait"}}, func(int, []byte) error { return enough })
	if !errors.Is(err, enough) {
		t.Errorf("got %v", err)
	}
	expect(t, j, "mkfifo go; (cat go; seq 99999 && touch wrote) &", "")
	expect(t, j, "echo >go", "")
	eventually(t, "the writer finishes, and all are reaped", func() bool {
		return run(t.Context(), j, Command{Argv: shell("set /proc/[0-9]*; echo $# wrot*")}) == "2 wrote"
	})
}

func TestIsolation(t *testing.T) {
	t.Parallel()
	marker := filepath.Join(t.TempDir(), "marker")
	must(t, os.WriteFile(marker, nil, 0o644))
	inherited, err := unix.Open(marker, unix.O_RDONLY, 0)
	must(t, err)
	defer func() { _ = unix.Close(inherited) }()
	j := start(t, Config{Hide: []string{"/usr/share"}, TmpBytes: 1 << 20, Rlimits: []Rlimit{{unix.RLIMIT_FSIZE, 2 << 20}}})
	for script, want := range map[string]string{
		"cat " + marker: "No such file or directory\nexit 1",
		"ls -A /usr/share; ls -d /root /sys /etc/shadow 2>&-; ls /home | grep -v sandbox; true": "",
		"for d in / /usr /usr/share /etc /dev /run; do touch $d/f 2>&- && echo $d; done; true":  "",
		"grep ^Cap /proc/self/status | cut -f2 | sort -u | tr -d 0; grep NoNew /proc/$$/status": "NoNewPrivs:\t1",
		"grep ^Cap /proc/self/status | cut -f2 | tr -d 0":                                       "",
		"echo $(tail -n +3 /proc/net/dev | cut -d: -f1).":                                       "lo.",
		"echo fds $(ls /proc/self/fd)":                                                          "fds 0 1 2 3",
		"cat /proc/1/mem":                                                                       "Permission denied\nexit 1",
		"unshare -U true 2>&-":                                                                  "exit 1",
		"head -c 3M /dev/zero 2>&- >/tmp/f; wc -c </tmp/f":                                      "1048576",
		"head -c 3M /dev/zero 2>&- >/dev/shm/f; wc -c </dev/shm/f":                              "1048576",
		"exec 2>&-; head -c 3M /dev/zero >f; wc -c <f":                                          "2097152",
		"yaogate play calls":                                                                    "function not implemented, operation not permitted, operation not permitted",
	} {
		expect(t, j, script, want)
	}
	for _, kind := range []string{"user", "pid", "mnt", "net", "ipc", "uts"} {
		ours, err := os.Readlink("/proc/self/ns/" + kind)
		must(t, err)
		expect(t, j, "test $(readlink /proc/self/ns/"+kind+") != '"+ours+"'", "")
	}
	if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", j.PID())); bytes.Contains(status, []byte("Uid:\t0")) != j.HostRoot() {
		t.Errorf("HostRoot is %v, but:\n%s", j.HostRoot(), status)
	}
}

func TestHomeInASystemFolderIsHidden(t *testing.T) {
	t.Setenv("HOME", "/usr/share")
	expect(t, start(t, Config{}), "ls -A /usr/share", "")
}

func TestInitOutlivesTheProcessLimit(t *testing.T) {
	t.Parallel()
	j := start(t, Config{Rlimits: []Rlimit{{unix.RLIMIT_NPROC, 8}}})
	if j.HostRoot() {
		t.Skip("the kernel does not count root's processes")
	}
	expect(t, j, "for i in $(seq 30); do sleep 99 & done", "fork\nexit 2")
	expect(t, j, "sleep 99 &", "fork\nexit 2")
	expect(t, j, "kill -9 -1; echo alive", "alive")
}

func TestMounts(t *testing.T) {
	t.Parallel()
	repo, owner := t.TempDir(), os.Getuid()
	for _, dir := range []string{"hooks", "app/state"} {
		must(t, os.MkdirAll(filepath.Join(repo, dir), 0o700))
	}
	must(t, os.WriteFile(repo+"/key", []byte("secret"), 0o600))
	j := start(t, Config{
		Mounts: []Mount{{repo, "/repo", false}, {repo + "/hooks", "/repo/hooks", true}},
		Hide:   []string{repo + "/app/state", repo + "/app", repo + "/key", repo + "/absent"},
	})
	expect(t, j, "cd /repo; touch new; ls -A app; cat key 2>&-; true", "")
	expect(t, j, "touch /repo/hooks/f", "Read-only file system\nexit 1")
	ownedBy := func(path string, uid int) {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil || int(stat.Uid) != uid {
			t.Errorf("%s belongs to %d, want %d (%v)", path, stat.Uid, uid, err)
		}
	}
	ownedBy(repo+"/new", owner)
	if owner == 0 && !j.HostRoot() {
		theirs := t.TempDir()
		must(t, os.Chown(theirs, 1234, 1234))
		expect(t, start(t, Config{Mounts: []Mount{{theirs, theirs, false}}}), "touch "+theirs+"/new", "")
		ownedBy(theirs+"/new", 1234)
	}
	for _, m := range []Mount{{Source: repo + "/absent", Target: "/m"}, {Source: repo, Target: "m"}, {Source: repo, Target: "/"}, {Source: repo + "/app", Target: "/m"}} {
		_, err := Start(t.Context(), Config{Workspace: repo, Home: repo, Mounts: []Mount{m}, Hide: []string{repo + "/app"}})
		if process.CodeOf(err) != process.InvalidArgument {
			t.Errorf("%v: got %v", m, err)
		}
	}
}

func TestNoSetuidFiles(t *testing.T) {
	t.Parallel()
	j, refused := start(t, Config{}), strings.Repeat(" operation not permitted", 4)
	expect(t, j, "yaogate play modes", "755 <nil> <nil> <nil> <nil>\n4755"+refused+"\n2755"+refused)
	expect(t, j, "chmod ug+s plain 2>&-; find . -type f -perm /6000", "")
}

func TestAHiddenFolderKeepsItsPlace(t *testing.T) {
	t.Parallel()
	repo := t.TempDir()
	hide := []string{repo + "/a/b/app", repo + "/a/state"}
	for _, dir := range hide {
		must(t, os.MkdirAll(dir+"/marker", 0o700))
	}
	j := start(t, Config{Mounts: []Mount{{repo, "/repo", false}}, Hide: hide})
	expect(t, j, "cd /repo; for d in a/b/app a/b a; do mv $d $d.old 2>&- && echo $d; done; find . -name marker; touch a/b/new", "")
}

func TestListenersAndKill(t *testing.T) {
	t.Parallel()
	j := start(t, Config{Ports: []int{9099}})
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		for {
			conn, err := j.Listeners()[0].Accept()
			if err != nil {
				return
			}
			_, _ = io.WriteString(conn, "hello")
			closeAll(conn)
		}
	}()
	expect(t, j, "yaogate play client", "hello")

	must(t, unix.Kill(j.PID(), unix.SIGSTOP))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := j.Exec(ctx, Command{Argv: shell("sleep 99")}, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("frozen: got %v", err)
	}
	j.Kill()
	<-closed
	if got := run(t.Context(), j, Command{Argv: shell("true")}); !strings.HasPrefix(got, "Unavailable") {
		t.Errorf("killed: got %q", got)
	}
}

func TestAnEndedJailHoldsNoDescriptorOfItsInit(t *testing.T) {
	t.Parallel()
	j := start(t, Config{})
	pid := j.PID()
	j.Kill()
	eventually(t, "the descriptor is closed", func() bool { return j.init.WithHandle(func(uintptr) {}) != nil })
	if j.PID() != pid {
		t.Errorf("the init's number changed from %d to %d", pid, j.PID())
	}
}

func TestEvenAFrozenJailDiesWithTheGateway(t *testing.T) {
	t.Parallel()
	needBubblewrap(t)
	gateway := exec.CommandContext(t.Context(), os.Args[0], "play", "gateway")
	gateway.Env = append(os.Environ(), "DIR="+t.TempDir())
	_, err := gateway.StdinPipe()
	must(t, err)
	stdout, err := gateway.StdoutPipe()
	must(t, err)
	must(t, gateway.Start())
	var pid int
	_, err = fmt.Fscan(stdout, &pid)
	must(t, err)
	must(t, unix.Kill(pid, unix.SIGSTOP))
	must(t, gateway.Process.Kill())
	_ = gateway.Wait()
	eventually(t, "the init ends", func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || bytes.Contains(stat, []byte(") Z "))
	})
}

func TestFailedStartSaysWhatToDo(t *testing.T) {
	dir := t.TempDir()
	for stderr, want := range map[string]string{
		"":                                      "apt install bubblewrap",
		"Unknown option --disable-userns":       "0.8 or later",
		"setting up uid map: Permission denied": "user.max_user_namespaces",
	} {
		// Not under /tmp, which a root gateway covers.
		bin, err := os.MkdirTemp("/var/tmp", "jail")
		must(t, err)
		t.Cleanup(func() { _ = os.RemoveAll(bin) })
		must(t, os.Chmod(bin, 0o755))
		if stderr != "" {
			must(t, os.WriteFile(bin+"/bwrap", []byte("#!/bin/sh\necho "+stderr+" >&2; exit 1"), 0o755))
		}
		t.Setenv("PATH", bin)
		_, err = Start(t.Context(), Config{Workspace: dir, Home: dir})
		if process.CodeOf(err) != process.FailedPrecondition || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", stderr, err)
		}
	}
}

// Root runs all of the above again as the other kinds of gateway.
func TestOtherUsers(t *testing.T) {
	t.Parallel()
	needBubblewrap(t)
	if os.Geteuid() != 0 {
		t.Skip("only root can change user")
	}
	self, err := os.ReadFile(os.Args[0])
	must(t, err)
	dir := t.TempDir()
	must(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o755)))
	syscall.ForkLock.RLock() // a child that held the file open would make it busy
	err = os.WriteFile(dir+"/test", self, 0o755)
	syscall.ForkLock.RUnlock()
	must(t, err)
	for name, flags := range map[string]string{
		"ordinary":               "--reuid=65534 --regid=65534 --clear-groups",
		"root that cannot mount": "--bounding-set=-sys_admin",
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), "setpriv", append(strings.Fields(flags), dir+"/test", "-test.skip=TestOtherUsers", "-test.timeout=3m")...)
			cmd.Dir = dir
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
