package server

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// A loader turns the app's folder into a registry, the same way at start and on
// every change. One goroutine uses it at a time: while serving, the one that has mu.
type loader struct {
	mu       sync.Mutex
	vault    app.Vault
	cfg      *app.Config
	log      *slog.Logger
	pipeline *process.Pipeline
	builtins *process.Registry
	parts    []app.Part
	live     liveRegistry
	manifest atomic.Pointer[app.Manifest] // the last good one
	problems atomic.Pointer[[]app.Problem]
	watched  []string
	found    bool
	digest   [sha256.Size]byte
}

// load reports whether anything that the app is made of has changed.
func (l *loader) load(ctx context.Context) (changed bool) {
	load := &app.Load{Dir: l.cfg.Dir, Vault: l.vault, Registry: l.builtins.Clone(), Watched: []string{l.cfg.Dir}}
	var err error
	load.Manifest, err = app.ReadManifest(l.cfg.Dir, l.cfg.Environ)
	if p, broken := errors.AsType[app.Problem](err); broken {
		load.Report(p)
		load.Manifest = l.manifest.Load()
	}
	load.CheckManifest()
	load.Note(load.Manifest.Revision())
	if names := l.cfg.Outdated(load.Manifest); len(names) > 0 {
		load.Report(app.Problem{File: "settings", Severity: app.Warning, Message: "restart the gateway to apply " + strings.Join(names, ", ")})
	}
	for _, part := range l.parts {
		part.Load(ctx, load)
	}
	if ctx.Err() != nil {
		return false
	}
	l.manifest.Store(load.Manifest)
	load.Registry = l.live.reset(load)
	for _, fn := range load.Swapped {
		fn()
	}
	l.report(load.Problems)
	digest := load.Digest()
	l.found = len(load.Watched) > 1 || len(load.Problems) > 0 || load.Manifest.Exists()
	changed, l.digest, l.watched = digest != l.digest, digest, load.Watched
	return changed
}

// afterLoad runs the app's hook. Its failure is reported, and stops nothing.
func (l *loader) afterLoad(ctx context.Context, action string) {
	name := l.manifest.Load().AfterLoad
	if name == "" {
		return
	}
	args := fmt.Appendf(nil, `{"action":%q,"reload":%t}`, action, action == "reload")
	// It cannot wait for a person: nobody can decide before the start, and reloads would stop.
	req := process.Request{Caller: process.AppCaller("app", "afterLoad"), Name: name, Args: args, Patience: time.Nanosecond}
	if _, err := l.pipeline.Call(ctx, req); err != nil {
		l.log.Error("afterLoad failed", "process", name, "error", err)
	}
}

// report logs the problems that the last load did not have.
func (l *loader) report(problems []app.Problem) {
	var unsupported []string
	for _, p := range problems {
		switch {
		case slices.Contains(*l.problems.Load(), p):
		case p.Severity == app.Unsupported:
			unsupported = append(unsupported, p.File)
		case p.Severity == app.Warning:
			l.log.Warn(p.String())
		case l.watched != nil:
			l.log.Error(p.String(), "serving", "its last good version, if it had one")
		default:
			l.log.Error(p.String())
		}
	}
	if len(unsupported) > 0 {
		l.log.Warn("yaogate does not support these, or parts of them (yaogate check says why): " + strings.Join(unsupported, ", "))
	}
	l.problems.Store(&problems)
}

// watch reloads the app as it changes, until ctx ends.
func (l *loader) watch(ctx context.Context) {
	w, err := app.NewWatcher()
	if err != nil {
		l.log.Warn("the app will not reload as it changes", "error", err)
		return
	}
	defer w.Close()
	for warned := false; ctx.Err() == nil; {
		l.mu.Lock()
		added, err := w.Add(l.watched)
		l.mu.Unlock()
		if err != nil && !warned {
			warned = true
			l.log.Warn("some of the app's folders will not reload as they change", "error", err)
		}
		// A new folder may have changed between its load and its watch.
		if added || w.Wait(ctx) {
			l.reload(ctx)
		}
	}
}

func (l *loader) reload(ctx context.Context) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.load(ctx) {
		l.log.Info("reloaded the app")
		l.afterLoad(ctx, "reload")
	}
}
