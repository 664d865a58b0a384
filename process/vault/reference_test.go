package vault_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestConnectorFollowsItsSecret(t *testing.T) {
	t.Parallel()
	const connector, query = `{"type": "sqlite3", "dsn": "$VAULT.global/db"}`, `{"sql":"SELECT file FROM pragma_database_list"}`
	g := start(t, "", map[string]string{"connectors/shop.conn.yao": connector})
	until := func(name, args, want string) {
		t.Helper()
		servertest.Eventually(t, name+" gives "+want, func() bool {
			out, err := g.Run(t, g.Admin, name, args)
			return strings.Contains(out, want) || err != nil && strings.Contains(err.Error(), want)
		})
	}
	const missing = "connectors/shop.conn.yao:1:28: there is no secret global/db: store it with `yaogate vault put global/db`"
	g.expect(g.Admin, "sql.shop.Query", query, codes.FailedPrecondition, missing)

	g.put("db", "first-secret.db", "")
	until("sql.shop.Query", query, `/data/[redacted]"`)
	g.MustRun(t, "sql.shop.Exec", `{"sql":"CREATE TABLE t (n)"}`)
	g.put("db", "second-secret.db", "")
	until("sql.shop.Query", `{"sql":"SELECT * FROM t"}`, "no such table")

	// A slip in the file leaves the last good version, but not past its secret's end.
	g.Write(t, "connectors/shop.conn.yao", strings.Replace(connector, "global/db", "global/bd", 1))
	servertest.Eventually(t, "the slip is logged", func() bool { return strings.Contains(g.Log(), "no secret global/bd") })
	g.expect(g.Admin, "sql.shop.Query", query, codes.OK, `/data/[redacted]"`)
	g.MustRun(t, "vault.DeleteSecret", `{"scope":"global","key":"db"}`)
	until("sql.shop.Query", query, "no secret global/bd")
	g.keptOut("first-secret", "second-secret")
}

func TestScheduleAndStoreRedactTheirSecrets(t *testing.T) {
	t.Parallel()
	g := start(t, "", map[string]string{
		"scripts/t.js":        `function Fail(key) { throw new Error("refused " + key + " of length " + key.length) }`,
		"schedules/s.sch.yao": `{"schedule": "@every 1s", "process": "scripts.t.Fail", "args": ["$VAULT.global/k"]}`,
		"stores/c.lru.yao":    `{"option": {"size": "$VAULT.global/size"}}`,
	})
	g.put("size", "918273", "")
	g.put("k", value, "")
	servertest.Eventually(t, "the schedule has failed", func() bool {
		return strings.Contains(g.MustRun(t, "schedules.List", ""), "refused [redacted] of length 25")
	})
	g.MustRun(t, "stores.c.Set", `["a","size 918273"]`)
	g.expect(g.Admin, "stores.c.Get", `["a"]`, codes.OK, "size [redacted]")
	g.keptOut(value)
}
