package scripts_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

func becomes(t *testing.T, srv *servertest.Server, name, want string) {
	t.Helper()
	servertest.Eventually(t, name+" gives "+want, func() bool {
		got, err := srv.Run(t, srv.Admin, name, "")
		return got == want || status.Code(err).String() == want
	})
}

func TestBrokenScriptsSayWhereAndSpareTheRest(t *testing.T) {
	broken := map[string][2]string{
		"syntax":  {"export function F() {\n  return (\n}", "scripts/syntax.ts:3:1: Unexpected"},
		"import":  {"\nimport x from 'absent'\nexport const F = () => x", `scripts/import.ts:2:15: Could not resolve "absent"`},
		"throws":  {"export function F() {}\nthrow new Error('top')", "scripts/throws.ts:2:7: Error: top"},
		"regexp":  {"export function F() {\n  return /[z-a]/\n}", "scripts/regexp.ts:2:"},
		"await":   {"export function F() {}\nawait 1", "scripts/await.ts:2:1: await is not supported"},
		"timeout": {"export function F() {}\n\nF.timeout = 5", `scripts/timeout.ts:3:1: F.timeout must be a duration`},
		"schema":  {"export function F() {}\nF.tool = { input: { required: 1 } }", "scripts/schema.ts:2:1: F.tool"},
		"array":   {"export function F() {}\nF.tool = { input: { type: 'array' } }", `type "object"`},
		"file":    {"export function F() {}\nF.tool = { input: { $ref: 'file:///dev/null' } }", "scripts/file.ts:2:1: F.tool"},
		"key":     {"export function F() {}\nF.tool = { inputSchema: {} }", `unknown key "inputSchema"`},
		"calls":   {"const v = Process('system.Info').version\nexport function F() {}\nF.tool = {}", "move the call into a function"},
	}
	f := files{
		"scripts/good.ts": "const v = Process('system.Info').subject\nexport function F() { return v }",
		"scripts/a.b.ts":  "function F() {}", "scripts/a_b.ts": "function F() {}",
		"scripts/x/y.ts": "function F() {}\nF.tool = {}", "scripts/x_y.ts": "function G() {}\nG.tool = {}",
	}
	for name, row := range broken {
		f["scripts/"+name+".ts"] = row[0]
	}
	srv := start(t, f)
	expect(t, srv, "scripts.good.F", "", codes.OK, `"admin"`)
	for name, row := range broken {
		expect(t, srv, "scripts."+name+".F", "", codes.FailedPrecondition, row[1])
	}
	for _, want := range []string{"scripts/syntax.ts:3:1", "id a_b collides", "MCP server x_y collides"} {
		if strings.Count(srv.Log(), want) != 1 {
			t.Errorf("the log should say %q once", want)
		}
	}
	if _, err := srv.Run(t, srv.Token(t, "grpc:llm"), "scripts.syntax.F", ""); status.Code(err) != codes.NotFound {
		t.Errorf("a token with no right to scripts was told %v", err)
	}
}

func TestHotReload(t *testing.T) {
	version := func(n int) string {
		return fmt.Sprintf("import { tail } from '../lib/tail'\nexport async function F() { await new Promise((r) => setTimeout(r, 5)); return %d + tail }", n)
	}
	srv := start(t, files{"scripts/v.ts": version(0), "lib/tail.ts": "export const tail = 0"})
	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	defer callers.Wait()
	defer stop()
	for range 4 {
		callers.Go(func() {
			for ctx.Err() == nil {
				if _, err := srv.Run(t, srv.Admin, "scripts.v.F", ""); err != nil {
					t.Errorf("a reload dropped a call: %v", err)
					return
				}
			}
		})
	}
	for n := 1; n <= 3; n++ {
		srv.Write(t, "scripts/v.ts", version(n))
		becomes(t, srv, "scripts.v.F", fmt.Sprint(n))
	}
	srv.Write(t, "lib/tail.ts", "export const tail = 10")
	becomes(t, srv, "scripts.v.F", "13")

	for file, edit := range map[string][2]string{
		"scripts/v.ts": {"export function F() {}\nthrow 'oops'", "scripts/v.ts:2:"},
		"app.yao":      {"{\n\n  broken", "app.yao:3:"},
	} {
		srv.Write(t, file, edit[0])
		servertest.Eventually(t, "the fault is logged", func() bool { return strings.Contains(srv.Log(), edit[1]) })
		expect(t, srv, "scripts.v.F", "", codes.OK, "13")
	}
	srv.Write(t, "scripts/v.ts", version(4))
	becomes(t, srv, "scripts.v.F", "14")

	srv.Write(t, "scripts/new/deep/n.ts", "import { n } from './_n'\nexport const F = () => n")
	becomes(t, srv, "scripts.new.deep.n.F", "FailedPrecondition")
	srv.Write(t, "scripts/new/deep/_n.ts", "export const n = 5")
	becomes(t, srv, "scripts.new.deep.n.F", "5")
	if err := os.RemoveAll(filepath.Join(srv.Dir, "scripts/new")); err != nil {
		t.Fatal(err)
	}
	becomes(t, srv, "scripts.new.deep.n.F", "NotFound")
}
