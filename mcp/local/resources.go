package local

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/process"
)

type listedResource struct {
	URI         string `json:"uri"`
	Name        string `json:"name"`
	Title       string `json:"title,omitzero"`
	Description string `json:"description,omitzero"`
	MimeType    string `json:"mimeType,omitzero"`
}

// A listedTemplate keeps its uri, under which Yao's RPC lists it.
type listedTemplate struct {
	URITemplate string `json:"uriTemplate"`
	listedResource
}

type resource struct {
	listedResource
	Args       []json.RawMessage `json:"x-process-args"`
	Complete   completers        `json:"x-complete"`
	Parameters app.Ignored       `json:"parameters"`

	target   string
	template mcp.Template
}

func (ld *loader) addResources(targets map[string]string) []*resource {
	var fixed, templated []*resource
	var resources []listedResource
	var templates []listedTemplate
	owners := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		ld.expect("resources", name, targets[name])
		r := &resource{target: targets[name]}
		doc := ld.read("resources", name, "resources/"+name+".res.yao", r)
		switch {
		case doc == nil:
			continue
		case r.URI == "":
			ld.broken(doc, "/uri", `a resource needs a uri, such as "shop://orders/{id}"`)
		case owners[r.URI] != "":
			ld.broken(doc, "/uri", "the resource %s has this uri too: change one of them", owners[r.URI])
		}
		ld.checkCompleters(doc, r.Complete)
		if r.Name, r.template, owners[r.URI] = name, mcp.ParseTemplate(r.URI), name; r.Args == nil {
			r.Args = []json.RawMessage{rawjson.Quote(":uri")}
		}
		if strings.Contains(r.URI, "{") {
			templated, templates = append(templated, r), append(templates, listedTemplate{r.URI, r.listedResource})
		} else {
			fixed, resources = append(fixed, r), append(resources, r.listedResource)
		}
	}
	// The longest comes first, or a://b would answer for a://b?c=d.
	slices.SortStableFunc(fixed, func(a, b *resource) int { return len(b.URI) - len(a.URI) })
	all := slices.Concat(fixed, templated)
	if len(all) == 0 {
		return nil
	}
	addList(ld, mcp.ListResources, "resources", resources)
	addList(ld, mcp.ListTemplates, "resourceTemplates", templates)
	addMethod(ld, mcp.ReadResource, nil, func(ctx context.Context, in struct{ URI string }) (any, error) {
		for _, r := range all {
			if variables := r.template.Match(in.URI); variables != nil {
				return r.read(ctx, in.URI, variables)
			}
		}
		return nil, mcp.NoResource(in.URI)
	})
	return all
}

func (r *resource) read(ctx context.Context, uri string, variables map[string]string) (any, error) {
	address, _, _ := strings.Cut(uri, "#")
	_, rawQuery, _ := strings.Cut(address, "?")
	pairs, _ := url.ParseQuery(rawQuery) // it keeps the pairs that are well formed
	query := map[string]string{}
	for name := range pairs {
		query[name] = pairs.Get(name)
	}
	params := maps.Clone(query)
	maps.Copy(params, variables)
	res, err := run(ctx, r.target, bind(r.Args, map[string]json.RawMessage{
		":uri": rawjson.Quote(uri), "$uri": encode(variables), "$query": encode(query), "$params": encode(params),
	})...)
	if err != nil {
		return nil, err
	}
	if result, err := mcp.Verbatim(res.JSON, "contents"); result != nil || err != nil {
		return result, err
	}
	member, mimeType := "text", "application/json"
	if res.Bytes {
		member, mimeType = "blob", "application/octet-stream"
	} else if res.JSON[0] == '"' {
		mimeType = "text/plain"
	}
	contents := rawjson.Object{}.With("uri", rawjson.Quote(uri)).With("mimeType", rawjson.Quote(cmp.Or(r.MimeType, mimeType))).With(member, rawjson.AsText(res.JSON))
	return rawjson.One("contents", process.JoinArgs(contents.Encode())), nil
}

func encode(values map[string]string) json.RawMessage {
	out, _ := process.Marshal(values) // strings always encode
	return out
}
