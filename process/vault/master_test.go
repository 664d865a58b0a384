package vault

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/internal/store/storetest"
	"github.com/yaogate/yaogate/process"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encodedKey() string { return base64.StdEncoding.EncodeToString(newKey()) }

func inFile(t *testing.T, db *store.DB) Config {
	return Config{DB: db, KeyFile: filepath.Join(t.TempDir(), "master.key")}
}

func refused(t *testing.T, cfg Config, want string) {
	t.Helper()
	if _, err := Open(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Open: %v, want %q", err, want)
	}
}

func TestRotationSurvivesACrashAfterEachStep(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		env          bool
		steps, crash int
		rotated      bool
	}{{false, 3, 0, false}, {false, 3, 1, false}, {false, 3, 2, true}, {false, 3, 3, true}, {true, 1, 0, false}, {true, 1, 1, true}} {
		for _, startFirst := range []bool{false, true} {
			t.Run(fmt.Sprintf("%+v,start=%t", tt, startFirst), func(t *testing.T) {
				storetest.Each(t, func(t *testing.T, db *store.DB) {
					ctx, cfg, next := t.Context(), inFile(t, db), ""
					if tt.env {
						cfg.MasterKey, next = encodedKey(), encodedKey()
					}
					first := must(Open(ctx, cfg))
					must(first.put(ctx, secret{metadata{Scope: "global", Key: "a"}, "the value"}, nil))
					old := Config{DB: db, MasterKey: cfg.MasterKey}
					if !tt.env {
						old.MasterKey = string(must(os.ReadFile(cfg.KeyFile)))
					}
					intact := func(cfg Config) *Vault {
						v := must(Open(ctx, cfg))
						if got := must(v.Read(ctx, "global/a")); got != "the value" || !bytes.Equal(v.Key("p"), first.Key("p")) {
							t.Errorf("read %q, or the signing key changed", got)
						}
						return v
					}
					renewed := cfg
					renewed.MasterKey = next

					steps := must(rotation(ctx, cfg, next))
					if len(steps) != tt.steps {
						t.Fatalf("%d steps: test a crash after each", len(steps))
					}
					for _, step := range steps[:tt.crash] {
						must(0, step())
					}
					if tt.rotated {
						refused(t, old, "is wrong")
					}
					if startFirst && tt.rotated {
						intact(renewed)
					} else if startFirst {
						intact(cfg)
					}

					must(0, Rotate(ctx, cfg, next))
					refused(t, old, "is wrong")
					must(0, intact(renewed).Write(ctx, "global/b", "a later value"))
					if _, err := first.Read(ctx, "global/b"); process.CodeOf(err) != process.FailedPrecondition {
						t.Errorf("the keys from before read a later value: %v", err)
					}
					// A gateway that missed the rotation loses nothing.
					must(0, first.Write(ctx, "global/c", "a stale write"))
					must(intact(renewed).Read(ctx, "global/c"))
					if files := must(os.ReadDir(filepath.Dir(cfg.KeyFile))); tt.env && len(files) != 0 || !tt.env && len(files) != 1 {
						t.Errorf("files: %v", files)
					}
				})
			})
		}
	}
}

func TestRivals(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, cfg := t.Context(), inFile(t, db)
		var starts errgroup.Group
		for range 8 {
			starts.Go(func() error {
				v, err := Open(ctx, cfg)
				if err != nil {
					return err
				}
				return v.Write(ctx, "global/a", "the value")
			})
		}
		must(0, starts.Wait())
		v := must(Open(ctx, cfg))
		if s := must(v.get(ctx, "global/a", 0)); s.Version != 8 || bytes.Equal(v.Key("a"), v.Key("b")) {
			t.Errorf("version %d, or two purposes share a key", s.Version)
		}

		cfg.MasterKey = string(must(os.ReadFile(cfg.KeyFile)))
		late := must(rotation(ctx, cfg, encodedKey()))
		must(0, Rotate(ctx, cfg, encodedKey()))
		if late[0]() == nil {
			t.Error("a second rotation overwrote the first")
		}
	})
}

func TestEditedRowsAreRefused(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		v := must(Open(ctx, inFile(t, db)))
		put := func(origin string) {
			must(v.put(ctx, secret{metadata{Scope: "global", Key: "a", Origins: []string{origin}, Users: []string{"ada"}}, "the value"}, nil))
		}
		for edit, name := range map[string]string{
			`origins = 'https://b.example'`:           "global/a",
			`users = 'ada eve'`:                       "global/a",
			`origins = origins || ' ada', users = ''`: "global/a",
			`version = 7`:                             "global/a",
			`any_field = TRUE`:                        "global/a",
			`data_key = 0`:                            "global/a",
			`data_key = 9`:                            "global/a",
			`sealed = substr(sealed, 1, 5)`:           "global/a",
			`name = 'global/b'`:                       "global/b",
			`name = 'principal:eve/a'`:                "principal:eve/a",
		} {
			put("https://a.example")
			must(db.Exec(ctx, `UPDATE vault_secrets SET `+edit))
			_, err := v.Read(ctx, name)
			// A new version would otherwise take over the edited lists.
			for _, err := range []error{err, v.Write(ctx, name, "another value")} {
				if process.CodeOf(err) != process.FailedPrecondition {
					t.Errorf("%s: %v", edit, err)
				}
			}
			must(v.Delete(ctx, name))
		}

		put("https://a.example")
		put("https://b.example")
		must(db.Exec(ctx, `DELETE FROM vault_secrets WHERE version = 2`))
		if s := must(v.get(ctx, "global/a", 0)); len(s.Origins)+len(s.Users) > 0 {
			t.Errorf("an old version's rights came back: %+v", s.metadata)
		}
	})
}

func TestScopeLimit(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		v := must(Open(ctx, inFile(t, db)))
		must(0, db.Tx(ctx, func(tx *store.Tx) error {
			for i := range maxPerScope - 1 {
				must(0, v.insert(tx, secret{metadata{Scope: "global", Key: fmt.Sprint(i), Version: 1}, "the value"}))
			}
			return nil
		}))
		for _, name := range []string{"global/last", "global/last", "agent:a/other"} {
			must(0, v.Write(ctx, name, "the value"))
		}
		if err := v.Write(ctx, "global/more", "the value"); process.CodeOf(err) != process.ResourceExhausted {
			t.Error(err)
		}
	})
}

func FuzzOrigin(f *testing.F) {
	for _, seed := range []string{"HTTPS://Bücher.example:443/", "http://[::1]:80", "http://0x7f.1", "https://a@b", "https://a b", "https://%2a.b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Lists are stored with spaces between their items.
		if origin, err := parseOrigin(text); err == nil && (len(strings.Fields(origin)) != 1 || strings.Count(origin, "/") != 2 || strings.Contains(origin, "@")) {
			t.Errorf("%q gave %q", text, origin)
		}
	})
}

// A backup made since the crash holds the key that was left behind.
func TestRotationDoesNotEndOnAKeyLeftBehind(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, cfg := t.Context(), inFile(t, db)
		must(Open(ctx, cfg))
		must(0, must(rotation(ctx, cfg, ""))[0]())
		left := Config{DB: db, MasterKey: string(must(os.ReadFile(cfg.KeyFile + ".next")))}
		must(0, Rotate(ctx, cfg, ""))
		refused(t, left, "is wrong")
		must(Open(ctx, cfg))
	})
}
