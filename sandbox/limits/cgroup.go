package limits

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	cgroupMount = "/sys/fs/cgroup"
	// ownLeaf is where the gateway moves, as a cgroup that limits its children can hold no process.
	ownLeaf = "yaogate"
)

// Delegated returns the cgroup v2 folder under which sandboxes get theirs, having
// moved the gateway out of their way. It returns "" if none is delegated to us,
// with an error if one is but cannot be used.
func Delegated() (string, error) {
	own, _ := os.ReadFile("/proc/self/cgroup")
	path, unified := strings.CutPrefix(strings.TrimSpace(string(own)), "0::")
	if !unified {
		return "", nil
	}
	return claim(filepath.Join(cgroupMount, strings.TrimSuffix(path, "/"+ownLeaf)))
}

func claim(dir string) (string, error) {
	// Being able to write is not enough: root could write to any cgroup.
	if !slices.ContainsFunc([]string{"user.delegate", "trusted.delegate"}, func(mark string) bool {
		value := make([]byte, 1)
		_, err := unix.Getxattr(dir, mark, value)
		return err == nil && value[0] == '1'
	}) {
		return "", nil
	}
	if have := words(dir, "cgroup.controllers"); !slices.Contains(have, "memory") || !slices.Contains(have, "pids") {
		return "", fmt.Errorf("the cgroup %s lacks the memory or pids controller: delegate both", dir)
	}
	ours, err := Meter{Tree: os.Getpid()}.pids()
	if err != nil {
		return "", err
	}
	members := words(dir, "cgroup.procs")
	if slices.ContainsFunc(members, func(pid string) bool { return !slices.Contains(ours, pid) }) {
		return "", fmt.Errorf("the cgroup %s holds other programs: give the gateway one of its own", dir)
	}
	leaf := filepath.Join(dir, ownLeaf)
	if err := os.MkdirAll(leaf, 0o755); err != nil {
		return "", err
	}
	for _, pid := range members {
		_ = set(leaf, "cgroup.procs", pid) // it may have ended; if it stays, the next step fails
	}
	if err := set(dir, "cgroup.subtree_control", "+memory +pids"); err != nil {
		return "", err
	}
	return dir, nil
}

func makeCgroup(parent, id string, l Limits) (*os.File, error) {
	dir := filepath.Join(parent, "sandbox-"+id)
	_ = removeCgroup(dir) // one that a crash left would keep its count of kills
	err := os.Mkdir(dir, 0o755)
	if err == nil && l.MemoryBytes > 0 {
		err = set(dir, "memory.max", strconv.FormatInt(l.MemoryBytes, 10))
		_ = set(dir, "memory.swap.max", "0") // absent where swap is not counted
	}
	if err == nil && l.Processes > 0 {
		err = set(dir, "pids.max", strconv.FormatInt(l.threads(), 10))
	}
	if err != nil {
		_ = removeCgroup(dir)
		return nil, err
	}
	return os.Open(dir)
}

// removeCgroup waits a little, as a cgroup is busy until its last process has gone.
func removeCgroup(dir string) error {
	_ = set(dir, "cgroup.kill", "1")
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if err := os.Remove(dir); !errors.Is(err, unix.EBUSY) || time.Now().After(deadline) {
			return err
		}
	}
}

func (g *Guard) killedForMemory() error {
	if g.cgroup != nil && figure(words(g.cgroup.Name(), "memory.events"), "oom_kill") > 0 {
		return ErrMemory
	}
	return nil
}

// ContainerCgroup returns the cgroup v2 folder of the container that this
// process is in, or "". A machine's own root cgroup has no memory.current.
func ContainerCgroup() string {
	if len(words(cgroupMount, "memory.current")) == 0 {
		return ""
	}
	return cgroupMount
}

func measureCgroup(dir string) Usage {
	stat := words(dir, "memory.stat")
	return Usage{
		// Cached files are left out, as the kernel would give them back.
		MemoryBytes: figure(stat, "anon") + figure(stat, "shmem"),
		CPU:         time.Duration(figure(words(dir, "cpu.stat"), "usage_usec")) * time.Microsecond,
		Processes:   int64(len(words(dir, "cgroup.procs"))),
	}
}

func set(dir, name, value string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(value), 0o644)
}

func words(dir, name string) []string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.Fields(string(text))
}

// figure returns the number after the last key among words, or 0. The last,
// because a process chooses its own name, which comes first.
func figure(words []string, key string) int64 {
	for i := len(words) - 2; i >= 0; i-- {
		if words[i] == key {
			n, _ := strconv.ParseInt(words[i+1], 10, 64)
			return n
		}
	}
	return 0
}
