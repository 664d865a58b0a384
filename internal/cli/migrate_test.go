package cli_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// execSQL returns how many rows a statement changed.
func execSQL(t *testing.T, target, statement string) int64 {
	t.Helper()
	db, err := store.Open(t.Context(), strings.Replace(target, "search_path", "application_name=test&search_path", 1))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	n, err := db.Exec(t.Context(), statement)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestMigrate(t *testing.T) {
	t.Parallel()
	to := storetest.Postgres(t)
	srv := servertest.Start(t, servertest.Config{
		Settings: map[string]string{"db": "", "oauth": "on"},
		Files:    map[string]string{"scripts/demo.ts": demoScript, "app.yao": `{"approvals":[{"process":"scripts.demo.Echo"}]}`},
	})
	token := srv.Token(t, "grpc:run")
	for _, call := range [][2]string{
		{"vault.PutSecret", `{"scope":"global","key":"a","value":"naïve secret"}`},
		{"tokens.Create", `{"subject":"ann","scopes":["grpc:llm"],"budget":{"usd":0.1}}`},
		{"gateway.ResolveSession", `{"session_key":"k"}`},
		{"gateway.AppendEvent", `{"session_key":"k","kind":"note","payload":{"text":"<\u0000é"}}`},
		{"sandbox.Register", `{}`},
		{"gateway.CreateAgent", `{"agent_id":"mine","prompt":"Be brief"}`},
		{"tokens.CreateClient", `{"subject":"ci","scopes":["grpc:mcp"]}`},
		{"browser.CreateProfile", `{"name":"work"}`},
		{"jobs.Start", `{"process":"scripts.demo.Missing"}`},
	} {
		srv.MustRun(t, call[0], call[1])
	}
	term := newTerminal(t, nil).with("YAO_ROOT=" + srv.Dir)
	waiting := term.yaogate("run", "scripts.demo.Echo", "pay")
	waiting.await("approvals allow")
	term.yaogate("migrate", "--to", to).ends(1, "stop it first")
	srv.Stop()
	waiting.ends(1)

	state := terminal{t: t, dir: filepath.Join(srv.Dir, ".yaogate")}
	sqlite := filepath.Join(state.dir, "yaogate.db")
	execSQL(t, sqlite, `
		INSERT INTO canvases (id, subject, owner, session_id, title, bundled, created_at, updated_at) VALUES ('c', 's', 's', '', 'a' || char(0), TRUE, 1, 1);
		INSERT INTO canvas_files (canvas_id, path, content) VALUES ('c', 'null', NULL), ('c', 'empty', x''), ('c', 'bytes', x'00ff');
		INSERT INTO store_entries (space, key, value, expires_at) VALUES (x'00', x'', '1', 9223372036854775807);
		INSERT INTO llm_spent (token_id, tokens, usd) VALUES ('t', 1, 0.1), ('whole', 2, 3);
		INSERT INTO replicas (id, lease_until) VALUES ('ghost', 9223372036854775807)`)
	term.with("YAOGATE_MASTER_KEY="+strings.Repeat("A", 43)).yaogate("migrate", "--to", to).ends(1, "is wrong")
	term.yaogate("migrate", "--to", to).ends(1, "canvases", "title", "run again")
	// Nothing can start on what that left.
	moved := term.with("YAOGATE_DB=" + to)
	moved.yaogate("run", "system.Info").ends(1, "master key")
	execSQL(t, sqlite, `UPDATE canvases SET title = 'a'`)

	before := state.read("yaogate.db")
	out := term.yaogate("migrate", "--to", to).ends(0, "and 1 journal.", "master.key", "YAOGATE_DB")
	if strings.Contains(out, strings.TrimSpace(state.read("master.key"))) || strings.Contains(out, to) {
		t.Errorf("it printed a secret:\n%s", out)
	}
	if state.read("yaogate.db") != before || state.has("migrate.tmp") {
		t.Error("the source changed")
	}
	for where, want := range map[string]int64{
		`canvas_files SET path = path WHERE (path, content) IN (('empty', ''::bytea), ('bytes', '\x00ff')) OR path = 'null' AND content IS NULL`: 3,
		`llm_spent SET usd = usd WHERE usd IN (0.1, 3)`: 2,
		`replicas SET id = id WHERE id = 'ghost'`:       0,
	} {
		if got := execSQL(t, to, "UPDATE "+where); got != want {
			t.Errorf("%s: %d rows, want %d", where, got, want)
		}
	}
	moved.getSecret("a").ends(0, "naïve secret")
	moved.with("YAO_TOKEN="+token).yaogate("run", "system.Info").ends(0)
	for name, want := range map[string]string{"approvals.ListApprovals": "demo.Echo", "jobs.List": "demo.Missing", "gateway.ListAgents": "mine", "browser.ListProfiles": "work"} {
		moved.yaogate("run", name).ends(0, want)
	}
	moved.yaogate("audit", "--process", "vault.PutSecret").ends(0, "vault.PutSecret")
	term.yaogate("migrate", "--to", to).ends(1, "is not empty")
	term.yaogate("run", "system.Info").ends(1, "was moved to PostgreSQL")
	if err := os.Remove(filepath.Join(state.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	term.getSecret("a").ends(0, "naïve secret")

	execSQL(t, sqlite, `UPDATE gateway_events SET payload = '{}'`)
	term.yaogate("migrate", "--to", storetest.Postgres(t)).ends(1, "was moved", "1 journal was already broken")
}

func TestMigrateRefusesWithoutShowingThePassword(t *testing.T) {
	t.Parallel()
	u, _ := url.Parse(storetest.Postgres(t))
	u.User = url.UserPassword("nobody_at_all", "hunter2")
	term := newTerminal(t, nil)
	term.yaogate("migrate", "--to", u.String()).ends(1, "no SQLite database")
	if term.has(".yaogate") {
		t.Error("it made a state folder")
	}
	term.putSecret("a", "value")
	for _, tt := range []struct {
		status int
		args   []string
	}{
		{1, []string{"--to", u.String()}},
		{1, []string{"--to", fmt.Sprintf("postgres://a:x@hunter2@%s/x", u.Host)}},
		{1, []string{"--to", "password=hunter2"}},
		{2, []string{u.String()}},
	} {
		j := term.yaogate(append([]string{"migrate"}, tt.args...)...)
		if j.ends(tt.status); strings.Contains(j.stderr.String(), "hunter2") {
			t.Errorf("it printed the password: %s", &j.stderr)
		}
	}
}

func TestRestoreDoesNotReviveAReplica(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db string) {
		term := newTerminal(t, nil).with("YAOGATE_DB=" + db)
		if db == "" {
			db = filepath.Join(term.dir, ".yaogate/yaogate.db")
		}
		term.putSecret("a", "value")
		execSQL(t, db, `INSERT INTO replicas (id, lease_until) VALUES ('ghost', 9223372036854775807)`)
		term.yaogate("backup", "b").ends(0)
		term.yaogate("restore", "--force", "b").ends(0)
		if execSQL(t, db, `DELETE FROM replicas WHERE id = 'ghost'`) != 0 {
			t.Error("the replica is back")
		}
	})
}
