package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestSessionBudget(t *testing.T) {
	t.Parallel()
	c := newSession(t, args{"budget": args{"max_actions_per_session": 1}})
	c.must("SwitchTab", nil)
	c.fails("SwitchTab", nil, codes.ResourceExhausted, "max_actions_per_session")
	c.fails("Navigate", args{"url": "http://127.0.0.1/", "timeout_ms": 60001}, codes.ResourceExhausted, "max_navigation_timeout_ms")
	c = c.open(args{"budget": args{"max_actions_per_window": 1, "action_rate_window_ms": 600000}})
	c.must("SwitchTab", nil)
	c.fails("SwitchTab", nil, codes.ResourceExhausted, "max_actions_per_window")

	c.id = ""
	c.fails("CreateSession", args{"allowed_domains": []string{}}, codes.InvalidArgument, "allowed_domains is empty")
	for field, value := range map[string]int{"max_tabs": 33, "action_rate_window_ms": 1, "max_response_bytes": -1} {
		c.fails("CreateSession", args{"budget": args{field: value}}, codes.InvalidArgument, field)
	}
	for field, options := range map[string]args{"idle_ttl_ms": {"idle_ttl_ms": 1}, "max_session_lifetime_ms": {"budget": args{"max_session_lifetime_ms": 1}}} {
		brief := c.open(options)
		servertest.Eventually(t, "it ends by "+field, func() bool {
			_, err := brief.try("GetSession", nil)
			return strings.Contains(fmt.Sprint(err), field)
		})
	}
}

func TestSessionsBelongToTheirToken(t *testing.T) {
	t.Parallel()
	srv := gateway(t)
	made := reply(srv.MustRun(t, "tokens.Create", `{"subject": "browsing", "scopes": ["process:browser.*"]}`))
	mine, other := client{t: t, srv: srv, token: made.get("token")}, client{t: t, srv: srv, token: srv.Token(t, "process:browser.*")}
	mine.fails("GetSession", nil, codes.NotFound, "no default")
	var racing sync.WaitGroup
	for range 2 {
		racing.Go(func() { mine.must("OpenTab", nil) })
	}
	racing.Wait()
	list := mine.must("ListSessions", nil)
	if list.get("sessions.0.tabs") != "3" || list.get("sessions.1") != "" || other.must("ListSessions", nil).get("sessions") != "[]" {
		t.Fatalf("want one default session, listed to its owner alone: %s", list)
	}
	mine.fails("CreateSession", args{"default": true, "profile_id": "none"}, codes.NotFound, "profile")
	mine.must("GetSession", nil)
	named := args{"session_id": list.get("sessions.0.session_id")}
	other.fails("CloseSession", named, codes.NotFound, "no browser session")
	srv.MustRun(t, "tokens.Revoke", fmt.Sprintf(`{"token_id": %q}`, made.get("token_id")))
	servertest.Eventually(t, "it ends with its token", func() bool {
		_, err := client{t: t, srv: srv, token: srv.Admin}.try("GetSession", named)
		return strings.Contains(fmt.Sprint(err), "its token")
	})
}

func TestFourSessionsShareNoCookies(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": `<script>document.cookie = location.search.slice(1) + "=1"; document.title = document.cookie</script>`})
	var all sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "d"} {
		c := newSession(t, nil)
		all.Go(func() {
			if out, err := c.try("Navigate", args{"url": url + "/?" + name}); out.get("title") != name+"=1" {
				t.Errorf("%s saw %s, %v", name, out, err)
			}
		})
	}
	all.Wait()
}

func TestChromiumIsMissing(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"chromium": "/absent/chromium"}})
	c := client{t: t, srv: srv, token: srv.Admin}
	c.fails("CreateSession", nil, codes.FailedPrecondition, "apt install chromium")
	if health := c.must("Health", nil); health.get("status") != "missing" {
		t.Error(health)
	}
}

// naming returns the processes whose command line holds dir.
func naming(dir string) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); strings.Contains(string(line), dir) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestCrashAndIdleExitLeaveNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	program := filepath.Join(dir, "chromium")
	script := fmt.Sprintf("#!/bin/sh\necho $$ \"$TMPDIR\" >\"$0.run\"\nexec '%s' \"$@\"\n", needChromium(t))
	syscall.ForkLock.RLock() // or a child of another test may hold it open for writing
	err := os.WriteFile(program, []byte(script), 0o700)
	if syscall.ForkLock.RUnlock(); err != nil {
		t.Fatal(err)
	}
	srv := servertest.Start(t, servertest.Config{
		Settings: map[string]string{"chromium": program}, Files: map[string]string{"app.yao": `{"browser": {"exit_after_ms": 1, "max_sessions": 1}}`},
	})
	anyone := client{t: t, srv: srv, token: srv.Admin}
	for _, crash := range []bool{true, false} {
		c := anyone.open(nil)
		anyone.fails("CreateSession", nil, codes.ResourceExhausted, "max_sessions")
		var pid int
		var folder string
		run, _ := os.ReadFile(program + ".run")
		if _, err := fmt.Sscan(string(run), &pid, &folder); err != nil {
			t.Fatal(err)
		}
		if crash {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			c.fails("SwitchTab", nil, codes.Unavailable, "crashed")
		} else {
			c.must("CloseSession", nil)
		}
		servertest.Eventually(t, "nothing is left", func() bool {
			_, err := os.Stat(folder)
			return os.IsNotExist(err) && len(naming(folder)) == 0 && anyone.must("Health", nil).get("status") == "idle"
		})
	}
}
