package child

import (
	"bufio"
	"os/exec"
	"testing"
	"time"
)

// The shell does nothing itself, so all of the CPU is its child's.
func TestTreeCPUCountsChildrenLivingAndEnded(t *testing.T) {
	const child = `i=0; while [ $i -lt 200000 ]; do i=$((i+1)); done; echo worked; read line`
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `sh -c "$0"; echo reaped; read line`, child)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var readings []time.Duration
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		used, err := TreeCPU(cmd.Process.Pid)
		if err != nil {
			t.Fatal(err)
		}
		readings = append(readings, used)
		if _, err := stdin.Write([]byte("\n")); err != nil {
			t.Fatal(err)
		}
	}
	if err := cmd.Wait(); err != nil || len(readings) != 2 {
		t.Fatalf("got %v after %d readings", err, len(readings))
	}
	want := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	for _, got := range readings {
		if (got - want).Abs() > want/4+2*tick {
			t.Errorf("read %v, but the kernel says %v", got, want)
		}
	}
}
