package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	beginMark = "<!-- make bench writes from here -->\n"
	endMark   = "<!-- to here -->"
	chartFile = "performance.svg"
)

// publish replaces the figures in page, and the chart beside it.
func publish(page, conditions string, sheets []*sheet) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(text), beginMark)
	_, after, found := strings.Cut(rest, endMark)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", page, beginMark, endMark)
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s%s\n%s\n\n![Server CPU per call, as a multiple of each peer's](%s)\n\n", before, beginMark, conditions, chartFile)
	for _, s := range sheets {
		s.writeTable(&out)
	}
	out.WriteString(endMark + after)
	if err := os.WriteFile(filepath.Join(filepath.Dir(page), chartFile), chart(sheets), 0o644); err != nil {
		return err
	}
	return os.WriteFile(page, out.Bytes(), 0o644)
}

// conditions names the machine and the options of a run.
func (b *bench) conditions() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, the processor goes unnamed
	_, model, _ := strings.Cut(string(info), "model name\t: ")
	model, _, _ = strings.Cut(model, "\n")
	return fmt.Sprintf("On %d cores (%s), %s/%s, %s; %d callers; rounds: %d of %v.",
		runtime.NumCPU(), model, runtime.GOOS, runtime.GOARCH, runtime.Version(), b.callers, b.rounds, b.duration)
}

// chart draws each CPU ratio against another server, on a logarithmic axis from 0.01 to 100.
func chart(sheets []*sheet) []byte {
	const width, centre, decade, top, row = 900, 630, 110, 56, 22
	x := func(ratio float64) float64 { return centre + decade*min(max(math.Log10(ratio), -2), 2) }
	var bars strings.Builder
	y := top
	for _, s := range sheets {
		for _, f := range s.figures {
			if f.unit != cpuUnit || !isPeer(f.peer) {
				continue
			}
			ratio, colour := median(f.ratios()), "#3b78b5"
			if f.missed() {
				colour = "#c8553d"
			}
			fmt.Fprintf(&bars, `<text x="350" y="%d" text-anchor="end">%s, against %s</text>`, y+13, html.EscapeString(strings.ReplaceAll(f.name, "`", "")), f.peer)
			fmt.Fprintf(&bars, `<text x="400" y="%d" text-anchor="end" font-weight="bold">%.2f</text>`, y+13, ratio)
			fmt.Fprintf(&bars, `<rect x="%.1f" y="%d" width="%.1f" height="14" fill="%s"/>`, min(x(ratio), centre), y+2, math.Abs(x(ratio)-centre), colour)
			if f.atMost > 0 {
				fmt.Fprintf(&bars, `<path d="M%.1f %dv18" stroke="#000" stroke-width="2"/>`, x(f.atMost), y)
			}
			bars.WriteByte('\n')
			y += row
		}
	}
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%d" y="22" text-anchor="middle" font-size="14">Server CPU per call, as a multiple of the peer's. Left is cheaper; a black mark is the target, and red missed it.</text>
`, width, y+10, width/2)
	for _, ratio := range []float64{0.01, 0.1, 1, 10, 100} {
		svg = fmt.Appendf(svg, `<path d="M%.0f %dV%d" stroke="#ccc"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle">%[5]g×</text>`+"\n", x(ratio), top-4, y, top-8, ratio)
	}
	return append(svg, bars.String()+"</svg>\n"...)
}

// isPeer tells another server from another size of the same work.
func isPeer(name string) bool {
	return name == floorName || name == nodeName || name == sdkName || name == proxyName || name == litellmName
}
