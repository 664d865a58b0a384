// Package limits measures a sandbox, and holds it to its limits: with cgroup v2
// where one is delegated to the gateway, else with rlimits and a watchdog.
package limits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/yaogate/yaogate/internal/background"
)

// The watchdog looks less often at a sandbox that is slow to measure.
const (
	minPeriod = 100 * time.Millisecond
	maxPeriod = time.Second
	restRatio = 20
)

// What Watch returns for a sandbox that must be stopped.
var (
	ErrMemory    = errors.New("the sandbox went over its limit on memory_bytes")
	ErrProcesses = errors.New("the sandbox went over its limit on processes")
)

// Limits are for a whole sandbox, its init included. Zero is no limit.
type Limits struct {
	MemoryBytes, Processes int64
	// FileBytes is the size of any one file.
	FileBytes int64
}

// threads is what the kernel is told, as it counts threads and not processes.
func (l Limits) threads() int64 { return 256 + 8*min(l.Processes, 500_000) }

func (l Limits) judge(u Usage) error {
	switch {
	case l.Processes > 0 && (u.Processes > l.Processes || u.threads > l.threads()):
		return ErrProcesses
	case l.MemoryBytes > 0 && u.MemoryBytes > l.MemoryBytes:
		return ErrMemory
	}
	return nil
}

// A Guard holds one run of a sandbox to its limits.
type Guard struct {
	limits Limits
	cgroup *os.File // nil without one
}

// New prepares the limits of the sandbox id. parent is what Delegated returned.
func New(parent, id string, l Limits) (g *Guard, err error) {
	g = &Guard{limits: l}
	if parent != "" {
		if g.cgroup, err = makeCgroup(parent, id, l); err != nil {
			return nil, fmt.Errorf("make the sandbox's cgroup: %w", err)
		}
	}
	return g, nil
}

// Enforcement names what holds sandboxes to their limits, given what Delegated returned.
func Enforcement(parent string) string {
	if parent != "" {
		return "cgroup"
	}
	return "watchdog"
}

// Cgroup is the folder to start the sandbox in, as SysProcAttr.CgroupFD, or nil.
func (g *Guard) Cgroup() *os.File { return g.cgroup }

// Rlimits are by resource. Init must set them, soft and hard, inside the sandbox's
// user namespace: outside it RLIMIT_NPROC would count the user's other programs.
func (g *Guard) Rlimits() map[int]uint64 {
	r := map[int]uint64{unix.RLIMIT_CORE: 0}
	if g.limits.FileBytes > 0 {
		r[unix.RLIMIT_FSIZE] = uint64(g.limits.FileBytes)
	}
	if g.limits.Processes > 0 && g.cgroup == nil {
		r[unix.RLIMIT_NPROC] = uint64(g.limits.threads())
	}
	return r
}

// Watch measures the sandbox whose init has this pid on the host. It returns nil
// when ctx ends or init has gone. With any error the caller must kill the sandbox.
func (g *Guard) Watch(ctx context.Context, pid int) error {
	// An open root stays this sandbox's, even if the pid is reused.
	root, err := openSandbox(pid)
	// /proc may also answer EACCES for a process that has just gone.
	if err != nil && (errors.Is(err, os.ErrNotExist) || errors.Is(unix.Kill(pid, 0), unix.ESRCH)) {
		return g.killedForMemory()
	}
	if err != nil {
		return fmt.Errorf("the sandbox could not be measured: %w", err)
	}
	defer root.Close()
	for period := minPeriod; background.Sleep(ctx, period); {
		start := time.Now()
		u, err := g.measure(root)
		switch verdict := cmp.Or(g.killedForMemory(), g.limits.judge(u)); {
		case verdict != nil:
			return verdict
		case err != nil && !errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("the sandbox could not be measured: %w", err)
		case u.Processes == 0:
			return nil
		}
		period = min(max(restRatio*time.Since(start), minPeriod), maxPeriod)
	}
	return g.killedForMemory()
}

// measure pays for an exact figure only when the quick one, which is never lower, is too high.
func (g *Guard) measure(root *os.Root) (Usage, error) {
	s := survey{root: root, filesystems: true}
	u, err := s.run()
	if g.cgroup != nil {
		u.MemoryBytes = 0 // the kernel judges that
	}
	if err == nil && errors.Is(g.limits.judge(u), ErrMemory) {
		s.exact = true
		return s.run()
	}
	return u, err
}

// Close releases the cgroup. Call it once the sandbox has been killed.
func (g *Guard) Close() error {
	if g.cgroup == nil {
		return nil
	}
	g.cgroup.Close()
	return removeCgroup(g.cgroup.Name())
}
