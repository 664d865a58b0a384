package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// A Filter is a WHERE clause that is put together. The zero value selects every row.
type Filter struct {
	where string
	// Args are those of the query, from $1.
	Args []any
}

// Where returns a filter of one condition, as And takes it.
func Where(condition string, args ...any) Filter { return Filter{}.And(condition, args...) }

// And returns a narrower filter, and leaves f as it is. Each ? in condition stands for
// the next of args, or else for the last again. Strings pass through Text.
func (f Filter) And(condition string, args ...any) Filter {
	f.Args = slices.Clip(f.Args)
	for _, arg := range args {
		if text, ok := arg.(string); ok {
			arg = Text(text)
		}
		f.Args = append(f.Args, arg)
		condition = strings.Replace(condition, "?", fmt.Sprint("$", len(f.Args)), 1)
	}
	joint := " AND "
	if f.where == "" {
		joint = " WHERE "
	}
	f.where += joint + strings.ReplaceAll(condition, "?", fmt.Sprint("$", len(f.Args)))
	return f
}

// Under keeps the rows whose column is subject, or a subject beneath it.
func (f Filter) Under(column, subject string) Filter {
	return f.And(`(`+column+` = ? OR substr(`+column+`, 1, length(?) + 1) = ? || '/')`, subject)
}

// OwnedBy is Identity.Owns in SQL.
func (f Filter) OwnedBy(c process.Caller, column string) Filter {
	if c.Scopes.Admin() {
		return f
	}
	return f.Under(column, c.Subject)
}

// SeenBy is Identity.Sees in SQL.
func (f Filter) SeenBy(c process.Caller, column string) Filter {
	if c.Scopes.Admin() {
		return f
	}
	return f.Under(column, c.Owner())
}

// Where returns the clause with a space before it, or "" if there is no condition.
func (f Filter) Where() string { return f.where }

// Into scans a query's one row.
func Into(dest ...any) func(Row) error {
	return func(row Row) error { return row.Scan(dest...) }
}
