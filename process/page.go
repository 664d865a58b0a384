package process

import "strings"

const (
	defaultPageSize = 100
	maxPageSize     = 1000
)

// ErrAfter answers a cursor that a list cannot have given.
var ErrAfter = Errorf(InvalidArgument, "after must be the next_after of an earlier page: leave it out for the first")

// Page is embedded in the input of every list.
type Page struct {
	Limit int    `json:"limit,omitzero" jsonschema:"most items to return: 100 by default, 1000 at most"`
	After string `json:"after,omitzero" jsonschema:"next_after of the previous page"`
}

// A pager is an input with a Page, which Typed checks, so that After is fit for a query.
type pager interface{ checkPage() error }

func (p Page) checkPage() error {
	if strings.ContainsRune(p.After, 0) {
		return ErrAfter
	}
	return nil
}

// Size returns how many items the page holds.
func (p Page) Size() int {
	if p.Limit <= 0 {
		return defaultPageSize
	}
	return min(p.Limit, maxPageSize)
}

// NextPage is embedded in the output of every list.
type NextPage struct {
	NextAfter string `json:"next_after,omitzero" jsonschema:"pass as after to get the next page; absent on the last one"`
}

// Cut ends a page. items are those after p.After, in order; there must be more
// than p.Size() of them if another page follows.
func Cut[T any](p Page, items []T, key func(T) string) ([]T, NextPage) {
	if size := p.Size(); len(items) > size {
		return items[:size], NextPage{NextAfter: key(items[size-1])}
	}
	return items, NextPage{}
}
