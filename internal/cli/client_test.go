package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"
)

func TestRunArguments(t *testing.T) {
	bothWays(t, func(_ *testing.T, term terminal) {
		term.yaogate("run", "-s", "scripts.demo.Echo").prints("[]\n")
		term.yaogate("run", "-s", "scripts.demo.Echo", "7", "::7", `\::7`, `::{"z":1, "a":[null]}`, "", `<"é\>`, "-s", "--dir", "-1").
			prints(`["7",7,"::7",{"z":1,"a":[null]},"","<\"é\\>","-s","--dir","-1"]` + "\n")
		term.yaogate("run", "scripts.demo.Echo", "a").prints("[\n  \"a\"\n]\n")
		term.yaogate("run", "scripts.demo.Echo", "a", "::1,2").ends(1, "InvalidArgument: argument 2 is not valid JSON")
		term.yaogate("run", "scripts.demo.Echo", "\xff").ends(1, "argument 1 is not valid UTF-8")
		// Had the command decoded its argument, the repeated key would be gone.
		term.yaogate("run", "system.ListProcesses", `::{"limit":1,"limit":2}`).ends(1, "InvalidArgument", "limit")
	})
}

func TestRunSilentPrintsNothingElse(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		run := term.yaogate("run", "-s", "scripts.demo.Echo")
		run.prints("[]\n")
		if noise := run.stderr.String(); noise != "" {
			t.Errorf("stderr has %q", noise)
		}
	})
}

func TestRunFailures(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		if out := term.yaogate("run", "-s", "scripts.demo.Missing").ends(1, "NotFound: no such order"); out != "" {
			t.Errorf("stdout has %q", out)
		}
		term.yaogate("run", "scripts.demo.Eco").ends(1, "NotFound", "scripts.demo.Echo")
		term.yaogate("run", "scripts.other.Run", "--dir", "other").ends(1, "flags go before its name")
		term.yaogate("run", "--timeout", "200ms", "scripts.demo.Nap", "::600000").ends(1, "DeadlineExceeded", "200ms")
	})
}

func TestRunStreams(t *testing.T) {
	bothWays(t, func(_ *testing.T, term terminal) {
		term.yaogate("run", "--stream", "scripts.demo.Count", "::2").prints(`{"n":1}` + "\n" + `{"n":2}` + "\n")
		term.yaogate("run", "--stream", "scripts.demo.Letters").prints(`"a"` + "\n" + `"end"` + "\n")

		nap := term.yaogate("run", "--stream", "scripts.demo.Nap", "::600000")
		nap.await("asleep")
		nap.signal(syscall.SIGINT)
		nap.ends(1, "Canceled")
	})
}

func TestTokensAndYaoToken(t *testing.T) {
	bothWays(t, func(t *testing.T, term terminal) {
		token, ok := strings.CutSuffix(term.yaogate("token", "create", "--subject", "ci", "--scope", "grpc:run,grpc:mcp", "--ttl", "1h").ends(0), "\n")
		if !ok || !strings.HasPrefix(token, "ygt_") || strings.ContainsAny(token, " \n") {
			t.Fatalf("got %q, want a token alone on a line", token)
		}
		holder := term.with("YAO_TOKEN=" + token)
		holder.yaogate("run", "-s", "system.Info").ends(0, `"subject":"ci"`)
		holder.yaogate("token", "list").ends(1, "PermissionDenied")
		if listed := holder.yaogate("list").ends(0, "scripts.demo.Echo"); strings.Contains(listed, "tokens.Create") {
			t.Errorf("the list shows more than the token may call:\n%s", listed)
		}
		term.with("YAO_TOKEN=").yaogate("run", "system.Info").ends(1, "YAO_TOKEN is empty")
		term.with("YAO_TOKEN=ygt_wrong").yaogate("run", "system.Info").ends(1, "Unauthenticated")
		term.yaogate("token", "create", "--scope", "grpc:rum").ends(1, "InvalidArgument", "grpc:rum")

		list := term.yaogate("token", "list")
		if strings.Contains(list.ends(0, "grpc:run"), token) {
			t.Error("the list shows the token")
		}
		term.yaogate("token", "revoke", list.find(`(?m)^(\S+) +ci `)).ends(0)
		holder.yaogate("run", "system.Info").ends(1, "Unauthenticated")
	})
}

func TestFindingTheServer(t *testing.T) {
	t.Parallel()
	app, elsewhere := newDemo(t), newTerminal(t, nil)
	srv := app.serve()
	addr, admin := srv.grpcAddr(), strings.TrimSpace(app.read(".yaogate/admin.token"))

	elsewhere.yaogate("run", "--dir", app.dir, "scripts.demo.Echo").ends(0, "at "+addr)
	elsewhere.with("YAO_ROOT="+app.dir).yaogate("run", "scripts.demo.Echo").ends(0, "at "+addr)
	byAddress := elsewhere.with("YAO_GRPC_ADDR="+addr, "YAO_TOKEN="+admin)
	byAddress.yaogate("run", "scripts.demo.Echo").ends(0, "at "+addr)
	if elsewhere.has(".yaogate") {
		t.Error("calling a server left state behind")
	}
	// The admin token must not go to an address that the environment chose.
	app.with("YAO_GRPC_ADDR="+addr).yaogate("run", "system.Info").ends(1, "without YAO_TOKEN")

	app.write("app.yao", "{ broken")
	app.yaogate("run", "scripts.demo.Echo").ends(0, "at "+addr)
	app.write("app.yao", "{}")

	srv.signal(syscall.SIGKILL)
	srv.ends(-1)
	app.yaogate("run", "scripts.demo.Echo").ends(0, "with no server")
	byAddress.yaogate("run", "scripts.demo.Echo").ends(1, "Unavailable: cannot reach the gateway at "+addr)
	elsewhere.yaogate("run", "scripts.demo.Echo").ends(1, "No gateway has run in", "--dir")
}

func TestListReadsEveryPage(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 250 {
		fmt.Fprintf(&many, "export function F%d() {}\n", i)
	}
	term := newDemo(t)
	term.write("scripts/many.js", many.String()+`F0.tool = { description: "First \x1b[2Jline.\nSecond line.", input: { type: "object" } }
		F1.tool = { description: "Calls a.B, e.g. once. More follows.", input: { type: "object" } }`)

	lines := strings.Split(strings.TrimSpace(term.yaogate("list", "--json", "scripts.many.*").ends(0)), "\n")
	names := map[string]bool{}
	for _, line := range lines {
		var item struct{ Name string }
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			t.Fatal(err)
		}
		names[item.Name] = true
	}
	if len(lines) != 250 || len(names) != 250 {
		t.Errorf("got %d names on %d lines, want 250", len(names), len(lines))
	}

	list := term.yaogate("list")
	if out := list.ends(0, "scripts.many.F249", "First  [2Jline."); strings.Contains(out, "Second line") {
		t.Errorf("a description takes more than its row:\n%s", out)
	}
	list.find(`(?m)^scripts.demo.Count +(yes)`)
	list.find(`(?m)^scripts.many.F1 +(Calls a\.B, e\.g\. once\.)$`)
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	term.yaogate("__complete", "run", "-s", "scripts.demo.E").prints("scripts.demo.Echo\n:4\n")
	if term.has(".yaogate") {
		t.Error("completion left state behind")
	}
	term.serve()
	newTerminal(t, nil).yaogate("__complete", "run", "--dir", term.dir, "scripts.demo.").ends(0, "scripts.demo.Count", "scripts.demo.Nap")
	term.yaogate("completion", "bash").ends(0, "__start_yaogate")
}
