package scripts

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/bundle"
)

const slowSave = 500 * time.Millisecond

// sharedInputs can change how any script compiles. npm rewrites the last one on every install.
var sharedInputs = []string{"tsconfig.json", "package.json", "node_modules/.package-lock.json"}

// A Source is a script's file and the names that it is reached by.
type Source struct {
	app.File
	// Prefix comes before each function's name, as in scripts.shop.cart.
	Prefix string
	isTest bool
	// isHooks marks an assistant's src/index, of which only Create and Next serve.
	isHooks bool
}

func (l *Loader) sources(load *app.Load) (sources []Source) {
	suffixes := []string{".ts", ".js", ".mts", ".mjs"}
	add := func(f app.File, prefix string) {
		switch stem := strings.TrimSuffix(f.Path, path.Ext(f.Path)); {
		case strings.HasSuffix(stem, ".d"):
		case strings.HasSuffix(stem, ".test"):
			load.Report(app.Problem{File: f.Path, Severity: app.Warning,
				Message: "this file is skipped: to have `yaogate test` run it, end its name in _test" + path.Ext(f.Path)})
		case !strings.HasSuffix(stem, "_test"):
			sources = append(sources, Source{File: f, Prefix: prefix})
		case l.tests:
			sources = append(sources, Source{File: f, Prefix: TestFamily + "." + prefix, isTest: true})
		}
	}
	for _, folder := range []string{"scripts", "services"} {
		for _, f := range load.Files(folder, suffixes...) {
			add(f, folder+"."+f.ID)
		}
	}
	hooks := map[string]string{}
	for _, a := range load.Assistants() {
		hooks[path.Dir(a.Path)+"/src/index"] = app.HooksOf(a.ID)
	}
	for _, f := range load.AssistantFiles("src", suffixes...) {
		if prefix, ok := hooks[strings.TrimSuffix(f.Path, path.Ext(f.Path))]; ok {
			sources = append(sources, Source{File: f, Prefix: prefix, isHooks: true})
		} else {
			add(f, f.ID)
		}
	}
	return sources
}

// serves reports whether a function of the file becomes a process.
func (src Source) serves(function string) bool {
	if src.isHooks {
		return function == "Create" || function == "Next"
	}
	return !src.isTest || strings.HasPrefix(function, "Test")
}

// A Loader keeps an app's scripts compiled from one load to the next. It is not
// safe for concurrent use.
type Loader struct {
	engine  *Engine
	dir     string
	tests   bool
	entries map[Source]*entry
}

type entry struct {
	inputs  map[string]stamp
	good    *script // the last version that loaded
	problem error   // of the latest version
	// retry says that the problem may pass with no change to inputs.
	retry bool
}

type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(file string) stamp {
	info, err := os.Stat(file)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

// NewLoader returns a loader of the app in dir, which is an absolute path.
// With tests, the Test functions of *_test files become processes too.
func (e *Engine) NewLoader(dir string, tests bool) *Loader {
	return &Loader{engine: e, dir: dir, tests: tests, entries: map[Source]*entry{}}
}

// Load adds the app's functions to the registry, and compiles only what has changed
// since the last load. A broken script keeps its last good version, if it has one.
func (l *Loader) Load(ctx context.Context, load *app.Load) {
	sources := l.sources(load)
	entries := make(map[Source]*entry, len(sources))
	var g errgroup.Group
	g.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, src := range sources {
		en := l.entries[src]
		if en == nil {
			en = &entry{}
		}
		delete(l.entries, src)
		entries[src] = en
		g.Go(func() error { l.refresh(ctx, src, en); return nil })
	}
	_ = g.Wait()
	for _, gone := range l.entries {
		gone.replace(nil)
	}
	l.entries = entries
	for _, w := range l.engine.allWorkers() {
		w.forget()
	}

	for _, src := range sources {
		if good := entries[src].good; good != nil {
			load.Note(good.unit.id)
		}
		for file := range entries[src].inputs {
			load.Watched = append(load.Watched, filepath.Dir(file))
		}
		for _, p := range entries[src].register(load, src) {
			if !slices.Contains(load.Problems, p) { // a broken import breaks each importer alike
				load.Report(p)
			}
			if p.Severity == app.Broken {
				load.Registry.Refuse(src.Prefix, p.Refusal())
				load.Registry.Refuse("mcp."+process.Segment(src.ID), p.Refusal())
			}
		}
	}
}

func (en *entry) register(load *app.Load, src Source) (problems []app.Problem) {
	if en.problem != nil {
		problems = append(problems, locate(load.Dir, src.Path, en.problem))
	}
	if en.good == nil {
		return problems
	}
	doubts := slices.Clip(en.good.doubts)
	for _, fn := range en.good.functions {
		p := fn.open
		if load.Manifest.Expose == "exported" {
			p = fn.guarded
		}
		if err := load.Registry.Add(p); err != nil {
			problems = append(problems, app.Problem{File: src.Path, Message: err.Error()})
		}
		if p.Tool != nil && p.Access == process.Private {
			doubts = append(doubts, propertyError{p.Tool.Name + ".tool", errors.New(`offers nothing, as the function is private: give it a name with no _ in front, and export it if app.yao has "expose": "exported"`)})
		}
	}
	for _, doubt := range doubts {
		p := locate(load.Dir, src.Path, doubt)
		p.Severity = app.Warning
		problems = append(problems, p)
	}
	return problems
}

func (en *entry) replace(s *script) {
	if en.good != nil {
		en.good.unit.replaced.Store(true)
	}
	en.good = s
}

func (en *entry) stale() bool {
	for file, was := range en.inputs {
		if now := stampOf(file); now.size != was.size || !now.modified.Equal(was.modified) {
			return true
		}
	}
	return en.inputs == nil || en.retry
}

func (l *Loader) refresh(ctx context.Context, src Source, en *entry) {
	if !en.stale() {
		return
	}
	// An editor empties a file before it writes it.
	if s := stampOf(filepath.Join(l.dir, src.Path)); s.size == 0 && en.good != nil {
		time.Sleep(min(slowSave, slowSave-time.Since(s.modified)))
	}
	// File times are coarse, so one this recent may hide a write made after our read.
	recent := time.Now().Add(-20 * time.Millisecond)
	p, inputs, err := bundle.File(l.dir, src.Path)
	for _, file := range sharedInputs {
		inputs = append(inputs, filepath.Join(l.dir, file))
	}
	en.inputs = map[string]stamp{}
	for _, file := range inputs {
		if en.inputs[file] = stampOf(file); en.inputs[file].modified.After(recent) {
			en.inputs[file] = stamp{size: -1}
		}
	}
	// A file that it could not import may be there next time.
	en.problem, en.retry = err, err != nil
	switch {
	case err != nil, en.good != nil && string(en.good.unit.code) == p.Code:
	case en.good != nil && len(p.Members) == 0 && en.inputs[inputs[0]].size < 0:
		// It was read in the middle of a save, whose end brings another load.
	default:
		s, err := l.engine.newScript(ctx, src, p)
		if en.problem, en.retry = err, process.CodeOf(err) == process.Unavailable; err == nil {
			en.replace(s)
		}
	}
}
