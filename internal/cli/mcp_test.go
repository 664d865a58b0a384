package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

const regionTool = `
export function Where({ region }) { return "in " + region }
Where.tool = { description: "Say where.", input: { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } } }
`

// A desktop is a client of the newer era that has started the bridge.
type desktop struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr *output
}

func (term terminal) desktop(args ...string) desktop {
	d := desktop{t: term.t, stdout: &output{}, stderr: &output{}}
	d.cmd = exec.CommandContext(term.t.Context(), servertest.Binary(term.t), append([]string{"mcp", "stdio"}, args...)...)
	d.cmd.Dir, d.cmd.Env, d.cmd.Stdout, d.cmd.Stderr = term.dir, term.env, d.stdout, d.stderr
	d.stdin, _ = d.cmd.StdinPipe()
	if err := d.cmd.Start(); err != nil {
		term.t.Fatal(err)
	}
	term.t.Cleanup(func() {
		if _ = d.cmd.Wait(); term.t.Failed() {
			term.t.Logf("the bridge wrote\n%s%s", d.stdout, d.stderr)
		}
	})
	return d
}

// ask sends a request, and waits for want. params ends in a comma, or is empty.
func (d desktop) ask(id int, method, params, want string) {
	d.t.Helper()
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	fmt.Fprintf(d.stdin, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":{%s%s}}`+"\r\n", id, method, params, meta)
	d.await(want)
}

func (d desktop) await(want string) {
	d.t.Helper()
	servertest.Eventually(d.t, "the bridge writes "+want, func() bool { return strings.Contains(d.stdout.String(), want) })
}

func (d desktop) leave() {
	d.t.Helper()
	d.stdin.Close()
	if err := d.cmd.Wait(); err != nil {
		d.t.Error(err)
	}
	for line := range strings.Lines(d.stdout.String()) {
		if !json.Valid([]byte(line)) || !strings.Contains(line, `"jsonrpc":"2.0"`) {
			d.t.Errorf("not protocol: %s", line)
		}
	}
}

func TestMCPStdioServesTheAppUntilAGatewayDoes(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{"scripts/geo.ts": regionTool})
	d := term.desktop("--server", "geo")
	d.ask(1, "subscriptions/listen", `"notifications":{"toolsListChanged":true},`, "subscriptions/acknowledged")
	d.ask(2, "tools/call", `"name":"Where","arguments":{"region":"Zürich"},`, "in Zürich")
	fmt.Fprintln(d.stdin, "{not json")
	d.await(`"code":-32700`)

	gateway := term.serve()
	d.await("notifications/tools/list_changed")
	d.ask(3, "tools/call", `"name":"Where","arguments":{"region":"Oslo"},`, "in Oslo")
	gateway.signal(syscall.SIGKILL)
	<-gateway.ended
	d.ask(4, "tools/call", `"name":"Where","arguments":{"region":"Lima"},`, "in Lima")
	term.yaogate("token", "list").ends(0, "desktop")
	d.leave()
	if n := strings.Count(d.stdout.String(), "acknowledged"); n != 1 {
		t.Errorf("one subscription was acknowledged %d times", n)
	}
	if list := term.yaogate("token", "list").ends(0); strings.Contains(list, "desktop") {
		t.Errorf("the bridge left its token:\n%s", list)
	}
}

func TestMCPStdioIsNeverAdmin(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	url := term.serve().find(`MCP +(\S+)`)
	d := term.desktop("--mode", "code")
	d.ask(1, "tools/call", `"name":"code__Run","arguments":{"source":"Process('scripts.demo.Echo')"},`, "and has grpc:mcp")
	d.leave()
	d = term.with("YAO_TOKEN=ygt_wrong").desktop("--url", url)
	d.ask(1, "tools/list", "", "HTTP 401")
	d.leave()
	term.yaogate("mcp", "stdio", "--url", url).ends(1, "YAO_TOKEN")
	term.yaogate("mcp", "stdio", "--mode", "cod").ends(1, "--mode code")
}

func TestMCPConfig(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	if err := json.Unmarshal([]byte(term.yaogate("mcp", "config", "cursor", "--mode", "code", "--state", "my state").ends(0)), &config); err != nil {
		t.Fatal(err)
	}
	got := config.MCPServers["yaogate"]
	if len(got.Args) != 8 || !filepath.IsAbs(got.Command) || !filepath.IsAbs(got.Args[3]) || !filepath.IsAbs(got.Args[5]) || got.Args[7] != "code" {
		t.Errorf("got %v", got)
	}
	all := term.with("YAO_TOKEN=ygt_mine").yaogate("mcp", "config", "--url", "https://gate.example.com/mcp").
		ends(0, "claude_desktop_config.json", "claude mcp add yaogate --env", `"servers"`, "[mcp_servers.yaogate]", `"https://gate.example.com"`)
	if strings.Contains(all, "ygt_") {
		t.Errorf("a token in\n%s", all)
	}
	term.yaogate("mcp", "config", "notepad").ends(2, "claude-desktop")
}
