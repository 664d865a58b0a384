//go:build linux

package scripts_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/client"
	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
)

// A gateway is the real binary: memory limits and signals need a process of its own.
type gateway struct {
	*client.Client
	cmd *exec.Cmd
	dir string
}

func startBinary(t *testing.T, f files) *gateway {
	t.Helper()
	g := &gateway{dir: t.TempDir()}
	for path, content := range f {
		g.write(t, path, content)
	}
	g.cmd = exec.Command(servertest.Binary(t), "serve", g.dir, "--grpc-addr=127.0.0.1:0", "--http-addr=127.0.0.1:0", "--worker-memory=512MiB", "--shell-user="+shellUser())
	g.cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "SECRET=kept"}
	log, err := os.Create(filepath.Join(g.dir, "out.log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	g.cmd.Stderr = log
	if err := g.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = g.cmd.Process.Kill()
		_ = g.cmd.Wait()
		if t.Failed() {
			t.Log(g.log())
		}
	})
	servertest.Eventually(t, "the gateway serves", func() bool {
		e, token, running := statedir.Find(filepath.Join(g.dir, ".yaogate"))
		if running {
			if g.Client, err = client.New(e.GRPCAddr, client.WithToken(token)); err != nil {
				t.Fatal(err)
			}
		}
		return running
	})
	t.Cleanup(func() { g.Close() })
	return g
}

func shellUser() string {
	if os.Geteuid() == 0 {
		return "root"
	}
	return ""
}

func (g *gateway) write(t *testing.T, path, content string) {
	(&servertest.Server{Dir: g.dir}).Write(t, path, content)
}

func (g *gateway) log() string {
	text, _ := os.ReadFile(filepath.Join(g.dir, "out.log"))
	return string(text)
}

func (g *gateway) call(ctx context.Context, name string, timeout int32) (string, error) {
	res, err := g.Raw().Run(ctx, &pb.RunRequest{Process: name, Timeout: timeout})
	return string(res.GetData()), err
}

// workers returns the ids of the gateway's live script workers.
func (g *gateway) workers() (pids []int) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if parent, alive := parentOf(pid); alive && parent == g.cmd.Process.Pid {
			if args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.Contains(string(args), "script-worker") {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func parentOf(pid int) (parent int, alive bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, false
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	parent, _ = strconv.Atoi(fields[1])
	return parent, fields[0] != "Z"
}

// bystanders keeps 16 callers on a pure script, and fails the test on their first error.
func (g *gateway) bystanders(t *testing.T) (calls *atomic.Int64) {
	calls = new(atomic.Int64)
	var stop atomic.Bool
	var callers sync.WaitGroup
	t.Cleanup(func() { stop.Store(true); callers.Wait() })
	for i := range 16 {
		callers.Go(func() {
			for !stop.Load() {
				if got, err := g.Run(context.Background(), "scripts.pure.Echo", i); err != nil || string(got) != strconv.Itoa(i) {
					t.Errorf("a bystander got %s, %v", got, err)
					return
				}
				calls.Add(1)
			}
		})
	}
	return calls
}

// pure takes a moment, so that its calls are in the worker when that dies.
const pure = `export async function Echo(v) { await new Promise((r) => setTimeout(r, 5)); return v }`

func TestFaultsSpareOtherCallers(t *testing.T) {
	t.Parallel()
	const late, memory = `DeadlineExceeded.*deadline`, `ResourceExhausted.*out of memory`
	tests := []struct {
		name, body string
		timeout    int32
		want       string
	}{
		{"loop", `for (;;) {}`, 1, late},
		{"caught", `for (;;) try { for (;;) {} } catch {} finally { continue }`, 1, late},
		{"chain", `const f = () => Promise.resolve().then(f); return f()`, 1, late},
		{"never", `await new Promise(() => {})`, 1, `DeadlineExceeded`},
		{"waiting", `await new Promise((r) => setTimeout(r, 1e9))`, 1, late},
		{"growing", `const a = []; for (;;) a.push(a.length)`, 120, memory},
		{"objects", `let a; for (;;) a = { a, text: "x".repeat(4096) }`, 120, memory},
		{"fill", `new Array(1e9).fill(0)`, 120, memory},
		{"buffer", `new ArrayBuffer(2 ** 33)`, 120, memory},
		{"parse", `JSON.parse("[".repeat(3e6) + "]".repeat(3e6))`, 120, `stack overflow|depth`},
		{"flat", `const a = []; a.push(a); a.flat(Infinity)`, 120, `stack overflow`},
		{"regexp", `return /^(a+)+$/.test("a".repeat(50) + "!")`, 1, late},
		{"repeat", `return "x".repeat(2 ** 30).length`, 120, memory},
		{"sort", `const a = Array.from({ length: 2 ** 19 }, Math.random); for (;;) a.slice().sort()`, 2, late},
		{"join", `return new Array(1e8).join("abcdefgh").length`, 2, late + "|" + memory},
	}
	f := files{"scripts/pure.ts": pure}
	for _, tt := range tests {
		f["scripts/"+tt.name+".ts"] = "export async function F() { " + tt.body + " }"
	}
	g := startBinary(t, f)
	calls := g.bystanders(t)
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := g.call(t.Context(), "scripts."+tt.name+".F", tt.timeout); !regexp.MustCompile(tt.want).MatchString(fmt.Sprint(err)) {
				t.Errorf("got %s, %v, want %s", got, err, tt.want)
			}
			before := calls.Load()
			servertest.Eventually(t, "the bystanders go on", func() bool { return calls.Load() > before+32 || t.Failed() })
		})
	}
	t.Run("commands", func(t *testing.T) {
		res, err := g.Raw().Shell(t.Context(), &pb.ShellRequest{Command: "sh", Args: []string{"-c", "sleep 300 & echo started"}, Timeout: 60})
		if string(res.GetStdout()) != "started\n" {
			t.Errorf("got %v, %v", res, err)
		}
		_, err = g.Raw().Shell(t.Context(), &pb.ShellRequest{Command: "sh", Args: []string{"-c", "echo a; sleep 300"}, Timeout: 1})
		if status.Code(err) != codes.DeadlineExceeded {
			t.Errorf("got %v", err)
		}
	})
	servertest.Eventually(t, "only the shared worker is left", func() bool { return len(g.workers()) == 1 })
}

func TestAKillerIsQuarantinedUntilItChanges(t *testing.T) {
	t.Parallel()
	const killer = `export function Kill() { new ArrayBuffer(2 ** 33) }
		export function Loud() { Process("system.Info"); Kill() }
		export function Down(n = 3) { return n ? Process("scripts.killer.Down", n - 1) : "down" }
		export async function Span() { const from = Date.now(); await new Promise((r) => setTimeout(r, 100)); return [from, Date.now()] }`
	g := startBinary(t, files{"scripts/pure.ts": pure, "scripts/killer.ts": killer})
	overlaps := func() bool {
		var spans [2][2]int64
		var both sync.WaitGroup
		for i := range spans {
			both.Go(func() {
				got, err := g.call(t.Context(), "scripts.killer.Span", 0)
				if _, scanErr := fmt.Sscanf(got, "[%d,%d]", &spans[i][0], &spans[i][1]); scanErr != nil {
					t.Errorf("got %s, %v", got, err)
				}
			})
		}
		both.Wait()
		return max(spans[0][0], spans[1][0]) < min(spans[0][1], spans[1][1])
	}
	servertest.Eventually(t, "calls overlap", overlaps)

	// It calls out first, so it cannot be tried again: the second death convicts it.
	for range 2 {
		if _, err := g.call(t.Context(), "scripts.killer.Loud", 0); status.Code(err) != codes.Unavailable {
			t.Fatalf("got %v", err)
		}
	}
	if !strings.Contains(g.log(), "one call at a time") || overlaps() {
		t.Error("the script is not quarantined")
	}
	if _, err := g.Run(t.Context(), "scripts.pure.Echo", 1); err != nil {
		t.Fatal(err)
	}
	servertest.Eventually(t, "only the shared worker is left", func() bool { return len(g.workers()) == 1 })
	shared := g.workers()[0]
	if _, err := g.call(t.Context(), "scripts.killer.Kill", 0); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("got %v", err)
	}
	if _, alive := parentOf(shared); !alive {
		t.Error("a quarantined script killed the shared worker")
	}
	if got, err := g.call(t.Context(), "scripts.killer.Down", 0); got != `"down"` {
		t.Errorf("calling itself: %s, %v", got, err)
	}

	g.write(t, "scripts/killer.ts", killer+"\nexport function New() {}")
	servertest.Eventually(t, "calls overlap again", overlaps)
}

func TestOnlyPureCallsAreRepeated(t *testing.T) {
	t.Parallel()
	g := startBinary(t, files{"scripts/a.ts": `
		async function pause(what) { console.info(what); await new Promise((r) => setTimeout(r, 3000)); return what }
		export const Pure = () => pause("pure-started")
		export const Impure = () => (Process("system.Info"), pause("impure-began"))`})
	var callers sync.WaitGroup
	callers.Go(func() {
		if _, err := g.call(t.Context(), "scripts.a.Pure", 0); err != nil {
			t.Errorf("the pure call: %v", err)
		}
	})
	callers.Go(func() {
		if _, err := g.call(t.Context(), "scripts.a.Impure", 0); status.Code(err) != codes.Unavailable {
			t.Errorf("the impure call: %v", err)
		}
	})
	servertest.Eventually(t, "both run", func() bool {
		return strings.Contains(g.log(), "pure-started") && strings.Contains(g.log(), "impure-began")
	})
	_ = syscall.Kill(g.workers()[0], syscall.SIGKILL)
	callers.Wait()
	if log := g.log(); strings.Count(log, "pure-started") != 2 || strings.Count(log, "impure-began") != 1 || strings.Contains(log, "one call at a time") {
		t.Error("the pure call should have run twice, the other once, and nobody been blamed")
	}
}

func TestCodeIsNotBlamedForAWorkerThatWasKilled(t *testing.T) {
	t.Parallel()
	g := startBinary(t, files{})
	var err error
	var caller sync.WaitGroup
	caller.Go(func() {
		_, err = g.Run(t.Context(), "code.Run", map[string]string{"source": `new FS().WriteFile("began", ""); time.Sleep(60_000)`})
	})
	servertest.Eventually(t, "the code runs", func() bool { _, err := os.Stat(filepath.Join(g.dir, "data", "began")); return err == nil })
	for _, pid := range g.workers() {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	if caller.Wait(); status.Code(err) != codes.Unavailable {
		t.Errorf("got %v, want Unavailable", err)
	}
}

func TestANestedCallEndsWithItsCallersWorker(t *testing.T) {
	t.Parallel()
	g := startBinary(t, files{"scripts/a.ts": `export function Wait() { console.info("wait-began"); time.Sleep(60_000) }`})
	shared := g.workers()
	go func() {
		_, _ = g.Run(t.Context(), "code.Run", map[string]string{"source": `Process("scripts.a.Wait")`})
	}()
	servertest.Eventually(t, "the script runs", func() bool { return strings.Contains(g.log(), "wait-began") })
	for _, pid := range g.workers() {
		if !slices.Contains(shared, pid) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	servertest.Eventually(t, "the script's call is cancelled", func() bool {
		page, _ := g.call(t.Context(), "system.Metrics", 0)
		return regexp.MustCompile(`scripts.a.Wait\S*code=\W*Canceled`).MatchString(page)
	})
}

func TestWorkersHoldNothingAndDieWithTheGateway(t *testing.T) {
	t.Parallel()
	g := startBinary(t, files{"scripts/a.ts": `export function Stuck() { console.info("stuck-now"); for (;;) /^(a+)+$/.test("a".repeat(50) + "!") }`})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	go func() { _, _ = g.call(ctx, "scripts.a.Stuck", 0) }()
	servertest.Eventually(t, "the script runs", func() bool { return strings.Contains(g.log(), "stuck-now") })
	worker := g.workers()[0]
	if env, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", worker)); err != nil || string(env) != "GOTRACEBACK=none\x00" {
		t.Errorf("the worker's environment is %q, %v", env, err)
	}
	_ = g.cmd.Process.Kill()
	servertest.Eventually(t, "the worker is gone", func() bool { _, alive := parentOf(worker); return !alive })
}

func TestSlowCallsAreRepeatedTogether(t *testing.T) {
	t.Parallel()
	g := startBinary(t, files{"scripts/a.ts": `export async function Slow() { console.info("slow-began"); await new Promise((r) => setTimeout(r, 5000)) }`})
	var callers sync.WaitGroup
	for range 32 {
		callers.Go(func() {
			if _, err := g.call(t.Context(), "scripts.a.Slow", 0); err != nil {
				t.Error(err)
			}
		})
	}
	servertest.Eventually(t, "all run", func() bool { return strings.Count(g.log(), "slow-began") == 32 })
	_ = syscall.Kill(g.workers()[0], syscall.SIGKILL)
	callers.Wait()
}
