package oauth_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
)

const deviceGrant = "urn:ietf:params:oauth:grant-type:device_code"

// askAsYao sends JSON, a form or nothing, and returns the answer's fields as text.
func askAsYao(t *testing.T, target, body string) map[string]string {
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, target, strings.NewReader(body))
	if body == "" {
		req.Method = http.MethodGet
	} else if body[0] != '{' {
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Error(err)
		return nil
	}
	defer res.Body.Close()
	var fields map[string]any
	if err := json.NewDecoder(res.Body).Decode(&fields); err != nil {
		t.Errorf("%s: %s, %v", target, res.Status, err)
	}
	text := map[string]string{}
	for name, value := range fields {
		text[name] = fmt.Sprint(value)
	}
	return text
}

func TestDeviceFlowAsYaoDoesIt(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"oauth": "on"}})
	found := askAsYao(t, srv.HTTPURL+"/.well-known/yao", "")
	if found["grpc"] != srv.GRPCAddr {
		t.Errorf("discovery: %v", found)
	}
	ask := func(path, body string) map[string]string {
		return askAsYao(t, srv.HTTPURL+found["openapi"]+"/oauth/"+path, body)
	}
	for _, id := range []string{"yao", "other"} {
		ask("register", `{"client_id":"`+id+`","grant_types":["`+deviceGrant+`"],"token_endpoint_auth_method":"none","redirect_uris":["http://localhost"]}`)
	}
	device := ask("device_authorization", "client_id=yao&scope=grpc:run+grpc:shell")
	poll := func(client string) map[string]string {
		return ask("token", url.Values{"grant_type": {deviceGrant}, "client_id": {client}, "device_code": {device["device_code"]}}.Encode())
	}
	if got := poll("yao"); got["error"] != "authorization_pending" {
		t.Fatalf("before the decision: %v, after %v", got, device)
	}
	servertest.Eventually(t, "an eager client is slowed", func() bool { return poll("yao")["error"] == "slow_down" })

	srv.Restart(t)
	decide := func(token, terms string, want codes.Code) {
		t.Helper()
		typed := strings.ToLower(strings.ReplaceAll(device["user_code"], "-", " "))
		if _, err := srv.Run(t, token, "tokens.DecideDevice", `{"user_code":"`+typed+`","allow":true`+terms+`}`); status.Code(err) != want {
			t.Errorf("%s: got %v, want %v", terms, err, want)
		}
	}
	decide(srv.Token(t, "process:tokens.*"), "", codes.PermissionDenied)
	decide(srv.Admin, `,"scopes":["admin"]`, codes.InvalidArgument)
	decide(srv.Admin, `,"scopes":[]`, codes.InvalidArgument)
	decide(srv.Admin, `,"subject":"a b"`, codes.InvalidArgument)
	decide(srv.Admin, `,"subject":"ada","scopes":["grpc:run"]`, codes.OK)
	decide(srv.Admin, "", codes.NotFound)
	if got := poll("other"); got["error"] != "expired_token" {
		t.Errorf("another client got %v", got)
	}

	var polls sync.WaitGroup
	var issued atomic.Int32
	for range 8 {
		polls.Go(func() {
			if got := poll("yao"); got["error"] != "expired_token" {
				issued.Add(1)
				info, err := srv.Run(t, got["access_token"], "system.Info", "")
				if !strings.Contains(info, `"ada"`) || got["scope"] != "grpc:run" || got["refresh_token"] == "" {
					t.Errorf("got %v, which is %s %v", got, info, err)
				}
			}
		})
	}
	if polls.Wait(); issued.Load() != 1 {
		t.Errorf("one code gave %d tokens", issued.Load())
	}
}
