package cli_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A container is a terminal with the environment of a registered sandbox.
type container struct {
	terminal
	srv *servertest.Server
	ref string
}

func newContainer(t *testing.T, srv *servertest.Server, input string) container {
	var out struct{ Env map[string]string }
	if err := json.Unmarshal([]byte(srv.MustRun(t, "sandbox.Register", input)), &out); err != nil {
		t.Fatal(err)
	}
	term := newTerminal(t, nil)
	for name, value := range out.Env {
		term = term.with(name + "=" + value)
	}
	return container{term.with("YAO_HEARTBEAT_INTERVAL=100ms"), srv, `{"sandbox_id":"` + out.Env["YAO_SANDBOX_ID"] + `"}`}
}

type vitals struct {
	State   string
	CPU     int   `json:"cpu_percent"`
	Memory  int64 `json:"mem_bytes"`
	Procs   int   `json:"running_procs"`
	History []struct{}
}

func (c container) until(what string, cond func(vitals) bool) {
	c.t.Helper()
	servertest.Eventually(c.t, what, func() bool {
		var v vitals
		return json.Unmarshal([]byte(c.srv.MustRun(c.t, "sandbox.Get", c.ref)), &v) == nil && cond(v)
	})
}

func TestHeartbeat(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	run := func(name, input string, test func(*testing.T, container)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newContainer(t, srv, input))
		})
	}
	run("alone, across a refresh of its token", `{"token_ttl":"1s"}`, func(t *testing.T, c container) {
		j := c.yaogate("heartbeat")
		c.until("beats for longer than the token lasts", func(v vitals) bool { return len(v.History) > 15 && v.Memory > 0 })
		srv.MustRun(t, "sandbox.Stop", c.ref)
		j.ends(0, "shut down")
	})
	run("reports real figures and stops a stubborn command with its orphans", `{}`, func(t *testing.T, c container) {
		j := c.yaogate("heartbeat", "--grace", "50ms", "--", "sh", "-c",
			`trap '' TERM; (setsid sleep 120 & echo "orphan $!."); n=0; while [ $((n+=1)) -lt 300000 ]; do :; done; exec sleep 120`)
		c.until("figures", func(v vitals) bool { return v.CPU > 0 && v.Memory > 1<<20 && v.Procs >= 3 })
		j.await(".\n")
		srv.MustRun(t, "sandbox.Stop", c.ref)
		j.ends(128+9, "shut down")
		if orphan, _ := strconv.Atoi(j.find(`orphan (\d+)`)); syscall.Kill(orphan, 0) == nil {
			t.Error("the orphan is still running")
		}
	})
	run("passes on signals and the exit status", `{}`, func(t *testing.T, c container) {
		j := c.yaogate("heartbeat", "sh", "-c", `trap 'echo int' INT; trap 'exit 7' TERM; echo "up [$YAO_REFRESH_TOKEN]"; while :; do sleep .05; done`)
		j.await("up []")
		j.signal(syscall.SIGINT)
		j.await("int")
		j.signal(syscall.SIGTERM)
		j.ends(7)
	})
	run("as PID 1, reaps orphans and stops its command", `{}`, func(t *testing.T, c container) {
		j := c.exec(servertest.Need(t, "bwrap", "install bubblewrap with your package manager"),
			"--unshare-user", "--unshare-pid", "--as-pid-1", "--die-with-parent", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev",
			servertest.Binary(t), "heartbeat", "--", "sh", "-c", `
				orphan=$(sleep .1 >&- & echo $!); while [ -e /proc/$orphan ]; do sleep .05; done
				trap 'exit 7' TERM; trap 'echo "parent $PPID."' USR1; kill -USR1 1; while :; do sleep .05; done`)
		j.await("parent 1.")
		c.until("figures", func(v vitals) bool { return v.Memory > 0 && v.Procs >= 2 })
		srv.MustRun(t, "sandbox.Stop", c.ref)
		j.ends(7, "shut down")
	})
	run("starts nothing in a sandbox that has ended", `{}`, func(t *testing.T, c container) {
		srv.MustRun(t, "sandbox.Stop", c.ref)
		c.yaogate("heartbeat", "--", "true").ends(1, "shut down", "not started")
		c.with("YAO_TOKEN=bad").yaogate("heartbeat", "--", "true").ends(1, "Unauthenticated")
	})
	run("says what is wrong", `{}`, func(t *testing.T, c container) {
		for _, bad := range []string{"YAO_TOKEN=", "YAO_SANDBOX_ID=", "YAO_HEARTBEAT_INTERVAL=soon"} {
			name, _, _ := strings.Cut(bad, "=")
			c.with(bad).yaogate("heartbeat").ends(1, name)
		}
		c.yaogate("heartbeat", "--", "no-such-program").ends(1, "no-such-program", "not found")
		c.with("YAO_SANDBOX_ID=other").yaogate("heartbeat", "--", "sleep", "120").ends(1, "PermissionDenied")
	})
}
