package statetest

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/backup"
	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/statedir"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

// What an archive holds beside stateDir.
const (
	appDir     = "app"
	backupFile = "state.backup"
)

type fixture struct {
	// Made is when its gateway had stopped.
	Made   time.Time `json:"made"`
	Probes []probe   `json:"probes"`

	dir, model string
}

func archives(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/*.zip")
	must(t, err)
	return paths
}

// unpack returns a copy of a fixture.
func unpack(t *testing.T, archive string) *fixture {
	f := &fixture{dir: t.TempDir(), model: servertest.Model(t)}
	text, err := os.ReadFile(strings.TrimSuffix(archive, ".zip") + ".json")
	must(t, err)
	must(t, json.Unmarshal(text, f))
	files, err := zip.OpenReader(archive)
	must(t, err)
	defer files.Close()
	must(t, os.CopyFS(f.dir, files))
	must(t, os.Chmod(statedir.MasterKeyPath(f.path(stateDir)), 0o600))
	return f
}

// each runs test on every fixture, with the clock standing at some years after that
// was made. So what expires or is swept never depends on today's date.
func each(t *testing.T, years int, test func(*testing.T, *fixture)) {
	for _, archive := range archives(t) {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			if t.Parallel(); !alone(t) {
				return
			}
			f := unpack(t, archive)
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(f.Made.AddDate(years, 0, 0)))
				t.Cleanup(func() { time.Sleep(time.Minute) }) // lets sleepers end, which the bubble insists on
				test(t, f)
			})
		})
	}
}

// alone reports whether t has this program to itself, and otherwise runs it in one that it
// has. Two fake clocks must not meet in a library's pool of timers or channels.
func alone(t *testing.T) bool {
	const variable = "YAOGATE_TEST_ALONE"
	if os.Getenv(variable) != "" {
		return true
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.timeout=2m", "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	cmd.Env = append(os.Environ(), variable+"=1")
	if out, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS: "+t.Name())) {
		t.Errorf("%v (if it timed out, mind that no timer fires while the clock stands):\n%s", err, out)
	}
	return false
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

// start serves the fixture's app and state. db is "" for SQLite.
func (f *fixture) start(t *testing.T, db string, env ...string) *servertest.Server {
	files, folder := map[string]string{}, os.DirFS(f.path(appDir))
	must(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		files[path] = string(text)
		return err
	}))
	return servertest.Start(t, servertest.Config{
		Files:    files,
		Settings: map[string]string{"state": f.path(stateDir), "db": db, "oauth": publicURL, "public-url": publicURL},
		Env:      append(env, "MODEL_URL="+f.model),
	})
}

// config is what a command on the fixture's state would be given.
func (f *fixture) config(t *testing.T, env ...string) *app.Config {
	cfg, err := app.LoadConfig(t.TempDir(), map[string]string{"state": f.path(stateDir)}, env)
	must(t, err)
	return cfg
}

// check runs the probes that are wanted.
func (f *fixture) check(t *testing.T, srv *servertest.Server, wanted func(probe) bool) {
	probes := slices.DeleteFunc(slices.Clone(f.Probes), func(p probe) bool { return !wanted(p) })
	if len(probes) == 0 {
		t.Error("there is nothing to check")
	}
	for _, p := range probes {
		p.check(t, srv)
	}
}

func needsNothing(p probe) bool { return p.Needs == "" }

func TestStateOpensAsItWasLeft(t *testing.T) {
	t.Parallel()
	each(t, 0, func(t *testing.T, f *fixture) {
		srv := f.start(t, "")
		f.check(t, srv, needsNothing)
		verifyExports(t, srv)
	})
}

func verifyExports(t *testing.T, srv *servertest.Server) {
	for _, name := range []string{"audit.Export", "approvals.ExportApprovals"} {
		var chunks []chain.Chunk
		must(t, json.Unmarshal(probe{Call: "Stream " + name}.ask(t, srv), &chunks))
		var export strings.Builder
		for _, chunk := range chunks {
			export.WriteString(chunk.Text)
		}
		if sum, err := chain.Verify(strings.NewReader(export.String())); err != nil || sum.Count == 0 {
			t.Errorf("%s has %d records: %v", name, sum.Count, err)
		}
	}
}

func TestStateOpensYearsLater(t *testing.T) {
	t.Parallel()
	const years = 9 // a sandbox's token lasts ten
	each(t, years, func(t *testing.T, f *fixture) {
		srv := f.start(t, "")
		// That the sweeps take these shows that the gateway goes by the clock which each sets.
		for _, list := range []string{"jobs.List", "canvas.ListCanvases"} {
			for strings.Contains(srv.MustRun(t, list, ""), "_id") {
				runtime.Gosched()
			}
		}
		f.check(t, srv, func(p probe) bool { return p.Lasting })
	})
}

func TestSandboxesAndBrowserProfilesOpen(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"bwrap", "chromium"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			servertest.Need(t, program, "install it with your package manager")
			each(t, 0, func(t *testing.T, f *fixture) {
				f.check(t, f.start(t, ""), func(p probe) bool { return p.Needs == program })
			})
		})
	}
}

func TestStateMovesToPostgreSQL(t *testing.T) {
	t.Parallel()
	storetest.Postgres(t) // skips here, where that is seen
	each(t, 0, func(t *testing.T, f *fixture) {
		db := storetest.Postgres(t)
		moved, err := backup.Migrate(t.Context(), f.config(t), db)
		if err != nil || len(moved.Broken) > 0 {
			t.Fatalf("migrate: %v, with the broken journals %v", err, moved.Broken)
		}
		f.check(t, f.start(t, db), needsNothing)
	})
}

func TestBackupRestores(t *testing.T) {
	t.Parallel()
	each(t, 0, func(t *testing.T, f *fixture) {
		must(t, os.RemoveAll(f.path(stateDir)))
		const force, keepTokens = false, true
		_, err := backup.Restore(t.Context(), f.config(t), f.path(backupFile), force, keepTokens)
		must(t, err)
		f.check(t, f.start(t, ""), func(p probe) bool { return needsNothing(p) && !p.NotRestored })
	})
}

// replicasOnly are the tables by which running replicas agree. SQLite leaves them empty.
var replicasOnly = []string{"changes", "gateway_commits", "holdings", "llm_holds"}

func TestNewestFixtureHoldsEverything(t *testing.T) {
	t.Parallel()
	newest, fresh := unpack(t, slices.Max(archives(t))), t.TempDir()
	servertest.Start(t, servertest.Config{Settings: map[string]string{"state": fresh, "db": ""}}).Stop()

	kept := countRows(t, newest.path(stateDir))
	for table, rows := range countRows(t, fresh) {
		switch {
		case strings.HasSuffix(table, "_migrations") && kept[table] != rows:
			t.Errorf("%s has changed since the newest fixture: of what is new, %s", table, advice)
		case kept[table] == 0 && !slices.Contains(replicasOnly, table):
			t.Errorf("the newest fixture has no row in %s: %s", table, advice)
		}
	}
	CheckFiles(t, fresh) // the test of malformed input does this too, for files that a call makes
}

func countRows(t *testing.T, state string) map[string]int {
	db, counts := storetest.Open(t, filepath.Join(state, "yaogate.db")), map[string]int{}
	must(t, db.Query(t.Context(), func(row store.Row) error {
		var table string
		if err := row.Scan(&table); err != nil {
			return err
		}
		counts[table] = 0
		return db.Query(t.Context(), func(store.Row) error { counts[table]++; return nil }, `SELECT 1 FROM `+table)
	}, `SELECT name FROM sqlite_schema WHERE type = 'table'`))
	return counts
}
