package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

func TestAnUnlistedBuiltinIsShownWhenNamedAndAlwaysAnswers(t *testing.T) {
	registry := process.NewRegistry()
	for _, spec := range []process.Spec{{Name: "demo.Core"}, {Name: "demo.Rare", Unlisted: true, Show: func(result json.RawMessage) json.RawMessage {
		return json.RawMessage(`{"content":[{"type":"text","text":"got ` + string(result) + `"}]}`)
	}}} {
		if err := process.Register(registry, spec, func(context.Context, struct{}) (int, error) { return 7, nil }); err != nil {
			t.Fatal(err)
		}
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)
	cat := NewCatalog(pl)
	for pattern, listed := range map[string]bool{"demo.*": false, "demo.rare": true, "demo.Ra*": true} {
		scopes, err := process.ParseScopes("process:demo.*", "process:"+pattern)
		if err != nil {
			t.Fatal(err)
		}
		caller := process.Caller{Identity: &process.Identity{Scopes: scopes}}
		list, err := cat.ListTools(t.Context(), caller, "")
		if err != nil || strings.Contains(string(list), "demo__Rare") != listed || !strings.Contains(string(list), "demo__Core") {
			t.Errorf("%s lists %s, %v", pattern, list, err)
		}
		if got, err := cat.CallTool(t.Context(), caller, "", "demo__Rare", nil); !strings.Contains(string(got), "got 7") {
			t.Errorf("%s: got %s, %v", pattern, got, err)
		}
		functions := cat.Functions(t.Context(), []string{"demo.*", pattern})
		if text, _ := functions[len(functions)-1].Text([]byte("7")); (text == "got 7") != listed {
			t.Errorf("%s: an assistant's last tool gives %q", pattern, text)
		}
	}
}
