package code

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/internal/typings"
	"github.com/yaogate/yaogate/process"
)

const (
	maxQuery                 = 1000
	defaultLimit, maxLimit   = 8, 50
	maxDescription, maxTypes = 2 << 10, 12 << 10
	maxMatchBytes            = 32 << 10
	maxGroups                = 200
)

type searchInput struct {
	Query  string `json:"query,omitzero" jsonschema:"keywords, or a tool's name"`
	Limit  int    `json:"limit,omitzero" jsonschema:"how many matches to return: 8 by default, at most 50"`
	Offset int    `json:"offset,omitzero" jsonschema:"how many to skip"`
}

type searchOutput struct {
	Matches []match        `json:"matches"`
	Total   int            `json:"total"`
	Groups  map[string]int `json:"groups,omitzero" jsonschema:"the number of tools under each prefix, if there is no query or no match"`
	Note    string         `json:"note,omitzero"`
}

type match struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	Signature   string `json:"signature"`
}

// A searcher keeps the index of the registry that was last searched.
type searcher struct {
	mu       sync.Mutex
	registry *process.Registry
	entries  []*entry
}

func (s *searcher) index(r *process.Registry) []*entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.registry != r {
		s.registry, s.entries = r, nil
		for _, p := range r.All() {
			if !strings.HasPrefix(p.Name, "code.") {
				s.entries = append(s.entries, newEntry(p))
			}
		}
	}
	return s.entries
}

func (s *searcher) search(ctx context.Context, in searchInput) (out searchOutput, err error) {
	if len(in.Query) > maxQuery || in.Limit < 0 || in.Offset < 0 {
		return out, process.Errorf(process.InvalidArgument, "the query may have %d bytes at most, and limit and offset must not be negative", maxQuery)
	}
	if in.Limit == 0 {
		in.Limit = defaultLimit
	}
	call := process.CallFrom(ctx)
	call.Pipeline().Await(ctx, "*")
	caller := call.Caller.AsSent()
	usable := slices.DeleteFunc(slices.Clone(s.index(call.Pipeline().Registry())), func(e *entry) bool { return !caller.MayRun(e.process) })
	found, terms := usable, words(in.Query)
	if len(terms) > 0 {
		found = rank(usable, strings.TrimSpace(in.Query), terms)
	}
	out.Total, found = len(found), found[min(in.Offset, len(found)):]
	room := maxMatchBytes
	for _, e := range found[:min(len(found), in.Limit, maxLimit)] {
		m := match{e.name, shorten(e.process.Doc, maxDescription), shorten(typings.Signature(e.process, ""), maxTypes)}
		if room -= len(m.Name) + len(m.Description) + len(m.Signature); room < 0 {
			break
		}
		out.Matches = append(out.Matches, m)
	}
	if out.Total == 0 {
		out.Note = "Nothing that you may call matches: try other words, or the name of a group."
	} else if more := len(found) - len(out.Matches); more > 0 {
		out.Note = fmt.Sprintf("%d more: narrow the query, or pass offset %d.", more, in.Offset+len(out.Matches))
	}
	if out.Total == 0 || len(terms) == 0 {
		out.Groups = groups(usable)
	}
	return out, nil
}

// groups counts entries by all of their name but its last segment.
func groups(entries []*entry) map[string]int {
	counts := map[string]int{}
	for _, e := range entries {
		counts[e.name[:max(0, strings.LastIndexByte(e.name, '.'))]]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts))[min(len(counts), maxGroups):] {
		counts["(others)"] += counts[name]
		delete(counts, name)
	}
	return counts
}
