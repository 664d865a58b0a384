package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
)

// Examine checks a gateway's database without changing it, and returns the last
// migration of each family. It copies the vault's rows over those of the SQLite
// database in scratch, where opening them can do no harm.
func Examine(ctx context.Context, cfg *app.Config, scratch string) (migrations Migrations, err error) {
	s := stateOf(cfg)
	var from *sql.DB
	var l layout
	switch path := filepath.Join(s.Dir, sqliteFile); {
	case s.DB != "":
		pg, err := connectPostgres(ctx, s.DB)
		if err != nil {
			return nil, fmt.Errorf("%w: check --db (YAOGATE_DB), and that PostgreSQL is running", err)
		}
		defer pg.Close()
		if err := pg.usable(ctx); err != nil {
			return nil, err
		}
		if slices.Contains(pg.Tables, unfinishedTable) {
			return nil, errors.New("a move into this schema did not finish: run yaogate migrate again")
		}
		from, l = pg.DB, pg.layout
	case s.hasSQLite():
		if l, err = sqliteLayout(ctx, path); err != nil {
			return nil, fmt.Errorf("%s cannot be read (%w): check its owner, or use yaogate restore", path, err)
		}
		if from, err = openSQLite(path); err != nil {
			return nil, err
		}
		defer from.Close()
	}
	to, err := openSQLite(filepath.Join(scratch, sqliteFile))
	if err != nil {
		return nil, err
	}
	defer to.Close()
	for _, name := range l.Tables {
		if strings.HasPrefix(name, "vault_") && name != "vault_migrations" {
			err = errors.Join(err, replaceRows(ctx, from, to, quote(name)))
		}
	}
	return l.Migrations, err
}

func replaceRows(ctx context.Context, from, to *sql.DB, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, places := make([]any, len(columns)), make([]any, len(columns))
	for i := range columns {
		columns[i], places[i] = quote(columns[i]), &values[i]
	}
	tx, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	insert := `INSERT INTO ` + table + ` (` + strings.Join(columns, ", ") + `) VALUES (?` + strings.Repeat(", ?", len(columns)-1) + `)`
	for _, err = tx.ExecContext(ctx, `DELETE FROM `+table); err == nil && rows.Next(); {
		if err = rows.Scan(places...); err == nil {
			_, err = tx.ExecContext(ctx, insert, values...)
		}
	}
	if err := errors.Join(err, rows.Err()); err != nil {
		return err
	}
	return tx.Commit()
}
