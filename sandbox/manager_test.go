package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

// A rig is the sandbox and tokens families behind a pipeline. The test moves the
// manager's clock and runs its sweeps.
type rig struct {
	*testing.T
	db       *store.DB
	tokens   *auth.Tokens
	m        *Manager
	pipeline *process.Pipeline
	admin    string
	dir      string
	shift    time.Duration
}

func eachRig(t *testing.T, test func(r *rig)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		r := &rig{T: t, db: db}
		r.restart()
		var err error
		r.admin, err = r.tokens.MintAdmin(t.Context())
		r.must(err)
		test(r)
	})
}

func (r *rig) restart() {
	if r.tokens != nil {
		r.tokens.Close()
	}
	log := slog.New(slog.DiscardHandler)
	var err error
	r.tokens, err = auth.Open(r.Context(), r.db, log)
	r.must(err)
	r.Cleanup(r.tokens.Close)
	r.m, err = Open(r.Context(), Config{DB: r.db, Tokens: r.tokens, Log: log, Dir: r.dir, Env: func() map[string]string {
		return map[string]string{"YAO_GRPC_ADDR": "gateway:1"}
	}})
	r.must(err)
	r.m.now = func() time.Time { return time.Now().Add(r.shift) }
	r.m.opened = r.m.now()
	r.tokens.OnEnd(r.m.TokenEnded)
	registry := process.NewRegistry()
	r.must(r.tokens.Register(registry))
	r.must(r.m.Register(registry))
	r.pipeline = process.NewPipeline(log, process.DefaultMaxBytes)
	r.pipeline.Swap(registry)
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) fails(err error, code process.Code, text string) {
	r.Helper()
	if process.CodeOf(err) != code || !strings.Contains(err.Error(), text) {
		r.Errorf("got %v %v, want %v containing %q", process.CodeOf(err), err, code, text)
	}
}

func (r *rig) call(token, name, args string, out any) error {
	request, finish := context.WithCancel(r.Context())
	defer finish()
	id, _, err := r.tokens.Identify(request, process.Credentials{Token: token})
	if err != nil {
		return err
	}
	res, err := r.pipeline.Call(r.Context(), process.Request{Caller: process.Caller{Identity: id}, Name: name, Args: []byte(args)})
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(res.JSON, out)
}

func (r *rig) on(token, method, id string) error {
	return r.call(token, "sandbox."+method, `{"sandbox_id":"`+id+`"}`, nil)
}

func (r *rig) user(subject string) string {
	var out struct{ Token string }
	r.must(r.call(r.admin, "tokens.Create", `{"subject":"`+subject+`","scopes":["grpc:mcp","process:sandbox.*","process:tokens.*"]}`, &out))
	return out.Token
}

func (r *rig) register(by, args string) (out registerOutput) {
	r.Helper()
	r.must(r.call(by, "sandbox.Register", args, &out))
	return out
}

func (r *rig) beat(token, id, fields string, want action) {
	r.Helper()
	var out heartbeatOutput
	r.must(r.call(token, "sandbox.Heartbeat", `{`+fields+`"sandbox_id":"`+id+`"}`, &out))
	if out.Action != want {
		r.Errorf("the beat got %s, want %s", out.Action, want)
	}
}

func (r *rig) is(token, id string, want state, reason string) (out info) {
	r.Helper()
	r.must(r.call(token, "sandbox.Get", `{"sandbox_id":"`+id+`"}`, &out))
	if out.State != want || !strings.Contains(out.Reason, reason) {
		r.Errorf("it is %s (%s), want %s (%s)", out.State, out.Reason, want, reason)
	}
	return out
}

// watch lets d pass with no beats.
func (r *rig) watch(d time.Duration) {
	for range d / r.m.period() {
		r.m.sweep(r.Context())
	}
}

func (r *rig) listed(token, fields string) (names []string) {
	for after, more := "", true; more; more = after != "" {
		var page listOutput
		r.must(r.call(token, "sandbox.List", `{`+fields+`"limit":1,"after":"`+after+`"}`, &page))
		for _, s := range page.Sandboxes {
			names = append(names, s.Subject+":"+s.SandboxID)
		}
		after = page.NextAfter
	}
	return names
}

func TestRegisterBeatStopRemove(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.register(r.admin, `{"env":{"MODE":"test"}}`)
		want := map[string]string{
			"YAO_SANDBOX_ID": s.SandboxID, "YAO_TOKEN": s.Token, "YAO_REFRESH_TOKEN": s.RefreshToken,
			"YAO_GRPC_ADDR": "gateway:1", "YAO_HEARTBEAT_INTERVAL": "10s", "MODE": "test",
		}
		if fmt.Sprint(s.Env) != fmt.Sprint(want) || fmt.Sprint(s.Scopes) != "[grpc:mcp grpc:llm]" || s.MaxLifetime != "8h0m0s" {
			r.Errorf("got %+v", s)
		}
		for i := range 40 {
			r.beat(s.Token, s.SandboxID, fmt.Sprintf(`"cpu_percent":%d,"mem_bytes":5000000000,"running_procs":-1,`, i), carryOn)
		}
		got := r.is(r.admin, s.SandboxID, running, "")
		if got.figures != (figures{39, 5e9, 0}) || len(got.History) != historyLength || got.History[0].CPUPercent != 10 {
			r.Errorf("got %+v", got)
		}
		r.fails(r.on(s.Token, "Heartbeat", "another"), process.PermissionDenied, s.SandboxID)

		r.must(r.on(r.admin, "Stop", s.SandboxID))
		r.is(r.admin, s.SandboxID, stopping, "was stopped")
		r.fails(r.on(s.Token, "Get", s.SandboxID), process.Unauthenticated, "was stopped")
		for range 2 {
			r.beat(s.Token, "", "", shutdown)
			r.is(r.admin, s.SandboxID, stopped, "was stopped")
			r.restart()
		}

		r.must(r.on(r.admin, "Remove", s.SandboxID))
		for range 3 {
			r.beat(s.Token, s.SandboxID, "", shutdown)
			r.fails(r.on(r.admin, "Get", s.SandboxID), process.NotFound, "sandbox.List")
			if r.shift < retention {
				r.beat(r.admin, s.SandboxID, "", shutdown)
			}
			r.shift += retention * 2 / 3
			r.m.sweep(r.Context())
			r.restart()
		}
		if len(r.m.registered) != 0 {
			r.Error("the record outlived its retention")
		}
	})
}

func TestBeatsNeedNoDatabase(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.register(r.admin, "")
		r.must(r.db.Close())
		r.beat(s.Token, s.SandboxID, "", carryOn)
		r.beat(r.admin, "unknown", "", carryOn)
		r.fails(r.on(r.admin, "Stop", s.SandboxID), process.Unavailable, "try again")
		r.fails(r.on(r.admin, "Stop", "unknown"), process.Unavailable, "try again")
		r.is(r.admin, s.SandboxID, running, "")
	})
}

func TestRegisterRefuses(t *testing.T) {
	eachRig(t, func(r *rig) {
		for args, want := range map[string]string{
			`{"lifecycle":"forever"}`:                        "oneshot",
			`{"idle_timeout":"30"}`:                          "30m",
			`{"max_lifetime":"-1h"}`:                         "max_lifetime",
			`{"lifecycle":"persistent","idle_timeout":"1h"}`: "longrunning",
			`{"limits":{"processes":-1}}`:                    "positive",
			`{"egress":[]}`:                                  "cannot enforce",
			`{"env":{"YAO_TOKEN":"x"}}`:                      "YAO_TOKEN",
			`{"env":{"A=B":"x"}}`:                            "A=B",
			`{"scopes":["mcp"]}`:                             "unknown scope",
		} {
			r.fails(r.call(r.admin, "sandbox.Register", args, nil), process.InvalidArgument, want)
		}
		for _, scope := range []string{"admin", "process:tokens.List", "process:Approvals.*"} {
			r.fails(r.call(r.admin, "sandbox.Register", `{"scopes":["`+scope+`"]}`, nil), process.PermissionDenied, "never")
		}
		alice := r.user("alice")
		r.fails(r.call(alice, "sandbox.Register", `{"scopes":["grpc:llm"]}`, nil), process.PermissionDenied, "wider")
		if got := r.listed(r.admin, ""); got != nil {
			r.Errorf("refusals left %v", got)
		}
		if got := r.register(alice, "").Scopes; !slices.Equal(got, []string{"grpc:mcp"}) {
			r.Errorf("the default scopes are %v", got)
		}
		bare := r.register(alice, `{"scopes":[]}`)
		if r.beat(bare.Token, bare.SandboxID, "", carryOn); len(bare.Scopes) != 0 {
			r.Errorf("asked for no scopes and got %v", bare.Scopes)
		}
	})
}

func TestSilence(t *testing.T) {
	eachRig(t, func(r *rig) {
		beating, unborn := r.register(r.admin, `{"lifecycle":"persistent"}`), r.register(r.admin, "")
		slow := r.register(r.admin, `{"startup_timeout":"10m"}`)
		r.beat(beating.Token, "", "", carryOn)
		r.watch(29 * time.Second)
		r.shift += time.Hour // down
		r.restart()
		r.watch(time.Minute)
		r.beat(beating.Token, "", "", carryOn)
		r.shift += time.Hour // frozen
		r.watch(31 * time.Second)
		r.is(r.admin, beating.SandboxID, running, "")
		r.watch(time.Second)
		r.is(r.admin, beating.SandboxID, lost, "heartbeats")
		r.is(r.admin, unborn.SandboxID, running, "")
		r.watch(90 * time.Second)
		r.restart()
		r.is(r.admin, unborn.SandboxID, lost, "")
		r.is(r.admin, slow.SandboxID, running, "")
		r.beat(beating.Token, "", "", shutdown)
		r.must(r.on(r.admin, "Stop", beating.SandboxID))
		r.is(r.admin, beating.SandboxID, lost, "")
		r.fails(r.on(beating.Token, "Get", beating.SandboxID), process.Unauthenticated, "was lost")
	})
}

func TestLifecycles(t *testing.T) {
	t.Parallel()
	const year = 365 * 24 * time.Hour
	for _, tt := range []struct {
		policy    policyText
		age, idle time.Duration
		want      ending
	}{
		{policyText{}, 7 * time.Hour, 7 * time.Hour, ending{}},
		{policyText{}, 9 * time.Hour, 0, ending{reasonOld, true}},
		{policyText{IdleTimeout: "1m"}, time.Hour, 2 * time.Minute, ending{reasonIdle, true}},
		{policyText{Lifecycle: session}, year, 29 * time.Minute, ending{}},
		{policyText{Lifecycle: session}, year, 31 * time.Minute, ending{reasonIdle, true}},
		{policyText{Lifecycle: longrunning}, year, 119 * time.Minute, ending{}},
		{policyText{Lifecycle: longrunning}, year, 121 * time.Minute, ending{reasonIdle, false}},
		{policyText{Lifecycle: longrunning, MaxLifetime: "1h"}, year, 4 * time.Minute, ending{}},
		{policyText{Lifecycle: longrunning, MaxLifetime: "1h"}, year, 6 * time.Minute, ending{reasonOld, true}},
		{policyText{Lifecycle: persistent}, year, year, ending{}},
	} {
		p, err := tt.policy.parse()
		if got := p.judge(tt.age, tt.idle, figures{}); err != nil || got != tt.want {
			t.Errorf("%+v at age %v, idle %v: got %v, %v", tt.policy, tt.age, tt.idle, got, err)
		}
	}
}

func TestCallsAreActivityAndBeatsAreNot(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.shift = -time.Hour
		r.restart()
		const args = `{"lifecycle":"session","scopes":["process:sandbox.Get"]}`
		busy, idle := r.register(r.admin, args), r.register(r.admin, args)
		old := r.register(r.admin, `{"max_lifetime":"30m"}`)
		r.is(busy.Token, busy.SandboxID, running, "")
		r.beat(idle.Token, "", "", carryOn)
		r.shift = 0
		r.m.sweep(r.Context())
		r.beat(busy.Token, "", "", carryOn)
		r.beat(idle.Token, "", "", shutdown)
		r.fails(r.on(idle.Token, "Get", idle.SandboxID), process.Unauthenticated, "idle_timeout")
		r.fails(r.on(old.Token, "Get", old.SandboxID), process.Unauthenticated, "max_lifetime")
		if got := r.listed(r.admin, ""); !slices.Equal(got, []string{"admin:" + busy.SandboxID}) {
			r.Errorf("listed %v", got)
		}
	})
}

func TestReportedFiguresOverALimit(t *testing.T) {
	eachRig(t, func(r *rig) {
		for fields, reason := range map[string]string{`"mem_bytes":101,`: "memory_bytes", `"running_procs":6,`: "processes"} {
			s := r.register(r.admin, `{"limits":{"memory_bytes":100,"processes":5}}`)
			r.restart()
			r.beat(s.Token, "", `"mem_bytes":100,"running_procs":5,`, carryOn)
			r.beat(s.Token, "", fields, shutdown)
			r.beat(s.Token, "", "", shutdown)
			r.is(r.admin, s.SandboxID, stopped, reason)
		}
	})
}

func TestOwnership(t *testing.T) {
	eachRig(t, func(r *rig) {
		alice, lookalike, team := r.user("team/alice"), r.user("team/al"), r.user("team")
		s, sibling := r.register(alice, ""), r.register(alice, `{"scopes":["process:sandbox.*"]}`)
		for _, stranger := range []string{lookalike, sibling.Token} {
			for _, method := range []string{"Get", "Stop", "Remove"} {
				r.fails(r.on(stranger, method, s.SandboxID), process.NotFound, "no sandbox")
			}
		}
		if got := r.listed(lookalike, ""); got != nil {
			r.Errorf("a stranger listed %v", got)
		}
		// A stranger who beats under the same id has a sandbox of its own.
		r.beat(lookalike, s.SandboxID, `"mem_bytes":7,`, carryOn)
		r.must(r.on(lookalike, "Stop", s.SandboxID))
		if got := r.is(team, s.SandboxID, running, ""); got.MemBytes != 0 || got.Subject != "team/alice" {
			r.Errorf("got %+v", got)
		}

		id, _, err := r.tokens.Identify(r.Context(), process.Credentials{Token: alice})
		r.must(err)
		r.must(r.call(r.admin, "tokens.Revoke", `{"token_id":"`+id.TokenID+`"}`, nil))
		r.beat(s.Token, "", "", shutdown)
		r.is(team, s.SandboxID, stopped, "parent token")
		r.beat(r.user("eve"), s.SandboxID, "", carryOn)
	})
}

func TestAdoption(t *testing.T) {
	eachRig(t, func(r *rig) {
		alice, bob := r.user("alice"), r.user("bob")
		r.beat(alice, "web 1", `"mem_bytes":1,`, carryOn)
		r.is(r.admin, "web 1", running, "")
		r.beat(bob, "web 1", `"mem_bytes":2,`, carryOn)
		if a, b := r.is(alice, "web 1", running, ""), r.is(bob, "web 1", running, ""); a.MemBytes != 1 || b.MemBytes != 2 || !a.Adopted {
			r.Errorf("got %+v and %+v", a, b)
		}
		if got := r.listed(r.admin, ""); !slices.Equal(got, []string{"alice:web 1", "bob:web 1"}) {
			r.Errorf("listed %v", got)
		}
		r.fails(r.on(r.admin, "Stop", "web 1"), process.FailedPrecondition, "pass subject")
		r.fails(r.call(bob, "sandbox.Stop", `{"sandbox_id":"web 1","subject":"alice"}`, nil), process.NotFound, "no sandbox")
		r.must(r.call(r.admin, "sandbox.Stop", `{"sandbox_id":"web 1","subject":"alice"}`, nil))
		r.restart()
		r.beat(alice, "web 1", "", shutdown)
		r.beat(bob, "web 1", "", carryOn)
		if got := r.listed(r.admin, `"state":"stopped",`); !slices.Equal(got, []string{"alice:web 1"}) {
			r.Errorf("listed %v as stopped", got)
		}
		r.must(r.on(alice, "Remove", "web 1"))
		r.beat(alice, "web 1", "", carryOn)

		r.fails(r.on(bob, "Heartbeat", `a\u0000`), process.InvalidArgument, "control")
		r.fails(r.on(bob, "Heartbeat", strings.Repeat("a", maxIDBytes+1)), process.InvalidArgument, "256")
		for i := range maxAdopted - 1 {
			r.beat(bob, fmt.Sprint(i), "", carryOn)
		}
		r.fails(r.on(bob, "Heartbeat", "more"), process.ResourceExhausted, "sandbox.Remove")
		r.beat(alice, "more", "", carryOn)
		r.watch(time.Minute)
		r.is(bob, "web 1", lost, "")
		r.beat(bob, "web 1", "", carryOn)
		r.beat(bob, "more", "", carryOn)
		r.is(bob, "web 1", running, "")
	})
}

func TestACallInFlightIsActivity(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.register(r.admin, `{"idle_timeout":"10m"}`)
		request, finish := context.WithCancel(r.Context())
		defer finish()
		id, _, err := r.tokens.Identify(request, process.Credentials{Token: s.Token})
		r.must(err)
		r.must(id.Admit())
		r.shift = time.Hour
		r.m.sweep(r.Context())
		r.beat(s.Token, "", "", carryOn)

		finish()
		for deadline := time.Now().Add(time.Minute); id.Ended() == nil && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			r.must(r.on(s.Token, "Heartbeat", s.SandboxID))
		}
		r.fails(id.Ended(), process.Unauthenticated, "idle_timeout")
	})
}

func TestCallerWithNoToken(t *testing.T) {
	eachRig(t, func(r *rig) {
		s := r.register(r.admin, "")
		call := func(name, args string) (string, error) {
			res, err := r.pipeline.Call(r.Context(), process.Request{Caller: process.AppCaller("schedule:nightly", "schedule"), Name: name, Args: []byte(args)})
			return string(res.JSON), err
		}
		for _, args := range []string{"", `{"scopes":["grpc:mcp"]}`} {
			_, err := call("sandbox.Register", args)
			r.fails(err, process.PermissionDenied, "schedule:nightly has no token")
		}
		_, err := call("sandbox.Stop", `{"sandbox_id":"`+s.SandboxID+`"}`)
		r.fails(err, process.NotFound, "no sandbox")
		_, err = call("sandbox.Heartbeat", `{"sandbox_id":"own"}`)
		r.must(err)
		if out, err := call("sandbox.List", ""); !strings.Contains(out, `"own"`) || strings.Contains(out, s.SandboxID) {
			r.Errorf("listed %s, %v", out, err)
		}
	})
}
