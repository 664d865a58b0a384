package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
)

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
	}
}

// The shell does nothing itself, so all of the CPU is its child's.
func TestTreeCPUCountsChildrenLivingAndEnded(t *testing.T) {
	needLinux(t)
	const child = `i=0; while [ $i -lt 200000 ]; do i=$((i+1)); done; echo worked; read line`
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `sh -c "$0"; echo reaped; read line`, child)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var readings []time.Duration
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		used, err := treeCPU(cmd.Process.Pid)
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

type floorClient struct{ pb.YaoClient }

func (floorClient) Run(ctx context.Context, req *pb.RunRequest, _ ...grpc.CallOption) (*pb.RunResponse, error) {
	return floor{}.Run(ctx, req)
}

func TestAWrongAnswerFailsTheRun(t *testing.T) {
	needLinux(t)
	b := &bench{rounds: 2, duration: time.Millisecond, callers: 4}
	self := &server{name: "floor", pid: os.Getpid()}
	echo := &trial{server: self, call: b.runCaller(floorClient{}, "", "", echoExample)}
	if err := b.interleave(t.Context(), []*trial{echo}); err != nil || len(echo.cpuMicros) != b.rounds {
		t.Errorf("echo: got %v and %v, want a figure for each round", err, echo.cpuMicros)
	}
	fib := &trial{server: self, call: b.runCaller(floorClient{}, "", "", fibExample)}
	if err := b.interleave(t.Context(), []*trial{fib}); err == nil || !strings.Contains(err.Error(), "got 20, want 6765") {
		t.Errorf("fib: got %v, want a wrong answer", err)
	}
}

func TestReportJudgesTheMedianOfEachRoundsRatio(t *testing.T) {
	figures := func(name string, cpu ...float64) *trial {
		return &trial{workload: "echo", server: &server{name: name}, cpuMicros: cpu, perSecond: cpu}
	}
	var out strings.Builder
	(&bench{out: &out}).report(
		[]*trial{figures("yaogate", 30, 80, 40), figures("floor", 10, 20, 20), figures("node", 30, 40, 10)},
		[]target{{"echo", "floor", 3.2}, {"echo", "node", 1.5}})
	for _, want := range []string{
		"| echo | yaogate | 40.0 | 30.0 to 80.0 |",
		"| echo | floor | 3.00 | 2.00 to 4.00 | at most 3.2: met |",
		"| echo | node | 2.00 | 1.00 to 4.00 | at most 1.5: missed |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}
