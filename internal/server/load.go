package server

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts"
)

// scriptFolders hold scripts, and give their processes' names their first segment.
var scriptFolders = []string{"scripts", "services"}

// A loader turns the app's folder into a registry, the same way at start and on
// every change. One goroutine uses it at a time.
type loader struct {
	cfg      *app.Config
	log      *slog.Logger
	pipeline *process.Pipeline
	builtins *process.Registry
	scripts  *scripts.Loader
	manifest *app.Manifest // the last good one
	problems []app.Problem
	loaded   bool
}

func (l *loader) load(ctx context.Context) {
	var problems []app.Problem
	manifest, err := app.ReadManifest(l.cfg.Dir, l.cfg.Environ)
	if p, broken := errors.AsType[app.Problem](err); broken {
		problems = append(problems, p)
	} else {
		l.manifest = manifest
	}
	problems = append(problems, l.manifest.Warnings...)

	r := l.builtins.Clone()
	problems = append(problems, app.RefuseUnsupported(l.cfg.Dir, r)...)
	var sources []scripts.Source
	for _, folder := range scriptFolders {
		found, faults := scripts.Sources(l.cfg.Dir, folder)
		sources, problems = append(sources, found...), append(problems, faults...)
	}
	problems = append(problems, l.scripts.Load(ctx, r, sources, l.manifest.Expose == "exported")...)
	if ctx.Err() != nil {
		return
	}
	changed := !slices.Equal(r.All(), l.pipeline.Registry().All())
	l.pipeline.Swap(r)
	if changed && l.loaded {
		l.log.Info("reloaded the app")
	}
	l.report(problems)
	l.loaded = true
}

// report logs the problems that the last load did not have.
func (l *loader) report(problems []app.Problem) {
	var unsupported []string
	for _, p := range problems {
		switch {
		case slices.Contains(l.problems, p):
		case p.Severity == app.Unsupported:
			unsupported = append(unsupported, p.File)
		case p.Severity == app.Warning:
			l.log.Warn(p.String())
		default:
			l.log.Error(p.String())
		}
	}
	if len(unsupported) > 0 {
		l.log.Warn("not loaded, as yaogate does not support them (yaogate check says why): " + strings.Join(unsupported, ", "))
	}
	l.problems = problems
}

// watch reloads the app as it changes, until ctx ends.
func (l *loader) watch(ctx context.Context) {
	w, err := app.NewWatcher()
	if err != nil {
		l.log.Warn("the app will not reload as it changes", "error", err)
		return
	}
	defer w.Close()
	for warned := false; ctx.Err() == nil; l.load(ctx) {
		folders := append(l.scripts.Folders(), l.cfg.Dir)
		for _, folder := range scriptFolders {
			folders = append(folders, app.Folders(l.cfg.Dir, folder)...)
		}
		added, err := w.Add(folders)
		if err != nil && !warned {
			warned = true
			l.log.Warn("some of the app's folders will not reload as they change", "error", err)
		}
		// A new folder may have changed between its load and its watch.
		if !added && !w.Wait(ctx) {
			return
		}
	}
}
