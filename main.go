// Command yaogate gives programs and AI agents named access to scripts, commands
// and tools. Run yaogate help to see how.
package main

import (
	"os"

	"github.com/yaogate/yaogate/internal/cli"
	"github.com/yaogate/yaogate/process/std"
	"github.com/yaogate/yaogate/sandbox/jail"
	"github.com/yaogate/yaogate/scripts"
)

func main() {
	jail.RunInitIfAsked()
	scripts.RunWorkerIfAsked()
	std.RunParserIfAsked()
	os.Exit(cli.Main())
}
