package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func TestAWatcherThatKeepsDroppingSeesEveryEventOnce(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.script = func(ctx context.Context, r agent.Run, _ string) (err error) {
			for i := range 100 {
				r.Token("x", i%2 == 0)
				err = errors.Join(err, r.Append(ctx, said("a"), said("b")))
			}
			return err
		}
		seen := []event{g.start("k", "go")}
		for err := errEnough; err != nil; {
			left := 1 + len(seen)%7
			_, err = g.call(t.Context(), "ann", "gateway.WatchRun", fmt.Sprintf(`{"run_id":%q,"after_seq":%d}`, seen[0].RunID, seen[len(seen)-1].Seq),
				func(_ context.Context, chunk json.RawMessage) error {
					if left--; left < 0 {
						return process.Errorf(process.Aborted, "dropped")
					}
					seen = append(seen, as[event](g, string(chunk)))
					return nil
				})
			if process.CodeOf(err) != process.Aborted {
				g.must(err)
			}
		}
		if all := g.events("k"); len(all) != 303 || !reflect.DeepEqual(seen, all) {
			t.Errorf("saw %d events of %d, or not the same", len(seen), len(all))
		}
		g.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`, `"events":303`)
		g.want("ann", "GetRun", ofRun(seen[0]), `"state":"succeeded"`, `"outputs":["go"]`, "started_at_unix_ms")
	})
}

func TestVerifyFindsEveryKindOfChange(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		const second = ` WHERE seq = 2 AND session_id = $1`
		for i, tt := range []struct {
			change string
			seq    int
		}{
			{`UPDATE gateway_events SET payload = '{}'` + second, 2},
			{`UPDATE gateway_events SET kind = 'message'` + second, 2},
			{`UPDATE gateway_events SET source = 'agent'` + second, 2},
			{`UPDATE gateway_events SET run_id = ''` + second, 2},
			{`UPDATE gateway_events SET id = 'x'` + second, 2},
			{`UPDATE gateway_events SET created_at = 1` + second, 2},
			{`UPDATE gateway_events SET hash = ''` + second, 2},
			{`DELETE FROM gateway_events` + second, 2},
			{`DELETE FROM gateway_events WHERE seq = 4 AND session_id = $1`, 4},
			{`UPDATE gateway_sessions SET last_hash = '' WHERE id = $1`, 4},
			{`INSERT INTO gateway_events VALUES ($1, 9, 'x', '', 'agent', 'message', 1, '', '{}')`, 9},
		} {
			key := fmt.Sprintf(`{"session_key":"%d"`, i)
			info := as[runInfo](g, g.want("ann", "RunStream", key+`,"agent_id":"a","text":"hi"}`, "succeeded"))
			_, err := g.db.Exec(t.Context(), tt.change, info.SessionID)
			g.must(err)
			g.want("ann", "VerifyJournal", key+"}", `"ok":false`, fmt.Sprintf(`"first_broken":{"seq":%d,`, tt.seq))
		}
	})
}

func TestSessionsBelongToASubjectAndThoseAboveIt(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		first := g.start("k", `Say \"50%\"`)
		g.want("ann", "WatchRun", ofRun(first), "succeeded")
		id := `{"session_id":"` + first.SessionID + `"`
		for _, who := range []string{"anna", "ann/box"} {
			for name, rest := range map[string]string{
				"ListEvents": "}", "VerifyJournal": "}", "CleanupSession": "}", "ListRuns": "}",
				"AppendEvent": `,"kind":"x","payload":1}`, "RunStream": `,"agent_id":"a","text":"x"}`,
			} {
				g.want(who, name, id+rest, "NotFound")
			}
			for _, name := range []string{"GetRun", "WatchRun", "AbortRun"} {
				g.want(who, name, ofRun(first), "NotFound")
			}
			g.want(who, "SendInput", `{"text":"x","run_id":"`+first.RunID+`"}`, "NotFound")
			g.want(who, "ListRuns", `{}`, `"runs":[]`)
			g.want(who, "ListSessions", `{}`, `"sessions":[]`)
			g.want(who, "ResolveSession", `{"session_key":"k","require_existing":true}`, "NotFound")
			g.want(who, "ResolveSession", `{"session_key":"k"}`, `"created":true`, `"last_seq":0`)
		}
		g.want("admin", "ListEvents", id+"}", first.Hash)
		g.want("ann", "ListSessions", `{"limit":1}`, `"subject":"ann/box"`, "next_after")
		g.want("ann", "ListSessions", `{"query":"say \"50%"}`, first.SessionID)
		g.want("ann", "ListSessions", `{"query":"s_y"}`, `"sessions":[]`)
		g.want("ann", "ListRuns", `{"session_key":"k","agent_id":"a","state":"succeeded"}`, first.RunID)

		g.want("ann", "ResolveSession", `{"session_key":"k"}`, `"created":false`, first.SessionID)
		g.want("ann", "ResolveSession", `{"session_key":"k","reset_session":true}`, `"created":true`, `"reset_applied":true`)
		g.want("ann", "RunStream", id+`,"agent_id":"a","text":"x"}`, "FailedPrecondition")
		g.want("ann", "AppendEvent", id+`,"kind":"x","payload":1}`, "FailedPrecondition")
		g.want("ann", "ListSessions", `{"include_archived":true}`, first.SessionID)

		for _, args := range []string{`{}`, `{"session_key":"a\u0000"}`, `{"session_key":"k","after":"x"}`, id + `,"session_key":"k"}`} {
			g.want("ann", "ListEvents", args, "InvalidArgument")
		}
		g.want("ann", "GetRun", `{"run_id":"\u0000"}`, "NotFound")

		g.must(g.sweep(t.Context(), time.Now()))
		g.want("ann", "GetRun", ofRun(first), "succeeded")
		g.must(g.sweep(t.Context(), time.Now().Add(2*time.Hour)))
		g.want("admin", "ListSessions", `{"include_archived":true}`, `"sessions":[]`)
		g.want("ann", "GetRun", ofRun(first), "NotFound")
	})
}

func TestAppendedEventsAreKeptOnceAndAreNoHistory(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		var calls sync.WaitGroup
		for i := range 40 {
			calls.Go(func() {
				_, err1 := g.call(t.Context(), "ann", "gateway.ResolveSession", `{"session_key":"k"}`, nil)
				_, err2 := g.call(t.Context(), "ann", "gateway.AppendEvent",
					fmt.Sprintf(`{"session_key":"k","kind":"message","event_id":"e%d","payload":{"z": 12345678901234567890, "a":"<\u0000"}}`, i%10), nil)
				if err := errors.Join(err1, err2); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		g.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`, `"events":10,`)
		g.want("ann", "ListEvents", `{"session_key":"k","after":"3","limit":2,"kind":"message"}`, `{"z":12345678901234567890,"a":"<\u0000"}`, `"next_after":"5"`)
		g.want("ann", "AppendEvent", `{"session_key":"k","kind":"x","payload":"`+strings.Repeat("x", maxPayloadBytes)+`"}`, "InvalidArgument")
		g.want("ann", "AppendEvent", `{"session_key":"k","kind":"a\nb","payload":1}`, "InvalidArgument")
		g.script = func(ctx context.Context, r agent.Run, _ string) error {
			return r.History(ctx, func(e agent.Event) bool { t.Errorf("history has %s", e.Payload); return true })
		}
		g.want("ann", "RunStream", `{"session_key":"k","agent_id":"a","text":"x"}`, "succeeded")
	})
}

func TestRunsOfASessionTakeTurns(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		held := make(chan struct{})
		var history []string
		g.script = func(ctx context.Context, r agent.Run, text string) error {
			err := r.Append(ctx, said(text))
			switch text {
			case "hold":
				err = r.Append(ctx, agent.Event{Kind: agent.KindApprovalRequest, Payload: []byte(`{"tool_call_id":"c"}`)})
				held <- struct{}{}
				<-ctx.Done()
				return errors.Join(err, ctx.Err())
			case "last":
				return r.History(ctx, func(e agent.Event) bool { history = append(history, string(e.Payload)); return len(history) < 3 })
			case "nest":
				_, err = g.call(ctx, "ann", "agent.a.Run", `{"text":"inner","options":"k"}`, nil)
			case "break":
				return errors.New("SELECT private")
			}
			return err
		}
		hold := g.start("k", "hold")
		<-held
		g.start("k", "1")
		dropped := g.start("k", "dropped")
		g.start("k", "2")
		last := g.start("k", "last")
		g.want("ann", "RunStream", `{"session_key":"other","agent_id":"a","text":"x"}`, "succeeded")
		g.want("ann", "GetHealth", `{}`, `"queued_runs":4`, `"running_runs":0`, `"waiting_approval_runs":1`)
		g.want("anna", "GetHealth", `{}`, `"queued_runs":0`)
		g.want("ann", "AbortRun", ofRun(dropped), "cancelled")
		g.want("ann", "AbortRun", `{"reason":"enough","run_id":"`+hold.RunID+`"}`, "cancelled", "ann aborted the run: enough")
		g.want("ann", "WatchRun", ofRun(last), "succeeded")
		if want := []string{`{"text":"2"}`, `{"text":"1"}`, `{"text":"hold"}`}; !slices.Equal(history, want) {
			t.Errorf("history is %v, want %v", history, want)
		}
		g.want("ann", "AbortRun", ofRun(last), "succeeded")
		g.want("ann", "RunStream", `{"session_key":"k","agent_id":"a","text":"nest"}`, "FailedPrecondition", "wait for ever")
		g.want("ann", "RunStream", `{"session_key":"k","agent_id":"a","text":"break"}`, "Internal: the run failed unexpectedly")
		g.want("ann", "RunStream", `{"session_key":"k","agent_id":"b","text":"x"}`, "NotFound")

		g.start("k", "hold")
		<-held
		g.start("k", "never")
		g.want("ann", "CleanupSession", `{"session_key":"k"}`, `"aborted_runs":2`, "archived_at_unix_ms")
	})
}

func TestRunsResumeInOrderWithWhatTheyHad(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		step := make(chan struct{})
		g.script = func(ctx context.Context, r agent.Run, text string) error {
			if text == "outer" {
				_, err := g.call(ctx, "ann", "agent.a.Run", `{"text":"inner","options":"nested"}`, nil)
				return err
			}
			if text == "first" {
				<-step
				g.must(r.Append(ctx, said(string(r.Inputs(false)[0]))))
			}
			step <- struct{}{}
			<-ctx.Done()
			return ctx.Err()
		}
		first := g.start("k", "first")
		send := func(text string) string { return `{"run_id":"` + first.RunID + `","text":"` + text + `"}` }
		g.want("ann", "SendInput", send("read"), "seq")
		step <- struct{}{}
		<-step
		g.want("ann", "SendInput", send("unread"), "seq")
		second := g.start("k", "second")
		outer := g.start("o", "outer")
		<-step
		var direct sync.WaitGroup
		for _, who := range []string{"anna", "admin"} {
			direct.Go(func() { _, _ = g.call(t.Context(), who, "agent.a.Run", `{"text":"direct","options":"d"}`, nil) })
			<-step
		}
		g.stop()
		direct.Wait()
		g.want("ann", "WatchRun", ofRun(first), "Unavailable", "resumes")

		delete(g.tokens, "anna")
		var order []string
		g.script = func(ctx context.Context, r agent.Run, text string) error {
			if _, _, key := r.IDs(); key == "k" {
				order = append(order, fmt.Sprintf("%s %s %d %s", process.CallerFrom(ctx).Subject, text, len(r.Past()), r.Inputs(true)))
			}
			return nil
		}
		g.open()
		g.want("ann", "WatchRun", ofRun(second), "succeeded")
		if want := []string{`ann first 1 [{"role":"user","content":"unread"}]`, "ann second 0 []"}; !slices.Equal(order, want) {
			t.Errorf("resumed %q, want %q", order, want)
		}
		g.want("ann", "SendInput", send("late"), "FailedPrecondition")
		g.want("ann", "ListEvents", `{"session_key":"k"}`, `{"status":"resumed"}`)
		g.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`)
		g.want("ann", "WatchRun", ofRun(outer), "succeeded")
		g.want("ann", "ListRuns", `{"session_key":"nested"}`, `"state":"failed"`, "Unavailable")
		want := map[string]string{"admin": "succeeded", "anna": "Unauthenticated"}
		for _, info := range as[listRunsOutput](g, g.want("admin", "ListRuns", `{"limit":2}`)).Runs {
			g.want("admin", "WatchRun", ofRun(event{RunID: info.ID}), want[info.Subject], `"subject":"a`)
		}
	})
}

func TestARestoredRunIsNotResumed(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.script = untilAborted
		first := g.start("k", "x")
		g.stop()
		g.must(g.sweep(t.Context(), time.Now().Add(2*time.Hour))) // an open run keeps its session
		g.must(g.Restored(t.Context()))
		g.open()
		g.want("ann", "WatchRun", ofRun(first), `"state":"failed"`, "restored from a backup")
	})
}

func TestInputNeedsTheRightsOfTheRun(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		ids := make(chan string)
		g.script = func(ctx context.Context, r agent.Run, _ string) error {
			id, _, _ := r.IDs()
			ids <- id
			<-ctx.Done()
			return ctx.Err()
		}
		s := as[session](g, g.want("ann", "ResolveSession", `{"session_key":"k"}`))
		var call sync.WaitGroup
		call.Go(func() {
			g.want("admin", "RunStream", `{"agent_id":"a","text":"x","session_id":"`+s.ID+`"}`, "Canceled")
		})
		id := <-ids
		g.want("ann", "SendInput", `{"text":"x","run_id":"`+id+`"}`, "PermissionDenied")
		g.want("ann", "AbortRun", ofRun(event{RunID: id}), "cancelled")
		call.Wait()
	})
}

func TestTheSameTokenWithFewerRightsSendsNoInput(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.script = untilAborted
		few, _ := process.ParseScopes("process:gateway.SendInput")
		g.tokens["capped"] = &process.Identity{Subject: "ann", TokenID: "ann", Scopes: few}
		g.want("capped", "SendInput", `{"text":"x","run_id":"`+g.start("k", "x").RunID+`"}`, "PermissionDenied")

		// The app's code runs an agent for a token that may not run it.
		var first event
		_, _ = g.cfg.Pipeline.Call(t.Context(), process.Request{
			Caller: process.Caller{Identity: g.tokens["capped"], App: true}, Name: "gateway.RunStream", Args: []byte(`{"agent_id":"a","text":"x"}`),
			Sink: func(_ context.Context, chunk json.RawMessage) error {
				first = as[event](g, string(chunk))
				return errEnough
			},
		})
		input := `{"text":"x","run_id":"` + first.RunID + `"}`
		g.want("capped", "SendInput", input, "PermissionDenied")
		g.want("ann", "SendInput", input, `"seq"`)
	})
}

func untilAborted(ctx context.Context, _ agent.Run, _ string) error { <-ctx.Done(); return ctx.Err() }

func TestCleanupAbortsEveryRunThoughItsCallerLeaves(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.script = untilAborted
		runs := []event{g.start("k", "1"), g.start("k", "2"), g.start("k", "3")}
		ctx, leave := context.WithCancel(t.Context())
		last, _ := g.find(runs[2].RunID)
		context.AfterFunc(last.ctx, leave)
		_, _ = g.call(ctx, "ann", "gateway.CleanupSession", `{"session_key":"k"}`, nil)
		for _, e := range runs {
			g.want("ann", "WatchRun", ofRun(e), "its session was archived")
		}
	})
}

func TestDeltasAreJoinedAndHoldNoSecret(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		const text = "the key is sk-very-secret-value and the token ygt_0123456789abcdef, they say"
		g.script = func(ctx context.Context, r agent.Run, how string) error {
			process.CallFrom(ctx).UseSecrets(process.NewSecret("sk-very-secret-value"))
			for _, c := range text {
				if r.Token(string(c), false); how == "slow" {
					r.(*run).flushDeltas()
				}
			}
			return r.Append(ctx, said(text))
		}
		for _, how := range []string{"fast", "slow"} {
			g.want("ann", "WatchRun", ofRun(g.start(how, how)), "succeeded")
			var deltas []string
			for _, e := range g.events(how) {
				if strings.Contains(string(e.Payload), "secret") {
					t.Errorf("the journal holds %s", e.Payload)
				}
				if e.Kind == agent.KindModelToken {
					deltas = append(deltas, as[struct{ Text string }](g, string(e.Payload)).Text)
				}
			}
			want := "the key is " + process.Redacted + " and the token " + process.Redacted + ", they say"
			if strings.Join(deltas, "") != want || (len(deltas) > 20) != (how == "slow") {
				t.Errorf("%s deltas are %q", how, deltas)
			}
		}
	})
}

func TestARefusedChangeSparesThoseThatShareItsCommit(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		s := as[session](g, g.want("ann", "ResolveSession", `{"session_key":"k"}`))
		var batch []change
		for i := range 9 {
			refusal := []error{nil, nil, errEnough}[i%3]
			batch = append(batch, change{s.ID, func(tx *store.Tx) error {
				return errors.Join(appendEvents(tx, s.ID, "", newEvent(nil, byCaller, "n", fmt.Append(nil, i))), refusal)
			}, func(err error) {
				if !errors.Is(err, refusal) {
					t.Errorf("change %d: %v", i, err)
				}
			}})
		}
		g.writer.commit(batch)
		var kept []byte
		for _, e := range g.events("k") {
			kept = append(kept, e.Payload...)
		}
		if string(kept) != "013467" {
			t.Errorf("kept %s", kept)
		}
		g.want("ann", "VerifyJournal", `{"session_key":"k"}`, `"ok":true`)
	})
}

// Any other plan would make a turn slower as its session grows.
func TestHistoryIsReadThroughItsIndex(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t, t.TempDir()+"/db")
	var plan, line string
	err := errors.Join(db.Migrate(t.Context(), "gateway", migrations), db.Query(t.Context(), func(row store.Row) error {
		err := row.Scan(new(int), new(int), new(int), &line)
		plan += line
		return err
	}, `EXPLAIN QUERY PLAN SELECT `+eventColumns+` FROM gateway_events WHERE `+historyCondition, 1, ""))
	if err != nil || !strings.Contains(plan, "gateway_events_history") || strings.Contains(plan, "TEMP") {
		t.Errorf("the plan is %q, %v", plan, err)
	}
}
