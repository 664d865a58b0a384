// Package files gives processes and scripts folders that they cannot leave, and
// in which the gateway's own secrets cannot be reached.
package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const (
	maxPathBytes = 4096
	maxDepth     = 128
	maxEntries   = 100_000
	// maxBytes limits what a file may grow to, and what one call may copy.
	maxBytes = 4 << 30

	fileMode, folderMode = 0o644, 0o755
)

// A Root is a folder in which paths start with /. It keeps nothing open, and its
// errors are coded and name no path of the host.
//
// os.Root keeps every operation inside. Secrets are kept out by following each
// path's links first. No call can outrun that check, as none makes or moves a link.
type Root struct {
	// Dir is absolute. Unless ReadOnly, it is made when it is first used.
	Dir      string
	ReadOnly bool
	// State is the state folder, and Private the absolute paths of other secrets.
	State   string
	Private []string
}

// Open opens a regular file for reading.
func (r Root) Open(name string) (f *os.File, err error) {
	err = r.at(name, true, func(v *view, e entry) error {
		f, err = v.open(e, os.O_RDONLY, 0)
		return err
	})
	return f, err
}

// Create makes a file that must not exist yet, and the folders above it.
func (r Root) Create(name string) (f *os.File, err error) {
	err = r.at(name, true, func(v *view, e entry) error {
		f, err = v.open(e, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
		return err
	})
	return f, err
}

// RemoveAll removes a file, a link or a whole folder, if it is there.
func (r Root) RemoveAll(ctx context.Context, name string) error {
	return r.at(name, false, func(v *view, e entry) error {
		if err := v.checkLoose(ctx, e, false); err != nil {
			return err
		}
		return v.root.RemoveAll(e.path)
	})
}

// A view is a root that is open for one call.
type view struct {
	root    *os.Root
	secrets *secrets
}

// An entry is a place in a view that is no secret, with no link above it.
type entry struct {
	path string      // relative to the root
	info fs.FileInfo // nil if nothing is there
}

func (e entry) isDir() bool  { return e.info != nil && e.info.IsDir() }
func (e entry) isFile() bool { return e.info != nil && e.info.Mode().IsRegular() }
func (e entry) isLink() bool { return e.info != nil && e.info.Mode()&fs.ModeSymlink != 0 }

// at runs fn on the entry that name leads to, or on the link that it names.
func (r Root) at(name string, followLast bool, fn func(*view, entry) error) error {
	v, err := r.view()
	if err != nil {
		return coded(name, err)
	}
	defer v.root.Close()
	e, err := v.find(name, followLast)
	if err == nil {
		err = fn(v, e)
	}
	return coded(name, err)
}

func (r Root) view() (*view, error) {
	s, err := findSecrets(r.State, r.Private)
	if err != nil {
		return nil, err
	}
	dir, err := follow(host{}, "/", r.Dir, true, func(e entry) error {
		if s.is(host{}, e) {
			return process.Errorf(process.FailedPrecondition, "this file system lies in the state folder, which is private: keep them apart with --state or --data-root")
		}
		return nil
	})
	if err == nil && dir.info == nil && !r.ReadOnly {
		err = os.MkdirAll(dir.path, folderMode)
	}
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir.path + "/") // the slash refuses a FIFO, which would block
	return &view{root, s}, err
}

func (v *view) find(name string, followLast bool) (entry, error) {
	if len(name) > maxPathBytes || strings.ContainsRune(name, 0) {
		return entry{}, errBadPath
	}
	name = path.Clean(strings.TrimLeft(name, "/"))
	return follow(v.root, ".", name, followLast, func(e entry) error {
		switch {
		case v.hides(e):
			return errSecret
		case strings.Count(e.path, "/") >= maxDepth:
			return errBadPath
		}
		return nil
	})
}

func (v *view) hides(e entry) bool { return secretName(path.Base(e.path)) || v.secrets.is(v.root, e) }

// checkLoose makes sure that no secret goes with e if it is removed or moved.
func (v *view) checkLoose(ctx context.Context, e entry, moving bool) error {
	switch {
	case e.path == ".":
		return errRoot
	case e.info != nil && v.secrets.dependOn(e.info):
		return errHoldsSecret
	}
	var check func(entry) error
	check = func(e entry) error {
		switch {
		case v.hides(e):
			return errHoldsSecret
		case e.isLink() && moving:
			return errMovesLink
		case e.isDir():
			if err := v.each(ctx, e, check); !missing(err) {
				return err
			}
		}
		return nil
	}
	return check(e)
}

// missing reports whether err says that nothing is at a path.
func missing(err error) bool { return errors.Is(err, fs.ErrNotExist) }
