package telemetry

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	// maxCallRows bounds the pairs of a process and a door that are told apart.
	// Doors are constants, and each may add a row for other.
	maxCallRows = 300
	other       = "(other)"
	// refused stands for any name in a refused call, so that only those who may
	// call a process can make it take a row.
	refused = "(refused)"
)

// bounds are the upper ends of the latency buckets, in seconds.
var bounds = [...]float64{0.0002, 0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600}

type callKey struct{ process, door string }

type callCounts struct {
	codes   [process.Unauthenticated + 1]atomic.Uint64
	buckets [len(bounds) + 1]atomic.Uint64
	micros  atomic.Int64
}

func (t *Telemetry) count(call *process.Call, failure *process.Error) {
	key, overflow := callKey{refused, call.Caller.Door}, callKey{refused, call.Caller.Door}
	if failure == nil || !failure.Refused {
		key.process, overflow.process = call.Process.Name, other
	}
	row, took := t.calls.row(key, overflow, maxCallRows), time.Since(call.Started)
	bucket, _ := slices.BinarySearch(bounds[:], took.Seconds())
	row.codes[codeOf(failure)].Add(1)
	row.buckets[bucket].Add(1)
	row.micros.Add(took.Round(time.Microsecond).Microseconds())
}

func codeOf(failure *process.Error) (code process.Code) {
	switch {
	case failure == nil:
		return code
	case failure.Code > process.Unauthenticated:
		return process.Internal
	}
	return failure.Code
}

func (t *Telemetry) reportCalls(p *page) {
	rows := t.calls.all()
	keys := slices.SortedFunc(maps.Keys(rows), func(a, b callKey) int {
		return cmp.Or(cmp.Compare(a.process, b.process), cmp.Compare(a.door, b.door))
	})
	p.family("yaogate_calls_total", "Calls that have ended, nested ones too.")
	for _, k := range keys {
		for code := range rows[k].codes {
			if n := rows[k].codes[code].Load(); n > 0 {
				p.sample("", float64(n), "process", k.process, "door", k.door, "code", process.Code(code).String())
			}
		}
	}
	p.typedFamily("yaogate_call_duration_seconds", "histogram", "How long calls took.")
	for _, k := range keys {
		var n uint64
		for i := range rows[k].buckets {
			le := "+Inf"
			if n += rows[k].buckets[i].Load(); i < len(bounds) {
				le = number(bounds[i])
			}
			p.sample("_bucket", float64(n), "process", k.process, "door", k.door, "le", le)
		}
		p.sample("_sum", float64(rows[k].micros.Load())/1e6, "process", k.process, "door", k.door)
		p.sample("_count", float64(n), "process", k.process, "door", k.door)
	}
	p.single("yaogate_calls_in_flight", "Calls that are running or waiting for a person, nested ones too.", float64(t.inFlight.Load()))
}
