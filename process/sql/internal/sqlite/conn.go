// Package sqlite runs other people's SQL on SQLite, confined to one file.
//
// It calls the library directly, because its database/sql driver cannot stop a
// query after the first row, and rewrites text that it takes for a date.
package sqlite

import (
	"context"
	"strings"
	"time"
	"unsafe"

	"modernc.org/libc"
	_ "modernc.org/sqlite" // it sets the library up
	lib "modernc.org/sqlite/lib"
)

// An Error is SQLite's own.
type Error struct {
	// Code is an extended result code.
	Code    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// The offsets of a connection's words in C memory, where its callbacks can reach them.
const (
	stopped   = 8 * iota // the context has ended
	changed              // a statement has changed the connection's own state
	result               // what a function returns through a pointer
	tail                 // and where a statement ends
	arguments            // two words, for a variadic call
	wordBytes = arguments + 16
)

// progressSteps is how many instructions run between two looks at the context.
const progressSteps = 1000

// A Conn is a connection, for one goroutine at a time.
type Conn struct {
	tls       *libc.TLS
	db, words uintptr
}

// Open opens the file at path, in which there may be no symbolic link.
// maxValue limits the bytes of a string, a blob or a stored row.
func Open(path string, readOnly bool, maxValue int) (*Conn, error) {
	name, err := libc.CString(path)
	if err != nil {
		return nil, err
	}
	c := &Conn{tls: libc.NewTLS()}
	c.words = libc.Xcalloc(c.tls, 1, wordBytes)
	flags := int32(lib.SQLITE_OPEN_READWRITE | lib.SQLITE_OPEN_CREATE)
	if readOnly {
		flags = lib.SQLITE_OPEN_READONLY
	}
	rc := lib.Xsqlite3_open_v2(c.tls, name, c.words+result, flags|lib.SQLITE_OPEN_NOMUTEX|lib.SQLITE_OPEN_NOFOLLOW|lib.SQLITE_OPEN_EXRESCODE, 0)
	libc.Xfree(c.tls, name)
	c.db = libc.AtomicLoadPUintptr(c.words + result)
	if rc == lib.SQLITE_OK {
		// This keeps a statement from corrupting the file on purpose.
		rc = lib.Xsqlite3_db_config(c.tls, c.db, lib.SQLITE_DBCONFIG_DEFENSIVE, libc.VaList(c.words+arguments, int32(1), uintptr(0)))
	}
	if err := c.check(rc); err != nil {
		c.Close()
		return nil, err
	}
	lib.Xsqlite3_limit(c.tls, c.db, lib.SQLITE_LIMIT_LENGTH, int32(maxValue))
	lib.Xsqlite3_set_authorizer(c.tls, c.db, callback(authorize), c.words)
	lib.Xsqlite3_progress_handler(c.tls, c.db, progressSteps, callback(progress), c.words)
	lib.Xsqlite3_busy_handler(c.tls, c.db, callback(busy), c.words)
	return c, nil
}

// Close rolls back any transaction and closes the connection.
func (c *Conn) Close() {
	lib.Xsqlite3_close_v2(c.tls, c.db)
	libc.Xfree(c.tls, c.words)
	c.tls.Close()
}

// Watch makes statements, and waits for a lock, fail once ctx ends. Until
// unwatch is called, c must stay open.
func (c *Conn) Watch(ctx context.Context) (unwatch func()) {
	done := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		libc.AtomicStorePInt32(c.words+stopped, 1)
		// This alone would be lost if it came between two statements.
		tls := libc.NewTLS()
		lib.Xsqlite3_interrupt(tls, c.db)
		tls.Close()
		close(done)
	})
	return func() {
		if !stop() {
			<-done
		}
	}
}

// InTransaction reports whether a transaction is open.
func (c *Conn) InTransaction() bool { return lib.Xsqlite3_get_autocommit(c.tls, c.db) == 0 }

// Accept makes c's present state the one that Recycle expects.
func (c *Conn) Accept() { libc.AtomicStorePInt32(c.words+changed, 0) }

// Recycle reports whether c is as it was at Accept, and so fit for another user.
func (c *Conn) Recycle() bool {
	lib.Xsqlite3_set_last_insert_rowid(c.tls, c.db, 0)
	return !c.InTransaction() && libc.AtomicLoadPInt32(c.words+changed) == 0 && progress(nil, c.words) == 0
}

func (c *Conn) check(rc int32) error {
	if rc == lib.SQLITE_OK {
		return nil
	}
	return &Error{int(rc), libc.GoString(lib.Xsqlite3_errmsg(c.tls, c.db))}
}

// callback gives a declared function, never a closure, as the library calls it.
func callback[F any](f F) uintptr { return *(*uintptr)(unsafe.Pointer(&f)) }

func progress(_ *libc.TLS, words uintptr) int32 { return libc.AtomicLoadPInt32(words + stopped) }

func busy(tls *libc.TLS, words uintptr, tries int32) int32 {
	time.Sleep(time.Duration(min(tries+1, 20)) * time.Millisecond)
	return 1 - progress(tls, words)
}

func authorize(_ *libc.TLS, words uintptr, action int32, first, second, database, _ uintptr) int32 {
	changes := libc.GoString(database) == "temp" && action != lib.SQLITE_READ
	switch action {
	case lib.SQLITE_ATTACH:
		// VACUUM attaches a nameless scratch database. A computed name arrives as NULL.
		if first == 0 || libc.GoString(first) != "" {
			return lib.SQLITE_DENY
		}
		changes = true
	case lib.SQLITE_PRAGMA:
		switch strings.ToLower(libc.GoString(first)) {
		case "hard_heap_limit", "soft_heap_limit", "temp_store_directory", "data_store_directory", "lock_proxy_file":
			return lib.SQLITE_DENY // they reach other files, or every database of this program
		case "busy_timeout":
			return lib.SQLITE_IGNORE // it would replace busy with a wait that cannot be stopped
		}
		changes = second != 0
	}
	if changes {
		libc.AtomicStorePInt32(words+changed, 1)
	}
	return lib.SQLITE_OK
}
