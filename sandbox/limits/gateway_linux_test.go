package limits_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

const limited = `{"limits":{"memory_bytes":167772160,"processes":20}}` // 160 MiB

type box struct {
	t   *testing.T
	srv *servertest.Server
	ID  string `json:"sandbox_id"`
}

func start(t *testing.T, interval string) *servertest.Server {
	servertest.Need(t, "bwrap", "install bubblewrap")
	servertest.Need(t, "/usr/bin/python3", "install python3")
	return servertest.Start(t, servertest.Config{Settings: map[string]string{"heartbeat-interval": interval}})
}

func create(t *testing.T, srv *servertest.Server, input string) box {
	b := box{t: t, srv: srv}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "sandbox.Create", input)), &b); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b box) python(program string) (string, error) {
	args, _ := json.Marshal(map[string]any{
		"sandbox_id": b.ID, "command": "/usr/bin/python3", "timeout_seconds": 60,
		"args": []string{"-c", "import ctypes, mmap, os, threading, time\nM = 1 << 20\n" + program},
	})
	answer, err := b.srv.Run(b.t, b.srv.Admin, "sandbox.Exec", string(args))
	var out struct{ Stdout, Stderr string }
	_ = json.Unmarshal([]byte(answer), &out) // there is none with an error
	return strings.TrimSpace(out.Stdout + out.Stderr), err
}

type standing struct {
	State, Reason string
	Memory        int64 `json:"mem_bytes"`
	Processes     int64 `json:"running_procs"`
}

func (b box) get() (s standing) {
	if err := json.Unmarshal([]byte(b.srv.MustRun(b.t, "sandbox.Get", `{"sandbox_id":"`+b.ID+`"}`)), &s); err != nil {
		b.t.Fatal(err)
	}
	return s
}

// namespace names the sandbox's PID namespace.
func (b box) namespace() string {
	name, err := b.python(`print(os.readlink("/proc/self/ns/pid"))`)
	if err != nil || !strings.HasPrefix(name, "pid:") || len(members(name)) == 0 {
		b.t.Fatalf("no process in the namespace %q: %v", name, err)
	}
	// Holding it keeps its name from passing to another sandbox.
	held, err := os.Open(fmt.Sprintf("/proc/%d/ns/pid", members(name)[0]))
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(func() { held.Close() })
	return name
}

func members(namespace string) (pids []int) {
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		if name, _ := os.Readlink(dir + "/ns/pid"); name == namespace {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			pids = append(pids, pid)
		}
	}
	return pids
}

// Each program takes a bounded amount and then sleeps, so a broken limit harms nothing.
func TestASandboxOverALimitIsStopped(t *testing.T) {
	t.Parallel()
	srv := start(t, "1h") // so that no beat gives it away
	bystander := create(t, srv, limited)
	for _, tt := range []struct{ name, limit, program string }{
		{"hog", "memory_bytes", `x = b"x" * 200 * M`},
		{"small hogs", "memory_bytes", "os.fork(); os.fork()\nx = b'x' * 50 * M"},
		{"files in memory", "memory_bytes", `for d in "/tmp", "/dev/shm": open(d + "/f", "wb").writelines(b"x" * M for _ in range(90))`},
		{"shared memory", "memory_bytes", "m = mmap.mmap(-1, 200 * M)\nfor _ in range(200): m.write(b'x' * M)"},
		{"memfd", "memory_bytes", "f = os.memfd_create('f')\nfor _ in range(200): os.write(f, b'x' * M)"},
		{"hog that outlives its main thread", "memory_bytes",
			"def hog(): time.sleep(.2); x = b'x' * 200 * M; time.sleep(60)\nthreading.Thread(target=hog).start()\nctypes.CDLL(None).pthread_exit(0)"},
		{"spawner", "processes", `os.system("for i in $(seq 100); do (setsid sleep 60 &); done")`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			b := create(t, srv, limited)
			namespace := b.namespace()
			ended := make(chan string, 1)
			go func() { ended <- fmt.Sprint(b.python(tt.program + "\ntime.sleep(60)")) }()
			// Each Get also shows that the gateway is answering.
			servertest.Eventually(t, "the end of the command", func() bool { b.get(); return len(ended) > 0 })
			said := <-ended
			servertest.Eventually(t, "a stop, after "+said, func() bool { return b.get().State != "running" })
			if s := b.get(); !strings.Contains(s.Reason, tt.limit) {
				t.Errorf("got %+v after %q, want a stop for %s", s, said, tt.limit)
			}
			servertest.Eventually(t, "the end of its processes", func() bool { return len(members(namespace)) == 0 })
		})
	}
	if out, err := bystander.python(`print("well")`); out != "well" {
		t.Errorf("another sandbox: %q, %v", out, err)
	}
}

func TestMemoryThatIsSharedOrUntouchedIsNoExcess(t *testing.T) {
	t.Parallel()
	b := create(t, start(t, "1s"), limited)
	// Eight processes see the same 40 MiB, and each has 1 GiB that it never touches.
	go b.python("x = b'x' * 40 * M\nm = mmap.mmap(-1, 1024 * M, mmap.MAP_PRIVATE)\nfor _ in range(3): os.fork()\ntime.sleep(60)") //nolint:errcheck // it ends with the gateway
	servertest.Eventually(t, "a beat with them all", func() bool { s := b.get(); return s.Processes == 9 || s.State != "running" })
	if out, err := b.python(`time.sleep(.5); print("well")`); out != "well" {
		t.Fatalf("got %q, %v", out, err)
	}
	if s := b.get(); s.State != "running" || s.Memory < 40<<20 {
		t.Errorf("got %+v", s)
	}
}

func TestAFrozenSandboxIsLost(t *testing.T) {
	t.Parallel()
	srv := start(t, "700ms")
	b := create(t, srv, `{}`)
	token, _ := b.python(`print(os.environ["YAO_TOKEN"])`)
	namespace := b.namespace()
	servertest.Eventually(t, "a beat", func() bool { return b.get().Memory > 0 })
	if _, err := srv.Run(t, token, "system.Info", ""); status.Code(err) == codes.Unauthenticated {
		t.Fatal(err)
	}
	for _, pid := range members(namespace) {
		_ = syscall.Kill(pid, syscall.SIGSTOP) // the command may have gone
	}
	servertest.Eventually(t, "the loss", func() bool { return b.get().State == "lost" })
	if _, err := srv.Run(t, token, "system.Info", ""); status.Code(err) != codes.Unauthenticated {
		t.Errorf("its token got %v", err)
	}
	servertest.Eventually(t, "the end of its processes", func() bool { return len(members(namespace)) == 0 })
}

func TestTheKernelRefusesALargeFileAndAFloodOfThreads(t *testing.T) {
	t.Parallel()
	b := create(t, start(t, "1h"), `{"limits":{"file_bytes":1048576,"processes":5}}`)
	if out, err := b.python(`open("big", "wb").writelines([b"x" * M] * 2)`); !strings.Contains(out, "File too large") {
		t.Errorf("a large file: %q, %v", out, err)
	}
	out, err := b.python("threading.stack_size(1 << 16)\nfor _ in range(400): threading.Thread(target=time.sleep, args=[60], daemon=True).start()\ntime.sleep(60)")
	// RLIMIT_NPROC spares the host's root, which is left to the watchdog.
	if !strings.Contains(out, "can't start new thread") {
		servertest.Eventually(t, fmt.Sprint("a stop, after ", out, err), func() bool { return strings.Contains(b.get().Reason, "processes") })
	}
}
