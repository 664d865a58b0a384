package files

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
)

const maxLinks = 40

// A tree is an *os.Root, or the host.
type tree interface {
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
}

type host struct{}

func (host) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (host) Readlink(name string) (string, error)   { return os.Readlink(name) }

// follow goes where the kernel would, from top, which is "/" on the host and "."
// in a root. It shows visit every entry on the way, links and missing ones too.
func follow(t tree, top, name string, followLast bool, visit func(entry) error) (entry, error) {
	at, todo := entry{path: top}, strings.Split(name, "/")
	for links := 0; len(todo) > 0; {
		from := at.path
		at.path, todo = path.Join(from, todo[0]), todo[1:]
		if at.path == ".." {
			return entry{}, errOutside
		}
		var err error
		if at.info, err = t.Lstat(at.path); err != nil && !missing(err) {
			return entry{}, err
		}
		if err := visit(at); err != nil {
			return entry{}, err
		}
		if !at.isLink() || len(todo) == 0 && !followLast {
			continue
		}
		target, err := t.Readlink(at.path)
		switch links++; {
		case err != nil:
			return entry{}, err
		case links > maxLinks:
			return entry{}, syscall.ELOOP
		case path.IsAbs(target) && top != "/":
			return entry{}, errOutside
		case path.IsAbs(target):
			from = top
		}
		at.path, todo = from, append(strings.Split(target, "/"), todo...)
	}
	return at, nil
}
