package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const (
	stageDir = "restore.tmp"
	// markerFile exists while the state may be part old and part new.
	markerFile = "restore.incomplete"
)

// sqliteFiles must move together: a log left behind would be applied to the next database.
var sqliteFiles = []string{sqliteFile, sqliteFile + "-wal", sqliteFile + "-shm"}

// Whole returns an error if a restore began to change s, and did not finish.
func (s State) Whole() error {
	if _, err := os.Stat(filepath.Join(s.Dir, markerFile)); err == nil {
		return fmt.Errorf("a restore into %s did not finish: run yaogate restore again", s.Dir)
	}
	return nil
}

// RestoreOptions is what a restore needs to know of the gateway.
type RestoreOptions struct {
	// Force allows existing state to be replaced.
	Force bool
	// KeyInEnv says that the master key does not come from a file.
	KeyInEnv bool
	// Known is the last migration of each family in this build.
	Known map[string]int64
	// Settle opens a gateway on the restored state, staged in dir, and so proves
	// that one can. It ends there what must not come back to life.
	Settle func(dir string) error
}

// Restored says what a restore did.
type Restored struct {
	*Manifest
	// Kept is the folder with the state that was replaced, or "".
	Kept string
}

// Restore replaces s with the archive at path. The caller has s.Dir to itself.
func (s State) Restore(ctx context.Context, path string, o RestoreOptions) (r Restored, err error) {
	stage := filepath.Join(s.Dir, stageDir)
	if err := errors.Join(os.RemoveAll(stage), os.Mkdir(stage, 0o700)); err != nil {
		return r, err
	}
	defer os.RemoveAll(stage)
	if r.Manifest, err = unpack(ctx, path, stage); err != nil {
		return r, err
	}
	if err := s.accepts(r.Manifest, o.Known); err != nil {
		return r, fmt.Errorf("%s %w", path, err)
	}
	names := slices.Concat(sqliteFiles, keyFiles)
	if !r.HasKey() {
		// The key that is here serves, and stays where it is.
		keys, err := readKeys(s.Dir)
		if err := errors.Join(err, writeKeys(stage, keys)); err != nil {
			return r, err
		}
		if len(keys) == 0 && !o.KeyInEnv {
			return r, fmt.Errorf("%s holds no master key: set YAOGATE_MASTER_KEY to the key of its time, or put that key in %s", path, filepath.Join(s.Dir, keyFile))
		}
		names = sqliteFiles
	}

	var pg *postgres
	dump, old := filepath.Join(stage, postgresFile), existing(s.Dir, names)
	if s.DB != "" {
		if pg, err = openPostgres(ctx, s.DB); err != nil {
			return r, err
		}
		defer pg.Close()
		if err := pg.accepts(ctx, r.Manifest, dump); err != nil {
			return r, err
		}
	} else if err := o.Settle(stage); err != nil {
		return r, fmt.Errorf("%s cannot be opened, so nothing was changed: %w", path, err)
	}

	resumed, hasTables := s.Whole() != nil, pg != nil && len(pg.Tables) > 0
	if len(old) > 0 || hasTables {
		if !o.Force && !resumed {
			return r, fmt.Errorf("%s is sound, but this gateway has state already: add --force to replace it, which keeps a copy in %s", path, s.Dir)
		}
		if r.Kept, err = os.MkdirTemp(s.Dir, time.Now().UTC().Format("replaced-20060102T150405Z-")); err != nil {
			return r, err
		}
		defer os.Remove(r.Kept) // if it stays empty
	}
	if hasTables {
		if err := pg.dump(ctx, filepath.Join(r.Kept, postgresFile)); err != nil {
			return r, errors.Join(err, os.RemoveAll(r.Kept))
		}
	}

	marker := filepath.Join(s.Dir, markerFile)
	if !resumed {
		if err := errors.Join(writeFile(marker, ""), syncDir(s.Dir)); err != nil {
			return r, err
		}
	}
	if pg != nil {
		err = pg.load(ctx, dump)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() && !resumed {
			return r, errors.Join(err, os.Remove(marker)) // it rolled back
		}
		if err == nil {
			err = errors.Join(pg.dropOthers(ctx, r.Tables), forgetLive(ctx, pg.DB, r.Tables))
		}
		if err == nil {
			err = o.Settle(stage)
		}
	}
	if err == nil {
		err = move(s.Dir, r.Kept, old)
	}
	if err == nil {
		err = move(stage, s.Dir, existing(stage, names))
	}
	if err != nil {
		return r, errors.Join(err, s.Whole())
	}
	return r, errors.Join(os.Remove(marker), syncDir(s.Dir))
}

// accepts returns an error that follows the archive's name.
func (s State) accepts(m *Manifest, known map[string]int64) error {
	for family, last := range known {
		if m.Migrations[family] > last {
			return fmt.Errorf("was written by a newer yaogate (its %s tables are at version %d, and this build knows %d): upgrade yaogate", family, m.Migrations[family], last)
		}
	}
	switch m.Database {
	case s.databaseFile():
		return nil
	case postgresFile:
		return errors.New("is a backup of PostgreSQL: name the database to restore it to with --db")
	}
	return errors.New("is a backup of SQLite, which cannot be restored to PostgreSQL: leave out --db and YAOGATE_DB, and then use yaogate migrate")
}

func existing(dir string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return errors.Is(err, fs.ErrNotExist)
	})
}

func move(from, to string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return err
		}
	}
	return errors.Join(syncDir(to), syncDir(from))
}
