package mcp

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// mergeWait is how long a list of all servers waits for a slow one.
const mergeWait = 2 * time.Second

// lists gives the member of each list's result, and what identifies an item.
var lists = map[string]struct{ member, key string }{
	ListResources: {"resources", "uri"},
	ListTemplates: {"resourceTemplates", "uriTemplate"},
	ListPrompts:   {"prompts", "name"},
}

// An inquiry is one admitted request, which may take calls to several servers.
type inquiry struct {
	*toolset
	pipeline *process.Pipeline
	caller   process.Caller
}

func (cat *Catalog) inquire(ctx context.Context, c process.Caller, server string) (inquiry, error) {
	set, err := cat.admit(ctx, c, server)
	charged := *c.Identity
	charged.Admit, c.Identity = nil, &charged
	return inquiry{set, cat.pipeline, c}, cat.refuse(ctx, c, server, "", err)
}

func (q inquiry) call(ctx context.Context, p *provider, method string, params json.RawMessage) (json.RawMessage, error) {
	res, err := q.pipeline.Call(ctx, request(ctx, q.caller, p.methods[method].Name, params))
	if err == nil && res.JSON[0] != '{' {
		return nil, process.Errorf(process.Internal, "the server %s did not answer %s with an object", p.id, method)
	}
	return res.JSON, err
}

// An item is an entry of one server's list.
type item struct {
	from *provider
	// key identifies it to the caller, and own to its server.
	key, own string
	json     json.RawMessage
}

// items returns one of the lists. A merged one leaves out a server that fails or
// is slow, and of items with one key keeps the first.
func (q inquiry) items(ctx context.Context, method string) ([]item, error) {
	if q.merged {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, mergeWait)
		defer cancel()
	}
	providers := q.answering(q.caller, method)
	each, failures := make([][]item, len(providers)), make([]error, len(providers))
	var wg sync.WaitGroup
	for i, p := range providers {
		wg.Go(func() { each[i], failures[i] = q.itemsOf(ctx, p, method) })
	}
	wg.Wait()
	if err := q.caller.Ended(); err != nil {
		return nil, err // it ended meanwhile, which left servers out
	}
	if !q.merged && len(providers) > 0 {
		return each[0], failures[0]
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(each...), func(it item) (repeated bool) {
		repeated, seen[it.key] = seen[it.key], true
		return repeated
	}), nil
}

func (q inquiry) itemsOf(ctx context.Context, p *provider, method string) (items []item, err error) {
	result, err := q.call(ctx, p, method, nil)
	var own []*process.Tool
	for _, raw := range process.SplitArgs(rawjson.Find(result, lists[method].member)) {
		key := rawjson.Text(rawjson.Find(raw, lists[method].key))
		items, own = append(items, item{p, key, key, raw}), append(own, &process.Tool{Server: p.id, Name: key})
	}
	if q.merged && method == ListPrompts {
		for i, name := range toolNames(own, true) {
			items[i].key, items[i].json = name, rawjson.Parse(items[i].json).With("name", rawjson.Quote(name)).Encode()
		}
	}
	return items, err
}

func encodeItems(items []item) json.RawMessage {
	values := make([]json.RawMessage, len(items))
	for i, it := range items {
		values[i] = it.json
	}
	return process.JoinArgs(values...)
}

// ListResources returns a JSON array of resources. As in Yao, it holds the app's
// own templates too, which unlike an upstream's have a uri.
func (cat *Catalog) ListResources(ctx context.Context, c process.Caller, server string) (json.RawMessage, error) {
	q, err := cat.inquire(ctx, c, server)
	if err != nil {
		return nil, err
	}
	resources, templates, err := q.resources(ctx)
	if err != nil {
		return nil, err
	}
	templates = slices.DeleteFunc(templates, func(it item) bool { return rawjson.Find(it.json, "uri") == nil })
	return encodeItems(append(resources, templates...)), nil
}

func (q inquiry) resources(ctx context.Context) (resources, templates []item, err error) {
	var wg sync.WaitGroup
	wg.Go(func() { templates, _ = q.items(ctx, ListTemplates) }) // many servers have resources and refuse this
	resources, err = q.items(ctx, ListResources)
	wg.Wait()
	return resources, templates, err
}
