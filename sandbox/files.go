package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/sandbox/jail"
)

const maxPathBytes = 4096

func (m *Manager) registerFiles(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "sandbox.ReadFile", ReadOnly: true,
			Doc: "Read a file in a sandbox's workspace, or as much of it as fits in a message.",
		}, m.readFile),
		process.Register(r, process.Spec{
			Name: "sandbox.WriteFile",
			Doc:  "Write a file in a sandbox's workspace, and make the folders above it.",
		}, m.writeFile),
		process.Register(r, process.Spec{
			Name: "sandbox.ListFiles", ReadOnly: true,
			Doc: "List a folder in a sandbox's workspace.",
		}, m.listFiles),
	)
}

type fileRef struct {
	SandboxID string `json:"sandbox_id" audit:"note"`
	Path      string `json:"path" audit:"note" jsonschema:"relative to the workspace, or starting with /workspace"`
}

type readFileInput struct {
	fileRef
	Offset int64 `json:"offset,omitzero" jsonschema:"the byte to start at"`
	Length int   `json:"length,omitzero" jsonschema:"most bytes to read"`
}

type readFileOutput struct {
	Content    *string `json:"content,omitzero" jsonschema:"if it is UTF-8"`
	Bytes      []byte  `json:"content_base64,omitzero" jsonschema:"if it is not"`
	Size       int64   `json:"size" jsonschema:"of the whole file"`
	NextOffset int64   `json:"next_offset,omitzero" jsonschema:"pass as offset to read on; absent at the end"`
}

func (m *Manager) readFile(ctx context.Context, in readFileInput) (out readFileOutput, err error) {
	if in.Offset < 0 || in.Length < 0 {
		return out, process.Errorf(process.InvalidArgument, "offset and length cannot be negative: leave them out to read from start to end")
	}
	budget := max(process.CallFrom(ctx).Pipeline().MaxBytes()-shellEnvelope, 16)
	err = m.inWorkspace(ctx, in.fileRef, func(root *os.Root, name string) error {
		f, size, err := openRegular(root, name, os.O_RDONLY)
		if err != nil {
			return err
		}
		defer f.Close()
		// A rune more than can fit, so that only fitOutput cuts.
		most := min(budget+utf8.UTFMax, cmp.Or(in.Length, budget+utf8.UTFMax))
		data, err := io.ReadAll(io.NewSectionReader(f, min(in.Offset, size), int64(most)))
		if data = data[:fitOutput(data, budget)]; utf8.Valid(data) {
			out.Content = new(string(data))
		} else {
			out.Bytes = data
		}
		if out.Size = size; in.Offset+int64(len(data)) < size {
			out.NextOffset = in.Offset + int64(len(data))
		}
		return err
	})
	return out, err
}

type writeFileInput struct {
	fileRef
	Content    *string `json:"content,omitzero"`
	Bytes      []byte  `json:"content_base64,omitzero" jsonschema:"instead of content"`
	Append     bool    `json:"append,omitzero" jsonschema:"add to its end"`
	Executable bool    `json:"executable,omitzero" jsonschema:"let it be run"`
}

type writeFileOutput struct {
	Size int64 `json:"size" jsonschema:"of the whole file"`
}

func (m *Manager) writeFile(ctx context.Context, in writeFileInput) (out writeFileOutput, err error) {
	if (in.Content == nil) == (in.Bytes == nil) {
		return out, process.Errorf(process.InvalidArgument, `give either content or content_base64: "" makes an empty file`)
	}
	if in.Content != nil {
		in.Bytes = []byte(*in.Content)
	}
	b, err := m.lookupLocal(ctx, in.SandboxID)
	if err != nil {
		return out, err
	}
	fits := func(size int64) error {
		if most := b.policy.limits.FileBytes; most > 0 && size > most {
			return process.Errorf(process.ResourceExhausted, "%.300q would pass the sandbox's file_bytes of %d: use several files", in.Path, most)
		}
		return nil
	}
	if err := fits(int64(len(in.Bytes))); err != nil {
		return out, err // before the old content goes
	}
	flag := os.O_TRUNC
	if in.Append {
		flag = os.O_APPEND
	}
	err = m.inWorkspace(ctx, in.fileRef, func(root *os.Root, name string) error {
		f, size, err := openRegular(root, name, os.O_WRONLY|os.O_CREATE|flag)
		if errors.Is(err, fs.ErrNotExist) {
			if err = root.MkdirAll(path.Dir(name), 0o755); err == nil {
				f, size, err = openRegular(root, name, os.O_WRONLY|os.O_CREATE|flag)
			}
		}
		if err != nil {
			return err
		}
		out.Size = size + int64(len(in.Bytes))
		if err = fits(out.Size); err == nil {
			_, err = f.Write(in.Bytes)
		}
		if err == nil && in.Executable {
			err = f.Chmod(0o755)
		}
		return errors.Join(err, f.Close())
	})
	return out, err
}

type listFilesInput struct {
	SandboxID string `json:"sandbox_id" audit:"note"`
	Path      string `json:"path,omitzero" audit:"note" jsonschema:"a folder; the workspace by default"`
	process.Page
}

type fileInfo struct {
	Name     string `json:"name"`
	Type     string `json:"type" jsonschema:"file, folder, link or other"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified_unix_ms"`
}

type listFilesOutput struct {
	Files []fileInfo `json:"files" jsonschema:"ordered by name"`
	process.NextPage
}

func (m *Manager) listFiles(ctx context.Context, in listFilesInput) (out listFilesOutput, err error) {
	types := map[fs.FileMode]string{0: "file", fs.ModeDir: "folder", fs.ModeSymlink: "link"}
	err = m.inWorkspace(ctx, fileRef{in.SandboxID, in.Path}, func(root *os.Root, name string) error {
		dir, err := root.OpenFile(name, os.O_RDONLY|syscall.O_DIRECTORY, 0)
		if err != nil {
			return err
		}
		defer dir.Close()
		for ctx.Err() == nil {
			infos, err := dir.Readdir(1000)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			for _, info := range infos {
				// As the caller will see it, or paging would go in circles.
				if name := strings.ToValidUTF8(info.Name(), "\uFFFD"); name > in.After {
					out.Files = append(out.Files, fileInfo{name, cmp.Or(types[info.Mode().Type()], "other"), info.Size(), info.ModTime().UnixMilli()})
				}
			}
			// Only a page is kept, however large the folder.
			slices.SortFunc(out.Files, func(a, b fileInfo) int { return strings.Compare(a.Name, b.Name) })
			out.Files = out.Files[:min(len(out.Files), in.Size()+1)]
		}
		return process.AsError(ctx.Err())
	})
	out.Files, out.NextPage = process.Cut(in.Page, out.Files, func(f fileInfo) string { return f.Name })
	return out, err
}

// inWorkspace runs fn on a workspace and a path in it. Programs in the sandbox
// may swap links at any moment, so only os.Root decides where a path leads.
func (m *Manager) inWorkspace(ctx context.Context, ref fileRef, fn func(root *os.Root, name string) error) error {
	b, err := m.lookupLocal(ctx, ref.SandboxID)
	if err != nil {
		return err
	}
	name := ref.Path
	if len(name) > maxPathBytes || hasNUL(name) {
		return process.Errorf(process.InvalidArgument, "path must be at most %d bytes, with no NUL", maxPathBytes)
	}
	if name == "" || strings.HasPrefix(name+"/", jail.Workspace+"/") {
		name = "." + strings.TrimPrefix(name, jail.Workspace)
	}
	root, err := os.OpenRoot(b.local.workspace())
	if err == nil {
		defer root.Close()
		err = fn(root, name)
	}
	return explainFile(ref.Path, err)
}

// openRegular does not wait for the other end of a FIFO.
func openRegular(root *os.Root, name string, flag int) (*os.File, int64, error) {
	f, err := root.OpenFile(name, flag|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0o644)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = syscall.EISDIR
	case !info.Mode().IsRegular():
		err = syscall.ENXIO
	default:
		return f, info.Size(), nil
	}
	return nil, 0, errors.Join(err, f.Close())
}

// explainFile names no path of the host.
func explainFile(name string, err error) error {
	if _, coded := errors.AsType[*process.Error](err); coded || err == nil {
		return err
	}
	errno, _ := errors.AsType[syscall.Errno](err)
	code, text := process.InvalidArgument, "cannot be used ("+errno.Error()+"): check the path"
	switch errno {
	case 0: // os.Root's own refusal, which has no name
		code, text = process.PermissionDenied, "leads out of the workspace: use a path inside it, and relative links"
	case syscall.ENOENT:
		code, text = process.NotFound, "is not in the workspace: sandbox.ListFiles shows what is"
	case syscall.EISDIR:
		code, text = process.FailedPrecondition, "is a folder: name a file"
	case syscall.ENOTDIR, syscall.EEXIST:
		code, text = process.FailedPrecondition, "has a file where a folder should be: check the path"
	case syscall.ENXIO, syscall.EOPNOTSUPP:
		code, text = process.FailedPrecondition, "is a pipe, a socket or a device: name a regular file"
	case syscall.ETXTBSY:
		code, text = process.FailedPrecondition, "is a program that is running: end it first"
	case syscall.EACCES, syscall.EPERM:
		code, text = process.PermissionDenied, "is closed by its mode: run chmod in the sandbox"
	case syscall.EFBIG, syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE, syscall.EIO, syscall.EROFS:
		code, text = process.ResourceExhausted, "cannot be used now ("+errno.Error()+"): free some room and try again"
	}
	return process.Errorf(code, "%.300q %s", name, text)
}
