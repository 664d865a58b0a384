package usage

import (
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/process"
)

func TestUsageIsWrittenWithinASecondAndKept400Days(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		db := storetest.Open(t, filepath.Join(t.TempDir(), "db"))
		l, err := Open(t.Context(), db, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		l.mu.Lock()
		for _, age := range []int{400, 401} {
			l.unsaved.count(&process.Identity{}, nil, llm.Charge{}, time.Now().AddDate(0, 0, -age))
		}
		l.mu.Unlock()
		time.Sleep(time.Second)
		var rows int
		if err := db.Query(t.Context(), store.Into(&rows), `SELECT COUNT(*) FROM llm_usage`); err != nil || rows != 1 {
			t.Errorf("%d rows, want 1 (%v)", rows, err)
		}
	})
}
