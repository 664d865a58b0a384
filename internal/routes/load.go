package routes

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// A table is the routes of one load, the most specific first.
type table struct {
	routes   []*route
	manifest *app.Manifest
}

// Load implements app.Part.
func (rt *Router) Load(_ context.Context, l *app.Load) {
	firstProblem := len(l.Problems)
	parsed := map[string]*file{} // by path, broken ones too
	items := rt.documents.Load(l, "apis", "http", func(source app.File, doc *app.Document) (*file, []app.Problem) {
		f, problems := parseFile(source, doc)
		parsed[source.Path] = f
		return f, problems
	})
	taken, serving := shapes{}, map[string]*file{}
	for _, item := range items {
		if item.Refusal != nil {
			continue
		}
		f := item.Value
		if r, other := taken.add(f); r != nil {
			l.Report(f.doc.Problem(r.pointer, app.Broken, "%s is already served, as %s in %s: remove one of them", r, other, other.file.doc.File))
			if f = rt.serving[item.Path]; f == nil {
				continue
			}
			if r, _ := taken.add(f); r != nil {
				continue
			}
		}
		serving[item.Path] = f
		l.Report(slices.Compact(slices.Clone(f.unsupported))...)
	}
	rt.serving = serving

	t := &table{manifest: l.Manifest}
	for _, routes := range taken {
		t.routes = append(t.routes, routes...)
	}
	held := map[string]bool{}
	for _, p := range l.Problems[firstProblem:] {
		if p.Severity == app.Broken && serving[p.File] == nil && !held[p.File] {
			held[p.File] = true
			t.routes = append(t.routes, taken.standIns(l.Dir, p, parsed[p.File])...)
		}
	}
	slices.SortStableFunc(t.routes, compareRoutes)
	l.AfterSwap(func() {
		rt.table.Store(t)
		t.checkNames(l)
	})
}

// compareRoutes puts, of routes with one shape, the stand-ins first.
func compareRoutes(a, b *route) int {
	rank := func(r *route) int {
		switch {
		case r.file == nil:
			return 0
		case r.method == "HEAD": // before the GET that would answer for it
			return 1
		}
		return 2
	}
	return cmp.Or(a.pattern.compare(b.pattern), cmp.Compare(rank(a), rank(b)), strings.Compare(a.method, b.method))
}

// shapes holds the routes that serve, by their pattern's shape.
type shapes map[string][]*route

func (s shapes) rival(r *route) *route {
	same := s[r.pattern.shape()]
	if i := slices.IndexFunc(same, r.overlaps); i >= 0 {
		return same[i]
	}
	return nil
}

// add takes all of f's routes, or returns a duplicate and takes none.
func (s shapes) add(f *file) (duplicate, of *route) {
	own := shapes{}
	for _, r := range f.routes {
		if other := cmp.Or(s.rival(r), own.rival(r)); other != nil {
			return r, other
		}
		own[r.pattern.shape()] = append(own[r.pattern.shape()], r)
	}
	for shape, routes := range own {
		s[shape] = append(s[shape], routes...)
	}
	return nil, nil
}

// standIns returns routes that answer with a file's load error, so that its
// requests do not fall through to a wider route, which may be less guarded. A
// route of the same shape keeps its requests only if it is guarded as well.
func (s shapes) standIns(dir string, problem app.Problem, f *file) (routes []*route) {
	if f == nil {
		f = salvage(dir, problem.File)
	}
	for _, lost := range f.routes {
		for _, method := range methods {
			r := &route{method: method, pattern: lost.pattern, fullPath: lost.pattern.String(), refusal: problem.Refusal()}
			if other := s.rival(r); lost.overlaps(r) && (other == nil || !other.guardedAsWellAs(lost)) {
				routes = append(routes, r)
			}
		}
	}
	return routes
}

var (
	groupKey = regexp.MustCompile(`\bgroup["']?\s*[:=]?\s*["']([^"'\n]+)`)
	pathKey  = regexp.MustCompile(`\bpath["']?\s*[:=]?\s*["']([^"'\n]+)`)
)

// salvage guesses the routes of a file that cannot be parsed: each path that its
// text seems to hold, and whatever else is in its group.
func salvage(dir, name string) *file {
	text, _ := app.ReadText(filepath.Join(dir, name)) // with no text, the name gives the group
	stem, _, _ := strings.Cut(strings.TrimPrefix(name, "apis/"), ".http.")
	group := defaultGroup(process.Segment(stem))
	if m := groupKey.FindSubmatch(text); m != nil {
		group = string(m[1])
	}
	paths := []string{"*rest"}
	for _, m := range pathKey.FindAllSubmatch(text, -1) {
		paths = append(paths, string(m[1]))
	}
	f := &file{}
	for _, path := range paths {
		p, _ := parsePattern(group + "/" + path)
		f.routes = append(f.routes, &route{method: anyMethod, pattern: p})
	}
	return f
}

// checkNames warns of each process that a route names and the app does not have.
func (t *table) checkNames(l *app.Load) {
	code := process.AppCaller("app", "http")
	report := func(p app.Problem) {
		if !slices.Contains(l.Problems, p) { // routes share their file's guard
			l.Report(p)
		}
	}
	for _, r := range t.routes {
		for i, name := range append([]string{r.process}, r.guards...) {
			if r.refusal != nil || i > 0 && !isProcess(name) {
				continue
			}
			p, err := l.Registry.Resolve(code, name)
			at, what := r.pointer+"/process", r.String()
			if i > 0 {
				at, what = r.guardPointer, "guard"
			}
			switch {
			case process.CodeOf(err) == process.Unimplemented:
				report(r.file.doc.Problem(at, app.Unsupported, "%s: %v", what, err))
			case process.CodeOf(err) == process.NotFound:
				report(r.file.doc.Problem(at, app.Warning, "%s: %v", what, err))
			case err == nil && r.needsToken() && p.Access == process.Private:
				report(r.file.doc.Problem(at, app.Warning, "no token may call %s, which is private: export it, or give %s a guard", name, r))
			}
		}
	}
}

// find returns the route for a request, or else the methods that its path has.
func (t *table) find(method string, parts []string) (_ *route, allowed []string) {
	for _, r := range t.routes {
		if !r.pattern.matches(parts) {
			continue
		}
		if r.method == method || r.method == anyMethod && slices.Contains(methods, method) || r.method == "GET" && method == "HEAD" {
			return r, nil
		}
		allowed = append(allowed, r.method)
	}
	return nil, slices.DeleteFunc(slices.Clone(methods), func(m string) bool {
		return !slices.Contains(allowed, m) && !slices.Contains(allowed, anyMethod)
	})
}
