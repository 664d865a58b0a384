package telemetry_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/telemetry"
	"github.com/yaogate/yaogate/process"
)

func TestMistypedHeaderIsNotLogged(t *testing.T) {
	collect(t)
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "Authorization: Bearer hunter2")
	var log bytes.Buffer
	tel := telemetry.New(slog.New(slog.NewTextHandler(&log, nil)), "dev")
	if err := tel.StartTraces(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	defer tel.Close()
	if out := log.String(); strings.Contains(out, "hunter2") || !strings.Contains(out, "name=value") {
		t.Errorf("the log: %q", out)
	}
}

func TestAStalledCollectorHoldsUpNeitherCallsNorTheStop(t *testing.T) {
	release := make(chan struct{})
	collector := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer collector.Close()
	defer close(release)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
	file, err := os.Create(filepath.Join(t.TempDir(), "log")) // the exporter writes too, whenever it fails
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	log := slog.New(slog.NewTextHandler(file, nil))
	pl, counts := process.NewPipeline(log, 1<<10), telemetry.New(log, "dev")
	if err := counts.StartTraces(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	pl.Observer = counts
	for range 2048 + 512 + 1 { // the queue, the batch that is stuck, and one more
		_, _ = pl.Call(t.Context(), process.Request{Caller: process.AppCaller("a", "http"), Name: "a.B"})
	}
	err = counts.Close()
	if logged, _ := os.ReadFile(file.Name()); err != nil || !bytes.Contains(logged, []byte("could not be sent")) {
		t.Errorf("got %v, and the log %s", err, logged)
	}
}
