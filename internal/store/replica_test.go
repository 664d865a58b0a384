package store_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func join(t *testing.T, url string, lease time.Duration) *store.DB {
	db := storetest.Open(t, url)
	if err := db.Join(t.Context(), store.Membership{Lease: lease, Serving: true, Log: slog.New(slog.DiscardHandler)}); err != nil {
		t.Fatal(err)
	}
	return db
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestChangesArriveOnceWhateverTheOrderOfCommits(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	a, b := join(t, url, time.Minute), join(t, url, time.Minute)
	heard, refuse := make(chan string, 10), true
	a.Follow("t", func(context.Context, []string) error { t.Error("a heard itself"); return nil })
	b.Follow("t", func(_ context.Context, keys []string) error {
		if refuse {
			refuse = false
			return errors.New("not now")
		}
		for _, key := range keys {
			heard <- key
		}
		return nil
	})
	a.Start()
	b.Start()
	succeeds(t, a.Tx(t.Context(), func(early *store.Tx) error {
		succeeds(t, early.Announce("t", "early"))
		succeeds(t, a.Tx(t.Context(), func(late *store.Tx) error { return late.Announce("t", "late") }))
		if key := <-heard; key != "late" {
			t.Errorf("heard %s before its commit", key)
		}
		return nil
	}))
	_ = a.Tx(t.Context(), func(tx *store.Tx) error { return errors.Join(tx.Announce("t", "undone"), errors.New("undo")) })
	// This is an announcement whose notification is lost.
	_, err := a.Exec(t.Context(), `INSERT INTO changes VALUES (pg_current_xact_id()::text::bigint, $1, 't', 'quiet', extract(epoch FROM clock_timestamp()) * 1000)`, a.Replica())
	succeeds(t, err)
	got := []string{<-heard, <-heard}
	succeeds(t, errors.Join(a.CatchUp(t.Context()), b.CatchUp(t.Context())))
	if slices.Sort(got); !slices.Equal(got, []string{"early", "quiet"}) || len(heard) > 0 {
		t.Errorf("heard %v, and %d more", got, len(heard))
	}
}

func TestALapsedReplicaIsFencedOff(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	a, b := join(t, url, time.Hour), join(t, url, 2*time.Second)
	_, err := a.Hold(t.Context(), "thing", "1")
	if other, _ := b.Hold(t.Context(), "thing", "1"); err != nil || other != a.Replica() {
		t.Fatalf("the holder is %q: %v", other, err)
	}
	free := make(chan struct{}, 10)
	b.OnOrphans(func(ctx context.Context) error {
		other, err := b.Hold(ctx, "thing", "1")
		if err == nil && other == "" {
			free <- struct{}{}
		}
		return err
	})
	b.Start()
	go b.Adopt(t.Context())

	_, err = b.Exec(t.Context(), `UPDATE replicas SET lease_until = 0 WHERE id = $1`, a.Replica())
	succeeds(t, err)
	<-free
	if err := a.Release(t.Context(), "thing", "1"); !errors.Is(err, store.ErrFenced) || !errors.Is(context.Cause(a.Life()), store.ErrFenced) || a.Fresh(t.Context()) == nil {
		t.Errorf("it can still write or answer: %v", err)
	}
}

// PostgreSQL gives out anew the ids of transactions that a crash left no trace of.
func TestAChangeArrivesThoughItsTransactionIDWasUsedBefore(t *testing.T) {
	t.Parallel()
	db := join(t, storetest.Postgres(t), time.Minute)
	heard := make(chan string, 10)
	db.Follow("t", func(_ context.Context, keys []string) error { heard <- keys[0]; return nil })
	db.Start()
	_, err := db.Exec(t.Context(), `INSERT INTO changes VALUES (3, 'other', 't', 'key', extract(epoch FROM clock_timestamp()) * 1000 + 60000)`)
	if succeeds(t, errors.Join(err, db.CatchUp(t.Context()))); len(heard) == 0 {
		t.Error("the change was passed over")
	}
}
