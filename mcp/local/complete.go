package local

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

// maxCompletions is MCP's limit on the values in one answer.
const maxCompletions = 100

// completers give each argument a list of values, or the name of a process that returns one.
type completers map[string]json.RawMessage

func (ld *loader) checkCompleters(doc *app.Document, all completers) {
	for name, source := range all {
		at := "/x-complete/" + pointerEscapes.Replace(name)
		if target := rawjson.Text(source); source[0] == '"' {
			ld.ExpectProcess(doc, at, target)
		} else if json.Unmarshal(source, new([]string)) != nil {
			ld.broken(doc, at, "%s must be a list of strings, or the name of a process that returns one", name)
		}
	}
}

type completeParams struct {
	Ref      struct{ Name, URI string }
	Argument struct{ Name, Value string }
	Context  struct{ Arguments map[string]string }
}

func (ld *loader) addCompletion(resources []*resource, prompts map[string]*prompt) {
	if len(resources)+len(prompts) == 0 {
		return
	}
	addMethod(ld, mcp.Complete, nil, func(ctx context.Context, in completeParams) (any, error) {
		var all completers
		if p := prompts[in.Ref.Name]; p != nil {
			all = p.Complete
		} else if i := slices.IndexFunc(resources, func(r *resource) bool { return r.URI == in.Ref.URI }); i >= 0 {
			all = resources[i].Complete
		}
		values, err := suggest(ctx, all[in.Argument.Name], in)
		shown := values[:min(len(values), maxCompletions)]
		return map[string]any{"completion": map[string]any{"values": shown, "total": len(values), "hasMore": len(shown) < len(values)}}, err
	})
}

func suggest(ctx context.Context, source json.RawMessage, in completeParams) (values []string, err error) {
	if source == nil || source[0] != '"' {
		_ = json.Unmarshal(source, &values) // checked at load; none gives no values
		typed := strings.ToLower(in.Argument.Value)
		return slices.DeleteFunc(values, func(v string) bool { return !strings.HasPrefix(strings.ToLower(v), typed) }), nil
	}
	target := rawjson.Text(source)
	res, err := run(ctx, target, rawjson.Quote(in.Argument.Value), encode(in.Context.Arguments))
	if err == nil && json.Unmarshal(res.JSON, &values) != nil {
		err = process.Errorf(process.Internal, "%s must return a list of strings to complete %s", target, in.Argument.Name)
	}
	return values, err
}
