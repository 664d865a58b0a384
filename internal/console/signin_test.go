package console_test

import (
	"testing"

	"github.com/yaogate/yaogate/internal/console/consoletest"
)

func TestSignInAndOut(t *testing.T) {
	t.Parallel()
	srv := consoletest.Gateway(t)
	page, link := consoletest.Blank(t, srv), consoletest.Link(t, srv)
	page.Go("/console/nowhere")
	page.See("yaogate console")
	page.Shots("sign-in")
	page.Fill("[name=link]", link)
	page.Click("Sign in")
	page.See("There is no such page")

	key := page.Eval(`localStorage.getItem("yaogate.key")`)
	status := `fetch("/v1/run/system.Info", {method: "POST", headers: {"X-Yaogate-Console": "` + key + `"}}).then((r) => r.status)`
	before := page.Eval(status)
	page.Click("Sign out")
	page.See("yaogate console")
	if after := page.Eval(status); before != "200" || after != "401" {
		t.Errorf("the sign-in got %s, and %s after signing out; want 200 and 401", before, after)
	}

	page.Go(link)
	page.See("this link has been used")
	if url := page.Eval("location.href"); url != srv.HTTPURL+"/console/" {
		t.Errorf("the address is still %s", url)
	}
}
