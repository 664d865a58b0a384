package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

func TestServersMerge(t *testing.T) {
	t.Parallel()
	registry := process.NewRegistry()
	for server, lists := range map[string]string{
		"a":      `{"resources":[{"uri":"x://both"}],"resourceTemplates":[{"uriTemplate":"x://t/{id}"}],"prompts":[{"name":"p","n":9007199254740993}]}`,
		"b":      `{"resources":[{"uri":"x://both"},{"uri":"x://t/listed"},{"uri":"y://b"}],"prompts":[{"name":"with space"}]}`,
		"broken": `7`,
		"slow":   ``,
	} {
		for _, method := range []string{ListResources, ListTemplates, ReadResource, ListPrompts, GetPrompt, Complete} {
			p, err := process.New(MethodSpec(server, method), func(ctx context.Context, call *process.Call) (process.Result, error) {
				switch {
				case lists == "":
					<-ctx.Done()
					return process.Result{}, ctx.Err()
				case strings.HasSuffix(method, "/list"):
					return process.Result{JSON: []byte(lists)}, nil
				}
				return process.Result{JSON: rawjson.One(server, call.Args)}, nil
			})
			if err != nil || registry.Add(p) != nil {
				t.Fatal("cannot register:", err)
			}
		}
	}
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
	pl.Swap(registry)
	cat := NewCatalog(pl)
	hashed := toolNames([]*process.Tool{{Server: "b", Name: "with space"}}, true)[0]

	for _, tt := range []struct{ scope, server, method, params, want string }{
		{"grpc:mcp", "", ListResources, ``, `{"resources":[{"uri":"x://both"},{"uri":"x://t/listed"},{"uri":"y://b"}]}`},
		{"grpc:mcp", "", ListPrompts, ``, `{"prompts":[{"name":"a__p","n":9007199254740993},{"name":"` + hashed + `"}]}`},
		{"grpc:mcp", "b", ListPrompts, ``, `{"prompts":[{"name":"with space"}]}`},
		{"grpc:mcp", "broken", ListPrompts, ``, `did not answer prompts/list`},
		{"grpc:mcp", "", ReadResource, `{"uri":"x://both"}`, `{"a":[{"uri":"x://both"}]}`},
		{"grpc:mcp", "", ReadResource, `{"uri":"x://t/7"}`, `{"a":`},
		{"grpc:mcp", "", ReadResource, `{"uri":"x://t/listed"}`, `{"b":`},
		{"grpc:mcp", "", ReadResource, `{"uri":"y://linked"}`, `{"b":`},
		{"grpc:mcp", "", ReadResource, `{"uri":"z://"}`, `no MCP resource`},
		{"grpc:mcp", "", GetPrompt, `{"name":"` + hashed + `"}`, `{"b":[{"name":"with space"}]}`},
		{"grpc:mcp", "", Complete, `{"ref":{"name":"a__p"},"argument":{}}`, `{"a":[{"ref":{"name":"p"},"argument":{}}]}`},
		{"grpc:mcp", "", Complete, `{"ref":{"uri":"x://t/{id}"},"argument":{}}`, `{"a":`},
		{"process:mcp.b.*", "", ReadResource, `{"uri":"x://both"}`, `{"b":`},
		{"process:mcp.b.*", "", GetPrompt, `{"name":"a__p"}`, `no prompt named`},
		{"process:mcp.b.*", "a", ListPrompts, ``, `no MCP server`},
		{"process:mcp.b.prompts.*", "b", ListResources, ``, `{"resources":[]}`},
		{"process:mcp.b.prompts.*", "b", ReadResource, `{"uri":"y://b"}`, `no MCP resource`},
	} {
		t.Run(tt.method, func(t *testing.T) {
			t.Parallel()
			scopes, _ := process.ParseScopes(tt.scope)
			charged := 0
			c := process.Caller{Identity: &process.Identity{Scopes: scopes, Admit: func() error { charged++; return nil }}}
			got, err := cat.Answer(t.Context(), c, tt.server, tt.method, json.RawMessage(tt.params))
			if err != nil {
				got = []byte(err.Error())
			}
			if !strings.Contains(string(got), tt.want) || charged != 1 {
				t.Errorf("%+v: got %s, charged %d times", tt, got, charged)
			}
		})
	}
}
