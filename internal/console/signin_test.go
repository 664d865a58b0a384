package console_test

import (
	"encoding/json"
	"net/http"
	"strings"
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

func TestALinkHasItsMakersRights(t *testing.T) {
	t.Parallel()
	srv := consoletest.Gateway(t)
	for _, scope := range []string{"process:*", "process:tokens.CreateConsoleLink"} {
		if _, err := srv.Run(t, srv.Token(t, scope), "tokens.CreateConsoleLink", "[]"); err == nil {
			t.Errorf("%s made a link", scope)
		}
	}

	maker := srv.Token(t, "process:tokens.*")
	type answer struct {
		URL     string
		TokenID string `json:"token_id"`
	}
	ask := func(name string) (out answer) {
		text, err := srv.Run(t, maker, name, "[]")
		if err != nil || json.Unmarshal([]byte(text), &out) != nil {
			t.Fatal(text, err)
		}
		return out
	}
	redeem := func(link string) (response, string) {
		_, code, _ := strings.Cut(link, "#code=")
		return send(t, http.MethodPost, srv.HTTPURL+"/console/sign-in", http.Header{"X-Yaogate-Console": {"none"}}, `{"code":"`+code+`"}`)
	}
	spare := ask("tokens.CreateConsoleLink").URL
	res, text := redeem(ask("tokens.CreateConsoleLink").URL)
	var out struct{ Key string }
	cookie, err := http.ParseSetCookie(res.Header.Get("Set-Cookie"))
	if err != nil || json.Unmarshal([]byte(text), &out) != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode {
		t.Fatal(res, text, err)
	}
	status := func(name string) int {
		header := http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}, "X-Yaogate-Console": {out.Key}}
		res, _ := send(t, http.MethodPost, srv.HTTPURL+"/v1/run/"+name, header, "")
		return res.StatusCode
	}
	if own, other := status("tokens.List"), status("system.GetTraffic"); own != 200 || other != 403 {
		t.Errorf("got %d within the scope and %d outside, want 200 and 403", own, other)
	}

	srv.MustRun(t, "tokens.Revoke", `{"token_id":"`+ask("system.Info").TokenID+`"}`)
	if res, _ := redeem(spare); res.StatusCode != 403 || status("tokens.List") != 401 {
		t.Error("a link or a sign-in outlived the token that made it")
	}
}
