package sql_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// A gateway has the connectors db and ro on one database, which has the table items.
type gateway struct {
	*servertest.Server
	t        *testing.T
	kind     string
	postgres bool
}

// start uses PostgreSQL if it is given a URL. The pools of one and ro have one connection, to make each call meet what the last one left.
func start(t *testing.T, url string, settings map[string]string) gateway {
	kind, dsn := "sqlite3", "deep/shop.db"
	if url != "" {
		kind, dsn = "postgres", url
	}
	g := gateway{t: t, kind: kind, postgres: url != "", Server: servertest.Start(t, servertest.Config{
		Env: []string{"DSN=" + dsn, "ONE=" + strings.Replace(dsn, "?", "?pool_max_conns=1&", 1)}, Settings: settings,
		Files: map[string]string{
			"connectors/db.conn.yao":  `{"type": "` + kind + `", "dsn": "$ENV.DSN"}`,
			"connectors/one.conn.yao": `{"type": "` + kind + `", "dsn": "$ENV.ONE"}`,
			"connectors/ro.conn.yao":  `{"type": "` + kind + `", "options": {"dsn": "$ENV.ONE"}, "read_only": true}`,
			"scripts/t.js":            `export function Call(name, input) { return Process(name, input) }`,
		},
	})}
	g.want("db.Exec", stmt("\uFEFF-- set-up\r\nCREATE TABLE items (id BIGINT PRIMARY KEY, name TEXT NOT NULL, parent BIGINT REFERENCES items DEFERRABLE INITIALLY DEFERRED);"+
		"INSERT INTO items VALUES (1, 'a;b', NULL); INSERT INTO items VALUES (2, 'c', 1); SELECT 1; -- done"), `{"rows_affected":2}`)
	return g
}

func each(t *testing.T, test func(g gateway)) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, url string) { test(start(t, url, nil)) })
}

// stmt takes each parameter as JSON.
func stmt(sql string, params ...string) string {
	quoted, _ := json.Marshal(sql)
	return fmt.Sprintf(`{"sql":%s,"params":[%s]}`, quoted, strings.Join(params, ","))
}

func list(statements ...string) string {
	return `{"statements":[` + strings.Join(statements, ",") + `]}`
}

// call returns a result, or an error's code and message.
func (g gateway) call(ctx context.Context, name, args string) string {
	res, err := g.Client.Run(servertest.Auth(ctx, g.Admin), &pb.RunRequest{Process: "sql." + name, Args: []byte(args)})
	if st := status.Convert(err); err != nil {
		return fmt.Sprintf("%v: %s", st.Code(), st.Message())
	}
	return string(res.GetData())
}

// want checks how the answer starts, and that it holds each further part.
func (g gateway) want(name, args, start string, parts ...string) string {
	g.t.Helper()
	got := g.call(g.t.Context(), name, args)
	ok := strings.HasPrefix(got, start)
	for _, part := range parts {
		ok = ok && strings.Contains(got, part)
	}
	if !ok {
		g.t.Errorf("%s %.300s\n got %.500s\nwant %s %q", name, args, got, start, parts)
	}
	return got
}

func (g gateway) rows(rows, sql string, params ...string) {
	g.t.Helper()
	g.want("db.Query", stmt(sql, params...), `{"rows":[`+rows+`],"truncated":false}`)
}

func (g gateway) count(n int) {
	g.t.Helper()
	g.rows(fmt.Sprintf(`{"n":%d}`, n), "SELECT count(*) AS n FROM items")
}

const (
	done    = `{"rows_affected":`
	endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) "
)

func TestStatements(t *testing.T) {
	each(t, func(g gateway) {
		g.rows(`{"name":"a;b","id":1,"parent":null}`, "SELECT name, id, parent FROM items WHERE name = $2 AND id = $1 AND id <= $1;", `1`, `"a;b"`)
		g.rows(``, "SELECT * FROM items WHERE name = $1", `"' OR 1=1 --"`)
		g.rows(`{"id":1,"id_3":2,"id_2":3,"id_4":4}`, "SELECT 1 AS id, 2 AS id, 3 AS id_2, 4 AS id")
		g.want("db.Exec", stmt("UPDATE items SET name = $1", `"é\"\n"`), done+`2}`)
		g.want("db.Exec", stmt("CREATE TABLE other (n INT)"), done+`0}`)
		g.want("db.Exec", stmt("SELECT * FROM items"), done+`0}`)
		g.want("db.Exec", stmt("VACUUM"+map[bool]string{true: " items"}[g.postgres]), done+`0}`)
		g.rows(`{"name":"é\"\n"},{"name":""}`, "SELECT name FROM items WHERE id = 1 UNION ALL SELECT $1", `""`)

		for sent, back := range map[string]string{
			`9007199254740991`: `9007199254740991`, `9007199254740992`: `"9007199254740992"`,
			`9223372036854775807`: `"9223372036854775807"`, `"-9007199254740993"`: `"-9007199254740993"`,
		} {
			g.rows(`{"id":`+back+`}`, "INSERT INTO items (id, name) VALUES ($1, 'big') RETURNING id", sent)
		}
		const big = `{"rows":[{"id":"9223372036854775807"}],"truncated":false}`
		if got := g.MustRun(g.t, "scripts.t.Call", `["sql.db.Query", `+stmt("SELECT max(id) AS id FROM items")+`]`); got != big {
			g.t.Errorf("a script got %s", got)
		}

		g.want("db.Exec", stmt("INSERT INTO items VALUES (1, 'x', NULL)"), "AlreadyExists")
		g.want("db.Exec", stmt("INSERT INTO items VALUES (9, NULL, NULL)"), "FailedPrecondition", "name")
		g.want("db.Exec", stmt("CREATE TABLE checked (n INT CHECK (n > 0)); INSERT INTO checked VALUES (0)"), "FailedPrecondition")
		g.want("db.Query", stmt("INSERT INTO items VALUES (9, 'x', 99) RETURNING id"), "FailedPrecondition")
		g.want("db.Exec", stmt("INSERT INTO items VALUES ($1, 'x', NULL)", `9223372036854775809`), "InvalidArgument")
		g.want("db.Query", stmt("SELEKT 1"), "InvalidArgument", "SELEKT")
		g.want("db.Query", stmt("SELECT * FROM nowhere"), "InvalidArgument", "nowhere")
		g.want("db.Query", stmt("SELECT * FROM items WHERE id = $1"), "InvalidArgument", "takes 1 params, not 0")
		g.want("db.Exec", stmt("DELETE FROM items WHERE id = $1"), "InvalidArgument")
		g.want("db.Query", stmt("SELECT 1", `1`), "InvalidArgument", "takes 0 params, not 1")
		g.want("db.Query", stmt("DELETE FROM items; SELECT 1"), "InvalidArgument", "several statements")
		g.want("db.Exec", stmt("DELETE FROM items WHERE id > $1; SELECT 1", `0`), "InvalidArgument", "several statements")
		g.want("db.Exec", stmt("DELETE FROM items\x00 WHERE id = 0"), "InvalidArgument", "NUL")
		g.want("db.Exec", stmt(" ; /* nothing */"), "InvalidArgument", "no statement")
		g.want("db.Query", `{"sql": "SELECT 1", "parms": []}`, "InvalidArgument", `did you mean "params"`)
		g.count(6)
	})
}

func TestAllOrNone(t *testing.T) {
	each(t, func(g gateway) {
		insert := func(id int) string { return fmt.Sprintf("INSERT INTO items VALUES (%d, 'x', NULL)", id) }
		g.want("db.Transaction", list(stmt(insert(3)+" RETURNING id"), stmt("UPDATE items SET name = $1", `"y"`), stmt("SELECT name FROM items WHERE id = 3")),
			`{"results":[{"rows":[{"id":3}],"truncated":false,"rows_affected":1},{"rows":[],"truncated":false,"rows_affected":3},`+
				`{"rows":[{"name":"y"}],"truncated":false,"rows_affected":0}]}`)
		g.want("db.Transaction", list(), `{"results":[]}`)

		g.want("one.Transaction", list(stmt(insert(4)), stmt(insert(1))), "AlreadyExists: statement 2 failed")
		g.want("one.Transaction", list(stmt(insert(4)), stmt("INSERT INTO items VALUES (5, 'x', 99)")), "FailedPrecondition")
		for _, escape := range []string{"COMMIT", "; /* a */ -- b\n end", "SELECT 1; COMMIT", "ROLLBACK", "PREPARE /**/ TRANSACTION 'x'"} {
			g.want("one.Transaction", list(stmt(insert(4)), stmt(escape), stmt(insert(1))), "InvalidArgument: statement 2")
		}
		g.want("one.Exec", stmt(insert(4)+";"+insert(1)), "AlreadyExists")
		g.want("one.Exec", stmt("BEGIN"), "InvalidArgument", "left a transaction open")
		g.want("one.Exec", stmt(insert(4)+"; BEGIN; "+insert(5)), "InvalidArgument", "left a transaction open")
		g.want("one.Query", stmt("BEGIN"), "InvalidArgument")
		g.want("one.Exec", stmt(insert(6)), done+"1}")
		g.count(4)

		g.want("one.Exec", stmt("BEGIN; "+insert(7)+"; COMMIT; "+insert(8)+"; "+insert(1)), "AlreadyExists")
		g.count(5)
	})
}

func TestReadOnly(t *testing.T) {
	each(t, func(g gateway) {
		const write = "DELETE FROM items"
		g.want("ro.Query", stmt("SELECT count(*) AS n FROM items"), `{"rows":[{"n":2}]`)
		g.want("ro.Transaction", list(stmt("SELECT 1 AS n")), `{"results":[{"rows":[{"n":1}]`)
		g.want("ro.Query", stmt(write+" RETURNING id"), "PermissionDenied")
		g.want("ro.Exec", stmt("DROP TABLE items"), "PermissionDenied")
		g.want("ro.Exec", stmt("COMMIT; "+write), "InvalidArgument")
		switches := []string{"PRAGMA query_only = 0", "PRAGMA writable_schema = 1"}
		if g.postgres {
			switches = []string{
				"SET TRANSACTION READ WRITE", "SET default_transaction_read_only = off", "RESET transaction_read_only",
				"SELECT set_config('transaction_read_only', NULL, false)", "DO $$ BEGIN COMMIT; " + write + "; END $$",
			}
		}
		for _, s := range switches {
			g.call(g.t.Context(), "ro.Exec", stmt(s))
			g.want("ro.Exec", stmt(write), "PermissionDenied")
			if got := g.call(g.t.Context(), "ro.Transaction", list(stmt(s), stmt(write))); strings.HasPrefix(got, "{") {
				g.t.Errorf("after %s: %s", s, got)
			}
		}
		g.count(2)

		var listed struct {
			Processes []struct {
				Name     string
				ReadOnly bool `json:"read_only"`
			}
		}
		if err := json.Unmarshal([]byte(g.MustRun(g.t, "system.ListProcesses", `{"pattern": "sql.*"}`)), &listed); err != nil || len(listed.Processes) != 9 {
			g.t.Fatal(listed, err)
		}
		for _, p := range listed.Processes {
			if p.ReadOnly != (p.Name == "sql.ro.Query") {
				g.t.Errorf("%s has read_only %v", p.Name, p.ReadOnly)
			}
		}
	})
}

func TestNoStateIsLeft(t *testing.T) {
	each(t, func(g gateway) {
		g.want("one.Exec", stmt("CREATE TEMP TABLE items (id INT)"), done)
		g.want("one.Query", stmt("SELECT count(*) AS n FROM items"), `{"rows":[{"n":2}]`)
		change, look, want := "PRAGMA foreign_keys = OFF", "SELECT foreign_keys AS v FROM pragma_foreign_keys", `{"rows":[{"v":1}]`
		if g.postgres {
			change, look, want = "SET search_path = nowhere; SET DateStyle = German", "SELECT DATE '2031-04-09' AS v FROM items", `{"rows":[{"v":"2031-04-09"}`
		}
		g.want("one.Exec", stmt(change), done)
		g.want("one.Query", stmt(look), want)
	})
}

func TestRowLimits(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, url string) {
		g := start(t, url, map[string]string{"max-message": "256KiB"})
		g.want("db.Exec", stmt("CREATE INDEX parents ON items (parent)"), done) // or each delete scans the table
		g.want("db.Query", stmt(endless+"SELECT n FROM c"), `{"rows":[{"n":1},`, `{"n":10000}],"truncated":true}`)
		g.want("db.Query", stmt(endless+"SELECT n FROM c LIMIT 10000"), `{"rows":[{"n":1},`, `{"n":10000}],"truncated":false}`)
		// What is cut is the answer, never the write.
		g.want("db.Query", stmt(endless+"INSERT INTO items SELECT n + 2, 'x', NULL FROM c LIMIT 10050 RETURNING id"), `{"rows":[{`, `"truncated":true`)
		g.count(10052)

		wide := stmt("SELECT $1 AS text FROM items LIMIT 100", `"`+strings.Repeat("x", 10_000)+`"`)
		if got := g.want("db.Query", wide, `{"rows":[{"text":"xx`, `"truncated":true`); strings.Count(got, "text") != 26 {
			t.Errorf("%d rows of 10 kB fit in 256 KiB", strings.Count(got, "text"))
		}
		g.want("db.Transaction", list(wide, wide, stmt("DELETE FROM items RETURNING id")), `{"results":[`, `{"rows":[],"truncated":true`, `"truncated":true,"rows_affected":10052}`)
		g.want("db.Transaction", list(strings.Repeat(`{"sql":"SELECT 1"},`, 4000)+stmt("SELECT 1")), "ResourceExhausted", "4001 statements")
	})
}

func TestCancel(t *testing.T) {
	each(t, func(g gateway) {
		for name, args := range map[string]string{
			// The first row comes at once, and the second never.
			"one.Query":       stmt(endless + "SELECT n FROM c WHERE n < 2"),
			"one.Transaction": list(stmt("DELETE FROM items"), stmt(endless+"SELECT count(*) FROM c")),
			"one.Exec":        stmt("DELETE FROM items; " + endless + "SELECT count(*) FROM c"),
		} {
			ctx, cancel := context.WithTimeout(g.t.Context(), 200*time.Millisecond)
			if got := g.call(ctx, name, args); !strings.HasPrefix(got, "DeadlineExceeded") && !strings.HasPrefix(got, "Canceled") {
				g.t.Errorf("%s: %s", name, got)
			}
			cancel()
			// This needs the locks that the statement would still hold.
			g.want("db.Exec", stmt("UPDATE items SET name = 'z'"), done+"2}")
			g.want("one.Query", stmt("SELECT 1 AS n"), `{"rows":[{"n":1}]`)
		}
		if !g.postgres {
			// A checkpoint cannot finish while a reader runs.
			g.want("db.Query", stmt("PRAGMA wal_checkpoint(TRUNCATE)"), `{"rows":[{"busy":0`)
		}
	})
}

func TestConcurrentWritesThroughReloads(t *testing.T) {
	each(t, func(g gateway) {
		g.want("db.Exec", stmt("CREATE TABLE counter (n INT); INSERT INTO counter VALUES (0)"), done)
		var wg sync.WaitGroup
		reloaded := make(chan struct{})
		counts := make([]int, 12)
		for i := range counts {
			wg.Go(func() {
				for last := false; !last; counts[i]++ {
					select {
					case <-reloaded:
						last = true
					default:
					}
					g.want("db.Transaction", list(stmt("SELECT n FROM counter"), stmt("UPDATE counter SET n = n + 1")), `{"results"`)
				}
			})
		}
		g.Write(g.t, "connectors/.new", fmt.Sprintf(`{"type": %q, "label": "new", "dsn": "$ENV.DSN"}`, g.kind))
		g.rename("connectors/.new", "connectors/db.conn.yao")
		servertest.Eventually(g.t, "the app reloads", func() bool { return strings.Contains(g.Log(), "reloaded") })
		close(reloaded)
		wg.Wait()
		total := 0
		for _, n := range counts {
			total += n
		}
		g.rows(fmt.Sprintf(`{"n":%d}`, total), "SELECT n FROM counter")
	})
}
