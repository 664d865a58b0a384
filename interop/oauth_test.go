package interop

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestMain(m *testing.M) { consoletest.Main(m) }

func TestTypeScriptSDKSignsIn(t *testing.T) {
	t.Parallel()
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "@modelcontextprotocol/sdk")
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/shop/cart.ts": cart}, Settings: map[string]string{"oauth": "on"}})
	page := consoletest.Blank(t, srv)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var problems strings.Builder
	cmd := exec.CommandContext(ctx, node, "oauth.test.js")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GATEWAY_URL="+srv.HTTPURL), &problems
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	link, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		page.Go(strings.TrimSpace(link))
		page.Fill("[name=link]", consoletest.Link(t, srv))
		page.Click("Sign in")
		page.See("<b>Editor</b>", "A program on this computer", "grpc:mcp")
		page.Shots("consent")
		page.Fill("[name=subject]", "ada")
		page.Click("Allow")
	}
	if err := cmd.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &problems)
	}
	if list := srv.MustRun(t, "tokens.List", `{"subject":"ada"}`); !strings.Contains(list, `"scopes":["grpc:mcp"]`) {
		t.Errorf("ada has %s", list)
	}
}
