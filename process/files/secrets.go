package files

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
)

// secretName covers any folder's files, whether they exist or not. Some file
// systems ignore letter case, and HFS+ invisible characters too.
func secretName(name string) bool {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	return name == ".env" || name == ".yaogate" || strings.HasPrefix(name, ".env.")
}

// secrets knows private files by identity, and so under any name. They are found
// anew for each call, since editors and certificate tools replace files whole.
type secrets struct {
	paths   []string
	present []fs.FileInfo
	absent  []vacancy
}

// A vacancy is a name whose creation would bring a secret into being.
type vacancy struct {
	dir  fs.FileInfo
	name string
}

func findSecrets(state string, private []string) (*secrets, error) {
	// /proc holds the gateway's environment and memory.
	s := &secrets{paths: append([]string{"/proc", state}, private...)}
	// The state's files may have hard links elsewhere, or be links themselves.
	inState, err := os.ReadDir(state)
	if err != nil && !missing(err) {
		return nil, err
	}
	for _, e := range inState {
		if info, err := os.Stat(path.Join(state, e.Name())); err == nil {
			s.present = append(s.present, info)
		}
	}
	for _, name := range s.paths {
		if info, err := os.Stat(name); err == nil {
			s.present = append(s.present, info)
			continue
		}
		// What the gateway cannot follow, no call can.
		_, _ = follow(host{}, "/", name, true, func(e entry) error {
			if e.info != nil {
				return nil
			}
			dir, err := os.Stat(path.Dir(e.path))
			if err == nil {
				s.absent = append(s.absent, vacancy{dir, path.Base(e.path)})
			}
			return err
		})
	}
	return s, nil
}

// is reports whether e, an entry of t, is a secret or the place of one.
func (s *secrets) is(t tree, e entry) bool {
	if e.info != nil {
		return slices.ContainsFunc(s.present, func(info fs.FileInfo) bool { return os.SameFile(info, e.info) })
	}
	return slices.ContainsFunc(s.absent, func(v vacancy) bool {
		if !strings.EqualFold(v.name, path.Base(e.path)) {
			return false
		}
		dir, err := t.Lstat(path.Dir(e.path))
		return err == nil && os.SameFile(dir, v.dir)
	})
}

// dependOn reports whether info is a folder or a link on the way to a secret.
func (s *secrets) dependOn(info fs.FileInfo) (found bool) {
	for _, name := range s.paths {
		_, _ = follow(host{}, "/", name, true, func(e entry) error { // the way may end early
			found = found || e.info != nil && os.SameFile(e.info, info)
			return nil
		})
	}
	return found
}
