package sql_test

import (
	"crypto/rand"
	"net"
	"net/url"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestPostgresValues(t *testing.T) {
	t.Parallel()
	g := start(t, storetest.Postgres(t)+"&timezone=Asia/Kolkata", nil)
	g.want("db.Exec", stmt("CREATE TYPE mood AS ENUM ('ok', 'so so'); CREATE DOMAIN cents AS bigint; CREATE DOMAIN pair AS int[]"), done)
	for _, v := range []struct{ kind, sent, back string }{
		{"bool", `false`, ``},
		{"int", `null`, ``},
		{"numeric", `12.50`, ``},
		{"numeric", `100`, ``},
		{"numeric", `0.12345678901234567890`, `"0.12345678901234567890"`},
		{"numeric", `100000000000000000000`, `"100000000000000000000"`},
		{"numeric", `"NaN"`, ``},
		{"numeric", `"Infinity"`, ``},
		{"float8", `1e+300`, ``},
		{"float8", `"-Infinity"`, ``},
		{"float4", `"NaN"`, ``},
		{"float4", `0.1`, ``},
		{"date", `"2031-04-09"`, ``},
		{"timestamp", `"2031-04-09T17:05:00.5"`, ``},
		{"timestamptz", `"2031-04-09T17:05:00.123456+02:00"`, `"2031-04-09T15:05:00.123456Z"`},
		{"timestamptz", `"1800-01-01T00:00:00Z"`, ``},
		{"timestamptz", `"infinity"`, ``},
		{"interval", `"1 day 02:00:00"`, ``},
		{"uuid", `"0b0e7f5c-7d0a-4a52-9d5e-0123456789ab"`, ``},
		{"bytea", `{"$base64":"AP8="}`, `"AP8="`},
		{"bytea", `{"$base64":""}`, `""`},
		{"json", `{"z":[1],"a":9007199254740993}`, ``},
		{"jsonb", `[1,"a"]`, ``},
		{"jsonb", `"{\"a\":1}"`, `{"a":1}`},
		{"text", `{"a":1}`, `"{\"a\":1}"`},
		{"text[]", `["a,b","","NULL",null,"\"\\","{é} "]`, ``},
		{"text[]", `[]`, ``},
		{"bigint[]", `[[1,null],[3,9007199254740993]]`, `[[1,null],[3,"9007199254740993"]]`},
		{"int[]", `"[0:1]={1,2}"`, `[1,2]`},
		{"jsonb[]", `[{"a":[1]},[2]]`, ``},
		{"bytea[]", `[{"$base64":"AP8="}]`, `["AP8="]`},
		{"mood[]", `["ok","so so"]`, ``},
		{"cents[]", `[5]`, ``},
		{"pair", `[1,2]`, ``},
		{"pair[]", `["{1,2}"]`, ``},
		{"box[]", `"{(1,1),(0,0);(2,2),(0,0)}"`, ``},
		{"int2vector", `"1 2"`, ``},
		{"point", `"(1,2)"`, ``},
	} {
		if v.back == "" {
			v.back = v.sent
		}
		g.rows(`{"v":`+v.back+`}`, "SELECT $1::"+v.kind+" AS v", v.sent)
	}
	g.rows(`{"id":2}`, "SELECT id FROM items WHERE id = ANY($1)", `[2,3]`)
	g.want("db.Query", stmt("SELECT $1::bytea", `"AP8="`), "InvalidArgument", "$base64")
	g.want("db.Query", stmt("SELECT $1::text", `"a\u0000"`), "InvalidArgument")
	g.want("db.Query", stmt("SELECT $1::int[]", `[[[[[[[1]]]]]]]`), "InvalidArgument", "dimensions")
	g.want("db.Transaction", list(stmt("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE"), stmt("SHOW transaction_isolation")), `{"results"`, "serializable")
	g.want("one.Exec", stmt("COPY items FROM STDIN"), "InvalidArgument", "COPY")
	g.want("one.Query", stmt("COPY items TO STDOUT"), "InvalidArgument", "COPY")
	g.want("one.Query", stmt("SELECT repeat('x', 70000000)"), "ResourceExhausted", "a row has")
	g.want("one.Query", stmt("SELECT pg_terminate_backend(pg_backend_pid())"), "Unavailable")
	g.want("one.Query", stmt("SELECT 1 AS n"), `{"rows":[{"n":1}]`)
}

func TestPostgresPoolThroughReloads(t *testing.T) {
	t.Parallel()
	g := start(t, storetest.Postgres(t), nil)
	pid := stmt("SELECT pg_backend_pid() AS pid")
	before := g.want("one.Query", pid, `{"rows":[{"pid":`)
	g.Write(t, "scripts/new.js", "function F() {}")
	servertest.Eventually(t, "the app reloads", func() bool { return strings.Contains(g.Log(), "reloaded") })
	g.want("one.Query", pid, before)

	// The call waits for a row that is deleted only once its connector has been replaced.
	name := strings.ToLower(rand.Text())
	slow := make(chan string)
	go func() {
		slow <- g.call(t.Context(), "one.Exec", stmt("DO $$ BEGIN /* "+name+" */ WHILE EXISTS (SELECT FROM items) LOOP PERFORM pg_sleep(0.01); END LOOP; END $$"))
	}()
	sessions := func(where, param, want string) func() bool {
		return func() bool {
			return strings.Contains(g.call(t.Context(), "db.Query", stmt("SELECT count(*) AS n FROM pg_stat_activity WHERE "+where, param)), want)
		}
	}
	servertest.Eventually(t, "the call runs", sessions("query LIKE $1 AND wait_event = 'PgSleep'", `"%`+name+`%"`, `"n":1`))
	g.rename("connectors/one.conn.yao", "connectors/two.conn.yao")
	servertest.Eventually(t, "the connector is gone", func() bool { return strings.HasPrefix(g.call(t.Context(), "two.Query", pid), "{") })
	g.want("db.Exec", stmt("DELETE FROM items"), done)
	if got := <-slow; got != done+"0}" {
		t.Errorf("the call in flight got %s", got)
	}
	servertest.Eventually(t, "the old pool closes", sessions("pid = ($1::json #>> '{rows,0,pid}')::int", before, `"n":0`))
}

func TestPasswordIsNeverShown(t *testing.T) {
	t.Parallel()
	const password = "hunter2"
	// It hangs up on every client.
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer l.Close()
	go func() {
		for c, err := l.Accept(); err == nil; c, err = l.Accept() {
			c.Close()
		}
	}()
	try := func(t *testing.T, dsn, want string) {
		g := gateway{t: t, Server: servertest.Start(t, servertest.Config{Files: map[string]string{"connectors/db.conn.yao": `{"type": "postgres", "dsn": "` + dsn + `"}`}})}
		if got := g.want("db.Query", stmt("SELECT 1"), want); strings.Contains(got+g.Log(), password) {
			t.Errorf("the password is in %s\n%s", got, g.Log())
		}
	}
	try(t, "postgres://u:"+password+"@"+l.Addr().String()+"/db", "Unavailable")
	try(t, "postgres://u:"+password+"@"+l.Addr().String()+"/db?sslmode=maybe", "FailedPrecondition")
	try(t, "postgres://u:1/"+password+"@"+l.Addr().String()+"/db", "FailedPrecondition")
	t.Run("refused", func(t *testing.T) {
		u, err := url.Parse(storetest.Postgres(t))
		check(t, err)
		u.User = url.UserPassword("nobody", password)
		try(t, u.String(), "Unavailable")
	})
}
