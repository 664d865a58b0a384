package server

import (
	"context"

	"github.com/yaogate/yaogate/internal/telemetry"
	"github.com/yaogate/yaogate/process"
)

// openTelemetry comes before the parts that add their own metrics.
func (s *Server) openTelemetry(ctx context.Context) error {
	t, calls := telemetry.New(s.log, Version()), process.NewCapacity(s.cfg.MaxCalls)
	s.telemetry, s.pipeline.Observer, s.pipeline.Capacity = t, t, calls
	t.Number("yaogate_calls_admitted", "Calls in flight that count towards --max-calls.", calls.Taken)
	t.Number("yaogate_calls_limit", "The setting --max-calls.", func() int { return s.cfg.MaxCalls })
	t.Add(telemetry.Reading{
		Name: "yaogate_calls_shed_total", Help: "Calls refused for overload.", Label: "limit",
		Read: func(context.Context) (map[string]int, error) {
			return map[string]int{"calls": int(calls.Shed()), "scripts": int(s.engine.Calls().Shed())}, nil
		},
	})
	t.Number("yaogate_script_calls_in_flight", "Script calls in flight, at any depth.", func() int { return s.engine.Calls().Taken() })
	t.Number("yaogate_script_workers", "Script workers that are running.", func() int { return s.engine.Workers() })
	if s.serving {
		if err := t.StartTraces(ctx, s.db.Replica()); err != nil {
			return err
		}
		s.onClose(t.Close)
	}
	return t.Register(s.builtins)
}
