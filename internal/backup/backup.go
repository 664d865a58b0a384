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

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/process/vault"
)

// These are names in an archive and, but for the dump, in a state folder.
const (
	sqliteFile   = statedir.DatabaseFile
	postgresFile = "postgres.dump"
	keyFile      = statedir.KeyFile
)

// keyFiles includes the one that a rotation keeps until it is complete.
var keyFiles = []string{keyFile, keyFile + ".next"}

// A state is where a gateway keeps what it knows.
type state struct {
	Dir string
	// DB is the URL of its PostgreSQL, or "" for SQLite in Dir.
	DB string
}

func stateOf(cfg *app.Config) state { return state{Dir: cfg.StateDir, DB: cfg.DB} }

// KeyInEnv reports whether the master key comes from the environment, not the state folder.
func KeyInEnv(cfg *app.Config) bool { return cfg.Manifest.Env[vault.KeyVariable] != "" }

func (s state) databaseFile() string {
	if s.DB != "" {
		return postgresFile
	}
	return sqliteFile
}

// Create writes an archive of a gateway's state, whether or not it is serving. The file
// at path is replaced whole or not at all, and only if it is an earlier backup.
func Create(ctx context.Context, cfg *app.Config, path string, withKey bool) (*Manifest, error) {
	if Inside(cfg.DataDir, path) {
		return nil, fmt.Errorf("%s is in the data root, where callers of fs.* could read it: choose another folder", path)
	}
	s := stateOf(cfg)
	if err := errors.Join(statedir.Check(s.Dir, s.DB), replaceable(path)); err != nil {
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

	m := &Manifest{Format: format, Version: server.Version(), Created: time.Now().UTC().Truncate(time.Second), Database: s.databaseFile()}
	keys := func() (map[string]string, error) {
		if !withKey || KeyInEnv(cfg) {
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

// Inside reports whether a file at path would be under root, by whatever links.
func Inside(root, path string) bool {
	rootInfo, err := os.Stat(root)
	if err != nil {
		return false
	}
	dir, _ := filepath.Abs(filepath.Dir(path))
	dir, _ = filepath.EvalSymlinks(dir) // one that is not there is refused later
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
			return true
		}
	}
	return false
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

func (s state) dump(ctx context.Context, to string) (layout, error) {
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

// CopyKeys copies the master key's files, if there are any, to another folder.
func CopyKeys(from, to string) error {
	keys, err := readKeys(from)
	return errors.Join(err, writeKeys(to, keys))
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
