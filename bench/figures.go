package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// cpuUnit is that of server CPU per call, the figures that the chart shows.
const cpuUnit = "µs CPU"

// A figure is one measurement of yaogate, with a value for each round.
type figure struct {
	name, unit string
	ours       []float64
	// peer is what it is compared with, if anything, and theirs its values in the same rounds.
	peer   string
	theirs []float64
	// atMost is the target for the ratio, or 0.
	atMost float64
}

// A sheet gathers a suite's figures.
type sheet struct {
	suite   string
	figures []figure
}

func (s *sheet) add(f figure) { s.figures = append(s.figures, f) }

// single adds a figure that is measured once, and against nothing.
func (s *sheet) single(name, unit string, value float64) {
	s.add(figure{name: name, unit: unit, ours: []float64{value}})
}

func (s *sheet) writeTable(w io.Writer) {
	fmt.Fprintf(w, "### %s\n\n| Figure | yaogate | Against | Which takes | Ratio | Target |\n|---|--:|---|--:|--:|---|\n", s.suite)
	for _, f := range s.figures {
		fmt.Fprintf(w, "| %s | %s %s |", f.name, number(median(f.ours)), f.unit)
		if f.peer == "" {
			fmt.Fprintln(w, " | | | |")
		} else {
			fmt.Fprintf(w, " %s | %s %s | %s | %s |\n", f.peer, number(median(f.theirs)), strings.TrimSuffix(f.unit, " CPU"), spread(f.ratios()), f.verdict())
		}
	}
	fmt.Fprintln(w)
}

// ratios are taken within each round.
func (f figure) ratios() []float64 {
	return each(f.ours, func(round int, v float64) float64 { return v / f.theirs[round] })
}

func (f figure) missed() bool { return f.atMost > 0 && median(f.ratios()) > f.atMost }

func (f figure) verdict() string {
	switch {
	case f.atMost == 0:
		return ""
	case f.missed():
		return fmt.Sprintf("%.3g: **missed**", f.atMost)
	}
	return fmt.Sprintf("%.3g: met", f.atMost)
}

// number keeps three digits, or all that come before the point.
func number(v float64) string {
	if v == 0 || v == math.Trunc(v) {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'f', max(0, 2-int(math.Floor(math.Log10(math.Abs(v))))), 64)
}

// count puts a whole number, with its thousands marked, in place of a %s.
func count(format string, n int) string {
	return fmt.Sprintf(format, message.NewPrinter(language.English).Sprint(n))
}

func spread(values []float64) string {
	if len(values) == 1 {
		return number(values[0])
	}
	return fmt.Sprintf("%s (%s to %s)", number(median(values)), number(slices.Min(values)), number(slices.Max(values)))
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// each returns what change makes of each round's value.
func each(values []float64, change func(round int, v float64) float64) []float64 {
	changed := make([]float64, len(values))
	for round, v := range values {
		changed[round] = change(round, v)
	}
	return changed
}
