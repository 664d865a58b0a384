package routes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A kind of segment. The more it matches, the later it is tried.
type kind uint8

const (
	literal kind = iota
	one          // :name
	rest         // *name
)

type segment struct {
	kind kind
	text string // or the parameter's name
}

// A pattern is a route's path below /api. A slash at its end does not count.
type pattern []segment

func split(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func isDots(part string) bool { return part == "." || part == ".." }

// parsePattern returns, even beside an error, a pattern that covers what was meant.
func parsePattern(path string) (p pattern, err error) {
	parts := split(path)
	for i, part := range parts {
		s := segment{literal, part}
		switch part[0] {
		case ':':
			s = segment{one, part[1:]}
		case '*':
			s = segment{rest, part[1:]}
		}
		switch {
		case s.kind == rest && i < len(parts)-1:
			err = fmt.Errorf("%s takes the rest of the path, so it must come last", part)
		case s.text == "":
			err = fmt.Errorf("%s needs a name, as in %sid", part, part)
		case strings.ContainsAny(part, "{}"):
			err = fmt.Errorf("write a parameter as :name, not %s", part)
		case strings.ContainsAny(part, "?#") || isDots(part):
			err = errors.New(`a path cannot hold "?", "#", "." or "..": read a query with $query.name`)
		case s.kind != literal && p.has(s.text):
			err = fmt.Errorf("two parameters are named %s: rename one", s.text)
		}
		if err != nil {
			return append(p, segment{rest, "rest"}), err
		}
		p = append(p, s)
	}
	return p, nil
}

func (p pattern) has(param string) bool {
	return slices.ContainsFunc(p, func(s segment) bool { return s.kind != literal && s.text == param })
}

func (p pattern) matches(parts []string) bool {
	for i, s := range p {
		if s.kind == rest {
			return true
		}
		if i == len(parts) || s.kind == literal && s.text != parts[i] {
			return false
		}
	}
	return len(parts) == len(p)
}

// params reads a path that p matches. As in Yao, a *name starts with its slash.
func (p pattern) params(path string) map[string]string {
	params := map[string]string{}
	for _, s := range p {
		if s.kind == rest {
			params[s.text] = cmp.Or(path, "/")
			break
		}
		path = strings.TrimLeft(path, "/")
		part, _, _ := strings.Cut(path, "/")
		if path = path[len(part):]; s.kind == one {
			params[s.text] = part
		}
	}
	return params
}

// compare puts the more specific pattern first. It is 0 for two that match the same paths.
func (p pattern) compare(q pattern) int {
	return slices.CompareFunc(p, q, func(a, b segment) int {
		if a.kind == literal && b.kind == literal {
			return strings.Compare(a.text, b.text)
		}
		return cmp.Compare(a.kind, b.kind)
	})
}

// format writes p as a URL's path, with each segment as text gives it.
func (p pattern) format(text func(segment) string) string {
	parts := []string{"/api"}
	for _, s := range p {
		parts = append(parts, text(s))
	}
	return strings.Join(parts, "/")
}

func (p pattern) String() string {
	return p.format(func(s segment) string { return [...]string{"", ":", "*"}[s.kind] + s.text })
}

// shape is the same for two patterns that match the same paths.
func (p pattern) shape() string {
	return p.format(func(s segment) string { return [...]string{s.text, ":", "*"}[s.kind] })
}
