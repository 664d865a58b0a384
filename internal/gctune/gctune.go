// Package gctune trades a fixed amount of memory for fewer garbage collections.
//
// A gateway's live heap is a few megabytes and its garbage is all short-lived,
// so Go's default of collecting whenever the heap doubles would spend a third of
// the CPU on it. A fixed high GOGC would instead multiply a large heap.
package gctune

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// minHeap is the heap goal that the runtime never goes under at GOGC=100.
const minHeap = 4 << 20

// Start lets the heap grow by about headroom bytes between collections, or
// double if that is more. After each collection it calls observe, unless that is
// nil, with the live heap's size. It acts on the whole program, for good.
func Start(headroom uint64, observe func(live uint64)) {
	percent := 0
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(struct{})
	adjust = func(struct{}) {
		metrics.Read(sample)
		live := sample[0].Value.Uint64()
		// Setting it stops the world, so small drifts are left alone.
		if want := max(100, int(100*headroom/max(live, minHeap))); want > percent*5/4 || want < percent*4/5 {
			percent = want
			debug.SetGCPercent(percent)
		}
		if observe != nil {
			observe(live)
		}
		// The next collection frees this object, and so runs adjust again.
		runtime.AddCleanup(new([32]byte), adjust, struct{}{})
	}
	adjust(struct{}{})
}
