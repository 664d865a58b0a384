package upstream_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestDebugLinesOnStdoutAreLogged(t *testing.T) {
	t.Parallel()
	g := start(t, "m", program("chatty"))
	want(t, g.call("mcp.m.do", `{"text":"hello"}`), `"text":"hello"`)
	want(t, g.Log(), "debug: about to answer", `\"level\":\"info\"`, "no line end")
}

func TestAProgramThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	g := start(t, "usage", program("usage", `"API_KEY":"sk-very-secret"`), "absent", `"command":"no-such-program"`,
		"spaced", `"command":"npx -y thing"`, "lost", `"command":"sh","cwd":"nowhere"`)
	want(t, g.call("mcp.usage.do", `{}`), "Unavailable: ", "code 64", "usage: mock FOLDER", "with the key [redacted]")
	want(t, g.status("usage"), `"state":"down"`, "code 64")
	want(t, g.call("mcp.absent.do", `{}`), "Unavailable: ", `no program "no-such-program"`)
	want(t, g.call("mcp.spaced.do", `{}`), "put its arguments in args")
	want(t, g.call("mcp.lost.do", `{}`), "nowhere, is not a folder")
	want(t, g.Log()+g.status(""), "!sk-very-secret")
}

func TestADeathFailsCallsAndIsNotReplayed(t *testing.T) {
	t.Parallel()
	g, ran := start(t, "m", program("")), filepath.Join(t.TempDir(), "ran")
	before, hung := g.text("m", "pid"), make(chan string)
	go func() { hung <- g.call("mcp.m.do", `{"op":"hang"}`) }()
	g.until(`"hang"`, func() string { return g.text("m", "log") })
	want(t, g.call("mcp.m.do", fmt.Sprintf(`{"op":"die","text":%q}`, ran)), "Unavailable: ", "code 3", "out of cheese", "may have run")
	want(t, <-hung, "Unavailable: ", "code 3")
	g.untilStatus("m", `"restarts":1`)
	want(t, g.status("m"), `"state":"ready"`, "out of cheese")
	if text, _ := os.ReadFile(ran); string(text) != "ran\n" || g.text("m", "pid") == before {
		t.Errorf("the call ran as %q, or the program is the same", text)
	}
}

func TestRestartsBackOff(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "starts")
	start(t, "m", program("crash", fmt.Sprintf(`"STARTS":%q`, file)))
	var starts []string
	servertest.Eventually(t, "it has started five times", func() bool {
		text, _ := os.ReadFile(file)
		starts = strings.Fields(string(text))
		return len(starts) >= 5
	})
	for i, least := range []int{250, 500, 1000} { // the first two starts are one attempt
		from, _ := strconv.Atoi(starts[i+1])
		if to, _ := strconv.Atoi(starts[i+2]); to-from < least {
			t.Errorf("pause %d was %d ms, under %d", i, to-from, least)
		}
	}
}

func TestShutdownEndsTheWholeTree(t *testing.T) {
	t.Parallel()
	self, _ := os.Executable()
	g := start(t, "stubborn", program("stubborn"), "polite", program(""),
		"launched", fmt.Sprintf(`"command":"sh","args":["-c","MOCK=stubborn \"$0\"; true",%q]`, self))
	var pids []string
	for _, server := range []string{"stubborn", "polite", "launched"} {
		pids = append(pids, g.text(server, "pid"), g.text(server, "fork"))
	}
	if slices.ContainsFunc(pids, func(pid string) bool { return !alive(t, pid) }) {
		t.Fatal("not all are running")
	}
	g.Stop()
	servertest.Eventually(t, "all have ended", func() bool {
		return !slices.ContainsFunc(pids, func(pid string) bool { return alive(t, pid) })
	})
}

func TestListsAreWholeWithStableNames(t *testing.T) {
	t.Parallel()
	g := start(t, "b", program(""), "a", startWeb(t, "", nil).keys())
	g.untilStatus("a", "ready")
	g.untilStatus("b", "ready")
	listed := g.tools("")
	var tools []struct{ Name string }
	if err := json.Unmarshal([]byte(listed), &tools); err != nil || len(tools) != 20 {
		t.Fatalf("%d tools, %v", len(tools), err)
	}
	reached := map[string]bool{}
	for i, tool := range tools {
		if !regexp.MustCompile(`^[A-Za-z0-9_-]{1,48}$`).MatchString(tool.Name) || tool.Name[0] != "ab"[i/10] {
			t.Errorf("tool %d is %s", i, tool.Name)
		}
		res, err := g.Client.MCPCallTool(servertest.Auth(t.Context(), g.Admin), &pb.MCPCallRequest{Tool: tool.Name})
		if err != nil {
			t.Fatal(err)
		}
		reached[tool.Name[:1]+regexp.MustCompile(`"name\\?":\\?"[^"]*`).FindString(string(res.GetResult()))] = true
	}
	if len(reached) != 20 {
		t.Errorf("the names reach only %v", reached)
	}
	want(t, listed, `"a__search"`, `"b__search"`, `"b__Search"`)
	g.Restart(t)
	g.untilStatus("a", "ready")
	g.untilStatus("b", "ready")
	if again := g.tools(""); again != listed {
		t.Errorf("after a restart:\n%s\nbefore:\n%s", again, listed)
	}
	want(t, g.call("mcp.a.resources.List", ``), `{"resources":[{"uri":"mock://a","name":"a"},{"uri":"mock://b","name":"b"}]}`)
}

func TestPayloadsPassUnchanged(t *testing.T) {
	everywhere(t, func(t *testing.T, _, keys string) {
		g := start(t, "m", keys)
		var own map[string]json.RawMessage
		_ = json.Unmarshal([]byte(fancy), &own)
		listed := g.tools("m")
		for key, value := range own {
			want(t, listed, `"`+key+`":`+string(value))
		}
		want(t, g.call("mcp.m.fancy", "{\"z\":1.0,\r\n\"n\":9007199254740993}"), `{"z":1.0,`, `"n":9007199254740993}`, "!resultType")
		want(t, g.call("mcp.m.fancy", `{"n":7}`), "InvalidArgument: invalid arguments for mcp.m.fancy")
		for _, result := range []string{
			`{"structuredContent":{"z":9007199254740993,"a":1e2}}`,
			`{"content":[{"type":"image","data":"AA==","mimeType":"image/png"},{"type":"resource_link","uri":"a://b","name":"\u00e9<"}],"isError":true,"x":1}`,
		} {
			res, err := g.Client.MCPCallTool(servertest.Auth(t.Context(), g.Admin),
				&pb.MCPCallRequest{SessionId: "m", Tool: "do", Arguments: []byte(`{"op":"return","result":` + result + `}`)})
			if string(res.GetResult()) != result {
				t.Errorf("got %s, %v\nwant %s", res.GetResult(), err, result)
			}
		}
		want(t, listed, `"$ref":"other.json"`)
		want(t, g.call("mcp.m.unsound", `{"a":1}`), `"arguments":{"a":1}`)
		want(t, g.call("mcp.m.unsound", `[7]`), "InvalidArgument: ", "takes a JSON object")
		want(t, g.call("system.ListProcesses", `{"pattern":"mcp.m.fancy"}`), `"read_only":true`)
		want(t, g.call("system.ListProcesses", `{"pattern":"mcp.m.do"}`), `"mcp.m.do"`, "!read_only")
		want(t, g.call("mcp.m.resources.Read", `{"uri":"mock://a"}`), `{"contents":[{"uri":"mock://a","text":"A"}]}`)
		want(t, g.call("mcp.m.resources.Read", `{"uri":"mock://z"}`), "NotFound: ", "no such resource")
	})
}

func TestAForgottenSessionIsOpenedAgain(t *testing.T) {
	t.Parallel()
	var always atomic.Bool
	k := startWeb(t, "json", func(w http.ResponseWriter, r *http.Request) bool {
		if always.Load() && r.ContentLength > 1000 {
			w.WriteHeader(http.StatusNotFound)
			return true
		}
		return false
	})
	g := start(t, "m", k.keys())
	g.text("m", "pid")
	k.sessions.Clear()
	want(t, g.call("mcp.m.do", `{"text":"again"}`), `"text":"again"`)
	if log := k.log(); strings.Count(log, `"initialize"`) != 2 || strings.Count(log, `"again"`) != 2 {
		t.Errorf("want two handshakes and one retry:\n%s", log)
	}
	always.Store(true)
	want(t, g.call("mcp.m.do", `{"text":"`+strings.Repeat("x", 1000)+`"}`), "Unavailable: ", "forgotten our session")
	g.untilStatus("m", `"restarts":3`)
}

func TestOneSilentServerHoldsUpNoList(t *testing.T) {
	t.Parallel()
	k, servers := startWeb(t, "", nil), []string{"sixth", program("mute")}
	for i := range 5 {
		servers = append(servers, fmt.Sprint("s", i), k.keys())
	}
	g := start(t, servers...)
	for i := range 5 {
		g.untilStatus(fmt.Sprint("s", i), "ready")
	}
	// The sixth is still on its first attempt, so nothing has waited for that to end.
	want(t, g.tools(""), "s0__do", "s4__do", "!sixth")
	want(t, g.status("sixth"), `"state":"starting"`, "!last_error")
}

func TestEachHopHasItsOwnRevision(t *testing.T) {
	t.Parallel()
	modern := startWeb(t, "modern", nil)
	g := start(t, "ignores", program("ignores"), "rejects", program(""), "dies", program("dies"), "slow", program("slow"),
		"web", startWeb(t, "", nil).keys(), "modern", modern.keys(), "slowmodern", program("slow modern"))
	for _, server := range []string{"ignores", "rejects", "dies", "slow", "web"} {
		want(t, g.call("mcp."+server+".do", `{}`), `"method":"tools/call"`, "!_meta")
		want(t, g.status(server), `"revision":"2025-03-26"`, `"software":"mock 1"`, "!last_error")
	}
	for _, server := range []string{"modern", "slowmodern"} {
		want(t, g.call("mcp."+server+".regional", `{"region":"north"}`), `"io.modelcontextprotocol/protocolVersion":"2026-07-28"`)
		want(t, g.status(server), `"revision":"2026-07-28"`, `"software":"mock 2"`)
	}
	want(t, modern.log(), "Mcp-Name:[regional]", "Mcp-Param-Region:[north]", "!initialize")
}

func TestOAuthDiscoveryIsNotFound(t *testing.T) {
	t.Parallel()
	g := start(t)
	for _, path := range []string{"oauth-protected-resource", "oauth-protected-resource/mcp", "oauth-authorization-server", "openid-configuration"} {
		res, err := http.Get(g.HTTPURL + "/.well-known/" + path)
		if err != nil {
			t.Fatal(err)
		}
		if res.Body.Close(); res.StatusCode != http.StatusNotFound {
			t.Errorf("%s: %s", path, res.Status)
		}
	}
}
