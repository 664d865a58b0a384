package oauth_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestAuthorizationRequests(t *testing.T) {
	t.Parallel()
	a := register(t, start(t))
	for _, tt := range []struct{ name, value, refusal string }{
		{"state", "", ""},
		{"redirect_uri", "http://127.0.0.1:4242/callback", ""},
		{"redirect_uri", "https://app.example/cb?tab=1", ""},
		{"resource", a.srv.HTTPURL + "/mcp", ""},
		{"scope", "openid offline_access", ""},
		{"redirect_uri", "https://other.example/cb", "not one that the client registered"},
		{"redirect_uri", "https://app.example:8443/cb?tab=1", "not one that"},
		{"redirect_uri", "https://app.example/cb?tab=2", "not one that"},
		{"redirect_uri", callback + "/../other", "not one that"},
		{"redirect_uri", "http://127.0.0.1:7777@other.example/callback", "not one that"},
		{"redirect_uri", "", "not one that"},
		{"client_id", "nobody", "invalid_client"},
		{"response_type", "token", "unsupported_response_type"},
		{"code_challenge", "", "PKCE"},
		{"code_challenge_method", "plain", "PKCE"},
		{"resource", "https://other.example/mcp", "invalid_target"},
		{"resource", a.srv.HTTPURL + "/api/orders", "invalid_target"},
		{"resource", a.srv.HTTPURL + "/mcp/*", "invalid_target"},
		{"state", strings.Repeat("x", 16<<10), "at most"},
	} {
		link := a.link(tt.name, tt.value)
		code, header, body := send(t, http.MethodGet, link, "")
		_, err := a.srv.Run(t, a.srv.Admin, "tokens.DecideConsent", fmt.Sprintf(`{"url":%q,"allow":true}`, link))
		if tt.refusal == "" && (err != nil || !strings.HasPrefix(header.Get("Location"), "/console/consent?")) ||
			tt.refusal != "" && (status.Code(err) != codes.InvalidArgument || code != 400 || !strings.Contains(body, tt.refusal)) {
			t.Errorf("%s=%.60s: got %d %s and %v", tt.name, tt.value, code, body, err)
		}
	}

	denied := a.decide(a.link("redirect_uri", "https://app.example/cb?tab=1"), `"allow":false`).Query()
	if denied.Has("code") || denied.Get("error") != "access_denied" || denied.Get("tab") != "1" || denied.Get("state") != "a b&c" || denied.Get("iss") != a.srv.HTTPURL {
		t.Errorf("a denial: %v", denied)
	}
	_, err := a.srv.Run(t, a.srv.Token(t, "process:tokens.*"), "tokens.DecideConsent", fmt.Sprintf(`{"url":%q,"allow":true}`, a.link()))
	if status.Code(err) != codes.PermissionDenied {
		t.Errorf("consent without admin: %v", err)
	}
}

func TestACodeWorksOnceAndOnlyAsAllowed(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		a := register(t, start(t, "db", db))
		code := a.decide(a.link(), `"allow":true,"subject":"ada","scopes":["process:mcp.one.*"]`).Query().Get("code")
		a.srv.Restart(t)
		for _, tt := range [][3]string{
			{"code_verifier", oauth2.GenerateVerifier(), "invalid_grant"},
			{"code_verifier", "", "invalid_grant"},
			{"redirect_uri", "https://app.example/cb?tab=1", "invalid_grant"},
			{"client_id", register(t, a.srv).id, "invalid_grant"},
			{"code", "guess", "invalid_grant"},
			{"resource", "https://other.example/mcp", "invalid_target"},
		} {
			if got := a.trade(code, tt[0], tt[1]); got["error"] != tt[2] {
				t.Errorf("%s=%s: got %v", tt[0], tt[1], got)
			}
		}
		got := a.trade(code)
		info, _ := a.srv.Run(t, got["access_token"], "system.Info", "")
		if !strings.Contains(info, `"ada"`) || !reaches(t, a.srv, got, "one") || reaches(t, a.srv, got, "two") {
			t.Fatalf("got %v, which is %s", got, info)
		}
		if again := a.trade(code); again["error"] != "invalid_grant" || reaches(t, a.srv, got, "one") {
			t.Errorf("a second use got %v, or left the first token alive", again)
		}

		code, answers := a.code(), make([]map[string]string, 8)
		var racers sync.WaitGroup
		for i := range answers {
			racers.Go(func() { answers[i] = a.trade(code) })
		}
		racers.Wait()
		for _, answer := range answers {
			if reaches(t, a.srv, answer, "one") {
				t.Errorf("a token outlived a race for its code: %v", answer)
			}
		}
	})
}

func TestATokenIsConfinedToItsAudience(t *testing.T) {
	t.Parallel()
	a := register(t, start(t))
	one := a.srv.HTTPURL + "/mcp/one"
	code := a.decide(a.link("resource", one), `"allow":true,"scopes":["grpc:mcp","grpc:run"]`).Query().Get("code")
	for _, wider := range []string{"/mcp/two", "/mcp"} {
		if got := a.trade(code, "resource", a.srv.HTTPURL+wider); got["error"] != "invalid_target" {
			t.Errorf("for %s: %v", wider, got)
		}
	}
	got := a.refresh(a.trade(code, "resource", one)["refresh_token"])
	if got["scope"] != "process:mcp.one.*" || !reaches(t, a.srv, got, "one") || reaches(t, a.srv, got, "two") {
		t.Errorf("got %v", got)
	}
	if got := a.trade(a.code()); !reaches(t, a.srv, got, "two") {
		t.Errorf("with no resource: %v", got)
	}
}

// age stops the gateway to change a time in its database.
func age(t *testing.T, srv *servertest.Server, statement string) {
	srv.Stop()
	db, err := store.Open(t.Context(), filepath.Join(srv.Dir, ".yaogate", "yaogate.db"))
	if err != nil {
		t.Fatal(err)
	}
	if n, err := db.Exec(t.Context(), statement); n == 0 {
		t.Fatalf("%s changed nothing: %v", statement, err)
	}
	db.Close()
	srv.Restart(t)
}

func TestRefreshRotates(t *testing.T) {
	t.Parallel()
	a := register(t, start(t, "db", ""))
	first := a.trade(a.code())
	second := a.refresh(first["refresh_token"])
	if second["refresh_token"] == first["refresh_token"] || second["access_token"] == first["access_token"] || !reaches(t, a.srv, second, "one") {
		t.Fatalf("%v became %v", first, second)
	}
	if again := a.refresh(first["refresh_token"]); again["access_token"] != second["access_token"] {
		t.Errorf("within the grace: %v", again)
	}
	if got := register(t, a.srv).refresh(second["refresh_token"]); got["error"] != "invalid_grant" {
		t.Errorf("another client got %v", got)
	}
	age(t, a.srv, `UPDATE token_pairs SET replaced_at = replaced_at - 31000 WHERE replaced_at > 0`)
	if !reaches(t, a.srv, second, "one") {
		t.Fatal("the token did not survive a restart")
	}
	if late := a.refresh(first["refresh_token"]); late["error"] != "invalid_grant" || reaches(t, a.srv, second, "one") {
		t.Errorf("after the grace: %v, or the token lives on", late)
	}
}

func TestACodeExpires(t *testing.T) {
	t.Parallel()
	a := register(t, start(t, "db", ""))
	code := a.code()
	age(t, a.srv, `UPDATE oauth_codes SET expires_at = expires_at - 300000`)
	if got := a.trade(code); got["error"] != "invalid_grant" {
		t.Errorf("got %v", got)
	}
}

func TestSigningInAcrossReplicas(t *testing.T) {
	t.Parallel()
	all := servertest.Replicas(t, 2, servertest.Config{Settings: map[string]string{"oauth": "on"}, Files: map[string]string{"scripts/one.ts": tools}})
	a := register(t, all[0])
	b := a
	b.srv = all[1]
	first := b.trade(a.code())
	var answers [10]map[string]string
	var callers sync.WaitGroup
	for i := range answers {
		callers.Go(func() { answers[i] = []app{a, b}[i%2].refresh(first["refresh_token"]) })
	}
	callers.Wait()
	for _, got := range answers {
		if got["access_token"] == "" || got["access_token"] != answers[0]["access_token"] || got["refresh_token"] != answers[0]["refresh_token"] {
			t.Fatalf("one refresh token gave %v and %v", answers[0], got)
		}
	}
	last := b.refresh(answers[0]["refresh_token"])
	if !reaches(t, a.srv, last, "one") {
		t.Fatalf("%v does not work on the other replica", last)
	}
	ask(t, a.srv.HTTPURL+"/oauth/revoke", "token="+last["refresh_token"])
	servertest.Eventually(t, "the logout holds elsewhere", func() bool { return !reaches(t, b.srv, last, "one") })
}
