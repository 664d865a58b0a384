package oauth_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitsOfRequests(t *testing.T) {
	t.Parallel()
	srv := start(t)
	for _, tt := range []struct {
		limit                 int
		path, format, refusal string
	}{
		{1024 - len("a:"), "register", `{"redirect_uris":["a:%s"]}`, "invalid_redirect_uri"},
		{200, "register", `{"redirect_uris":["a:b"],"client_name":"%s"}`, "invalid_client_metadata"},
		{128, "register", `{"redirect_uris":["a:b"],"client_id":"%s"}`, "invalid_client_metadata"},
		{16<<10 - len("token="), "revoke", "token=%s", "invalid_request"},
	} {
		for n, want := range map[int]string{tt.limit: "", tt.limit + 1: tt.refusal} {
			if got := ask(t, srv.HTTPURL+"/oauth/"+tt.path, fmt.Sprintf(tt.format, strings.Repeat("x", n))); got["error"] != want {
				t.Errorf("%s with %d bytes: got %v", tt.format, n, got)
			}
		}
	}
	a := register(t, srv)
	for n, want := range map[int]string{42: "invalid_grant", 43: "3600", 128: "3600", 129: "invalid_grant"} {
		a.verifier = strings.Repeat("v", n)
		if got := a.trade(a.code()); got["error"]+got["expires_in"] != want {
			t.Errorf("a verifier of %d characters: got %v", n, got)
		}
	}
}

// Behind a proxy every client has the same address.
func TestManySignInFromOneAddress(t *testing.T) {
	t.Parallel()
	begin := registerDevice(t, start(t))
	for i := range 100 {
		if got := begin(); got["user_code"] == "" {
			t.Fatalf("sign-in %d got %v", i+1, got)
		}
	}
}

func TestTheOldestGiveWay(t *testing.T) {
	t.Parallel()
	const numbers = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 998) `
	srv := start(t, "db", "")
	begin := registerDevice(t, srv)
	waits := func(device map[string]string) bool {
		_, err := srv.Run(t, srv.Admin, "tokens.GetDevice", fmt.Sprintf(`{"user_code":%q}`, device["user_code"]))
		return err == nil
	}
	device := begin()
	age(t, srv, `UPDATE oauth_devices SET expires_at = expires_at - 2`)
	age(t, srv, numbers+`INSERT INTO oauth_devices (hash, user_code, client_id, address, scopes, expires_at)
		SELECT 'h' || i, 'c' || i, client_id, '', '', expires_at + 1 FROM n, oauth_devices`)
	begin()
	at := waits(device)
	last := begin()
	if !at || waits(device) || !waits(last) {
		t.Errorf("the oldest of 1,000 sign-ins waits: %v; of 1,001: %v", at, waits(device))
	}
	if age(t, srv, `UPDATE oauth_devices SET expires_at = expires_at - 600000`); waits(last) {
		t.Error("a sign-in waits after 10 minutes")
	}

	age(t, srv, numbers+`INSERT INTO oauth_clients SELECT 'z' || i, '{}', '', created_at + 1, 0 FROM n, oauth_clients`)
	for i, want := range []string{"", "invalid_client"} {
		if register(t, srv); begin()["error"] != want {
			t.Errorf("the oldest of %d clients got %v", 1000+i, begin())
		}
	}
}
