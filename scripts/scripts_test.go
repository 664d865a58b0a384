package scripts_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

type files = map[string]string

func start(t *testing.T, f files) *servertest.Server {
	t.Helper()
	t.Parallel()
	return servertest.Start(t, servertest.Config{Files: f})
}

// expect wants a result exactly, or an error whose message contains want.
func expect(t *testing.T, srv *servertest.Server, name, args string, code codes.Code, want string) {
	t.Helper()
	got, err := srv.Run(t, srv.Admin, name, args)
	st := status.Convert(err)
	if st.Code() != code || err == nil && got != want || err != nil && !strings.Contains(st.Message(), want) {
		t.Errorf("%s %.60s: got %v %.300s%s, want %v %s", name, args, st.Code(), got, st.Message(), code, want)
	}
}

func stream(t *testing.T, srv *servertest.Server, name string) (chunks []string, err error) {
	t.Helper()
	s, err := srv.Client.Stream(servertest.Auth(t.Context(), srv.Admin), &pb.RunRequest{Process: name})
	for err == nil {
		var chunk *pb.Chunk
		if chunk, err = s.Recv(); err == nil {
			chunks = append(chunks, string(chunk.GetData()))
		}
	}
	if errors.Is(err, io.EOF) {
		return chunks, nil
	}
	return chunks, err
}

// A row is the body of an async function, and how a call to it ends.
type row struct {
	body string
	code codes.Code
	want string
}

func runRows(t *testing.T, rows []row, f files) *servertest.Server {
	for i, r := range rows {
		f["scripts/rows.ts"] += fmt.Sprintf("export async function F%d() { %s }\n", i, r.body)
	}
	srv := start(t, f)
	for i, r := range rows {
		t.Run(fmt.Sprintf("%.40s", r.body), func(t *testing.T) { expect(t, srv, fmt.Sprint("scripts.rows.F", i), "", r.code, r.want) })
	}
	return srv
}

func TestBodies(t *testing.T) {
	tests := []row{
		{`return { async *[Symbol.asyncIterator]() { yield 1 } }`, codes.OK, `[1]`},
		{`return [(-1234567.5).toLocaleString(), (2).toLocaleString("en-US", { minimumFractionDigits: 2 })]`, codes.OK, `["-1,234,567.5","2.00"]`},
		{`(1).toLocaleString("de-DE")`, codes.Internal, `no Intl`},
		{`return`, codes.OK, `null`},
		{`return { z: 1, a: undefined, d: new Date(0), m: new Map() }`, codes.OK, `{"z":1,"d":"1970-01-01T00:00:00.000Z","m":{}}`},
		{`return new Uint8Array([0, 104, 105]).subarray(1)`, codes.OK, `"aGk="`},
		{`return 9007199254740993n`, codes.OK, `9007199254740993`},
		{`return { n: 1n }`, codes.Internal, `BigInt`},
		{`const o = {}; o.o = o; return o`, codes.Internal, `contains itself`},
		{`let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return a`, codes.Internal, `limit of 1000 levels`},
		{`return "x".repeat(33 << 20)`, codes.ResourceExhausted, `--max-message`},
		{`return { then: (ok) => setTimeout(ok, 1, 7) }`, codes.OK, `7`},

		{`const o = []; setTimeout(() => o.push("b"), 0); setTimeout(() => o.push("c"), 0); queueMicrotask(() => o.push("a"))
		  clearTimeout(setTimeout(() => o.push("no"), 0)); await new Promise((r) => setTimeout(r, 5)); return o`, codes.OK, `["a","b","c"]`},
		{`let n = 0; await new Promise((r) => { const i = setInterval(() => { if (++n === 3) { clearInterval(i); setTimeout(r, 10) } }, 1) }); return n`, codes.OK, `3`},
		{`setInterval(() => {}, 1); return 1`, codes.OK, `1`},
		{`for (;;) setTimeout(() => {}, 1e6)`, codes.ResourceExhausted, `100000 timers`},
		{`await new Promise(() => setTimeout(() => { throw new Error("late") }))`, codes.Internal, `Error: late`},
		{`Promise.reject(new Error("dropped")); return 1`, codes.Internal, `Error: dropped`},
		{`const p = Promise.reject(1); await new Promise((r) => setTimeout(r)); return p.catch(() => 2)`, codes.OK, `2`},
		{`await new Promise(() => {})`, codes.DeadlineExceeded, `never finish`},

		{`throw new Exception("bad", 400)`, codes.InvalidArgument, `bad`},
		{`throw new Exception("who", 401)`, codes.Unauthenticated, `who`},
		{`throw new Exception("no", 403)`, codes.PermissionDenied, `no`},
		{`throw new Exception("gone", 404)`, codes.NotFound, `gone`},
		{`throw new Exception("taken", 409)`, codes.AlreadyExists, `taken`},
		{`throw new Exception("slow", 429)`, codes.ResourceExhausted, `slow`},
		{`throw new Exception("down", 503)`, codes.Unavailable, `down`},
		{`throw new Exception("late", 504)`, codes.DeadlineExceeded, `late`},
		{`throw new Exception("fine", 200)`, codes.Internal, `fine`},
		{`const e = new Exception("m"); return [e instanceof Error, e.name, e.code]`, codes.OK, `[true,"Exception|500",500]`},
		{`throw "text"`, codes.Internal, `text`},
		{`throw { why: 1 }`, codes.Internal, `{"why":1}`},
		{`throw { toJSON() { throw 1 } }`, codes.Internal, `cannot be shown`},
		{`throw new Error("é".repeat(1e6))`, codes.Internal, `é (scripts/rows.ts:`},
		{`const f = () => f(); f()`, codes.Internal, `stack overflow`},

		{`return Process("scripts.lib.Echo", 1, undefined, { b: 1, a: 2 })`, codes.OK, `[1,null,{"b":1,"a":2}]`},
		{`return Process("scripts.lib.Bytes") instanceof Uint8Array`, codes.OK, `true`},
		{`return Promise.all([1, 2].map((n) => Process.async("scripts.lib.Echo", n)))`, codes.OK, `[[1],[2]]`},
		{`try { Process("scripts.lib.Missing") } catch (e) { return [e instanceof Exception, e.code] }`, codes.OK, `[true,404]`},
		{`return Process.async("nope")`, codes.NotFound, `(called from scripts.rows.F`},
		{`Process()`, codes.InvalidArgument, `process name`},
		{`Process("tokens.Create", { scopes: ["admin"] })`, codes.PermissionDenied, `app code may not`},
		{`Process("scripts.lib.Forever")`, codes.ResourceExhausted, `limit of 64`},
		{`Process("models.pet.Find", 1)`, codes.Unimplemented, `ORM`},

		{`Process = 1; console = 2; return [Process, console]`, codes.OK, `[1,2]`},
		{`return [typeof Exception, "setTimeout" in globalThis, typeof process, typeof nothing]`, codes.OK, `["function",true,"undefined","undefined"]`},
		{`void console; delete globalThis.console; return typeof console`, codes.OK, `"undefined"`},
	}
	runRows(t, tests, files{"scripts/lib.js": `
		function Echo(...args) { return args }
		function Bytes() { return new Uint8Array(2) }
		function Forever() { return Process("scripts.lib.Forever") }`})
}

func TestWhatIsCallable(t *testing.T) {
	srv := start(t, files{
		"scripts/Shop/cart.v2.ts": `import { twice } from "../util"
			export * from "../more"
			export const Arrow = (n: number) => twice(n)
			export const Value = 1
			export class Thing {}
			export default function () {}
			const Hidden = () => 1
			function Local() { return "local" }
			export function Save() { return "upper" }
			function save() { return "lower" }
			export function _secret() { return 1 }
			export function Inner() { return [Process("scripts.Shop.cart_v2._secret"), Process("scripts.shop.cart_v2.Local")] }`,
		"scripts/util.ts":       `export function twice(n: number) { return 2 * n }`,
		"scripts/more.ts":       `export function More() { return "more" }`,
		"scripts/old.js":        "function Sloppy() { leaked = 010; with (Math) return [max(leaked, 1), typeof this.Sloppy] }\nconst Arrow = () => 1",
		"scripts/café.ts":       "\ufeffexport function Crème() {\r\n  throw new Error('x')\r\n}\r\n",
		"scripts/types.d.ts":    `declare function F(): void`,
		"scripts/util_test.ts":  `function TestA() {}`,
		"scripts/notes.md":      `# not a script`,
		"services/mail/send.js": `function Go() { return "sent" }`,
	})
	for name, want := range map[string]string{
		"scripts.shop.cart_v2.Arrow": `6`, "scripts.SHOP.cart_v2.Local": `"local"`, "scripts.shop.cart_v2.More": `"more"`,
		"scripts.shop.cart_v2.Save": `"upper"`, "scripts.shop.cart_v2.save": `"lower"`, "scripts.shop.cart_v2.Inner": `[1,"local"]`,
		"scripts.old.Sloppy": `[8,"function"]`, "services.mail.send.Go": `"sent"`,
	} {
		expect(t, srv, name, "[3]", codes.OK, want)
	}
	for _, name := range []string{"Value", "Thing", "Hidden", "_secret", "default", "twice", "SAVE"} {
		expect(t, srv, "scripts.shop.cart_v2."+name, "", codes.NotFound, "no process named")
	}
	expect(t, srv, "scripts.old.Arrow", "", codes.NotFound, "no process named")
	expect(t, srv, "Scripts.old.Sloppy", "", codes.NotFound, "did you mean scripts.old.Sloppy")
	expect(t, srv, "scripts.util_test.TestA", "", codes.NotFound, "no process named")
	expect(t, srv, "scripts.café.Crème", "", codes.Internal, "(scripts/café.ts:2:9)")

	if _, err := srv.Run(t, srv.Token(t, "process:scripts.shop.cart_v2.Save"), "scripts.shop.cart_v2.save", ""); status.Code(err) != codes.PermissionDenied {
		t.Errorf("a scope for Save reached save: %v", err)
	}

	srv.Write(t, "app.yao", `{"expose": "exported"}`)
	servertest.Eventually(t, "Local is hidden", func() bool {
		_, err := srv.Run(t, srv.Admin, "scripts.shop.cart_v2.Local", "")
		return status.Code(err) == codes.NotFound
	})
	expect(t, srv, "scripts.shop.cart_v2.Inner", "", codes.OK, `[1,"local"]`)
}

func TestErrorsNameTheOriginalLine(t *testing.T) {
	srv := start(t, files{
		"scripts/a.ts":      "import { fail } from './lib/b'\ninterface Gone {\n  x: 1\n}\nexport async function F() {\n  await 1\n  fail()\n}",
		"scripts/lib/b.ts":  "type T = 1\n\nexport function fail(): T {\n  return (null as any).x\n}",
		"scripts/plain.js":  "// one\n\nfunction F() {\n  missing()\n}",
		"scripts/stream.ts": "export async function* F() {\n  yield 1\n\n  throw new Error('mid')\n}",
	})
	expect(t, srv, "scripts.a.F", "", codes.Internal, "(scripts/lib/b.ts:4:")
	expect(t, srv, "scripts.plain.F", "", codes.Internal, "ReferenceError: missing is not defined (scripts/plain.js:4:")
	chunks, err := stream(t, srv, "scripts.stream.F")
	if fmt.Sprint(chunks) != "[1]" || !strings.Contains(fmt.Sprint(err), "mid (scripts/stream.ts:4:") {
		t.Errorf("got %v, %v", chunks, err)
	}
}

func TestEachCallIsFresh(t *testing.T) {
	const count = `let n = 0
		export function Count() { const before = [({}).mark, globalThis.mark]; Object.prototype.mark = 1; return [++n, ...before] }`
	srv := start(t, files{"scripts/fresh.ts": count, "scripts/warm.ts": count + `
		export const reuse = true
		export function Spin() { for (;;) {} }
		Spin.timeout = "100ms"`})
	for range 3 {
		expect(t, srv, "scripts.fresh.Count", "", codes.OK, `[1,null,null]`)
	}
	expect(t, srv, "scripts.warm.Count", "", codes.OK, `[1,null,null]`)
	expect(t, srv, "scripts.warm.Count", "", codes.OK, `[2,1,1]`)
	expect(t, srv, "scripts.warm.Spin", "", codes.DeadlineExceeded, "100ms")
	if _, err := srv.Run(t, srv.Admin, "scripts.warm.Count", ""); err != nil {
		t.Errorf("after an interrupt: %v", err)
	}
}

func TestGenerators(t *testing.T) {
	srv := start(t, files{"scripts/g.ts": `
		export function* Plain() { yield 1; yield { a: 2 } }
		export async function* Async() { yield 1; await new Promise((r) => setTimeout(r, 1)); yield* Plain(); return "end" }
		export function* None() {}
		export function* Many() { for (let i = 0; i < 20000; i++) yield i }
		export function One() { return { next: 1 } }`})
	for name, want := range map[string][2]string{
		"Plain": {`[1,{"a":2}]`, `[1 {"a":2} null]`},
		"Async": {`"end"`, `[1 1 {"a":2} "end"]`},
		"None":  {`[]`, `[null]`},
		"One":   {`{"next":1}`, `[{"next":1}]`},
	} {
		expect(t, srv, "scripts.g."+name, "", codes.OK, want[0])
		if chunks, err := stream(t, srv, "scripts.g."+name); err != nil || fmt.Sprint(chunks) != want[1] {
			t.Errorf("Stream of %s: got %v, %v, want %s", name, chunks, err, want[1])
		}
	}
	chunks, err := stream(t, srv, "scripts.g.Many")
	if err != nil || len(chunks) != 20001 || chunks[19999] != "19999" {
		t.Errorf("Many: %d chunks, %v", len(chunks), err)
	}
	list := srv.MustRun(t, "system.ListProcesses", `{"pattern": "scripts.g.*"}`)
	if strings.Count(list, `"streams":true`) != 4 {
		t.Errorf("four of these stream: %s", list)
	}
}

func TestToolSchemaHoldsUnderBothNames(t *testing.T) {
	srv := start(t, files{"scripts/shop/cart.ts": `
		export function Total({ items }) { return items.length }
		Total.tool = { input: { required: ["items"], properties: { code: { pattern: "^(?!x)" } } } }`})
	for _, name := range []string{"scripts.shop.cart.Total", "mcp.shop_cart.Total"} {
		expect(t, srv, name, `{"items": [1], "code": "a"}`, codes.OK, `1`)
		expect(t, srv, name, ``, codes.InvalidArgument, `items`)
		expect(t, srv, name, `{"items": [], "code": "x"}`, codes.InvalidArgument, `code`)
		expect(t, srv, name, `{"items": [], "items": [1]}`, codes.InvalidArgument, `repeated`)
		if _, err := srv.Run(t, srv.Token(t, "process:mcp.shop_cart.*"), name, `{"items": []}`); err != nil {
			t.Error(err)
		}
	}
}

func TestAppAuthorityKeepsTheCaller(t *testing.T) {
	srv := start(t, files{"scripts/a.ts": `export function Who() { return [Process("sandbox.List").sandboxes, Process("system.Info").scopes] }`})
	token := srv.Token(t, "grpc:run")
	if got, err := srv.Run(t, token, "scripts.a.Who", ""); got != `[[],["grpc:run"]]` {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := srv.Run(t, token, "sandbox.List", ""); status.Code(err) != codes.PermissionDenied {
		t.Errorf("directly: %v", err)
	}
}

func TestConsole(t *testing.T) {
	t.Parallel()
	for _, development := range []bool{false, true} {
		f := files{"scripts/c.ts": `export function F() {
			const o = { n: 1n, s: new Set([1]) }; o.o = o
			console.log("quiet"); console.warn("%s is %d", "x", 1, o); console.error("one\ntwo")
		}
		export function Flood() { for (let i = 0; i < 1000; i++) console.info("x".repeat(1e5)) }`}
		if development {
			f[".env"] = "YAO_ENV=development"
		}
		srv := servertest.Start(t, servertest.Config{Files: f})
		srv.MustRun(t, "scripts.c.F", "")
		log := srv.Log()
		if strings.Contains(log, "quiet") != development || !strings.Contains(log, `one\ntwo`) ||
			!strings.Contains(log, `WARN msg="x is 1 {\"n\":\"1n\",\"s\":[1],\"o\":\"[Circular]\"}" process=scripts.c.F`) {
			t.Errorf("development %v logged:\n%s", development, log)
		}
		srv.MustRun(t, "scripts.c.Flood", "")
		if log := srv.Log(); len(log) > 5<<20 || !strings.Contains(log, "limit of log output") {
			t.Errorf("a flood logged %d bytes", len(log))
		}
	}
}

func TestNestedCallsUnderLoad(t *testing.T) {
	srv := start(t, files{
		"scripts/a.ts": `export function Down(n) { return n ? 1 + Process("scripts.b.Down", n - 1) : 0 }`,
		"scripts/b.ts": `export async function Down(n) { return n ? 1 + await Process.async("scripts.a.Down", n - 1) : 0 }
			export async function Wide() { return (await Promise.all(Array.from({ length: 600 }, () => Process.async("scripts.a.Down", 1)))).length }`,
	})
	var callers sync.WaitGroup
	for range 200 {
		callers.Go(func() { expect(t, srv, "scripts.a.Down", "[8]", codes.OK, "8") })
	}
	expect(t, srv, "scripts.b.Wide", "", codes.OK, "600")
	callers.Wait()
}
