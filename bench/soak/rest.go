package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yaogate/yaogate/bench/internal/child"
)

// A footprint is what the gateway holds, by the names of measures.
type footprint map[string]float64

// A measure may end above where it began by its slack, and by perToken for each
// token that was made meanwhile, since the gateway remembers ended ones and their sandboxes.
type measure struct {
	name            string
	slack, perToken float64
}

const (
	goroutines    = "Goroutines"
	descriptors   = "Descriptors"
	databaseFiles = "Database descriptors"
	processes     = "Processes"
	liveHeap      = "Live heap, MiB"
	memory        = "All memory, MiB"
	tokens        = "Tokens made"
)

const kiB = 1.0 / 1024

var measures = []measure{
	{goroutines, 4, 0},
	{descriptors, 0, 0},
	// The pools of SQLite connections fill as load asks for it, and stay full.
	{databaseFiles, 32, 0},
	{processes, 0, 0},
	{liveHeap, 2, 2 * kiB},
	// Garbage counts here: the gateway may hold 32 MiB of it, and its worker 48. So do SQLite's caches.
	{memory, 128, 4 * kiB},
}

// compare prints both footprints, and returns what has grown too much.
func compare(out io.Writer, before, after footprint) error {
	var misses []error
	fmt.Fprintf(out, "\n%-20s %9s %9s %9s\n", "At rest", "Before", "After", "Limit")
	fmt.Fprintf(out, "%-20s %9.0f %9.0f\n", tokens, before[tokens], after[tokens])
	for _, m := range measures {
		limit := before[m.name] + m.slack + m.perToken*(after[tokens]-before[tokens])
		fmt.Fprintf(out, "%-20s %9.4g %9.4g %9.4g\n", m.name, before[m.name], after[m.name], limit)
		if after[m.name] > limit {
			misses = append(misses, fmt.Errorf("%s grew from %.4g to %.4g", m.name, before[m.name], after[m.name]))
		}
	}
	return errors.Join(misses...)
}

// still is how long counts must hold to be at rest. The gateway keeps idle goroutines for a second.
const still = 1500 * time.Millisecond

// rest waits until the gateway is idle and its counts hold, and measures it.
// Given an earlier footprint, it also waits for them to come down to that.
func (r *rig) rest(ctx context.Context, earlier footprint) (footprint, error) {
	var now, last footprint
	var since time.Time
	var unmeasured error
	_ = r.await(ctx, func(c *call) error { // what is still too high in the end is for compare to report
		if now, unmeasured = r.measure(c); unmeasured != nil {
			last = nil
			return unmeasured
		}
		if now[goroutines] < last[goroutines] || now[descriptors] != last[descriptors] || now[processes] != last[processes] {
			last, since = now, time.Now()
		}
		if time.Since(since) < still {
			unmeasured = errors.New("its counts of goroutines, descriptors and processes do not come to rest")
			return unmeasured
		}
		if now[liveHeap], unmeasured = r.liveHeap(c); unmeasured != nil || earlier == nil {
			return unmeasured
		}
		return compare(io.Discard, earlier, now)
	})
	return now, unmeasured
}

// measure fails unless the gateway is idle. It leaves out the live heap.
func (r *rig) measure(c *call) (footprint, error) {
	r.web.CloseIdleConnections()
	hangUpIdle(r.model)
	hangUpIdle(r.remote)
	hangUpIdle(r.site)
	c.run("scripts.version.Get") // starts the shared worker, if the last one was retired
	page := metricsOf(c)
	if c.err != nil {
		return nil, c.err
	}
	if err := cmp.Or(page.complete(), page.idle()); err != nil {
		return nil, err
	}
	lines, err := r.descendants()
	if err != nil {
		return nil, err
	}
	f := footprint{goroutines: page.sum("go_goroutines "), processes: float64(len(lines))}
	for _, name := range []string{"tokens.Create", "sandbox.Create", "sandbox.Register"} {
		f[tokens] += page.sum(`yaogate_calls_total{process="` + name + `"`)
	}
	for pid, line := range lines {
		if strings.Contains(line, "--remote-debugging-pipe") {
			return nil, errors.New("with no session left, Chromium is still running")
		}
		links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid)) // the pattern is good
		for _, link := range links {
			if target, _ := os.Readlink(link); strings.Contains(filepath.Base(target), ".db") {
				f[databaseFiles]++
			} else {
				f[descriptors]++
			}
		}
	}
	f[memory], err = child.TreeMiB(r.gateway.Pid)
	return f, err
}

const cycles = "go_gc_cycles_total_gc_cycles_total"

// liveHeap makes garbage until it has been collected three times, which empties Go's pools.
func (r *rig) liveHeap(c *call) (miB float64, err error) {
	page, garbage := metricsOf(c), strings.Repeat("x", 16<<10)
	for enough := page.sum(cycles) + 3; page.sum(cycles) < enough && c.err == nil; page = metricsOf(c) {
		for range 50 {
			c.run("utils.str.Concat", garbage, "")
		}
	}
	return page.sum("go_gc_heap_live_bytes ") / (1 << 20), c.err
}

// metrics is a page in Prometheus' text format.
type metrics string

func metricsOf(c *call) metrics { return metrics(field(c.run("system.Metrics"), "text")) }

// sum adds up the samples whose name and labels hold part.
func (m metrics) sum(part string) (total float64) {
	for line := range strings.Lines(string(m)) {
		if !strings.HasPrefix(line, "#") && strings.Contains(line, part) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			total += value
		}
	}
	return total
}

// atRest is the most that each gauge of an idle gateway shows, to the call that asks.
var atRest = map[string]float64{
	"yaogate_calls_in_flight ":           1,
	"yaogate_calls_admitted ":            1,
	"yaogate_script_calls_in_flight ":    0,
	"yaogate_script_workers ":            1,
	"yaogate_browser_sessions ":          0,
	"yaogate_approvals{":                 0,
	`yaogate_sandboxes{state="running"}`: 0,
}

// complete keeps a metric that was renamed from passing as 0.
func (m metrics) complete() error {
	for _, name := range append(slices.Collect(maps.Keys(atRest)), "go_goroutines", "go_gc_heap_live_bytes", cycles, "yaogate_calls_total") {
		if name = name[:strings.IndexAny(name+" ", " {")]; !strings.Contains(string(m), "# TYPE "+name+" ") {
			return fmt.Errorf("the gateway has no metric %s", name)
		}
	}
	return nil
}

func (m metrics) idle() error {
	var busy []error
	for gauge, most := range atRest {
		if got := m.sum(gauge); got > most {
			busy = append(busy, fmt.Errorf("with no load, %s is %v", strings.Trim(gauge, " {"), got))
		}
	}
	return errors.Join(busy...)
}

// checkCodes fails if any call ended uncoded, also one that was nested or whose client had left.
func (m metrics) checkCodes() error {
	var uncoded []error
	for line := range strings.Lines(string(m)) {
		if strings.Contains(line, `code="Internal"`) || strings.Contains(line, `code="Unknown"`) {
			uncoded = append(uncoded, fmt.Errorf("the gateway counted %s", strings.TrimSpace(line)))
		}
	}
	return errors.Join(uncoded...)
}
