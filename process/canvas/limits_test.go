package canvas

import (
	"log/slog"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func TestWhatIsKept(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		m, err := Open(ctx, Config{DB: db, Log: slog.New(slog.DiscardHandler)})
		must(err)
		var c Canvas
		must(m.insert(ctx, &c, []byte("{}"), nil))
		for _, written := range []int64{0, keptBytes} {
			c.written += written
			_, err = m.advance(ctx, &c, []byte("{}"))
			must(err)
		}
		if _, err := m.state(ctx, c.ID, 2); process.CodeOf(err) != process.FailedPrecondition {
			t.Errorf("a version past the limit gave %v", err)
		}
		must(m.sweep(ctx, time.Now()))
		_, err = m.state(ctx, c.ID, 3)
		must(err)
		must(m.sweep(ctx, time.Now().Add(retention+time.Hour)))
		if _, err := m.state(ctx, c.ID, 3); err == nil {
			t.Error("a state outlived its canvas")
		}
	})
}
