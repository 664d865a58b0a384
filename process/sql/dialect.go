package sql

import (
	"strings"
	"unicode"
)

// A dialect knows just enough of a database's SQL to find a statement's first word.
type dialect uint8

const (
	postgresDialect dialect = iota
	sqliteDialect
)

func (d dialect) String() string { return [...]string{"PostgreSQL", "SQLite"}[d] }

// skip drops the space, comments and semicolons that sql starts with.
func (d dialect) skip(sql string) string {
	lineEnds := "\n"
	if d == postgresDialect {
		lineEnds = "\r\n"
	}
	for {
		sql = strings.TrimLeft(sql, " \t\n\v\f\r;\uFEFF")
		switch {
		case strings.HasPrefix(sql, "--"):
			end := strings.IndexAny(sql, lineEnds)
			if end < 0 {
				return ""
			}
			sql = sql[end:]
		case strings.HasPrefix(sql, "/*"):
			sql = d.skipComment(sql[2:])
		default:
			return sql
		}
	}
}

// skipComment drops the rest of a comment. Only PostgreSQL's nest.
func (d dialect) skipComment(sql string) string {
	for depth := 1; depth > 0 && sql != ""; {
		switch {
		case strings.HasPrefix(sql, "*/"):
			depth, sql = depth-1, sql[2:]
		case strings.HasPrefix(sql, "/*") && d == postgresDialect:
			depth, sql = depth+1, sql[2:]
		default:
			sql = sql[1:]
		}
	}
	return sql
}

// word returns sql's first word in capitals, and what follows it.
func (d dialect) word(sql string) (word, rest string) {
	sql = d.skip(sql)
	rest = strings.TrimLeftFunc(sql, func(r rune) bool { return r == '_' || r <= unicode.MaxASCII && unicode.IsLetter(r) })
	return strings.ToUpper(sql[:len(sql)-len(rest)]), rest
}

func (d dialect) controlsTransaction(sql string) bool {
	switch word, rest := d.word(sql); word {
	case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE":
		return true
	case "PREPARE":
		word, _ = d.word(rest)
		return word == "TRANSACTION"
	}
	return false
}
