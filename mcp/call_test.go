package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

// The catalog must call malformed exactly what the pipeline does, and wrap
// whatever else comes back as valid JSON.
func FuzzCallTool(f *testing.F) {
	nested := func(n int) string { return `{"a":` + strings.Repeat("[", n) + strings.Repeat("]", n) + "}" }
	for _, seed := range []string{
		``, `{}`, `{"a":"\ud800<\n"}`, `{"a":1,"a":2}`, `{},{}`, `{} x`, "\uFEFF{\n}", "{\"\xff\":1}", `{"a":1e999}`, `"s"`,
		nested(process.MaxDepth), nested(process.MaxDepth + 1),
	} {
		f.Add([]byte(seed))
	}
	ran := false
	tool := &process.Tool{Server: "s", Name: "Echo"}
	p, err := process.New(process.Spec{Name: tool.ProcessName(), Tool: tool, Output: []byte(`{"type":"object"}`)},
		func(_ context.Context, call *process.Call) (process.Result, error) {
			ran = true
			if len(call.Args)%2 == 0 {
				return process.Result{}, process.Errorf(process.InvalidArgument, "%s", call.Args)
			}
			return process.Result{JSON: process.SplitArgs(call.Args)[0]}, nil
		})
	registry := process.NewRegistry()
	if err != nil || registry.Add(p) != nil {
		f.Fatal("cannot register the tool:", err)
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)
	cat, caller := NewCatalog(pl), process.Caller{Identity: &process.Identity{}, App: true}

	f.Fuzz(func(t *testing.T, args []byte) {
		ran = false
		res, err := cat.CallTool(t.Context(), caller, "s", "Echo", args)
		if ran && !json.Valid(res) || !ran && process.CodeOf(err) != process.InvalidArgument {
			t.Errorf("%q (ran: %v) gave %s, %v", args, ran, res, err)
		}
	})
}
