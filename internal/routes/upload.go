package routes

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/textproto"
	"os"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

const (
	// uploadDir is under the data root, where FS reaches.
	uploadDir = ".uploads"
	// staleAfter is far longer than a request, as replicas may share the folder.
	staleAfter   = 24 * time.Hour
	maxNameBytes = 255
)

// Files are those of a folder that no name can leave.
type Files interface {
	// Create makes a new file, and the folders above it.
	Create(name string) (*os.File, error)
	RemoveAll(ctx context.Context, name string) error
}

// An upload has the keys that Yao's scripts read, and type.
type upload struct {
	Name     string               `json:"name"`
	Size     int64                `json:"size"`
	Type     string               `json:"type"`
	TempFile string               `json:"tempFile"`
	Header   textproto.MIMEHeader `json:"mimeType"`
	Error    string               `json:"error,omitzero"`
}

var plainExtension = regexp.MustCompile(`\.[A-Za-z0-9]{1,16}$`)

// upload stores a form's file under a name of our own.
func (x *exchange) upload(field string) (upload, error) {
	if _, err := x.form(); err != nil {
		return upload{}, err
	}
	files := x.body.form.File[field]
	if len(files) == 0 {
		return upload{Error: "the request has no file named " + field + ": send it as " + multipartForm}, nil
	}
	file, name := files[0], safeName(files[0].Filename)
	temp := path.Join(uploadDir, rand.Text()+plainExtension.FindString(name))
	x.body.uploads = append(x.body.uploads, temp)
	if err := x.store(temp, file); err != nil {
		x.logFailure(err)
		return upload{}, process.Errorf(process.Internal, "the upload could not be stored: the gateway's log says why")
	}
	return upload{Name: name, Size: file.Size, Type: file.Header.Get("Content-Type"), TempFile: "/" + temp, Header: file.Header}, nil
}

// safeName makes a client's file name fit to join to a folder: one segment, not
// hidden, with no character that controls or reorders text.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	if name = strings.Trim(name, ". "); len(name) > maxNameBytes {
		extension := plainExtension.FindString(name)
		name = strings.ToValidUTF8(name[:maxNameBytes-len(extension)], "") + extension
	}
	return cmp.Or(name, "upload")
}

func (x *exchange) store(name string, file *multipart.FileHeader) error {
	from, err := file.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := x.cfg.Data.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// removeUploads removes those that the process has not moved away.
func (x *exchange) removeUploads() {
	for _, name := range x.body.uploads {
		_ = x.cfg.Data.RemoveAll(context.WithoutCancel(x.r.Context()), name) // SweepUploads tries again
	}
	x.body.uploads = nil
}

// SweepUploads removes the uploads that a crash has left, until ctx ends.
func (rt *Router) SweepUploads(ctx context.Context) {
	for goOn := ctx.Err() == nil; goOn; goOn = background.Sleep(ctx, time.Hour) {
		if root, err := os.OpenRoot(rt.cfg.DataDir); err == nil {
			entries, _ := fs.ReadDir(root.FS(), uploadDir) // most apps have no such folder
			for _, entry := range entries {
				if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAfter {
					_ = root.RemoveAll(path.Join(uploadDir, entry.Name()))
				}
			}
			root.Close()
		}
	}
}
