package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/yaogate/yaogate/internal/background"
)

// The busy timeout is for other processes. Our own writers queue for the one
// connection, and take the write lock first so that they never have to upgrade.
const (
	readerOptions = "_busy_timeout=20000&_query_only=1"
	writerOptions = "_busy_timeout=20000&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate"
)

func openSQLite(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db := &DB{
		dialect: goose.DialectSQLite3,
		lock:    func(ctx context.Context) (func(), error) { return lockFile(ctx, path+"-lock") },
	}
	if err := db.connectSQLite(ctx, path); err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, err)
	}
	return db, nil
}

func (db *DB) connectSQLite(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// The switch to WAL does not wait for a rival, whatever the busy timeout.
	unlock, err := db.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	// SQLite gives its side files the mode of this one. A file that exists is
	// left alone, as closing it would drop the locks of this whole process.
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = f.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if db.writer, err = sqlitePool(ctx, path, writerOptions, 1); err != nil {
		return err
	}
	if db.reader, err = sqlitePool(ctx, path, readerOptions, maxConns); err != nil {
		return errors.Join(err, db.writer.Close())
	}
	return nil
}

func sqlitePool(ctx context.Context, path, options string, size int) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return pool, nil
}

// lockFile polls, because a blocking flock cannot be cancelled.
func lockFile(ctx context.Context, path string) (unlock func(), err error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return func() { _ = f.Close() }, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errors.Join(err, f.Close())
		}
		if !background.Sleep(ctx, 10*time.Millisecond) {
			return nil, errors.Join(ctx.Err(), f.Close())
		}
	}
}
