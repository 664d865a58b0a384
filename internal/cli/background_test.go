package cli_test

import (
	"strings"
	"syscall"
	"testing"
)

const backgroundScript = `
export function Hold(who) { console.info("holding", who); return new Promise((wake) => setTimeout(wake, 600000)) }
export async function Brief(who) { await new Promise((wake) => setTimeout(wake, 300)); console.info("ran", who); return who }
export function Later() { for (const ms of [50, 1e8]) Process("utils.time.After", ms, "scripts.s.Brief", ms) }`

func TestKilledWorkIsInterruptedAndNotReplayed(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{
		"scripts/s.ts":           backgroundScript,
		"schedules/hold.sch.yao": `{"schedule": "@every 1s", "process": "scripts.s.Hold", "args": ["schedule"]}`,
	})
	srv := term.serve()
	term.yaogate("run", "jobs.Start", `::{"process":"scripts.s.Hold","args":["job"]}`).ends(0)
	srv.await("holding job")
	srv.await("holding schedule")
	srv.signal(syscall.SIGKILL)
	srv.ends(-1)

	term.write("schedules/hold.sch.yao", `{"schedule": "@every 24h", "process": "scripts.s.Hold"}`)
	srv = term.serve()
	term.yaogate("run", "-s", "jobs.List").ends(0, `"state":"interrupted"`, "does not run it again")
	term.yaogate("run", "-s", "schedules.List").ends(0, `"last_run":{"state":"interrupted"`)
	srv.signal(syscall.SIGTERM)
	if srv.ends(0); strings.Contains(srv.stderr.String(), "holding") {
		t.Errorf("work was replayed:\n%s", &srv.stderr)
	}
}

func TestBackgroundWorkWithNoServer(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{
		"scripts/s.ts":            backgroundScript,
		"schedules/often.sch.yao": `{"schedule": "@every 1s", "process": "scripts.s.Brief"}`,
	})
	held := term.yaogate("run", "jobs.Start", `::{"process":"scripts.s.Hold"}`)
	held.await("waiting for jobs")
	term.yaogate("run", "jobs.Start", `::{"process":"scripts.s.Brief","args":["job"]}`).ends(0, "ran job")
	term.yaogate("run", "-s", "jobs.List").ends(0, `"state":"succeeded"`, `"state":"running"`)
	term.yaogate("run", "scripts.s.Later").ends(0, "ran 50", "time.After dropped a call")
	held.signal(syscall.SIGINT)
	held.ends(0)
	term.yaogate("run", "-s", "jobs.List").ends(0, `"state":"interrupted"`)

	term.yaogate("run", "-s", "schedules.List").ends(0, `"process":"scripts.s.Brief","skipped":0}`)
	term.yaogate("run", "schedules.often.Stop").ends(1, "only while a gateway serves")
}
