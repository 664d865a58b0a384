package sqlite

import (
	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// A Text is SQL in C memory, so that a long script is copied only once.
type Text struct {
	c     *Conn
	sql   string
	start uintptr
}

// Load copies sql, which must hold no NUL. Free the result.
func (c *Conn) Load(sql string) (Text, error) {
	start, err := libc.CString(sql)
	return Text{c, sql, start}, err
}

// Free releases the copy.
func (t Text) Free() { libc.Xfree(t.c.tls, t.start) }

// Prepare compiles the first statement of suffix, which is the end of t's SQL,
// and returns what follows it. Close the statement.
func (t Text) Prepare(suffix string) (s Stmt, rest string, err error) {
	c := t.c
	rc := lib.Xsqlite3_prepare_v2(c.tls, c.db, t.start+uintptr(len(t.sql)-len(suffix)), -1, c.words+result, c.words+tail)
	if err := c.check(rc); err != nil {
		return s, "", err
	}
	return Stmt{c, libc.AtomicLoadPUintptr(c.words + result)}, t.sql[libc.AtomicLoadPUintptr(c.words+tail)-t.start:], nil
}

// Exec runs SQL that takes no parameters, and drops its rows.
func (c *Conn) Exec(sql string) error {
	t, err := c.Load(sql)
	if err != nil {
		return err
	}
	defer t.Free()
	return c.check(lib.Xsqlite3_exec(c.tls, c.db, t.start, 0, 0, 0))
}

// Changes counts the rows of the last INSERT, UPDATE or DELETE.
func (c *Conn) Changes() int64 { return lib.Xsqlite3_changes64(c.tls, c.db) }

// A Stmt is a compiled statement.
type Stmt struct {
	c *Conn
	p uintptr
}

// Close releases s. Its errors were Step's.
func (s Stmt) Close() { lib.Xsqlite3_finalize(s.c.tls, s.p) }

// ReadOnly reports whether s leaves the file as it is.
func (s Stmt) ReadOnly() bool { return lib.Xsqlite3_stmt_readonly(s.c.tls, s.p) != 0 }

// Params returns the placeholders as they are written, but "" for a bare ?.
func (s Stmt) Params() []string {
	names := make([]string, lib.Xsqlite3_bind_parameter_count(s.c.tls, s.p))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_bind_parameter_name(s.c.tls, s.p, int32(i+1)))
	}
	return names
}

// Bind gives Params()[i] an int64, a float64, a string or a []byte. Anything else is NULL.
func (s Stmt) Bind(i int, value any) error {
	tls, at := s.c.tls, int32(i+1)
	bind := lib.Xsqlite3_bind_text
	var data string
	switch v := value.(type) {
	case int64:
		return s.c.check(lib.Xsqlite3_bind_int64(tls, s.p, at, v))
	case float64:
		return s.c.check(lib.Xsqlite3_bind_double(tls, s.p, at, v))
	case string:
		data = v
	case []byte:
		bind, data = lib.Xsqlite3_bind_blob, string(v)
	default:
		return s.c.check(lib.Xsqlite3_bind_null(tls, s.p, at))
	}
	p, err := libc.CString(data)
	if err != nil {
		return err
	}
	defer libc.Xfree(tls, p)
	const transient = ^uintptr(0) // SQLite makes its own copy
	return s.c.check(bind(tls, s.p, at, p, int32(len(data)), transient))
}

// Step runs s up to its next row, and reports whether there is one.
func (s Stmt) Step() (bool, error) {
	rc := lib.Xsqlite3_step(s.c.tls, s.p)
	if rc == lib.SQLITE_ROW || rc == lib.SQLITE_DONE {
		return rc == lib.SQLITE_ROW, nil
	}
	return false, s.c.check(rc)
}

// Columns returns the result's names, and the types that their tables declare.
func (s Stmt) Columns() (names, types []string) {
	for i := range lib.Xsqlite3_column_count(s.c.tls, s.p) {
		names = append(names, libc.GoString(lib.Xsqlite3_column_name(s.c.tls, s.p, i)))
		types = append(types, libc.GoString(lib.Xsqlite3_column_decltype(s.c.tls, s.p, i)))
	}
	return names, types
}

// Value returns a column of the current row as one of Bind's types, or nil.
// Bytes last until the next step.
func (s Stmt) Value(column int) any {
	tls, i := s.c.tls, int32(column)
	switch lib.Xsqlite3_column_type(tls, s.p, i) {
	case lib.SQLITE_INTEGER:
		return lib.Xsqlite3_column_int64(tls, s.p, i)
	case lib.SQLITE_FLOAT:
		return lib.Xsqlite3_column_double(tls, s.p, i)
	case lib.SQLITE_TEXT:
		return string(libc.GoBytes(lib.Xsqlite3_column_text(tls, s.p, i), int(lib.Xsqlite3_column_bytes(tls, s.p, i))))
	case lib.SQLITE_BLOB:
		return libc.GoBytes(lib.Xsqlite3_column_blob(tls, s.p, i), int(lib.Xsqlite3_column_bytes(tls, s.p, i)))
	}
	return nil
}
