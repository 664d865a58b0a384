package telemetry

import (
	"fmt"
	"strconv"
	"strings"
)

// A page is text in Prometheus' exposition format, version 0.0.4.
type page struct {
	strings.Builder
	name string // of the family being written
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// family starts a counter or a gauge, as its name says.
func (p *page) family(name, help string) {
	kind := "gauge"
	if strings.HasSuffix(name, "_total") {
		kind = "counter"
	}
	p.typedFamily(name, kind, help)
}

func (p *page) typedFamily(name, kind, help string) {
	p.name = name
	fmt.Fprintf(p, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, kind)
}

// sample takes labels as pairs of a name and a value.
func (p *page) sample(suffix string, value float64, labels ...string) {
	p.WriteString(p.name + suffix)
	for i, before := 0, "{"; i < len(labels); i, before = i+2, "," {
		p.WriteString(before + labels[i] + `="` + labelEscapes.Replace(strings.ToValidUTF8(labels[i+1], "\uFFFD")) + `"`)
	}
	if len(labels) > 0 {
		p.WriteByte('}')
	}
	p.WriteString(" " + number(value) + "\n")
}

func (p *page) single(name, help string, value float64) {
	p.family(name, help)
	p.sample("", value)
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
