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
		"assign":  {"export function F() {}\nif (Process('system.Info')) Object.assign(F, { tool: {} })", "was not set at load"},
		"common":  {"function F() {}\nmodule.exports = { F }", "not CommonJS"},
		"calls":   {"const v = Process('system.Info').version\nexport function F() {}\nF.tool = {}", "move the call into a function"},
	}
	f := files{
		"scripts/good.ts": "const v = Process('system.Info').subject\nexport function F() { return v }",
		"scripts/a.b.ts":  "function F() {}", "scripts/a_b.ts": "function F() {}",
		"scripts/x/y.ts": "function F() {}\nF.tool = {}", "scripts/x_y.ts": "function G() {}\nG.tool = {}",
	}
	f["scripts/doubts.ts"] = "export function A() {}\nA.tools = {}\nfunction _b() {}\n_b.tool = {}"
	for name, row := range broken {
		f["scripts/"+name+".ts"] = row[0]
	}
	srv := start(t, f)
	expect(t, srv, "scripts.good.F", "", codes.OK, `"admin"`)
	for name, row := range broken {
		expect(t, srv, "scripts."+name+".F", "", codes.FailedPrecondition, row[1])
	}
	for _, want := range []string{"scripts/syntax.ts:3:1", "id a_b collides", "MCP server x_y collides", "doubts.ts:2:1: A.tools means nothing", "doubts.ts:4:1: _b.tool offers nothing"} {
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

	srv.Write(t, "scripts/v1.2/deep/n.ts", "import { n } from '../../../later/lib/n'\nexport const F = () => n")
	becomes(t, srv, "scripts.v1_2.deep.n.F", "FailedPrecondition")
	srv.Write(t, "later/lib/n.ts", "export const n = 5")
	becomes(t, srv, "scripts.v1_2.deep.n.F", "5")
	srv.Write(t, "scripts/v1.2/deep/n.ts", "")
	becomes(t, srv, "scripts.v1_2.deep.n.F", "NotFound")
	srv.Write(t, "scripts/v1.2/m.ts", "export const F = () => 6")
	becomes(t, srv, "scripts.v1_2.m.F", "6")
	if err := os.RemoveAll(filepath.Join(srv.Dir, "scripts/v1.2")); err != nil {
		t.Fatal(err)
	}
	becomes(t, srv, "scripts.v1_2.m.F", "NotFound")

	srv.Write(t, "app.yao", `{"server": {"max_message": "1MiB"}}`)
	servertest.Eventually(t, "the log asks for a restart", func() bool { return strings.Contains(srv.Log(), "restart the gateway to apply max-message") })
}

func TestImports(t *testing.T) {
	srv := start(t, files{
		"tsconfig.json": "\ufeff{ // comment\r\n\"compilerOptions\": {\"paths\": {\"@scripts/*\": [\"./scripts/*\"],}}}",
		"scripts/a.ts": `import { Process,
				Exception as _E } from "@yao/runtime"
			import type { X } from '@gou/types';
			import { log } from "./types/yao"
			import { twice as double, ping } from "./b.ts"
			import * as b from "@scripts/b"
			import esm, { named } from "esm"
			import cjs from "cjs"
			import data from "../data.json"
			export const pong = () => "pong"
			export function F() { return [double(1), b.twice(2), ping(), esm, named, cjs.n, data.n, typeof log.Info, Process("system.Info").subject] }
			export function Line() { throw new Error("here") }`,
		"scripts/b.ts": "import { pong } from './a'\nexport const twice = (n) => 2 * n\nexport const ping = () => pong()",
		"scripts/c.js": `const cjs = require("cjs"); function F() { loose = cjs.n; return loose }`,
		"scripts/d.ts": `import { Process as P, // not X as Y
				type T as U, log as log } from "@yao/runtime"
			import * as yao from "@yao/runtime"; const two = 2
			import * as http from "@yao/http"
			export function F() { return [P("system.Info").subject, new yao.Exception("x", 400).code, typeof http.Get, typeof log.Info, two] }
			export function Line() { throw new Error("here") }`,
		"scripts/e.js":                  `import { Process as P } from "@yao/runtime"; function F() { loose = P("system.Info"); return loose.subject }`,
		"scripts/e.test.ts":             `export function F() {}`,
		"data.json":                     `{"n": 8}`,
		"node_modules/esm/package.json": `{"exports": {".": {"import": "./i.mjs"}}}`,
		"node_modules/esm/i.mjs":        `export default 5; export const named = 6`,
		"node_modules/cjs/index.js":     `exports.n = process.env.NODE_ENV ? 7 : 0`,
	})
	expect(t, srv, "scripts.a.F", "", codes.OK, `[2,4,"pong",5,6,7,8,"function","admin"]`)
	expect(t, srv, "scripts.a.Line", "", codes.Internal, "scripts/a.ts:12:")
	expect(t, srv, "scripts.c.F", "", codes.OK, `7`)
	expect(t, srv, "scripts.d.F", "", codes.OK, `["admin",400,"function","function",2]`)
	expect(t, srv, "scripts.d.Line", "", codes.Internal, "scripts/d.ts:6:")
	expect(t, srv, "scripts.e.F", "", codes.OK, `"admin"`)
	expect(t, srv, "scripts.e_test.F", "", codes.NotFound, "no process")
}

// Each version of a script has its own warm runtime, so its count shows whether it was replaced.
func TestAnEditReplacesOnlyWhatImportsIt(t *testing.T) {
	const counter = "export const reuse = true\nlet n = 0\nexport const Count = () => ++n\n"
	srv := start(t, files{
		"scripts/user.ts": counter + "export { V } from '../lib/v'", "scripts/other.ts": counter, "lib/v.ts": "export const V = () => 1",
	})
	expect(t, srv, "scripts.user.Count", "", codes.OK, "1")
	expect(t, srv, "scripts.other.Count", "", codes.OK, "1")
	srv.Write(t, "lib/v.ts", "export const V = () => 2")
	becomes(t, srv, "scripts.user.V", "2")
	expect(t, srv, "scripts.user.Count", "", codes.OK, "1")
	expect(t, srv, "scripts.other.Count", "", codes.OK, "2")
}

func TestAfterLoad(t *testing.T) {
	const hook = `export function After(how) { console.info("after", how.action, how.reload); throw new Error("hook broke") }
		export const F = () => `
	srv := start(t, files{"app.yao": `{"afterLoad": "scripts.a.After"}`, "scripts/a.ts": hook + "1"})
	if log := srv.Log(); !strings.Contains(log, "after start false") || !strings.Contains(log, "afterLoad failed") {
		t.Error("the hook did not run before the gateway served")
	}
	srv.Write(t, "unrelated.json", "{}")
	srv.Write(t, "scripts/a.ts", hook+"2")
	becomes(t, srv, "scripts.a.F", "2")
	servertest.Eventually(t, "the hook runs again", func() bool { return strings.Count(srv.Log(), "after reload true") == 1 })
}

func TestAbsentPartsOfYaoAreNotTakenForTypos(t *testing.T) {
	srv := start(t, files{"scripts/a.js": `function R() { Require("a") } function S() { Studio("a.b") }`})
	for _, name := range []string{"utils.pwd.Verify", "utils.map.Get", "utils.url.ParseURL", "utils.arr.Pluck", "ssl.Sign", "yao.utils.Captcha", "scripts.a.R", "scripts.a.S"} {
		expect(t, srv, name, "", codes.Unimplemented, "is not supported")
	}
	expect(t, srv, "utils.jwt.Verfy", "", codes.NotFound, "did you mean utils.jwt.Verify")
}
