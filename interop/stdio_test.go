package interop

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestStdioBridge(t *testing.T) {
	t.Parallel()
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "@modelcontextprotocol/sdk")
	binary := servertest.Binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, node, "stdio.test.js")
	cmd.Env = append(os.Environ(), "GATEWAY_BINARY="+binary, "GATEWAY_APP="+t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
