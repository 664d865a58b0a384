package interop

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

// stockServer returns the path of the program in one of the official servers' packages.
func stockServer(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(needPackage(t, "@modelcontextprotocol/server-"+name), "dist/index.js"))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStockServersAnswerTheSameThroughTheGateway(t *testing.T) {
	t.Parallel()
	for _, client := range []struct{ name, program, file, hint string }{
		{"TypeScript", "node", "stock-servers.test.js", installHint},
		{"Python", ".venv/bin/python", "stock_servers.py", "install Python 3.11 or later, then run `make interop/.venv`"},
	} {
		t.Run(client.name, func(t *testing.T) {
			t.Parallel()
			program := servertest.Need(t, client.program, client.hint)
			servertest.Need(t, "node", installHint)
			srv := servertest.Start(t, servertest.Config{Files: map[string]string{"files/dot.png": "\x89PNG\x00\xff"}})
			srv.Stop()
			srv.Write(t, "mcp.json", fmt.Sprintf(`{"mcpServers": {"everything": {"command": "node", "args": [%q]}, "files": {"command": "node", "args": [%q, %q]}}}`,
				stockServer(t, "everything"), stockServer(t, "filesystem"), filepath.Join(srv.Dir, "files")))
			srv.Restart(t)
			// This one is added once the handshake is over.
			servertest.Eventually(t, "all tools are listed", func() bool {
				return strings.Contains(srv.MustRun(t, "system.ListProcesses", `{"pattern":"mcp.everything.*"}`), "trigger-sampling-request")
			})

			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, program, client.file)
			cmd.Env = append(os.Environ(), "GATEWAY_URL="+srv.HTTPURL, "GATEWAY_TOKEN="+srv.Token(t, "process:mcp.everything.*", "process:mcp.files.*"), "GATEWAY_APP="+srv.Dir)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
		})
	}
}

// onLoopback makes a Node program that would listen everywhere listen on loopback alone.
const onLoopback = `data:text/javascript,import net from "node:net"; const listen = net.Server.prototype.listen;
	net.Server.prototype.listen = function (port, ready) { return listen.call(this, Number(port), "127.0.0.1", ready) }`

func TestStockServerOverHTTPOutlivesItsRestart(t *testing.T) {
	t.Parallel()
	for transport, path := range map[string]string{"streamableHttp": "/mcp", "sse": "/sse"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			node, program := servertest.Need(t, "node", installHint), stockServer(t, "everything")
			l, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			l.Close()
			srv := servertest.Start(t, servertest.Config{Files: map[string]string{"mcp.json": fmt.Sprintf(`{"servers": {"e": {"url": "http://%s%s"}}}`, l.Addr(), path)}})
			for range 2 {
				cmd := exec.CommandContext(t.Context(), node, "--import", onLoopback, program, transport)
				cmd.Env = []string{fmt.Sprint("PORT=", l.Addr().(*net.TCPAddr).Port)}
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				servertest.Eventually(t, "a call gets through", func() bool {
					out, _ := srv.Run(t, srv.Admin, "mcp.e.echo", `{"message":"hi"}`)
					return out == `{"content":[{"type":"text","text":"Echo: hi"}]}`
				})
				_, _ = cmd.Process.Kill(), cmd.Wait()
			}
		})
	}
}
