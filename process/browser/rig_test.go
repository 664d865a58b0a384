package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

// roomy is an app.yao whose budget a loaded machine does not trip. A test lowers what it is about.
const roomy = `{"browser": {"max_sessions_per_subject": 64, "exit_after_ms": 600000,
	"budget": {"max_navigation_timeout_ms": 60000, "max_action_timeout_ms": 30000, "max_actions_per_window": 1000}}}`

var shared struct {
	sync.Once
	srv      *servertest.Server
	cleanups []func()
}

// lasting keeps what a test starts until all tests have run.
type lasting struct{ testing.TB }

func (lasting) Cleanup(f func()) { shared.cleanups = append(shared.cleanups, f) }
func (lasting) Failed() bool     { return false }

func (l lasting) TempDir() string {
	dir, err := os.MkdirTemp("", "browser-test")
	if err != nil {
		l.Fatal(err)
	}
	l.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestMain(m *testing.M) {
	m.Run()
	for _, cleanup := range slices.Backward(shared.cleanups) {
		cleanup()
	}
}

func needChromium(t *testing.T) string {
	t.Helper()
	return servertest.Need(t, "chromium", "apt install chromium")
}

// gateway returns the gateway, and so the Chromium, that the tests share.
func gateway(t *testing.T) *servertest.Server {
	t.Helper()
	needChromium(t)
	shared.Do(func() {
		shared.srv = servertest.Start(lasting{t}, servertest.Config{Files: map[string]string{"app.yao": roomy}})
	})
	return shared.srv
}

// site serves HTML by path on loopback until the test ends, and returns its URL. A value
// is a string or a func(http.ResponseWriter, *http.Request).
func site(t *testing.T, pages map[string]any) string {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := pages[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, page)
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() { srv.CloseClientConnections(); srv.Close() })
	return srv.URL
}

// crossSite returns the URL of the same server as another site.
func crossSite(url string) string { return strings.Replace(url, "127.0.0.1", "localhost", 1) }

type args = map[string]any

// A reply is the JSON of a result.
type reply string

// get returns the value at a path such as tabs.0.title, or "" if there is none.
func (r reply) get(path string) string {
	raw := json.RawMessage(r)
	for key := range strings.SplitSeq(path, ".") {
		var list []json.RawMessage
		fields := map[string]json.RawMessage{}
		_, _ = json.Unmarshal(raw, &list), json.Unmarshal(raw, &fields)
		for i, item := range list {
			fields[fmt.Sprint(i)] = item
		}
		raw = fields[key]
	}
	text := string(raw)
	_ = json.Unmarshal(raw, &text)
	return text
}

// A client calls browser.* with one token, and in one session unless id is empty.
type client struct {
	t         *testing.T
	srv       *servertest.Server
	token, id string
}

// newSession opens admin's session on the shared gateway, which may reach loopback.
func newSession(t *testing.T, options args) client {
	t.Helper()
	srv := gateway(t)
	all := args{"allow_private_targets": true}
	maps.Copy(all, options)
	return client{t: t, srv: srv, token: srv.Admin}.open(all)
}

// open returns a client in a new session, which ends with the test.
func (c client) open(options args) client {
	c.t.Helper()
	c.id = ""
	c.id = c.must("CreateSession", options).get("session_id")
	c.t.Cleanup(func() { _, _ = c.srv.Run(afterTest{c.t}, c.token, "browser.CloseSession", `{"session_id":"`+c.id+`"}`) })
	return c
}

// afterTest has a context that the test's end has not cancelled.
type afterTest struct{ testing.TB }

func (afterTest) Context() context.Context { return context.Background() }

func (c client) try(name string, in args) (reply, error) {
	c.t.Helper()
	all := args{}
	if c.id != "" {
		all["session_id"] = c.id
	}
	maps.Copy(all, in)
	data, err := json.Marshal(all)
	if err != nil {
		c.t.Fatal(err)
	}
	out, err := c.srv.Run(c.t, c.token, "browser."+name, string(data))
	return reply(out), err
}

func (c client) must(name string, in args) reply {
	c.t.Helper()
	out, err := c.try(name, in)
	if err != nil {
		c.t.Fatalf("%s %v: %v", name, in, err)
	}
	return out
}

// fails checks that a call ends with a code, and a message that holds text.
func (c client) fails(name string, in args, code codes.Code, text string) {
	c.t.Helper()
	if out, err := c.try(name, in); status.Code(err) != code || !strings.Contains(fmt.Sprint(err), text) {
		c.t.Errorf("%s %v: got %.300s, %v; want %v with %q", name, in, out, err, code, text)
	}
}

func (c client) visit(url string) reply {
	c.t.Helper()
	return c.must("Navigate", args{"url": url})
}
