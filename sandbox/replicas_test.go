//go:build linux

package sandbox_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func startHosts(t *testing.T, settings map[string]string) (a, b host) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Settings: settings})
	return host{t, all[0]}, host{t, all[1]}
}

func (h host) register(args string) (id, token string) {
	var out struct {
		ID    string `json:"sandbox_id"`
		Token string
	}
	_ = json.Unmarshal([]byte(h.MustRun(h.T, "sandbox.Register", args)), &out)
	return out.ID, out.Token
}

func (h host) becomes(id, want string) {
	h.Helper()
	servertest.Eventually(h.T, id+" has "+want, func() bool { return strings.Contains(h.MustRun(h.T, "sandbox.Get", on(id, "")), want) })
}

func TestBeatsAtAnyReplica(t *testing.T) {
	a, b := startHosts(t, nil)
	id, token := a.register(`{}`)
	for i, h := range []host{b, a, b} {
		h.expect(token, "sandbox.Heartbeat", fmt.Sprintf(`{"mem_bytes":%d}`, i+1), codes.OK, `"ok"`)
	}
	b.expect(b.Admin, "sandbox.Heartbeat", on("stray", ""), codes.OK, `"ok"`)
	for _, h := range []host{a, b} {
		if got := h.expect(a.Admin, "sandbox.Get", on(id, ""), codes.OK, "running"); strings.Count(got, `"at_unix_ms"`) != 3 {
			t.Errorf("want each beat once: %s", got)
		}
		h.expect(a.Admin, "sandbox.List", `{}`, codes.OK, "stray")
	}
	b.expect(a.Token(t, "process:sandbox.*"), "sandbox.Get", on(id, ""), codes.NotFound, id)

	a.expect(b.Admin, "sandbox.Stop", on("stray", ""), codes.OK, "stopping")
	b.expect(b.Admin, "sandbox.Get", on("stray", ""), codes.OK, "stopping")
	b.expect(b.Admin, "sandbox.Heartbeat", on("stray", ""), codes.OK, "shutdown")
	a.expect(b.Admin, "sandbox.Get", on("stray", ""), codes.OK, `"state":"stopped"`)
	a.expect(b.Admin, "sandbox.Remove", on("stray", ""), codes.OK, "true")
	b.expect(b.Admin, "sandbox.Get", on("stray", ""), codes.NotFound, "")

	a.Stop()
	b.expect(token, "sandbox.Heartbeat", `{}`, codes.OK, `"ok"`)
	b.expect(b.Admin, "sandbox.Stop", on(id, ""), codes.OK, "stopping")
	b.expect(token, "sandbox.Heartbeat", `{}`, codes.OK, "shutdown")
}

func TestALocalSandboxFromAnotherReplica(t *testing.T) {
	servertest.Need(t, "bwrap", "install bubblewrap")
	a, b := startHosts(t, nil)
	id, other := a.create(a.Admin, `{"scopes":["grpc:shell"]}`), a.create(a.Admin, `{}`)
	b.Restart(t) // which must end nothing
	b.expect(a.Admin, "sandbox.WriteFile", on(id, `,"path":"f","content":"far"`), codes.OK, "")
	token := b.sh(id, "grep -q far f && echo $YAO_TOKEN")
	b.expect(token, "shell.Run", `{"command":"cat","args":["f"]}`, codes.OK, "far")
	b.expect(a.Admin, "sandbox.ReadFile", on(id, `,"path":"none"`), codes.NotFound, "ListFiles")
	b.expect(b.Token(t, "process:sandbox.*"), "sandbox.Exec", on(id, `,"command":"true"`), codes.NotFound, "no sandbox")

	d := b.talk(id, `,"command":"cat"`)
	d.send(`"data_base64":"aGk=","eof":true`, codes.OK)
	d.ends(`"exit_code":0`, "hi")
	d = b.talk(id, shellLine(`sh -c "sleep 600; : $YAO_SANDBOX_ID"`))
	servertest.Eventually(t, "it has a process", func() bool { return occupied(id) })
	d.cancel()
	servertest.Eventually(t, "the cancelled command ends", func() bool { return !occupied(id) })

	if b.expect(a.Admin, "sandbox.Remove", on(other, ""), codes.OK, "true"); a.hasFolder(other) {
		t.Error("the folder outlived Remove")
	}
	a.Stop()
	b.becomes(id, "lost with the replica")
	b.expect(token, "system.Info", `{}`, codes.Unauthenticated, "")
	a.Restart(t)
	b.becomes(id, `"state":"lost"`)
	b.expect(a.Admin, "sandbox.ReadFile", on(id, `,"path":"f"`), codes.OK, "far")
}

func TestNoSandboxIsJudgedOnOneReplicasView(t *testing.T) {
	url := storetest.Postgres(t)
	a, b := startHosts(t, map[string]string{"db": url, "heartbeat-interval": "200ms"})
	b.Write(t, "scripts/s.ts", `export function Wait() { console.info("it waits"); return new Promise(done => setTimeout(done, 600000)) }; Wait.timeout = "10m"`)
	db, err := sql.Open("pgx", url)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// A replica that has its lease, but hangs up on the others.
	mute := httptest.NewServer(http.NotFoundHandler())
	defer mute.Close()
	if _, err := db.ExecContext(t.Context(), `INSERT INTO replicas (id, lease_until, address) VALUES ('mute', 1e15, $1)`, mute.Listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	const idles = `{"idle_timeout":"1s","startup_timeout":"1h","scopes":["grpc:run"]}`
	busy, token := a.register(idles)
	servertest.Eventually(t, "the script loads", func() bool {
		return strings.Contains(b.MustRun(t, "system.ListProcesses", `{"limit":1000}`), "scripts.s.Wait")
	})
	ended := make(chan error)
	go func() {
		_, err := b.Server.Run(t, token, "scripts.s.Wait", `[]`)
		ended <- err
	}()
	servertest.Eventually(t, "its call has begun", func() bool { return strings.Contains(b.Log(), "it waits") })
	idle, _ := a.register(idles)
	quiet, token := a.register(`{}`)
	b.expect(token, "sandbox.Heartbeat", `{}`, codes.OK, `"ok"`)
	old, _ := a.register(`{"max_lifetime":"1500ms"}`)
	gone := func(id string) func() bool {
		return func() bool { return !strings.Contains(a.MustRun(t, "sandbox.List", `{}`), id) }
	}
	servertest.Eventually(t, "the old one is removed", gone(old))
	a.expect(a.Admin, "sandbox.Get", on(idle, ""), codes.OK, `"state":"running"`)
	a.expect(a.Admin, "sandbox.Get", on(quiet, ""), codes.OK, `"state":"running"`)

	if _, err := db.ExecContext(t.Context(), `DELETE FROM replicas WHERE id = 'mute'`); err != nil {
		t.Fatal(err)
	}
	servertest.Eventually(t, "the idle one is removed", gone(idle))
	a.becomes(quiet, `"state":"lost"`)
	a.expect(a.Admin, "sandbox.Stop", on(busy, ""), codes.OK, "the sandbox was stopped")
	if err := <-ended; !strings.Contains(fmt.Sprint(err), "was stopped") {
		t.Errorf("its call got %v", err)
	}
}
