package mcp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// Answer returns the result of a method for resources, prompts or completion.
func (cat *Catalog) Answer(ctx context.Context, c process.Caller, server, method string, params json.RawMessage) (json.RawMessage, error) {
	q, err := cat.inquire(ctx, c, server)
	if err != nil {
		return nil, err
	}
	if list, ok := lists[method]; ok {
		items, err := q.items(ctx, method)
		return rawjson.One(list.member, encodeItems(items)), err
	}
	in := rawjson.Parse(params)
	var p *provider
	switch ref := rawjson.Parse(in.Get("ref")); {
	case method == ReadResource:
		p, err = q.resourceOwner(ctx, method, rawjson.Text(in.Get("uri")))
	case method == GetPrompt:
		p, err = q.promptOwner(ctx, method, in)
	case ref == nil:
		err = process.Errorf(process.InvalidArgument, "%s needs a ref to a prompt or a resource template", method)
	case ref.Get("uri") != nil:
		p, err = q.resourceOwner(ctx, method, rawjson.Text(ref.Get("uri")))
	default:
		p, err = q.promptOwner(ctx, method, ref)
		in = in.With("ref", ref.Encode())
	}
	switch {
	case method == Complete && process.CodeOf(err) == process.NotFound:
		// Completion is declared for all servers, also those that have none.
		return json.RawMessage(`{"completion":{"values":[]}}`), nil
	case err != nil:
		return nil, err
	}
	return q.call(ctx, p, method, in.Encode())
}

// ReadResource returns a JSON array of a resource's contents.
func (cat *Catalog) ReadResource(ctx context.Context, c process.Caller, server, uri string) (json.RawMessage, error) {
	result, err := cat.Answer(ctx, c, server, ReadResource, rawjson.One("uri", rawjson.Quote(uri)))
	return rawjson.Find(result, "contents"), err
}

// promptOwner finds the server of the prompt that in names, and changes that
// name to the server's own.
func (q inquiry) promptOwner(ctx context.Context, method string, in rawjson.Object) (*provider, error) {
	name := rawjson.Text(in.Get("name"))
	candidates := q.answering(q.caller, method)
	if !q.merged && len(candidates) > 0 {
		return candidates[0], nil
	}
	// The name alone does not tell whether it ends in a hash, so ask those that it could mean.
	q.toolset = &toolset{merged: true, providers: slices.DeleteFunc(candidates, func(p *provider) bool {
		prefix := sanitize(p.id) + separator
		return !strings.HasPrefix(name, prefix[:min(len(prefix), minServerPart)])
	})}
	items, _ := q.items(ctx, ListPrompts) // a merged list does not fail
	if i := slices.IndexFunc(items, func(it item) bool { return it.key == name }); i >= 0 {
		in.With("name", rawjson.Quote(items[i].own))
		return items[i].from, nil
	}
	for _, p := range q.providers {
		if own, ok := strings.CutPrefix(name, process.Segment(p.id)+separator); ok {
			in.With("name", rawjson.Quote(own))
			return p, nil
		}
	}
	return nil, NoPrompt(name)
}

// NoPrompt is the error for a name that no prompt has.
func NoPrompt(name string) error {
	return process.Errorf(process.NotFound, "no prompt named %q: list the prompts to see those that you may use", name)
}

// An index is what a server last listed, kept so that a read need not ask them all.
type index struct {
	uris, schemes map[string]bool
	templates     []Template
}

func scheme(uri string) string {
	scheme, _, _ := strings.Cut(uri, ":")
	return scheme
}

// resourceOwner finds the first server that lists uri, or else has a template
// for it, or else uses its scheme: a tool may link to what no list has.
func (q inquiry) resourceOwner(ctx context.Context, method, uri string) (*provider, error) {
	candidates := q.answering(q.caller, ReadResource)
	first := func(has func(*index) bool) int {
		return slices.IndexFunc(candidates, func(p *provider) bool { return has(p.index.Load()) })
	}
	listed := func() int {
		if i := first(func(x *index) bool { return x.uris[uri] }); i >= 0 {
			return i
		}
		return first(func(x *index) bool {
			return slices.ContainsFunc(x.templates, func(t Template) bool { return t.Match(uri) != nil })
		})
	}
	i := len(candidates) - 1
	if i > 0 {
		if first(func(x *index) bool { return x == nil }) >= 0 || listed() < 0 {
			q.reindex(ctx, candidates)
		}
		if i = listed(); i < 0 {
			i = first(func(x *index) bool { return x.schemes[scheme(uri)] })
		}
	}
	if i < 0 || !candidates[i].answers(q.caller, method) {
		return nil, NoResource(uri)
	}
	return candidates[i], nil
}

// NoResource is the error for a URI that nothing has.
func NoResource(uri string) error {
	return process.Errorf(process.NotFound, "no MCP resource has the URI %q: list the resources to see those that you may read", uri)
}

func (q inquiry) reindex(ctx context.Context, providers []*provider) {
	var wg sync.WaitGroup
	for _, p := range providers {
		wg.Go(func() {
			// Each is asked alone, since a merged list drops what another server has too.
			resources, templates, _ := inquiry{&toolset{merged: true, providers: []*provider{p}}, q.pipeline, q.caller}.resources(ctx)
			x := &index{uris: map[string]bool{}, schemes: map[string]bool{}}
			for _, it := range slices.Concat(resources, templates) {
				x.uris[it.key], x.schemes[scheme(it.key)] = true, true
			}
			for _, it := range templates {
				x.templates = append(x.templates, ParseTemplate(it.key))
			}
			if !p.index.CompareAndSwap(nil, x) && len(x.uris) > 0 {
				p.index.Store(x)
			}
		})
	}
	wg.Wait()
}
