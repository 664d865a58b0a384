package files

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"github.com/yaogate/yaogate/process"
)

type pathInput struct {
	Path string `json:"path" jsonschema:"starts at the root"`
}

type writeInput[T string | []byte] struct {
	pathInput
	Data T `json:"data"`
	permInput
}

type permInput struct {
	Perm uint32 `json:"perm,omitzero" jsonschema:"mode of what is new, such as 0o600; only the bits 0o777 count"`
}

func (in permInput) or(mode fs.FileMode) fs.FileMode {
	if in.Perm == 0 {
		return mode
	}
	return fs.FileMode(in.Perm).Perm()
}

type mkdirInput struct {
	pathInput
	permInput
}

type readDirInput struct {
	pathInput
	Recursive bool `json:"recursive,omitzero" jsonschema:"list the folders below too"`
}

type globInput struct {
	Pattern string `json:"pattern" jsonschema:"a path in which *, ? and [a-z] match within one name"`
}

type pairInput struct {
	From string `json:"from"`
	To   string `json:"to" jsonschema:"the new path, not the folder to put it in"`
}

// Register adds r as the processes fs.<name>.*.
func (r Root) Register(registry *process.Registry, name string) error {
	f := family{registry, "fs." + name + ".", r.ReadOnly}
	return errors.Join(
		reader(f, "ReadFile", "Read a file as UTF-8 text.", readFile[string](r)),
		reader(f, "ReadFileBuffer", "Read a file as bytes.", readFile[[]byte](r)),
		reader(f, "Exists", "Tell whether anything is at a path.", r.test(func(e entry) bool { return e.info != nil })),
		reader(f, "IsDir", "Tell whether a path is a folder.", r.test(entry.isDir)),
		reader(f, "IsFile", "Tell whether a path is a regular file.", r.test(entry.isFile)),
		reader(f, "Size", "Give a file's size in bytes.", r.size),
		reader(f, "ReadDir", "List a folder, as sorted paths from the root.", r.readDir),
		reader(f, "Glob", "List the paths that match a pattern, sorted.", r.glob),
		reader(f, "BaseName", "Give the last name of a path.", baseName),
		reader(f, "ExtName", "Give a path's extension, without the dot.", extName),
		writer(f, "WriteFile", "Replace or make a text file, and count the bytes.", writeFile[string](r)),
		writer(f, "WriteFileBuffer", "Replace or make a file from bytes, and count them.", writeFile[[]byte](r)),
		writer(f, "AppendFile", "Add text to a file, and count the bytes.", appendFile[string](r)),
		writer(f, "AppendFileBuffer", "Add bytes to a file, and count them.", appendFile[[]byte](r)),
		writer(f, "Mkdir", "Make a new folder in one that exists.", r.mkdir),
		writer(f, "MkdirAll", "Make a folder and those above it, unless they exist.", r.mkdirAll),
		writer(f, "Remove", "Remove a file or an empty folder, if it is there.", r.remove),
		writer(f, "RemoveAll", "Remove a file or a whole folder, if it is there.", r.removeAll),
		writer(f, "Copy", "Copy a file or a whole folder.", r.copy),
		writer(f, "Move", "Move or rename a file or a folder.", r.move),
	)
}

type family struct {
	registry *process.Registry
	prefix   string
	readOnly bool
}

type handler[In, Out any] = func(context.Context, In) (Out, error)

func reader[In, Out any](f family, name, doc string, fn handler[In, Out]) error {
	return process.Register(f.registry, process.Spec{Name: f.prefix + name, Doc: doc, Positional: true, ReadOnly: true}, fn)
}

func writer[In, Out any](f family, name, doc string, fn handler[In, Out]) error {
	if f.readOnly {
		f.registry.Refuse(f.prefix+name, process.Errorf(process.PermissionDenied, "%s* is read-only: write to fs.data instead", f.prefix))
		return nil
	}
	return process.Register(f.registry, process.Spec{Name: f.prefix + name, Doc: doc, Positional: true}, func(ctx context.Context, in In) (out Out, err error) {
		// A script written there would reach the families that a bare * does not.
		if c := process.CallerFrom(ctx); f.prefix == "fs.app." && !c.App && !c.Scopes.Reaches("fs") {
			return out, process.Errorf(process.PermissionDenied, "writing to the app's folder gives the app's authority, so it needs a scope that names it, such as process:fs.app.*")
		}
		return fn(ctx, in)
	})
}

func readFile[T string | []byte](r Root) handler[pathInput, T] {
	return func(ctx context.Context, in pathInput) (content T, err error) {
		err = r.at(in.Path, true, func(v *view, e entry) error {
			data, err := v.read(e, process.CallFrom(ctx).Pipeline().MaxBytes())
			content = T(data)
			return err
		})
		return content, err
	}
}

func writeFile[T string | []byte](r Root) handler[writeInput[T], int] {
	return func(ctx context.Context, in writeInput[T]) (int, error) {
		return len(in.Data), r.at(in.Path, true, func(v *view, e entry) error {
			return v.write(ctx, e, bytes.NewReader([]byte(in.Data)), in.or(fileMode))
		})
	}
}

func appendFile[T string | []byte](r Root) handler[writeInput[T], int] {
	return func(_ context.Context, in writeInput[T]) (int, error) {
		return len(in.Data), r.at(in.Path, true, func(v *view, e entry) error { return v.append(e, []byte(in.Data), in.or(fileMode)) })
	}
}

// test answers false for what cannot be reached, so that any listed path can be asked about.
func (r Root) test(is func(entry) bool) handler[pathInput, bool] {
	return func(_ context.Context, in pathInput) (answer bool, err error) {
		v, err := r.view()
		switch {
		case missing(err):
			return false, nil
		case err != nil:
			return false, coded(in.Path, err)
		}
		defer v.root.Close()
		e, err := v.find(in.Path, true)
		if errno, ok := errors.AsType[syscall.Errno](err); ok && (errno == syscall.EIO || faultOf(errno).code == process.ResourceExhausted) {
			return false, coded(in.Path, err)
		}
		return is(e), nil
	}
}

func (r Root) size(_ context.Context, in pathInput) (size int64, err error) {
	err = r.at(in.Path, true, func(_ *view, e entry) error {
		if e.info == nil {
			return syscall.ENOENT
		}
		size = e.info.Size()
		return nil
	})
	return size, err
}

func (r Root) readDir(ctx context.Context, in readDirInput) ([]string, error) {
	var found []entry
	err := r.at(in.Path, true, func(v *view, e entry) error {
		return v.list(ctx, &found, e, "/"+in.Path, "*", in.Recursive)
	})
	return sortedPaths(found), err
}

func (r Root) glob(ctx context.Context, in globInput) ([]string, error) {
	v, err := r.view()
	switch {
	case missing(err):
		return nil, nil
	case err != nil:
		return nil, coded(in.Pattern, err)
	}
	defer v.root.Close()
	found, err := v.glob(ctx, in.Pattern)
	return sortedPaths(found), coded(in.Pattern, err)
}

func baseName(_ context.Context, in pathInput) (string, error) { return path.Base(in.Path), nil }

func extName(_ context.Context, in pathInput) (string, error) {
	return strings.TrimPrefix(path.Ext(in.Path), "."), nil
}

func (r Root) mkdir(_ context.Context, in mkdirInput) (none process.Nothing, _ error) {
	return none, r.at(in.Path, true, func(v *view, e entry) error { return v.root.Mkdir(e.path, in.or(folderMode)) })
}

func (r Root) mkdirAll(_ context.Context, in mkdirInput) (none process.Nothing, _ error) {
	return none, r.at(in.Path, true, func(v *view, e entry) error { return v.root.MkdirAll(e.path, in.or(folderMode)) })
}

func (r Root) remove(ctx context.Context, in pathInput) (none process.Nothing, _ error) {
	return none, r.at(in.Path, false, func(v *view, e entry) error {
		if err := v.checkLoose(ctx, e, false); err != nil {
			return err
		}
		if err := v.root.Remove(e.path); !missing(err) {
			return err
		}
		return nil
	})
}

func (r Root) removeAll(ctx context.Context, in pathInput) (none process.Nothing, _ error) {
	return none, r.RemoveAll(ctx, in.Path)
}

func (r Root) copy(ctx context.Context, in pairInput) (none process.Nothing, _ error) {
	return none, r.at(in.From, true, func(v *view, e entry) error { return v.copy(ctx, e, in.To) })
}

func (r Root) move(ctx context.Context, in pairInput) (none process.Nothing, _ error) {
	return none, r.at(in.From, false, func(v *view, e entry) error { return v.move(ctx, e, in.To) })
}
