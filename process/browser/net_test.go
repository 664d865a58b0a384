package browser_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

// shows repeats a call until its result holds every text.
func (c client) shows(name string, in args, texts ...string) (out reply) {
	c.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for _, text := range texts {
		for ; !strings.Contains(string(out), text); out = c.must(name, in) {
			if time.Now().After(deadline) {
				c.t.Fatalf("%s never showed %s: %.3000s", name, text, out)
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
	return out
}

func served(body string, headers ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = io.WriteString(w, body)
	}
}

func redirectsTo(url string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, url, http.StatusFound) }
}

// everyWay tries each way to the server at FAR, and says when all have ended.
const everyWay = `<body><script>
const far = "http://FAR/", ended = (e, ...events) => new Promise(r => events.forEach(name => e.addEventListener(name, r)))
const tag = (name, props) => ended(document.body.appendChild(Object.assign(document.createElement(name), props)), "load", "error")
const peer = new RTCPeerConnection({iceServers: [{urls: "stun:UDP"}]})
peer.createDataChannel("x")
navigator.sendBeacon(far + "beacon")
open(far + "popup")
Promise.allSettled([
	fetch(far + "fetch"), fetch("/redirect"), tag("img", {src: far + "image"}), tag("script", {src: far + "script"}),
	tag("link", {rel: "stylesheet", href: far + "style"}), tag("link", {rel: "prefetch", href: far + "prefetch"}), tag("iframe", {src: far + "frame"}),
	ended(new WebSocket("ws://FAR/socket"), "close"), ended(new EventSource(far + "events"), "error"),
	ended(new Worker("/worker.js"), "message"),
	navigator.serviceWorker.register("/service.js").then(() => navigator.serviceWorker.ready),
	new Promise(r => new SharedWorker("/shared.js").port.onmessage = r),
	peer.setLocalDescription().then(() => new Promise(r => { peer.onicecandidate = e => e.candidate || r(); setTimeout(r, 1000) })),
]).then(() => console.log("all ended"))
</script>`

func TestPageCannotReachSecondServer(t *testing.T) {
	needChromium(t)
	var connections atomic.Int64
	var reached sync.Map
	second := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { reached.Store(r.URL.Path[1:], true) }))
	second.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	second.Start()
	defer second.Close()
	udp, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer udp.Close()
	go func() {
		if _, _, err := udp.ReadFrom(make([]byte, 1)); err == nil {
			connections.Add(1)
		}
	}()

	far := second.Listener.Addr().String()
	fill := strings.NewReplacer("FAR", far, "UDP", udp.LocalAddr().String()).Replace
	script := func(code string) any { return served(fill(code), "Content-Type", "text/javascript") }
	first := site(t, map[string]any{
		"/": fill(everyWay), "/redirect": redirectsTo(second.URL + "/redirected"), "/tls": redirectsTo("https://" + far),
		"/worker.js":  script(`fetch("http://FAR/worker").catch(() => {}).then(() => postMessage(1))`),
		"/shared.js":  script(`onconnect = e => fetch("http://FAR/shared").catch(() => {}).then(() => e.ports[0].postMessage(1))`),
		"/service.js": script(`oninstall = e => e.waitUntil(fetch("http://FAR/service").catch(() => {}))`),
	})
	near := strings.TrimPrefix(first, "http://")
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"app.yao": `{"outbound": {"allow": ["` + near + `"]},` + roomy[1:]}})
	admin, user := client{t: t, srv: srv, token: srv.Admin}, client{t: t, srv: srv, token: srv.Token(t, "process:browser.*")}

	for why, c := range map[string]client{
		"outbound.allow":  user.open(args{"allow_private_targets": true}),
		"allowed_domains": admin.open(args{"allow_private_targets": true, "allowed_domains": []string{near}}),
	} {
		c.visit(first)
		c.shows("ConsoleLog", nil, "all ended")
		c.shows("ListTabs", nil, far+"/popup")
		if log := c.must("NetworkLog", nil); log.get("refused.0.address") != far || !strings.Contains(log.get("refused.0.reason"), why) {
			t.Errorf("refused: %s", log.get("refused"))
		}
		for _, url := range []string{second.URL, crossSite(second.URL), "https://" + far, first + "/redirect", first + "/tls"} {
			c.fails("Navigate", args{"url": url}, codes.PermissionDenied, why)
		}
		c.must("CloseSession", nil)
	}
	admin.open(nil).fails("Navigate", args{"url": second.URL}, codes.PermissionDenied, "outbound.allow")
	if n := connections.Load(); n > 0 {
		t.Fatalf("the second server was reached %d times", n)
	}

	// Each way does lead there, for a session that may.
	free := admin.open(args{"allow_private_targets": true})
	free.visit(first)
	deadline := time.Now().Add(30 * time.Second)
	for way := range strings.FieldsSeq("beacon popup fetch redirected image script style prefetch frame socket events worker shared service") {
		for _, ok := reached.Load(way); !ok; _, ok = reached.Load(way) {
			if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
				t.Fatalf("%s does not reach the second server even when allowed", way)
			}
		}
	}
}

func TestOnlyWebURLsOpen(t *testing.T) {
	c, file := newSession(t, nil), "file://"+t.TempDir()
	url := site(t, map[string]any{"/file": redirectsTo(file), "/100%": "<title>Odd</title>"})
	for _, bad := range []string{file, "about:blank", "chrome://version", "javascript:1", "data:text/html,x", "view-source:" + url, "blob:" + url, "http://", "", "localhost"} {
		c.fails("Navigate", args{"url": bad}, codes.InvalidArgument, "only http and https")
	}
	c.fails("Navigate", args{"url": url + "/file"}, codes.PermissionDenied, "only http and https")
	if out := c.visit(strings.ToUpper(url) + "/100%25"); out.get("title") != "Odd" {
		t.Error(out)
	}
	hangsUp := site(t, map[string]any{"/": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }})
	c.fails("Navigate", args{"url": hangsUp}, codes.Unavailable, "did not answer")
	c.id = ""
	c.fails("CreateSession", args{"allowed_domains": []string{"https://example.com/"}}, codes.InvalidArgument, "allowed_domains")
}

func TestLogsAreCut(t *testing.T) {
	c := newSession(t, args{"budget": args{"max_network_log_entries": 8, "max_network_log_bytes": 3000}})
	url := site(t, map[string]any{
		"/old": redirectsTo("/"),
		"/": `<link rel=icon href="data:,"><script>console.log("héllo", 1, {a: 2}, [3], null); console.warn("careful")
			fetch("/missing").then(() => setTimeout(() => { throw new Error("boom") }))</script>`,
		"/many": `<script>(async () => { for (let i = 0; i < 12; i++) { await fetch("/?" + i); console.log("x".repeat(5000)) } console.log("end") })()</script>`,
	})
	c.visit(url + "/old")
	console, requests := c.shows("ConsoleLog", nil, "boom"), c.must("NetworkLog", nil)
	for got, want := range map[string]string{
		console.get("entries.0.text"):                                            "héllo 1 {a: 2} [3] null",
		console.get("entries.0.source"):                                          url + "/:1",
		c.must("ConsoleLog", args{"min_level": "warning"}).get("entries.0.text"): "careful",
		c.must("ConsoleLog", args{"since": 2}).get("entries.0.level"):            "error",
		c.must("ConsoleLog", args{"since": 99}).get("entries"):                   "[]",
		c.must("NetworkLog", args{"limit": 1}).get("entries.0.url"):              url + "/missing",
		requests.get("entries.0.status_code"):                                    "302",
		requests.get("entries.1.type"):                                           "document",
		requests.get("entries.2.status_code"):                                    "404",
	} {
		if got != want {
			t.Errorf("got %q, want %q in %s %s", got, want, console, requests)
		}
	}
	c.visit(url + "/many")
	if out := c.shows("ConsoleLog", nil, `"end"`); len(out.get("entries")) > 3000 || out.get("dropped") != "14" {
		t.Errorf("console: %s", out)
	}
	if out := c.must("NetworkLog", nil); out.get("entries.7.url") != url+"/?11" || out.get("dropped") == "" {
		t.Errorf("network: %s", out)
	}
}

func TestDownloadsAndLargeResponses(t *testing.T) {
	const table, limit = "a,b\n1,2\n", 100_000
	file := func(name, body string, more ...string) any {
		return served(body, append(more, "Content-Disposition", `attachment; filename="`+name+`"`)...)
	}
	large := strings.Repeat("x ", limit)
	url := site(t, map[string]any{
		"/table": file("../table.csv", table), "/run": file("run.sh", "echo"), "/disguised": file("notes.txt", "\x7fELF"),
		"/large": large, "/sized": served(large, "Content-Length", fmt.Sprint(len(large))), "/large.txt": file("large.txt", large),
		"/later": file("later.txt", "1"), "/framed": file("framed.txt", "2"),
		"/links": `<a href=/later target=_blank>Get</a><iframe></iframe><script>document.querySelector("iframe").src = "http://localhost:" + location.port + "/inner"</script>`,
		"/inner": `<script>location = "/framed"</script>`,
		"/blob": `<a download=made.txt></a><script>const a = document.querySelector("a")
			a.href = URL.createObjectURL(new Blob(["x".repeat(location.search.slice(1))])); a.click()</script>`,
	})
	c, other := newSession(t, args{"allow_downloads": true, "budget": args{"max_response_bytes": limit}}), newSession(t, nil)
	got := c.visit(url + "/table")
	id := got.get("download.artifact_id")
	if got.get("download.sha256") != fmt.Sprintf("%x", sha256.Sum256([]byte(table))) || got.get("download.mime_type") != "text/csv" {
		t.Error(got)
	}
	head, rest := c.must("ReadDownloadArtifact", args{"artifact_id": id, "max_bytes": 3}), c.must("ReadDownloadArtifact", args{"artifact_id": id, "offset": 3})
	if head.get("content_base64")+rest.get("content_base64") != base64.StdEncoding.EncodeToString([]byte(table)) || head.get("next_offset") != "3" || rest.get("next_offset") != "" {
		t.Error(head, rest)
	}
	if list := other.must("ListDownloadArtifacts", nil); list.get("artifacts") != "[]" {
		t.Error(list)
	}
	other.fails("ReadDownloadArtifact", args{"artifact_id": id}, codes.NotFound, "ListDownloadArtifacts")
	other.fails("Navigate", args{"url": url + "/table"}, codes.FailedPrecondition, "allow_downloads")
	for _, path := range []string{"/run", "/disguised"} {
		c.fails("ReadDownloadArtifact", args{"artifact_id": c.visit(url + path).get("download.artifact_id")}, codes.PermissionDenied, "quarantined")
	}
	c.visit(url + "/blob?3")
	id = c.shows("ListDownloadArtifacts", nil, "made.txt").get("artifacts.3.artifact_id")
	if out := c.must("ReadDownloadArtifact", args{"artifact_id": id}); out.get("content_base64") != "eHh4" {
		t.Error(out)
	}
	c.visit(url + "/links")
	c.must("Click", args{"selector": "a"})
	c.shows("ListDownloadArtifacts", nil, "later.txt", "framed.txt")
	c.visit(url + "/blob?200000")
	c.shows("ListDownloadArtifacts", nil, "this download is larger")
	for _, path := range []string{"/sized", "/large", "/large.txt"} {
		c.fails("Navigate", args{"url": url + path}, codes.ResourceExhausted, "max_response_bytes")
	}
}

func TestPermissions(t *testing.T) {
	url := site(t, map[string]any{"/": `<script>Promise.all(["camera", "microphone", "geolocation", "clipboard-read", "notifications"].map(name => navigator.permissions.query({name})))
		.then(all => console.log(location.search, all.map(p => p.state[0]).join("")))</script>`})
	c := newSession(t, nil)
	for i, step := range []struct {
		set  args
		want string
	}{
		{nil, "ddddd"},
		{args{"location": "allow", "notifications": "allow"}, "ddgdg"},
		{args{"camera": "allow", "microphone": "allow", "clipboard": "allow", "reset_to_default": true}, "ggdgd"},
	} {
		c.must("SetPermissions", step.set)
		c.visit(fmt.Sprint(url, "/?", i))
		c.shows("ConsoleLog", nil, fmt.Sprint("?", i, " ", step.want))
	}
	if out := c.must("GetPermissions", nil); out.get("camera") != "allow" || out.get("location") != "deny" {
		t.Error(out)
	}
	c.token = c.srv.Token(t, "process:browser.*")
	c.open(nil).fails("SetPermissions", args{"camera": "allow"}, codes.PermissionDenied, "only admin")
}

func TestLogsAndDownloadsHoldNoPassword(t *testing.T) {
	const password = "correct/horse battery"
	url := site(t, map[string]any{"/": `<input type=password onchange="leak(value)"><a download=leak.txt></a><script>function leak(p) {
		const a = document.querySelector("a")
		console.log("x".repeat(2035) + p, {p}); fetch("/?" + encodeURIComponent(p)); a.href = URL.createObjectURL(new Blob(["is " + p])); a.click()
	}</script>`})
	c := newSession(t, args{"allow_downloads": true})
	c.visit(url)
	c.must("Type", args{"selector": "input", "text": password})
	c.must("Press", args{"key": "Tab"})
	if logs := c.shows("ConsoleLog", nil, "xxx") + c.shows("NetworkLog", nil, "/?"); strings.Contains(string(logs), "correct") {
		t.Error(logs)
	}
	out := c.must("ReadDownloadArtifact", args{"artifact_id": c.shows("ListDownloadArtifacts", nil, "leak.txt").get("artifacts.0.artifact_id")})
	if out.get("content_base64") != base64.StdEncoding.EncodeToString([]byte("is [redacted]")) || out.get("redacted") != "true" {
		t.Error(out)
	}
}
