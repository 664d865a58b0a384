package profiles_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func token(t *testing.T, srv *servertest.Server, subject, scopes string) string {
	t.Helper()
	var out struct{ Token string }
	check(t, json.Unmarshal([]byte(srv.MustRun(t, "tokens.Create", fmt.Sprintf(`{"subject":%q,"scopes":[%s]}`, subject, scopes))), &out))
	return out.Token
}

type step struct {
	token, name, args string
	code              codes.Code
	want              string
}

func runSteps(t *testing.T, srv *servertest.Server, steps []step) {
	t.Helper()
	for _, s := range steps {
		out, err := srv.Run(t, s.token, s.name, s.args)
		if out += status.Convert(err).Message(); status.Code(err) != s.code || !strings.Contains(out, s.want) || strings.Contains(out, "secret-value") {
			t.Errorf("%s %s: got %v %s, want %v with %q", s.name, s.args, status.Code(err), out, s.code, s.want)
		}
	}
}

func oauthProfile(url, fields string) string {
	return fmt.Sprintf(`{"profile_id":"p","oauth":{"token_url":%q,"client_id":"id",%s}}`, url, fields)
}

func awaitHealth(t *testing.T, srv *servertest.Server, token, want string) {
	t.Helper()
	servertest.Eventually(t, "the health has "+want, func() bool {
		out, _ := srv.Run(t, token, "auth.GetHealth", "")
		return strings.Contains(out, want)
	})
}

func TestProfilesAreCappedByTheirSetter(t *testing.T) {
	t.Parallel()
	storetest.EachFlag(t, func(t *testing.T, db string) {
		home, other := newProvider(t), newProvider(t)
		srv := servertest.Start(t, servertest.Config{Settings: map[string]string{"db": db}, Files: map[string]string{
			"app.yao":          `{"outbound":{"allow":["127.0.0.1"]}}`,
			"scripts/relay.js": `function Set(profile) { return Process("auth.SetProfile", profile) }`,
		}})
		lend := func(users string) {
			srv.MustRun(t, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":"lent","value":"client-secret-value","origins":[%q],"users":[%s]}`, home.URL, users))
		}
		lend(`"ada"`)
		srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"root","value":"root-secret-value"}`)
		srv.MustRun(t, "vault.PutSecret", `{"scope":"principal:ada","key":"own","value":"own-secret-value"}`)
		ada, narrow := token(t, srv, "ada", `"process:auth.*","process:vault.*","grpc:run"`), token(t, srv, "ada", `"process:auth.*"`)
		bob := token(t, srv, "ad", `"process:auth.*"`)
		const set, denied, invalid = "auth.SetProfile", codes.PermissionDenied, codes.InvalidArgument
		runSteps(t, srv, []step{
			{srv.Admin, set, `{"profile_id":"p","api_key":"global/root"}`, codes.OK, `"scope":"global"`},
			{srv.Admin, "auth.GetHealth", "", codes.OK, `"state":"static"`},
			{ada, set, `{"profile_id":"p","scope":"global","api_key":"principal:ada/own"}`, denied, "principal:ada"},
			{ada, set, `{"profile_id":"p","scope":"agent:x","api_key":"principal:ada/own"}`, denied, ""},
			{ada, set, `{"profile_id":"p","api_key":"global/root"}`, denied, "may not use"},
			{ada, set, `{"profile_id":"p","api_key":"global/absent"}`, denied, "may not use"},
			{ada, "scripts.relay.Set", `{"profile_id":"p","api_key":"global/root"}`, denied, "may not use"},
			{ada, "scripts.relay.Set", `{"profile_id":"p","scope":"global","api_key":"global/lent"}`, denied, "admin"},
			{ada, set, oauthProfile(other.URL, `"client_secret":"global/lent"`), denied, "may not be sent"},
			{ada, set, oauthProfile(home.URL, `"refresh_token":"global/lent"`), denied, "writes to"},
			{ada, set, oauthProfile(home.URL, `"client_secret":"global/lent","access_token":"principal:ada/t"`), denied, "leave it out"},
			{narrow, set, oauthProfile(other.URL, `"client_secret":"principal:ada/own"`), denied, "may not be sent"},
			{ada, set, `{"profile_id":"p","api_key":"a-secret-value"}`, invalid, "not be its value"},
			{ada, set, `{"profile_id":"a/b","api_key":"global/lent"}`, invalid, "profile_id"},
			{ada, set, `{"profile_id":"p"}`, invalid, "either"},
			{ada, set, oauthProfile("file:///token", `"client_secret":"principal:ada/own"`), invalid, "token_url"},
			{ada, "auth.ListProfiles", `{"scope":"\u0000"}`, invalid, "NUL"},
			{ada, set, `{"profile_id":"later","api_key":"principal:ada/later"}`, codes.OK, ""},
			{ada, "auth.GetHealth", `{"profile_id":"later"}`, codes.OK, `"state":"missing"`},
			{ada, set, oauthProfile(home.URL, `"client_secret":"global/lent"`), codes.OK, `"scope":"principal:ada"`},
			{ada, "auth.ListProfiles", `{"limit":1}`, codes.OK, `"next_after":"principal:ada/later"`},
			{ada, "auth.GetProfile", `{"profile_id":"p"}`, codes.OK, `"client_secret":"global/lent"`},
			{bob, "auth.ListProfiles", "", codes.OK, `{"profiles":[]}`},
			{bob, "auth.GetProfile", `{"profile_id":"p","scope":"principal:ada"}`, denied, ""},
			{bob, "auth.DeleteProfile", `{"profile_id":"p","scope":"principal:ada"}`, denied, ""},
		})
		awaitHealth(t, srv, ada, `"state":"ok"`)
		const private = `{"scope":"principal:auth:principal:ada","key":"p"}`
		lend("")
		runSteps(t, srv, []step{
			{ada, "vault.GetSecret", private, denied, ""},
			{srv.Admin, "vault.GetSecret", private, codes.OK, "access-1"},
			{ada, "auth.GetHealth", `{"profile_id":"p"}`, codes.OK, `"state":"missing"`},
			{ada, "auth.DeleteProfile", `{"profile_id":"p"}`, codes.OK, `"deleted":true`},
			{ada, "auth.GetProfile", `{"profile_id":"p"}`, codes.NotFound, ""},
			{srv.Admin, "vault.GetSecret", private, codes.NotFound, ""},
		})
		if other.count() != 0 {
			t.Error("another origin got a request")
		}
	})
}

func TestTokenEndpoint(t *testing.T) {
	t.Parallel()
	home, moved := newProvider(t), newProvider(t)
	moved.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, home.URL, http.StatusTemporaryRedirect)
		return true
	})
	srv := servertest.Start(t, servertest.Config{Files: map[string]string{
		"scripts/api.js": `function Call(url) { return Process("http.Fetch", { url, headers: { Authorization: "Bearer {{vault:global/token}}" } }) }`,
	}})
	srv.MustRun(t, "vault.PutSecret", `{"scope":"principal:ada","key":"own","value":"client-secret-value"}`)
	ada := token(t, srv, "ada", `"process:auth.*","process:vault.*"`)
	_, err := srv.Run(t, ada, "auth.SetProfile", oauthProfile(home.URL, `"client_secret":"principal:ada/own"`))
	check(t, err)
	awaitHealth(t, srv, ada, "outbound.allow")
	srv.MustRun(t, "auth.SetProfile", oauthProfile(moved.URL, `"client_secret":"principal:ada/own"`))
	awaitHealth(t, srv, srv.Admin, "redirects are not followed")
	if home.count() != 0 {
		t.Fatal("the guard or a redirect let a request through")
	}

	// A placeholder sends the token that a profile keeps fresh, also after a restart.
	srv.MustRun(t, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":"token","value":"not-yet","origins":[%q]}`, moved.URL))
	srv.MustRun(t, "auth.SetProfile", oauthProfile(home.URL, `"client_secret":"principal:ada/own","access_token":"global/token","client_auth":"post"`))
	awaitHealth(t, srv, srv.Admin, `"state":"ok"`)
	srv.Restart(t)
	moved.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		fmt.Fprint(w, r.Header.Get("Authorization") == "Bearer access-1")
		return true
	})
	out := srv.MustRun(t, "scripts.api.Call", fmt.Sprintf(`[%q]`, moved.URL))
	if !strings.Contains(out, `"body":"true"`) || home.count() != 1 || strings.Contains(srv.Log(), "secret-value") {
		t.Errorf("got %s after %d requests", out, home.count())
	}
}

func TestVerifyHmac(t *testing.T) {
	t.Parallel()
	srv := servertest.Start(t, servertest.Config{})
	// RFC 4231 and RFC 2202, test case 2.
	const data, sha1 = `"data":"what do ya want for nothing?"`, "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"
	const sum = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
	srv.MustRun(t, "vault.PutSecret", `{"scope":"global","key":"hook","value":"Jefe","users":["ada"]}`)
	ada, bob := token(t, srv, "ada", `"process:crypto.*"`), token(t, srv, "bob", `"process:crypto.*"`)
	raw, _ := hex.DecodeString(sum)
	binary := hmac.New(sha256.New, []byte("Jefe"))
	binary.Write([]byte{0xff, 0})
	verify := func(token, fields, signature string, code codes.Code, want string) step {
		return step{token, "crypto.VerifyHmac", fmt.Sprintf(`{"secret":"global/hook",%s,"signature":%q}`, fields, signature), code, want}
	}
	steps := []step{
		verify(ada, data+`,"algo":"sha1"`, "sha1="+sha1, codes.OK, "true"),
		verify(ada, `"data_base64":"/wA="`, hex.EncodeToString(binary.Sum(nil)), codes.OK, "true"),
		verify(ada, `"data":"other"`, sum, codes.OK, "false"),
		verify(ada, data+`,"data_base64":"/wA="`, sum, codes.InvalidArgument, "not both"),
		verify(ada, data+`,"algo":"crc"`, sum, codes.InvalidArgument, "SHA256"),
		verify(bob, data, sum, codes.PermissionDenied, "may not use"),
	}
	for _, good := range []string{sum, strings.ToUpper(sum), "sha256=" + sum, "v1," + base64.StdEncoding.EncodeToString(raw), base64.RawURLEncoding.EncodeToString(raw)} {
		steps = append(steps, verify(ada, data, good, codes.OK, "true"))
	}
	for _, bad := range []string{"", "sha256=", "not a signature!", sum[:32], sum + "0", sum + "00", "sha1=" + sha1} {
		steps = append(steps, verify(ada, data, bad, codes.OK, "false"))
	}
	runSteps(t, srv, steps)
}

func TestAStartingReplicaLeavesARefreshAlone(t *testing.T) {
	t.Parallel()
	home, release := newProvider(t), make(chan struct{})
	home.intercept(func(http.ResponseWriter, *http.Request) bool { <-release; return false })
	all := servertest.Replicas(t, 2, servertest.Config{})
	all[0].MustRun(t, "vault.PutSecret", fmt.Sprintf(`{"scope":"global","key":"r","value":"refresh-0","origins":[%q]}`, home.URL))
	all[0].MustRun(t, "auth.SetProfile", oauthProfile(home.URL, `"refresh_token":"global/r"`))
	servertest.Eventually(t, "the refresh has begun", func() bool { return home.count() > 0 })
	all[1].Restart(t) // so it looks for orphans, and for what is due
	awaitHealth(t, all[1], all[1].Admin, `"state":"expired"`)
	close(release)
	awaitHealth(t, all[1], all[1].Admin, `"state":"ok"`)
	if n := home.count(); n != 1 {
		t.Errorf("the provider was asked %d times", n)
	}
}
