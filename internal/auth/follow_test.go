package auth

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func TestAnotherReplicaHearsOfCallsAndEnds(t *testing.T) {
	t.Parallel()
	target, ctx := storetest.Postgres(t), t.Context()
	replica := func() *fixture {
		f := &fixture{T: t, db: storetest.Open(t, target)}
		f.clock.Store(time.Now().UnixMilli())
		f.must(f.db.Join(ctx, store.Membership{Lease: time.Minute, Log: slog.New(slog.DiscardHandler)}))
		f.restart()
		f.db.Start()
		return f
	}
	a, b := replica(), replica()
	admin, err := a.tokens.MintAdmin(ctx)
	a.must(err)
	scopes, _ := process.ParseScopes("grpc:run")
	id, secrets, err := a.tokens.MintSandbox(ctx, a.identity(admin), "box", scopes, process.Budget{}, time.Hour)
	a.must(err)
	if b.tokens.ByID(id) == nil {
		t.Fatal("the new token is unknown")
	}

	a.must(a.identity(secrets.Token).Admit()) // in flight until the test ends
	for range 2 {
		if b.pass(busyFor); b.tokens.Busy(id) {
			t.Error("busy with no word of a call")
		}
		a.tokens.announceActive(ctx)
		b.must(b.db.CatchUp(ctx))
		if last, _, _, _ := b.tokens.Status(id); !b.tokens.Busy(id) || last.UnixMilli() != b.clock.Load() {
			t.Errorf("not busy, or last called at %v", last)
		}
	}

	ended := make(chan string, 1)
	b.tokens.OnEnd(func(who *process.Identity) { ended <- who.TokenID })
	wait, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	go b.tokens.tellUntil(wait)
	a.must(a.tokens.End(ctx, "the test is over", id))
	select {
	case got := <-ended:
		if got != id {
			t.Errorf("the hook heard of %s", got)
		}
	case <-wait.Done():
		t.Error("the hook did not fire")
	}
}

func TestAnEndIsKeptForOtherReplicasToReadOf(t *testing.T) {
	t.Parallel()
	f := &fixture{T: t, db: storetest.Open(t, storetest.Postgres(t))}
	f.clock.Store(time.Now().UnixMilli())
	f.must(f.db.Join(t.Context(), store.Membership{Lease: time.Minute, Log: slog.New(slog.DiscardHandler)}))
	f.restart()
	f.tokens.limits.ended = 0
	_, err := f.tokens.MintAdmin(t.Context())
	f.must(errors.Join(err, f.tokens.EndAll(t.Context(), "the test is over")))
	for i, wait := range []time.Duration{endsKept, time.Millisecond} {
		f.pass(wait)
		if f.tokens.sweep(t.Context()); f.count("tokens") != 1-i {
			t.Errorf("after a further %v, %d tokens are stored", wait, f.count("tokens"))
		}
	}
}
