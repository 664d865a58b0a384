package backup

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
)

func TestMoveKeepsWhatWasWrittenAfterAnInterruptedOne(t *testing.T) {
	s := state{Dir: t.TempDir(), DB: storetest.Postgres(t)}
	createTable := func(target string) error {
		db, err := store.Open(t.Context(), target)
		if err != nil {
			return err
		}
		_, err = db.Exec(t.Context(), `CREATE TABLE notes (body TEXT)`)
		return errors.Join(err, db.Close())
	}
	if err := createTable(filepath.Join(s.Dir, sqliteFile)); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := s.move(ctx, func() error { interrupt(); return ctx.Err() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("the first move: %v", err)
	}
	if err := createTable(s.DB); err != nil {
		t.Fatal(err)
	}
	// PostgreSQL may not yet have freed the first one's lock, which is a refusal too.
	_, err := s.move(t.Context(), func() error { return createTable(s.DB) })
	if err == nil || !strings.Contains(err.Error(), "not empty") && !strings.Contains(err.Error(), "let it finish") {
		t.Errorf("the second move: %v", err)
	}
}
