package profiles_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/profiles"
	"github.com/yaogate/yaogate/process/vault"
)

// A rig is profiles on a real vault and pipeline, with a clock that only the test moves.
type rig struct {
	*profiles.Profiles
	t        *testing.T
	cfg      profiles.Config
	pipeline *process.Pipeline
	clock    atomic.Int64
	provider *provider
}

func eachRig(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		log := slog.New(slog.DiscardHandler)
		v, err := vault.Open(t.Context(), vault.Config{DB: db, KeyFile: filepath.Join(t.TempDir(), "key")})
		check(t, err)
		r := &rig{t: t, pipeline: process.NewPipeline(log, 1<<20), provider: newProvider(t)}
		r.cfg = profiles.Config{DB: db, Vault: v, Log: log, Transport: func(process.Caller) http.RoundTripper { return http.DefaultTransport }}
		r.clock.Store(time.Now().UnixMilli())
		r.Profiles = r.replica()
		registry := process.NewRegistry()
		check(t, v.Register(registry))
		check(t, r.Register(registry))
		for _, name := range []string{"llm.main.Chat", "agent.helper.Run"} {
			check(t, process.Register(registry, process.Spec{Name: name}, func(ctx context.Context, _ struct{}) ([]string, error) {
				value, err := r.Credential(ctx, "main")
				return []string{value, strings.ToUpper(value)}, err // the second escapes redaction
			}))
		}
		r.pipeline.Swap(registry)
		test(t, r)
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) replica() *profiles.Profiles {
	m, err := profiles.Open(r.t.Context(), r.cfg)
	check(r.t, err)
	m.SetClock(func() time.Time { return time.UnixMilli(r.clock.Load()) })
	r.t.Cleanup(func() { check(r.t, m.Close()) })
	return m
}

func (r *rig) pass(d time.Duration) { r.clock.Add(d.Milliseconds()) }

func (r *rig) call(id process.Identity, name, args string) string {
	r.t.Helper()
	id.Scopes, _ = process.ParseScopes("admin")
	res, err := r.pipeline.Call(r.t.Context(), process.Request{Caller: process.Caller{Identity: &id}, Name: name, Args: []byte(args)})
	check(r.t, err)
	return string(res.JSON)
}

func (r *rig) run(name, args string) string {
	r.t.Helper()
	return r.call(process.Identity{Subject: "admin"}, name, args)
}

func (r *rig) setRotating() {
	check(r.t, r.cfg.Vault.Write(r.t.Context(), "global/refresh", "refresh-0"))
	r.run("auth.SetProfile", fmt.Sprintf(`{"profile_id":"main","oauth":{"token_url":%q,"client_id":"id","refresh_token":"global/refresh"}}`, r.provider.URL))
}

func (r *rig) expect(want string, requests int) {
	r.t.Helper()
	if got, err := r.Credential(r.t.Context(), "main"); got != want || requests >= 0 && r.provider.count() != requests {
		r.t.Fatalf("got %q, %v after %d requests; want %q after %d", got, err, r.provider.count(), want, requests)
	}
}

func (r *rig) awaitHealth(want string) {
	r.t.Helper()
	servertest.Eventually(r.t, "the health has "+want, func() bool { return strings.Contains(r.run("auth.GetHealth", ""), want) })
}

func TestMostSpecificProfileWins(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		if _, err := r.Credential(t.Context(), "main"); process.CodeOf(err) != process.FailedPrecondition {
			t.Errorf("with no profile: %v", err)
		}
		for scope, key := range map[string]string{"global": "everyones", "agent:helper": "the-agents", "principal:ada": "adas-own"} {
			check(t, r.cfg.Vault.Write(t.Context(), scope+"/key", key+"\n"))
			r.run("auth.SetProfile", fmt.Sprintf(`{"profile_id":"main","scope":%q,"api_key":"%[1]s/key"}`, scope))
		}
		r.expect("everyones", 0)
		for _, tt := range []struct{ subject, sandbox, name, want string }{
			{"bob", "", "llm.main.Chat", "EVERYONES"},
			{"bob", "", "agent.helper.Run", "THE-AGENTS"},
			{"ada", "", "agent.helper.Run", "ADAS-OWN"},
			{"ada/box", "box", "agent.helper.Run", "ADAS-OWN"},
			{"ada/intern", "", "llm.main.Chat", "EVERYONES"},
		} {
			got := r.call(process.Identity{Subject: tt.subject, SandboxID: tt.sandbox}, tt.name, "")
			if want := fmt.Sprintf(`[%q,%q]`, process.Redacted, tt.want); got != want {
				t.Errorf("%+v: got %s", tt, got)
			}
		}
	})
}

func TestReplicasRefreshOnce(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		gateways := []*profiles.Profiles{r.Profiles, r.replica()}
		for round := 1; round <= 3; round++ {
			var callers sync.WaitGroup
			for i := range 20 {
				callers.Go(func() {
					if got, err := gateways[i%2].Credential(t.Context(), "main"); got != fmt.Sprint("access-", round) {
						t.Errorf("round %d: %q, %v", round, got, err)
					}
				})
			}
			callers.Wait()
			if saved, _ := r.cfg.Vault.Read(t.Context(), "global/refresh"); saved != fmt.Sprint("refresh-", round) || r.provider.count() != round {
				t.Fatalf("round %d: %d requests, and the vault has %q", round, r.provider.count(), saved)
			}
			r.pass(2 * time.Hour)
		}
	})
}

func TestRefreshesEarlyAndBacksOff(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		r.awaitHealth(`"state":"expired"`)
		r.expect("access-1", 1)
		r.awaitHealth(`"state":"ok"`)
		r.provider.intercept(func(w http.ResponseWriter, req *http.Request) bool {
			http.Error(w, fmt.Sprintf(`{"error":%q,"error_description":%[1]q}`, req.FormValue("refresh_token")), http.StatusBadGateway)
			return true
		})
		r.pass(56 * time.Minute)
		r.awaitHealth(`"state":"expiring"`)
		r.expect("access-1", -1)
		r.awaitHealth(`"refreshes":1,"refresh_failures":1`)
		r.expect("access-1", 2)

		r.pass(5 * time.Minute)
		for _, step := range []struct {
			wait     time.Duration
			requests int
		}{{0, 3}, {time.Second, 3}, {time.Second, 4}, {3 * time.Second, 4}, {time.Second, 5}} {
			r.pass(step.wait)
			_, err := r.Credential(t.Context(), "main")
			if process.CodeOf(err) != process.Unavailable || !strings.Contains(err.Error(), "502") || strings.Contains(err.Error(), "refresh-1") || r.provider.count() != step.requests {
				t.Fatalf("%+v: %v, after %d requests", step, err, r.provider.count())
			}
		}
		r.provider.intercept(nil)
		r.pass(time.Minute)
		r.expect("access-2", 6)
		r.run("vault.DeleteSecret", `{"scope":"global","key":"refresh"}`)
		r.awaitHealth(`"state":"missing"`)
		r.expect("", 6)
	})
}

func TestRejectedForcesOneRefresh(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		r.expect("access-1", 1)
		for range 3 {
			if !r.Rejected(t.Context(), "main", "access-1") {
				t.Error("no retry for the first token")
			}
			r.expect("access-2", 2)
		}
		if r.Rejected(t.Context(), "main", "access-2") {
			t.Error("a retry for a token that was refused as soon as it was issued")
		}
		r.expect("access-2", 2)
		r.pass(time.Minute)
		r.Rejected(t.Context(), "main", "access-2")
		r.expect("access-3", 3)
	})
}

// hold keeps the next request at the provider until release is called.
func (r *rig) hold() (arrived <-chan struct{}, release func()) {
	in, out := make(chan struct{}), make(chan struct{})
	r.provider.intercept(func(http.ResponseWriter, *http.Request) bool {
		r.provider.intercept(nil)
		close(in)
		<-out
		return false
	})
	return in, func() { close(out) }
}

func TestRefreshOutlivesItsCaller(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		arrived, release := r.hold()
		ctx, cancel := context.WithCancel(t.Context())
		go func() { <-arrived; cancel() }()
		if _, err := r.Credential(ctx, "main"); process.CodeOf(err) != process.Canceled {
			t.Errorf("got %v", err)
		}
		release()
		r.expect("access-1", 1)
	})
}

func TestProfileReplacedDuringRefresh(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		arrived, release := r.hold()
		var caller sync.WaitGroup
		caller.Go(func() {
			if got, err := r.Credential(t.Context(), "main"); got != "access-2a bc" {
				t.Errorf("got %q, %v", got, err)
			}
		})
		<-arrived
		check(t, r.cfg.Vault.Write(t.Context(), "global/refresh", "put by a person"))
		check(t, r.cfg.Vault.Write(t.Context(), "global/client", "client-secret-value"))
		r.run("auth.SetProfile", fmt.Sprintf(`{"profile_id":"main","oauth":{"token_url":%q,"client_id":"id","client_secret":"global/client",
			"scopes":["a","b"],"params":{"audience":"c"}}}`, r.provider.URL))
		release()
		caller.Wait()
		if got, _ := r.cfg.Vault.Read(t.Context(), "global/refresh"); got != "put by a person" {
			t.Errorf("the refresh token is %q", got)
		}
	})
}

func TestLeaseOfAKilledGatewayRunsOut(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		_, err := r.cfg.DB.Exec(t.Context(), `UPDATE auth_profiles SET lease_until = $1`, r.clock.Load()+1000)
		check(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := r.Credential(ctx, "main"); err == nil || r.provider.count() != 0 {
			t.Errorf("it did not wait: %v", err)
		}
		r.pass(time.Second)
		r.expect("access-1", 1)
	})
}

func TestLimitsOnProfiles(t *testing.T) {
	eachRig(t, func(t *testing.T, r *rig) {
		r.setRotating()
		r.provider.intercept(func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(http.StatusBadGateway); return true })
		// Nine failures would double the wait to 512 s.
		_, err := r.cfg.DB.Exec(t.Context(), `UPDATE auth_profiles SET streak = 9`)
		check(t, err)
		if _, err := r.Credential(t.Context(), "main"); !strings.Contains(fmt.Sprint(err), "again in 5m0s") {
			t.Errorf("the longest wait: %v", err)
		}
		r.provider.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			fmt.Fprint(w, `{"access_token":"timeless"}`)
			return true
		})
		r.pass(5 * time.Minute)
		r.expect("timeless", -1)
		r.pass(time.Hour - time.Millisecond)
		r.awaitHealth(`"state":"expiring"`)
		r.pass(time.Millisecond)
		r.awaitHealth(`"state":"expired"`)

		_, err = r.cfg.DB.Exec(t.Context(), `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 98)
			INSERT INTO auth_profiles (name, scope, definition, setter, revision, expires_at) SELECT 'global/' || n, 'global', '{}', '{}', '', 0 FROM c`)
		check(t, err)
		admin := process.AppCaller("admin", "test")
		admin.Scopes, _ = process.ParseScopes("admin")
		for _, tt := range []struct{ id, clientID, want string }{
			{strings.Repeat("a", 129), "id", "1 to 128"},
			{"large", strings.Repeat("a", 16<<10), "at most 16384 bytes"},
			{strings.Repeat("a", 128), "id", "<nil>"},
			{"more", "id", "limit of 100"},
			{"main", "id", "<nil>"},
		} {
			_, err := r.pipeline.Call(t.Context(), process.Request{Caller: admin, Name: "auth.SetProfile", Args: fmt.Appendf(nil,
				`{"profile_id":%q,"oauth":{"token_url":%q,"client_id":%q,"refresh_token":"global/refresh"}}`, tt.id, r.provider.URL, tt.clientID)})
			if !strings.Contains(fmt.Sprint(err), tt.want) {
				t.Errorf("%s: got %v, want %s", tt.id, err, tt.want)
			}
		}
	})
}
