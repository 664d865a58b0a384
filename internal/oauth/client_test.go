package oauth_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/oauth2"

	"github.com/yaogate/yaogate/internal/servertest"
)

const callback = "http://127.0.0.1:7777/callback"

const tools = `export function Ping() { return "pong" }
Ping.tool = { description: "Answer.", input: { type: "object" } }`

// An app is a registered client of a gateway.
type app struct {
	*testing.T
	srv          *servertest.Server
	id, verifier string
}

func start(t *testing.T, settings ...string) *servertest.Server {
	cfg := servertest.Config{Settings: map[string]string{"oauth": "on"}, Files: map[string]string{"scripts/one.ts": tools, "scripts/two.ts": tools}}
	for i := 0; i < len(settings); i += 2 {
		cfg.Settings[settings[i]] = settings[i+1]
	}
	return servertest.Start(t, cfg)
}

func register(t *testing.T, srv *servertest.Server) app {
	got := ask(t, srv.HTTPURL+"/oauth/register", `{"client_name":"Editor","token_endpoint_auth_method":"none","redirect_uris":["`+callback+`","https://app.example/cb?tab=1"]}`)
	if got["client_id"] == "" {
		t.Fatalf("registration: %v", got)
	}
	return app{t, srv, got["client_id"], oauth2.GenerateVerifier()}
}

// ask sends JSON, a form or nothing, and returns the answer's fields as text.
func ask(t *testing.T, target, body string) map[string]string {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	kind := "application/json"
	if !strings.HasPrefix(body, "{") {
		kind = "application/x-www-form-urlencoded"
	}
	status, _, answer := send(t, method, target, body, "Content-Type", kind)
	var fields map[string]any
	if err := json.Unmarshal([]byte(answer), &fields); err != nil {
		t.Errorf("%s: %d, %v", target, status, err)
	}
	text := map[string]string{}
	for name, value := range fields {
		text[name] = fmt.Sprint(value)
	}
	return text
}

// send follows no redirect.
func send(t *testing.T, method, target, body string, header ...string) (int, http.Header, string) {
	req, _ := http.NewRequestWithContext(t.Context(), method, target, strings.NewReader(body))
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	res, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		t.Error(err)
		return 0, nil, ""
	}
	defer res.Body.Close()
	data, _ := io.ReadAll(res.Body)
	return res.StatusCode, res.Header, string(data)
}

// with encodes params after replacing some. An empty value removes one.
func with(params url.Values, changes []string) string {
	for i := 0; i < len(changes); i += 2 {
		if params.Set(changes[i], changes[i+1]); changes[i+1] == "" {
			params.Del(changes[i])
		}
	}
	return params.Encode()
}

func (a app) link(changes ...string) string {
	return a.srv.HTTPURL + "/oauth/authorize?" + with(url.Values{
		"client_id": {a.id}, "response_type": {"code"}, "redirect_uri": {callback}, "state": {"a b&c"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(a.verifier)}, "code_challenge_method": {"S256"},
	}, changes)
}

// decide returns where the browser is sent.
func (a app) decide(link, fields string) *url.URL {
	a.Helper()
	var out struct{ Location string }
	_ = json.Unmarshal([]byte(a.srv.MustRun(a.T, "tokens.DecideConsent", fmt.Sprintf(`{"url":%q,%s}`, link, fields))), &out)
	location, err := url.Parse(out.Location)
	if err != nil {
		a.Fatal(err)
	}
	return location
}

func (a app) code(changes ...string) string {
	a.Helper()
	return a.decide(a.link(changes...), `"allow":true`).Query().Get("code")
}

func (a app) trade(code string, changes ...string) map[string]string {
	return ask(a.T, a.srv.HTTPURL+"/oauth/token", with(url.Values{
		"grant_type": {"authorization_code"}, "client_id": {a.id}, "code": {code}, "code_verifier": {a.verifier}, "redirect_uri": {callback},
	}, changes))
}

func (a app) refresh(token string) map[string]string {
	return ask(a.T, a.srv.HTTPURL+"/oauth/token", url.Values{"grant_type": {"refresh_token"}, "client_id": {a.id}, "refresh_token": {token}}.Encode())
}

// reaches reports whether an answer's token may call a server's tool.
func reaches(t *testing.T, srv *servertest.Server, answer map[string]string, server string) bool {
	got, _ := srv.Run(t, answer["access_token"], "mcp."+server+".Ping", "{}")
	return strings.Contains(got, "pong")
}
