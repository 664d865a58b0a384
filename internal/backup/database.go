package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	_ "modernc.org/sqlite" // the driver
)

// liveTables describe programs that are running, so their rows are void in any copy.
var liveTables = []string{"replicas", "holdings", "changes"}

// forgetLive empties those of liveTables that are among tables.
func forgetLive(ctx context.Context, db *sql.DB, tables []string) error {
	for _, name := range liveTables {
		if slices.Contains(tables, name) {
			if _, err := db.ExecContext(ctx, `DELETE FROM `+quote(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// A layout is what a database's own catalogue says, so no list of tables is kept here.
type layout struct {
	// Schema is PostgreSQL's.
	Schema string   `json:"schema,omitempty"`
	Tables []string `json:"tables"`
	// Migrations has the last migration of each family.
	Migrations map[string]int64 `json:"migrations"`
}

// readLayout takes a query for the names of tables, and whether each has goose's column.
func readLayout(ctx context.Context, db *sql.DB, query string) (l layout, err error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return l, err
	}
	defer rows.Close()
	l.Migrations = map[string]int64{}
	for rows.Next() {
		var table string
		var versioned bool
		if err := rows.Scan(&table, &versioned); err != nil {
			return l, err
		}
		l.Tables = append(l.Tables, table)
		if family, ok := strings.CutSuffix(table, "_migrations"); ok && versioned {
			var last int64
			if err := db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM `+pgx.Identifier{table}.Sanitize()).Scan(&last); err != nil {
				return l, err
			}
			l.Migrations[family] = last
		}
	}
	return l, rows.Err()
}

// Migrations returns the last migration of each family in a state folder's SQLite database.
func Migrations(ctx context.Context, stateDir string) (map[string]int64, error) {
	l, err := sqliteLayout(ctx, filepath.Join(stateDir, sqliteFile))
	return l.Migrations, err
}

func openSQLite(path string) (*sql.DB, error) {
	return sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: "mode=rw&_busy_timeout=20000&_foreign_keys=1"}).String())
}

// sqliteLayout also checks the whole file.
func sqliteLayout(ctx context.Context, path string) (l layout, err error) {
	db, err := openSQLite(path)
	if err != nil {
		return l, err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return l, err
	}
	if verdict != "ok" {
		return l, fmt.Errorf("SQLite reports %q", verdict)
	}
	return readLayout(ctx, db, `
		SELECT t.name, EXISTS (SELECT 1 FROM pragma_table_info(t.name) c WHERE c.name = 'version_id')
		FROM sqlite_schema t WHERE t.type = 'table' ORDER BY 1`)
}

// dumpSQLite copies one moment of a database, and does not hold up its writers.
func dumpSQLite(ctx context.Context, path, to string) (l layout, err error) {
	if _, err := os.Stat(path); err != nil {
		return l, fmt.Errorf("there is no database to back up (%w): name the app with --dir, its state with --state, or its PostgreSQL with --db", err)
	}
	db, err := openSQLite(path)
	if err != nil {
		return l, err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, to)
	if err := errors.Join(err, db.Close()); err != nil {
		return l, fmt.Errorf("copy %s: %w", path, err)
	}
	if l, err = sqliteLayout(ctx, to); err != nil {
		return l, err
	}
	if db, err = openSQLite(to); err != nil {
		return l, err
	}
	return l, errors.Join(forgetLive(ctx, db, l.Tables), db.Close())
}
