package app

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/yaogate/yaogate/process"
)

const maxFileBytes = 32 << 20

// A File is one of an app's files, with the id that its path gives it.
type File struct {
	Path string // relative to the app, with slashes
	ID   string
}

// ReadText reads a text file as UTF-8 with \n line ends, whatever its editor
// wrote: a byte order mark, UTF-16 or \r\n.
func ReadText(name string) ([]byte, error) {
	switch info, err := os.Stat(name); {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes>>20)
	}
	raw, err := os.ReadFile(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

// withoutPath keeps the machine's folders out of messages that callers may see.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

func list(dir, folder string, suffixes []string) (files []File, folders []string, problems []Problem) {
	ending := regexp.MustCompile("(" + strings.NewReplacer(".", `\.`, "*", `\w+`).Replace(strings.Join(suffixes, "|")) + ")$")
	owners := map[string]string{}
	walk(dir, folder, nil, func(rel string, isDir bool, err error) {
		switch {
		case err != nil:
			problems = append(problems, Problem{File: rel, Message: withoutPath(err).Error()})
		case isDir:
			folders = append(folders, rel)
		case ending.MatchString(rel):
			stem := ending.ReplaceAllString(strings.TrimPrefix(rel, folder+"/"), "")
			// macOS stores accents decomposed, but people type them composed.
			id := norm.NFC.String(strings.ReplaceAll(process.Segment(stem), "/", "."))
			if other, taken := owners[process.Fold(id)]; taken {
				problems = append(problems, Problem{File: rel, Message: fmt.Sprintf("its id %s collides with that of %s: rename one of them", id, other)})
				return
			}
			owners[process.Fold(id)] = rel
			files = append(files, File{Path: rel, ID: id})
		}
	})
	return files, folders, problems
}

// walk follows symbolic links, but not back into a folder above. It passes over
// hidden names, node_modules and what does not exist.
func walk(dir, rel string, above []fs.FileInfo, visit func(rel string, isDir bool, err error)) {
	info, err := os.Stat(filepath.Join(dir, rel))
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err != nil || !info.IsDir() {
		visit(rel, false, err)
		return
	}
	if slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return
	}
	entries, err := os.ReadDir(filepath.Join(dir, rel))
	visit(rel, true, err)
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") && e.Name() != "node_modules" {
			walk(dir, path.Join(rel, e.Name()), append(above, info), visit)
		}
	}
}
