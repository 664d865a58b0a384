package sql_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

func (g gateway) rename(from, to string) {
	g.t.Helper()
	check(g.t, os.Rename(filepath.Join(g.Dir, from), filepath.Join(g.Dir, to)))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func TestSQLiteValues(t *testing.T) {
	t.Parallel()
	g := start(t, "", nil)
	g.want("db.Exec", stmt("CREATE TABLE v (day DATE, at DATETIME, ok BOOLEAN, doc JSON, data BLOB, x REAL, text TEXT)"), done)
	const row = `{"day":"2031-04-09","at":"2031-04-09 17:05:00","ok":true,"doc":{"z":[1],"a":9007199254740993},"data":"AP8=","x":0.1,"text":"a\u0000b"}`
	g.rows(row, "INSERT INTO v VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING *",
		`"2031-04-09"`, `"2031-04-09 17:05:00"`, `true`, `{"z":[1],"a":9007199254740993}`, `{"$base64":"AP8="}`, `0.1`, `"a\u0000b"`)
	g.rows(row, "SELECT * FROM v")
	g.rows(`{"doc":"{not json"}`, "UPDATE v SET doc = $1 RETURNING doc", `"{not json"`)
	g.rows(`{"a":"Infinity","b":"","c":"blob","d":"�","e":100000000000000000000}`,
		"SELECT 9e999 AS a, $1 AS b, typeof($1) AS c, CAST(x'ff' AS TEXT) AS d, $2 AS e", `{"$base64":""}`, `100000000000000000000`)
	g.rows(`{"a":1,"b":null}`, "SELECT ? AS a, ? AS b", `1`, `null`)
	g.rows(`{"sum":6}`, "SELECT sum(value) AS sum FROM json_each($1)", `[1,2,3]`)
	g.want("db.Query", stmt("SELECT :name", `1`), "InvalidArgument", ":name is not a placeholder")
	g.want("db.Query", stmt("SELECT $1", `{"$base64":"?"}`), "InvalidArgument", "base64")
	g.want("db.Transaction", list(strings.Repeat(`{"sql":""},`, 10_000)+stmt("")), "ResourceExhausted", "limit of 10000")
	g.want("db.Query", stmt("SELECT zeroblob((64 << 20) + 1)"), "ResourceExhausted")

	// As the sqlite3 command dumps a database.
	g.want("db.Exec", stmt(`PRAGMA foreign_keys=OFF; BEGIN TRANSACTION; INSERT INTO items VALUES (3, 'orphan', 99);
		CREATE TRIGGER keep BEFORE DELETE ON items BEGIN SELECT RAISE(ABORT, 'items stay'); END; COMMIT;`), done+"1}")
	g.want("db.Exec", stmt("DELETE FROM items"), "FailedPrecondition", "items stay")
}

func TestSQLiteWaitForALockCanBeCancelled(t *testing.T) {
	t.Parallel()
	g := start(t, "", nil)
	ctx, release := context.WithCancel(t.Context())
	defer release()
	go g.call(ctx, "one.Transaction", list(stmt(endless+"SELECT count(*) FROM c")))
	waits := 0
	servertest.Eventually(t, "more writers have given up than the pool has connections", func() bool {
		ctx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		defer cancel()
		if waits++; strings.HasPrefix(g.call(ctx, "db.Exec", stmt("PRAGMA busy_timeout = 600000; UPDATE items SET name = 'z'")), done) {
			waits = 0
		}
		return waits > 10
	})
	g.count(2)
}

func TestSQLiteStaysInItsFile(t *testing.T) {
	t.Parallel()
	g := start(t, "", nil)
	other := filepath.Join(t.TempDir(), "other.db")
	for _, connector := range []string{"db", "ro"} {
		for _, s := range []string{
			stmt("ATTACH '" + other + "' AS o"), stmt("ATTACH $1 AS o", `"`+other+`"`), stmt("ATTACH '' || '" + other + "' AS o"),
			stmt("PRAGMA Hard_Heap_Limit = 1"), stmt("PRAGMA temp_store_directory = '" + filepath.Dir(other) + "'"),
		} {
			g.want(connector+".Exec", s, "PermissionDenied", "own file")
		}
	}
	g.want("db.Exec", stmt("VACUUM INTO '"+other+"'"), "PermissionDenied", "own file")
	g.want("ro.Exec", stmt("VACUUM INTO '"+other+"'"), "InvalidArgument")
	g.want("db.Query", stmt("SELECT load_extension($1)", `"`+other+`"`), "InvalidArgument")
	if exists(other) {
		t.Error("a statement made another file")
	}
}

func TestConnectorFiles(t *testing.T) {
	t.Parallel()
	sqlite := func(path string) string { return `{"type": "sqlite3", "dsn": "` + path + `"}` }
	outside := filepath.Join(t.TempDir(), "a b#%.db")
	g := gateway{t: t, Server: servertest.Start(t, servertest.Config{Env: []string{"FILE=" + outside}, Settings: map[string]string{"db": ""}, Files: map[string]string{
		"connectors/acme/big-2.1.conn.yao": "\uFEFF{\r\n\"type\": \"sqlite3\", // Yao's form\r\n\"label\": \"x\", \"options\": {\"file\": \"$ENV.FILE\",},}",
		"connectors/lazy.conn.json":        sqlite("sub/lazy.db"),
		"connectors/link.conn.yao":         sqlite("link/yaogate.db"),
		"connectors/hard.conn.yao":         sqlite("hard.db"),
		"connectors/dangling.conn.yao":     sqlite("dangling.db"),
		"connectors/up.conn.yao":           sqlite("../.yaogate/yaogate.db"),
		"connectors/memory.conn.yao":       sqlite(":memory:"),
		"connectors/unset.conn.yao":        sqlite("$ENV.UNSET"),
		"connectors/text.conn.yao":         sqlite("text.db"),
		"connectors/x/y.conn.yao":          sqlite("a.db"),
		"connectors/x_y.conn.yao":          sqlite("b.db"),
		"connectors/absent.conn.yao":       `{"type": "sqlite3", "dsn": "absent.db", "read_only": true}`,
		"connectors/typo.conn.yao":         `{"type": "sqlite3", "dsn": "a.db", "readOnly": true}`,
		"connectors/untyped.conn.yao":      `{}`,
		"connectors/mysql.conn.yao":        `{"type": "mysql", "options": {"hosts": []}}`,
		"connectors/hosts.conn.yao":        `{"type": "postgres", "options": {"db": "x", "hosts": []}}`,
		"data/text.db":                     strings.Repeat("not a database ", 100),
	}})}
	if exists(g.Dir, "data/sub") || exists(outside) {
		t.Error("loading made a file")
	}
	one := stmt("SELECT count(*) AS n FROM sqlite_schema")
	g.want("acme_big-2_1.Query", one, `{"rows":[{"n":0}]`)
	g.want("lazy.Query", one, `{"rows":[{"n":0}]`)
	if !exists(g.Dir, "data/sub/lazy.db") || !exists(outside) {
		t.Error("the files are not where the connectors say")
	}

	state := filepath.Join(g.Dir, ".yaogate")
	check(t, os.Symlink(state, filepath.Join(g.Dir, "data/link")))
	check(t, os.Link(filepath.Join(state, "yaogate.db"), filepath.Join(g.Dir, "data/hard.db")))
	check(t, os.Symlink(filepath.Join(state, "new.db"), filepath.Join(g.Dir, "data/dangling.db")))
	g.want("link.Query", one, "PermissionDenied", "own state")
	g.want("hard.Query", one, "PermissionDenied", "own state")
	g.want("dangling.Query", one, "Unavailable")
	g.want("up.Query", one, "FailedPrecondition", "up.conn.yao:1:28", "data root")
	g.want("memory.Query", one, "FailedPrecondition", "plain path")
	g.want("unset.Query", one, "FailedPrecondition", "is empty")
	g.want("text.Query", one, "Unavailable", "not a database")
	g.want("absent.Query", one, "Unavailable", "does not exist")
	g.want("typo.Query", one, "FailedPrecondition", `did you mean "read_only"`)
	g.want("untyped.Query", one, "FailedPrecondition", `needs a "type"`)
	g.want("mysql.Query", one, "Unimplemented", `"mysql"`)
	g.want("hosts.Query", one, "Unimplemented", `"dsn"`)
	if exists(state, "new.db") || exists(g.Dir, "data/absent.db") {
		t.Error("a refused connector made a file")
	}
	if log := g.Log(); !strings.Contains(log, "sql.x_y.Query collides") || strings.Contains(log, "WARN msg=\"connectors/") {
		t.Errorf("the log should have a collision and no warning:\n%s", log)
	}

	g.Write(t, "connectors/own.conn.yao", sqlite(filepath.Join(state, "yaogate.db")))
	servertest.Eventually(t, "the connector is refused", func() bool { return strings.Contains(g.Log(), "own.conn.yao") })
	g.want("own.Query", one, "FailedPrecondition", "own state")

	// SQLite removes the log when the last connection closes.
	if !exists(g.Dir, "data/sub/lazy.db-wal") {
		t.Error("a reload closed a connector that had not changed")
	}
	check(t, os.Remove(filepath.Join(g.Dir, "connectors/lazy.conn.json")))
	servertest.Eventually(t, "the removed connector closes", func() bool { return !exists(g.Dir, "data/sub/lazy.db-wal") })
}
