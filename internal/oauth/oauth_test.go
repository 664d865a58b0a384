package oauth_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

func TestDiscoveryIsOffUntilTurnedOn(t *testing.T) {
	t.Parallel()
	off, on := start(t, "oauth", "off"), start(t, "oauth", "https://gate.example")
	for _, path := range []string{"/.well-known/oauth-authorization-server", "/.well-known/oauth-protected-resource/mcp", "/.well-known/yao", "/oauth/authorize", "/oauth/token"} {
		if code, _, _ := send(t, http.MethodGet, off.HTTPURL+path, ""); code != http.StatusNotFound {
			t.Errorf("%s: %d", path, code)
		}
	}
	if _, header, _ := send(t, http.MethodPost, off.HTTPURL+"/mcp", "{}"); header.Get("WWW-Authenticate") != `Bearer realm="yaogate"` {
		t.Errorf("when off: %v", header)
	}
	_, header, _ := send(t, http.MethodPost, on.HTTPURL+"/mcp/one", "{}")
	if !strings.Contains(header.Get("WWW-Authenticate"), `resource_metadata="https://gate.example/.well-known/oauth-protected-resource/mcp/one"`) {
		t.Errorf("when on: %v", header)
	}
	if got := ask(t, on.HTTPURL+"/.well-known/oauth-protected-resource/mcp/one", ""); got["resource"] != "https://gate.example/mcp/one" || got["authorization_servers"] != "[https://gate.example]" {
		t.Errorf("got %v", got)
	}
}

func TestRegistrationRefuses(t *testing.T) {
	t.Parallel()
	srv := start(t)
	taken := register(t, srv).id
	for body, want := range map[string]string{
		`{"redirect_uris":["cursor://auth/callback"]}`:                        "",
		`{"redirect_uris":["javascript:alert(1)"]}`:                           "invalid_redirect_uri",
		`{"redirect_uris":["http://app.example/cb"]}`:                         "invalid_redirect_uri",
		`{"redirect_uris":["https://app.example/cb#x"]}`:                      "invalid_redirect_uri",
		`{"redirect_uris":["a:b"` + strings.Repeat(`,"a:b"`, 10) + `]}`:       "invalid_redirect_uri",
		`{"redirect_uris":[]}`:                                                "invalid_redirect_uri",
		`{"grant_types":["client_credentials"]}`:                              "invalid_client_metadata",
		`{"redirect_uris":["a:b"],"client_id":"` + taken + `"}`:               "invalid_client_metadata",
		`{"redirect_uris":["a:b"],"client_name":"a\u202eb"}`:                  "invalid_client_metadata",
		`{"redirect_uris":["a:b"],"x":"` + strings.Repeat("x", 16<<10) + `"}`: "invalid_client_metadata",
	} {
		if got := ask(t, srv.HTTPURL+"/oauth/register", body); got["error"] != want {
			t.Errorf("%.80s: got %v", body, got)
		}
	}
}

func TestClientCredentials(t *testing.T) {
	t.Parallel()
	srv := start(t)
	var made map[string]any
	_ = json.Unmarshal([]byte(srv.MustRun(t, "tokens.CreateClient", `{"subject":"ci","scopes":["grpc:mcp"]}`)), &made)
	get := func(change func(*clientcredentials.Config)) (map[string]string, string) {
		cfg := clientcredentials.Config{
			ClientID: fmt.Sprint(made["client_id"]), ClientSecret: fmt.Sprint(made["client_secret"]),
			TokenURL: srv.HTTPURL + "/oauth/token", AuthStyle: oauth2.AuthStyleInHeader,
		}
		change(&cfg)
		token, err := cfg.Token(t.Context())
		if err != nil {
			return nil, err.Error()
		}
		return map[string]string{"access_token": token.AccessToken}, ""
	}
	for want, change := range map[string]func(*clientcredentials.Config){
		"invalid_client": func(c *clientcredentials.Config) { c.ClientSecret = "" },
		"invalid_scope":  func(c *clientcredentials.Config) { c.Scopes = []string{"admin"} },
		"invalid_target": func(c *clientcredentials.Config) {
			c.EndpointParams = url.Values{"resource": {"https://other.example"}}
		},
		"unauthorized_client": func(c *clientcredentials.Config) { c.ClientID = register(t, srv).id },
	} {
		if _, refusal := get(change); !strings.Contains(refusal, want) {
			t.Errorf("got %q, want %s", refusal, want)
		}
	}
	whole, _ := get(func(c *clientcredentials.Config) { c.AuthStyle = oauth2.AuthStyleInParams })
	narrow, _ := get(func(c *clientcredentials.Config) { c.Scopes = []string{"process:mcp.one.*"} })
	if !reaches(t, srv, whole, "two") || !reaches(t, srv, narrow, "one") || reaches(t, srv, narrow, "two") {
		t.Fatal("the tokens do not have their scopes")
	}
	if list := srv.MustRun(t, "tokens.ListClients", "{}"); !strings.Contains(list, `"ci"`) || strings.Contains(list, "secret") {
		t.Errorf("the list: %s", list)
	}
	got := srv.MustRun(t, "tokens.DeleteClient", fmt.Sprintf(`{"client_id":%q}`, made["client_id"]))
	if _, refusal := get(func(*clientcredentials.Config) {}); got != `{"revoked":2}` || reaches(t, srv, whole, "two") || refusal == "" {
		t.Errorf("after the deletion: %s, %q", got, refusal)
	}
}

func TestRevocation(t *testing.T) {
	t.Parallel()
	a := register(t, start(t))
	revoke := func(token string) {
		if got := ask(t, a.srv.HTTPURL+"/oauth/revoke", "token="+token); len(got) > 0 {
			t.Errorf("got %v", got)
		}
	}
	for _, half := range []string{"access_token", "refresh_token"} {
		pair := a.trade(a.code())
		if !reaches(t, a.srv, pair, "one") {
			t.Fatal(pair)
		}
		if revoke(pair[half]); reaches(t, a.srv, pair, "one") || a.refresh(pair["refresh_token"])["error"] != "invalid_grant" {
			t.Errorf("the token outlived the revocation of its %s", half)
		}
	}
	revoke("unknown")
	revoke(a.srv.Admin)
	a.srv.MustRun(t, "system.Info", "")
}
