package examples

import "testing"

func TestHelloFollowsItsReadme(t *testing.T) {
	t.Parallel()
	app := copyExample(t, "hello", "hello", unchanged)
	app.sh("yaogate check", 0, checksClean)
	app.follow(shellBlocks(t, "hello/README.md", 1)[0])
}
