package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestOverview(t *testing.T) {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices":[{"message":{"role":"assistant","content":"hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":1000000,"completion_tokens":0}}`)
	}))
	defer model.Close()
	// A gateway of its own, since the page counts everyone's calls.
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/shop.js":          `export function Fail() { throw new Exception("<img src=x> is sold out", 409) }`,
		"connectors/main.conn.yao": `{"type":"openai","options":{"host":"` + model.URL + `","model":"m","key":"fake-key"},"prices":{"*":{"input":2.5,"output":1}}}`,
		"mcps/notes.mcp.yao":       `{"transport":"stdio","command":"no-such-program"}`,
	}})
	page := consoletest.Open(t, srv, "/console")
	page.See("No model calls", "no-such-program")

	srv.MustRun(t, "llm.main.Chat", `{"messages":[{"role":"user","content":"hello"}]}`)
	if _, err := srv.Run(t, srv.Admin, "scripts.shop.Fail", "[]"); err == nil {
		t.Fatal("the call did not fail")
	}
	srv.Write(t, "scripts/broken.js", "export function (")
	page.See("<img src=x> is sold out", "scripts/broken.js:1", "25% of calls") // with the link and its token
	page.Click("Overview")
	page.See("$2.50", "25% of calls", "scripts.shop.Fail")
	if text := page.Text(); strings.Contains(text, "system.GetTraffic") {
		t.Errorf("the page lists its own reads:\n%s", text)
	}
	page.Shots("overview")

	srv.Stop()
	page.See("The gateway cannot be reached")
}
