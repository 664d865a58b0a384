package oidc_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/servertest"
)

type claims = map[string]any

type world struct {
	*servertest.Server
	issuer string
	key    *ecdsa.PrivateKey
	down   atomic.Bool
	asked  atomic.Int64
}

func newKey() *ecdsa.PrivateKey {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return key
}

func start(t *testing.T) *world {
	w, cfg := newWorld(t)
	w.Server = servertest.Start(t, cfg)
	return w
}

func newWorld(t *testing.T) (*world, servertest.Config) {
	t.Parallel()
	w := &world{key: newKey()}
	fake := &oidctest.Server{Algorithms: []string{oidc.ES256}, PublicKeys: []oidctest.PublicKey{{PublicKey: w.key.Public(), KeyID: "k", Algorithm: oidc.ES256}}}
	site := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if w.asked.Add(1); w.down.Load() {
			http.Error(rw, "down", http.StatusBadGateway)
			return
		}
		fake.ServeHTTP(rw, r)
	}))
	t.Cleanup(site.Close)
	w.issuer = site.URL
	fake.SetIssuer(site.URL)
	return w, servertest.Config{Files: map[string]string{"app.yao": fmt.Sprintf(`{"oidc": {"issuer": %q, "audience": "gate", "rules": [
		{"claim": "groups", "value": "dev", "scopes": ["grpc:run", "process:tokens.Create"]},
		{"claim": "realm_access.roles", "value": "ops", "scopes": ["grpc:shell"]},
		{"claim": "scope", "value": "tools", "scopes": ["grpc:mcp"]},
		{"claim": "email", "value": "a@example.com", "scopes": ["admin"]}]}}`, site.URL)}}
}

func (w *world) sign(key *ecdsa.PrivateKey, over claims) string {
	all := claims{"iss": w.issuer, "aud": "gate", "sub": "ada", "groups": []string{"x", "dev"}, "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(all, over)
	text, _ := json.Marshal(all)
	return oidctest.SignIDToken(key, "k", oidc.ES256, string(text))
}

func (w *world) field(t *testing.T, token, name, args, key string) string {
	t.Helper()
	out, err := w.Run(t, token, name, args)
	var fields map[string]any
	if err != nil || json.Unmarshal([]byte(out), &fields) != nil {
		t.Fatalf("%s: %s %v", name, out, err)
	}
	return fmt.Sprint(fields[key])
}

func TestClaims(t *testing.T) {
	w := start(t)
	for name, tt := range map[string]struct {
		over claims
		code codes.Code
		want string
	}{
		"group":            {nil, codes.OK, `"subject":"oidc:` + w.issuer + `:ada"`},
		"slash in sub":     {claims{"sub": "ada/b%"}, codes.OK, `:ada%2Fb%25"`},
		"nested":           {claims{"groups": nil, "realm_access": claims{"roles": []string{"ops"}}}, codes.OK, `["grpc:shell"]`},
		"scope words":      {claims{"groups": nil, "scope": "admin tools"}, codes.OK, `["grpc:mcp"]`},
		"verified email":   {claims{"groups": nil, "email": "a@example.com", "email_verified": true}, codes.OK, `["admin"]`},
		"unverified email": {claims{"groups": nil, "email": "a@example.com"}, codes.Unauthenticated, "match none"},
		"part of a name":   {claims{"groups": "not dev"}, codes.Unauthenticated, "match none"},
		"audience":         {claims{"aud": "other"}, codes.Unauthenticated, "audience"},
		"issuer":           {claims{"iss": w.issuer + "/other"}, codes.Unauthenticated, "different provider"},
		"expired":          {claims{"exp": 1}, codes.Unauthenticated, "expired"},
		"longest sub":      {claims{"sub": strings.Repeat("s", 255)}, codes.OK, "sss"},
		"long sub":         {claims{"sub": strings.Repeat("s", 256)}, codes.Unauthenticated, "1 to 255 bytes"},
		"large":            {claims{"pad": strings.Repeat("p", 11<<10)}, codes.OK, ":ada"},
		"too large":        {claims{"pad": strings.Repeat("p", 12<<10)}, codes.Unauthenticated, "over 16384 bytes"},
		"no sub":           {claims{"sub": ""}, codes.Unauthenticated, "sub claim"},
	} {
		out, err := w.Run(t, w.sign(w.key, tt.over), "system.Info", "")
		if got := out + status.Convert(err).Message(); status.Code(err) != tt.code || !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %v %s, want %v with %s", name, status.Code(err), got, tt.code, tt.want)
		}
	}
	forged, began, before := w.sign(newKey(), nil), time.Now(), w.asked.Load()
	for range 30 {
		if _, err := w.Run(t, forged, "system.Info", ""); status.Code(err) != codes.Unauthenticated {
			t.Fatalf("another key's token: %v", err)
		}
	}
	if n := w.asked.Load() - before; n > 1+int64(time.Since(began).Seconds()) {
		t.Errorf("bad signatures had the issuer asked %d times", n)
	}
}

func TestOneTokenAcrossRenewalsUntilRevoked(t *testing.T) {
	w := start(t)
	first, second := w.sign(w.key, nil), w.sign(w.key, claims{"exp": time.Now().Add(2 * time.Hour).Unix()})
	id := w.field(t, first, "system.Info", "", "token_id")
	child := w.field(t, first, "tokens.Create", `{"scopes":["grpc:run"]}`, "token")
	w.Restart(t)
	if got := w.field(t, second, "system.Info", "", "token_id"); got != id {
		t.Errorf("a renewed JWT has the token %s, want %s", got, id)
	}
	w.MustRun(t, "tokens.Revoke", fmt.Sprintf(`{"token_id":%q}`, id))
	w.Restart(t)
	for _, token := range []string{first, second, child} {
		if _, err := w.Run(t, token, "system.Info", ""); status.Code(err) != codes.Unauthenticated {
			t.Errorf("after the revocation: %v", err)
		}
	}
	fresh := w.sign(w.key, claims{"iat": time.Now().Unix(), "exp": time.Now().Add(3 * time.Hour).Unix()})
	if w.field(t, fresh, "system.Info", "", "token_id") == id {
		t.Error("the revoked token came back")
	}
}

func TestIssuerDown(t *testing.T) {
	w := start(t)
	w.down.Store(true)
	jwt := w.sign(w.key, nil)
	if _, err := w.Run(t, jwt, "system.Info", ""); status.Code(err) != codes.Unavailable {
		t.Errorf("got %v, want Unavailable", err)
	}
	w.MustRun(t, "system.Info", "")
	w.down.Store(false)
	servertest.Eventually(t, "the issuer is asked again", func() bool {
		_, err := w.Run(t, jwt, "system.Info", "")
		return err == nil
	})
}

func TestBadSettings(t *testing.T) {
	for text, want := range map[string]string{
		`"issuer":"http://id.example","audience":"a","scopes":["admin"]`:                       "https URL",
		`"audience":"a","scopes":["admin"]`:                                                    "https URL",
		`"issuer":"https://id.example","scopes":["admin"]`:                                     "audience is missing",
		`"issuer":"https://id.example","audience":"a","scopes":["root"]`:                       "unknown scope",
		`"issuer":"https://id.example","audience":"a","scopes":["admin"],"only_groups":["me"]`: "only_groups",
		`"issuer":"https://id.example","audience":"a","rules":[{"claim":"groups"}]`:            "a rule needs",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "app.yao"), []byte(`{"oidc":{`+text+`}}`), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := app.ReadManifest(dir, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestReplicasShareOneEntry(t *testing.T) {
	w, cfg := newWorld(t)
	all := servertest.Replicas(t, 2, cfg)
	var answers [10]string
	var callers sync.WaitGroup
	for i := range answers {
		jwt := w.sign(w.key, claims{"exp": time.Now().Add(time.Duration(i+1) * time.Hour).Unix()})
		callers.Go(func() { answers[i], _ = all[i%2].Run(t, jwt, "system.Info", "") })
	}
	callers.Wait()
	w.Server = all[0]
	jwt := w.sign(w.key, nil)
	id := w.field(t, jwt, "system.Info", "", "token_id")
	for _, got := range answers {
		if !strings.Contains(got, id) {
			t.Errorf("got %q, want the token %s", got, id)
		}
	}
	w.MustRun(t, "tokens.Revoke", fmt.Sprintf(`{"token_id":%q}`, id))
	servertest.Eventually(t, "the revocation holds elsewhere", func() bool {
		_, err := all[1].Run(t, jwt, "system.Info", "")
		return status.Code(err) == codes.Unauthenticated
	})
}
