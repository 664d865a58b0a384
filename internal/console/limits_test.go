package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/console/consoletest"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestLimitsOfSigningIn(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": ""}})
	redeem := func(link string, size int) response {
		_, code, _ := strings.Cut(link, "#code=")
		body := fmt.Sprintf("%*s", size, `{"code":"`+code+`"}`)
		res, _ := send(t, http.MethodPost, srv.HTTPURL+"/console/sign-in", http.Header{"X-Yaogate-Console": {"none"}}, body)
		return res
	}
	link, late := consoletest.Link(t, srv), consoletest.Link(t, srv)
	if past, at := redeem(link, 1025), redeem(link, 1024); past.StatusCode != 400 || !strings.Contains(at.Header.Get("Set-Cookie"), "Max-Age=43200") {
		t.Errorf("got %v past the limit, and %v at it", past, at)
	}
	var list struct {
		Tokens []struct {
			Created int64 `json:"created_unix_ms"`
			Expires int64 `json:"expires_unix_ms"`
		}
	}
	if err := json.Unmarshal([]byte(srv.MustRun(t, "tokens.List", "")), &list); err != nil || list.Tokens[1].Expires-list.Tokens[1].Created != (12*time.Hour).Milliseconds() {
		t.Errorf("the tokens are %+v, %v", list, err)
	}
	db := storetest.Open(t, filepath.Join(srv.Dir, ".yaogate", "yaogate.db"))
	if n, err := db.Exec(t.Context(), `UPDATE console_links SET expires_at = expires_at - 300001`); n != 1 || redeem(late, 0).StatusCode != 403 {
		t.Errorf("a link works after 5 minutes: %d, %v", n, err)
	}
}

func TestLimitsOfPages(t *testing.T) {
	t.Parallel()
	var script strings.Builder
	script.WriteString(`export function* Long() { for (let i = 0; i < 500; i++) yield i; yield "c".repeat(19999); return "r".repeat(199999) }`)
	for i := range 301 {
		fmt.Fprintf(&script, "\nexport function Many%d() {}", i)
	}
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{"scripts/a.js": script.String()}})
	p := consoletest.Open(t, srv, "/console/processes/scripts.a.Long")
	p.Click("Run")
	p.See("The last 500 of 501 chunks", "c…", "and 1 more characters")
	p.Go("/console/processes?q=scripts.a.Many")
	p.See("1 more match")
	for range 49 { // with the admin's and the sign-in's, 51
		srv.Token(t, "grpc:run")
	}
	p.Go("/console/tokens")
	p.Wait(`document.querySelectorAll("tbody tr").length === 50`)
	p.Click("Next")
	p.Wait(`document.querySelectorAll("tbody tr").length === 1`)
}
