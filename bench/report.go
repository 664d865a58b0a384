package main

import (
	"fmt"
	"slices"
)

// A target limits yaogate's CPU per call to a multiple of a peer's.
type target struct {
	workload, peer string
	atMost         float64
}

// report prints Markdown tables: each trial's figures, then yaogate against each peer.
func (b *bench) report(trials []*trial, targets []target) {
	fmt.Fprintln(b.out, "| Workload | Server | CPU per call, µs | Range | Calls a second |\n|---|---|--:|--:|--:|")
	ours := map[string]*trial{}
	for _, t := range trials {
		if t.server.name == "yaogate" {
			ours[t.workload] = t
		}
		fmt.Fprintf(b.out, "| %s | %s | %.1f | %.1f to %.1f | %.0f |\n", t.workload, t.server.name,
			median(t.cpuMicros), slices.Min(t.cpuMicros), slices.Max(t.cpuMicros), median(t.perSecond))
	}

	fmt.Fprintln(b.out, "\n| Workload | Against | CPU ratio | Range | Target |\n|---|---|--:|--:|---|")
	for _, peer := range trials {
		if peer == ours[peer.workload] {
			continue
		}
		ratios := divide(ours[peer.workload].cpuMicros, peer.cpuMicros)
		ratio, verdict := median(ratios), "none"
		for _, goal := range targets {
			if goal.workload == peer.workload && goal.peer == peer.server.name {
				verdict = goal.verdict(ratio)
			}
		}
		fmt.Fprintf(b.out, "| %s | %s | %.2f | %.2f to %.2f | %s |\n", peer.workload, peer.server.name,
			ratio, slices.Min(ratios), slices.Max(ratios), verdict)
	}
}

func (t target) verdict(ratio float64) string {
	if ratio <= t.atMost {
		return fmt.Sprintf("at most %g: met", t.atMost)
	}
	return fmt.Sprintf("at most %g: missed", t.atMost)
}

// divide returns the ratio within each round.
func divide(a, b []float64) []float64 {
	ratios := slices.Clone(a)
	for round := range ratios {
		ratios[round] /= b[round]
	}
	return ratios
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
