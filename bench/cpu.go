package main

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

// treeCPU returns the user and system time that a process and its descendants
// have used. Living ones are read to the nanosecond. Those that ended are
// counted, in ticks, by the parent that waited for them.
func treeCPU(root int) (time.Duration, error) {
	stats, err := filepath.Glob("/proc/[0-9]*/stat")
	if err != nil {
		return 0, err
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

	var total time.Duration
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		pid := queue[0]
		var used unix.Timespec
		// This is the clock id that clock_getcpuclockid(3) computes.
		if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil {
			return 0, fmt.Errorf("read the CPU clock of process %d: %w", pid, err)
		}
		total += time.Duration(used.Nano()) + reaped[pid]
		queue = append(queue, children[pid]...)
	}
	return total, nil
}
