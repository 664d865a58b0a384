package gateway_test

import (
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestCreatedAgents(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		d := newDesk(t, db, `{}`)
		member := func(scopes ...string) string {
			return d.Token(t, append(scopes, "grpc:agent", "grpc:llm", "process:gateway.*")...)
		}
		ada, bob := member("process:scripts.t.One", "process:scripts.t.Two"), member("process:scripts.t.Two", "process:scripts.t.Three")
		const mine = `{"agent_id":"mine"}`
		d.expect(ada, "CreateAgent", `{"agent_id":"mine","connector":"m","prompt":"$ENV.WORD","tools":["scripts.t.*"]}`, `"agent_id":"mine"`)
		for args, want := range map[string]string{
			`{"agent_id":"MINE"}`:                   "AlreadyExists",
			`{"agent_id":"A"}`:                      "AlreadyExists",
			`{"agent_id":"a b"}`:                    "InvalidArgument",
			`{"agent_id":"x","tools":[""]}`:         "InvalidArgument",
			`{"agent_id":"x","connector":"absent"}`: "NotFound",
			`{"agent_id":"x","prompt":"` + strings.Repeat("x", 1<<17) + `"}`: "InvalidArgument",
		} {
			d.expect(bob, "CreateAgent", args, want)
		}
		d.Restart(t)
		d.expect(ada, "GetAgent", mine, `"prompt":"$ENV.WORD"`)
		d.expect(bob, "GetAgent", `{"agent_id":"a"}`, `"kind":"assistant"`)
		d.expect(ada, "ListAgents", `{"limit":2}`, `"next_after":"b"`)
		d.expect(ada, "ListAgents", `{"after":"b"}`, `"agents":[{"agent_id":"mine"`)
		d.expect(bob, "ListAgents", `{"after":"b"}`, `"agents":[]`)
		for _, name := range []string{"GetAgent", "DeleteAgent", "BindAgentForContext"} {
			d.expect(bob, name, mine, "NotFound")
			d.expect(bob, name, `{"agent_id":"\u0000"}`, "NotFound")
		}
		d.expect(bob, "RunStream", `{"agent_id":"mine","session_key":"k","text":"hi"}`, "NotFound")

		// It has the tools that both its creator and its caller may call.
		d.expect(ada, "SetDefaultAgent", mine, "PermissionDenied")
		d.expect(d.Admin, "SetDefaultAgent", mine)
		hi := delivery("c", "1", "x", "m", "hi", "")
		d.expect(d.Admin, "RouteMessage", hi, `["One Two $ENV.WORD hi"]`)
		d.expect(bob, "RouteMessage", hi, `["Two $ENV.WORD hi"]`)

		// Whoever takes the id next inherits nothing.
		d.expect(ada, "DeleteAgent", `{"agent_id":"a"}`, "FailedPrecondition")
		d.expect(ada, "DeleteAgent", mine, `"deleted":true`)
		d.expect(bob, "CreateAgent", mine)
		d.expect(ada, "ResolveAgentForContext", `{}`, "FailedPrecondition", "SetDefaultAgent")
	})
}

func TestTheMostSpecificBindingWins(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		d := newDesk(t, db, `{"channels": {"c": {"agent": "b"}, "e": {}}}`)
		ada, bob := d.Token(t, "grpc:agent", "process:gateway.*"), d.Token(t, "grpc:agent", "process:gateway.*")
		d.expect(d.Admin, "SetDefaultAgent", `{"agent_id":"a"}`)
		d.expect(ada, "ResolveAgentForContext", `{"channel":"e"}`, `"agent_id":"a"`, `"source":"default"`)
		first := d.expect(ada, "RouteMessage", delivery("c", "1", "x", "m", "hi", ""), `["B hi"]`)
		session := `"session_id":"` + d.field(first, "session_id") + `",`

		steps := []struct{ context, agent, source string }{
			{``, "a", "principal_binding"},
			{`"channel":"c",`, "b", "channel_binding"},
			{session, "a", "session_binding"},
			{session + `"channel":"c",`, "b", "session_binding"},
		}
		where := `{` + session + `"channel":"c"}`
		var principal string
		for i, step := range steps {
			principal = d.field(d.expect(ada, "BindAgentForContext", `{`+step.context+`"agent_id":"`+step.agent+`"}`), "principal")
			d.expect(ada, "ResolveAgentForContext", where, `"agent_id":"`+step.agent+`"`, step.source)
			d.expect(ada, "RouteMessage", delivery("c", "1", "x", strings.Repeat("i", i+1), "hi", ""), `["`+strings.ToUpper(step.agent)+" hi hi")
		}
		d.expect(ada, "ListAgentBindings", `{"limit":3}`, "next_after")
		d.expect(bob, "ListAgentBindings", `{}`, `"bindings":[]`)
		d.expect(bob, "ResolveAgentForContext", where, `"agent_id":"b"`, `"source":"channel"`)
		hers := `{"principal":"` + principal + `"`
		d.expect(bob, "BindAgentForContext", hers+`,"agent_id":"a"}`, "PermissionDenied")
		for _, name := range []string{"UnbindAgentForContext", "ResolveAgentForContext", "ListAgentBindings"} {
			d.expect(bob, name, hers+`}`, "PermissionDenied")
		}

		d.expect(ada, "UnbindAgentForContext", where, `"removed":true`)
		d.expect(ada, "UnbindAgentForContext", where, `"removed":false`)
		d.expect(ada, "ResolveAgentForContext", where, `"agent_id":"a"`, "session_binding")

		// An admin lends an agent by binding it.
		d.expect(d.Admin, "CreateAgent", `{"agent_id":"lent","connector":"m","prompt":"L"}`)
		lee := d.Token(t, "grpc:agent", "grpc:llm", "process:gateway.*")
		info, _ := d.Run(t, lee, "system.Info", "")
		d.expect(d.Admin, "BindAgentForContext", `{"principal":"`+d.field(info, "subject")+`","agent_id":"lent"}`)
		d.expect(lee, "RouteMessage", delivery("c", "1", "x", "m", "hi", ""), `["L hi"]`)
		d.expect(lee, "RunStream", `{"session_key":"k","text":"yo"}`, "L yo")
		d.expect(lee, "DeleteAgent", `{"agent_id":"lent"}`, "NotFound")
	})
}
