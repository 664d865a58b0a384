// Package interop tests the gateway with stock clients and packages from npm.
package interop

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

const cart = `
export function Total({ items }) { return { total: items.reduce((sum, i) => sum + i.price, 0) } }
Total.tool = {
  description: "Add up a cart.",
  input: { type: "object", required: ["items"] },
  output: { type: "object", properties: { total: { type: "number" } }, required: ["total"] },
  annotations: { readOnlyHint: true },
}

export function Clear() {}
Clear.tool = { description: "Empty the cart.", input: { type: "object" } }

export function Hang() { return new Promise((resolve) => setTimeout(resolve, 20000)) }
Hang.tool = { description: "Take too long.", input: { type: "object" } }
`

const installHint = "install Node 20 or later, then run `npm ci` in interop"

// needPackage returns the folder of an installed npm package.
func needPackage(t *testing.T, name string) string {
	t.Helper()
	return needPath(t, filepath.Join("node_modules", name), installHint)
}

func needPath(t *testing.T, path, hint string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("%v: %s", err, hint)
		}
		t.Skipf("%v: %s", err, hint)
	}
	return path
}

func TestTypeScriptSDK(t *testing.T) {
	t.Parallel()
	node := servertest.Need(t, "node", installHint)
	needPackage(t, "@modelcontextprotocol/sdk")
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/shop/cart.ts": cart}})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, node, "mcp-sdk.test.js")
	cmd.Env = append(os.Environ(), "GATEWAY_URL="+srv.HTTPURL, "GATEWAY_TOKEN="+srv.Token(t, "grpc:mcp"), "GATEWAY_APP="+srv.Dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
