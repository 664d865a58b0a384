package audit

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/chain"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

type fixture struct {
	*Trail
	t        *testing.T
	pipeline *process.Pipeline
}

// open returns a trail behind processes of families that need not exist yet.
func open(t *testing.T, db *store.DB) fixture {
	log := slog.New(slog.DiscardHandler)
	trail, err := Open(t.Context(), Config{DB: db, Log: log, All: func() bool { return false }, Retention: 24 * time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = trail.Close() })
	r := process.NewRegistry()
	err = trail.Register(r)
	for name := range strings.FieldsSeq("vault.A auth.A tokens.A approvals.A shell.A mcp.a.b llm.a.Chat browser.A sandbox.A scripts.a.Plain scripts.a.Noted scripts.a.Approved") {
		p, _ := process.New(process.Spec{Name: name}, func(_ context.Context, call *process.Call) (process.Result, error) {
			switch name {
			case "scripts.a.Noted":
				call.Note("secret", "global/k")
			case "scripts.a.Approved":
				call.ApprovalID = "approval"
			}
			return process.Result{JSON: []byte("1")}, nil
		})
		err = errors.Join(err, r.Add(p))
	}
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{trail, t, process.NewPipeline(log, 1<<20)}
	f.pipeline.Recorder = trail
	f.pipeline.Swap(r)
	return f
}

func sqlite(t *testing.T) *store.DB { return storetest.Open(t, filepath.Join(t.TempDir(), "db")) }

func (f fixture) call(name string) (process.Result, error) {
	return f.pipeline.Call(f.t.Context(), process.Request{Caller: process.AppCaller("app", "test"), Name: name})
}

func (f fixture) count(condition string, args ...any) (n int) {
	f.t.Helper()
	if err := f.cfg.DB.Query(f.t.Context(), func(r store.Row) error { return r.Scan(&n) }, `SELECT count(*) FROM audit WHERE `+condition, args...); err != nil {
		f.t.Fatal(err)
	}
	return n
}

func (f fixture) exec(query string) {
	f.t.Helper()
	if _, err := f.cfg.DB.Exec(f.t.Context(), query); err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) fill(n int, at time.Time) {
	f.t.Helper()
	rows := make([]row, n)
	for i := range rows {
		rows[i] = row{ulid.MustNewDefault(at).String(), "app", "a.b", succeeded, []byte(`{"padding":"` + strings.Repeat("x", 200) + `"}`)}
	}
	if err := insert(f.t.Context(), f.cfg.DB, rows); err != nil {
		f.t.Fatal(err)
	}
}

// The clock is a fake, which stands still unless the test sleeps.
func TestWhenEachCallReachesTheDisk(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := open(t, sqlite(t))
		for name, want := range map[string][2]int{
			"vault.A": {1, 1}, "auth.A": {1, 1}, "approvals.A": {1, 1}, "shell.A": {1, 1}, "scripts.a.Noted": {1, 1}, "scripts.a.Approved": {1, 1},
			"tokens.A": {1, 1}, "mcp.a.b": {0, 1}, "llm.a.Chat": {0, 1}, "browser.A": {0, 1}, "sandbox.A": {0, 1}, "scripts.a.Plain": {0, 0},
		} {
			synctest.Wait()
			_, _ = f.call(name)
			atOnce := f.count("process = $1", process.Fold(name))
			time.Sleep(time.Second)
			if got := [2]int{atOnce, f.count("process = $1", process.Fold(name))}; got != want {
				t.Errorf("%s: got %v at once and after a second, want %v", name, got, want)
			}
		}
	})
}

func TestWaitingCallsShareACommit(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		q := queue{entropy: ulid.Monotonic(rand.Reader, 0)}
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() {
				if err := q.add(record{}, beforeReturn); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		written := 0
		if err := q.commit(true, func(rows []row) error { written = len(rows); return nil }); err != nil || written != 50 {
			t.Errorf("wrote %d: %v", written, err)
		}
		callers.Wait()
		if err := q.add(record{}, beforeReturn); !errors.Is(err, errClosed) {
			t.Errorf("after the last commit: %v", err)
		}
	})
}

func TestAFailingDatabaseWithholdsResultsAndLosesOnlyWhatItCounts(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		f := open(t, db)
		f.exec(`ALTER TABLE audit RENAME TO away`)
		if res, err := f.call("vault.A"); process.CodeOf(err) != process.Unavailable || res.JSON != nil {
			t.Errorf("got %s, %v", res.JSON, err)
		}
		for range maxQueue + 6 {
			_ = f.queue.add(record{Time: time.Now().UnixMilli()}, byWriter)
		}
		if _, err := f.call("llm.a.Chat"); process.CodeOf(err) != process.Unavailable {
			t.Errorf("with a full queue: %v", err)
		}
		if _, err := f.call("scripts.a.Plain"); err != nil {
			t.Error(err)
		}
		f.exec(`ALTER TABLE away RENAME TO audit`)
		for f.queue.flush() != nil { // a write that had begun may still fail
			time.Sleep(time.Millisecond)
		}
		if _, err := f.call("vault.A"); err != nil {
			t.Error(err)
		}
		counts, err := f.stored(t.Context(), listInput{filter: filter{Outcome: failed}})
		var lost int64
		for _, r := range counts {
			lost += r.LeftOut
		}
		if kept := f.count("outcome <> 'error'"); err != nil || kept != maxQueue+1 || lost != 8 {
			t.Errorf("kept %d and lost %d: %v", kept, lost, err)
		}
	})
}

func TestAPlainCallAllocatesNothingMore(t *testing.T) {
	f := open(t, sqlite(t))
	call := func() { _, _ = f.call("scripts.a.Plain") }
	with := testing.AllocsPerRun(3*ringSize, call)
	f.pipeline.Recorder = nil
	if without := testing.AllocsPerRun(3*ringSize, call); with > without {
		t.Errorf("%v allocations, against %v with no trail", with, without)
	}
	n := 0
	for range f.ring.newestFirst {
		n++
	}
	if n != ringSize {
		t.Errorf("the ring holds %d calls", n)
	}
}

func TestSweepDeletesOnlyWhatIsOld(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		f := open(t, db)
		f.fill(2*sweepRows+1, time.Now().Add(-25*time.Hour))
		f.fill(3, time.Now().Add(-23*time.Hour))
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		var sweeping sync.WaitGroup
		sweeping.Go(func() { f.Sweep(ctx) })
		for ctx.Err() == nil && f.count("true") > 3 {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
		if sweeping.Wait(); f.count("true") != 3 {
			t.Errorf("%d are left", f.count("true"))
		}
	})
}

func TestASlowReaderHoldsNoTransaction(t *testing.T) {
	t.Parallel()
	f := open(t, sqlite(t))
	const records = 2*exportRows + 7
	f.fill(records, time.Now().Add(-time.Hour))
	chunks := 0
	res, err := f.pipeline.Call(t.Context(), process.Request{
		Caller: process.AppCaller("app", "test"), Name: exportName,
		Sink: func(ctx context.Context, _ json.RawMessage) error {
			chunks++
			f.fill(1, time.Now().Add(time.Second))
			// This waits for every reader, and reports those that stay.
			var busy, pages int
			err := f.cfg.DB.Query(ctx, func(r store.Row) error { return r.Scan(&busy, &pages, &pages) }, `PRAGMA wal_checkpoint(TRUNCATE)`)
			if err == nil && busy != 0 {
				err = errors.New("a reader is holding the log")
			}
			return err
		},
	})
	if err != nil || chunks < 5 || !strings.Contains(string(res.JSON), `"count":1007,`) {
		t.Errorf("got %s in %d chunks: %v", res.JSON, chunks, err)
	}
}

func TestEveryFilterSeeksAnIndex(t *testing.T) {
	t.Parallel()
	f := open(t, sqlite(t))
	for index, by := range map[string]filter{
		"sqlite_autoindex_audit_1 (": {Since: 1}, "audit_by_owner (owner=? AND ": {Subject: "ada/box"},
		"audit_by_family (family=? AND ": {Process: "vault.Get*"}, "audit_by_outcome (outcome=? AND ": {Outcome: denied},
	} {
		for _, newestFirst := range []bool{true, false} {
			var plan string
			query, args := by.query(idAt(5), newestFirst, 10)
			err := f.cfg.DB.Query(t.Context(), func(r store.Row) error {
				var step string
				err := r.Scan(new(int), new(int), new(int), &step)
				plan += step
				return err
			}, "EXPLAIN QUERY PLAN "+query, args...)
			if err != nil || plan != "SEARCH audit USING INDEX "+index+"id>? AND id<?)" {
				t.Errorf("%+v: %s, %v", by, plan, err)
			}
		}
	}
}

func TestSeveralWritersAndALostAnswer(t *testing.T) {
	t.Parallel()
	storetest.EachTarget(t, func(t *testing.T, target string) {
		a, b := open(t, storetest.Open(t, target)), open(t, storetest.Open(t, target))
		a.fill(600, time.Now().Add(-25*time.Hour))
		ctx, stop := context.WithCancel(t.Context())
		var sweeps, calls sync.WaitGroup
		defer sweeps.Wait()
		defer stop()
		for _, f := range []fixture{a, b} {
			sweeps.Go(func() { f.Sweep(ctx) })
			for range 20 {
				calls.Go(func() {
					if _, err := f.call("vault.A"); err != nil {
						t.Error(err)
					}
				})
			}
		}
		q := queue{entropy: ulid.Monotonic(rand.Reader, 0)}
		for _, answer := range []error{errors.New("lost"), nil} {
			_ = q.add(record{Time: time.Now().UnixMilli(), Subject: "app", Process: "vault.A"}, byWriter)
			if err := q.commit(false, func(rows []row) error { return cmp.Or(insert(ctx, a.cfg.DB, rows), answer) }); !errors.Is(err, answer) {
				t.Fatal(err)
			}
		}
		calls.Wait()
		for deadline := time.Now().Add(time.Minute); a.count("TRUE") > 42 && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
		}
		res, err := b.call(exportName)
		var out struct{ Text string }
		if err != nil || json.Unmarshal(res.JSON, &out) != nil {
			t.Fatal(err)
		}
		if sum, err := chain.Verify(strings.NewReader(out.Text)); err != nil || sum.Count != 42 {
			t.Errorf("%d records verify, want 42 (%v)", sum.Count, err)
		}
	})
}
