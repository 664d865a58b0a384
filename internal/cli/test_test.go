package cli_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestAppTests(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{
		"scripts/rate.ts": `
			export function Get(code) { return code === "EUR" ? 1 : 2 }
			export function Price(n) { return n * Process("scripts.rate.Get", "USD") }
			export async function Remote() { return (await (await fetch("https://rates.invalid/usd")).json()).rate }`,
		"scripts/good_test.ts": `import { Price, Remote } from "./rate"
			function helper() { throw new Error("not a test") }
			export function TestAssertions(t) {
				t.assert(1); t.assert.Equal({ a: [1, new Date(1)], b: new Set([1]) }, { b: new Set([1]), a: [1, new Date(1)] })
				t.assert.NotEqual([1], { 0: 1 }); t.assert.NotEqual({ a: undefined }, { b: undefined }); t.assert.Contains([{ a: 1 }], { a: 1 })
				t.assert.Equal(t.assert.Throws(() => Process("nope")).code, 404)
			}
			export async function TestMockAtAnyDepth(t) {
				let calls = 0
				t.mock("scripts.rate.Get", (code) => (calls++, 10 * Process("scripts.rate.Get", code)))
				t.assert.Equal([Price(1), Process("scripts.rate.Price", 2)], [20, 40])
				t.assert.Equal(await Promise.all([1, 2, 3].map((n) => Process.async("scripts.rate.Price", n))), [20, 40, 60])
				t.assert.Equal(calls, 5)
			}
			export function TestMocksEnd(t) { t.assert.Equal(Price(1), 2) }
			export async function TestMockFetch(t) {
				t.mock("http.Fetch", async ({ url }) => ({ status: 200, body: JSON.stringify({ rate: url.length }) }))
				t.assert.Equal([await Remote(), Process("scripts.rate.Remote")], [25, 25])
			}
			export async function TestMockThrowsAndFillsGaps(t) {
				t.mock("models.pet.Find", () => { throw new Exception("gone", 410) })
				t.assert.Equal((await t.assert.Throws(() => Process.async("models.pet.Find"))).code, 410)
			}
			export function TestDataIsThrownAway(t) { t.assert.False(new FS().Exists("a.txt")); new FS().WriteFile("a.txt", "x") }
			export function TestSkips(t) { t.skip("later") }`,
		"scripts/bad_test.js": "function TestBadValue(t) {\n  t.assert.Equal({ a: 1 }, { a: 2 }, 'the cart')\n}\n" +
			"function TestBadCatch(t) { try { t.fail('hidden') } catch {} }\n" +
			"function TestBadMockName(t) { t.mock('scripts.rate.Gett', () => 1) }\n" +
			"async function TestBadNoThrow(t) { await t.assert.Throws(async () => 1) }",
	})
	for range 2 {
		term.yaogate("test", "--run", "^Test[^B]").ends(0, "skip  scripts/good_test.ts TestSkips", "6 passed, 0 failed, 1 skipped")
	}
	term.yaogate("test").ends(1, `the cart: got {"a":1}, want {"a":2} (scripts/bad_test.js:2:`, "hidden",
		"did you mean scripts.rate.Get?", "nothing was thrown (scripts/bad_test.js:6:", "6 passed, 4 failed")
	term.yaogate("test", "--run", "Nothing").ends(1, "no test ran")
	if term.has(".yaogate") || term.has("data") {
		t.Error("the tests left state behind")
	}
	term.yaogate("run", "tests.scripts.good_test.TestSkips").ends(1, "NotFound")
	term.write("scripts/good_test.ts", "\nfunction (")
	term.yaogate("test", "--run", "Nothing").ends(1, "scripts/good_test.ts:2:", "1 failed")
}

func TestTypes(t *testing.T) {
	t.Parallel()
	tsc, _ := filepath.Abs("../../.ci/node_modules/.bin/tsc")
	servertest.Need(t, tsc, "run make npm-packages")
	term := newTerminal(t, nil)
	term.yaogate("init").ends(0)
	term.yaogate("test").ends(0, "2 passed")
	term.write("scripts/use.ts", `export async function Use(name: string) {
		const greeting: string = Process("scripts.hello.Greet", "Ada")
		const counted: number[] = await Process.async("scripts.hello.Count")
		for await (const n of Process.stream("scripts.hello.Count", 2)) counted.push(n)
		const digest: string = Process("crypto.Hash", "MD5", greeting)
		const scopes: string[] = Process("system.Info").scopes
		Process(name, 1, 2).anything
		Process("scripts.hello.Gret") // wrong
		Process("scripts.hello.Add", { a: 1 }) // wrong
		Process("shell.Run", { comand: "ls" }) // wrong
		Process("crypto.Hash", "MD5") // wrong
		const sum: string = Process("mcp.hello.Add", { a: 1, b: 2 }).sum // wrong
		Process("tokens.List") // wrong
		await new Promise((resolve) => setTimeout(resolve, 1))
		return [digest, scopes, sum, new URL("http://a/").host, new Exception("x", 400).code, (await fetch("u")).ok]
	}`)
	term.write("scripts/yao.ts", `import { Process as P, FS } from "@yao/runtime"
		import * as yao from "@yao/runtime"
		export const F = (fs: FS = new yao.FS()): string => P("system.Info").subject + fs.ReadFile("/a")`)
	if out := term.yaogate("types").ends(0, "yaogate.d.ts"); strings.Contains(out, "ES2023") {
		t.Errorf("advice for a tsconfig.json that needs none: %s", out)
	}
	cmd := exec.CommandContext(t.Context(), tsc, "--noEmit", "--pretty", "false")
	cmd.Dir = term.dir
	out, _ := cmd.CombinedOutput()
	got := strings.Join(regexp.MustCompile(`(?m)^\S+\(\d+`).FindAllString(string(out), -1), " ")
	if want := "scripts/use.ts(8 scripts/use.ts(9 scripts/use.ts(10 scripts/use.ts(11 scripts/use.ts(12 scripts/use.ts(13"; got != want {
		t.Errorf("tsc should refuse just the wrong lines:\n%s", out)
	}
	term.write("tsconfig.json", `{"compilerOptions": {"lib": ["ES2020"]}}`)
	term.yaogate("types").ends(0, `"lib": ["ES2023"]`)
}

func TestCommandsFindTheAppAbove(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{"app.yao": "{}", "scripts/demo.ts": demoScript})
	term.dir = filepath.Join(term.dir, "scripts")
	term.yaogate("run", "scripts.demo.Echo", "{}").ends(0, "start it with ::")
	if term.has(".yaogate") {
		t.Error("a state folder was made inside the app")
	}
	newTerminal(t, nil).yaogate("check").ends(0, "has no app")
}
