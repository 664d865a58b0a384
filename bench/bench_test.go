package main

import (
	"context"
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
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

func newBench(t *testing.T, callers int) *bench {
	return &bench{binary: servertest.Binary(t), rounds: 1, duration: time.Millisecond, callers: callers, only: regexp.MustCompile(""), sheet: &sheet{}}
}

func table(s *sheet) string {
	var out strings.Builder
	s.writeTable(&out)
	return out.String()
}

func TestAFigureIsJudgedByTheMedianOfEachRoundsRatioAndPublished(t *testing.T) {
	ours := &trial{cpuMicros: []float64{70, 170, 90}, less: &trial{cpuMicros: []float64{10, 10, 10}}, units: 2}
	s := &sheet{suite: "calls", figures: []figure{
		{"a<b", cpuUnit, ours.figures(), floorName, []float64{10, 20, 20}, 3.2},
		{"echo", cpuUnit, ours.figures(), nodeName, []float64{30, 40, 10}, 1.5},
	}}
	page := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(page, []byte("head\n"+beginMark+"stale\n"+endMark+"\ntail"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := publish(page, "On a machine.", []*sheet{s}); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(page)
	for _, want := range []string{
		"head\n", "\ntail", "On a machine.",
		"| a<b | 40 µs CPU | the floor | 20 µs | 3 (2 to 4) | 3.2: met |",
		"| echo | 40 µs CPU | Node | 30 µs | 2 (1 to 4) | 1.5: **missed** |",
	} {
		if !strings.Contains(string(text), want) || strings.Contains(string(text), "stale") {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	var svg struct {
		Bars []struct{} `xml:"rect"`
	}
	drawn, _ := os.ReadFile(filepath.Join(filepath.Dir(page), chartFile))
	if err := xml.Unmarshal(drawn, &svg); err != nil || len(svg.Bars) != 3 {
		t.Errorf("got %v, want a background and two bars in\n%s", err, drawn)
	}
}

func TestScaleTakesEveryFigureFromTheRealBinary(t *testing.T) {
	needLinux(t)
	app, err := newGeneratedApp(3)
	if err != nil {
		t.Fatal(err)
	}
	defer app.remove()
	if err := app.measure(t.Context(), servertest.Binary(t)); err != nil {
		t.Fatal(err)
	}
	for _, figure := range []figure{startTime, loadedMemory, usedMemory, editOne, editShared} {
		if values := app.figures[figure.name]; len(values) != 1 || values[0] < 1 {
			t.Errorf("%s: got %v, want one figure", figure.name, values)
		}
	}
	app.edits++ // with no file to match
	if err := app.measure(t.Context(), servertest.Binary(t)); err == nil || !strings.Contains(err.Error(), "got [3,1,1], want [3,2,1]") {
		t.Errorf("got %v, want a wrong answer", err)
	}
}
