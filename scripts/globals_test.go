package scripts_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

const helpers = `
	export async function After(ms, v) { await new Promise((r) => setTimeout(r, ms)); return v }
	export function Fail() { throw new Exception("no", 409) }
	export function* Count(n) { for (let i = 1; i <= n; i++) yield i; return "end" }
	export function* Endless() { for (;;) yield "x".repeat(1000) }
	export function* Breaks() { yield 1; Fail() }
	export async function Span() { const from = Date.now(); await After(500); return [from, Date.now()] }
	export function Who() { return Authorized() }
	export function Events() { ssEvent("a", { n: 1 }); try { cancel() } catch {} ssEvent("b", 2) }`

func TestYaoGlobals(t *testing.T) {
	const task = `const after = (ms, v) => ({ process: "scripts.h.After", args: [ms, v] }), fail = { process: "scripts.h.Fail" };`
	srv := runRows(t, []row{
		{`log.Info("%s|%d|%.2f|%5d|%v|%x|%q|%t|%d|%d", "a", 1, 2, 3, { b: 1 }, 255, "q", true, 1.5); log.Fatal("100%"); log.Debug("hidden"); return 1`, codes.OK, `1`},
		{`const from = Date.now(); time.Sleep(20); return Date.now() - from >= 19`, codes.OK, `true`},
		{task + `return All([after(20, "a"), fail, after(0, null)])`, codes.OK, `[{"data":"a","index":0},{"data":null,"index":1,"error":"no"},{"data":null,"index":2}]`},
		{task + `return Any([after(2000, "slow"), after(0, null), after(1000, "b")])`, codes.OK, `[{"data":null,"index":0},{"data":null,"index":1},{"data":"b","index":2}]`},
		{task + `return Race([after(1000, "slow"), fail])`, codes.OK, `[{"data":null,"index":0},{"data":null,"index":1,"error":"no"}]`},
		{task + `return All([{ ...after(1e6), timeout: 0.05 }])[0].error.includes("50ms")`, codes.OK, `true`},
		{`All([{ args: [] }])`, codes.InvalidArgument, `process name`},
		{`return [$L("::Hello"), $L("::Other"), $L("Hello")]`, codes.OK, `["Bonjour","Other","Hello"]`},
		{`return [btoa("é😀"), atob("w6nwn5iA"), atob("YQ")]`, codes.OK, `["w6nwn5iA","é😀","a"]`},
		{`atob("*")`, codes.Internal, `not valid base64`},
		{`return Eval("function add(a, b) { return a + b }; ", 1, 2) + Eval("(a) => a // same", 1)`, codes.OK, `4`},
		{`const seen = []; class R { constructor(n) { this.n = n } Release() { seen.push(this.n) } }
		  try { Use(R, 1, () => { throw 0 }) } catch {} return [Use(R, 2, (r) => r.n), seen]`, codes.OK, `[2,[1,2]]`},
		{`new Query("default")`, codes.Unimplemented, `Query is not supported`},
	}, files{"scripts/h.ts": helpers, ".env": "YAO_LANG=fr-FR", "langs/fr-fr/global.yml": "Hello: Bonjour"})

	log := srv.Log()
	if !strings.Contains(log, `a|1|2.00|    3|{\"b\":1}|ff|\"q\"|true|1.5|%!d(MISSING)`) || !strings.Contains(log, "ERROR msg=100%") || strings.Contains(log, "hidden") {
		t.Error("log.* wrote the wrong lines")
	}
	ctx := metadata.AppendToOutgoingContext(servertest.Auth(t.Context(), srv.Token(t, "grpc:run", "grpc:mcp")), "x-session-id", "s1")
	res, err := srv.Client.Run(ctx, &pb.RunRequest{Process: "scripts.h.Who"})
	if got := string(res.GetData()); !strings.HasPrefix(got, `{"sub":"user-`) || !strings.HasSuffix(got, `"scope":"grpc:run grpc:mcp","session_id":"s1"}`) {
		t.Errorf("Authorized: %s, %v", got, err)
	}
	if chunks, err := stream(t, srv, "scripts.h.Events"); strings.Join(chunks, " ") != `{"event":"a","data":{"n":1}} null` {
		t.Errorf("ssEvent and cancel: %v, %v", chunks, err)
	}
}

func TestAClassicScriptCanReplaceAGlobalThatOthersUse(t *testing.T) {
	srv := start(t, files{"scripts/a.js": `var Process = (name) => "stub of " + name; function Run() { return http.Get("") }`})
	expect(t, srv, "scripts.a.Run", "", codes.OK, `"stub of http.Get"`)
}

func TestWebGlobals(t *testing.T) {
	runRows(t, []row{
		{`const [a, b] = await Promise.all([0, 1].map(() => Process.async("scripts.h.Span"))); return Math.max(a[0], b[0]) < Math.min(a[1], b[1])`, codes.OK, `true`},
		{`const all = []; for await (const n of Process.stream("scripts.h.Count", 3)) all.push(n); return all`, codes.OK, `[1,2,3]`},
		{`return (await Process.stream("scripts.h.Count", 0).next()).value`, codes.OK, `"end"`},
		{`for (let i = 0; i < 300; i++) for await (const _ of Process.stream("scripts.h.Endless")) break; return 1`, codes.OK, `1`},
		{`for (;;) await Process.stream("scripts.h.Endless").next()`, codes.ResourceExhausted, `256 streams`},
		{`for await (const _ of Process.stream("scripts.h.Breaks"));`, codes.AlreadyExists, `no`},

		{`return [...new TextEncoder().encode("é\ud800")]`, codes.OK, `[195,169,239,191,189]`},
		{`return new TextEncoder().encodeInto("a😀", new Uint8Array(4))`, codes.OK, `{"read":1,"written":1}`},
		{`const d = new TextDecoder(); return [...new TextEncoder().encode("\ufeffa😀")].map((b) => d.decode(Uint8Array.of(b), { stream: true })).join("") + d.decode()`, codes.OK, `"a😀"`},
		{`return [new TextDecoder("latin1").decode(Uint8Array.of(233)), new TextDecoder("utf-16le").decode(Uint16Array.of(233)), new TextDecoder().decode(Uint8Array.of(233).buffer)]`, codes.OK, `["é","é","�"]`},
		{`new TextDecoder("utf8", { fatal: true }).decode(Uint8Array.of(233))`, codes.Internal, `not valid utf-8`},
		{`new TextDecoder("klingon")`, codes.Internal, `RangeError`},

		{`const a = { d: new Date(1), m: new Map([[1, { x: 1 }]]), s: new Set([2]), b: Uint8Array.of(1, 2).subarray(1), r: /a/g, l: [, 1], e: new TypeError("t") }; a.a = a
		  const c = structuredClone(a); a.m.get(1).x = a.b[0] = 9
		  return [c.a === c, +c.d, c.m.get(1).x, c.s.has(2), c.b[0], c.r.flags, 0 in c.l, c.e instanceof TypeError]`, codes.OK, `[true,1,1,true,2,"g",false,true]`},
		{`return structuredClone(JSON.parse('{"__proto__":1}'))`, codes.OK, `{"__proto__":1}`},
		{`structuredClone({ f() {} })`, codes.Internal, `DataCloneError`},

		{`const id = crypto.randomUUID(); return /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(id) && id !== crypto.randomUUID()`, codes.OK, `true`},
		{`const all = new Uint32Array(10); crypto.getRandomValues(all.subarray(1)); return [all[0], new Set(all).size > 5]`, codes.OK, `[0,true]`},
		{`crypto.getRandomValues(new Float64Array(1))`, codes.Internal, `integers`},
	}, files{"scripts/h.ts": helpers})
}
