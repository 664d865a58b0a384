package telemetry

import (
	"context"
	"maps"
	"runtime"
	"runtime/metrics"
	"slices"
	"syscall"
	"time"
)

// readTimeout keeps a slow database from costing a scrape its other metrics.
const readTimeout = 2 * time.Second

var started = time.Now()

// A Reading is a metric that another part keeps, and is asked for at each scrape.
type Reading struct {
	// Name ends in _total for a counter.
	Name, Help string
	// Label is what the keys that Read returns are values of. They must be of a fixed set.
	Label string
	Read  func(context.Context) (map[string]int, error)
}

// Add adds a reading, before the first call.
func (t *Telemetry) Add(r Reading) { t.readings = append(t.readings, r) }

// Number adds a reading that has no label and cannot fail.
func (t *Telemetry) Number(name, help string, read func() int) {
	t.Add(Reading{Name: name, Help: help, Read: func(context.Context) (map[string]int, error) { return map[string]int{"": read()}, nil }})
}

// ByState adds a gauge of how many things are in each state.
func (t *Telemetry) ByState(name, help string, read func(context.Context) (map[string]int, error)) {
	t.Add(Reading{Name: name, Help: help, Label: "state", Read: read})
}

func (t *Telemetry) report(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	p := &page{}
	p.family("yaogate_build_info", "The gateway's version.")
	p.sample("", 1, "version", t.version, "go_version", runtime.Version())
	t.reportCalls(p)
	t.reportModels(p)
	for _, r := range t.readings {
		values, err := r.Read(ctx)
		if err != nil {
			t.log.WarnContext(ctx, "a metric is left out", "metric", r.Name, "error", err)
			continue
		}
		p.family(r.Name, r.Help)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if r.Label == "" {
				p.sample("", float64(values[key]))
			} else {
				p.sample("", float64(values[key]), r.Label, key)
			}
		}
	}
	reportRuntime(p)
	return p.String()
}

// reportRuntime uses the names of Prometheus' Go client, which dashboards know.
func reportRuntime(p *page) {
	for _, m := range [][3]string{
		{"/sched/goroutines:goroutines", "go_goroutines", "Goroutines that exist."},
		{"/sched/gomaxprocs:threads", "go_sched_gomaxprocs_threads", "Threads that may run Go code at once."},
		{"/memory/classes/heap/objects:bytes", "go_memstats_heap_alloc_bytes", "Heap in use, garbage included."},
		{"/gc/heap/live:bytes", "go_gc_heap_live_bytes", "Heap that the last collection found in use."},
		{"/memory/classes/total:bytes", "go_memstats_sys_bytes", "Memory mapped by the Go runtime."},
		{"/gc/heap/allocs:bytes", "go_memstats_alloc_bytes_total", "Heap allocated so far."},
		{"/gc/cycles/total:gc-cycles", "go_gc_cycles_total_gc_cycles_total", "Garbage collections."},
	} {
		sample := []metrics.Sample{{Name: m[0]}}
		if metrics.Read(sample); sample[0].Value.Kind() == metrics.KindUint64 {
			p.single(m[1], m[2], float64(sample[0].Value.Uint64()))
		}
	}
	var used syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &used) == nil {
		p.single("process_cpu_seconds_total", "CPU time of the gateway, without its workers.", float64(used.Utime.Nano()+used.Stime.Nano())/1e9)
	}
	p.single("process_start_time_seconds", "When the gateway started, in Unix time.", float64(started.Unix()))
}
