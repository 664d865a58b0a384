package system

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	stepMS = 5000
	steps  = 120
	// Latencies are counted in bins, of which perDoubling lie between any time and
	// its double. They start at a microsecond, and the last is over an hour.
	perDoubling = 4
	bins        = 32 * perDoubling
)

// Traffic counts the calls of the last ten minutes, on their way to another Recorder.
type Traffic struct {
	Next process.Recorder

	mu   sync.Mutex
	ring [steps]tally
}

type tally struct {
	step                 int64
	calls, errors, timed int
	latency              [bins]uint32
}

// Record counts the calls that came through a door, and not those that they made.
func (t *Traffic) Record(ctx context.Context, call *process.Call, failure *process.Error) error {
	if call.Parent == nil && !call.Glance() {
		took := time.Since(call.Started)
		// How long a stream stays open, or a person takes, says nothing of speed.
		t.add(call.Started.Add(took), took, !call.Streaming() && call.ApprovalID == "", failure != nil && failure.Code != process.Canceled)
	}
	return t.Next.Record(ctx, call, failure)
}

func (t *Traffic) add(at time.Time, took time.Duration, timed, failed bool) {
	step, bin := at.UnixMilli()/stepMS, min(bins-1, int(perDoubling*math.Log2(float64(max(took.Microseconds(), 1)))))
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &t.ring[step%steps]
	if s.step != step {
		*s = tally{step: step}
	}
	s.calls++
	if failed {
		s.errors++
	}
	if timed {
		s.timed++
		s.latency[bin]++
	}
}

type counts struct {
	Calls  int   `json:"calls"`
	Errors int   `json:"errors" jsonschema:"calls that failed or were refused"`
	P50    int64 `json:"p50_us,omitzero" jsonschema:"median latency to within 10%, without streams and approved calls"`
	P95    int64 `json:"p95_us,omitzero"`
}

func (s *tally) counts() counts { return counts{s.calls, s.errors, s.quantile(0.5), s.quantile(0.95)} }

func (s *tally) quantile(q float64) int64 {
	left := q * float64(s.timed)
	for bin, n := range s.latency {
		if left -= float64(n); n > 0 && left <= 0 {
			return int64(math.Exp2((float64(bin) + 0.5) / perDoubling))
		}
	}
	return 0
}

type trafficStep struct {
	Start int64 `json:"start_unix_ms"`
	counts
}

type trafficOutput struct {
	StepMS int           `json:"step_ms"`
	Steps  []trafficStep `json:"steps" jsonschema:"oldest first; the last is still being counted"`
	Total  counts        `json:"total"`
}

func (t *Traffic) report(now time.Time) trafficOutput {
	out, total := trafficOutput{StepMS: stepMS, Steps: make([]trafficStep, steps)}, tally{}
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range out.Steps {
		step := now.UnixMilli()/stepMS - steps + 1 + int64(i)
		out.Steps[i].Start = step * stepMS
		if s := &t.ring[step%steps]; s.step == step {
			out.Steps[i].counts = s.counts()
			total.calls, total.errors, total.timed = total.calls+s.calls, total.errors+s.errors, total.timed+s.timed
			for bin, n := range s.latency {
				total.latency[bin] += n
			}
		}
	}
	out.Total = total.counts()
	return out
}

// Register adds system.GetTraffic to r.
func (t *Traffic) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "system.GetTraffic", ReadOnly: true,
		Doc: "Report the number, errors and latency of everyone's calls to this gateway in the last ten minutes.",
	}, func(context.Context, struct{}) (trafficOutput, error) { return t.report(time.Now()), nil })
}
