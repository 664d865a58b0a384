package scripts_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

func TestLimits(t *testing.T) {
	const (
		nest    = `const nest = (n) => { let a = []; while (--n) a = [a]; return a };`
		down    = `const down = (n) => n ? 1 + down(n - 1) : 0;`
		timers  = `const timers = (n) => { while (n--) setTimeout(() => {}, 1e6); return 1 };`
		streams = `const streams = async (n) => { while (n--) await Process.stream("scripts.l.Open").next(); return 1 };`
	)
	srv := runRows(t, []row{
		{nest + `return nest(1000)`, codes.OK, strings.Repeat("[", 1000) + strings.Repeat("]", 1000)},
		{nest + `return nest(1001)`, codes.Internal, `limit of 1000 levels`},
		{down + `return down(9990)`, codes.OK, `9990`},
		{down + `return down(10001)`, codes.Internal, `limit of 10000`},
		{timers + `return timers(100000)`, codes.OK, `1`},
		{timers + `return timers(100001)`, codes.ResourceExhausted, `100000 timers`},
		{`for (let i = 0; i < 257; i++) Process.async("scripts.l.Hang").catch(() => {})
		  const hanging = () => Process("system.Metrics").text.match(/yaogate_calls_in_flight (\d+)\n/)[1] - 2
		  do await new Promise((r) => setTimeout(r, 20)); while (hanging() < 256)
		  return hanging()`, codes.OK, `256`},
		{streams + `return streams(256)`, codes.OK, `1`},
		{streams + `return streams(257)`, codes.ResourceExhausted, `256 streams`},
		{`const round = () => Promise.all(Array.from({ length: 17 }, () => Process.async("scripts.warm.Id")))
		  const first = new Set(await round()), kept = new Set((await round()).filter((id) => first.has(id))).size
		  return kept > 0 && kept <= 16`, codes.OK, `true`},
		{`return crypto.getRandomValues(new Uint8Array(65536)).length`, codes.OK, `65536`},
		{`crypto.getRandomValues(new Uint8Array(65537))`, codes.Internal, `at most 65536`},
		{`return new URL("http://a/".padEnd(8192, "p")).href.length`, codes.OK, `8192`},
		{`new URL("http://a/".padEnd(8193, "p"))`, codes.Internal, `URL`},
		{`console.info("a".repeat(16383) + "b"); console.info("c".repeat(16384) + "d")`, codes.OK, `null`},
		{`for (let i = 0; i < 255; i++) console.info("e".repeat(16384)); console.info("f".repeat(16384)); console.info("one too many")`, codes.OK, `null`},
	}, files{
		"scripts/l.js": `export const Hang = () => new Promise((r) => setTimeout(r, 1e6))
export async function* Open() { yield 1; await Hang() }`,
		"scripts/warm.js": `export const reuse = true
const id = Math.random()
export const Id = () => new Promise((r) => setTimeout(r, 200, id))`,
	})
	log := srv.Log()
	for part, want := range map[string]bool{"aab ": true, "cc … (cut)": true, "ccd": false, "ffff": true, "one too many": false, "limit of log output": true} {
		if strings.Contains(log, part) != want {
			t.Errorf("the log has %q: %v", part, !want)
		}
	}
}

func TestATopLevelThatNeverEnds(t *testing.T) {
	srv := start(t, files{"scripts/a.js": "export function F() {}\nF.tool = {}\ntime.Sleep(1e6)"})
	expect(t, srv, "scripts.a.F", "", codes.FailedPrecondition, "did not finish within 10s")
}

func TestAMatchThatNeverEnds(t *testing.T) {
	runRows(t, []row{{`return /^(?=a)((a+)+b|a+)$/.test("a".repeat(60))`, codes.Internal, `RangeError: match timeout after 5s`}}, files{})
}
