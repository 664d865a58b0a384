package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestRunningPages(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	page := consoletest.Open(t, srv, "/console/sandboxes")
	for _, step := range []func(*testing.T, *servertest.Server, *consoletest.Page){watchSandbox, watchBrowser, watchCanvas} {
		step(t, srv, page)
	}
}

// resultField calls a process as admin, and returns one text of its result.
func resultField(t *testing.T, srv *servertest.Server, name, args, field string) string {
	t.Helper()
	var result map[string]any
	if err := json.Unmarshal([]byte(srv.MustRun(t, name, args)), &result); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(result[field])
}

func watchSandbox(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	page.See("No sandboxes")
	page.Shots("sandboxes-empty")
	token := srv.Token(t, "grpc:mcp")
	for i, cpu := range []int{5, 80, 35, 42} {
		if _, err := srv.Run(t, token, "sandbox.Heartbeat", fmt.Sprintf(`{"sandbox_id":"build-1","cpu_percent":%d,"mem_bytes":%d,"running_procs":3}`, cpu, (i+1)<<24)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * time.Millisecond) // so that each beat has a time of its own
	}
	page.Click("Sandboxes")
	page.See("42%", "64 MiB")
	page.Shots("sandboxes")
	page.Click("build-1")
	page.Wait(`[...document.querySelectorAll("svg[role=img]")].map((plot) => plot.ariaLabel).join("; ") === "CPU, at most 80%; Memory, at most 64 MiB"`)
	page.Shots("sandbox")
	page.Click("Stop")
	page.Click("Stop")
	page.Wait(`document.querySelector(".page-header .badge").innerText.startsWith("stop")`)
	page.Click("Remove")
	page.Click("Remove")
	page.See("No sandboxes")
}

func watchBrowser(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title><b>Shop</b></title><body style="background: rgb(255, 240, 200)"><h1>Your basket</h1>`)
	}))
	defer site.Close()
	id := resultField(t, srv, "browser.CreateSession", `{"allow_private_targets":true}`, "session_id")
	srv.MustRun(t, "browser.Navigate", fmt.Sprintf(`{"session_id":%q,"url":%q}`, id, site.URL))
	page.Click("Browser")
	page.See(id)
	page.Shots("browser-sessions")
	page.Click(id)
	page.See("<b>Shop</b>", site.URL)
	page.Wait(`((pen) => (pen.drawImage(document.querySelector("img.screen"), 0, 0), pen.getImageData(0, 0, 1, 1).data.join()))(
		new OffscreenCanvas(1, 1).getContext("2d")) === "255,240,200,255"`)
	page.Shots("browser-session")
	page.Click("Close")
	page.Click("Close")
	page.See("No browser sessions")
}

func watchCanvas(t *testing.T, srv *servertest.Server, page *consoletest.Page) {
	state := `"state":{"components":[{"id":"note","type":"text","props":{"value":%q}}]}`
	id := resultField(t, srv, "canvas.CreateCanvas", fmt.Sprintf(`{"title":"<i>Sales</i>",`+state+`}`, "Counting"), "canvas_id")
	page.Click("Canvases")
	page.See("<i>Sales</i>")
	page.Shots("canvases")
	page.Click("<i>Sales</i>")
	const frameText = `document.querySelector("iframe").contentDocument.body.innerText`
	page.Wait(frameText + `.includes("Counting")`)
	srv.MustRun(t, "canvas.UpdateCanvas", fmt.Sprintf(`{"canvas_id":%q,`+state+`}`, id, "Up by a third"))
	page.Wait(frameText + `.includes("Up by a third")`)
	page.Shots("canvas")
	page.Click("Close")
	page.Click("Close")
	page.See("closed")
	if got := srv.MustRun(t, "canvas.GetCanvas", fmt.Sprintf(`{"canvas_id":%q}`, id)); !strings.Contains(got, `"closed":true`) {
		t.Errorf("the canvas is %s", got)
	}
}
