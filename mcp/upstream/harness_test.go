package upstream_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// program returns the keys that declare a stdio mock. env is further members of env.
func program(quirks string, env ...string) string {
	self, _ := os.Executable()
	return fmt.Sprintf(`"command": %q, "env": {%s}`, self, strings.Join(append(env, fmt.Sprintf(`"MOCK": %q`, quirks)), ","))
}

func (k *webMock) keys() string { return fmt.Sprintf(`"url": %q`, k.URL) }

// list returns an mcp.json, given each server's name and keys.
func list(pairs ...string) string {
	var entries []string
	for i := 0; i < len(pairs); i += 2 {
		entries = append(entries, fmt.Sprintf("%q: {%s}", pairs[i], pairs[i+1]))
	}
	return "{\"mcpServers\": {\n" + strings.Join(entries, ",\n") + "\n}}"
}

type gateway struct {
	*servertest.Server
	t *testing.T
}

func start(t *testing.T, pairs ...string) gateway {
	return startWith(t, servertest.Config{Files: map[string]string{"mcp.json": list(pairs...)}})
}

func startWith(t *testing.T, cfg servertest.Config) gateway {
	return gateway{servertest.Start(t, cfg), t}
}

// everywhere runs test against the server m on each transport and in each era.
func everywhere(t *testing.T, test func(t *testing.T, kind, keys string)) {
	t.Parallel()
	for _, kind := range []string{"stdio", "stdio modern", "http", "http modern", "sse"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			if strings.HasPrefix(kind, "stdio") {
				test(t, kind, program(kind))
			} else {
				test(t, kind, startWeb(t, kind, nil).keys())
			}
		})
	}
}

// as returns a call's result, or its code and message.
func (g gateway) as(token, name, args string) string {
	out, err := g.Run(g.t, token, name, args)
	if st := status.Convert(err); err != nil {
		return fmt.Sprintf("%v: %s", st.Code(), st.Message())
	}
	return out
}

func (g gateway) call(name, args string) string { return g.as(g.Admin, name, args) }

// text returns the text of what a mock's tool did.
func (g gateway) text(server, op string) string {
	g.t.Helper()
	var result struct{ Content []struct{ Text string } }
	out := g.MustRun(g.t, "mcp."+server+".do", `{"op":"`+op+`"}`)
	if err := json.Unmarshal([]byte(out), &result); err != nil || len(result.Content) != 1 {
		g.t.Fatalf("%s gave %s", op, out)
	}
	return result.Content[0].Text
}

func (g gateway) tools(server string) string {
	g.t.Helper()
	res, err := g.Client.MCPListTools(servertest.Auth(g.t.Context(), g.Admin), &pb.MCPListRequest{SessionId: server})
	if err != nil {
		g.t.Fatal(err)
	}
	return string(res.GetTools())
}

func (g gateway) status(server string) string { return g.call("mcp.Status", `{"server":"`+server+`"}`) }

func (g gateway) until(what string, get func() string) {
	g.t.Helper()
	servertest.Eventually(g.t, "there is "+what, func() bool { return strings.Contains(get(), what) })
}

func (g gateway) untilStatus(server, what string) {
	g.t.Helper()
	g.until(what, func() string { return g.status(server) })
}

// want checks that got has each part, and none of those that start with !.
func want(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text, not := strings.CutPrefix(part, "!"); strings.Contains(got, text) == not {
			t.Errorf("want %s in: %.2000s", part, got)
		}
	}
}

func alive(t *testing.T, pid string) bool {
	n, err := strconv.Atoi(pid)
	if err != nil {
		t.Fatal(err)
	}
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	return syscall.Kill(n, 0) == nil && !strings.Contains(string(stat), ") Z ")
}
