package mcp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
)

// Watch returns a function that calls changed with "tools", "resources" or
// "prompts" whenever that list changes for c, from now until ctx ends.
func (cat *Catalog) Watch(c process.Caller, server string) func(ctx context.Context, changed func(list string)) {
	last := cat.view()
	return func(ctx context.Context, changed func(string)) {
		for {
			select {
			case <-ctx.Done():
				return
			case <-last.registry.Replaced():
			}
			before := last.toolset(server).versions(c)
			last = cat.view()
			for list, version := range last.toolset(server).versions(c) {
				if version != before[list] {
					changed(list)
				}
			}
		}
	}
}

func (s *toolset) versions(c process.Caller) map[string]uint64 {
	var tools uint64
	for _, t := range s.usable(c) {
		tools += t.version
	}
	of := func(method string) (sum uint64) {
		for _, p := range s.answering(c, method) {
			if list := p.methods[method]; list.Tool.Extra != nil {
				sum += checksum(append([]byte(list.Name), list.Tool.Extra...))
			} else {
				sum += checksum(fmt.Appendf(nil, "%p", list))
			}
		}
		return sum
	}
	return map[string]uint64{"tools": tools, "resources": of(ListResources) + of(ListTemplates), "prompts": of(ListPrompts)}
}

type resourceKey struct{ server, uri string }

type subscribers struct {
	mu sync.Mutex
	to map[resourceKey]map[*func()]bool
}

// Subscribe has updated called, which must not block, for each update to a
// resource that c may read, until stop is called.
func (cat *Catalog) Subscribe(ctx context.Context, c process.Caller, server, uri string, updated func()) (stop func(), err error) {
	q, err := cat.inquire(ctx, c, server)
	if err != nil {
		return nil, err
	}
	p, err := q.resourceOwner(ctx, ReadResource, uri)
	if err != nil {
		return nil, err
	}
	stop = cat.subscribers.add(resourceKey{serverKey(p.id), uri}, &updated)
	if p.methods[Subscribe] != nil {
		if _, err := q.call(ctx, p, Subscribe, rawjson.One("uri", rawjson.Quote(uri))); err != nil {
			stop()
			return nil, err
		}
	}
	return stop, nil
}

func (s *subscribers) add(key resourceKey, updated *func()) (remove func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to[key] == nil {
		s.to[key] = map[*func()]bool{}
	}
	s.to[key][updated] = true
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if delete(s.to[key], updated); len(s.to[key]) == 0 {
			delete(s.to, key)
		}
	}
}

// ResourceUpdated tells the clients that subscribed to a resource of server.
func (cat *Catalog) ResourceUpdated(server, uri string) {
	s := &cat.subscribers
	s.mu.Lock()
	all := slices.Collect(maps.Keys(s.to[resourceKey{serverKey(server), uri}]))
	s.mu.Unlock()
	for _, updated := range all {
		(*updated)()
	}
}
