package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet lets an editor finish a save that takes several steps.
	quiet = 75 * time.Millisecond
	// patience bounds the wait when files never stop changing.
	patience = time.Second
)

// sourceTypes are the endings whose change matters. Logs and
// databases in the app's folder must not cause reloads.
var sourceTypes = []string{".env", ".yao", ".json", ".jsonc", ".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".txt", ".md", ".yml", ".yaml"}

// A Watcher notices changes in a set of folders.
type Watcher struct {
	fs      *fsnotify.Watcher
	folders map[string]bool
}

// NewWatcher returns a watcher of no folder yet.
func NewWatcher() (*Watcher, error) {
	w, err := fsnotify.NewWatcher()
	return &Watcher{fs: w}, err
}

// Add watches folders, and reports whether any of them is new.
func (w *Watcher) Add(folders []string) (added bool, err error) {
	watched := map[string]bool{}
	for _, folder := range w.fs.WatchList() {
		watched[folder] = true
	}
	before := len(watched)
	w.folders = watched
	for _, folder := range folders {
		if watched[folder] {
			continue
		}
		watched[folder] = true
		if e := w.fs.Add(folder); e != nil && !errors.Is(e, fs.ErrNotExist) {
			err = e
		}
	}
	return len(w.fs.WatchList()) > before, err
}

// Wait returns true once files have changed and settled, or false when ctx ends.
func (w *Watcher) Wait(ctx context.Context) bool {
	var settled, overdue <-chan time.Time
	for {
		select {
		case event := <-w.fs.Events:
			if !w.matters(event.Name) {
				continue
			}
		case <-w.fs.Errors: // events were lost, so assume a change
		case <-settled:
			return true
		case <-overdue:
			return true
		case <-ctx.Done():
			return false
		}
		settled = time.After(quiet)
		if overdue == nil {
			overdue = time.After(patience)
		}
	}
}

// matters is true of any folder, or link to one: Kubernetes swaps ..data to update a mount.
func (w *Watcher) matters(path string) bool {
	if slices.Contains(sourceTypes, filepath.Ext(path)) || w.folders[path] {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Close stops watching.
func (w *Watcher) Close() error { return w.fs.Close() }
