package main

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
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

func TestScaleTakesEveryFigureFromTheRealBinary(t *testing.T) {
	needLinux(t)
	app := &generatedApp{dir: t.TempDir(), scripts: 3}
	if err := app.create(); err != nil {
		t.Fatal(err)
	}
	if err := app.measure(t.Context(), servertest.Binary(t)); err != nil {
		t.Fatal(err)
	}
	for _, figure := range []string{startTime, loadedMemory, usedMemory, editOne, editShared} {
		if values := app.figures[figure]; len(values) != 1 || values[0] < 1 {
			t.Errorf("%s: got %v, want one figure", figure, values)
		}
	}
	app.edits++ // with no file to match
	if err := app.measure(t.Context(), servertest.Binary(t)); err == nil || !strings.Contains(err.Error(), "got [3,1,1], want [3,2,1]") {
		t.Errorf("got %v, want a wrong answer", err)
	}
}

func TestScaleReportJudgesGrowthAgainstTheCount(t *testing.T) {
	app := func(scripts int, start, others float64) *generatedApp {
		return &generatedApp{scripts: scripts, figures: map[string][]float64{
			startTime: {start}, loadedMemory: {others}, usedMemory: {others}, editOne: {others}, editShared: {others},
		}}
	}
	var out strings.Builder
	(&bench{out: &out}).reportScale(app(1, 2, 1), app(100, 200, 10), app(1000, 2400, 30))
	for _, want := range []string{
		"| Start, ms | 100 | 200.0 | 200.0 to 200.0 | 2.000 |",
		"| Start, ms | 12.00 | 12.00 to 12.00 | at most 10: missed |",
		"| Memory once started, MiB | 3.00 | 3.00 to 3.00 | at most 10: met |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}
