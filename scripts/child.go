package scripts

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/yaogate/yaogate/internal/proctree"
	"github.com/yaogate/yaogate/scripts/internal/vm"
)

// workerArg, as the first argument, makes this binary a script worker.
const workerArg = "script-worker"

// RunWorkerIfAsked turns the program into a script worker, for good, if the
// gateway started it as one. It must be the first thing that main does.
func RunWorkerIfAsked() {
	if len(os.Args) != 4 || os.Args[1] != workerArg {
		return
	}
	if err := runWorker(os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, "script worker:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func runWorker(memory, message string) (err error) {
	var limits vm.Limits
	if _, err := fmt.Sscan(memory+" "+message, &limits.Memory, &limits.Message); err != nil {
		return err
	}
	// A service manager signals every process; calls must drain first.
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	if err := limitMemory(uint64(limits.Memory) * memoryFactor); err != nil {
		return fmt.Errorf("limit memory: %w", err)
	}
	conn, err := net.FileConn(os.Stdin)
	if err != nil {
		return err
	}
	// The socket closes however the gateway ends, so no worker outlives it.
	vm.Serve(conn, limits)
	return nil
}

func limitMemory(bytes uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	limit.Cur = min(bytes, limit.Max)
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &limit); err != nil && runtime.GOOS == "linux" {
		return err // macOS does not enforce it anyway, and relies on the heap watchdog
	}
	return nil
}

// startChild starts a worker with no environment, and returns its socket.
func startChild(limits vm.Limits, stderr *head) (*exec.Cmd, net.Conn, error) {
	self, err := proctree.OwnBinary()
	if err != nil {
		return nil, nil, err
	}
	conn, theirs, err := proctree.SocketPair()
	if err != nil {
		return nil, nil, err
	}
	defer theirs.Close()
	cmd := &exec.Cmd{
		Path: self, Args: []string{"yaogate", workerArg, strconv.Itoa(limits.Memory), strconv.Itoa(limits.Message)},
		Dir: "/", Env: []string{"GOTRACEBACK=none"}, Stdin: theirs, Stderr: stderr,
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	if zone, ok := os.LookupEnv("TZ"); ok {
		cmd.Env = append(cmd.Env, "TZ="+zone)
	}
	if err := cmd.Start(); err != nil {
		_ = conn.Close()
		return nil, nil, err
	}
	return cmd, conn, nil
}

// head keeps the start of a worker's stderr, where Go says why it died.
type head struct{ text []byte }

func (h *head) Write(p []byte) (int, error) {
	h.text = append(h.text, p[:min(len(p), 4096-len(h.text))]...)
	return len(p), nil
}

// crash returns why the worker ended itself, or "" if something else ended it.
func (h *head) crash(memory int) string {
	switch text := strings.TrimSpace(string(h.text)); {
	case strings.Contains(text, "stack overflow"):
		return "stack overflow"
	case strings.Contains(text, "out of memory"), strings.Contains(text, "allocate"), strings.Contains(text, "pthread_create"):
		return fmt.Sprintf("out of memory, with a limit of %d MiB", memory>>20)
	default:
		first, _, _ := strings.Cut(text, "\n")
		return first
	}
}
