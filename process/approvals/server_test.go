package approvals_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

const script = `
export function Send(...args) { return args }
export function send() {}
export function Peek() {}
Peek.tool = { annotations: { readOnlyHint: true } }
export function Poke() {}
Poke.tool = {}
export function Twice() { return [Process("scripts.pay.Send", 1), Process("scripts.pay.Send", 1)] }
export function Brief() { return Process("scripts.pay.Send", 2) }
Brief.timeout = "1s"
export function Long() { return Process("scripts.pay.Send", 2) }
Long.timeout = "15s"
export function When({ process, args, subject }) {
  console.info("when", process, JSON.stringify(Process("scripts.pay.Send", ...args)), subject)
  if (args[0] === "throw") throw new Error("oops")
  return args[0]
}
export function Tell(approval) {
  console.info("told", Process("scripts.pay.Send", approval.approval_id)[0], approval.args[0], approval.console_url)
  if (approval.args[0] === "hang") return new Promise((wake) => setTimeout(wake, 1e6))
  throw new Error("the chat is down")
}
export function Decide(approval_id) { return Process("approvals.Decide", { approval_id, decision: "allow" }) }`

const sendRule = `{"process": "scripts.pay.Send"}`

type approval struct {
	ID                                                       string `json:"approval_id"`
	Principal, Process, Inside, Decision, Reason, Risk, Rule string
	Args                                                     json.RawMessage
}

type gateway struct {
	*servertest.Server
	t *testing.T
}

func start(t *testing.T, db, rules string) gateway {
	return gateway{servertest.Start(t, servertest.Config{
		Settings: map[string]string{"db": db},
		Files:    map[string]string{"scripts/pay.ts": script, "app.yao": `{"approvals": [` + rules + `]}`},
	}), t}
}

func each(t *testing.T, rules string, test func(*testing.T, gateway)) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) { test(t, start(t, db, rules)) })
}

func (g gateway) token(subject string, scopes ...string) (token, id string) {
	var out struct {
		Token string
		ID    string `json:"token_id"`
	}
	_ = json.Unmarshal([]byte(g.MustRun(g.t, "tokens.Create", fmt.Sprintf(`{"subject":%q,"scopes":["%s"]}`, subject, strings.Join(scopes, `","`)))), &out)
	return out.Token, out.ID
}

func (g gateway) list(token, filter string) []approval {
	g.t.Helper()
	var out struct{ Approvals []approval }
	text, err := g.Run(g.t, token, "approvals.ListApprovals", filter)
	if err != nil || json.Unmarshal([]byte(text), &out) != nil {
		g.t.Fatalf("list %s: %v", filter, err)
	}
	return out.Approvals
}

// A call is one that was started, and that has ended or is waiting for approval.
type call struct {
	approval
	t      *testing.T
	done   chan error
	cancel func()
}

func (g gateway) begin(token, name, args string) call {
	g.t.Helper()
	ctx, cancel := context.WithCancel(g.t.Context())
	c, before, client := call{t: g.t, done: make(chan error, 1), cancel: cancel}, len(g.list(g.Admin, "")), g.Client
	go func() {
		_, err := client.Run(servertest.Auth(ctx, token), &pb.RunRequest{Process: name, Args: []byte(args)})
		c.done <- err
	}()
	servertest.Eventually(g.t, name+" ends or waits", func() bool {
		if all := g.list(g.Admin, ""); len(all) > before {
			c.approval = all[0]
		}
		return c.ID != "" || len(c.done) > 0
	})
	return c
}

// gated makes a call that must need a new approval.
func (g gateway) gated(token, name, args string) call {
	g.t.Helper()
	c := g.begin(token, name, args)
	if c.ID == "" {
		g.t.Fatalf("%s %s did not wait: %v", name, args, <-c.done)
	}
	return c
}

// free makes a call that must run without a new approval.
func (g gateway) free(token, name, args string) {
	g.t.Helper()
	c := g.begin(token, name, args)
	if c.ID != "" {
		g.t.Fatalf("%s %s waits", name, args)
	}
	c.ends(codes.OK)
}

func (c call) ends(code codes.Code, want ...string) {
	c.t.Helper()
	select {
	case err := <-c.done:
		expect(c.t, err, code, want...)
	case <-time.After(time.Minute):
		c.t.Fatal("the call did not end")
	}
}

func expect(t *testing.T, err error, code codes.Code, want ...string) {
	t.Helper()
	if status.Code(err) != code {
		t.Fatalf("got %v, want %v", err, code)
	}
	for _, text := range want {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("no %q in %v", text, err)
		}
	}
}

func (g gateway) try(token, id, rest string) error {
	_, err := g.Run(g.t, token, "approvals.Decide", fmt.Sprintf(`{"approval_id":%q,%s}`, id, rest))
	return err
}

func (g gateway) decide(id, rest string) {
	g.t.Helper()
	expect(g.t, g.try(g.Admin, id, rest), codes.OK)
}

func (g gateway) becomes(id, text string) {
	g.t.Helper()
	servertest.Eventually(g.t, id+" has "+text, func() bool {
		return strings.Contains(g.MustRun(g.t, "approvals.GetApproval", `{"approval_id":"`+id+`"}`), text)
	})
}

func (g gateway) logs(text string) {
	g.t.Helper()
	servertest.Eventually(g.t, "the log has "+text, func() bool { return strings.Contains(g.Log(), text) })
}

const (
	send    = "scripts.pay.Send"
	allow   = `"decision":"allow"`
	deny    = `"decision":"deny"`
	session = allow + `,"decision_scope":"session"`
)

func TestWhatARuleGates(t *testing.T) {
	t.Parallel()
	for rules, calls := range map[string]map[string]bool{
		`{"process": "SCRIPTS.PAY.SEND"}`:                                             {"scripts.PAY.Send": true, "scripts.pay.send": true, "scripts.pay.Poke": false},
		`{"process": "mcp.pay.*", "writes_only": true}`:                               {"scripts.pay.Poke": true, "scripts.pay.Peek": false, send: false},
		`{"process": "scripts.*", "except": ["scripts.PAY.send"]}`:                    {"scripts.pay.send": false, send: true},
		`{"process": "*", "except": ["mcp.*", "scripts.pay.Peek"]}`:                   {"mcp.pay.Poke": true, "mcp.pay.Peek": false, "UTILS.now.timestamp": true, "approvals.ListApprovals": false},
		`{"process": "scripts.*", "except": ["*.Send"]},` + sendRule:                  {send: true},
		`{"process": "scripts.pay.Poke"}, {"process": "mcp.pay.Poke"},// both` + "\n": {"mcp.pay.Poke": true},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			g := start(t, "", rules)
			for name, gated := range calls {
				if !gated {
					g.free(g.Admin, name, "")
					continue
				}
				c := g.gated(g.Admin, name, "")
				g.decide(c.ID, allow)
				c.ends(codes.OK) // so it asked only once
			}
		})
	}
}

func TestHeartbeatsAreNeverGated(t *testing.T) {
	t.Parallel()
	g := start(t, "", `{"process": "*"}`)
	g.begin(g.Admin, "sandbox.Heartbeat", `{"sandbox_id":"x"}`).cancel()
	if got := g.list(g.Admin, ""); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestBrokenRules(t *testing.T) {
	t.Parallel()
	for manifest, want := range map[string]string{
		`{"approval": []}`:                                         `app.yao:1:2: unknown key "approval"`,
		`{"Approvals": []}`:                                        `unknown key "Approvals"`,
		`{"aprovals": []}`:                                         `unknown key "aprovals"`,
		`{"approval_rules": []}`:                                   `unknown key "approval_rules"`,
		`{"approvals": [], "approvals": []}`:                       "duplicate",
		`{"approvals": {"process": "*"}}`:                          "approvals must be",
		`{"approvals": [null]}`:                                    "process must be",
		`{"approvals": [{"process": "a.*, b.*"}]}`:                 "one process name",
		`{"approvals": [{"process": "process:a.*"}]}`:              "one process name",
		`{"approvals": [{"process": "$ENV.GATED"}]}`:               "$ENV.GATED is not set",
		`{"approvals": [{"process": "*", "write_only": true}]}`:    `did you mean "writes_only"`,
		`{"approvals": [{"process": "*", "except": [""]}]}`:        "except/0 must be",
		`{"approvals": [{"process": "*", "risk": "huge"}]}`:        "low, medium, high, critical",
		`{"approvals": [{"process": "*", "timeout": "10"}]}`:       "timeout must be",
		`{"approvals": [{"process": "*", "timeout": "169h"}]}`:     "timeout must be",
		`{"approvals": [{"process": "*", "subject_type": "car"}]}`: "subject_type must be",

		`{"approvals": [` + strings.Repeat(`{"process": "*"},`, 1001) + `]}`: "1001 rules is over the limit",
	} {
		folder := servertest.Server{Dir: t.TempDir()}
		folder.Write(t, "app.yao", manifest)
		_, err := app.LoadConfig(folder.Dir, nil, nil)
		if _, placed := errors.AsType[app.Problem](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", manifest, err, want)
		}
	}
}

func TestRulesFollowReloads(t *testing.T) {
	t.Parallel()
	g := start(t, "", `{"process": "scripts.pya.*", "except": ["x"], "when": "scripts.pay.Whn"}`)
	for _, text := range []string{"scripts.pya.* matches no process", "exception x spares nothing", "when: no process named scripts.pay.Whn"} {
		g.logs(text)
	}
	g.free(g.Admin, send, "")
	g.Write(t, "app.yao", `{"approvals": [`+sendRule+`]}`)
	g.logs("reloaded the app")
	g.gated(g.Admin, send, "[1]")
	g.Write(t, "app.yao", `{"aprovals": []}`)
	g.logs("aprovals")
	g.gated(g.Admin, send, "[2]")
}

func TestWhen(t *testing.T) {
	t.Parallel()
	g := start(t, "", `{"process": "scripts.*", "when": "scripts.pay.When"}, {"process": "scripts.pay.Poke", "risk": "low"}, {"process": "json.*", "when": "no.Such"}`)
	g.free(g.Admin, send, "[false]")
	g.logs("when scripts.pay.Send [false] admin")
	for _, args := range []string{"[true]", "[]", "[0]", `["false"]`, `["throw"]`} {
		g.gated(g.Admin, send, args)
	}
	g.gated(g.Admin, "json.Encode", "[false]")
	g.Write(t, "app.yao", `{"approvals": [{"process": "scripts.*", "when": "scripts.pay.When"}, {"process": "scripts.pay.Send", "risk": "low"}]}`)
	g.logs("reloaded the app")
	if c := g.gated(g.Admin, send, "[false]"); c.Risk != "low" || c.Rule != send {
		t.Errorf("a later rule did not apply: %+v", c.approval)
	}
	// Neither the hook's name nor its subject carries its exemption.
	token, _ := g.token("approvals", "grpc:run")
	g.gated(token, "scripts.pay.When", `[{"args":[false]}]`)
}

func TestNotify(t *testing.T) {
	t.Parallel()
	g := start(t, "", `{"process": "scripts.*", "notify": "scripts.pay.Tell"}`)
	for _, word := range []string{"hang", "fail"} {
		args := `["` + word + `"]`
		c := g.gated(g.Admin, send, args)
		link := g.HTTPURL + "/console/approvals/" + c.ID
		g.logs("told " + c.ID + " " + word + " " + link)
		_, err := g.Client.Run(servertest.Auth(t.Context(), g.Admin), &pb.RunRequest{Process: send, Args: []byte(args), Timeout: 1})
		expect(t, err, codes.FailedPrecondition, "yaogate approvals allow "+c.ID, link)
		g.decide(c.ID, allow)
		c.ends(codes.OK)
	}
	g.logs("the chat is down")
	g.Stop()
	if n := strings.Count(g.Log(), "told "); n != 2 {
		t.Errorf("%d notifications, want 2", n)
	}
}

func TestDenialAndTimeout(t *testing.T) {
	each(t, sendRule+`, {"process": "scripts.pay.Poke", "timeout": "50ms"}`, func(t *testing.T, g gateway) {
		c := g.gated(g.Admin, send, "")
		for _, bad := range []string{
			`"decision":"pending"`, deny + `,"decision_scope":"session"`, allow + `,"ttl_ms":5`, allow + `,"decision_scope":"timeboxed"`,
			allow + `,"decision_scope":"timeboxed","ttl_ms":9e15`, deny + `,"reason":"\u0000"`, deny + `,"reason":"` + strings.Repeat("x", 1001) + `"`,
		} {
			expect(t, g.try(g.Admin, c.ID, bad), codes.InvalidArgument)
		}
		_, err := g.Run(t, g.Admin, "approvals.GetApproval", `{"approval_id":"\u0000'"}`)
		expect(t, err, codes.NotFound)
		g.decide(c.ID, deny+`,"reason":"it's 100% too much"`)
		c.ends(codes.PermissionDenied, "admin denied", "it's 100% too much")
		g.begin(g.Admin, send, "").ends(codes.PermissionDenied, c.ID)
		expect(t, g.try(g.Admin, c.ID, allow), codes.FailedPrecondition, "admin denied it")

		_, err = g.Run(t, g.Admin, "scripts.pay.Poke", "")
		expect(t, err, codes.PermissionDenied, "timed out")
		expect(t, g.try(g.Admin, g.list(g.Admin, `{"decision":"timeout"}`)[0].ID, allow), codes.FailedPrecondition, "timed out")
	})
}

func TestGrants(t *testing.T) {
	each(t, `{"process": "scripts.pay.Send"}, {"process": "scripts.pay.Poke"}`, func(t *testing.T, g gateway) {
		ada, adaID := g.token("ada", "grpc:run")
		twin, _ := g.token("ada", "grpc:run")
		refused := g.gated(ada, send, "[0]")
		g.decide(refused.ID, deny)
		first, second, other := g.gated(ada, send, "[1]"), g.gated(ada, send, "[2]"), g.gated(twin, send, "[3]")
		g.decide(first.ID, session)
		first.ends(codes.OK)
		second.ends(codes.OK)
		g.becomes(other.ID, `"decision":"pending"`)
		g.Restart(t)
		g.free(ada, send, "[1]")
		g.free(ada, "scripts.pay.Twice", "")
		g.begin(ada, send, "[0]").ends(codes.PermissionDenied)
		g.gated(twin, send, "[4]")
		poke := g.gated(ada, "scripts.pay.Poke", "")

		g.decide(first.ID, deny)
		g.becomes(first.ID, `"withdrawn_by":"admin"`)
		left := g.gated(ada, send, "[5]")
		left.cancel()
		left.ends(codes.Canceled)
		g.decide(left.ID, allow)

		g.MustRun(t, "tokens.Revoke", `{"token_id":"`+adaID+`"}`)
		poke.ends(codes.Unauthenticated)
		g.becomes(poke.ID, `"decision":"error","reason":"its token ended"`)
		expect(t, g.try(g.Admin, left.ID, deny), codes.FailedPrecondition)
	})
}

func TestNestedCalls(t *testing.T) {
	each(t, sendRule, func(t *testing.T, g gateway) {
		c := g.gated(g.Admin, "scripts.pay.Twice", "")
		if c.Process != send || c.Inside != "scripts.pay.Twice" {
			t.Errorf("got %+v", c.approval)
		}
		g.decide(c.ID, allow)
		servertest.Eventually(t, "the second step asks too", func() bool { return len(g.list(g.Admin, `{"decision":"pending"}`)) == 1 })
		g.decide(g.list(g.Admin, "")[0].ID, deny)
		c.ends(codes.PermissionDenied, "earlier steps have run")
		g.begin(g.Admin, "scripts.pay.Twice", "").ends(codes.PermissionDenied, "denied")

		c = g.gated(g.Admin, "scripts.pay.Long", "")
		c.cancel()
		g.becomes(c.ID, `"decision":"error"`)

		// A busy machine may use up a short deadline by itself, so each has a long one to fall back on.
		allowLate := func(name string, deadline time.Duration) error {
			c := g.begin(g.Admin, name, "")
			if c.ID != "" {
				time.Sleep(deadline + 100*time.Millisecond)
				if err := g.try(g.Admin, c.ID, allow); err != nil {
					return err
				}
			}
			return <-c.done
		}
		if allowLate("scripts.pay.Brief", time.Second) != nil {
			expect(t, allowLate("scripts.pay.Long", 15*time.Second), codes.OK)
		}

		ctx := servertest.Auth(t.Context(), g.Admin)
		_, err := g.Client.Run(ctx, &pb.RunRequest{Process: "scripts.pay.Long", Timeout: 2})
		if status.Code(err) == codes.DeadlineExceeded {
			_, err = g.Client.Run(ctx, &pb.RunRequest{Process: "scripts.pay.Long", Timeout: 15})
		}
		expect(t, err, codes.FailedPrecondition, "cancelled", "earlier steps have run")
	})
}

func TestStopSendsWaitersAway(t *testing.T) {
	each(t, sendRule, func(t *testing.T, g gateway) {
		top, nested := g.gated(g.Admin, send, ""), g.gated(g.Admin, "scripts.pay.Twice", "")
		g.Restart(t)
		top.ends(codes.Unavailable, top.ID+" is kept")
		nested.ends(codes.Unavailable, nested.ID+" is cancelled")
		g.becomes(nested.ID, `"decision":"error"`)
		g.decide(top.ID, allow)
		g.free(g.Admin, send, "")
	})
}

func TestAGatedAfterLoadDoesNotHoldUpTheStart(t *testing.T) {
	t.Parallel()
	g := gateway{servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/pay.ts": script, "app.yao": `{"afterLoad": "scripts.pay.Send", "approvals": [` + sendRule + `]}`,
	}}), t}
	id := g.list(g.Admin, "")[0].ID
	g.decide(id, allow)
	g.Restart(t)
	g.becomes(id, "used_unix_ms")
}

func TestASecretBeingStoredIsNotShown(t *testing.T) {
	t.Parallel()
	g := start(t, "", `{"process": "vault.Put*"}`)
	c := g.gated(g.Admin, "vault.PutSecret", `{"scope":"global","key":"k","value":"open sesame"}`)
	if got := g.list(g.Admin, `{"subject_type":"secret_access"}`); len(got) != 1 || string(got[0].Args) != `[{"scope":"global","key":"k","value":"[redacted]"}]` {
		t.Errorf("got %+v", got)
	}
	g.decide(c.ID, allow)
	c.ends(codes.OK)
	if got := g.MustRun(t, "vault.GetSecret", `{"scope":"global","key":"k"}`); !strings.Contains(got, "open sesame") {
		t.Errorf("got %s", got)
	}
}

func TestWhoSeesAndDecides(t *testing.T) {
	each(t, sendRule, func(t *testing.T, g gateway) {
		asker, _ := g.token("team/ada", "grpc:run")
		c := g.gated(asker, send, "")
		for subject, sees := range map[string]int{"team": 1, "team/ada": 1, "team/ada/box": 0, "team/a": 0, "team/bob": 0} {
			reader, _ := g.token(subject, "process:approvals.List*", "process:approvals.Get*")
			_, err := g.Run(t, reader, "approvals.GetApproval", `{"approval_id":"`+c.ID+`"}`)
			if got := len(g.list(reader, "")); got != sees || (err == nil) != (sees == 1) {
				t.Errorf("%s sees %d (%v), want %d", subject, got, err, sees)
			}
		}
		for _, subject := range []string{"team", "team/ada", "team/ada/box"} {
			approver, _ := g.token(subject, "process:approvals.*")
			expect(t, g.try(approver, c.ID, allow), codes.PermissionDenied, "may not decide")
		}
		_, err := g.Run(t, g.Admin, "scripts.pay.Decide", `["`+c.ID+`"]`)
		expect(t, err, codes.PermissionDenied, "app code")

		bob, _ := g.token("team/bob", "process:approvals.*")
		for filter, want := range map[string]int{
			`{"principal":"team/ada","decision":"pending","subject_type":"tool","since_unix_ms":1,"until_unix_ms":9000000000000}`: 1,
			`{"principal":"team"}`: 0, `{"decision":"allow"}`: 0, `{"subject_type":"secret_access"}`: 0, `{"until_unix_ms":1}`: 0, `{"since_unix_ms":9000000000000}`: 0,
		} {
			if got := len(g.list(bob, filter)); got != want {
				t.Errorf("%s: %d, want %d", filter, got, want)
			}
		}
		expect(t, g.try(bob, c.ID, allow), codes.OK)
		c.ends(codes.OK)
	})
}

func TestWatch(t *testing.T) {
	each(t, sendRule, func(t *testing.T, g gateway) {
		g.decide(g.gated(g.Admin, send, "[0]").ID, deny)
		old := g.gated(g.Admin, send, "[1]")
		stream, err := g.Client.Stream(servertest.Auth(t.Context(), g.Admin), &pb.RunRequest{Process: "approvals.Watch", Timeout: 120})
		expect(t, err, codes.OK)
		hears := func(want string) {
			t.Helper()
			var a approval
			chunk, err := stream.Recv()
			if _ = json.Unmarshal(chunk.GetData(), &a); a.Decision+string(a.Args) != want {
				t.Fatalf("heard %s (%v), want %s", chunk.GetData(), err, want)
			}
		}
		hears("pending[1]")
		g.gated(g.Admin, send, "[2]")
		hears("pending[2]")
		g.decide(old.ID, allow)
		hears("allow[1]")
		old.ends(codes.OK)
		g.Stop()
	})
}
