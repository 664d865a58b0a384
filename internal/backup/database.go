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

	_ "modernc.org/sqlite" // the driver

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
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

// Migrations has the last migration of each family.
type Migrations map[string]int64

// KnownMigrations asks a throw-away gateway for this build's, so that no family can be forgotten.
func KnownMigrations(ctx context.Context, cfg *app.Config) (Migrations, error) {
	s, err := server.Inspect(ctx, cfg)
	if err != nil {
		return nil, err
	}
	l, err := sqliteLayout(ctx, filepath.Join(s.StateDir(), sqliteFile))
	return l.Migrations, errors.Join(err, s.Close())
}

// Within returns an error, about what, if m has gone further than known.
func (m Migrations) Within(known Migrations, what string) error {
	for family, last := range known {
		if m[family] > last {
			return fmt.Errorf("%s was written by a newer yaogate (its %s tables are at version %d, and this build knows %d): upgrade yaogate", what, family, m[family], last)
		}
	}
	return nil
}

// A layout is what a database's own catalogue says, so no list of tables is kept here.
type layout struct {
	// Schema is PostgreSQL's.
	Schema     string     `json:"schema,omitempty"`
	Tables     []string   `json:"tables"`
	Migrations Migrations `json:"migrations"`
}

// readLayout takes a query for the names of tables, and whether each has goose's column.
func readLayout(ctx context.Context, db *sql.DB, query string) (l layout, err error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return l, err
	}
	defer rows.Close()
	l.Migrations = Migrations{}
	for rows.Next() {
		var table string
		var versioned bool
		if err := rows.Scan(&table, &versioned); err != nil {
			return l, err
		}
		l.Tables = append(l.Tables, table)
		if family, ok := strings.CutSuffix(table, "_migrations"); ok && versioned {
			var last int64
			if err := db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM `+quote(table)).Scan(&last); err != nil {
				return l, err
			}
			l.Migrations[family] = last
		}
	}
	return l, rows.Err()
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
