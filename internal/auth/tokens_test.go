package auth

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

// A fixture is the tokens family behind a pipeline, on a clock that the test moves.
type fixture struct {
	*testing.T
	db       *store.DB
	tokens   *Tokens
	pipeline *process.Pipeline
	admin    string
	clock    atomic.Int64
}

func each(t *testing.T, test func(f *fixture)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		f := &fixture{T: t, db: db}
		f.clock.Store(time.Now().UnixMilli())
		f.restart()
		var err error
		f.admin, err = f.tokens.MintAdmin(t.Context())
		f.must(err)
		test(f)
	})
}

func (f *fixture) restart() {
	log := slog.New(slog.DiscardHandler)
	var err error
	f.tokens, err = load(f.Context(), f.db, log, func() time.Time { return time.UnixMilli(f.clock.Load()) })
	f.must(err)
	r := process.NewRegistry()
	f.must(f.tokens.Register(r))
	f.pipeline = process.NewPipeline(log, process.DefaultMaxBytes)
	f.pipeline.Swap(r)
}

func (f *fixture) pass(d time.Duration) { f.clock.Add(d.Milliseconds()) }

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) fails(err error, code process.Code, text string) {
	f.Helper()
	if process.CodeOf(err) != code || !strings.Contains(err.Error(), text) {
		f.Errorf("got %v %v, want %v containing %q", process.CodeOf(err), err, code, text)
	}
}

func (f *fixture) call(token, name, args string, out any) error {
	id, _, err := f.tokens.Identify(f.Context(), process.Credentials{Token: token})
	if err != nil {
		return err
	}
	res, err := f.pipeline.Call(f.Context(), process.Request{Caller: process.Caller{Identity: id}, Name: name, Args: []byte(args)})
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(res.JSON, out)
}

// create returns a token that may manage tokens.
func (f *fixture) create(by, fields string) (out createOutput) {
	f.Helper()
	f.must(f.call(by, "tokens.Create", `{`+fields+`"scopes":["grpc:run","process:tokens.*"]}`, &out))
	return out
}

func (f *fixture) use(token string) error { return f.call(token, "tokens.List", "", nil) }

func (f *fixture) revoke(by, id string) error {
	return f.call(by, "tokens.Revoke", `{"token_id":"`+id+`"}`, nil)
}

func (f *fixture) identity(token string) *process.Identity {
	f.Helper()
	id, _, err := f.tokens.Identify(f.Context(), process.Credentials{Token: token})
	f.must(err)
	return id
}

func (f *fixture) refresh(token, refresh string) (process.Credentials, error) {
	_, renewed, err := f.tokens.Identify(f.Context(), process.Credentials{Token: token, Refresh: refresh})
	if renewed == nil {
		return process.Credentials{}, err
	}
	return *renewed, err
}

func (f *fixture) count(table string) (n int) {
	f.must(f.db.Query(f.Context(), func(r store.Row) error { return r.Scan(&n) }, `SELECT COUNT(*) FROM `+table))
	return n
}

func TestIdentify(t *testing.T) {
	each(t, func(f *fixture) {
		for _, header := range []string{f.admin, "Bearer " + f.admin, " bearer  " + f.admin + "\r\n"} {
			if id := f.identity(header); id.Subject != "admin" || !id.Scopes.Admin() {
				f.Errorf("got %+v", id)
			}
		}
		for header, want := range map[string]string{
			"":                                   "missing token",
			"Bearer":                             "missing token",
			"garbage":                            "starts with ygt_",
			"yao-sk:" + strings.Repeat("ab", 32): "invalid server key",
			f.admin + "0":                        "mistyped",
			f.create(f.admin, `"refresh":true,`).RefreshToken: "x-refresh-token",
		} {
			f.fails(f.use(header), process.Unauthenticated, want)
		}
	})
}

func TestCreateRefuses(t *testing.T) {
	each(t, func(f *fixture) {
		alice := f.create(f.admin, `"subject":"alice","workspace_id":"w1",`).Token
		for _, tt := range []struct {
			by, args string
			code     process.Code
			want     string
		}{
			{f.admin, `{"scopes":[]}`, process.InvalidArgument, "at least one"},
			{f.admin, `{"scopes":["run"]}`, process.InvalidArgument, "unknown scope"},
			{f.admin, `{"scopes":["grpc:run"],"budget":{}}`, process.InvalidArgument, "budget"},
			{f.admin, `{"scopes":["grpc:run"],"ttl_seconds":-1}`, process.InvalidArgument, "ttl_seconds"},
			{f.admin, `{"scopes":["grpc:run"],"ttl_seconds":9000000000000000000}`, process.InvalidArgument, "ttl_seconds"},
			{f.admin, `{"scopes":["grpc:run"],"ttl_seconds":315360001}`, process.InvalidArgument, "ten years"},
			{f.admin, `{"scopes":["grpc:run"],"calls_per_minute":1000000001}`, process.InvalidArgument, "to 1000000000"},
			{f.admin, `{"scopes":["grpc:run"],"calls_per_minute":1,"burst":1000000001}`, process.InvalidArgument, "to 1000000000"},
			{f.admin, `{"scopes":["grpc:run"],"workspace_id":"` + strings.Repeat("a", 257) + `"}`, process.InvalidArgument, "256"},
			{f.admin, `{"scopes":["grpc:run"],"calls_per_minute":-1}`, process.InvalidArgument, "calls_per_minute"},
			{f.admin, `{"scopes":["grpc:run"],"burst":5}`, process.InvalidArgument, "calls_per_minute"},
			{f.admin, `{"scopes":["grpc:run"],"subject":"a//b"}`, process.InvalidArgument, "subject"},
			{f.admin, `{"scopes":["grpc:run"],"subject":"a\nb"}`, process.InvalidArgument, "subject"},
			{f.admin, `{"scopes":["grpc:run"],"subject":"` + strings.Repeat("a", 257) + `"}`, process.InvalidArgument, "256"},
			{f.admin, `{"scopes":["grpc:run"],"workspace_id":"\u0000"}`, process.InvalidArgument, "workspace_id"},
			{alice, `{"scopes":["admin"]}`, process.PermissionDenied, "wider"},
			{alice, `{"scopes":["process:scripts.*"]}`, process.PermissionDenied, "wider"},
			{alice, `{"scopes":["grpc:run"],"subject":"bob"}`, process.PermissionDenied, "subject"},
			{alice, `{"scopes":["grpc:run"],"workspace_id":"w2"}`, process.PermissionDenied, "workspace"},
		} {
			f.fails(f.call(tt.by, "tokens.Create", tt.args, nil), tt.code, tt.want)
		}
		if n := f.count("tokens"); n != 2 {
			f.Errorf("%d tokens are stored", n)
		}
	})
}

func TestChildrenEndWithTheirParent(t *testing.T) {
	each(t, func(f *fixture) {
		alice := f.create(f.admin, `"subject":"team/zoë@example.com","workspace_id":"w1",`)
		child := f.create(alice.Token, "")
		grandchild := f.create(child.Token, "")
		f.restart()
		id := f.identity(grandchild.Token)
		if id.Subject != "team/zoë@example.com" || id.WorkspaceID != "w1" {
			f.Errorf("the grandchild is %+v", id)
		}

		var mu sync.Mutex
		var ended []string
		f.tokens.OnEnd(func(*process.Identity) { panic("a bug in one family") })
		f.tokens.OnEnd(func(id *process.Identity) {
			// This would deadlock if a lock were held.
			if err := f.tokens.End(context.Background(), "again", id.TokenID); err != nil || id.Ended() == nil {
				f.Errorf("in the hook: %v, ended: %v", err, id.Ended())
			}
			mu.Lock()
			defer mu.Unlock()
			ended = append(ended, id.TokenID)
		})
		var rivals sync.WaitGroup
		for _, target := range []string{alice.TokenID, alice.TokenID, alice.TokenID} {
			rivals.Go(func() {
				if err := f.revoke(f.admin, target); err != nil {
					f.Error(err)
				}
			})
		}
		rivals.Wait()
		slices.Sort(ended)
		if want := slices.Sorted(slices.Values([]string{alice.TokenID, child.TokenID, grandchild.TokenID})); !slices.Equal(ended, want) {
			f.Errorf("hooks fired for %v, want %v", ended, want)
		}
		f.fails(context.Cause(id.Life), process.Unauthenticated, "parent token ended")
		for range 2 {
			f.fails(f.use(alice.Token), process.Unauthenticated, "revoked")
			f.fails(f.use(grandchild.Token), process.Unauthenticated, "parent token ended")
			f.restart()
		}
	})
}

func TestNamingASubjectMakesATokenIndependent(t *testing.T) {
	each(t, func(f *fixture) {
		named, unnamed := f.create(f.admin, `"subject":"alice",`), f.create(f.admin, "")
		f.must(f.revoke(f.admin, f.identity(f.admin).TokenID))
		f.must(f.use(named.Token))
		f.fails(f.use(unnamed.Token), process.Unauthenticated, "parent")
	})
}

func TestListAndRevokeReachOnlyDescendants(t *testing.T) {
	each(t, func(f *fixture) {
		alice, twin := f.create(f.admin, `"subject":"alice",`), f.create(f.admin, `"subject":"alice",`)
		child, gone := f.create(alice.Token, ""), f.create(alice.Token, "")
		f.must(f.revoke(alice.Token, gone.TokenID))
		f.fails(f.revoke(alice.Token, twin.TokenID), process.NotFound, "tokens.List")
		f.fails(f.revoke(child.Token, alice.TokenID), process.NotFound, "tokens.List")
		check := func(by, fields string, want ...string) {
			f.Helper()
			var got []string
			for after, more := "", true; more; more = after != "" {
				var page listOutput
				f.must(f.call(by, "tokens.List", `{`+fields+`"limit":2,"after":"`+after+`"}`, &page))
				for _, k := range page.Tokens {
					got = append(got, k.TokenID)
				}
				after = page.NextAfter
			}
			if slices.Sort(want); !slices.Equal(got, want) {
				f.Errorf("listed %v, want %v", got, want)
			}
		}
		check(child.Token, "", child.TokenID)
		check(alice.Token, "", alice.TokenID, child.TokenID)
		check(alice.Token, `"include_ended":true,`, alice.TokenID, child.TokenID, gone.TokenID)
		check(f.admin, `"subject":"alice",`, alice.TokenID, twin.TokenID, child.TokenID)
	})
}

func TestATokenFoundByIDAfterARestartIsNoMoreAliveThanBefore(t *testing.T) {
	each(t, func(f *fixture) {
		id := func(fields string) string { return f.identity(f.create(f.admin, fields).Token).TokenID }
		revoked, lapsed, renewable := id(""), id(`"ttl_seconds":60,`), id(`"ttl_seconds":60,"refresh":true,`)
		f.must(f.revoke(f.admin, revoked))
		f.restart()
		f.pass(time.Minute)
		for tokenID, want := range map[string]bool{revoked: false, lapsed: false, "unknown": false, renewable: true} {
			found := f.tokens.ByID(tokenID)
			if alive := found != nil && found.Ended() == nil; alive != want {
				f.Errorf("token %s: alive is %v", tokenID, alive)
			}
		}
	})
}

func TestExpiry(t *testing.T) {
	each(t, func(f *fixture) {
		used, idle := f.create(f.admin, `"ttl_seconds":60,`), f.create(f.admin, `"ttl_seconds":60,`)
		renewable := f.create(f.admin, `"ttl_seconds":60,"refresh":true,`)
		child, survivor := f.create(used.Token, ""), f.create(renewable.Token, "")
		idleID, hooks := f.identity(idle.Token), 0
		f.tokens.OnEnd(func(*process.Identity) { hooks++ })
		f.pass(59 * time.Second)
		f.must(f.use(child.Token))
		f.pass(time.Second)
		// No sweep is needed to refuse a call, only to end a token that makes none.
		f.fails(f.use(child.Token), process.Unauthenticated, "parent")
		f.fails(f.use(used.Token), process.Unauthenticated, "expired")
		f.tokens.sweep(f.Context())
		f.fails(idleID.Ended(), process.Unauthenticated, "expired")
		f.fails(f.use(renewable.Token), process.Unauthenticated, "x-refresh-token")
		f.must(f.use(survivor.Token))

		f.pass(refreshLife)
		_, err := f.refresh(renewable.Token, renewable.RefreshToken)
		f.fails(err, process.Unauthenticated, "ended because it expired")
		if f.tokens.sweep(f.Context()); hooks != 5 {
			f.Errorf("hooks fired %d times for 5 tokens", hooks)
		}
	})
}

func TestRefresh(t *testing.T) {
	each(t, func(f *fixture) {
		made, other := f.create(f.admin, `"ttl_seconds":5,"refresh":true,`), f.create(f.admin, `"refresh":true,`)
		pairs := []process.Credentials{{Token: made.Token, Refresh: made.RefreshToken}}
		id := f.identity(made.Token)
		if got, err := f.refresh(made.Token, made.RefreshToken); err != nil || got.Token != "" {
			f.Errorf("before the expiry: %v, %v", got, err)
		}
		for i := range 3 {
			f.pass(5 * time.Second)
			next, err := f.refresh(pairs[i].Token, pairs[i].Refresh)
			f.must(err)
			if f.identity(next.Token) != id || slices.Contains(pairs, next) || !strings.HasPrefix(next.Refresh, "ygt_") {
				f.Fatalf("refresh %d gave %v", i, next)
			}
			pairs = append(pairs, next)
		}
		f.restart()
		for _, access := range pairs[:3] {
			for _, refresh := range pairs {
				if got, err := f.refresh(access.Token, refresh.Refresh); err != nil || got != pairs[3] {
					f.Errorf("a mixed pair got %v, %v", got, err)
				}
			}
		}
		_, err := f.refresh(made.Token, other.RefreshToken)
		f.fails(err, process.Unauthenticated, "not its refresh token")

		var stored strings.Builder
		f.must(f.db.Query(f.Context(), func(r store.Row) error {
			var text string
			defer func() { stored.WriteString(text) }()
			return r.Scan(&text)
		}, `SELECT access_hash || refresh_hash || salt FROM token_pairs`))
		for _, p := range pairs {
			if text := stored.String(); strings.Contains(text, p.Token[10:]) || strings.Contains(text, p.Refresh[10:]) {
				f.Error("a secret is stored")
			}
		}

		// The first pair was replaced 10 s ago.
		f.pass(20 * time.Second)
		newest, err := f.refresh(made.Token, made.RefreshToken)
		f.must(err)
		f.pass(time.Millisecond)
		for _, c := range []process.Credentials{pairs[0], {Token: pairs[3].Token, Refresh: made.RefreshToken}, {Token: made.Token, Refresh: newest.Refresh}} {
			_, err = f.refresh(c.Token, c.Refresh)
			f.fails(err, process.Unauthenticated, "replaced")
		}

		f.pass(time.Minute)
		f.tokens.sweep(f.Context())
		if n := f.count("token_pairs WHERE token_id = '" + made.TokenID + "'"); n != 2 {
			f.Errorf("%d pairs are kept, want the first and the newest", n)
		}
		f.restart()
		newest, err = f.refresh(newest.Token, newest.Refresh)
		f.must(err)
		f.must(f.revoke(newest.Token, made.TokenID))
		f.pass(time.Minute)
		_, err = f.refresh(newest.Token, newest.Refresh)
		f.fails(err, process.Unauthenticated, "revoked")
	})
}

func TestRateLimitIsSharedWithDescendants(t *testing.T) {
	each(t, func(f *fixture) {
		parent := f.create(f.admin, `"calls_per_minute":60,"burst":10,`)
		slow, free := f.create(parent.Token, `"calls_per_minute":2,`), f.create(parent.Token, "")
		f.restart()
		admitted := func(token string) int32 {
			var n atomic.Int32
			var callers sync.WaitGroup
			for range 30 {
				callers.Go(func() {
					if f.use(token) == nil {
						n.Add(1)
					}
				})
			}
			callers.Wait()
			return n.Load()
		}
		if got := fmt.Sprint(admitted(slow.Token), admitted(free.Token), admitted(parent.Token)); got != "2 8 0" {
			f.Errorf("admitted %s, want 2 8 0", got)
		}
		f.fails(f.use(free.Token), process.ResourceExhausted, "a parent token's rate limit of 60 calls a minute: try again in 1")
		f.pass(3 * time.Second)
		if got := admitted(free.Token); got != 3 {
			f.Errorf("admitted %d after 3 s", got)
		}
	})
}

func TestLimitsAndPurge(t *testing.T) {
	each(t, func(f *fixture) {
		const args = `{"scopes":["grpc:run"]}`
		f.tokens.limits = limits{live: maxDepth + 4, ended: 3, descendants: maxDepth + 1}
		root := f.create(f.admin, `"subject":"alice",`)
		leaf := root
		for range maxDepth {
			leaf = f.create(leaf.Token, "")
		}
		f.fails(f.call(leaf.Token, "tokens.Create", args, nil), process.ResourceExhausted, "8 levels")
		spare := f.create(root.Token, "")
		f.fails(f.call(root.Token, "tokens.Create", args, nil), process.ResourceExhausted, "under one token")
		f.must(f.revoke(root.Token, spare.TokenID))
		f.create(root.Token, "")
		f.create(f.admin, "")
		f.fails(f.call(f.admin, "tokens.Create", args, nil), process.ResourceExhausted, "live tokens")

		f.must(f.revoke(f.admin, root.TokenID))
		if f.tokens.sweep(f.Context()); f.count("tokens") != 2+3 {
			f.Errorf("%d tokens are stored, want 2 live and 3 ended", f.count("tokens"))
		}
		f.restart()
		f.pass(retention + time.Second)
		if f.tokens.sweep(f.Context()); f.count("tokens") != 2 || f.count("token_pairs") != 2 || len(f.tokens.byHash) != 2 {
			f.Errorf("%d tokens and %d pairs outlived the retention", f.count("tokens"), f.count("token_pairs"))
		}
	})
}

func TestEndedSandboxTokenStillIdentifies(t *testing.T) {
	each(t, func(f *fixture) {
		id, first, err := f.tokens.MintSandbox(f.Context(), f.identity(f.admin), "box", process.Scopes{}, process.Budget{}, time.Hour)
		f.must(err)
		f.pass(time.Hour)
		second, err := f.refresh(first.Token, first.Refresh)
		f.must(err)
		f.pass(time.Hour)
		f.tokens.sweep(f.Context())
		f.must(f.tokens.End(f.Context(), "the sandbox was stopped", id))
		f.restart()
		for _, token := range []string{first.Token, second.Token} {
			if got := f.identity(token); got.Subject != "admin/box" || got.SandboxID != "box" {
				f.Errorf("got %+v", got)
			}
			f.fails(f.use(token), process.Unauthenticated, "the sandbox was stopped")
		}
	})
}

func TestNothingChangesThatIsNotOnDisk(t *testing.T) {
	each(t, func(f *fixture) {
		made := f.create(f.admin, `"refresh":true,`)
		id := f.identity(made.Token)
		rename := func(from, to string) {
			for _, table := range []string{"tokens", "token_pairs"} {
				_, err := f.db.Exec(f.Context(), "ALTER TABLE "+table+from+" RENAME TO "+table+to)
				f.must(err)
			}
		}
		rename("", "_away")
		f.fails(f.call(f.admin, "tokens.Create", `{"scopes":["admin"]}`, nil), process.Unavailable, "try again")
		f.fails(f.revoke(f.admin, made.TokenID), process.Unavailable, "try again")
		f.must(f.use(made.Token))
		f.pass(time.Hour)
		_, err := f.refresh(made.Token, made.RefreshToken)
		f.fails(err, process.Unavailable, "try again")
		rename("_away", "")
		f.pass(time.Hour)
		next, err := f.refresh(made.Token, made.RefreshToken)
		f.must(err)
		f.must(f.use(next.Token))
		f.must(id.Ended())
	})
}

func TestAnAdminsNarrowChildIsLimitedToo(t *testing.T) {
	each(t, func(f *fixture) {
		f.tokens.limits.descendants = 2
		greedy, other := f.create(f.admin, ""), f.create(f.admin, "")
		child := f.create(greedy.Token, "")
		f.create(child.Token, "")
		for range 2 {
			f.fails(f.call(child.Token, "tokens.Create", `{"scopes":["grpc:run"]}`, nil), process.ResourceExhausted, "under one token")
			f.restart()
			f.tokens.limits.descendants = 2
		}
		f.create(other.Token, "")
		f.must(f.revoke(greedy.Token, child.TokenID))
		f.create(f.create(greedy.Token, "").Token, "")
	})
}

// Commands that run with no server share a database, but not their memory.
func TestAChildThatARevocationMissedEndsAtTheNextStart(t *testing.T) {
	each(t, func(f *fixture) {
		parent, rival := f.create(f.admin, `"subject":"alice",`), f.tokens
		f.restart()
		grandchild := f.create(f.create(parent.Token, "").Token, "")
		f.must(rival.End(f.Context(), "it was revoked", parent.TokenID))
		f.restart()
		f.fails(f.use(grandchild.Token), process.Unauthenticated, "parent token ended")
		f.pass(retention + time.Second)
		if f.tokens.sweep(f.Context()); f.count("tokens") != 1 {
			f.Errorf("%d tokens are stored, want only the admin's", f.count("tokens"))
		}
	})
}

func TestLimitsOfClientsAndVouchers(t *testing.T) {
	each(t, func(f *fixture) {
		f.tokens.limits.client, f.tokens.limits.live = 1, 3
		issued, err := f.tokens.Issue(f.Context(), Grant{ClientID: "a", Refresh: true})
		f.must(err)
		_, err = f.tokens.Issue(f.Context(), Grant{ClientID: "a"})
		f.fails(err, process.ResourceExhausted, "this client has its limit of 1")
		_, err = f.tokens.Issue(f.Context(), Grant{ClientID: "b"})
		f.must(err)
		_, err = f.tokens.Vouch(f.Context(), Voucher{Subject: "ada", Expires: time.Now().Add(time.Hour)})
		f.fails(err, process.ResourceExhausted, "limit of 3 live tokens")

		for pairs := 1; pairs <= maxPairs; pairs++ {
			next, err := f.tokens.Rotate(f.Context(), "a", issued.Refresh)
			if f.must(err); (next.Token == issued.Token) != (pairs == maxPairs) {
				f.Errorf("with %d pairs, the token stayed the same: %v", pairs, next.Token == issued.Token)
			}
			issued = next
		}
	})
}
