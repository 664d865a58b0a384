package telemetry

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/yaogate/yaogate/process"
)

// flushTimeout is how long a collector that is down may delay the gateway's stop.
const flushTimeout = 3 * time.Second

type traces struct {
	provider *sdk.TracerProvider
	tracer   trace.Tracer
}

// sdkLog keeps only the SDK's own words, as its errors and values quote headers and URLs.
type sdkLog struct{ log *slog.Logger }

func (l sdkLog) Error(_ error, step string, _ ...any) {
	l.log.Warn("traces: correct the OTEL_ variables; headers are written as name=value,name=value", "failed", step)
}
func (sdkLog) Init(logr.RuntimeInfo)            {}
func (sdkLog) Enabled(int) bool                 { return false }
func (sdkLog) Info(int, string, ...any)         {}
func (l sdkLog) WithValues(...any) logr.LogSink { return l }
func (l sdkLog) WithName(string) logr.LogSink   { return l }

// StartTraces turns traces on if the environment, which the SDK reads for itself,
// names a collector. It comes before the first call.
func (t *Telemetry) StartTraces(ctx context.Context, instance string) error {
	otlp := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	if otlp("ENDPOINT") == "" || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return nil
	}
	if otlp("PROTOCOL") == "grpc" {
		t.log.Warn("traces are off, as they are sent only over HTTP: set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf, and the endpoint to the collector's HTTP port, usually 4318")
		return nil
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { t.log.Warn("traces: check the collector and the OTEL_ variables", "error", err) }))
	otel.SetLogger(logr.New(sdkLog{log: t.log}))
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return fmt.Errorf("start traces: check the OTEL_EXPORTER_OTLP_ variables: %w", err)
	}
	own := []attribute.KeyValue{attribute.String("service.name", "yaogate"), attribute.String("service.version", t.version)}
	if instance != "" {
		own = append(own, attribute.String("service.instance.id", instance))
	}
	// The variables come last, to win. One that is malformed leaves the rest in place.
	service, err := resource.New(ctx, resource.WithAttributes(own...), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		otel.Handle(err)
	}
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	t.traces = &traces{provider, provider.Tracer("github.com/yaogate/yaogate")}
	return nil
}

// Close sends the spans that are left. Losing them is no reason to fail.
func (t *Telemetry) Close() error {
	if t.traces != nil {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		if err := t.traces.provider.Shutdown(ctx); err != nil {
			t.log.Warn("the last spans could not be sent", "error", err)
		}
	}
	return nil
}

// start puts nothing in a span that a caller wrote: no arguments, and no name that was not found.
func (t *traces) start(call *process.Call) {
	name, kind := refused, trace.SpanKindServer
	if call.Process != nil {
		name = call.Process.Name
	}
	if call.Parent != nil || call.Origin.Process != "" {
		kind = trace.SpanKindInternal
	}
	var w3c propagation.TraceContext
	from, own := call.Caller.Trace, propagation.MapCarrier{}
	ctx := w3c.Extract(context.Background(), propagation.MapCarrier{"traceparent": from.Parent, "tracestate": from.State})
	ctx, span := t.tracer.Start(ctx, name, trace.WithSpanKind(kind), trace.WithTimestamp(call.Started))
	w3c.Inject(ctx, own)
	call.Span, call.Caller.Trace = span, process.Trace{Parent: own["traceparent"], State: own["tracestate"]}
}

// endSpan gives an error's code alone, as its message may quote arguments.
func endSpan(call *process.Call, failure *process.Error) {
	span := call.Span.(trace.Span)
	if span.IsRecording() {
		code := codeOf(failure).String()
		span.SetAttributes(
			attribute.String("yaogate.call_id", call.ID()), attribute.String("yaogate.door", call.Caller.Door),
			attribute.String("yaogate.token_id", call.Caller.TokenID), attribute.String("yaogate.code", code),
			attribute.Bool("yaogate.forwarded", call.Forwarded))
		if failure != nil {
			span.SetStatus(codes.Error, code)
		}
	}
	span.End()
}
