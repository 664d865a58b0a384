package oauth_test

import (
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

func TestDeviceFlowAsYaoDoesIt(t *testing.T) {
	t.Parallel()
	srv := start(t)
	found := ask(t, srv.HTTPURL+"/.well-known/yao", "")
	if found["grpc"] != srv.GRPCAddr {
		t.Errorf("discovery: %v", found)
	}
	post := func(path, body string) map[string]string {
		return ask(t, srv.HTTPURL+found["openapi"]+"/oauth/"+path, body)
	}
	for _, id := range []string{"yao", "other"} {
		post("register", `{"client_id":"`+id+`","grant_types":["`+deviceGrant+`"],"token_endpoint_auth_method":"none","redirect_uris":["http://localhost"]}`)
	}
	device := post("device_authorization", "client_id=yao&scope=grpc:run+grpc:shell")
	poll := func(client string) map[string]string {
		return post("token", url.Values{"grant_type": {deviceGrant}, "client_id": {client}, "device_code": {device["device_code"]}}.Encode())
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
	decide(srv.Admin, `,"scopes":["root"]`, codes.InvalidArgument)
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
