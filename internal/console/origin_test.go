package console_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
)

// Another port of the same host is the hardest case: it is the same site, so the
// browser sends the cookie with its requests, and to it.
func TestAnotherOriginCannotAct(t *testing.T) {
	t.Parallel()
	srv := consoletest.Gateway(t)
	cookies := make(chan string, 1)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/run/page" {
			cookies <- r.Header.Get("Cookie")
		}
		fmt.Fprint(w, "<!doctype html><body>another origin")
	}))
	defer other.Close()

	page := consoletest.Open(t, srv, "/console/nowhere")
	key := page.Eval(`localStorage.getItem("yaogate.key")`)
	for what, js := range map[string]string{
		"markup from a string": `document.body.innerHTML = "<b>x</b>"`,
		"a script from text":   `document.createElement("script").text = "1"`,
		"a request elsewhere":  `fetch("` + other.URL + `", {mode: "no-cors"})`,
	} {
		if page.Eval(`(async () => `+js+`)().then(() => "allowed", () => "refused")`) != "refused" {
			t.Errorf("the policy allows %s", what)
		}
	}

	page.Go(other.URL + "/v1/run/page")
	url, body := srv.HTTPURL+"/v1/run/tokens.Create", `{"subject":"from-elsewhere","scopes":["admin"]}`
	page.Eval(fmt.Sprintf(`Promise.allSettled([{mode: "no-cors"}, {headers: {"X-Yaogate-Console": %q}}].map((how) =>
		fetch(%q, {method: "POST", credentials: "include", body: %q, ...how})))`, key, url, body))
	if list := srv.MustRun(t, "tokens.List", `{"subject":"from-elsewhere"}`); strings.Contains(list, "token_id") {
		t.Errorf("another origin made a token: %s", list)
	}

	cookie := <-cookies
	_, value, _ := strings.Cut(cookie, "yaogate_console=")
	for _, tt := range []struct {
		name, path string
		header     http.Header
		want       int
	}{
		{"both parts", "/v1/run/system.Info", http.Header{"Cookie": {cookie}, "X-Yaogate-Console": {key}, "Origin": {srv.HTTPURL}}, 200},
		{"the cookie alone", "/v1/run/system.Info", http.Header{"Cookie": {cookie}}, 401},
		{"the cookie as a token", "/v1/run/system.Info", http.Header{"Authorization": {"Bearer " + value}}, 401},
		{"the key alone", "/v1/run/system.Info", http.Header{"X-Yaogate-Console": {key}}, 401},
		{"a wrong key", "/v1/run/system.Info", http.Header{"Cookie": {cookie}, "X-Yaogate-Console": {value}}, 401},
		{"another origin", "/v1/run/system.Info", http.Header{"Cookie": {cookie}, "X-Yaogate-Console": {key}, "Origin": {other.URL}}, 403},
		{"the same site", "/v1/run/system.Info", http.Header{"Cookie": {cookie}, "X-Yaogate-Console": {key}, "Sec-Fetch-Site": {"same-site"}}, 403},
		{"another door", "/mcp", http.Header{"Cookie": {cookie}, "X-Yaogate-Console": {key}}, 401},
		{"a sign-in from elsewhere", "/console/sign-in", http.Header{"X-Yaogate-Console": {"none"}, "Origin": {other.URL}}, 403},
	} {
		if res, text := send(t, http.MethodPost, srv.HTTPURL+tt.path, tt.header, ""); res.StatusCode != tt.want {
			t.Errorf("%s: got %d %s, want %d", tt.name, res.StatusCode, text, tt.want)
		}
	}
}

type response struct {
	StatusCode int
	Header     http.Header
}

func send(t *testing.T, method, url string, header http.Header, body string) (response, string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	req.Header = header
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	text, _ := io.ReadAll(res.Body)
	return response{res.StatusCode, res.Header}, string(text)
}

func TestFiles(t *testing.T) {
	t.Parallel()
	srv := consoletest.Gateway(t)
	for path, kind := range map[string]string{"/": "html", "/console": "html", "/console/approvals/x": "html", "/console/static/main.js": "javascript"} {
		res, _ := send(t, http.MethodGet, srv.HTTPURL+path, http.Header{}, "")
		policy := res.Header.Get("Content-Security-Policy")
		if res.StatusCode != http.StatusOK || !strings.Contains(res.Header.Get("Content-Type"), kind) || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: got %v", path, res)
		}
	}
	for _, file := range []string{"", "pages", "missing.js", "..%2Flinks.go"} {
		if res, _ := send(t, http.MethodGet, srv.HTTPURL+"/console/static/"+file, http.Header{}, ""); res.StatusCode != http.StatusNotFound {
			t.Errorf("%q: got %d, want 404", file, res.StatusCode)
		}
	}
}
