package sql

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/sql/internal/sqlite"
)

// minValueLimit is the least that a small message limit leaves a stored row.
const minValueLimit = 64 << 20

// A sqliteDB is a pool of connections to one file.
type sqliteDB struct {
	cfg      Config
	path     string
	readOnly bool
	slots    chan struct{}
	idle     chan *sqlite.Conn
	// opening is held to open, as the switch to WAL does not wait for a rival.
	opening sync.Mutex
}

func newSQLite(cfg Config, path string, readOnly bool) (database, error) {
	switch {
	case path == ":memory:", strings.HasPrefix(path, "file:"), strings.Contains(path, "://"), strings.ContainsAny(path, "?\x00"):
		return nil, errors.New("a SQLite dsn is the plain path of a file, such as shop.db")
	case filepath.IsLocal(path):
		path = filepath.Join(cfg.DataDir, path)
	case !filepath.IsAbs(path):
		return nil, errors.New("a relative SQLite path must stay under the data root: write an absolute one to reach another folder")
	}
	db := &sqliteDB{cfg: cfg, path: filepath.Clean(path), readOnly: readOnly, slots: make(chan struct{}, maxConns), idle: make(chan *sqlite.Conn, maxConns)}
	_, err := db.locate()
	return db, err
}

// locate follows the links in the path, and refuses the gateway's own files
// under any name. It opens nothing: closing a file drops this program's locks on it.
func (db *sqliteDB) locate() (string, error) {
	path := resolve(db.path)
	private := append([]string{db.cfg.StateDir}, db.cfg.Private...)
	entries, _ := os.ReadDir(db.cfg.StateDir) // for hard links; the folder itself is covered either way
	for _, e := range entries {
		private = append(private, filepath.Join(db.cfg.StateDir, e.Name()))
	}
	for at := path; at != filepath.Dir(at); at = filepath.Dir(at) {
		for _, secret := range private {
			if at == resolve(secret) || sameFile(at, secret) {
				return "", process.Errorf(process.PermissionDenied, "the SQLite path leads to the gateway's own state, which is private: choose another")
			}
		}
	}
	return path, nil
}

// resolve follows the links in as much of an absolute path as exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (db *sqliteDB) connect(ctx context.Context) (conn, error) {
	select {
	case db.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	select {
	case c := <-db.idle:
		return &sqliteConn{db, c, c.Watch(ctx)}, nil
	default:
	}
	c, err := db.open(ctx)
	if err != nil {
		<-db.slots
		return nil, err
	}
	return &sqliteConn{db, c, c.Watch(ctx)}, nil
}

func (db *sqliteDB) open(ctx context.Context) (*sqlite.Conn, error) {
	db.opening.Lock()
	defer db.opening.Unlock()
	path, err := db.locate()
	if err != nil {
		return nil, err
	}
	setup := "PRAGMA foreign_keys = ON"
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && db.readOnly:
		return nil, process.Errorf(process.Unavailable, "the SQLite file %s does not exist, and a read_only connector does not create it", filepath.Base(db.path))
	case errors.Is(err, fs.ErrNotExist):
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // opening says so if this failed
		setup += "; PRAGMA journal_mode = WAL"     // a file that exists keeps its mode
	case err == nil && !info.Mode().IsRegular():
		return nil, process.Errorf(process.Unavailable, "the SQLite path %s is not a file", filepath.Base(db.path))
	}
	c, err := sqlite.Open(path, db.readOnly, max(db.cfg.MaxBytes, minValueLimit))
	if err != nil {
		return nil, sqliteError(err)
	}
	unwatch := c.Watch(ctx)
	err = c.Exec(setup)
	if unwatch(); err != nil {
		c.Close()
		return nil, sqliteError(err)
	}
	c.Accept()
	return c, nil
}

func (db *sqliteDB) close() {
	for len(db.idle) > 0 {
		(<-db.idle).Close()
	}
}

func (c *sqliteConn) release() {
	if c.unwatch(); c.conn.Recycle() {
		c.db.idle <- c.conn
	} else {
		c.conn.Close()
	}
	<-c.db.slots
}
