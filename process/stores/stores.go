// Package stores keeps JSON values under keys: the app's stores/, in memory or
// in the gateway's database, and sessions.
package stores

import (
	"cmp"
	"context"
	"embed"
	"log/slog"
	"path"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	defaultEntries = 10240
	defaultBytes   = 64 << 20
)

//go:embed migrations
var migrations embed.FS

// Stores is the app.Part that loads stores/.
type Stores struct {
	db   *store.DB
	log  *slog.Logger
	docs app.Documents[settings]
	// live holds each store's processes, and through them its contents.
	live map[settings][]*process.Process
}

// settings are all that a store's file means. While they stay, so does the store.
type settings struct {
	id             string
	durable        bool
	entries, bytes int
}

// Open brings the stores' table up to date.
func Open(ctx context.Context, db *store.DB, log *slog.Logger) (*Stores, error) {
	return &Stores{db: db, log: log}, db.Migrate(ctx, "stores", migrations)
}

// Load implements app.Part.
func (s *Stores) Load(_ context.Context, l *app.Load) {
	live := map[settings][]*process.Process{}
	for _, item := range s.docs.Load(l, "stores", "*", parse) {
		if item.Refusal != nil {
			l.Registry.Refuse("stores."+item.ID, item.Refusal)
			continue
		}
		var err error
		list := s.live[item.Value]
		if list == nil {
			list, err = processes(item.ID, s.backend(item.Value))
		}
		if err != nil {
			l.Report(app.Problem{File: item.Path, Message: err.Error()})
		} else if item.Register(l, list...) {
			live[item.Value] = list
		}
	}
	l.AfterSwap(func() { s.live = live })
}

func (s *Stores) backend(set settings) backend {
	if set.durable {
		return durable{s.db, []byte("store:" + process.Fold(set.id))}
	}
	return newLRU(set.entries, set.bytes)
}

type storeFile struct {
	Type      string `json:"type"`
	Connector string `json:"connector"`
	Option    struct {
		Size     app.Int `json:"size"`
		MaxBytes app.Int `json:"max_bytes"`

		// Each store has keys of its own, so a prefix would change nothing.
		Prefix          app.Ignored `json:"prefix"`
		Table           app.Ignored `json:"table"`
		CacheSize       app.Ignored `json:"cache_size"`
		CleanupInterval app.Ignored `json:"cleanup_interval"`
		PersistInterval app.Ignored `json:"persist_interval"`
	} `json:"option"`

	Name        app.Ignored `json:"name"`
	Label       app.Ignored `json:"label"`
	Description app.Ignored `json:"description"`
	Version     app.Ignored `json:"version"`
}

func parse(file app.File, doc *app.Document) (settings, []app.Problem) {
	var f storeFile
	doc.Expand("/option")
	problems := doc.Decode(&f)
	if _, broken := app.First(problems, app.Broken); broken {
		return settings{}, problems
	}
	const types = `use "lru" for memory or "durable" for the gateway's database`
	kind := cmp.Or(f.Type, path.Ext(strings.TrimSuffix(file.Path, path.Ext(file.Path)))[1:])
	switch {
	case f.Connector != "" && f.Connector != "default": // which to Yao is its own database
		return settings{}, []app.Problem{doc.Problem("/connector", app.Unsupported, `a store on a connector is not supported: remove it, and as the "type" %s`, types)}
	case slices.Contains([]string{"redis", "mongo", "badger"}, kind):
		return settings{}, []app.Problem{doc.Problem("/type", app.Unsupported, "stores of type %q are not supported: %s", kind, types)}
	case kind == "durable", kind == "xun":
		if f.Option.Size != 0 || f.Option.MaxBytes != 0 {
			problems = append(problems, doc.Problem("/option", app.Warning, "size and max_bytes bound only an lru store"))
		}
		return settings{id: file.ID, durable: true}, problems
	case kind != "lru":
		problems = append(problems, doc.Problem("/type", app.Broken, `no store has the "type" %q: %s`, kind, types))
	case f.Option.Size < 0 || f.Option.MaxBytes < 0:
		problems = append(problems, doc.Problem("/option", app.Broken, "size and max_bytes must be positive"))
	}
	return settings{id: file.ID, entries: cmp.Or(int(f.Option.Size), defaultEntries), bytes: cmp.Or(int(f.Option.MaxBytes), defaultBytes)}, problems
}
