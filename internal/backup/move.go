package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/yaogate/yaogate/internal/statedir"
)

// unfinishedTable marks a schema whose tables a move has made, and not yet filled.
const unfinishedTable = "yaogate_unfinished_move"

// snapshot copies the SQLite database and the master key of s into dir.
func (s state) snapshot(ctx context.Context, dir string) error {
	if err := errors.Join(statedir.Whole(s.Dir), CopyKeys(s.Dir, dir)); err != nil {
		return err
	}
	_, err := dumpSQLite(ctx, filepath.Join(s.Dir, sqliteFile), filepath.Join(dir, sqliteFile))
	return err
}

// hasSQLite reports whether the state folder holds a database.
func (s state) hasSQLite() bool {
	_, err := os.Stat(filepath.Join(s.Dir, sqliteFile))
	return err == nil
}

// move copies the SQLite database in s.Dir into the empty schema at s.DB, all or
// nothing, and returns how many rows each table got. makeTables creates them there,
// such that no gateway can start on them.
func (s state) move(ctx context.Context, makeTables func() error) (rows map[string]int64, err error) {
	path := filepath.Join(s.Dir, sqliteFile)
	source, err := sqliteLayout(ctx, path)
	if err != nil {
		return nil, err
	}
	from, err := openSQLite(path)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	cfg, err := toolConfig(s.DB)
	if err != nil {
		return nil, err
	}
	to, err := pgx.ConnectConfig(ctx, cfg)
	if err != nil {
		return nil, fmt.Errorf("%w: check --to, and that PostgreSQL is running", err)
	}
	defer to.Close(context.WithoutCancel(ctx))
	if err := s.claim(ctx, to, source.Tables); err != nil {
		return nil, err
	}
	if err := makeTables(); err != nil {
		return nil, fmt.Errorf("create the tables: %w", err)
	}
	// The mark lets the next try drop the tables, so it waits until no gateway can use them.
	if _, err := to.Exec(ctx, `CREATE TABLE `+unfinishedTable+` ()`); err != nil {
		return nil, err
	}
	err = pgx.BeginFunc(ctx, to, func(tx pgx.Tx) (err error) {
		rows, err = fill(ctx, from, tx, source)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w\nThe SQLite state is unchanged, and the command can be run again", err)
	}
	return rows, nil
}

// claim locks an empty schema, and clears what an unfinished move left.
func (s state) claim(ctx context.Context, to *pgx.Conn, ours []string) error {
	var alone bool
	if err := to.QueryRow(ctx, `SELECT pg_try_advisory_lock(hashtext(concat('yaogate.move.', current_schema())))`).Scan(&alone); err != nil {
		return err
	}
	if !alone {
		return errors.New("another yaogate migrate is writing to this schema: let it finish")
	}
	pg, err := connectPostgres(ctx, s.DB)
	if err != nil {
		return err
	}
	defer pg.Close()
	if err := pg.usable(ctx); err != nil {
		return err
	}
	statements, unfinished := "", slices.Contains(pg.Tables, unfinishedTable)
	for _, name := range pg.Tables {
		if !unfinished || name != unfinishedTable && !slices.Contains(ours, name) {
			return fmt.Errorf("the PostgreSQL schema %q is not empty (it has the table %s): if an earlier migrate filled it, serve from it. Otherwise create another, and name it as search_path in the URL", pg.Schema, name)
		}
		statements += `DROP TABLE ` + quote(name) + ` CASCADE; `
	}
	_, err = to.Exec(ctx, statements)
	return err
}

func fill(ctx context.Context, from *sql.DB, to pgx.Tx, source layout) (map[string]int64, error) {
	names := slices.DeleteFunc(slices.Clone(source.Tables), func(name string) bool {
		family, versions := strings.CutSuffix(name, "_migrations")
		_, known := source.Migrations[family]
		return versions && known || strings.HasPrefix(name, "sqlite_") || slices.Contains(liveTables, name)
	})
	tables, err := readTables(ctx, from, to, names)
	if err != nil {
		return nil, err
	}
	// What making the tables put in them goes.
	for i, name := range names {
		names[i] = quote(name)
	}
	if _, err := to.Exec(ctx, `DROP TABLE `+unfinishedTable+`; TRUNCATE `+strings.Join(slices.Concat(names, liveTables), ", ")); err != nil {
		return nil, err
	}
	rows := map[string]int64{}
	for _, t := range tables {
		if rows[t.name], err = t.copy(ctx, from, to); err != nil {
			return nil, fmt.Errorf("copy the table %s: %w", t.name, err)
		}
	}
	return rows, nil
}
