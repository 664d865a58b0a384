package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/process"
)

var quiet = slog.New(slog.DiscardHandler)

func pipelineOf(t *testing.T, names ...string) *process.Pipeline {
	t.Helper()
	pl, r := process.NewPipeline(quiet, 1<<10), process.NewRegistry()
	for _, name := range names {
		p, _ := process.New(process.Spec{Name: name}, func(ctx context.Context, _ *process.Call) (process.Result, error) {
			process.TraceFrom(ctx).Inject(func(string, string) { t.Error("a trace is passed on while traces are off") })
			return process.Result{}, nil
		})
		if err := r.Add(p); err != nil {
			t.Fatal(err)
		}
	}
	pl.Swap(r)
	return pl
}

func TestNoAllocationWithTracesOff(t *testing.T) {
	pl, req := pipelineOf(t, "a.B"), process.Request{Caller: process.AppCaller("route:a", "http"), Name: "a.B"}
	req.Caller.Trace.Parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	call := func() {
		if _, err := pl.Call(context.Background(), req); err != nil {
			t.Fatal(err)
		}
	}
	bare := testing.AllocsPerRun(200, call)
	pl.Observer, pl.Capacity = New(quiet, "1"), process.NewCapacity(2)
	if observed := testing.AllocsPerRun(200, call); observed != bare {
		t.Errorf("a call takes %v allocations, and %v without telemetry", observed, bare)
	}
}

func TestCardinalityIsBounded(t *testing.T) {
	names := []string{"a.\"quoted\\\n"}
	for i := range 2 * maxCallRows {
		names = append(names, fmt.Sprint("a.P", i))
	}
	pl, counts := pipelineOf(t, names...), New(quiet, "1")
	pl.Observer = counts
	for _, name := range names {
		for _, name := range []string{name, "unknown." + name} {
			_, _ = pl.Call(t.Context(), process.Request{Caller: process.AppCaller("a", "http"), Name: name})
		}
	}
	text := counts.report(t.Context())
	for _, want := range []string{
		`yaogate_calls_total{process="a.\"quoted\\\n",door="http",code="OK"} 1`,
		`yaogate_calls_total{process="(other)",door="http",code="OK"} 302`,
		`yaogate_calls_total{process="(refused)",door="http",code="NotFound"} 601`,
		`yaogate_call_duration_seconds_bucket{process="(other)",door="http",le="+Inf"} 302`,
		`yaogate_calls_in_flight 0`,
	} {
		if !strings.Contains(text, "\n"+want+"\n") {
			t.Errorf("no line %s", want)
		}
	}
	if n := strings.Count(text, "\nyaogate_calls_total"); n != maxCallRows+1 {
		t.Errorf("there are %d rows", n)
	}
}

type freeLedger struct{}

func (freeLedger) Begin(context.Context, llm.Charge) (func(llm.Charge), error) {
	return func(llm.Charge) {}, nil
}

func TestLimitsOfConnectorsAndReadings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counts, began := New(quiet, "1"), time.Now()
		for i := range 101 {
			settle, _ := counts.Meter(freeLedger{}).Begin(t.Context(), llm.Charge{})
			settle(llm.Charge{Connector: fmt.Sprint("c", i), USD: 1})
		}
		counts.ByState("stuck", "", func(ctx context.Context) (map[string]int, error) { <-ctx.Done(); return nil, ctx.Err() })
		text := counts.report(t.Context())
		if !strings.Contains(text, `{connector="c99"} 1`) || !strings.Contains(text, `{connector="(other)"} 1`) || strings.Contains(text, "stuck") || time.Since(began) != 2*time.Second {
			t.Errorf("after %v:\n%s", time.Since(began), text)
		}
	})
}
