package approvals

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

// A rig is a pipeline with a gated demo.Do, for what needs other limits, the
// passing of time, or two gateways on one database.
type rig struct {
	*Manager
	t        *testing.T
	pipeline *process.Pipeline
	runs     atomic.Int32
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRig(t *testing.T, db *store.DB, ended ...string) *rig {
	log, rules := slog.New(slog.DiscardHandler), []app.ApprovalRule{{Process: "demo.D*"}}
	r := &rig{t: t, pipeline: process.NewPipeline(log, process.DefaultMaxBytes), Manager: must(Open(t.Context(), Config{
		DB: db, Log: log, Key: []byte("key"), Rules: func() []app.ApprovalRule { return rules }, Site: func() string { return "" },
		Ended: func(id string) bool { return len(ended) > 0 && id == ended[0] },
	}))}
	registry := process.NewRegistry()
	for _, name := range []string{"demo.Do", "demo.Free"} {
		registry.Replace(must(process.New(process.Spec{Name: name, SecretKeys: []string{"value"}}, func(context.Context, *process.Call) (process.Result, error) {
			r.runs.Add(1)
			return process.Result{}, nil
		})))
	}
	if err := r.Register(registry); err != nil {
		t.Fatal(err)
	}
	r.pipeline.Approver = r.Manager
	r.pipeline.Swap(registry)
	return r
}

func as(subject string) process.Caller {
	return process.Caller{Identity: &process.Identity{Subject: subject, TokenID: "of " + subject, Scopes: must(process.ParseScopes("admin"))}}
}

// do calls demo.Do without waiting, checks the answer, and returns the approval in it.
func (r *rig) do(c process.Caller, args string, want process.Code) (id string) {
	r.t.Helper()
	_, err := r.pipeline.Call(r.t.Context(), process.Request{Caller: c, Name: "demo.Do", Args: []byte(args), Patience: 1, Secrets: []*process.Secret{process.NewSecret("hunter2hunter2")}})
	if process.CodeOf(err) != want {
		r.t.Fatalf("%.40s: got %v, want %v", args, err, want)
	}
	_, id, _ = strings.Cut(fmt.Sprint(err), "approval 0")
	return ("0" + id + strings.Repeat(" ", 26))[:26]
}

func (r *rig) run(name, args string, out any) {
	r.t.Helper()
	res, err := r.pipeline.Call(r.t.Context(), process.Request{Caller: as("boss"), Name: "approvals." + name, Args: []byte(args)})
	if err != nil || json.Unmarshal(res.JSON, out) != nil {
		r.t.Fatalf("%s: %v", name, err)
	}
}

func (r *rig) decide(id, rest string) {
	r.t.Helper()
	r.run("Decide", `{"approval_id":"`+id+`",`+rest+`}`, new(record))
}

func (r *rig) get(id string) (got record) {
	r.t.Helper()
	r.run("GetApproval", `{"approval_id":"`+id+`"}`, &got)
	return got
}

func (r *rig) pass(d time.Duration) {
	must(r.cfg.DB.Exec(r.t.Context(), `UPDATE approvals SET expires_at = expires_at - $1 WHERE expires_at < $2`, d.Milliseconds(), int64(forever)))
}

const (
	ran    = process.Code(0)
	waits  = process.FailedPrecondition
	allow  = `"decision":"allow"`
	forAll = `"decision":"allow","decision_scope":"session"`
)

func TestHowLongDecisionsLast(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		for _, tt := range []struct {
			caller   process.Caller
			decision string
			answers  []process.Code // just before it lapses
			lasts    time.Duration
		}{
			{as("unused"), allow, nil, 15 * time.Minute},
			{as("denied"), `"decision":"deny"`, []process.Code{process.PermissionDenied, process.PermissionDenied}, 5 * time.Minute},
			{as("boxed"), allow + `,"decision_scope":"timeboxed","ttl_ms":7200000`, []process.Code{ran, ran}, 2 * time.Hour},
			{process.AppCaller("schedule:x", "schedule"), forAll, []process.Code{ran, ran}, 24 * time.Hour},
		} {
			id := r.do(tt.caller, `[1]`, waits)
			r.decide(id, tt.decision)
			r.pass(tt.lasts - time.Minute)
			for _, want := range tt.answers {
				r.do(tt.caller, `[1]`, want)
			}
			r.pass(time.Minute)
			if r.do(tt.caller, `[1]`, waits) == id {
				t.Errorf("%s: the old approval came back", tt.caller.Subject)
			}
		}

		id := r.do(as("a"), `[1]`, waits)
		r.decide(id, allow)
		r.pass(14 * time.Minute)
		r.do(as("a"), `[1]`, ran)
		r.do(as("a"), `[1]`, process.AlreadyExists)
		r.pass(time.Minute)
		id = r.do(as("a"), `[1]`, waits)
		r.pass(10 * time.Minute)
		if got := r.get(id).Decision; got != timedOut {
			t.Errorf("after the default timeout it is %s", got)
		}
	})
}

func TestVisitorsOfARouteShareNothing(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		ada := process.AppCaller("route:shop", "http")
		ada.SessionID = "ada"
		bob, promoted := ada, ada
		bob.SessionID, promoted.Global = "bob", []byte(`{"role":"root"}`)
		for i, decision := range []string{allow, forAll} {
			args := fmt.Sprintf("[%d]", i)
			r.decide(r.do(ada, args, waits), decision)
			for _, other := range []process.Caller{bob, promoted, as("route:shop")} {
				r.do(other, args, waits)
			}
			r.do(ada, args, ran)
		}
	})
}

func TestTwoGatewaysRunItOnce(t *testing.T) {
	t.Parallel()
	storetest.EachTarget(t, func(t *testing.T, target string) {
		rigs := []*rig{newRig(t, storetest.Open(t, target)), newRig(t, storetest.Open(t, target))}
		var waiting, done sync.WaitGroup
		var told atomic.Int32
		for i := range 20 {
			waiting.Add(1)
			notice := sync.OnceFunc(waiting.Done)
			done.Go(func() {
				defer notice()
				_, err := rigs[i%2].pipeline.Call(t.Context(), process.Request{Caller: as("a"), Name: "demo.Do", Notice: func(string) { notice() }})
				if process.CodeOf(err) == process.AlreadyExists {
					told.Add(1)
				}
			})
		}
		waiting.Wait()
		var list listOutput
		if rigs[0].run("ListApprovals", "", &list); len(list.Approvals) != 1 {
			t.Fatalf("%d approvals, want 1", len(list.Approvals))
		}
		rigs[0].decide(list.Approvals[0].ID, allow)
		done.Wait()
		if runs := rigs[0].runs.Load() + rigs[1].runs.Load(); runs != 1 || told.Load() != 19 {
			t.Errorf("%d ran and %d were told so, want 1 and 19", runs, told.Load())
		}
	})
}

func TestLimitsAndRetention(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		r.limits.pendingPerSubject, r.limits.pending, r.limits.kept = 2, 3, 1
		r.do(as("a"), `[1]`, waits)
		r.do(as("a"), `[2]`, waits)
		r.do(as("a"), `[3]`, process.ResourceExhausted)
		r.do(as("a"), `[1]`, waits) // a retry adds none
		grant := r.do(as("b"), `[1]`, waits)
		r.do(as("c"), `[1]`, process.ResourceExhausted)
		r.decide(grant, forAll)
		for _, step := range []struct {
			pass time.Duration
			left int
		}{{0, 3}, {time.Hour, 2}, {90 * 24 * time.Hour, 1}} {
			r.pass(step.pass)
			err := r.sweep(t.Context())
			var list listOutput
			if r.run("ListApprovals", "", &list); err != nil || len(list.Approvals) != step.left {
				t.Errorf("after %v more: %d left, want %d (%v)", step.pass, len(list.Approvals), step.left, err)
			}
		}
		r.do(as("b"), `[9]`, ran)
	})
}

func TestStoredArguments(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		for _, tt := range []struct {
			args, want string
			cut        bool
		}{
			{`{"z":12345678901234567890,"a":"\u0000\ud800","z":1}`, `[{"z":12345678901234567890,"a":"\u0000\ud800","z":1}]`, false},
			{`{"key":"value", "valu\u0065" : {"a":[1]},"value":7,"in":{"value":1}}`, `[{"key":"value","valu\u0065":"[redacted]","value":"[redacted]","in":{"value":1}}]`, false},
			{`["a hunter2hunter2 b","ygt_0123456789abcdef"]`, `["a [redacted] b","[redacted]"]`, false},
			{`{"text":"a` + strings.Repeat("é", 200_000) + `","path":"/etc/hosts"}`, `é[cut: 395905 more bytes]","path":"/etc/hosts"}]`, true},
			{`[` + strings.Repeat(`"",`, 200_000) + `1]`, ` more bytes]"]`, true},
		} {
			got := r.get(r.do(as("a"), tt.args, waits))
			if !strings.HasSuffix(string(got.Args), tt.want) || got.ArgsCut != tt.cut || len(got.Args) > maxArgsBytes || got.ArgsBytes < len(tt.args) {
				t.Errorf("%.60s: stored %d bytes ending in %s, cut: %t", tt.args, len(got.Args), got.Args[max(0, len(got.Args)-100):], got.ArgsCut)
			}
		}
		// What is hidden still counts.
		if r.do(as("a"), `{"value":"x"}`, waits) == r.do(as("a"), `{"value":"y"}`, waits) {
			t.Error("two secrets share an approval")
		}
	})
}

func TestLargeRecordsArePaged(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r, seen, pages := newRig(t, db), map[string]bool{}, 0
		for i := range 12 {
			r.do(as("a"), fmt.Sprintf(`[%d,"\ud800%s"]`, i, strings.Repeat("x", 250_000)), waits)
		}
		for after := ""; pages == 0 || after != ""; pages++ {
			var list listOutput
			r.run("ListApprovals", `{"after":"`+after+`"}`, &list)
			for _, a := range list.Approvals {
				seen[a.ID] = true
			}
			after = list.NextAfter
		}
		var export struct{ Count int }
		if r.run("ExportApprovals", "", &export); len(seen) != 12 || pages != 2 || export.Count != 12 {
			t.Errorf("%d on %d pages and %d exported, want 12, 2 and 12", len(seen), pages, export.Count)
		}
	})
}

func TestATokenThatEndedUnseen(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		gone, stays := r.do(as("a"), `[1]`, waits), r.do(as("b"), `[1]`, waits)
		if r = newRig(t, db, "of a"); r.get(gone).Decision != cancelled || r.get(stays).Decision != pending {
			t.Errorf("they are %s and %s", r.get(gone).Decision, r.get(stays).Decision)
		}
	})
}

func TestWithoutADatabaseOnlyGatedCallsFail(t *testing.T) {
	t.Parallel()
	db := must(store.Open(t.Context(), t.TempDir()+"/test.db"))
	r := newRig(t, db)
	r.decide(r.do(as("a"), `[1]`, waits), forAll)
	db.Close()
	r.do(as("a"), `[1]`, process.Unavailable)
	if _, err := r.pipeline.Call(t.Context(), process.Request{Caller: as("a"), Name: "demo.Free"}); err != nil || r.runs.Load() != 1 {
		t.Errorf("%d runs, %v", r.runs.Load(), err)
	}
}

// Not parallel, as it counts the whole program's allocations.
func TestAnUngatedCallAllocatesNothing(t *testing.T) {
	r := newRig(t, storetest.Open(t, t.TempDir()+"/test.db"))
	p, _ := r.pipeline.Registry().Lookup("demo.Free")
	ctx, call := t.Context(), &process.Call{Process: p, Caller: as("a")}
	if n := testing.AllocsPerRun(1000, func() { _ = r.Approve(ctx, call) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// relay adds a process that passes its arguments to another.
func (r *rig) relay(name, to string, dispatches bool) {
	r.pipeline.Registry().Replace(must(process.New(process.Spec{Name: name, Dispatches: dispatches}, func(ctx context.Context, c *process.Call) (process.Result, error) {
		return c.Pipeline().Call(ctx, process.Request{Caller: c.Caller, Name: to, Args: c.Args})
	})))
}

func TestDispatchers(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		r.relay("via.Call", "demo.Do", true)
		r.relay("demo.Dispatch", "demo.Do", true) // the rule gates it too
		r.relay("via.Script", "via.Call", false)
		call := func(name string, want process.Code) (id, message string) {
			t.Helper()
			_, err := r.pipeline.Call(t.Context(), process.Request{Caller: as("ada"), Name: name, Args: []byte(`["` + name + `"]`), Patience: 1})
			if process.CodeOf(err) != want {
				t.Fatalf("%s: got %v, want %v", name, err, want)
			}
			return regexp.MustCompile(`0\w{25}`).FindString(fmt.Sprint(err)), fmt.Sprint(err)
		}
		for _, name := range []string{"via.Call", "demo.Dispatch"} {
			id, message := call(name, waits)
			if strings.Contains(message, "earlier steps") {
				t.Error(message)
			}
			r.decide(id, allow)
			call(name, ran)
			call(name, process.AlreadyExists)
		}
		// What a dispatcher calls next, such as a callback, is a step like any other.
		r.pipeline.Registry().Replace(must(process.New(process.Spec{Name: "via.Twice", Dispatches: true}, func(ctx context.Context, c *process.Call) (process.Result, error) {
			_, _ = c.Pipeline().Call(ctx, process.Request{Caller: c.Caller, Name: "approvals.ListApprovals"})
			return c.Pipeline().Call(ctx, process.Request{Caller: c.Caller, Name: "demo.Do"})
		})))
		if id, _ := call("via.Twice", waits); r.get(id).Inside != "via.Twice" {
			t.Error("a dispatcher's second call was not nested")
		}
		id, message := call("via.Script", waits)
		if got := r.get(id); got.Inside != "via.Script" || got.Decision != cancelled || !strings.Contains(message, "via.Script, whose earlier steps") || r.runs.Load() != 2 {
			t.Errorf("%s: %+v, after %d runs", message, got, r.runs.Load())
		}
	})
}

func TestWhenCannotSpareARepeatedKey(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := newRig(t, db)
		r.cfg.Rules()[0].When = "policy.Large"
		r.pipeline.Registry().Replace(must(process.New(process.Spec{Name: "policy.Large"}, func(context.Context, *process.Call) (process.Result, error) {
			return process.Result{JSON: []byte("false")}, nil
		})))
		r.do(as("ada"), `{"amount":1}`, ran)
		r.do(as("ada"), `{"amount":900,"amount":1}`, waits)
	})
}
