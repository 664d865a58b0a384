package examples

import (
	"bufio"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestBrowserFollowsItsReadme(t *testing.T) {
	t.Parallel()
	servertest.Need(t, "chromium", "apt install chromium")
	servertest.Need(t, "python3", "install it with your package manager")
	app := copyExample(t, "browser", "browser", func(name, text string) (string, string) {
		// A loaded machine needs longer than the default budget gives.
		return name, strings.Replace(text, `"expose"`, `"browser": {"budget": {"max_action_timeout_ms": 60000, "max_navigation_timeout_ms": 60000}}, "expose"`, 1)
	})
	blocks := shellBlocks(t, "browser/README.md", 2)
	portal := app.command("exec " + strings.TrimSpace(blocks[0]) + " 0")
	stdout, err := portal.StdoutPipe()
	check(t, err)
	check(t, portal.Start())
	t.Cleanup(func() { _ = portal.Wait() }) // the test's context has ended, which stops it
	url, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	url = strings.TrimSpace(url)
	app.env = append(app.env, "PORTAL_URL="+url)

	script := strings.ReplaceAll(blocks[1], "http://127.0.0.1:8099", url)
	app.sh("yaogate check", 0, checksClean)
	app.follow(script)
	app.sh(strings.Replace(script, "correct-horse", "wrong-horse", 1), 1, "the portal refused the password")
}
