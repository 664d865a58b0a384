package examples

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// TestReadmeAndTour types the commands of both pages as they are written. It
// leaves out the two that install: make check-install runs the first, and the
// MCP SDK is the one in interop.
func TestReadmeAndTour(t *testing.T) {
	t.Parallel()
	home := newHome(t)
	readme := shellBlocks(t, "../README.md", 2)
	install, start, _ := strings.Cut(readme[0], "\n")
	if !strings.HasPrefix(install, "go install . ") {
		t.Fatalf("the README installs with %q, which make check-install does not try", install)
	}
	gateway := home.start(start, "2 passed")

	packages, err := filepath.Abs("../interop/node_modules")
	check(t, err)
	check(t, os.Symlink(packages, filepath.Join(home.dir, "my-app/node_modules")))
	home.write("my-app/add.mjs", gateway.local(groups("(?ms)^```js\n(.*?)^```", read(t, "../docs/tour.md"))[0]))

	tour := shellBlocks(t, "../docs/tour.md", 7)
	for i, block := range append(readme[1:], tour...) {
		t.Run("", func(t *testing.T) {
			for command, program := range map[string]string{"\ncurl ": "curl", "grpcurl ": "grpcurl", " node ": "node", "sandbox run": "bwrap"} {
				if !strings.Contains(block, command) {
					continue
				}
				if program == "bwrap" && runtime.GOOS != "linux" {
					t.Skip("sandboxes need Linux")
				}
				servertest.Need(t, program, "install it as .ci/run does")
			}
			if rest, found := strings.CutPrefix(block, "npm install @modelcontextprotocol/sdk\n"); found {
				if _, err := os.Stat(packages); err != nil && os.Getenv("CI") != "true" {
					t.Skip("the MCP SDK is missing: run make npm-packages")
				}
				block = rest
			}
			if i > 1 {
				block = tour[0] + block // which enters the app and sets TOKEN
			}
			appCopy{t, home.dir, home.env}.follow(gateway.local(block))
		})
	}
}
