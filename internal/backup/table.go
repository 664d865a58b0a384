package backup

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/yaogate/yaogate/internal/store"
)

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

// A table is one of PostgreSQL's, whose types say how SQLite's looser values are read.
type table struct {
	name           string
	columns, types []string
}

// A tally identifies a table's rows in any order, as the two databases sort text differently.
type tally struct {
	rows int64
	sum  big.Int
}

func (t *tally) add(values []any) {
	h := sha256.New()
	for _, v := range values {
		switch v := v.(type) {
		case string, []byte:
			fmt.Fprintf(h, "%T %x,", v, v)
		default:
			fmt.Fprintf(h, "%T %v,", v, v)
		}
	}
	t.rows++
	t.sum.Add(&t.sum, new(big.Int).SetBytes(h.Sum(nil)))
}

type cell interface {
	sql.Scanner
	driver.Valuer
}

func newCell(pgType string) cell {
	switch pgType {
	case "bool":
		return new(sql.NullBool)
	case "int2", "int4", "int8":
		return new(sql.NullInt64)
	case "float8":
		return new(sql.NullFloat64)
	case "bytea":
		return new(sql.Null[[]byte])
	}
	return new(sql.NullString)
}

func (t table) query() string {
	columns := make([]string, len(t.columns))
	for i, name := range t.columns {
		columns[i] = quote(name)
	}
	return `SELECT ` + strings.Join(columns, ", ") + ` FROM ` + quote(t.name)
}

// scan gives a row the same values in either database.
func (t table) scan(row store.Row) ([]any, error) {
	values := make([]any, len(t.types))
	for i, pgType := range t.types {
		values[i] = newCell(pgType)
	}
	if err := row.Scan(values...); err != nil {
		return nil, err
	}
	for i, c := range values {
		values[i], _ = c.(cell).Value() // these types cannot fail
		switch v := values[i].(type) {
		case []byte:
			if v == nil { // empty, which is not NULL
				values[i] = []byte{}
			}
		case string:
			if store.Text(v) != v {
				return nil, fmt.Errorf("its column %s has a NUL or text that is not UTF-8, which PostgreSQL cannot hold: correct or delete that row with sqlite3", t.columns[i])
			}
		}
	}
	return values, nil
}

// copy fills the table from SQLite, reads it back, and returns how many rows it has.
func (t table) copy(ctx context.Context, from *sql.DB, to pgx.Tx) (int64, error) {
	rows, err := from.QueryContext(ctx, t.query())
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	var sent, kept tally
	_, err = to.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, err := t.scan(rows)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", sent.rows+1, err)
		}
		sent.add(values)
		return values, nil
	}))
	if err != nil {
		return 0, err
	}
	back, _ := to.Query(ctx, t.query()) // Err reports a failure
	defer back.Close()
	for back.Next() {
		values, err := t.scan(back)
		if err != nil {
			return 0, err
		}
		kept.add(values)
	}
	if err := back.Err(); err != nil {
		return 0, err
	}
	if kept.rows != sent.rows || kept.sum.Cmp(&sent.sum) != 0 {
		return 0, fmt.Errorf("the %d rows read back are not the %d that were written: check that the database's encoding is UTF8", kept.rows, sent.rows)
	}
	return kept.rows, nil
}

// readTables describes the named tables, each after those that it refers to.
func readTables(ctx context.Context, from *sql.DB, to pgx.Tx, names []string) (ordered []table, err error) {
	seen := map[string]bool{}
	var visit func(name string) error
	visit = func(name string) error {
		if seen[name] || !slices.Contains(names, name) {
			return nil
		}
		seen[name] = true
		t, parents, width := table{name: name}, []string{}, 0
		if err := from.QueryRowContext(ctx, `SELECT COUNT(*) FROM pragma_table_info($1)`, name).Scan(&width); err != nil {
			return err
		}
		err := to.QueryRow(ctx, `
			SELECT array_agg(attname::text ORDER BY attnum), array_agg(typname::text ORDER BY attnum),
				ARRAY(SELECT relname::text FROM pg_constraint JOIN pg_class c ON c.oid = confrelid WHERE conrelid = to_regclass($1))
			FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
			WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped`, quote(name)).Scan(&t.columns, &t.types, &parents)
		if err != nil {
			return err
		}
		if width != len(t.columns) {
			return fmt.Errorf("the table %s is not as this yaogate makes it, so some of it would be lost: use the yaogate that wrote it, or drop what you added", name)
		}
		for _, parent := range parents {
			if err := visit(parent); err != nil {
				return err
			}
		}
		ordered = append(ordered, t)
		return nil
	}
	for _, name := range names {
		if err := visit(name); err != nil {
			return nil, err
		}
	}
	return ordered, nil
}
