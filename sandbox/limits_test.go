package sandbox

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

func TestJustPastTheLimits(t *testing.T) {
	eachRig(t, func(r *rig) {
		env := func(n int) string {
			pairs := make([]string, n)
			for i := range pairs {
				pairs[i] = fmt.Sprintf(`"V%d":""`, i)
			}
			return `{"env":{` + strings.Join(pairs, ",") + `}}`
		}
		for _, tt := range []struct{ at, past, want string }{
			{env(1000), env(1001), "limit of 1000"},
			{`{"max_lifetime":"87600h"}`, `{"max_lifetime":"87600h1ms"}`, "ten years"},
			{`{"token_ttl":"1ms"}`, `{"token_ttl":"999us"}`, "from 1ms"},
		} {
			r.register(r.admin, tt.at)
			r.fails(r.call(r.admin, "sandbox.Register", tt.past, nil), process.InvalidArgument, tt.want)
		}
		var list struct {
			Tokens []struct {
				Created int64 `json:"created_unix_ms"`
				Expires int64 `json:"expires_unix_ms"`
			}
		}
		brief := r.register(r.admin, `{"token_ttl":"999ms"}`)
		r.must(r.call(r.admin, "tokens.List", `{"include_ended":true,"subject":"admin/`+brief.SandboxID+`"}`, &list))
		if len(list.Tokens) != 1 || list.Tokens[0].Expires-list.Tokens[0].Created < 1000 {
			r.Errorf("want a token of 1 s at least: %+v", list)
		}

		admin := process.AppCaller("admin", "test").Identity
		admin.Scopes, _ = process.ParseScopes("admin")
		_, err := r.m.checkMounts(admin, make([]mount, 33))
		r.fails(err, process.InvalidArgument, "limit of 32")
		_, err = r.m.checkEgress(admin, app.SandboxRules{}, strings.Fields(strings.Repeat("a.test ", 257)))
		r.fails(err, process.InvalidArgument, "256 hosts")

		b := &box{local: r.m.newLocal("busy")}
		for i := range 64 {
			_, err = r.m.enter(b, fmt.Sprint(i), newFeed(nil))
			r.must(err)
		}
		_, err = r.m.enter(b, "more", newFeed(nil))
		r.fails(err, process.ResourceExhausted, "64 commands")

		r.beat(r.admin, "adopted", "", carryOn)
		r.must(r.on(r.admin, "Stop", "adopted"))
		for i, want := range []action{shutdown, carryOn} {
			r.shift = []time.Duration{23 * time.Hour, 24*time.Hour + time.Second}[i]
			r.m.sweep(r.Context())
			r.beat(r.admin, "adopted", "", want)
		}
	})
}

func TestDefaultAndHighestLimits(t *testing.T) {
	t.Parallel()
	for asked, want := range map[bounds]bounds{
		{}:                            {2 << 30, 256, 2 << 30},
		{8<<30 + 1, 2049, 16<<30 + 1}: {8 << 30, 2048, 16 << 30},
	} {
		if got := inForce(asked, app.SandboxRules{}); got != want {
			t.Errorf("asked for %v and got %v, want %v", asked, got, want)
		}
	}
}
