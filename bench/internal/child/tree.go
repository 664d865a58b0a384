package child

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// tick is the unit of times in /proc, which Linux fixes for user space.
const tick = 10 * time.Millisecond

// Tree returns a process and its descendants, each with the CPU time of the
// children that it has waited for.
func Tree(root int) (map[int]time.Duration, error) {
	stats, err := filepath.Glob("/proc/[0-9]*/stat")
	if err != nil {
		return nil, err
	}
	children, reaped := map[int][]int{}, map[int]time.Duration{}
	for _, path := range stats {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue // it has just ended
		}
		// The fields of proc_pid_stat(5) from the third on; the second may hold spaces.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		field := func(n int) int { v, _ := strconv.Atoi(fields[n-3]); return v }
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		children[field(4)] = append(children[field(4)], pid)
		reaped[pid] = time.Duration(field(16)+field(17)) * tick
	}
	members := map[int]time.Duration{}
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		members[queue[0]] = reaped[queue[0]]
		queue = append(queue, children[queue[0]]...)
	}
	return members, nil
}

// TreeCPU returns the user and system time that a process and its descendants
// have used. Living ones are read to the nanosecond. Those that ended are
// counted, in ticks, by the parent that waited for them.
func TreeCPU(root int) (total time.Duration, err error) {
	members, err := Tree(root)
	for pid, reaped := range members {
		var used unix.Timespec
		// This is the clock id that clock_getcpuclockid(3) computes.
		if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil {
			return 0, fmt.Errorf("read the CPU clock of process %d: %w", pid, err)
		}
		total += time.Duration(used.Nano()) + reaped
	}
	return total, err
}

// TreeMiB returns the proportional set size of a process and its descendants,
// which counts a page that they share once.
func TreeMiB(root int) (float64, error) { return sumMiB(root, "smaps_rollup", "Pss") }

func sumMiB(root int, file, field string) (total float64, err error) {
	members, err := Tree(root)
	for pid := range members {
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		if err != nil {
			return 0, err
		}
		_, line, _ := strings.Cut(string(text), "\n"+field+":")
		var kiB float64
		if _, err := fmt.Sscan(line, &kiB); err != nil {
			return 0, fmt.Errorf("read the memory of process %d: %w", pid, err)
		}
		total += kiB / 1024
	}
	return total, err
}

// TreePeakMiB returns the sum of the most that a process and each descendant has had resident.
func TreePeakMiB(root int) (float64, error) { return sumMiB(root, "status", "VmHWM") }
