package gateway

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/agent"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

func TestOpenRunsAreLimited(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		const args = `{"agent_id":"a","session_key":"k","text":"x"}`
		own := as[session](g, g.want("ann", "ResolveSession", `{"session_key":"k"}`))
		for _, tt := range []struct {
			subject, sessionID string // "" is another for each run
			runs, bytes        int
			want               string
		}{
			{"", own.ID, 200, 0, "the session has 200 open runs"},
			{"ann", "", 2000, 0, "ann has 2000 open runs"},
			{"ann", "", 8, 32 << 20, "the inputs of ann's open runs"},
			{"", "", 10_000, 0, "the gateway has 10000 open runs"},
		} {
			// These hold places, but are neither stored nor carried out.
			held := make([]*run, tt.runs)
			for i := range held {
				other := fmt.Sprint(i)
				held[i] = g.newRun(session{ID: cmp.Or(tt.sessionID, other)}, "a", process.AppCaller(cmp.Or(tt.subject, other), ""), false)
				held[i].inputBytes = tt.bytes
				g.must(g.admit(held[i], nil, maxOpenPerSession))
			}
			g.want("ann", "RunStream", args, "ResourceExhausted", tt.want)
			g.want("ann", "ListRuns", `{"state":"queued"}`, `"runs":[]`)
			if tt.subject != "" {
				g.want("anna", "RunStream", args, "succeeded")
			}
			for _, r := range held {
				g.release(r)
			}
			g.want("ann", "RunStream", args, "succeeded")
		}
		g.stop()
		if n := len(g.live) + len(g.lines) + len(g.bySubject); n != 0 {
			t.Errorf("%d entries are left of runs that have ended", n)
		}
	})
}

func TestWhatARunIsToldIsLimited(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.script = untilAborted
		run := `{"run_id":"` + g.start("k", "x").RunID + `",`
		for _, text := range []string{"", strings.Repeat("x", 256<<10+1)} {
			g.want("ann", "SendInput", run+`"text":"`+text+`"}`, "InvalidArgument")
		}
		g.want("ann", "SendInput", run+`"text":"`+strings.Repeat("x", 256<<10)+`"}`, `"seq"`)
		g.want("ann", "SendInput", run+`"text":" "}`, `"seq"`)
		for range 98 {
			g.want("ann", "SendInput", run+`"text":"x"}`, `"seq"`)
		}
		g.want("ann", "SendInput", run+`"text":"x"}`, "ResourceExhausted")
		g.want("ann", "AbortRun", run+`"reason":"`+strings.Repeat("x", 1025)+`"}`, "InvalidArgument")
		g.want("ann", "AbortRun", run+`"reason":"`+strings.Repeat("x", 1024)+`"}`, "cancelled")
	})
}

func TestAgentsAndBindingsAreLimited(t *testing.T) {
	eachRig(t, func(t *testing.T, g *rig) {
		g.cfg.Assistants = func(process.Caller) []*agent.Assistant { return nil }
		for _, who := range []string{"ann", "anna"} {
			g.tokens[who].Scopes, _ = process.ParseScopes("process:gateway.*")
		}
		fill := func(table string, rows int, values string) {
			_, err := g.db.Exec(t.Context(), fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
				INSERT INTO %s SELECT %s FROM n`, rows, table, values))
			g.must(err)
		}
		fill("gateway_agents", 199, `'n' || i, 'ann', 0, '', '', '[]', '[]', ''`)
		g.want("ann", "CreateAgent", `{"agent_id":"last"}`, `"kind":"created"`)
		g.want("ann", "CreateAgent", `{"agent_id":"over"}`, "ResourceExhausted", "gateway.DeleteAgent")
		g.want("anna", "CreateAgent", `{"agent_id":"over"}`, `"kind":"created"`)

		s := as[session](g, g.want("ann", "ResolveSession", `{"session_key":"k"}`))
		inSession := `{"agent_id":"last","session_id":"` + s.ID + `"}`
		fill("gateway_bindings", 9999, `'ann', 'c' || i, '', 'b' || i, 'n1'`)
		g.want("ann", "BindAgentForContext", inSession, "binding_id")
		g.must(g.sweep(t.Context(), time.Now()))
		g.want("ann", "BindAgentForContext", `{"agent_id":"last"}`, "ResourceExhausted", "gateway.UnbindAgentForContext")
		g.want("ann", "BindAgentForContext", inSession, "binding_id") // replacing one takes no room
		g.want("anna", "BindAgentForContext", `{"agent_id":"over"}`, "binding_id")

		// A deleted session gives its binding's room back.
		g.must(g.sweep(t.Context(), time.Now().Add(2*time.Hour)))
		g.want("ann", "BindAgentForContext", `{"agent_id":"last"}`, "binding_id")
		g.want("ann", "DeleteAgent", `{"agent_id":"n1"}`, `"removed_bindings":9999`)
	})
}

func TestSizesAreLimited(t *testing.T) {
	t.Parallel()
	g := newRig(t, t.TempDir()+"/test.db")
	g.cfg.Channel = func(string) (app.Channel, bool) { return app.Channel{}, false }
	const from = `"channel":"c","conversation_id":"1","sender":"s"`
	for i, tt := range []struct {
		name, args string // * stands for unit, so many times
		unit       string
		limit      int
	}{
		{"ResolveSession", `"session_key":"*"`, "k", 512},
		{"ResolveSession", `"session_key":"k*"`, `\n`, 0},
		{"ListSessions", `"query":"*"`, "x", 512},
		{"AppendEvent", `"session_key":"k","payload":1,"kind":"*"`, "x", 512},
		{"AppendEvent", `"session_key":"k","payload":1,"kind":"x","event_id":"*"`, "x", 512},
		{"AppendEvent", `"session_key":"k","kind":"x","payload":"*"`, "x", 256<<10 - len(`""`)},
		{"RouteMessage", from + `,"message_id":"m","text":"*"`, "x", 256 << 10},
		{"RouteMessage", from + `,"text":"x","message_id":"*"`, "x", 512},
		{"RouteMessage", from + `,"text":"x","message_id":"m","wait_seconds":86400.0*`, "1", 0},
		{"CreateAgent", `"agent_id":"*"`, "x", 64},
		{"CreateAgent", `"agent_id":"b","name":"*"`, "x", 512},
		{"CreateAgent", `"agent_id":"c","prompt":"*"`, "x", 64 << 10},
		{"CreateAgent", `"agent_id":"d","tools":["x"*]`, `,"x"`, 63},
	} {
		for n, want := range map[int]process.Code{tt.limit: 0, tt.limit + 1: process.InvalidArgument} {
			args := "{" + strings.Replace(tt.args, "*", strings.Repeat(tt.unit, n), 1) + "}"
			if _, err := g.call(t.Context(), "admin", "gateway."+tt.name, args, nil); process.CodeOf(err) != want {
				t.Errorf("row %d, with %d: got %v, want %v", i, n, err, want)
			}
		}
	}
}

func TestAPageOfEventsIsLimited(t *testing.T) {
	t.Parallel()
	g := newRig(t, t.TempDir()+"/test.db")
	for fit, size := range map[int]int{1000: 0, 15: 256 << 10} {
		key, events := fmt.Sprint(fit), make([]event, fit+1)
		for i := range events {
			events[i] = newEvent(nil, byCaller, "x", []byte(`"`+strings.Repeat("x", size)+`"`))
		}
		s := as[session](g, g.want("ann", "ResolveSession", `{"session_key":"`+key+`"}`))
		g.must(g.writer.write(s.ID, func(tx *store.Tx) error { return appendEvents(tx, s.ID, "", events...) }))
		g.want("ann", "ListEvents", `{"limit":1001,"session_key":"`+key+`"}`, `"next_after":"`+key+`"`)
	}
}

func TestRunsGetFiveSecondsAtAStop(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		g := newRig(t, t.TempDir()+"/test.db")
		g.script = untilAborted
		g.start("k", "x")
		synctest.Wait()
		began := time.Now()
		if g.Stop(); time.Since(began) != 5*time.Second {
			t.Errorf("it stopped after %v", time.Since(began))
		}
	})
}
