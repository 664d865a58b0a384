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

		c = Canvas{}
		must(m.insert(ctx, &c, []byte("{}"), nil))
		c.Version = 999
		_, err = db.Exec(ctx, `UPDATE canvases SET version = 999`)
		must(err)
		for _, kept := range []bool{true, false} {
			_, err = m.advance(ctx, &c, []byte("{}"))
			must(err)
			if _, err := m.state(ctx, c.ID, 1); (err == nil) != kept {
				t.Errorf("at version %d, the first gave %v", c.Version, err)
			}
		}

		// With c, that makes 199 open ones and 201 closed.
		_, err = db.Exec(ctx, `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 399)
			INSERT INTO canvases (id, subject, owner, session_id, title, bundled, closed, created_at, updated_at)
			SELECT 'c' || n, '', '', '', '', FALSE, n <= 201, 0, CAST($1 AS BIGINT) + n FROM c`, c.Created)
		must(err)
		for _, want := range []process.Code{0, process.ResourceExhausted} {
			if err := m.insert(ctx, &Canvas{}, []byte("{}"), nil); process.CodeOf(err) != want {
				t.Errorf("one more gave %v, want %v", err, want)
			}
		}
		must(m.sweep(ctx, time.Now()))
		for id, want := range map[string]process.Code{"c1": process.NotFound, "c2": 0} {
			if _, err := m.Find(ctx, id); process.CodeOf(err) != want {
				t.Errorf("the closed %s gave %v, want %v", id, err, want)
			}
		}
	})
}
