package app

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/yaogate/yaogate/process"
)

// A Part turns one kind of app file into processes. It is loaded at start and
// again on every change to any file, by one goroutine at a time, so it keeps what
// has not changed.
type Part interface {
	Load(ctx context.Context, l *Load)
}

// A Load is one pass over the app's folder.
type Load struct {
	Dir      string
	Manifest *Manifest
	Vault    Vault
	// Registry is being filled, and serves once every part has loaded.
	Registry *process.Registry

	Problems []Problem
	// Watched are the folders in which a change calls for another load.
	Watched []string
	// Live add the processes that come and go between loads. They are run on a
	// copy of Registry before it serves, and again whenever those have changed.
	Live []func(*process.Registry)
	// Swapped are run once Registry serves.
	Swapped []func()

	versions   []byte
	assistants []File
}

// Note records a version of something that serves. A load whose notes are those
// of the last one has changed nothing.
func (l *Load) Note(version ...any) { l.versions = fmt.Appendln(l.versions, version...) }

// Digest sums up the notes.
func (l *Load) Digest() [sha256.Size]byte { return sha256.Sum256(l.versions) }

// Report adds problems to the load's.
func (l *Load) Report(problems ...Problem) { l.Problems = append(l.Problems, problems...) }

// AfterSwap runs fn once the new registry serves: the time to check names that
// other parts define, to start work, and to release what has been replaced.
func (l *Load) AfterSwap(fn func()) { l.Swapped = append(l.Swapped, fn) }

// Files lists the files under a folder of the app whose names end in one of
// suffixes, in which * is any one word, and watches the folder. The order is
// fixed. Of files whose ids collide, only the first is listed.
func (l *Load) Files(folder string, suffixes ...string) []File {
	files, folders, problems := list(l.Dir, folder, suffixes)
	for _, rel := range folders {
		l.Watched = append(l.Watched, filepath.Join(l.Dir, rel))
	}
	l.Report(problems...)
	return files
}

// Documents keeps the last good version of each file of one kind. The zero value is ready.
type Documents[T any] struct{ good map[string]Item[T] }

// An Item is a file and its last good value.
type Item[T any] struct {
	File
	Value T
	// Refusal is set instead of Value if the file is unsupported, or has never loaded.
	Refusal *process.Error
	// Version changes whenever Value may have.
	Version [sha256.Size]byte

	refs references
}

// Load parses the files under folder that end in .<kind>.yao, .<kind>.jsonc or
// .<kind>.json, and reports their problems. A kind of "*" is any one word.
func (d *Documents[T]) Load(l *Load, folder, kind string, parse func(File, *Document) (T, []Problem)) []Item[T] {
	return d.LoadFiles(l, l.Files(folder, "."+kind+".yao", "."+kind+".jsonc", "."+kind+".json"), parse)
}

// LoadFiles is Load for files that were found in another way.
func (d *Documents[T]) LoadFiles(l *Load, files []File, parse func(File, *Document) (T, []Problem)) (items []Item[T]) {
	good := map[string]Item[T]{}
	for _, file := range files {
		item := Item[T]{File: file}
		var problems []Problem
		doc, err := l.ReadDocument(file.Path)
		if p, ok := errors.AsType[Problem](err); ok {
			problems = []Problem{p}
		} else {
			item.Value, problems = parse(file, doc)
			item.refs = doc.refs
			var unusable bool
			if problems, unusable = doc.refs.screen(problems); unusable {
				item.Refusal = doc.refs.refusal()
			}
			item.Version = sha256.Sum256(doc.root.Pack()) // with its variables expanded
		}
		l.Report(problems...)
		if p, ok := First(problems, Unsupported); ok {
			item = Item[T]{File: file, Refusal: p.Refusal()}
		} else if p, ok := First(problems, Broken); ok {
			// Deleting a secret must end its use, even in a last good version.
			if item, ok = d.good[file.ID]; !ok || item.refs.revoked(l.Vault) {
				item = Item[T]{File: file, Refusal: p.Refusal()}
			}
		}
		if item.Refusal == nil {
			good[file.ID] = item
			l.Note(file.Path, item.Version)
		}
		items = append(items, item)
	}
	d.good = good
	return items
}
