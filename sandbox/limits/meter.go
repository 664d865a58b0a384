package limits

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is the unit of times in /proc, on every architecture.
const clockTick = 10 * time.Millisecond

// Usage is what a group of processes holds.
type Usage struct {
	// MemoryBytes counts a shared page once, and leaves out cached files.
	MemoryBytes, Processes int64
	// CPU is the time used so far.
	CPU     time.Duration
	threads int64
}

// A Meter measures from inside. The zero value takes in every process in sight,
// and the files that are kept in memory.
type Meter struct {
	// Cgroup, if set, is a cgroup v2 folder to read instead.
	Cgroup string
	// Tree, if set, is the only process to measure, with its descendants.
	Tree int
}

// Measure fails on a system without Linux's /proc.
func (m Meter) Measure() (Usage, error) {
	if m.Cgroup != "" {
		return measureCgroup(m.Cgroup), nil
	}
	root, err := os.OpenRoot("/")
	if err != nil {
		return Usage{}, err
	}
	defer root.Close()
	return survey{root: root, tree: m.Tree, exact: true, filesystems: m.Tree == 0}.run()
}

func (m Meter) pids() ([]string, error) {
	root, err := os.OpenRoot("/")
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return survey{root: root, tree: m.Tree}.pids()
}

// openSandbox returns the root folder of a sandbox. Its /proc lists its own
// processes and no others, however they were orphaned.
func openSandbox(pid int) (*os.Root, error) {
	own, _ := os.Readlink("/proc/self/ns/pid")
	theirs, err := os.Readlink(fmt.Sprintf("/proc/%d/ns/pid", pid))
	if err != nil {
		return nil, err
	}
	if own == theirs {
		return nil, fmt.Errorf("process %d has no PID namespace of its own", pid)
	}
	return os.OpenRoot(fmt.Sprintf("/proc/%d/root", pid))
}

// A survey measures through the /proc under root. Processes come and go
// meanwhile, so what cannot be read counts as nothing.
type survey struct {
	root *os.Root
	tree int
	// exact shares each page among its users, which takes a walk of their memory.
	exact bool
	// filesystems counts the files in each tmpfs.
	filesystems bool
}

func (s survey) run() (Usage, error) {
	pids, err := s.pids()
	u := Usage{Processes: int64(len(pids))}
	var mapped, files int64
	memfds := map[uint64]int64{}
	for _, pid := range pids {
		dir := "proc/" + pid
		if stat := s.stat(dir); len(stat) > 14 {
			for _, ticks := range stat[11:15] { // its own time, and that of the children it reaped
				n, _ := strconv.ParseInt(ticks, 10, 64)
				u.CPU += time.Duration(n) * clockTick
			}
		}
		status := strings.Fields(s.read(dir + "/status"))
		threads := figure(status, "Threads:")
		u.threads += threads
		if threads > 1 && figure(status, "VmSize:") == 0 {
			// The first thread has ended, and only the others show the memory.
			if tasks, _ := s.list(dir + "/task"); len(tasks) > 1 {
				dir += "/task/" + tasks[1]
				status = strings.Fields(s.read(dir + "/status"))
			}
		}
		private, shared := figure(status, "RssAnon:")+figure(status, "VmSwap:"), figure(status, "RssShmem:")
		if s.exact {
			if pss := strings.Fields(s.read(dir + "/smaps_rollup")); slices.Contains(pss, "Pss_Anon:") {
				private, shared = figure(pss, "Pss_Anon:")+figure(pss, "SwapPss:"), figure(pss, "Pss_Shmem:")
			} else if s.read(dir+"/stat") == "" {
				continue // it has ended, and its share has passed to the others
			}
		}
		u.MemoryBytes += private << 10
		mapped += shared << 10
		s.findMemfds(dir, memfds)
	}
	for _, size := range memfds {
		files += size
	}
	if s.filesystems {
		files += s.tmpfsBytes()
	}
	// A file in memory may be mapped too, and must not count twice.
	u.MemoryBytes += max(mapped, files)
	return u, err
}

func (s survey) pids() ([]string, error) {
	all, err := s.list("proc")
	all = slices.DeleteFunc(all, func(name string) bool { return name[0] < '0' || name[0] > '9' })
	if s.tree == 0 {
		return all, err
	}
	children := map[string][]string{}
	for _, pid := range all {
		if stat := s.stat("proc/" + pid); len(stat) > 1 {
			children[stat[1]] = append(children[stat[1]], pid)
		}
	}
	tree := []string{strconv.Itoa(s.tree)}
	for i := 0; i < len(tree); i++ {
		tree = append(tree, children[tree[i]]...)
		delete(children, tree[i]) // a reused pid could make a loop
	}
	return tree, err
}

// findMemfds notes the size, by inode, of each open file that is in memory and in no folder.
func (s survey) findMemfds(dir string, sizes map[uint64]int64) {
	fds, err := s.root.Open(dir + "/fd")
	if err != nil {
		return
	}
	defer fds.Close()
	names, _ := fds.Readdirnames(-1)
	at, target := int(fds.Fd()), []byte("/memfd:")
	for _, name := range names {
		var info unix.Stat_t
		if n, _ := unix.Readlinkat(at, name, target); n == len(target) && string(target) == "/memfd:" && unix.Fstatat(at, name, &info, 0) == nil {
			sizes[info.Ino] = info.Blocks * 512
		}
	}
}

// tmpfsBytes leaves out a tmpfs of which only a folder is mounted, as the rest is the host's.
func (s survey) tmpfsBytes() (total int64) {
	seen := map[string]bool{}
	for line := range strings.Lines(s.read("proc/1/mountinfo")) {
		// "id parent device root mountpoint options ... - type source options"
		f := strings.Fields(line)
		if !strings.Contains(line, " - tmpfs ") || len(f) < 6 || f[3] != "/" || !strings.HasPrefix(f[5], "rw") || seen[f[2]] {
			continue
		}
		dir, err := s.root.OpenFile("."+f[4], os.O_RDONLY|syscall.O_DIRECTORY, 0)
		if err != nil {
			continue
		}
		var space unix.Statfs_t
		var info unix.Stat_t
		// Another mount may cover this one.
		if unix.Fstat(int(dir.Fd()), &info) == nil && f[2] == device(info) && unix.Fstatfs(int(dir.Fd()), &space) == nil {
			seen[f[2]] = true
			total += int64(space.Blocks-space.Bfree) * int64(space.Bsize) //nolint:unconvert // the type varies by system
		}
		dir.Close()
	}
	return total
}

func device(info unix.Stat_t) string {
	dev := uint64(info.Dev) //nolint:unconvert // the type varies by system
	return fmt.Sprintf("%d:%d", unix.Major(dev), unix.Minor(dev))
}

// stat returns the fields after the process's name, which can hold anything.
func (s survey) stat(dir string) []string {
	text := s.read(dir + "/stat")
	return strings.Fields(text[strings.LastIndexByte(text, ')')+1:])
}

func (s survey) read(name string) string {
	text, _ := s.root.ReadFile(name)
	return string(text)
}

func (s survey) list(name string) ([]string, error) {
	dir, err := s.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.Readdirnames(-1)
}
