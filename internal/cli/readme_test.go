package cli_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// followReadme serves a copy of the README's example. It returns the README's
// code blocks by heading, changed only in their ports and to skip the build.
func followReadme(t *testing.T) (terminal, map[string]string) {
	term, root := newTerminal(t, nil), terminal{t: t, dir: "../.."}
	readme := root.read("README.md")
	if !strings.Contains(readme, "\ngo run . serve examples/hello\n") {
		t.Fatal("the README no longer starts the gateway as this test does")
	}
	for _, name := range []string{"examples/hello/app.yao", "examples/hello/scripts/hello.ts"} {
		term.write(name, root.read(name))
	}
	term.link(servertest.Binary(t), "yaogate")
	srv := term.serve("examples/hello")
	readme = strings.NewReplacer("127.0.0.1:9099", srv.grpcAddr(), "127.0.0.1:5099", srv.find(`HTTP +http://(\S+)`),
		"go build -o yaogate .\n", "").Replace(readme)

	blocks := map[string]string{}
	for _, m := range regexp.MustCompile("(?ms)^#+ ([^\n]+)\n[^#]*?^```\\w+\n(.*?)^```").FindAllStringSubmatch(readme, -1) {
		blocks[m[1]] = m[2]
	}
	return term, blocks
}

func (term terminal) link(target, name string) {
	term.t.Helper()
	if err := os.Symlink(target, filepath.Join(term.dir, name)); err != nil {
		term.t.Fatal(err)
	}
}

func TestReadmeCommands(t *testing.T) {
	t.Parallel()
	servertest.Need(t, "curl", "install it with your package manager")
	servertest.Need(t, "grpcurl", "run make .tools/bin/grpcurl, and add .tools/bin to PATH")
	term, blocks := followReadme(t)
	rest := term.exec("sh", "-ec", blocks["First calls"]+blocks["gRPC"]+blocks["Heartbeats"]).ends(0)

	data := func(json string) string { return `"data": "` + base64.StdEncoding.EncodeToString([]byte(json)) + `"` }
	for _, want := range []string{
		`"Hello, Ada!"`, `"Hello, Ada!"`, data(`"Hello, Ada!"`), data("1"), data("2"), data("3"), `"done": true`,
		`"action": "ok"`, `"action": "shutdown"`,
	} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %s in the rest of the output:\n%s", want, rest)
		}
		rest = after
	}
}

func TestReadmeMCPClient(t *testing.T) {
	t.Parallel()
	servertest.Need(t, "node", "install Node 20 or later")
	packages, _ := filepath.Abs("../../interop/node_modules")
	if _, err := os.Stat(packages); err != nil && os.Getenv("CI") != "true" {
		t.Skip("the MCP SDK is missing: run make npm-packages")
	}
	term, blocks := followReadme(t)
	term.link(packages, "node_modules")
	term.write("add.mjs", blocks["MCP"])
	term.with("TOKEN="+strings.TrimSpace(term.read("examples/hello/.yaogate/admin.token"))).
		exec("node", "add.mjs").ends(0, "hello__Add", `{"sum":3}`)
}
