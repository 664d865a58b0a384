package store

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// Migrate brings a family's tables up to date from the numbered goose files in
// the migrations folder of fsys. Processes that start together take turns.
func (db *DB) Migrate(ctx context.Context, family string, fsys fs.FS) error {
	if err := db.migrate(ctx, family, fsys); err != nil {
		return fmt.Errorf("migrate the %s tables: %w", family, err)
	}
	return nil
}

func (db *DB) migrate(ctx context.Context, family string, fsys fs.FS) error {
	files, err := fs.Sub(fsys, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.dialect, db.writer, files,
		goose.WithTableName(family+"_migrations"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	unlock, err := db.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("the database was written by a newer yaogate (it is at version %d, and this build knows %d): "+
			"upgrade yaogate, or restore an older backup", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}
