package browser_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

// account is a site whose /whoami has a title that says what the browser remembers.
func account(t *testing.T) string {
	return site(t, map[string]any{
		"/login": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Add("Set-Cookie", "sid=cookie-of-ada; HttpOnly")
			w.Header().Add("Set-Cookie", "theme=dark; Max-Age=3600; SameSite=Strict")
			fmt.Fprint(w, `<script>localStorage.jwt = 'stored "é"'; localStorage.gone = 1; delete localStorage.gone; sessionStorage.tab = 1</script>`)
		},
		"/logout": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Add("Set-Cookie", "sid=; Max-Age=0")
			fmt.Fprint(w, `<script>localStorage.clear()</script>`)
		},
		"/whoami": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprintf(w, `<script>document.title = '%v|' + document.cookie + '|' + Object.entries(localStorage)</script>`, r.CookiesNamed("sid"))
		},
	})
}

const (
	loggedIn  = `[sid=cookie-of-ada]|theme=dark|jwt,stored "é"`
	forgotten = "[]||"
)

func (c client) remembers(url, want string) {
	c.t.Helper()
	if got := c.visit(url + "/whoami").get("title"); got != want {
		c.t.Errorf("%s remembers %s, want %s", url, got, want)
	}
}

func TestProfileAcrossRestart(t *testing.T) {
	t.Parallel()
	needChromium(t)
	srv, url := servertest.Start(t, servertest.Config{Files: map[string]string{"app.yao": roomy}}), account(t)
	admin := client{t: t, srv: srv, token: srv.Admin}
	id := admin.must("CreateProfile", args{"name": "work"}).get("profile_id")
	c := admin.open(args{"allow_private_targets": true, "profile_id": id})
	c.visit(crossSite(url) + "/login")
	c.visit(url + "/login")
	c.must("Evaluate", args{"expression": "1"})
	admin.must("SetActiveProfile", args{"profile_id": id})

	srv.Restart(t)
	err := filepath.WalkDir(srv.Dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("cookie-of-ada")) {
			t.Errorf("%s holds the cookie in the clear", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := admin.must("ListProfiles", nil); got.get("profiles.0.mode") != "evaluate" || got.get("profiles.0.active") != "true" {
		t.Errorf("got %s", got)
	}
	c = admin.open(args{"allow_private_targets": true})
	if got := c.must("ListTabs", nil); got.get("tabs.0.tab_id") != "t1" || got.get("tabs.1") != "" {
		t.Errorf("got %s", got)
	}
	c.remembers(url, loggedIn)
	c.remembers(crossSite(url), loggedIn)

	// A second session that changes nothing does not undo the logout, though it ends last.
	idle := admin.open(nil)
	before := admin.must("ListProfiles", nil).get("profiles.0.updated_unix_ms")
	c.visit(url + "/logout")
	servertest.Eventually(t, "a save while the session lasts", func() bool {
		return admin.must("ListProfiles", nil).get("profiles.0.updated_unix_ms") != before
	})
	c.must("CloseSession", nil)
	idle.must("CloseSession", nil)
	c = admin.open(args{"allow_private_targets": true})
	c.remembers(url, "[]|theme=dark|")

	c.must("ResetState", nil)
	c.must("CloseSession", nil)
	if got := admin.open(nil).must("InspectSession", nil); got.get("profile_id") != id || got.get("cookies")+got.get("storage") != "[][]" {
		t.Errorf("got %s", got)
	}
}

func TestProfilesArePrivate(t *testing.T) {
	t.Parallel()
	srv := gateway(t)
	ada := client{t: t, srv: srv, token: srv.Token(t, "process:browser.*")}
	work := args{"profile_id": ada.must("CreateProfile", args{"name": "work"}).get("profile_id")}
	renamed := func(name string) args { return args{"profile_id": work["profile_id"], "name": name} }
	ada.must("CreateProfile", args{"name": "home"})
	ada.fails("CreateProfile", args{"name": "work"}, codes.AlreadyExists, "ListProfiles")
	ada.fails("CreateProfile", args{"name": "a\x00"}, codes.InvalidArgument, "printable")
	ada.fails("RenameProfile", renamed("home"), codes.AlreadyExists, "home")
	ada.must("RenameProfile", renamed("job"))
	ada.must("SetActiveProfile", work)

	for _, token := range []string{srv.Token(t, "process:browser.*"), srv.Admin} {
		other := client{t: t, srv: srv, token: token}
		other.fails("CreateSession", work, codes.NotFound, "profile")
		other.fails("SetActiveProfile", work, codes.NotFound, "profile")
		other.fails("RenameProfile", renamed("mine"), codes.NotFound, "profile")
		if got := other.must("DeleteProfile", work) + other.must("ListProfiles", nil); strings.Contains(string(got), "job") || !strings.Contains(string(got), `"deleted":false`) {
			t.Errorf("got %s", got)
		}
	}

	first := ada.must("ListProfiles", args{"limit": 1})
	rest := ada.must("ListProfiles", args{"after": first.get("next_after")})
	if first.get("profiles.0.name") != "job" || first.get("profiles.0.active") != "true" || rest.get("profiles.0.name") != "home" {
		t.Errorf("got %s, then %s", first, rest)
	}
	ada.must("DeleteProfile", work)
	ada.fails("CreateSession", work, codes.NotFound, "profile")
	if got := ada.open(nil).must("GetSession", nil); got.get("profile_id") != "" {
		t.Errorf("a deleted profile is still active: %s", got)
	}
}

func TestInspectAndReset(t *testing.T) {
	t.Parallel()
	url := account(t)
	c, other := newSession(t, args{"budget": args{"max_action_log_entries": 2}}), newSession(t, nil)
	other.visit(url + "/login")
	c.visit(crossSite(url) + "/login")
	c.must("OpenTab", args{"url": url + "/login"})
	c.fails("Evaluate", args{"expression": "nope"}, codes.InvalidArgument, "nope is not defined")
	got := c.must("InspectSession", nil)
	for path, want := range map[string]string{
		"cookies.0.name": "sid", "cookies.0.value_bytes": "13", "cookies.0.http_only": "true", "storage.0.origin": url, "storage.1.key": "jwt", "storage.2": "",
		"action_log.0.process": "browser.OpenTab", "action_log.1.outcome": "InvalidArgument", "action_log_cut": "1", "mode": "evaluate",
	} {
		if got.get(path) != want || strings.Contains(string(got), "cookie-of-ada") || strings.Contains(string(got), "stored") {
			t.Errorf("want %s to be %q, and no values: %s", path, want, got)
		}
	}

	c.must("Evaluate", args{"expression": `new Promise(done => indexedDB.open('db').onsuccess = () => done())`})
	if got := c.must("ResetState", nil); got.get("cookies_cleared") != "4" || c.must("GetSession", nil).get("tabs") != "1" {
		t.Errorf("got %s", got)
	}
	c.remembers(crossSite(url), forgotten)
	c.remembers(url, forgotten)
	if got := c.must("Evaluate", args{"expression": `indexedDB.databases()`}).get("value"); got != "[]" {
		t.Errorf("IndexedDB still has %s", got)
	}
	other.remembers(url, loggedIn)
}

func TestEvaluate(t *testing.T) {
	t.Parallel()
	c := newSession(t, args{"budget": args{"max_response_bytes": 1000}})
	for expression, want := range map[string]reply{
		`({b: [1, null], a: 'é'})`: `{"b":[1,null],"a":"é"}`, `Promise.resolve(7)`: `7`, `undefined`: `null`, `0/0`: `"NaN"`, `2n`: `"2n"`, `'\ud800'`: "\"\uFFFD\"",
	} {
		if got := c.must("Evaluate", args{"expression": expression}); got != `{"value":`+want+`}` {
			t.Errorf("%s: got %s", expression, got)
		}
	}
	c.fails("Evaluate", args{"expression": `(`}, codes.InvalidArgument, "SyntaxError")
	c.fails("Evaluate", args{"expression": `Promise.reject('no')`}, codes.InvalidArgument, `"no"`)
	c.fails("Evaluate", args{"expression": `'x'.repeat(1000)`}, codes.ResourceExhausted, "max_response_bytes")
	c.fails("Evaluate", args{"expression": `window`}, codes.InvalidArgument, "JSON")
	c.fails("Evaluate", args{"expression": `new Promise(() => {})`, "timeout_ms": 50}, codes.DeadlineExceeded, "timeout_ms")
	c.fails("Evaluate", args{"expression": `for (;;);`, "timeout_ms": 50}, codes.DeadlineExceeded, "timeout_ms")
	c.fails("Evaluate", args{"expression": `alert('free again')`}, codes.FailedPrecondition, "free again")
}

func TestASessionOutlivesItsProfile(t *testing.T) {
	t.Parallel()
	admin := client{t: t, srv: gateway(t), token: gateway(t).Admin}
	profile := args{"profile_id": admin.must("CreateProfile", args{"name": rand.Text()}).get("profile_id")}
	c := newSession(t, profile)
	c.visit(site(t, map[string]any{"/": careless}))
	admin.must("DeleteProfile", profile)
	c.must("Type", args{"selector": "#pw", "text": passphrase})
	c.conceals("Observe")
	c.fails("Evaluate", args{"expression": "1"}, codes.NotFound, "profile")
	c.must("ResetState", nil)
}
