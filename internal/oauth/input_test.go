package oauth_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func registerDevice(t *testing.T, srv *servertest.Server) (begin func(changes ...string) map[string]string) {
	id := ask(t, srv.HTTPURL+"/oauth/register", `{"grant_types":["`+deviceGrant+`"],"token_endpoint_auth_method":"none"}`)["client_id"]
	return func(changes ...string) map[string]string {
		return ask(t, srv.HTTPURL+"/oauth/device_authorization", with(url.Values{"client_id": {id}}, changes))
	}
}

func TestAScopeIsOneWordOfASCII(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		srv := start(t, "db", db)
		begin := registerDevice(t, srv)
		for _, odd := range []string{"a\x00", "a\xff", "\u017fhell", "a\u202e"} {
			if got := begin("scope", "process:"+odd+".*"); got["error"] != "invalid_scope" {
				t.Errorf("the scope %q: %v", odd, got)
			}
		}
		for _, odd := range []string{"a\x00", "a\xff", "\u017fhell", "a admin b"} {
			got := begin("resource", srv.HTTPURL+"/mcp/"+url.PathEscape(odd))
			if got["error"] != "invalid_target" || strings.ContainsAny(got["error_description"], `"\`) {
				t.Errorf("the server %q: %v", odd, got)
			}
		}
		for _, odd := range []string{`process:a admin`, `process:a\u0000`} {
			_, err := srv.Run(t, srv.Admin, "tokens.DecideDevice", fmt.Sprintf(`{"user_code":%q,"allow":true,"scopes":["%s"]}`, begin()["user_code"], odd))
			if status.Code(err) != codes.InvalidArgument {
				t.Errorf("granting %s: %v", odd, err)
			}
		}
	})
}

func TestResourcesAtTheEdge(t *testing.T) {
	t.Parallel()
	a := register(t, start(t))
	if got := a.trade(a.code("resource", a.srv.HTTPURL+"/mcp/mcp")); got["access_token"] == "" || reaches(t, a.srv, got, "one") {
		t.Errorf("a token for a server named mcp: %v", got)
	}
	if _, _, body := send(t, "GET", a.link()+"&resource=", ""); strings.Contains(body, "invalid_target") {
		t.Errorf("an empty resource is as good as none, but: %s", body)
	}
}

func TestAnAllowedDeviceDoesNotGiveWay(t *testing.T) {
	t.Parallel()
	srv := start(t, "db", "")
	srv.MustRun(t, "tokens.DecideDevice", fmt.Sprintf(`{"user_code":%q,"allow":true}`, registerDevice(t, srv)()["user_code"]))
	age(t, srv, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
		INSERT INTO oauth_clients SELECT 'z' || i, '{}', '', (SELECT MAX(created_at) + 1 FROM oauth_clients), 0 FROM n`)
	register(t, srv)
	if list := srv.MustRun(t, "tokens.ListClients", `{"limit":1}`); !strings.Contains(list, deviceGrant) {
		t.Errorf("the oldest client is now %s", list)
	}
}
