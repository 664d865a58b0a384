package browser_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
)

const passphrase = "zebra-&é-quartz"

// careless shows, logs, stores and sends all that it is typed.
const careless = `<input id=user><input id=pw type=password><p id=echo></p><script>
echo.textContent = localStorage.last ?? ''
oninput = ({target: {value}}) => {
  document.title = echo.textContent = localStorage.last = 'got ' + value
  localStorage[value] = 1
  console.log(value)
  history.replaceState(null, '', '?' + encodeURIComponent(value))
  fetch('/seen?v=' + encodeURIComponent(value))
}</script>`

// placeholder stores passphrase for one origin.
func (c client) placeholder(origin string, anyField bool) string {
	key := rand.Text()
	c.srv.MustRun(c.t, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":%q,"value":%q,"origins":[%q],"any_field":%t}`, key, passphrase, origin, anyField))
	return "{{vault:global/" + key + "}}"
}

// conceals checks that each process gives passphrase as redacted.
func (c client) conceals(names ...string) {
	c.t.Helper()
	for _, name := range names {
		if got := string(c.must(name, nil)); strings.Contains(got, "zebra") || !strings.Contains(got, "[redacted]") {
			c.t.Errorf("%s: %s", name, got)
		}
	}
}

func TestTypedSecrets(t *testing.T) {
	t.Parallel()
	seen := make(chan string, 100)
	url := site(t, map[string]any{"/": careless, "/seen": func(_ http.ResponseWriter, r *http.Request) { seen <- r.FormValue("v") }})
	admin := client{t: t, srv: gateway(t), token: gateway(t).Admin}
	profile := args{"profile_id": admin.must("CreateProfile", args{"name": rand.Text()}).get("profile_id")}
	c, one := newSession(t, profile), args{"expression": "1"}
	secret := c.placeholder(url, false)
	c.visit(url)
	c.fails("Type", args{"selector": "#user", "text": secret}, codes.PermissionDenied, "--any-field")
	c.fails("Type", args{"selector": "#pw", "text": "{{vault:global/absent}}"}, codes.NotFound, "vault put")
	c.fails("Type", args{"selector": "#pw", "text": strings.Repeat(secret, 17)}, codes.InvalidArgument, "16")
	typed := c.must("Type", args{"selector": "#pw", "text": secret})
	if got := <-seen; got != passphrase || strings.Contains(string(typed), "zebra") {
		t.Errorf("the server got %q, and the caller %s", got, typed)
	}
	c.must("Type", args{"selector": "#user", "text": c.placeholder(url, true)})
	c.conceals("Observe", "GetTitle", "ListTabs", "ConsoleLog", "NetworkLog", "InspectSession")
	c.fails("Evaluate", one, codes.FailedPrecondition, "this session")
	c.must("CloseSession", nil)

	c = newSession(t, profile)
	c.visit(url)
	c.conceals("Observe", "InspectSession")
	c.fails("Evaluate", one, codes.FailedPrecondition, "this profile")
}

func TestEvaluateExcludesPlaceholders(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": careless})
	admin := client{t: t, srv: gateway(t), token: gateway(t).Admin}
	profile := args{"profile_id": admin.must("CreateProfile", args{"name": rand.Text()}).get("profile_id")}
	c, other := newSession(t, profile), newSession(t, profile)
	secret := args{"selector": "#pw", "text": c.placeholder(url, false)}
	c.visit(url)
	c.must("Type", args{"selector": "#pw", "text": passphrase})
	if got := c.must("Evaluate", args{"expression": "pw.value"}).get("value"); got != "[redacted]" {
		t.Errorf("a password came back as %q", got)
	}
	c.must("ResetState", nil)
	c.visit(url)
	c.fails("Type", secret, codes.FailedPrecondition, "this session")
	other.visit(url)
	other.fails("Type", secret, codes.FailedPrecondition, "this profile")
}

func TestSecretIsBoundToItsFrame(t *testing.T) {
	t.Parallel()
	inner := crossSite(site(t, map[string]any{"/": `<input type=password aria-label=Inner>`}))
	outer := site(t, map[string]any{"/": `<iframe src="` + inner + `"></iframe>`})
	c := newSession(t, nil)
	c.visit(outer)
	c.must("WaitFor", args{"selector": "input"})
	c.fails("Type", args{"selector": "input", "text": c.placeholder(outer, false)}, codes.PermissionDenied, "may not be sent to "+inner)
	if got := c.must("Type", args{"selector": "input", "text": c.placeholder(inner, false)}); !strings.Contains(string(got), "filled") {
		t.Errorf("got %s", got)
	}
}

func TestShowPasswordShowsNoSecret(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": `<input id=pw type=password><button onclick="pw.type = 'text'">Show</button>`})
	c := newSession(t, nil)
	c.visit(url)
	c.must("Click", args{"selector": "button"})
	c.must("Type", args{"selector": "#pw", "text": c.placeholder(url, false)})
	c.must("Click", args{"selector": "button"})
	c.must("Press", args{"selector": "#pw", "key": "End"})
	c.must("Press", args{"key": "Backspace"})
	if got := c.must("Observe", args{"include_dom": true}); strings.Contains(string(got), "zebra") || !strings.Contains(got.get("dom"), `type="password"`) {
		t.Errorf("got %s", got)
	}
}
