package sql

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	lib "modernc.org/sqlite/lib"

	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/sql/internal/sqlite"
)

type sqliteConn struct {
	db      *sqliteDB
	conn    *sqlite.Conn
	unwatch func()
}

// begin takes the write lock first, since SQLite does not wait to upgrade one.
func (c *sqliteConn) begin() error {
	if c.db.readOnly {
		return sqliteError(c.conn.Exec("BEGIN"))
	}
	return sqliteError(c.conn.Exec("BEGIN IMMEDIATE"))
}

func (c *sqliteConn) commit() error { return sqliteError(c.conn.Exec("COMMIT")) }

func (c *sqliteConn) inTransaction() bool { return c.conn.InTransaction() }

func (c *sqliteConn) run(s statement, out *rows) (int64, error) {
	sql := sqliteDialect.skip(s.SQL)
	text, err := c.conn.Load(sql)
	if err != nil {
		return 0, sqliteError(err)
	}
	defer text.Free()
	stmt, rest, err := text.Prepare(sql)
	if err != nil {
		return 0, sqliteError(err)
	}
	defer stmt.Close()
	if sqliteDialect.skip(rest) != "" {
		return 0, severalStatements()
	}
	return c.step(stmt, statement{sql, s.Params}, out)
}

// script does as PostgreSQL does: several statements get a transaction, which
// one of them may take over with BEGIN.
func (c *sqliteConn) script(sql string) (total int64, err error) {
	text, err := c.conn.Load(sql)
	if err != nil {
		return 0, sqliteError(err)
	}
	defer text.Free()
	implicit := false
	for sql = sqliteDialect.skip(sql); sql != ""; {
		stmt, rest, err := text.Prepare(sql)
		if err != nil {
			return 0, sqliteError(err)
		}
		rest = sqliteDialect.skip(rest)
		word, _ := sqliteDialect.word(sql)
		// Within a transaction, some pragmas do nothing and VACUUM fails.
		if rest != "" && !c.inTransaction() && !slices.Contains([]string{"BEGIN", "PRAGMA", "VACUUM"}, word) {
			implicit, err = true, c.begin()
		}
		var changed int64
		if word == "BEGIN" && implicit {
			implicit = false
		} else if err == nil {
			changed, err = c.step(stmt, statement{SQL: sql}, nil)
		}
		if stmt.Close(); err != nil {
			return 0, err
		}
		total, sql, implicit = total+changed, rest, implicit && c.inTransaction()
	}
	if implicit {
		err = c.commit()
	}
	return total, err
}

func (c *sqliteConn) step(stmt sqlite.Stmt, s statement, out *rows) (int64, error) {
	if err := bind(stmt, s.Params); err != nil {
		return 0, err
	}
	more, err := stmt.Step()
	// Only now are the columns sure: a step compiles again if the schema has changed.
	names, types := stmt.Columns()
	if out != nil {
		out.columns(names)
	}
	for ; more; more, err = stmt.Step() {
		if out == nil {
			continue
		}
		out.add(func(row []byte, i int) []byte { return appendSQLite(row, stmt.Value(i), types[i]) })
		if out.Truncated && out.mayStop && stmt.ReadOnly() {
			break
		}
	}
	if word, _ := sqliteDialect.word(s.SQL); !stmt.ReadOnly() && slices.Contains([]string{"INSERT", "REPLACE", "UPDATE", "DELETE", "WITH"}, word) {
		return c.conn.Changes(), sqliteError(err)
	}
	return 0, sqliteError(err)
}

// bind goes by the placeholders' numbers. To SQLite $2 is a name, and comes first if it is written first.
func bind(stmt sqlite.Stmt, params []json.RawMessage) error {
	var numbers []int
	want := 0
	for i, name := range stmt.Params() {
		n := i + 1
		if strings.HasPrefix(name, "$") {
			n, _ = strconv.Atoi(name[1:])
		} else if name != "" && name[0] != '?' {
			n = 0
		}
		if n < 1 {
			return invalid("%s is not a placeholder: write $1, $2 and so on, and CAST for a type", name)
		}
		numbers, want = append(numbers, n), max(want, n)
	}
	if want != len(params) {
		return wrongCount(want, len(params))
	}
	for i, n := range numbers {
		value, err := sqliteValue(params[n-1])
		if err != nil {
			return err
		}
		if err := stmt.Bind(i, value); err != nil {
			return sqliteError(err)
		}
	}
	return nil
}

func sqliteValue(param json.RawMessage) (any, error) {
	if data, err := paramBytes(param); data != nil || err != nil {
		return data, err
	}
	text := rawjson.Plain(param)
	switch param[0] {
	case 'n':
		return nil, nil
	case 't':
		return int64(1), nil
	case 'f':
		return int64(0), nil
	case '"', '[', '{':
		return text, nil
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	f, exact := exactFloat(text)
	if !exact && !strings.ContainsAny(text, ".eE") {
		return nil, invalid("SQLite cannot hold %.40s exactly, as its integers have 64 bits: pass it as a string", text)
	}
	return f, nil
}

// appendSQLite goes by the value, and by the declared type only where SQLite has no such values.
func appendSQLite(dst []byte, value any, declared string) []byte {
	switch v := value.(type) {
	case int64:
		if (v == 0 || v == 1) && (strings.EqualFold(declared, "boolean") || strings.EqualFold(declared, "bool")) {
			return strconv.AppendBool(dst, v == 1)
		}
		return appendDecimal(dst, strconv.FormatInt(v, 10))
	case float64:
		return appendFloat(dst, v)
	case string:
		if strings.EqualFold(declared, "json") || strings.EqualFold(declared, "jsonb") {
			return appendJSON(dst, v)
		}
		return rawjson.AppendQuoted(dst, v)
	case []byte:
		return appendBytes(dst, v)
	}
	return append(dst, "null"...)
}

func sqliteError(err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	code, hint := process.InvalidArgument, ""
	switch e.Code & 0xff {
	case lib.SQLITE_CONSTRAINT:
		switch e.Code {
		case lib.SQLITE_CONSTRAINT_UNIQUE, lib.SQLITE_CONSTRAINT_PRIMARYKEY, lib.SQLITE_CONSTRAINT_ROWID:
			code = process.AlreadyExists
		case lib.SQLITE_CONSTRAINT_FOREIGNKEY, lib.SQLITE_CONSTRAINT_TRIGGER, lib.SQLITE_CONSTRAINT_CHECK, lib.SQLITE_CONSTRAINT_NOTNULL:
			code = process.FailedPrecondition
		}
	case lib.SQLITE_AUTH:
		code, hint = process.PermissionDenied, ": a statement may reach only the connector's own file"
	case lib.SQLITE_READONLY, lib.SQLITE_PERM:
		code = process.PermissionDenied
	case lib.SQLITE_BUSY, lib.SQLITE_LOCKED, lib.SQLITE_INTERRUPT:
		code, hint = process.Aborted, ": try again"
	case lib.SQLITE_FULL, lib.SQLITE_TOOBIG, lib.SQLITE_NOMEM:
		code = process.ResourceExhausted
	case lib.SQLITE_CANTOPEN, lib.SQLITE_IOERR, lib.SQLITE_NOTADB, lib.SQLITE_CORRUPT:
		code, hint = process.Unavailable, ": check the connector's file"
	}
	return process.Errorf(code, "SQLite: %s%s", e.Message, hint)
}
