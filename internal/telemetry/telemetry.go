// Package telemetry measures the gateway's calls: it counts them for Prometheus,
// and makes OpenTelemetry spans of them.
package telemetry

import (
	"context"
	"log/slog"
	"sync/atomic"

	"github.com/yaogate/yaogate/process"
)

// Telemetry is the pipeline's Observer. With traces off, a call costs it no lock
// and no allocation.
type Telemetry struct {
	log      *slog.Logger
	version  string
	traces   *traces // nil when they are off
	inFlight atomic.Int64
	calls    table[callKey, callCounts]
	models   table[string, modelCounts]
	readings []Reading
}

// New returns telemetry with traces off.
func New(log *slog.Logger, version string) *Telemetry {
	return &Telemetry{log: log, version: version}
}

// Begin implements process.Observer.
func (t *Telemetry) Begin(call *process.Call) {
	t.inFlight.Add(1)
	if t.traces != nil {
		t.traces.start(call)
	}
}

// End implements process.Observer.
func (t *Telemetry) End(call *process.Call, failure *process.Error) {
	t.inFlight.Add(-1)
	// The replica where a call came in counts it, so that sums over replicas hold.
	if !call.Forwarded {
		t.count(call, failure)
	}
	if call.Span != nil {
		endSpan(call, failure)
	}
}

type metricsOutput struct {
	Text string `json:"text" jsonschema:"in Prometheus' text format"`
}

// Register adds system.Metrics to r.
func (t *Telemetry) Register(r *process.Registry) error {
	return process.Register(r, process.Spec{
		Name: "system.Metrics", ReadOnly: true, Doc: "Report this replica's metrics, as GET /metrics does.",
	}, func(ctx context.Context, _ struct{}) (metricsOutput, error) { return metricsOutput{t.report(ctx)}, nil })
}
