package cli_test

import "testing"

func TestConsole(t *testing.T) {
	t.Parallel()
	term := newDemo(t)
	term.yaogate("console").ends(1, "yaogate serve", "--dir")
	if term.has(".yaogate") {
		t.Error("it made a state folder")
	}
	site := term.serve().find(`HTTP +(\S+)`)
	term.yaogate("console").ends(0, site+"/console/#code=")
}
