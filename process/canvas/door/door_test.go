package door_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestMain(m *testing.M) { consoletest.Main(m) }

func idAndURL(t *testing.T, out string) (id, frameURL string) {
	t.Helper()
	var c struct {
		ID  string `json:"canvas_id"`
		URL string `json:"frame_url"`
	}
	if err := json.Unmarshal([]byte(out), &c); err != nil {
		t.Fatal(err)
	}
	return `"canvas_id":"` + c.ID + `"`, c.URL
}

const script = `
const markup = "<img src=x onerror=alert(1)>"
function Show() {
  return Process("canvas.CreateCanvas", {title: "Release <b>4.2</b>", state: {components: [
    {id: "t", type: "text", props: {value: "Checks are running", tone: "success"}},
    {id: "m", type: "markdown", props: {value: [
      "## Notes", "**Bold**, *slanted*, snake_case_name and [a link](https://example.com/a).", "",
      markup + " [bad](javascript:alert(1)) ![pic](https://example.com/p.png)", "",
      "1. one", "   - nested", "2. two", "", "> quoted", "", "a | b", "--|--", "1 | 2", "", "~~~", "<script>", "~~~"].join("\r\n")}},
    {id: "l", type: "list", props: {items: ["Build", markup], ordered: true}},
    {id: "r", type: "table", props: {columns: ["Region", "Hosts"], rows: [["eu", 12], {Region: markup, Hosts: 7}]}},
    {id: "c", type: "chart", props: {title: "Change", series: [{label: "Mon", value: 30}, {label: "Tue", value: 15}, {label: "Wed", value: -10}]}},
    {id: "f", type: "form", props: {title: "Ship it?", submitLabel: "Ship", buttons: ["Later"], fields: [
      {id: "name", label: "Name", type: "text", required: true}, {id: "mail", type: "email"}, {id: "hosts", type: "number", default: 2},
      {id: "region", type: "select", options: ["eu", {value: "us", label: "America"}]}, {id: "notify", type: "checkbox", default: true}]}},
  ]}})
}
function Answer({canvas_id}) { return Process("canvas.WaitForEvent", {canvas_id}) }`

func TestAScriptShowsAFormAndGetsItsAnswer(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/r.js": script}})
	id, link := idAndURL(t, srv.MustRun(t, "scripts.r.Show", "[]"))

	// The browser goes through a proxy, which keeps its address over a restart.
	var behind atomic.Pointer[url.URL]
	route := func() { target, _ := url.Parse(srv.HTTPURL); behind.Store(target) }
	route()
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(behind.Load()) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	t.Cleanup(proxy.Close)
	p := consoletest.Blank(t, srv)
	p.Go(strings.Replace(link, srv.HTTPURL, proxy.URL, 1))
	p.See("Live", "Release <b>4.2</b>", "Checks are running", "snake_case_name", "[bad](javascript:alert(1))")
	for js, want := range map[string]string{
		`document.body.innerText.split("<img src=x").length - 1`:                        "3",
		`document.body.querySelectorAll("img, script, b").length`:                       "0",
		`[...document.links].map((a) => a.href)`:                                        "https://example.com/a,https://example.com/p.png",
		`[...document.querySelector(".markdown").children].map((e) => e.tagName)`:       "H2,P,P,OL,BLOCKQUOTE,TABLE,PRE",
		`[...document.querySelectorAll("strong, em, ol ul")].map((e) => e.textContent)`: "Bold,slanted,nested",
		`[...document.querySelectorAll(".bar")].map((e) => e.style.width)`:              "75%,37.5%,25%",
	} {
		if got := p.Eval(js); got != want {
			t.Errorf("%s is %s, want %s", js, got, want)
		}
	}
	p.Shots("canvas")
	p.Fill("[name=name]", "Al")
	p.Fill("[name=region]", "us")
	p.Eval(`document.querySelector("[name=name]").focus()`)

	// What changes during a break is shown after it, and what was typed stays.
	srv.Restart(t)
	p.See("Reconnecting")
	srv.MustRun(t, "canvas.UpdateCanvas", `{`+id+`,"patch":[{"op":"replace","path":"/components/5/props/title","value":"Ready now"}]}`)
	route()
	p.See("Ready now", "Live")
	if got := p.Eval("document.activeElement.value"); got != "Al" {
		t.Errorf("the focus is on %q", got)
	}

	answered := make(chan string)
	for _, step := range [][2]string{{"Ship", `"values":{"name":"Al","hosts":2,"region":"us","notify":true}`}, {"Later", `"button":"Later"`}} {
		go func() { answered <- fmt.Sprint(srv.Run(t, srv.Admin, "scripts.r.Answer", "{"+id+"}")) }()
		p.Click(step[0])
		p.See("Sent")
		if got := <-answered; !strings.Contains(got, step[1]) {
			t.Errorf("the script got %s, want %s", got, step[1])
		}
	}
	srv.MustRun(t, "canvas.CloseCanvas", "{"+id+"}")
	p.See("Closed")
	p.Wait(`document.querySelector("fieldset").disabled`)

	// Marks that never close, and nesting without end, still render.
	p.Wait(`import("/console/static/markdown.js").then(({markdown}) =>
		["[a](", "**a ", "> ", "- ", "_a ", "|", "\n"].every((part) => markdown(part.repeat(5000))))`)
}

func TestABundleIsConfined(t *testing.T) {
	t.Parallel()
	var reached atomic.Int32
	outside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	t.Cleanup(outside.Close)
	srv := consoletest.Gateway(t)
	id, link := idAndURL(t, srv.MustRun(t, "canvas.CreateCanvas", fmt.Sprintf(`{"state":{"to":%q},"bundle":{"html":%q,"assets":[{"path":"app.js","text":%q},{"path":"own.txt","text":"mine"}]}}`,
		outside.URL, `<p>Hello</p><script type="module" src="app.js"></script>`, `
		const works = async (f) => { try { await f(); return true } catch { return false } }
		yaogate.onState(async ({to, leave}) => {
			if (leave) return location.href = to
			yaogate.send("report", {
				own: await (await fetch("own.txt")).text(),
				allowed: (await Promise.all(Object.entries({
					cookie: () => document.cookie,
					storage: () => localStorage.length,
					parent: () => parent.document.title,
					top: () => { top.location = to },
					popup: () => open(to).closed,
					gateway: () => fetch("/healthz", {mode: "no-cors"}),
					fetch: () => fetch(to, {mode: "no-cors"}),
					image: () => Object.assign(new Image(), {src: to}).decode(),
					script: () => import(to),
				}).map(async ([name, f]) => await works(f) && name))).filter(Boolean),
			})
		})`)))
	p := consoletest.Open(t, srv, "/console/")
	p.Go(link)
	if got := srv.MustRun(t, "canvas.WaitForEvent", `{`+id+`,"timeout_ms":30000}`); !strings.Contains(got, `{"own":"mine","allowed":[]}`) {
		t.Errorf("the bundle reports %s", got)
	}
	p.Shots("bundle")
	p.Eval(`addEventListener("securitypolicyviolation", (e) => { window.refused = e.effectiveDirective })`)
	srv.MustRun(t, "canvas.UpdateCanvas", `{`+id+`,"patch":[{"op":"add","path":"/leave","value":true}]}`)
	p.Wait(`window.refused === "frame-src"`)
	if n := reached.Load(); n > 0 {
		t.Errorf("the bundle made %d requests", n)
	}
}
