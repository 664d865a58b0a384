package schedules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const script = `
export function Note(...args) { console.info("noted", args.join("+"), "as", Process("system.Info").subject) }
export function Fail() { throw new Exception("no stock", 404) }
export async function Hold() {
  console.info("holding")
  while (!new FS().Exists("go")) await new Promise((wake) => setTimeout(wake, 10))
}
Hold.timeout = "5m"`

type schedule struct {
	ID      string `json:"schedule_id"`
	State   string
	Enabled bool
	Problem string
	Next    int64 `json:"next_unix_ms"`
	Skipped int
	Last    struct {
		State string
		Error struct {
			Code    int
			Message string
		}
	} `json:"last_run"`
}

func find(t *testing.T, srv *servertest.Server, id string) schedule {
	t.Helper()
	var out struct{ Schedules []schedule }
	if err := json.Unmarshal([]byte(srv.MustRun(t, "schedules.List", "")), &out); err != nil {
		t.Fatal(err)
	}
	for _, s := range out.Schedules {
		if s.ID == id {
			return s
		}
	}
	return schedule{}
}

func TestRunsAndOutcomes(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Env: []string{"WHO=Ada"}, Files: map[string]string{
			"scripts/s.ts":                script,
			"schedules/shop/Note.sch.yao": `{"name": "Note", "schedule": "@every 1s", "process": "scripts.s.Note", "args": ["$ENV.WHO", 2,],} // often`,
			"schedules/fail.sch.json":     `{"schedule": "@every 1s", "process": "scripts.s.Fail"}`,
		}})
		servertest.Eventually(t, "both have run", func() bool {
			return find(t, srv, "shop.Note").Last.State == "succeeded" && find(t, srv, "fail").Last.State == "failed"
		})
		if want := "noted Ada+2 as schedule:shop.Note"; !strings.Contains(srv.Log(), want) {
			t.Errorf("no %q in the log", want)
		}
		srv.Stop()
		srv.Write(t, "schedules/fail.sch.json", `{"schedule": "@every 24h", "process": "scripts.s.Note"}`)
		srv.Restart(t)
		if last := find(t, srv, "fail").Last; last.State != "failed" || last.Error.Code != 404 || last.Error.Message != "no stock" {
			t.Errorf("the last run after a restart: %+v", last)
		}
	})
}

func TestARunNeverOverlapsItself(t *testing.T) {
	t.Parallel()
	const file, text = "schedules/hold.sch.yao", `{"schedule": "@every 1s", "process": "scripts.s.Hold", "args": [1]}`
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/s.ts": script, file: text}})
	skipsAgain := func(after string) {
		t.Helper()
		before := find(t, srv, "hold").Skipped
		servertest.Eventually(t, "a turn is skipped after "+after, func() bool {
			return find(t, srv, "hold").Skipped > before && strings.Contains(srv.Log(), "holding")
		})
		if n := strings.Count(srv.Log(), "holding"); n != 1 {
			t.Fatalf("%d runs after %s, want 1", n, after)
		}
	}
	skipsAgain("the first run")
	srv.MustRun(t, "schedules.hold.Stop", "")
	if s := find(t, srv, "hold"); s.State != "running" || s.Enabled {
		t.Errorf("stopped during a run: %+v", s)
	}
	srv.MustRun(t, "schedules.hold.start", "")
	skipsAgain("Stop and Start")
	if err := os.Remove(filepath.Join(srv.Dir, file)); err != nil {
		t.Fatal(err)
	}
	servertest.Eventually(t, "it is gone", func() bool { return find(t, srv, "hold").ID == "" })
	srv.Write(t, file, strings.Replace(text, "[1]", "[2]", 1))
	skipsAgain("its file came back changed")

	srv.Write(t, "data/go", "")
	servertest.Eventually(t, "it runs again", func() bool { return strings.Count(srv.Log(), "holding") > 1 })
}

func TestShutdownWaitsForARun(t *testing.T) {
	t.Parallel()
	const file = "schedules/hold.sch.yao"
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/s.ts": script, file: `{"schedule": "@every 1s", "process": "scripts.s.Hold"}`,
	}})
	servertest.Eventually(t, "it runs", func() bool { return strings.Contains(srv.Log(), "holding") })
	stopped := make(chan struct{})
	go func() { srv.Stop(); close(stopped) }()
	servertest.Eventually(t, "the door closes", func() bool {
		_, err := srv.Run(t, srv.Admin, "system.Info", "")
		return err != nil
	})
	srv.Write(t, "data/go", "")
	<-stopped
	srv.Write(t, file, `{"schedule": "@every 24h", "process": "scripts.s.Hold"}`)
	srv.Restart(t)
	if last := find(t, srv, "hold").Last; last.State != "succeeded" {
		t.Errorf("the run during the shutdown: %+v", last)
	}
}

func TestReloadKeepsTimingAndState(t *testing.T) {
	t.Parallel()
	every := func(period string) string {
		return `{"schedule": "@every ` + period + `", "process": "scripts.s.Note"}`
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/s.ts": script, "schedules/same.sch.yao": every("1h"), "schedules/off.sch.yao": every("1h"), "schedules/edited.sch.yao": every("1h"),
	}})
	due := find(t, srv, "same").Next
	if got := srv.MustRun(t, "schedules.off.Stop", ""); got != `{"enabled":false}` {
		t.Errorf("Stop returned %s", got)
	}
	// Times are in whole seconds, so only a reload in a later one could move them.
	servertest.Eventually(t, "a second has passed", func() bool { return time.Until(time.UnixMilli(due)) < time.Hour-time.Second })
	srv.Write(t, "schedules/edited.sch.yao", every("1s"))
	servertest.Eventually(t, "the edited one has run", func() bool { return find(t, srv, "edited").Last.State == "succeeded" })
	if s := find(t, srv, "same"); s.Next != due || s.State != "waiting" {
		t.Errorf("the unchanged one: %+v, want it due at %d", s, due)
	}
	if s := find(t, srv, "off"); s.Next != 0 || s.State != "stopped" {
		t.Errorf("the stopped one: %+v", s)
	}
	srv.MustRun(t, "schedules.off.Start", "")
	if s := find(t, srv, "off"); s.Next <= due || s.State != "waiting" {
		t.Errorf("started again: %+v", s)
	}
	if got := srv.MustRun(t, "schedules.List", `{"limit":1,"after":"edited"}`); !strings.HasSuffix(got, `}],"next_after":"off"}`) {
		t.Errorf("the second page: %s", got)
	}
}

func TestFiles(t *testing.T) {
	t.Parallel()
	at := func(times string) string { return `{"process": "system.Info", "schedule": "` + times + `"}` }
	bad := map[string]struct {
		text, want string
		code       codes.Code
	}{
		"six":     {at("0 0 0 * * *"), "six.sch.yao:1:40: schedule", codes.FailedPrecondition},
		"zone":    {at("CRON_TZ=UTC"), "only a time zone", codes.FailedPrecondition},
		"mars":    {at("CRON_TZ=Mars/Base 0 0 * * *"), "Mars/Base", codes.FailedPrecondition},
		"never":   {at("0 0 30 2 *"), "never comes", codes.FailedPrecondition},
		"zero":    {at("@every 0s"), "shortest period", codes.FailedPrecondition},
		"brief":   {at("@every 999ms"), "shortest period", codes.FailedPrecondition},
		"empty":   {at(""), "missing", codes.FailedPrecondition},
		"nothing": {`{"schedule": "@daily"}`, "process is missing", codes.FailedPrecondition},
		"task":    {`{"schedule": "@daily", "task": "mail"}`, "task queues", codes.Unimplemented},
	}
	files := map[string]string{"schedules/tokyo.sch.yao": at(` CRON_TZ=Asia/Tokyo\t30 9 * * MON`)}
	for id, f := range bad {
		files["schedules/"+id+".sch.yao"] = f.text
	}
	srv := servertest.Start(t, servertest.Config{Files: files})
	for id, f := range bad {
		_, err := srv.Run(t, srv.Admin, "schedules."+id+".Start", "")
		if s := find(t, srv, id); status.Code(err) != f.code || s.State != "not_loaded" || !strings.Contains(s.Problem, f.want) {
			t.Errorf("%s: got %v and %+v, want %v %q", id, err, s, f.code, f.want)
		}
	}
	if got := time.UnixMilli(find(t, srv, "tokyo").Next).UTC().Format("Mon 15:04:05"); got != "Mon 00:30:00" {
		t.Errorf("9:30 in Tokyo is %s in UTC", got)
	}
	if _, err := srv.Run(t, srv.Token(t, "grpc:run"), "schedules.tokyo.Stop", ""); status.Code(err) != codes.PermissionDenied {
		t.Errorf("grpc:run stopped a schedule: %v", err)
	}
}
