// Each case is what to run and what it gives, or the name of what it throws.
// The same file runs in Node, which vouches for the expectations.
const cases = (base, other) => {
  const echo = async (...args) => (await fetch(...args)).json()
  const to = (status, url) => `${base}/redirect?status=${status}&to=${encodeURIComponent(url)}`
  const set = (url, parts) => Object.assign(new URL(url), parts).href
  const post = (body) => echo(`${base}/echo`, { method: "post", body }).then((r) => [r.method, r.headers["Content-Type"], r.body])
  return [
    [() => { const u = new URL("HTTPS://me:p w@Bücher.example:443/a/../b c?q=é#x y"); return [u.href, u.origin, u.host, u.port, u.password, u.pathname, u.search, u.hash] },
      ["https://me:p%20w@xn--bcher-kva.example/b%20c?q=%C3%A9#x%20y", "https://xn--bcher-kva.example", "xn--bcher-kva.example", "", "p%20w", "/b%20c", "?q=%C3%A9", "#x%20y"]],
    [() => ["../x", "//b.test", "?q", "", "\\c"].map((s) => `${new URL(s, new URL("http://a.test/b/c?z#h"))}`),
      ["http://a.test/x", "http://b.test/", "http://a.test/b/c?q", "http://a.test/b/c?z", "http://a.test/c"]],
    [() => ["http://0x7f.1", "http://[0:0::1]:80", "http://a.test\\@b.test"].map((s) => new URL(s).host), ["127.0.0.1", "[::1]", "a.test"]],
    [() => ["mailto:a@b.test", "blob:https://a.test/1", "file:///a"].map((s) => new URL(s).origin), ["null", "https://a.test", "null"]],
    [() => new URL("/relative"), "TypeError"],
    [() => new URL("http://a.test", ""), "TypeError"],
    [() => [URL.canParse("http://a b"), URL.canParse("b", "http://a.test"), JSON.stringify([new URL("http://a.test")])], [false, true, '["http://a.test/"]']],
    [() => set("http://a.test", { protocol: "https", username: "u@", password: "p", hostname: "b.test", port: 81, pathname: "x?y", search: "a=#", hash: "h" }),
      "https://u%40:p@b.test:81/x%3Fy?a=%23#h"],
    [() => set("http://a.test:81/?a#b", { port: "x", host: "", search: "", hash: "" }), "http://a.test:81/"],
    [() => set("http://a.test", { href: "nowhere" }), "TypeError"],
    [() => {
      const u = new URL("http://a.test/?a=1%202#h"), p = u.searchParams, seen = [u.href]
      p.append("b", "~ &"); u.pathname = "/p"; seen.push(u.href)
      u.search = "c=3"; seen.push([...p])
      p.set("c", 4); u.href = "http://b.test/??d"; seen.push([...p])
      p.delete("?d")
      return [...seen, u.href, p === u.searchParams]
    }, ["http://a.test/?a=1%202#h", "http://a.test/p?a=1+2&b=%7E+%26#h", [["c", "3"]], [["?d", ""]], "http://b.test/", true]],
    [() => [...new URLSearchParams("?a=%zz%C3%A9+%FF&&b&=c=d&%EF%BB%BFe=%E2%82")], [["a", "%zzé \ufffd"], ["b", ""], ["", "c=d"], ["\ufeffe", "\ufffd"]]],
    [() => [{ a: 1, "é": "*-._!'()\ud800😀" }, new Map([["a", "b"]]), new URLSearchParams("x=1"), undefined].map((v) => `${new URLSearchParams(v)}`),
      ["a=1&%C3%A9=*-._%21%27%28%29%EF%BF%BD%F0%9F%98%80", "a=b", "x=1", ""]],
    [() => new URLSearchParams([["a"]]), "TypeError"],
    [() => {
      const p = new URLSearchParams("z=1&b=2&z=3&b=1&a=&b=0"), seen = []
      p.set("z", 9); p.delete("b", "0"); p.sort(); p.forEach((v, k) => seen.push(k + v))
      return [seen, p.size, p.get("a"), p.get("none"), p.getAll("b"), p.has("b", 1), p.has("b", 0), [...p.keys()], [...p.values()]]
    }, [["a", "b2", "b1", "z9"], 4, "", null, ["2", "1"], true, false, ["a", "b", "b", "z"], ["", "2", "1", "9"]]],

    [() => {
      const h = new Headers([["B", " 1 "], ["b", 2], ["Set-Cookie", "x"], ["set-cookie", "y"], ["c", ""]])
      h.set("A", "z"); h.delete("C")
      return [[...new Headers(h)], h.get("B"), h.get("c"), h.has("a"), h.getSetCookie()]
    }, [[["a", "z"], ["b", "1, 2"], ["set-cookie", "x"], ["set-cookie", "y"]], "1, 2", null, true, ["x", "y"]]],
    [() => new Headers({ a: "b\r\nc: d" }), "TypeError"],
    [() => new Headers({ "a b": "c" }), "TypeError"],
    [async () => { const r = Response.json({ a: 1 }, { status: 404 }); return [r.ok, r.status, r.url, r.headers.get("content-type"), await r.clone().text(), r.bodyUsed, await r.json(), r.bodyUsed] },
      [false, 404, "", "application/json", '{"a":1}', false, { a: 1 }, true]],
    [async () => { const r = new Response("a"); await r.text(); return r.text() }, "TypeError"],
    [async () => { const r = new Response("a"); r.body.getReader(); return r.clone() }, "TypeError"],
    [async () => { const r = new Response(); return [r.body, await r.text(), await r.text(), r.bodyUsed] }, [null, "", "", false]],
    [async () => { const b = new Uint8Array([0xef, 0xbb, 0xbf, 97, 0xff]), r = new Response(b); b[3] = 98; return r.text() }, "a\ufffd"],
    [async () => [...new Uint8Array(await new Response("é").arrayBuffer())], [0xc3, 0xa9]],
    [() => new Response("{").json(), "SyntaxError"],
    [() => new Response("", { status: 99 }), "RangeError"],
    [() => new Response("", { status: 204 }), "TypeError"],
    [() => new Request(base, { method: "get".toUpperCase(), body: "a" }), "TypeError"],
    [async () => {
      const first = new Request(`${base}/echo`, { method: "PUT", body: "a", headers: { "X-A": "1" } }), copy = first.clone(), r = await echo(first)
      return [r.method, r.body, r.headers["X-A"], first.bodyUsed, await copy.text()]
    }, ["PUT", "a", "1", true, "a"]],

    [async () => { const r = await fetch(new URL("/reply?status=418&body=é#h", base)); return [r.ok, r.status, r.statusText, r.redirected, r.url.slice(base.length), r.headers.getSetCookie(), r.headers.get("x-twice"), await r.text()] },
      [false, 418, "I'm a teapot", false, "/reply?status=418&body=%C3%A9", ["a=1", "b=2"], "1, 2", "é"]],
    [async () => [...(await (await fetch(`${base}/reply?body=%FF%00`)).bytes())], [255, 0]],
    [async () => { const all = []; for await (const chunk of (await fetch(`${base}/reply?body=ab`)).body) all.push(...chunk); return all }, [97, 98]],
    [async () => { const res = await fetch(`${base}/reply?body=a`), r = res.body.getReader(); return [[...(await r.read()).value], (await r.read()).done, res.bodyUsed] }, [[97], true, true]],
    [async () => [(await fetch(`${base}/reply?status=204`)).body, (await fetch(`${base}/echo`, { method: "HEAD" })).body], [null, null]],
    [async () => (await fetch(`${base}/gzip?size=3`, { headers: { "Accept-Encoding": "gzip, br" } })).text(), "aaa"],
    [async () => (await echo(`${base}/echo/a%2Fb é?x=%zz|é`)).uri, "/echo/a%2Fb%20%C3%A9?x=%zz|%C3%A9"],
    [() => post("é"), ["POST", "text/plain;charset=UTF-8", "é"]],
    [() => post(new URLSearchParams({ a: "b c" })), ["POST", "application/x-www-form-urlencoded;charset=UTF-8", "a=b+c"]],
    [() => post(new DataView(new Uint8Array([97, 98, 99]).buffer, 1, 1)), ["POST", null, "b"]],
    [() => fetch(`${base}/drop`), "TypeError"],
    [() => fetch("/relative"), "TypeError"],

    [async () => { const r = await fetch(to(302, "echo")); return [r.redirected, r.url.slice(base.length)] }, [true, "/echo"]],
    [() => Promise.all([[301, "POST"], [302, "PUT"], [303, "PUT"], [307, "POST"], [308, "POST"]].map(([status, method]) =>
      echo(to(status, "/echo"), { method, body: "b" }).then((r) => [r.method, r.body, "Content-Type" in r.headers]))),
      [["GET", "", false], ["PUT", "b", true], ["GET", "", false], ["POST", "b", true], ["POST", "b", true]]],
    [() => Promise.all([base, other].map((url) => echo(to(307, `${url}/echo`), { headers: { Authorization: "a", "X-B": "b" } }).then((r) => [r.headers.Authorization, r.headers["X-B"]]))),
      [["a", "b"], [null, "b"]]],
    [async () => { const r = await fetch(to(302, "/echo"), { redirect: "manual" }); return [r.status, r.redirected, r.headers.get("location")] }, [302, false, "/echo"]],
    [() => fetch(to(302, "/echo"), { redirect: "error" }), "TypeError"],
    [async () => (await fetch(`${base}/hops/20`)).status, 200],
    [() => fetch(`${base}/hops/21`), "TypeError"],

    [() => fetch(`${base}/echo`, { signal: AbortSignal.abort() }), "AbortError"],
    [() => fetch(`${base}/hang`, { signal: AbortSignal.timeout(20) }), "TimeoutError"],
    [() => { const c = new AbortController(), p = fetch(`${base}/hang`, { signal: AbortSignal.any([c.signal]) }); c.abort("why"); return p.catch((e) => e) }, "why"],
    [() => {
      const c = new AbortController(), any = AbortSignal.any([new AbortController().signal, c.signal]), seen = [], gone = () => seen.push("gone")
      any.onabort = () => seen.push("any")
      c.signal.addEventListener("abort", gone)
      c.signal.addEventListener("abort", (e) => seen.push(e.type, e.target === c.signal), { once: true })
      c.signal.removeEventListener("abort", gone)
      c.abort(); c.abort("again")
      return [seen.sort(), any.reason === c.signal.reason, any.reason instanceof DOMException, any.reason instanceof Error, AbortSignal.any([any]).aborted]
    }, [["abort", "any", true], true, true, true, true]],
    [() => AbortSignal.abort(new RangeError()).throwIfAborted(), "RangeError"],
  ]
}

async function Failures(base, other) {
  const failures = []
  for (const [run, want] of cases(base, other)) {
    let got, detail = ""
    try {
      got = await run()
    } catch (error) {
      got = error.name
      detail = error.message
    }
    if (JSON.stringify(got) !== JSON.stringify(want)) failures.push(`${run} gave ${JSON.stringify(got)} ${detail}`)
  }
  return failures
}

if (typeof process === "object") Failures(...process.argv.slice(2)).then((failures) => console.log(JSON.stringify(failures)))
