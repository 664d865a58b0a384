package telemetry_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/telemetry"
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
