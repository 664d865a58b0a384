package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/yaogate/yaogate/process"
)

// each visits what a folder holds, secrets too, in no order.
func (v *view) each(ctx context.Context, dir entry, visit func(entry) error) error {
	if strings.Count(dir.path, "/") >= maxDepth {
		return errBadPath
	}
	f, err := v.root.OpenFile(dir.path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	for ctx.Err() == nil {
		infos, err := f.Readdir(1000)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, info := range infos {
			if err := visit(entry{path.Join(dir.path, info.Name()), info}); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// list adds what callers may see in dir to found, with paths that start with
// shown. It follows no link, and gives each folder before what it holds.
func (v *view) list(ctx context.Context, found *[]entry, dir entry, shown, pattern string, recursive bool) error {
	return v.each(ctx, dir, func(e entry) error {
		name := e.info.Name()
		if match, _ := path.Match(pattern, name); !match || v.hides(e) || strings.HasPrefix(name, draftPrefix) {
			return nil
		}
		if len(*found) == maxEntries {
			return errTooMany
		}
		*found = append(*found, entry{path.Join(shown, name), e.info})
		if !recursive || !e.isDir() {
			return nil
		}
		if err := v.list(ctx, found, e, path.Join(shown, name), pattern, true); !missing(err) {
			return err
		}
		return nil // it was removed meanwhile
	})
}

func sortedPaths(entries []entry) []string {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	slices.Sort(paths)
	return paths
}

// glob matches a level at a time, and passes over what it cannot reach.
func (v *view) glob(ctx context.Context, pattern string) ([]entry, error) {
	pattern = path.Clean(strings.TrimLeft(pattern, "/"))
	parts := strings.Split(pattern, "/")
	switch {
	case len(pattern) > maxPathBytes || len(parts) > maxDepth:
		return nil, errBadPath
	case parts[0] == "..":
		return nil, errOutside
	case slices.ContainsFunc(parts, func(part string) bool { _, err := path.Match(part, ""); return err != nil }):
		return nil, fault{process.InvalidArgument, "is not a pattern: close each [, or put \\ before it"}
	}
	found := []entry{{path: "/"}}
	for _, part := range parts {
		var next []entry
		for _, above := range found {
			if dir, err := v.find(above.path, true); err == nil && dir.isDir() {
				if err := v.list(ctx, &next, dir, above.path, part, false); err != nil && !missing(err) && !errors.Is(err, fs.ErrPermission) {
					return nil, err
				}
			}
		}
		found = next
	}
	return found, nil
}

// copy lists all that it will copy first, so that it can refuse before it starts
// and never meets its own work.
func (v *view) copy(ctx context.Context, from entry, to string) error {
	found := []entry{{".", from.info}}
	switch {
	case from.info == nil:
		return syscall.ENOENT
	case from.isDir():
		if err := v.list(ctx, &found, from, ".", "*", true); err != nil {
			return err
		}
	case !from.isFile():
		return errSpecial
	}
	type step struct {
		from entry
		to   string
	}
	var steps []step
	var size int64
	for _, e := range found {
		source := entry{path.Join(from.path, e.path), e.info}
		if e.isLink() {
			source, _ = v.find(source.path, true) // one that leads nowhere gives no file
		}
		if source.isFile() || e.isDir() {
			steps = append(steps, step{source, path.Join(strings.TrimLeft(to, "/"), e.path)})
			if size += source.info.Size(); size > maxBytes {
				return errTooLarge
			}
		}
	}
	for _, s := range steps {
		if err := v.copyOne(ctx, s.from, s.to); err != nil {
			return err
		}
	}
	return nil
}

func (v *view) copyOne(ctx context.Context, from entry, name string) error {
	to, err := v.find(name, true)
	switch {
	case err != nil:
	case from.isDir():
		err = errors.Join(ctx.Err(), v.root.MkdirAll(to.path, from.info.Mode().Perm()|0o700))
	default:
		f, openErr := v.open(from, os.O_RDONLY, 0)
		if openErr != nil {
			return openErr
		}
		defer f.Close()
		err = v.write(ctx, to, io.LimitReader(f, maxBytes), from.info.Mode().Perm())
	}
	return coded("/"+name, err)
}

func (v *view) move(ctx context.Context, from entry, name string) error {
	if from.info == nil {
		return syscall.ENOENT
	}
	if err := v.checkLoose(ctx, from, true); err != nil {
		return err
	}
	to, err := v.find(name, true)
	switch {
	case err != nil:
	case to.isDir() && !os.SameFile(from.info, to.info):
		err = syscall.EEXIST
	case strings.HasPrefix(to.path, from.path+"/"):
		err = fault{process.InvalidArgument, "is inside what is being moved: choose a place outside it"}
	case to.path != from.path:
		if err = v.root.MkdirAll(path.Dir(to.path), folderMode); err == nil {
			err = v.root.Rename(from.path, to.path)
		}
	}
	return coded(name, err)
}
