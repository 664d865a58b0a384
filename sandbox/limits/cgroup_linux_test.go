package limits

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// These tests use a plain folder as a cgroup, so they show what is written and
// read there, and not what the kernel then does.

func fakeCgroup(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := set(dir, name, text); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func holds(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestOnlyADelegatedCgroupIsClaimed(t *testing.T) {
	self := strconv.Itoa(os.Getpid())
	for _, tt := range []struct {
		name, mark, controllers, procs, refusal string
		claimed                                 bool
	}{
		{"delegated", "1", "cpu memory pids\n", self, "", true},
		{"merely writable", "0", "cpu memory pids\n", self, "", false},
		{"no memory controller", "1", "cpu pids\n", self, "delegate both", false},
		{"shared", "1", "memory pids\n", self + "\n" + strconv.Itoa(os.Getppid()), "other programs", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := fakeCgroup(t, map[string]string{"cgroup.controllers": tt.controllers, "cgroup.procs": tt.procs})
			if err := unix.Setxattr(dir, "user.delegate", []byte(tt.mark), 0); err != nil {
				t.Skipf("set TMPDIR to a file system with extended attributes: %v", err)
			}
			got, err := claim(dir)
			if (got == dir) != tt.claimed || (err != nil) != (tt.refusal != "") || err != nil && !strings.Contains(err.Error(), tt.refusal) {
				t.Fatalf("got %q, %v", got, err)
			}
			want := map[string]string{"yaogate/cgroup.procs": "", "cgroup.subtree_control": ""}
			if tt.claimed {
				want = map[string]string{"yaogate/cgroup.procs": self, "cgroup.subtree_control": "+memory +pids"}
			}
			holds(t, dir, want)
		})
	}
}

func TestACgroupGetsTheLimitsAndReportsAKill(t *testing.T) {
	parent := t.TempDir()
	g, err := New(parent, "a", Limits{MemoryBytes: 1 << 30, Processes: 10, FileBytes: 5})
	if err != nil {
		t.Fatal(err)
	}
	dir := g.Cgroup().Name()
	holds(t, dir, map[string]string{"memory.max": "1073741824", "memory.swap.max": "0", "pids.max": "336"})
	if r := g.Rlimits(); r[unix.RLIMIT_FSIZE] != 5 || r[unix.RLIMIT_NPROC] != 0 || Enforcement(parent) != "cgroup" {
		t.Errorf("rlimits %v under %s", r, Enforcement(parent))
	}
	const gone = 1 << 30 // above any pid
	for events, want := range map[string]error{"max 9\noom_kill 0\n": nil, "max 9\noom_kill 1\n": ErrMemory} {
		_ = set(dir, "memory.events", events)
		if err := g.Watch(t.Context(), gone); !errors.Is(err, want) {
			t.Errorf("after %q: got %v, want %v", events, err, want)
		}
	}
	_ = g.Close() // a plain folder with files in it cannot be removed
	holds(t, dir, map[string]string{"cgroup.kill": "1"})
}

func TestAContainerIsMeasuredByItsCgroup(t *testing.T) {
	got, err := Meter{Cgroup: fakeCgroup(t, map[string]string{
		"memory.stat": "anon 4096\nfile 900000\nshmem 100\nanon_thp 7\n", "cpu.stat": "usage_usec 1500000\n", "cgroup.procs": "1\n7\n",
	})}.Measure()
	if want := (Usage{MemoryBytes: 4196, Processes: 2, CPU: 1500 * time.Millisecond}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
