package schedules_test

import (
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func logged(all []*servertest.Server, text string) (n int) {
	for _, srv := range all {
		n += strings.Count(srv.Log(), text)
	}
	return n
}

func TestReplicas(t *testing.T) {
	t.Parallel()
	url, began := storetest.Postgres(t), time.Now()
	all := servertest.Replicas(t, 3, servertest.Config{Settings: map[string]string{"db": url}, Files: map[string]string{
		"scripts/s.ts":           script,
		"schedules/note.sch.yao": `{"schedule": "@every 1s", "process": "scripts.s.Note"}`,
		"schedules/hold.sch.yao": `{"schedule": "@every 1s", "process": "scripts.s.Hold"}`,
	}})
	a, b, c := all[0], all[1], all[2]
	turnsPass := func(n int) {
		t.Helper()
		before := find(t, c, "hold").Skipped
		servertest.Eventually(t, "turns pass", func() bool { return find(t, c, "hold").Skipped >= before+n })
	}
	servertest.Eventually(t, "one holds", func() bool { return logged(all, "holding") > 0 })
	turnsPass(3)
	if runs, turns := logged(all, "noted"), int(time.Now().Unix()-began.Unix()); runs > turns {
		t.Errorf("%d runs in %d turns", runs, turns)
	}

	// A Stop holds on all, also on one that starts later, which ends nobody's run.
	b.MustRun(t, "schedules.note.Stop", "")
	servertest.Eventually(t, "it has stopped", func() bool { return find(t, a, "note").State == "stopped" })
	runs, idle := logged(all, "noted"), b
	if strings.Contains(b.Log(), "holding") {
		idle = c
	}
	idle.Restart(t)
	turnsPass(2)
	if s := find(t, idle, "hold"); logged(all, "noted") != runs || logged(all, "holding") > 1 || s.State != "running" || s.Last.State != "" {
		t.Errorf("%d runs after Stop, %d that overlap, and %+v", logged(all, "noted")-runs, logged(all, "holding"), s)
	}
	c.MustRun(t, "schedules.note.Start", "")
	servertest.Eventually(t, "it runs again", func() bool { return logged(all, "noted") > runs })

	a.MustRun(t, "schedules.hold.Stop", "")
	if _, err := storetest.Open(t, url).Exec(t.Context(), `UPDATE schedule_runs SET replica = 'gone' WHERE schedule = 'hold'`); err != nil {
		t.Fatal(err)
	}
	idle.Stop()
	servertest.Eventually(t, "the run of one that is gone is closed", func() bool { return find(t, a, "hold").Last.State == "interrupted" })
	for _, srv := range all {
		srv.Write(t, "data/go", "")
	}
}

func TestARestartOfAllEndsAStop(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"schedules/s.sch.yao": `{"schedule": "@daily", "process": "system.Info"}`}})
	srv.MustRun(t, "schedules.s.Stop", "")
	if srv.Restart(t); !find(t, srv, "s").Enabled {
		t.Error("it is still stopped")
	}
}
