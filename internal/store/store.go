// Package store opens the database, migrates it and runs transactions. Each
// family owns its tables and writes one SQL, with $1 placeholders, for both
// SQLite and PostgreSQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"github.com/yaogate/yaogate/process"
)

const (
	writeTimeout = 30 * time.Second
	maxConns     = 8
)

// A DB is an open database.
type DB struct {
	// PostgreSQL has one pool for both.
	writer, reader *sql.DB
	dialect        goose.Dialect
	// lock keeps other processes from migrating until unlock is called.
	lock func(context.Context) (unlock func(), err error)
	// postgres is nil for SQLite, and member until Join.
	postgres *pgx.ConnConfig
	member   *member
}

// Postgres reports whether the database is PostgreSQL, and not SQLite.
func (db *DB) Postgres() bool { return db.postgres != nil }

// Open opens a postgres:// URL, or else the SQLite file at target, which it
// creates if need be. No error holds a password.
func Open(ctx context.Context, target string) (*DB, error) {
	switch {
	case strings.HasPrefix(target, "postgres://"), strings.HasPrefix(target, "postgresql://"):
		return openPostgres(ctx, target)
	case target == "", strings.Contains(target, "://"), strings.HasPrefix(target, "host="), strings.Contains(target, "password="):
		return nil, errors.New("the database must be a SQLite file's path, or a URL such as postgres://user:password@host:5432/name")
	}
	return openSQLite(ctx, target)
}

// Close waits for the queries that have started, and closes the database.
func (db *DB) Close() (err error) {
	if db.member != nil {
		err = db.member.leave()
	}
	return errors.Join(err, db.reader.Close(), db.writer.Close())
}

// A Row is the current row of a query.
type Row interface{ Scan(dest ...any) error }

// Query calls each for every row. It is for reading only.
func (db *DB) Query(ctx context.Context, each func(Row) error, query string, args ...any) error {
	return eachRow(ctx, db.reader, each, query, args)
}

// Exec runs one statement as a transaction and returns how many rows it changed.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = db.Tx(ctx, func(tx *Tx) error {
		changed, err = tx.Exec(query, args...)
		return err
	})
	return changed, err
}

// A Tx is a transaction in progress.
type Tx struct {
	ctx      context.Context
	tx       *sql.Tx
	postgres bool
	// member is nil unless the database is shared.
	member *member
}

// Tx runs fn in a transaction, which is on disk when Tx returns nil and is
// rolled back if fn fails or panics. fn must write through tx alone, as SQLite
// has one writer.
//
// The end of ctx does not stop it, only a time limit does: a commit cut short
// would leave the family unsure whether its memory and its tables agree.
func (db *DB) Tx(ctx context.Context, fn func(tx *Tx) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return unwritten(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	t := &Tx{ctx: ctx, tx: tx, postgres: db.Postgres()}
	if db.Shared() {
		t.member = db.member
		if err := t.member.fence(t); err != nil {
			return err
		}
	}
	if err := fn(t); err != nil {
		return err
	}
	return unwritten(tx.Commit())
}

func unwritten(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", process.ErrUnwritten, err)
}

// Exec runs one statement and returns how many rows it changed.
func (tx *Tx) Exec(query string, args ...any) (int64, error) {
	res, err := tx.tx.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return 0, unwritten(err)
	}
	return res.RowsAffected()
}

// Query calls each for every row. each must not use tx.
func (tx *Tx) Query(each func(Row) error, query string, args ...any) error {
	return eachRow(tx.ctx, tx.tx, each, query, args)
}

// Lock makes the transactions that lock one name take turns, where they have no row
// to lock. On SQLite all do.
func (tx *Tx) Lock(name string) error {
	if !tx.postgres {
		return nil
	}
	_, err := tx.Exec(`SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || $1, 0))`, name)
	return err
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func eachRow(ctx context.Context, q querier, each func(Row) error, query string, args []any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return unread(err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return unread(rows.Err())
}

// Text makes a caller's text fit for a TEXT column: PostgreSQL refuses a NUL, and what is not UTF-8.
func Text(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
