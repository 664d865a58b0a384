package vault_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/grpc/pb"
	"github.com/yaogate/yaogate/internal/servertest"
)

// An echo is a server that answers with the headers that it got.
type echo struct {
	*httptest.Server
	mu   sync.Mutex
	seen []string
}

func startEcho(t *testing.T) *echo {
	e := &echo{}
	e.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got := r.Header.Get("Authorization") + r.Header.Get("X-Note") + r.URL.Query().Get("q") + string(body)
		e.mu.Lock()
		e.seen = append(e.seen, got)
		e.mu.Unlock()
		switch r.URL.Path {
		case "/json":
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("X-Echo", got)
			_ = json.NewEncoder(w).Encode(r.Header)
		case "/split":
			fmt.Fprint(w, got[:len(got)-10], "\n", got[len(got)-10:], "\n")
		case "/redirect":
			http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
		case "/busy":
			http.Error(w, "no such key: "+r.URL.Query().Get("key"), http.StatusServiceUnavailable)
		default:
			fmt.Fprint(w, "got ", got)
		}
	}))
	t.Cleanup(e.Close)
	return e
}

// received checks what each request since the last check carried.
func (e *echo) received(t *testing.T, want ...string) {
	t.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	if fmt.Sprintf("%q", e.seen) != fmt.Sprintf("%q", want) {
		t.Errorf("the server received %q, want %q", e.seen, want)
	}
	e.seen = nil
}

const requests = `
const headers = { Authorization: "Bearer {{vault:global/k}}" }
async function Fetch(url, extra) {
  const res = await fetch(url, { headers: extra ?? headers }), text = await res.text()
  console.warn("the answer", text)
  return [text, res.headers.get("x-echo")]
}
function Get(url) { return http.Get(url, null, headers) }
function Post(url) { return http.Send("POST", url, headers.Authorization, { q: headers.Authorization }).status }
function Lines(url) { const lines = []; http.Stream("GET", url, (line) => { lines.push(line) }, null, null, headers); return lines }
function Reverse(line) { console.warn("reversed", [...line].reverse().join("")) }`

func TestPlaceholders(t *testing.T) {
	t.Parallel()
	home, second, other := startEcho(t), startEcho(t), startEcho(t)
	g := start(t, "", map[string]string{"scripts/t.js": requests, "app.yao": `{"outbound":{"allow":["127.0.0.1"]}}`})
	origins := fmt.Sprintf(`,"origins":[%q,%q]`, home.URL, second.URL)
	g.put("k", value, origins+`,"users":["ada"]`)
	ada, eve := g.token("ada", ""), g.token("eve", "")
	const bearer, header = "Bearer " + value, `{"Authorization":"Bearer {{vault:global/k}}"}`
	script := func(name, url string, code codes.Code, want ...string) {
		t.Helper()
		if out := g.expect(eve, "scripts.t."+name, fmt.Sprintf("[%q]", url), code, want...); strings.Contains(out, value) {
			t.Errorf("the caller got the secret: %s", out)
		}
	}

	script("Fetch", home.URL+"/json", codes.OK, `[\"Bearer [redacted]\"]`, `,"Bearer [redacted]"]`)
	script("Fetch", home.URL, codes.OK, "got Bearer [redacted]")
	script("Get", home.URL+"/json", codes.OK, `"Authorization":["Bearer [redacted]"]`)
	script("Get", home.URL, codes.OK, base64.StdEncoding.EncodeToString([]byte("got Bearer [redacted]")))
	script("Lines", home.URL, codes.OK, `["got Bearer [redacted]"]`)
	script("Lines", home.URL+"/split", codes.OK, `["Bearer [redacted]",""]`)
	home.received(t, bearer, bearer, bearer, bearer, bearer, bearer)

	stream, err := g.Client.Stream(servertest.Auth(t.Context(), ada), &pb.RunRequest{
		Process: "http.Stream", Args: fmt.Appendf(nil, `["GET",%q,null,null,null,%s]`, home.URL+"/split", header),
	})
	var chunks strings.Builder
	for err == nil {
		var chunk *pb.Chunk
		chunk, err = stream.Recv()
		chunks.Write(chunk.GetData())
	}
	if got := chunks.String(); !errors.Is(err, io.EOF) || !strings.Contains(got, `"Bearer [redacted]"`) || strings.Contains(got, value[len(value)-10:]) {
		t.Errorf("%s %v", got, err)
	}
	// A stream's handler, which the caller picks, is not handed the secret either.
	g.expect(ada, "http.Stream", fmt.Sprintf(`["GET",%q,"scripts.t.Reverse",null,null,%s]`, home.URL, header), codes.OK)
	if !strings.Contains(g.Log(), "]detcader[ reraeB") {
		t.Error("the handler did not get a redacted line")
	}
	home.received(t, bearer, bearer)

	// Another port, scheme or name of the same host.
	for _, url := range []string{other.URL, strings.Replace(home.URL, "http:", "https:", 1), strings.Replace(home.URL, "127.0.0.1", "localhost", 1)} {
		script("Get", url, codes.PermissionDenied, "yaogate vault put global/k --origin "+url)
	}
	g.expect(g.Admin, "http.Fetch", fmt.Sprintf(`{"url":%q,"headers":%s}`, other.URL, header), codes.PermissionDenied)
	home.received(t)
	other.received(t)

	// X-Note is no name that a redirect drops anyway.
	for _, headers := range []string{header, `{"X-Note":"Bearer {{ vault:global/k }}"}`} {
		redirect := func(to string) {
			g.expect(eve, "scripts.t.Fetch", fmt.Sprintf("[%q,%s]", home.URL+"/redirect?to="+to, headers), codes.OK)
		}
		redirect(other.URL + "/redirect?to=" + home.URL)
		other.received(t, "")
		home.received(t, bearer, "")
		redirect(second.URL)
		redirect("/")
		home.received(t, bearer, bearer, bearer)
		second.received(t, bearer)
	}
	g.expect(eve, "scripts.t.Fetch", fmt.Sprintf(`[%q,{"Authorization":"literal=1; {{vault:global/k}}"}]`, home.URL+"/redirect?to="+second.URL), codes.OK)
	home.received(t, "literal=1; "+value)
	second.received(t, "")

	script("Post", home.URL, codes.OK, "200")
	home.received(t, strings.Repeat("Bearer {{vault:global/k}}", 2))

	// A caller's text in a script's header.
	g.put("nowhere", "has no origins", "")
	g.put("elsewhere", "has another origin", fmt.Sprintf(`,"origins":[%q]`, other.URL))
	g.put("lines", "two\nlines", origins)
	g.put("nested", "{{vault:global/k}}", origins)
	g.expect(ada, "vault.PutSecret", `{"scope":"principal:ada","key":"own","value":"only for ada"`+origins+`}`, codes.OK)
	for text, want := range map[string]string{
		"{{vault:global/nowhere}}":                     "may not be sent",
		"{{vault:global/k}}{{vault:global/elsewhere}}": "may not be sent",
		"{{vault:principal:ada/own}}":                  "eve may not use",
		"{{vault:principal:ada/absent}}":               "yaogate vault put principal:ada/absent --user eve",
		"{{vault:global/absent}}":                      "yaogate vault put global/absent",
		"{{vault:global/lines}}":                       "line break",
		"{{vault:k}}":                                  "<scope>/<key>",
		strings.Repeat("{{vault:global/k}}", 17):       "limit of 16",
	} {
		if _, err := g.Run(t, eve, "scripts.t.Fetch", fmt.Sprintf(`[%q,{"X-Note":%q}]`, home.URL, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
	direct := func(token, name string, code codes.Code) {
		t.Helper()
		g.expect(token, "http.Fetch", fmt.Sprintf(`{"url":%q,"headers":{"X-Note":"{{vault:%s}}"}}`, home.URL, name), code)
	}
	direct(eve, "global/k", codes.PermissionDenied)
	direct(ada, "global/nested", codes.PermissionDenied)
	home.received(t)
	direct(ada, "principal:ada/own", codes.OK)
	direct(g.Admin, "global/nested", codes.OK)
	g.put("k", "the next version", `,"users":["eve"]`)
	direct(ada, "global/k", codes.PermissionDenied)
	direct(eve, "global/k", codes.OK)
	home.received(t, "only for ada", "{{vault:global/k}}", "the next version")

	g.keptOut(value, "only for ada", "the next version", ada, eve)
}
