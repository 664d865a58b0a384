// Package storetest runs a test on SQLite and on PostgreSQL.
package storetest

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/store"
)

// Each runs test in parallel on a fresh database of each kind.
func Each(t *testing.T, test func(t *testing.T, db *store.DB)) {
	t.Helper()
	EachTarget(t, func(t *testing.T, target string) { test(t, Open(t, target)) })
}

// EachTarget is Each for a test that opens the database itself.
func EachTarget(t *testing.T, test func(t *testing.T, target string)) {
	t.Helper()
	EachFlag(t, func(t *testing.T, db string) { test(t, cmp.Or(db, filepath.Join(t.TempDir(), "test.db"))) })
}

// EachFlag is Each for a test that starts a gateway. db is the value of --db,
// which is empty for SQLite.
func EachFlag(t *testing.T, test func(t *testing.T, db string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, "")
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// Open opens target until the test ends.
func Open(t *testing.T, target string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// Postgres returns the URL of an empty schema that lasts until the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	base := os.Getenv("YAOGATE_TEST_POSTGRES")
	if base == "" {
		missing(t, "start PostgreSQL and set YAOGATE_TEST_POSTGRES=postgres://user@127.0.0.1:5432/name to run this test")
	}
	u, err := url.Parse(base)
	if err != nil {
		t.Fatal("YAOGATE_TEST_POSTGRES is not a URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	exec := func(statement string) {
		db, err := store.Open(context.Background(), base)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = db.Close() }()
		if _, err := db.Exec(context.Background(), statement); err != nil {
			t.Fatal(err)
		}
	}
	exec("CREATE SCHEMA " + schema)
	t.Cleanup(func() { exec("DROP SCHEMA " + schema + " CASCADE") })
	u.RawQuery = strings.TrimPrefix(u.RawQuery+"&search_path="+schema, "&")
	return u.String()
}

func missing(t testing.TB, hint string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(hint)
	}
	t.Skip(hint)
}
