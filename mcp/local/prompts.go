package local

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

type listedPrompt struct {
	Name        string     `json:"name"`
	Title       string     `json:"title,omitzero"`
	Description string     `json:"description,omitzero"`
	Arguments   []argument `json:"arguments,omitzero"`
}

type argument struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	Required    bool   `json:"required,omitzero"`
}

type prompt struct {
	listedPrompt
	Template string     `json:"template"`
	Complete completers `json:"x-complete"`

	target string
}

type getParams struct {
	Name      string
	Arguments json.RawMessage
}

func (ld *loader) addPrompts(targets map[string]string) map[string]*prompt {
	all := map[string]*prompt{}
	var listed []listedPrompt
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		p := &prompt{target: targets[name]}
		doc := ld.read("prompts", name, "prompts/"+name+".pmt.yao", p)
		if doc == nil {
			continue
		}
		if p.Name = name; p.Template == "" {
			ld.expect("prompts", name, p.target)
		}
		ld.checkCompleters(doc, p.Complete)
		all[name], listed = p, append(listed, p.listedPrompt)
	}
	if len(all) == 0 {
		return nil
	}
	addList(ld, mcp.ListPrompts, "prompts", listed)
	addMethod(ld, mcp.GetPrompt, nil, func(ctx context.Context, in getParams) (any, error) {
		if p := all[in.Name]; p != nil {
			return p.get(ctx, rawjson.Parse(in.Arguments))
		}
		return nil, mcp.NoPrompt(in.Name)
	})
	return all
}

var placeholder = regexp.MustCompile(`\{\{\s*([^\s{}]+)\s*\}\}`)

func (p *prompt) get(ctx context.Context, given rawjson.Object) (any, error) {
	for _, a := range p.Arguments {
		if a.Required && given.Get(a.Name) == nil {
			return nil, process.Errorf(process.InvalidArgument, "the prompt %s needs the argument %q", p.Name, a.Name)
		}
	}
	text := rawjson.Quote(placeholder.ReplaceAllStringFunc(p.Template, func(written string) string {
		name := placeholder.FindStringSubmatch(written)[1]
		if value := given.Get(name); value != nil {
			return rawjson.Text(rawjson.AsText(value))
		}
		if slices.ContainsFunc(p.Arguments, func(a argument) bool { return a.Name == name }) {
			return ""
		}
		return written
	}))
	if p.Template == "" {
		res, err := run(ctx, p.target, given.Encode())
		if err != nil {
			return nil, err
		}
		if result, err := mcp.Verbatim(res.JSON, "messages"); result != nil || err != nil {
			return result, err
		}
		text = rawjson.AsText(res.JSON)
	}
	message := map[string]any{"role": "user", "content": map[string]any{"type": "text", "text": text}}
	return map[string]any{"description": p.Description, "messages": []any{message}}, nil
}
