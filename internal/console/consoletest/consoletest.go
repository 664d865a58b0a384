// Package consoletest drives the console in a real Chromium. The tests of one
// binary share the browser, and its TestMain must call Main.
package consoletest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/yaogate/yaogate/internal/servertest"
)

// patience is far longer than any step should take.
const patience = 30 * time.Second

var shared struct {
	sync.Mutex
	browser  context.Context
	gateway  *servertest.Server
	cleanups []func()
}

// Main runs the tests, then stops what they shared.
func Main(m *testing.M) {
	m.Run()
	for _, cleanup := range slices.Backward(shared.cleanups) {
		cleanup()
	}
}

// lasting keeps what a test starts until all tests have run.
type lasting struct{ testing.TB }

func (lasting) Cleanup(f func()) { shared.cleanups = append(shared.cleanups, f) }
func (lasting) Failed() bool     { return false }

func (l lasting) TempDir() string {
	dir, err := os.MkdirTemp("", "console-test")
	if err != nil {
		l.Fatal(err)
	}
	l.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Gateway returns the gateway that tests share. A test adds the files that it
// needs with Write, and waits for their processes.
func Gateway(t testing.TB) *servertest.Server {
	shared.Lock()
	defer shared.Unlock()
	if shared.gateway == nil {
		shared.gateway = servertest.Start(lasting{t}, servertest.Config{})
	}
	return shared.gateway
}

func browser(t testing.TB) context.Context {
	path := servertest.Need(t, "chromium", "apt install chromium")
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU)
		ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(ctx)
		shared.cleanups = append(shared.cleanups, stop, cancel)
		if err := chromedp.Do(ctx); err != nil {
			t.Fatalf("start Chromium: %v", err)
		}
		shared.browser = ctx
	}
	return shared.browser
}

// A Page is a tab with cookies of its own. Its methods wait for what they act on,
// and fail the test if it does not come.
type Page struct {
	// Ctx is for chromedp's own actions.
	Ctx context.Context

	t    testing.TB
	site string
}

// Blank opens a tab that is not signed in, until the test ends.
func Blank(t testing.TB, srv *servertest.Server) *Page {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)); err != nil {
		t.Fatal(err)
	}
	return &Page{Ctx: ctx, t: t, site: srv.HTTPURL}
}

// Link returns a new link that signs in as admin.
func Link(t testing.TB, srv *servertest.Server) string {
	t.Helper()
	var link struct{ URL string }
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.CreateConsoleLink", "[]")), &link); err != nil {
		t.Fatal(err)
	}
	return link.URL
}

// Open opens a tab at path, such as /console/tokens, signed in as admin.
func Open(t testing.TB, srv *servertest.Server, path string) *Page {
	t.Helper()
	p := Blank(t, srv)
	_, code, _ := strings.Cut(Link(t, srv), "#")
	p.Go(path + "#" + code)
	p.Wait(`document.querySelector("#menu")`)
	return p
}

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.t.Fatalf("%v; the page says:\n%s", err, p.Text())
	}
}

// Go loads a URL, or a path of the gateway.
func (p *Page) Go(url string) {
	p.t.Helper()
	if strings.HasPrefix(url, "/") {
		url = p.site + url
	}
	p.Do(chromedp.Navigate(url))
}

func (p *Page) eval(js string) (string, error) {
	ctx, cancel := context.WithTimeout(p.Ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => String(await ("+js+")))()", chromedp.EvalAwaitPromise))
}

// Eval returns the value of an expression, awaited, as a string.
func (p *Page) Eval(js string) string {
	p.t.Helper()
	value, err := p.eval(js)
	if err != nil {
		p.t.Fatalf("%s: %v", js, err)
	}
	return value
}

// Text returns the text that the page shows.
func (p *Page) Text() string {
	text, _ := p.eval("document.body.innerText")
	return text
}

// Wait waits until an expression is truthy.
func (p *Page) Wait(js string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		value, err := p.eval("!!await (" + js + ")")
		if value == "true" {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s (error: %v); the page says:\n%s", js, err, p.Text())
		}
	}
}

func quote(text string) []byte {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

// See waits until the page shows each of the texts.
func (p *Page) See(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Wait(fmt.Sprintf("document.body.innerText.includes(%s)", quote(text)))
	}
}

// Click clicks the first visible, enabled button, link or summary whose text starts
// with label. While a dialog is open, it looks only there.
func (p *Page) Click(label string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:enabled, a, summary")]
		.find((e) => e.checkVisibility() && e.textContent.trim().startsWith(%s) && (e.click(), true))`, quote(label)))
}

// Fill sets the value of the control that a CSS selector finds.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`((e) => e && (e.value = %s, ["input", "change"].map((name) => e.dispatchEvent(new Event(name, {bubbles: true})))))(document.querySelector(%s))`,
		quote(value), quote(selector)))
}

// Shots saves pictures of the page, wide and narrow, light and dark, if
// YAOGATE_TEST_SCREENSHOTS names a folder.
func (p *Page) Shots(name string) {
	p.t.Helper()
	dir := os.Getenv("YAOGATE_TEST_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, width := range []int64{390, 1280} {
		for _, scheme := range []string{"dark", "light"} {
			p.Do(chromedp.EmulateViewport(width, 800))
			_, err := chromedp.Call(p.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
			png, shotErr := chromedp.Run(p.Ctx, chromedp.FullScreenshot(100))
			if err := errors.Join(err, shotErr, os.MkdirAll(dir, 0o750), os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), png, 0o600)); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}
