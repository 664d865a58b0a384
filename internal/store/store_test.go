package store_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

const counters = `CREATE TABLE counters (name TEXT PRIMARY KEY, n BIGINT NOT NULL); INSERT INTO counters VALUES ('a', 0);`

func migrations(steps ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i, step := range steps {
		files[fmt.Sprintf("migrations/%03d_step.sql", i+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + step)}
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func counter(t *testing.T, db *store.DB, name string) int {
	t.Helper()
	n := -1
	must(t, db.Query(t.Context(), func(r store.Row) error { return r.Scan(&n) }, `SELECT n FROM counters WHERE name = $1`, name))
	return n
}

func TestPlaceholdersGoByNumberAndTextStaysText(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		must(t, db.Migrate(t.Context(), "test", migrations(counters)))
		const name = `'); DROP TABLE counters; -- $1 é`
		changed, err := db.Exec(t.Context(), `INSERT INTO counters (n, name) SELECT $2, $1 FROM counters WHERE name <> $1`, name, 1<<40)
		must(t, err)
		if got := counter(t, db, name); changed != 1 || got != 1<<40 {
			t.Errorf("changed %d rows and read %d", changed, got)
		}
	})
}

func TestTxIsAllOrNothing(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		must(t, db.Migrate(t.Context(), "test", migrations(counters)))
		addThen := func(ctx context.Context, then func() error) error {
			return db.Tx(ctx, func(tx *store.Tx) error {
				_, err := tx.Exec(`UPDATE counters SET n = n + 1`)
				return errors.Join(err, then())
			})
		}
		if err := addThen(t.Context(), func() error { return os.ErrClosed }); !errors.Is(err, os.ErrClosed) {
			t.Errorf("got %v", err)
		}
		func() {
			defer func() { _ = recover() }()
			_ = addThen(t.Context(), func() error { panic("bug") })
		}()
		// This one commits though its caller leaves, and readers do not wait for it.
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		must(t, addThen(ctx, func() error {
			cancel()
			if got := counter(t, db, "a"); got != 0 {
				t.Errorf("read %d before the commit", got)
			}
			return nil
		}))
		if got := counter(t, db, "a"); got != 1 {
			t.Errorf("got %d, want 1", got)
		}
	})
}

func TestRivalsOpenMigrateAndWriteAtOnce(t *testing.T) {
	t.Parallel()
	storetest.EachTarget(t, func(t *testing.T, target string) {
		const rivals, writers = 3, 10
		var group errgroup.Group
		for range rivals {
			group.Go(func() error {
				db, err := store.Open(t.Context(), target)
				if err != nil {
					return err
				}
				defer db.Close()
				if err := db.Migrate(t.Context(), "test", migrations(counters, `UPDATE counters SET n = n + 1000;`)); err != nil {
					return err
				}
				var writes errgroup.Group
				for range writers {
					// Reading first is what makes a deferred SQLite transaction fail as busy.
					writes.Go(func() error {
						return db.Tx(t.Context(), func(tx *store.Tx) error {
							errRead := tx.Query(func(store.Row) error { return nil }, `SELECT n FROM counters`)
							_, err := tx.Exec(`UPDATE counters SET n = n + 1`)
							return errors.Join(errRead, err)
						})
					})
				}
				return writes.Wait()
			})
		}
		must(t, group.Wait())
		if got := counter(t, storetest.Open(t, target), "a"); got != 1000+rivals*writers {
			t.Errorf("got %d", got)
		}
	})
}

func TestMigrateGoesForwardOnly(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		const add = `UPDATE counters SET n = n + 1;`
		must(t, db.Migrate(t.Context(), "test", migrations(counters)))
		if err := db.Migrate(t.Context(), "test", migrations(counters, add+"\nNOT SQL;")); err == nil {
			t.Error("a broken migration passed")
		}
		must(t, db.Migrate(t.Context(), "test", migrations(counters, add)))
		must(t, db.Migrate(t.Context(), "test", migrations(counters, add)))
		must(t, db.Migrate(t.Context(), "other", migrations(add)))
		if got := counter(t, db, "a"); got != 2 {
			t.Errorf("got %d, want each family's step once", got)
		}
		if err := db.Migrate(t.Context(), "test", migrations(counters)); err == nil || !strings.Contains(err.Error(), "newer yaogate") {
			t.Errorf("an older build got %v", err)
		}
	})
}

func TestSQLiteFiles(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a b?mode=ro#%41 é", "x?y.db")
	db := storetest.Open(t, path)
	must(t, db.Migrate(t.Context(), "test", migrations(counters)))
	for _, suffix := range []string{"", "-wal", "-shm", "-lock"} {
		info, err := os.Stat(path + suffix)
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
	var synchronous int
	must(t, db.Tx(t.Context(), func(tx *store.Tx) error {
		return tx.Query(func(r store.Row) error { return r.Scan(&synchronous) }, `PRAGMA synchronous`)
	}))
	if synchronous != 2 {
		t.Errorf("synchronous is %d, want 2 (FULL)", synchronous)
	}
}

func TestOpenErrorsNameTheCauseAndNoPassword(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	addr := listener.Addr().String()
	notes := filepath.Join(t.TempDir(), "notes.txt")
	must(t, os.WriteFile(notes, []byte(strings.Repeat("some notes\n", 100)), 0o600))
	for target, want := range map[string]string{
		"postgres://me:hunter2@" + addr + "/db":              addr,
		"postgresql://me@" + addr + "/db?password=hunter2":   addr,
		"postgres://me:hunter2@" + addr + "/db?sslmode=nope": "not valid",
		"postgres://me:hunter2%zz@" + addr + "/db":           "percent-encode",
		"postgres://" + addr + "/hunter2@" + addr + "/db":    "percent-encode",
		"mysql://me:hunter2@" + addr + "/db":                 "postgres://",
		"user=me password=hunter2":                           "postgres://",
		"":                                                   "SQLite",
		notes:                                                "not a database",
	} {
		_, err := store.Open(t.Context(), target)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q and no password", target, err, want)
		}
	}
}

func TestLimitsOfWritersAndReaders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := storetest.Open(t, filepath.Join(t.TempDir(), "test.db"))
		for wait, fails := range map[time.Duration]bool{30*time.Second - 1: false, 30*time.Second + 1: true} {
			if err := db.Tx(t.Context(), func(*store.Tx) error { time.Sleep(wait); return nil }); errors.Is(err, process.ErrUnwritten) != fails {
				t.Errorf("a transaction of %v: %v", wait, err)
			}
		}
		var readers sync.WaitGroup
		began := time.Now()
		for range 9 {
			readers.Go(func() {
				_ = db.Query(t.Context(), func(store.Row) error { time.Sleep(time.Second); return nil }, `SELECT 1`)
			})
		}
		if readers.Wait(); time.Since(began) != 2*time.Second {
			t.Errorf("nine reads of a second took %v, want the ninth to wait", time.Since(began))
		}
	})
}
