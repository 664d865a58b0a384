package cli_test

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// feed runs yaogate with input on its standard input.
func (term terminal) feed(input string, args ...string) *job {
	term.t.Helper()
	term.write("input", input)
	return term.exec("sh", append([]string{"-c", `exec "$0" "$@" < input`, servertest.Binary(term.t)}, args...)...)
}

func masterKey(letter string) string {
	return base64.StdEncoding.EncodeToString([]byte(strings.Repeat(letter, 32)))
}

func TestVault(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		term.feed("first value\n", "vault", "put", "global/k", "--origin", "https://a.example", "--user", "ada,bob").
			prints("Stored version 1 of global/k (origins: https://a.example; users: ada,bob).\n")
		for input, want := range map[string]string{"\uFEFFsaved on Windows\r\n": "saved on Windows", "two\nlines\n": "two\nlines\n", "\xff\x00bytes\n": "\xff\x00bytes\n"} {
			term.feed(input, "vault", "put", "global/k").ends(0, "origins: https://a.example")
			term.yaogate("vault", "get", "global/k").prints(want)
		}
		term.yaogate("vault", "get", "global/k", "--version", "1").prints("first value")
		term.feed("ab", "vault", "put", "global/k", "--origin", "").ends(0, "Warning: a secret under 6 bytes", "(origins: none; users: ada,bob)")
		term.feed("\n", "vault", "put", "global/k").ends(1, "empty")
		term.feed(strings.Repeat("x", 64<<10+1), "vault", "put", "global/k").ends(1, "limit of 65536")
		term.yaogate("vault", "put", "global/k", "value").ends(2, "never an argument")
		term.yaogate("vault", "get", "k").ends(2, "global/openai")
		term.yaogate("vault", "list").ends(0, "global/k  5  ")
		term.yaogate("vault", "delete", "global/k").prints("Deleted global/k.\n")
		term.yaogate("vault", "delete", "global/k").ends(1, "NotFound")
	})
}

func TestMasterKey(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		term := newDemo(t).with("YAOGATE_DB=" + db)
		intact := func(term terminal) { t.Helper(); term.yaogate("vault", "get", "global/k").prints("the value") }
		refused := func(term terminal, want string, args ...string) {
			t.Helper()
			term.yaogate(append([]string{"serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}, args...)...).ends(1, want)
		}
		term.yaogate("vault", "rotate-key").ends(1, "no key to rotate")
		term.feed("the value", "vault", "put", "global/k").ends(0)
		old := term.read(".yaogate/master.key")
		if info, err := os.Stat(filepath.Join(term.dir, ".yaogate/master.key")); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the key file: %v %v", info, err)
		}

		server := term.serve()
		term.yaogate("vault", "rotate-key").ends(1, "stop it")
		server.signal(syscall.SIGTERM)
		server.ends(0)
		term.yaogate("vault", "rotate-key").ends(0, ".yaogate/master.key")
		intact(term)
		current := term.read(".yaogate/master.key")

		if err := errors.Join(os.Remove(filepath.Join(term.dir, ".yaogate/master.key")), os.Remove(filepath.Join(term.dir, ".yaogate/admin.token"))); err != nil {
			t.Fatal(err)
		}
		database := func() string {
			data, _ := os.ReadFile(filepath.Join(term.dir, ".yaogate/yaogate.db")) // PostgreSQL has none
			return string(data)
		}
		before := database()
		refused(term, "the master key is missing")
		refused(term.with("YAOGATE_MASTER_KEY="+old), "the master key in YAOGATE_MASTER_KEY is wrong")
		refused(term.with("YAOGATE_MASTER_KEY=c2hvcnQ="), "32 bytes in base64")
		if db != "" {
			refused(term, "the master key is missing", "--state", "fresh")
		}
		if database() != before || slices.ContainsFunc([]string{".yaogate/master.key", ".yaogate/admin.token", "fresh/master.key", "fresh/admin.token"}, term.has) {
			t.Error("a refused start changed the state")
		}

		term.write(".env", "YAOGATE_MASTER_KEY="+current)
		term.feed(current, "vault", "rotate-key").ends(1, "make another")
		term.feed("no key", "vault", "rotate-key").ends(1, "32 bytes in base64")
		intact(term)
		for range 2 {
			term.feed(masterKey("n")+"\n", "vault", "rotate-key").ends(0, "Set YAOGATE_MASTER_KEY")
		}
		refused(term, "is wrong")
		intact(term.with("YAOGATE_MASTER_KEY=" + masterKey("n")))
		if term.has(".yaogate/master.key") {
			t.Error("a key from the environment was written down")
		}
	})
}

func TestReferencesOnThrowAwayState(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{
		"connectors/pg.conn.yao":   `{"type": "postgres", "dsn": "$VAULT.global/pg"}`,
		"connectors/lite.conn.yao": `{"type": "sqlite3", "dsn": "$VAULT.global/lite"}`,
		"stores/c.lru.yao":         `{"option": {"size": "$VAULT.global/size"}}`,
		"schedules/s.sch.yao":      `{"schedule": "@daily", "process": "system.Info", "args": ["$VAULT.global/k"]}`,
		"scripts/a_test.js": `function TestQuery(t) {
			t.assert.Contains(t.assert.Throws(() => Process("sql.lite.Query", { sql: "SELECT 1" })).message, "needs the secret global/lite")
			t.mock("sql.lite.Query", () => 7)
			t.assert.Equal(Process("sql.lite.Query", { sql: "SELECT 1" }), 7)
		}`,
	})
	term.yaogate("check").prints("ok: 0 errors, 0 warnings, 0 unsupported\n")
	term.yaogate("test").ends(0, "1 passed")
	if term.yaogate("types").ends(0); !strings.Contains(term.read("yaogate.d.ts"), "sql.pg.Query") || term.has(".yaogate") {
		t.Error("the connector has no types, or state was made")
	}
	term.write("connectors/pg.conn.yao", `{"type": "postgres", "dsn": "$VAULT.pg"}`)
	term.yaogate("check").ends(1, "pg.conn.yao:1:29: error: a secret's name is <scope>/<key>")
	term.write("app.yao", "// $VAULT.global/db\n"+`{"server": {"db": "$VAULT.global/db"}}`)
	term.yaogate("check").ends(1, "app.yao:2:19: error: $VAULT does not work in this file")
}
