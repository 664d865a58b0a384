package browser_test

import (
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/yaogate/yaogate/internal/servertest"
)

func TestNavigate(t *testing.T) {
	t.Parallel()
	never := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	url := site(t, map[string]any{
		"/":      "<title>Home</title>",
		"/moved": http.RedirectHandler("/", http.StatusFound).ServeHTTP,
		"/slow":  `<title>Slow</title><img src="/never">`,
		"/spin":  `<script>for (;;) {}</script>`,
		"/never": never,
	})
	c := newSession(t, nil)
	lands := func(path, want string) {
		t.Helper()
		out := c.visit(url + path)
		if got := strings.TrimPrefix(out.get("final_url"), url) + " " + out.get("status_code") + " " + out.get("title"); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	lands("/moved", "/ 200 Home")
	lands("/#part", "/#part 200 Home")
	lands("/absent", "/absent 404 ")
	lands("/slow", "/slow 200 Slow")
	for _, path := range []string{"/never", "/spin"} {
		c.fails("Navigate", args{"url": url + path, "timeout_ms": 500}, codes.DeadlineExceeded, "timeout_ms")
		lands("/", "/ 200 Home")
	}
	if got := c.must("GetTitle", nil).get("title"); got != "Home" {
		t.Errorf("the title is %q", got)
	}
}

func TestTabsAndPopups(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{
		"/":    "<title>Home</title>",
		"/pop": `<title>Opener</title><script>open("/"); open("/", "", "noopener"); open("/")</script>`,
	})
	c := newSession(t, args{"budget": args{"max_tabs": 3}})
	c.visit(url + "/pop")
	servertest.Eventually(t, "the popups load", func() bool {
		tabs := c.must("ListTabs", nil)
		return tabs.get("tabs.1.title") == "Home" && tabs.get("tabs.2.title") == "Home" && tabs.get("tabs.3") == ""
	})
	c.fails("OpenTab", nil, codes.ResourceExhausted, "max_tabs")
	c.fails("SwitchTab", args{"tab_id": "t9"}, codes.NotFound, "ListTabs")
	c.must("SwitchTab", args{"tab_id": "t2"})
	if left := c.must("CloseTab", nil); left.get("tabs.0.active") != "true" || left.get("tabs.2") != "" {
		t.Errorf("the opener did not take over: %s", left)
	}
	c.fails("OpenTab", args{"url": "ftp://127.0.0.1/"}, codes.InvalidArgument, "http")
	opened := c.must("OpenTab", args{"url": url})
	if tabs := c.must("ListTabs", nil); tabs.get("tabs.2.tab_id") != opened.get("tab_id") || tabs.get("tabs.2.active") != "true" {
		t.Errorf("opened %s, and got %s", opened, tabs)
	}
	for range 3 {
		c.must("CloseTab", nil)
	}
	c.visit(url)
}

func TestHandleDialog(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": `<script>document.title = confirm("Sure?") + " " + prompt("Name?", "nobody")</script>`, "/calm": "calm"})
	c := newSession(t, nil)
	c.fails("HandleDialog", args{"accept": true}, codes.FailedPrecondition, "no dialog")
	if out := c.visit(url); !strings.Contains(string(out), "Sure?") {
		t.Errorf("no dialog in %s", out)
	}
	c.must("HandleDialog", args{"accept": false})
	servertest.Eventually(t, "it prompts", func() bool { return c.must("ListTabs", nil).get("tabs.0.dialog.message") == "Name?" })
	c.must("HandleDialog", args{"accept": true, "prompt_text": "Ada"})
	servertest.Eventually(t, "the page has both answers", func() bool { return c.must("GetTitle", nil).get("title") == "false Ada" })
	c.visit(url)
	c.visit(url + "/calm")
}
