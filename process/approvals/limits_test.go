package approvals

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func TestADecisionIsLimited(t *testing.T) {
	t.Parallel()
	const month = 30 * 24 * 3600 * 1000
	reason := strings.Repeat("x", 1000)
	for in, ok := range map[decideInput]bool{
		{Scope: timeboxed, TTL: month}: true, {Scope: timeboxed, TTL: month + 1}: false, {Reason: reason}: true, {Reason: reason + "x"}: false,
	} {
		if err := in.check(); (err == nil) != ok {
			t.Errorf("%d ms and %d bytes: %v", in.TTL, len(in.Reason), err)
		}
	}
}

func TestWhatIsStoredIsLimited(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Open(t, t.TempDir()+"/test.db"))
	store := func(bytes int) record {
		return r.get(r.do(as("a"), `["`+strings.Repeat("x", bytes-len(`[""]`))+`"]`, waits))
	}
	whole, cut := store(256<<10), store(256<<10+1)
	if whole.ArgsCut || !cut.ArgsCut {
		t.Errorf("cut at the limit: %t, and past it: %t", whole.ArgsCut, cut.ArgsCut)
	}
	r.pass(time.Hour)
	for i, left := range []int{2, 1} {
		r.limits.keptBytes = len(whole.Args) + len(cut.Args) - i
		err := r.sweep(t.Context())
		var list listOutput
		if r.run("ListApprovals", "", &list); err != nil || len(list.Approvals) != left {
			t.Errorf("%d are left of two that are %d bytes over the limit (%v)", len(list.Approvals), i, err)
		}
	}
}

func TestWhenHasTenSeconds(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, storetest.Open(t, t.TempDir()+"/test.db"))
		r.cfg.Rules()[0].When = "policy.Slow"
		for takes, want := range map[time.Duration]process.Code{9900 * time.Millisecond: ran, 10100 * time.Millisecond: waits} {
			r.pipeline.Registry().Replace(must(process.New(process.Spec{Name: "policy.Slow"}, func(ctx context.Context, _ *process.Call) (process.Result, error) {
				time.Sleep(takes)
				return process.Result{JSON: []byte("false")}, ctx.Err()
			})))
			r.do(as("a"), `[1]`, want)
		}
	})
}
