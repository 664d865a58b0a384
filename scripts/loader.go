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

// sharedInputs can change how any script compiles. npm rewrites the last one on every install.
var sharedInputs = []string{"tsconfig.json", "package.json", "node_modules/.package-lock.json"}

// A Source is a script's file and the names that it is reached by.
type Source struct {
	app.File
	// Prefix comes before each function's name, as in scripts.shop.cart.
	Prefix string
}

// folders hold scripts, and give their processes' names their first segment.
var folders = []string{"scripts", "services"}

func sourcesOf(load *app.Load) (sources []Source) {
	for _, folder := range folders {
		for _, f := range load.Files(folder, ".ts", ".js") {
			stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
			if !strings.HasSuffix(stem, ".d") && !strings.HasSuffix(stem, "_test") {
				sources = append(sources, Source{File: f, Prefix: folder + "." + f.ID})
			}
		}
	}
	return sources
}

// A Loader keeps an app's scripts compiled from one load to the next. It is not
// safe for concurrent use.
type Loader struct {
	engine  *Engine
	dir     string
	entries map[Source]*entry
}

type entry struct {
	inputs  map[string]stamp
	good    *script // the last version that loaded
	problem error   // of the latest version
	// rejected is the code whose top level gave problem, so that it is not run again.
	rejected string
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
func (e *Engine) NewLoader(dir string) *Loader {
	return &Loader{engine: e, dir: dir, entries: map[Source]*entry{}}
}

// Load adds the app's functions to the registry, and compiles only what has changed
// since the last load. A broken script keeps its last good version, if it has one.
func (l *Loader) Load(ctx context.Context, load *app.Load) {
	sources, r := sourcesOf(load), load.Registry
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
		for _, p := range entries[src].register(r, src, load.Manifest.Expose == "exported") {
			if !slices.Contains(load.Problems, p) { // a broken import breaks each importer alike
				load.Report(p)
			}
			r.Refuse(src.Prefix, p.Refusal())
			r.Refuse("mcp."+process.Segment(src.ID), p.Refusal())
		}
	}
}

func (en *entry) register(r *process.Registry, src Source, exportedOnly bool) (problems []app.Problem) {
	if p, ok := errors.AsType[app.Problem](en.problem); ok {
		problems = append(problems, p)
	}
	if en.good == nil {
		return problems
	}
	for _, fn := range en.good.functions {
		p := fn.open
		if exportedOnly {
			p = fn.guarded
		}
		if err := r.Add(p); err != nil {
			problems = append(problems, app.Problem{File: src.Path, Message: err.Error()})
		}
	}
	return problems
}

func (en *entry) replace(s *script) {
	if en.good != nil {
		en.good.unit.replaced.Store(true)
	}
	en.good = s
}

// stale is true of a broken script too, as a file that it lacked may have come.
func (en *entry) stale() bool {
	for file, was := range en.inputs {
		if now := stampOf(file); now.size != was.size || !now.modified.Equal(was.modified) {
			return true
		}
	}
	return en.inputs == nil || en.problem != nil
}

func (l *Loader) refresh(ctx context.Context, src Source, en *entry) {
	if !en.stale() {
		return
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
	switch {
	case err != nil:
		en.problem, en.rejected = err, ""
	case en.good != nil && string(en.good.unit.code) == p.Code:
		en.problem, en.rejected = nil, ""
	case en.good != nil && len(p.Members) == 0 && en.inputs[inputs[0]].size <= 0:
		// An editor has emptied the file, and is about to write it.
	case p.Code != en.rejected:
		s, err := l.engine.newScript(ctx, l.dir, src, p)
		if en.problem, en.rejected = err, p.Code; err == nil {
			en.replace(s)
			en.rejected = ""
		}
	}
}
