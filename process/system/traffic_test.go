package system

import (
	"math"
	"testing"
	"time"
)

func TestTraffic(t *testing.T) {
	var traffic Traffic
	start := time.UnixMilli(1_000_000 * stepMS)
	for ms := range 100 {
		traffic.add(start, time.Duration(ms+1)*time.Millisecond, true, ms < 7)
	}
	traffic.add(start, time.Hour, false, false)
	got := traffic.report(start.Add(time.Minute)).Total
	near := func(got int64, want float64) bool { return math.Abs(float64(got)/want-1) < 0.1 }
	if got.Calls != 101 || got.Errors != 7 || !near(got.P50, 50_000) || !near(got.P95, 95_000) {
		t.Errorf("got %+v", got)
	}

	later := start.Add(steps * stepMS * time.Millisecond)
	if got := traffic.report(later).Total; got != (counts{}) {
		t.Errorf("ten minutes later it still has %+v", got)
	}
	traffic.add(later, 0, true, false)
	traffic.add(later, math.MaxInt64, true, false)
	if got := traffic.report(later).Steps[steps-1]; got.Calls != 2 || got.Errors != 0 || got.Start != later.UnixMilli() {
		t.Errorf("a reused step has %+v", got)
	}
}
