package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/process"
)

// A fading token ends once it has been looked at a number of times.
type fading struct {
	context.Context
	end   context.CancelCauseFunc
	looks atomic.Int64
}

func (f *fading) Err() error {
	if f.looks.Add(-1) < 0 {
		f.end(process.Errorf(process.Unauthenticated, "the token was revoked"))
	}
	return f.Context.Err()
}

func TestAListIsWholeOrRefusedWheneverItsTokenEnds(t *testing.T) {
	registry := process.NewRegistry()
	for _, spec := range []process.Spec{
		{Name: "demo.First"}, {Name: "demo.Last"},
		{Name: "mcp.docs.resources.List", Tool: &process.Tool{Server: "docs", Name: "resources.List", Method: ListResources}},
	} {
		if err := process.Register(registry, spec, func(context.Context, struct{}) (json.RawMessage, error) {
			return json.RawMessage(`{"resources":[{"uri":"docs://Last"}]}`), nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)
	cat := NewCatalog(pl)
	scopes, err := process.ParseScopes("process:demo.*", "grpc:mcp")
	if err != nil {
		t.Fatal(err)
	}
	for name, list := range map[string]func(context.Context, process.Caller, string) (json.RawMessage, error){
		"tools": cat.ListTools, "resources": cat.ListResources,
	} {
		for looks, lasted := int64(0), false; !lasted; looks++ {
			var life fading
			life.Context, life.end = context.WithCancelCause(t.Context())
			life.looks.Store(looks)
			got, err := list(t.Context(), process.Caller{Identity: &process.Identity{Scopes: scopes, Life: &life}}, "")
			if process.CodeOf(err) != process.Unauthenticated && !strings.Contains(string(got), "Last") {
				t.Errorf("%s, after %d looks: got %s, %v", name, looks, got, err)
			}
			lasted = life.Context.Err() == nil
		}
	}
}
