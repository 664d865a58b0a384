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

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/statedir"
)

const stageDir = "restore.tmp"

// sqliteFiles must move together: a log left behind would be applied to the next database.
var sqliteFiles = []string{sqliteFile, sqliteFile + "-wal", sqliteFile + "-shm"}

// Restored says what a restore did.
type Restored struct {
	*Manifest
	// Kept is the folder with the state that was replaced, or "".
	Kept string
}

// A restore is one in progress.
type restore struct {
	Restored
	cfg         *app.Config
	path, stage string
	keepTokens  bool
	pg          *postgres // nil for SQLite
	// resumed says that an earlier one did not finish.
	resumed bool
}

// Restore replaces the state of a gateway that is not serving with the archive at path.
// force allows existing state to be replaced.
func Restore(ctx context.Context, cfg *app.Config, path string, force, keepTokens bool) (Restored, error) {
	dir := cfg.StateDir
	unlock, err := statedir.Lock(ctx, dir, true)
	if err != nil {
		return Restored{}, err
	}
	defer func() { _ = unlock() }()
	r := &restore{cfg: cfg, path: path, stage: filepath.Join(dir, stageDir), keepTokens: keepTokens, resumed: statedir.Whole(dir) != nil}
	defer os.RemoveAll(r.stage)
	if err := r.prepare(ctx); err != nil {
		return Restored{}, err
	}
	if cfg.DB == "" {
		if err := r.settle(ctx); err != nil {
			return Restored{}, fmt.Errorf("%s cannot be opened, so nothing was changed: %w", path, err)
		}
	} else {
		if r.pg, err = openPostgres(ctx, cfg.DB); err != nil {
			return Restored{}, err
		}
		defer r.pg.Close()
		if err := r.pg.accepts(ctx, r.Manifest, filepath.Join(r.stage, postgresFile)); err != nil {
			return Restored{}, err
		}
	}
	err = r.replace(ctx, force)
	return r.Restored, err
}

// prepare unpacks the archive into the stage, with a master key, if it fits this gateway.
func (r *restore) prepare(ctx context.Context) error {
	known, err := KnownMigrations(ctx, r.cfg)
	if err := errors.Join(err, os.RemoveAll(r.stage), os.Mkdir(r.stage, 0o700)); err != nil {
		return err
	}
	if r.Manifest, err = unpack(ctx, r.path, r.stage); err != nil {
		return err
	}
	switch err := r.Migrations.Within(known, r.path); {
	case err != nil:
		return err
	case r.Database == postgresFile && r.cfg.DB == "":
		return fmt.Errorf("%s is a backup of PostgreSQL: name the database to restore it to with --db", r.path)
	case r.Database == sqliteFile && r.cfg.DB != "":
		return fmt.Errorf("%s is a backup of SQLite, which cannot be restored to PostgreSQL: leave out --db and YAOGATE_DB, and then use yaogate migrate", r.path)
	case r.HasKey():
		return nil
	case len(existing(r.cfg.StateDir, keyFiles)) == 0 && !KeyInEnv(r.cfg):
		return fmt.Errorf("%s holds no master key: set YAOGATE_MASTER_KEY to the key of its time, or put that key in %s", r.path, statedir.MasterKeyPath(r.cfg.StateDir))
	}
	return CopyKeys(r.cfg.StateDir, r.stage)
}

// settle opens a gateway on the staged state, and so proves that one can. It ends
// there what must not come back to life.
func (r *restore) settle(ctx context.Context) error {
	staged := *r.cfg
	staged.StateDir = r.stage
	s, err := server.OpenIdle(ctx, &staged)
	if err != nil {
		return err
	}
	return errors.Join(s.Settle(ctx, r.keepTokens), s.Close())
}

// replace sets the old state aside, and puts the staged one in its place.
func (r *restore) replace(ctx context.Context, force bool) (err error) {
	dir, names := r.cfg.StateDir, sqliteFiles
	if r.HasKey() { // else the key that is here serves, and stays where it is
		names = slices.Concat(names, keyFiles)
	}
	if r.pg == nil { // the mark is about the database that goes
		names = slices.Concat(names, []string{statedir.MovedFile})
	}
	old, hasTables := existing(dir, names), r.pg != nil && len(r.pg.Tables) > 0
	if len(old) > 0 || hasTables {
		if !force && !r.resumed {
			return fmt.Errorf("%s is sound, but this gateway has state already: add --force to replace it, which keeps a copy in %s", r.path, dir)
		}
		if r.Kept, err = os.MkdirTemp(dir, time.Now().UTC().Format("replaced-20060102T150405Z-")); err != nil {
			return err
		}
		if hasTables {
			err = r.pg.dump(ctx, filepath.Join(r.Kept, postgresFile))
		}
		if err == nil && !r.HasKey() {
			err = CopyKeys(dir, r.Kept)
		}
		if err != nil {
			return errors.Join(err, os.RemoveAll(r.Kept))
		}
		defer os.Remove(r.Kept) // if it stays empty
	}

	marker := filepath.Join(dir, statedir.RestoringFile)
	if !r.resumed {
		if err := errors.Join(writeFile(marker, ""), syncDir(dir)); err != nil {
			return err
		}
	}
	if r.pg != nil {
		var untouched bool
		if untouched, err = r.load(ctx); untouched && !r.resumed {
			return errors.Join(err, os.Remove(marker))
		}
	}
	if err == nil {
		err = move(dir, r.Kept, old)
	}
	if err == nil {
		err = move(r.stage, dir, existing(r.stage, names))
	}
	if err != nil {
		return errors.Join(err, statedir.Whole(dir))
	}
	return errors.Join(os.Remove(marker), syncDir(dir))
}

// load replaces PostgreSQL's tables. untouched says that it failed, and changed none.
func (r *restore) load(ctx context.Context) (untouched bool, err error) {
	// Tables that were made after the backup go first, as they may refer to its own. Migrations make them again.
	newer := slices.DeleteFunc(slices.Clone(r.pg.Tables), func(name string) bool { return slices.Contains(r.Tables, name) })
	for _, name := range newer {
		if _, err := r.pg.ExecContext(ctx, `DROP TABLE IF EXISTS `+quote(name)+` CASCADE`); err != nil {
			return false, err
		}
	}
	if err := r.pg.load(ctx, filepath.Join(r.stage, postgresFile)); err != nil {
		exit, ran := errors.AsType[*exec.ExitError](err)
		return ran && exit.Exited() && len(newer) == 0, err
	}
	if err := forgetLive(ctx, r.pg.DB, r.Tables); err != nil {
		return false, err
	}
	return false, r.settle(ctx)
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
