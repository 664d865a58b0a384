package profile

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/vault"
)

func TestStore(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		is := func(code process.Code, err error) {
			t.Helper()
			if process.CodeOf(err) != code {
				t.Fatalf("got %v, want %v", err, code)
			}
		}
		ok := func(err error) { t.Helper(); is(0, err) }
		v, err := vault.Open(ctx, vault.Config{DB: db, KeyFile: filepath.Join(t.TempDir(), "key")})
		ok(err)
		s, err := Open(ctx, db, v)
		ok(err)
		r := Ref{"ada", "p"}
		_, err = db.Exec(ctx, `INSERT INTO browser_profiles VALUES ('p', 'ada', 'work', '', 0, 0, $1)`, v.Seal([]byte("{}"), r.binding("")))
		ok(err)

		// Two sessions start from the same contents, and each changes its own part.
		start := Items{"a": "1", "b": "1", "c": "1"}
		ok(s.Save(ctx, r, nil, start))
		ok(s.Save(ctx, r, start, Items{"a": "the cookie", "b": "1", "c": "1"}))
		ok(s.Save(ctx, r, start, Items{"a": "1", "b": "1", "d": ""}))
		is(process.ResourceExhausted, s.Save(ctx, r, nil, Items{"big": strings.Repeat("x", MaxBytes)}))
		ok(s.Claim(ctx, r, Placeholders))
		is(process.FailedPrecondition, s.Claim(ctx, r, Evaluate))
		if got, err := s.Load(ctx, r); !maps.Equal(got, Items{"a": "the cookie", "b": "1", "d": ""}) {
			t.Errorf("got %v, %v", got, err)
		}
		var sealed []byte
		ok(db.Query(ctx, func(row store.Row) error { return row.Scan(&sealed) }, `SELECT sealed FROM browser_profiles`))
		if bytes.Contains(sealed, []byte("the cookie")) {
			t.Error("the profile is stored in the clear")
		}

		eve := Ref{"eve", r.ID}
		_, err = s.Load(ctx, eve)
		is(process.NotFound, err)
		is(process.NotFound, s.Claim(ctx, eve, Placeholders))
		for edit, as := range map[string]Ref{`subject = 'eve', mode = 'placeholders'`: eve, `subject = 'ada', mode = ''`: r} {
			_, err = db.Exec(ctx, `UPDATE browser_profiles SET `+edit)
			ok(err)
			_, err = s.Load(ctx, as)
			is(process.FailedPrecondition, err)
		}
	})
}

func TestRivalsKeepToTheLimits(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		v, err := vault.Open(t.Context(), vault.Config{DB: db, KeyFile: filepath.Join(t.TempDir(), "key")})
		if err != nil {
			t.Fatal(err)
		}
		s, err := Open(t.Context(), db, v)
		registry, pipeline := process.NewRegistry(), process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
		if err == nil {
			_, err = db.Exec(t.Context(), `WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 99)
				INSERT INTO browser_profiles SELECT 'p' || n, 'ada', 'p' || n, '', 0, 0, '' FROM c`)
		}
		if err := errors.Join(err, s.Register(registry)); err != nil {
			t.Fatal(err)
		}
		pipeline.Swap(registry)
		const rivals = 8
		for _, tt := range []struct {
			name, args string
			won        int
			refusal    process.Code
		}{
			{"browser.CreateProfile", `{"name":"%0100d"}`, 1, process.ResourceExhausted},
			{"browser.CreateProfile", `{"name":"%0101d"}`, 0, process.InvalidArgument},
			{"browser.RenameProfile", `{"profile_id":"p%d","name":"same"}`, 1, process.AlreadyExists},
		} {
			outcomes := make(chan process.Code)
			for i := range rivals {
				go func() {
					_, err := pipeline.Call(t.Context(), process.Request{Caller: process.AppCaller("ada", "test"), Name: tt.name, Args: fmt.Appendf(nil, tt.args, i+1)})
					outcomes <- process.CodeOf(err)
				}()
			}
			got := map[process.Code]int{}
			for range rivals {
				got[<-outcomes]++
			}
			if got[0] != tt.won || got[tt.refusal] != rivals-tt.won {
				t.Errorf("%s %s: got %v", tt.name, tt.args, got)
			}
		}
	})
}
