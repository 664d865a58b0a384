package schedules

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestATurnIsWonOnce(t *testing.T) {
	t.Parallel()
	url, log := storetest.Postgres(t), slog.New(slog.DiscardHandler)
	times, _ := parseTimes("@every 1h")
	item := app.Item[*definition]{Value: &definition{times: times}}
	all := make([]*Scheduler, 3)
	for i := range all {
		db := storetest.Open(t, url)
		err := db.Join(t.Context(), store.Membership{Lease: time.Minute, Serving: true, Log: log})
		if err == nil {
			all[i], err = Open(t.Context(), Config{DB: db, Log: log, Serving: true})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	winners := func(now time.Time) int32 {
		var n atomic.Int32
		var tries sync.WaitGroup
		for i, s := range all {
			tries.Go(func() {
				// Their clocks differ.
				if won, err := s.claim(t.Context(), "s", item, now.Add(time.Duration(i)*time.Second), false); err != nil {
					t.Error(err)
				} else if won {
					n.Add(1)
				}
			})
		}
		tries.Wait()
		return n.Load()
	}
	now := time.Now()
	// The second try is that of a winner who did not hear the answer.
	if first, again, early := winners(now), winners(now), winners(now.Add(time.Minute)); first != 1 || again != 1 || early != 0 {
		t.Errorf("%d won, %d on trying again, and %d before the next turn; want 1, 1 and 0", first, again, early)
	}
}
