// Package backup puts a gateway's database and master key in one file, and takes
// them out again. It also moves a database from SQLite to PostgreSQL, and examines one.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"
)

// These are names in an archive and, but for the dump, in a state folder.
const (
	sqliteFile   = "yaogate.db"
	postgresFile = "postgres.dump"
	keyFile      = "master.key"
)

// keyFiles includes the one that a rotation keeps until it is complete.
var keyFiles = []string{keyFile, keyFile + ".next"}

// A State is where a gateway keeps what it knows.
type State struct {
	Dir string
	// DB is the URL of its PostgreSQL, or "" for SQLite in Dir.
	DB string
}

func (s State) databaseFile() string {
	if s.DB != "" {
		return postgresFile
	}
	return sqliteFile
}

// Create writes an archive of s, which a gateway may be using. The file at path
// is replaced whole or not at all, and only if it is an earlier backup.
func (s State) Create(ctx context.Context, path, version string, withKey bool) (*Manifest, error) {
	if err := errors.Join(s.Whole(), replaceable(path)); err != nil {
		return nil, err
	}
	work, err := os.MkdirTemp(filepath.Dir(path), ".yaogate-backup-")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s (%w): choose a folder that exists and is yours", path, errors.Unwrap(err))
	}
	defer os.RemoveAll(work)
	if work, err = filepath.Abs(work); err != nil {
		return nil, err
	}
	files, archive := filepath.Join(work, "files"), filepath.Join(work, "archive")
	if err := os.Mkdir(files, 0o700); err != nil {
		return nil, err
	}

	m := &Manifest{Format: format, Version: version, Created: time.Now().UTC().Truncate(time.Second), Database: s.databaseFile()}
	keys := func() (map[string]string, error) {
		if !withKey {
			return map[string]string{}, nil
		}
		return readKeys(s.Dir)
	}
	before, err := keys()
	if err != nil {
		return nil, err
	}
	if m.layout, err = s.dump(ctx, filepath.Join(files, m.Database)); err != nil {
		return nil, err
	}
	if after, err := keys(); err != nil || !maps.Equal(before, after) {
		return nil, errors.Join(errors.New("the master key changed during the backup, so nothing was written: run it again"), err)
	}
	if err := writeKeys(files, before); err != nil {
		return nil, err
	}
	if err := pack(ctx, archive, files, m); err != nil {
		return nil, err
	}
	if err := os.Rename(archive, path); err != nil {
		return nil, err
	}
	return m, syncDir(filepath.Dir(path))
}

func replaceable(path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return nil //nolint:nilerr // writing it will say what is wrong, if anything is
	}
	if info.Mode().IsRegular() {
		if info.Size() == 0 { // as mktemp leaves it
			return nil
		}
		if archive, _, err := openArchive(path); err == nil {
			return archive.Close()
		}
	}
	return fmt.Errorf("%s exists and is not an earlier backup: name another file", path)
}

func (s State) dump(ctx context.Context, to string) (layout, error) {
	if s.DB == "" {
		return dumpSQLite(ctx, filepath.Join(s.Dir, sqliteFile), to)
	}
	pg, err := openPostgres(ctx, s.DB)
	if err != nil {
		return layout{}, err
	}
	defer pg.Close()
	return pg.layout, pg.dump(ctx, to)
}

func readKeys(dir string) (map[string]string, error) {
	keys := map[string]string{}
	for _, name := range keyFiles {
		switch key, err := os.ReadFile(filepath.Join(dir, name)); {
		case err == nil:
			keys[name] = string(key)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	return keys, nil
}

func writeKeys(dir string, keys map[string]string) (err error) {
	for name, key := range keys {
		err = errors.Join(err, writeFile(filepath.Join(dir, name), key))
	}
	return err
}

func writeFile(path, text string) error {
	return create(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
