package std

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/std/internal/parser"
)

// maxLevels is half the limit on nesting, as a level is a list and an object.
const maxLevels = process.MaxDepth / 2

type treeKeys struct {
	Primary  string          `json:"primary,omitzero" jsonschema:"key of a row's id; id by default"`
	Parent   string          `json:"parent,omitzero" jsonschema:"key of its parent's id; parent by default"`
	Children string          `json:"children,omitzero" jsonschema:"key of its children; children by default"`
	Empty    json.RawMessage `json:"empty,omitzero" jsonschema:"the parent of a row at the top; 0 by default"`
}

type treeInput struct {
	Rows list     `json:"rows"`
	Keys treeKeys `json:"keys,omitzero"`
}

// A rowWriter copies rows as text, so that their key order and digits survive.
type rowWriter struct {
	treeKeys
	ctx   context.Context
	out   []byte
	count int
}

func newRowWriter(ctx context.Context, in treeInput) *rowWriter {
	k := in.Keys
	k.Primary, k.Parent, k.Children = cmp.Or(k.Primary, "id"), cmp.Or(k.Parent, "parent"), cmp.Or(k.Children, "children")
	return &rowWriter{treeKeys: k, ctx: ctx}
}

// links is what a row says of its place. What it does not say is nil.
type links struct{ id, parent, children json.RawMessage }

func (w *rowWriter) read(row json.RawMessage) (l links, err error) {
	if w.count++; w.count > maxItems {
		return l, errTooMany
	}
	if row[0] != '{' {
		return l, invalid("row %d is not an object", w.count)
	}
	for key, value := range rawjson.Each(row) {
		switch rawjson.Text(key) {
		case w.Primary:
			l.id = value
		case w.Parent:
			l.parent = value
		case w.Children:
			l.children = value
		}
	}
	return l, w.ctx.Err()
}

// begin writes row without its children and without last, then the key last.
func (w *rowWriter) begin(row json.RawMessage, last string) error {
	if limit := maxResult(w.ctx); len(w.out) > limit {
		return parser.TooLarge(limit)
	}
	w.out = append(w.out, '{')
	for key, value := range rawjson.Each(row) {
		if name := rawjson.Text(key); name != w.Children && name != last {
			w.out = append(append(append(append(w.out, key...), ':'), value...), ',')
		}
	}
	key, err := process.Marshal(last)
	w.out = append(append(w.out, key...), ':')
	return err
}

func (w *rowWriter) endList() { w.out = append(bytes.TrimSuffix(w.out, []byte(",")), ']') }

func nest(ctx context.Context, in treeInput) (json.RawMessage, error) {
	w := newRowWriter(ctx, in)
	// Ids are compared as text, since a driver may give 7 in one column and "7" in another.
	index, parents := map[string]int{}, make([]string, len(in.Rows))
	for i, row := range in.Rows {
		l, err := w.read(row)
		if err != nil {
			return nil, err
		}
		id := textOf(l.id)
		if first, taken := index[id]; taken {
			return nil, invalid("rows %d and %d have the same %s, %.100s: make it unique, or name another key as primary", first+1, i+1, w.Primary, l.id)
		}
		if parents[i] = textOf(l.parent); id != "" {
			index[id] = i
		}
	}
	const top = -1
	empty, under := "0", map[int][]int{}
	if w.Empty != nil {
		empty = textOf(w.Empty)
	}
	for i, parent := range parents {
		above, known := index[parent]
		if !known || parent == empty {
			above = top
		}
		under[above] = append(under[above], i)
	}
	written := make([]bool, len(in.Rows))
	var write func(above, level int) error
	write = func(above, level int) error {
		if level > maxLevels {
			return errTooDeep
		}
		w.out = append(w.out, '[')
		for _, i := range under[above] {
			if err := w.begin(in.Rows[i], w.Children); err != nil {
				return err
			}
			if err := write(i, level+1); err != nil {
				return err
			}
			w.out, written[i] = append(w.out, '}', ','), true
		}
		w.endList()
		return nil
	}
	if err := write(top, 1); err != nil {
		return nil, err
	}
	if i := slices.Index(written, false); i >= 0 {
		return nil, invalid("the parents of row %d form a cycle: give one of them the %s %q", i+1, w.Parent, empty)
	}
	return w.out, nil
}

func flatten(ctx context.Context, in treeInput) (json.RawMessage, error) {
	w := newRowWriter(ctx, in)
	var write func(row, parent json.RawMessage) error
	write = func(row, parent json.RawMessage) error {
		l, err := w.read(row)
		if err == nil {
			err = w.begin(row, w.Parent)
		}
		if parent == nil {
			parent = json.RawMessage("null")
		}
		w.out = append(append(w.out, parent...), '}', ',')
		switch {
		case err != nil, l.children == nil, l.children[0] == 'n':
			return err
		case l.children[0] != '[':
			return invalid("the %s of row %d are not a list", w.Children, w.count)
		}
		for _, child := range rawjson.Each(l.children) {
			if err := write(child, l.id); err != nil {
				return err
			}
		}
		return nil
	}
	w.out = append(w.out, '[')
	for _, row := range in.Rows {
		if err := write(row, nil); err != nil {
			return nil, err
		}
	}
	w.endList()
	return w.out, nil
}
