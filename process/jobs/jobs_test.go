package jobs

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

// A rig is a manager whose limits a test can lower.
type rig struct {
	*Manager
	t        *testing.T
	pipeline *process.Pipeline
	release  chan struct{}
}

func newRig(t *testing.T, db *store.DB, serving bool) rig {
	log := slog.New(slog.DiscardHandler)
	if db.Replica() == "" {
		if err := db.Join(t.Context(), store.Membership{Lease: time.Minute, Serving: serving, Log: log}); err != nil {
			t.Fatal(err)
		}
	}
	m, err := Open(t.Context(), Config{DB: db, Group: background.NewGroup(), Log: log, Serving: serving})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { m.cfg.Group.Drain(t.Context()) })
	r, registry := rig{m, t, process.NewPipeline(log, process.DefaultMaxBytes), make(chan struct{})}, process.NewRegistry()
	r.must(m.Register(registry))
	r.must(process.Register(registry, process.Spec{Name: "hold"}, func(ctx context.Context, _ struct{}) (string, error) {
		select {
		case <-r.release:
			return strings.Repeat("x", 100), nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}))
	r.pipeline.Swap(registry)
	return r
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) call(subject, name, args string, want process.Code) {
	r.t.Helper()
	_, err := r.pipeline.Call(r.t.Context(), process.Request{Caller: process.AppCaller(subject, "test"), Name: name, Args: []byte(args)})
	if process.CodeOf(err) != want {
		r.t.Fatalf("%s as %s: got %v, want %v", name, subject, err, want)
	}
}

func (r rig) hold(subject string, want process.Code) {
	r.t.Helper()
	r.call(subject, "jobs.Start", `{"process":"hold"}`, want)
}

// expect checks each job's subject and state, newest first.
func (r rig) expect(want ...string) (jobs []info) {
	r.t.Helper()
	jobs, err := r.query(r.t.Context(), process.AppCaller("app", "test"), "NULL", 100, store.Filter{})
	var got []string
	for _, j := range jobs {
		got = append(got, j.Subject+" "+string(j.State))
	}
	if err != nil || !slices.Equal(got, want) {
		r.t.Fatalf("got %q, %v; want %q", got, err, want)
	}
	return jobs
}

func ref(j info) string { return `{"job_id":"` + j.ID + `"}` }

// Else work that starts its own next turn would keep every earlier one in memory.
func TestWorkDoesNotKeepItsStarterInMemory(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db, true)
		registry := r.pipeline.Registry().Clone()
		r.must(NewTimers(r.cfg.Group, r.cfg.Log).Register(registry))
		var starter weak.Pointer[process.Call]
		r.must(process.Register(registry, process.Spec{Name: "start"}, func(ctx context.Context, _ struct{}) (none process.Nothing, err error) {
			call := process.CallFrom(ctx)
			starter = weak.Make(call)
			for name, args := range map[string]string{"jobs.Start": `{"process":"hold"}`, "utils.time.After": `[3600000,"hold"]`} {
				if _, err := r.pipeline.Call(ctx, process.Request{Caller: call.Caller, Name: name, Args: []byte(args)}); err != nil {
					return none, err
				}
			}
			return none, nil
		}))
		r.pipeline.Swap(registry)
		r.call("a", "start", "", 0)
		for deadline := time.Now().Add(10 * time.Second); starter.Value() != nil; time.Sleep(20 * time.Millisecond) {
			if runtime.GC(); time.Now().After(deadline) {
				t.Fatal("the call that started a job and a timer is still in memory")
			}
		}
	})
}

func TestLimitsAndShutdown(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db, true)
		r.limits.running, r.limits.runningPerSubject = 2, 1
		r.hold("a", 0)
		r.hold("a", process.ResourceExhausted)
		r.hold("b", 0)
		r.hold("c", process.ResourceExhausted)
		r.call("a", "jobs.Cancel", ref(r.expect("b running", "a running")[1]), 0)
		r.hold("a", 0)

		patience, cancel := context.WithCancel(t.Context())
		cancel()
		r.cfg.Group.Drain(patience)
		r.hold("c", process.Unavailable)
		r.expect("a interrupted", "b interrupted", "a cancelled")
	})
}

func TestOnlyAServerMarksTheJobsOfOthers(t *testing.T) {
	t.Parallel()
	storetest.EachTarget(t, func(t *testing.T, target string) {
		db := storetest.Open(t, target)
		killed := newRig(t, storetest.Open(t, target), false)
		killed.hold("a", 0)
		command := newRig(t, db, false)
		j := command.expect("a running")[0]
		command.call("a", "jobs.Cancel", ref(j), process.FailedPrecondition)
		command.call("a", "jobs.Watch", ref(j), process.FailedPrecondition)
		_, err := db.Exec(t.Context(), `DELETE FROM replicas WHERE id = $1`, killed.cfg.DB.Replica())
		command.must(err)
		newRig(t, db, false).expect("a running")
		newRig(t, storetest.Open(t, target), true).expect("a interrupted")
	})
}

func TestAJobWhoseStartWasNotAnsweredEnds(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db, true)
		r.must(r.insert(t.Context(), &job{info: info{ID: "0", Subject: "stray"}}))
		r.hold("a", 0)
		r.must(r.interruptStrays(t.Context()))
		r.expect("a running", "stray interrupted")
	})
}

func TestAnOutcomeWaitsForTheDatabase(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r, failed := newRig(t, db, true), make(logged, 100)
		r.cfg.Log = slog.New(slog.NewTextHandler(failed, nil))
		r.hold("a", 0)
		_, err := db.Exec(t.Context(), `ALTER TABLE jobs RENAME TO away`)
		r.must(err)
		close(r.release)
		<-failed
		r.hold("b", process.Unavailable)
		_, err = db.Exec(t.Context(), `ALTER TABLE away RENAME TO jobs`)
		r.must(err)
		r.cfg.Group.Drain(t.Context())
		r.expect("a succeeded")
	})
}

type logged chan struct{}

func (l logged) Write(p []byte) (int, error) { l <- struct{}{}; return len(p), nil }

func TestSweep(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db, true)
		newRig(t, db, false).hold("old", 0)
		close(r.release)
		for _, subject := range []string{"b", "a", "a", "a"} {
			r.hold(subject, 0)
		}
		r.cfg.Group.Drain(t.Context())
		r.must(r.sweep(t.Context(), time.Now().Add(6*24*time.Hour)))
		r.expect("a succeeded", "a succeeded", "a succeeded", "b succeeded", "old running")
		r.limits.kept = 2
		r.must(r.sweep(t.Context(), time.Now()))
		r.expect("a succeeded", "a succeeded", "b succeeded", "old running")
		r.limits.keptBytes = 150
		r.must(r.sweep(t.Context(), time.Now()))
		r.expect("a succeeded", "b succeeded", "old running")
		r.must(r.sweep(t.Context(), time.Now().Add(8*24*time.Hour)))
		r.expect("old running")
	})
}

func TestLimitsOnMemory(t *testing.T) {
	t.Parallel()
	var kept tail
	for range 1001 {
		kept.add([]byte("1"))
	}
	if chunks, _ := kept.after(0); len(chunks) != 1000 || chunks[0].Seq != 2 {
		t.Errorf("%d chunks from %d, want the last 1000", len(chunks), chunks[0].Seq)
	}
	kept.add(make([]byte, 1<<20+1))
	if chunks, _ := kept.after(0); len(chunks) != 1 || chunks[0].Seq != 1002 {
		t.Errorf("%d chunks, want the large one alone", len(chunks))
	}
	var timers Timers
	if !timers.reserve(1, 256<<20) || timers.reserve(1, 1) {
		t.Error("timers do not take exactly 256 MiB")
	}
}
