package sql

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestTheNinthCallWaitsForAConnection(t *testing.T) {
	t.Parallel()
	db, err := newSQLite(Config{DataDir: t.TempDir(), StateDir: t.TempDir()}, "a.db", false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.close)
	for range 8 {
		c, err := db.connect(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(c.release)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := db.connect(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
