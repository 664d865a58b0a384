package files

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/yaogate/yaogate/process"
)

// draftPrefix starts the name of a file that is about to replace another.
const draftPrefix = ".yaogate-draft-"

// open opens a regular file. With O_CREATE it makes the folders above it too.
func (v *view) open(e entry, flag int, perm fs.FileMode) (*os.File, error) {
	if err := v.checkFile(e); err != nil {
		return nil, err
	}
	if flag&os.O_CREATE != 0 {
		if err := v.root.MkdirAll(path.Dir(e.path), folderMode); err != nil {
			return nil, err
		}
	}
	// Another program may have put a FIFO or a link there by now.
	f, err := v.root.OpenFile(e.path, flag|syscall.O_NONBLOCK|syscall.O_NOCTTY, perm)
	if err != nil {
		return nil, err
	}
	if e.info, err = f.Stat(); err == nil {
		err = v.checkFile(e)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (v *view) checkFile(e entry) error {
	switch {
	case e.isDir():
		return syscall.EISDIR
	case e.info != nil && !e.isFile():
		return errSpecial
	case v.hides(e):
		return errSecret
	}
	return nil
}

func (v *view) read(e entry, limit int) ([]byte, error) {
	f, err := v.open(e, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	tooLarge := fault{process.ResourceExhausted, fmt.Sprintf("is over the limit of %d bytes: raise --max-message to read it", limit)}
	if e.info != nil && e.info.Size() > int64(limit) {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(data) > limit {
		return nil, tooLarge
	}
	return data, err
}

// write replaces a file whole, so that a reader never sees half of it and a
// failure leaves the old one.
func (v *view) write(ctx context.Context, e entry, content io.Reader, perm fs.FileMode) error {
	if e.info != nil {
		old, err := v.open(e, os.O_WRONLY, 0) // a rename would not mind its mode
		if err != nil {
			return err
		}
		old.Close()
		perm = e.info.Mode().Perm()
	}
	draft := entry{path: path.Join(path.Dir(e.path), draftPrefix+rand.Text())}
	f, err := v.open(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if e.info != nil {
		_ = f.Chmod(perm) // undoes the umask, where the disk has modes
	}
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(f, content, 16<<20)
		}
	}
	if closeErr := f.Close(); errors.Is(err, io.EOF) {
		err = closeErr
	}
	if err == nil {
		err = v.root.Rename(draft.path, e.path)
	}
	if err != nil {
		_ = v.root.Remove(draft.path)
	}
	return err
}

func (v *view) append(e entry, data []byte, perm fs.FileMode) error {
	if e.isFile() && e.info.Size()+int64(len(data)) > maxBytes {
		return errTooLarge
	}
	f, err := v.open(e, os.O_WRONLY|os.O_CREATE|os.O_APPEND, perm)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}
