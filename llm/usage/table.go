package usage

import (
	"cmp"
	"context"
	"embed"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/llm"
	"github.com/yaogate/yaogate/process"
)

const (
	flushEvery    = 500 * time.Millisecond
	retentionDays = 400
	dayMS         = 24 * 3600 * 1000
)

//go:embed migrations
var migrations embed.FS

type rowKey struct {
	day                                int64
	tokenID, subject, connector, model string
}

func (k rowKey) compare(o rowKey) int {
	return cmp.Or(cmp.Compare(k.day, o.day), cmp.Compare(k.tokenID, o.tokenID), cmp.Compare(k.subject, o.subject),
		cmp.Compare(k.connector, o.connector), cmp.Compare(k.model, o.model))
}

// totals are the sums of some requests.
type totals struct {
	Requests   int64   `json:"requests" jsonschema:"to providers, retries included"`
	Failed     int64   `json:"failed"`
	Estimated  int64   `json:"estimated" jsonschema:"requests whose usage the provider did not report in full"`
	Unpriced   int64   `json:"unpriced" jsonschema:"requests that are missing from cost_usd"`
	Input      int64   `json:"input_tokens" jsonschema:"those of the cache included"`
	CacheRead  int64   `json:"cache_read_tokens"`
	CacheWrite int64   `json:"cache_write_tokens"`
	Output     int64   `json:"output_tokens"`
	USD        float64 `json:"cost_usd"`
}

func (t totals) plus(o totals) totals {
	return totals{
		t.Requests + o.Requests, t.Failed + o.Failed, t.Estimated + o.Estimated, t.Unpriced + o.Unpriced,
		t.Input + o.Input, t.CacheRead + o.CacheRead, t.CacheWrite + o.CacheWrite, t.Output + o.Output, t.USD + o.USD,
	}
}

// A batch is what is not on disk yet. It grows with callers and models, not with requests.
type batch struct {
	rows  map[rowKey]totals
	spent map[string]process.Budget
	ended []string
	// released are ids in llm_holds.
	released []string
}

func newBatch() batch { return batch{rows: map[rowKey]totals{}, spent: map[string]process.Budget{}} }

func (b *batch) count(who *process.Identity, payers []*process.Identity, c llm.Charge, now time.Time) {
	one := map[bool]int64{true: 1}
	used := c.Input+c.Output > 0
	key := rowKey{now.UnixMilli() / dayMS, who.TokenID, who.Subject, c.Connector, ""}
	if used { // otherwise every name that a caller makes up would be a row
		key.model = store.Text(c.Model)
	}
	b.rows[key] = b.rows[key].plus(totals{1, one[c.Failed], one[c.Estimated], one[used && !c.Priced], c.Input, c.CacheRead, c.CacheWrite, c.Output, c.USD})
	for _, id := range payers {
		spent := b.spent[id.TokenID]
		add(&spent, c, 1)
		b.spent[id.TokenID] = spent
	}
}

// merge takes back a batch that could not be written.
func (b *batch) merge(o batch) {
	for key, t := range o.rows {
		b.rows[key] = b.rows[key].plus(t)
	}
	for id, spent := range o.spent {
		b.spent[id] = process.Budget{Tokens: b.spent[id].Tokens + spent.Tokens, USD: b.spent[id].USD + spent.USD}
	}
	b.ended, b.released = append(b.ended, o.ended...), append(b.released, o.released...)
}

// Open loads what budgets have spent, and writes usage until Close.
func Open(ctx context.Context, db *store.DB, log *slog.Logger) (*Ledger, error) {
	if err := db.Migrate(ctx, "usage", migrations); err != nil {
		return nil, err
	}
	l := &Ledger{db: db, log: log, accounts: map[string]*account{}, turns: map[string]chan struct{}{}, unsaved: newBatch(), settled: make(chan struct{}), urgent: make(chan struct{}, 1)}
	if db.Shared() {
		db.OnOrphans(l.dropOrphans)
	} else if err := l.loadAccounts(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var writer sync.WaitGroup
	writer.Go(func() { l.write(ctx) })
	l.stop = func() { cancel(); writer.Wait() }
	return l, nil
}

func (l *Ledger) loadAccounts(ctx context.Context) error {
	return l.db.Query(ctx, func(row store.Row) error {
		id, a := "", &account{}
		err := row.Scan(&id, &a.spent.Tokens, &a.spent.USD)
		l.accounts[id] = a
		return err
	}, `SELECT token_id, tokens, usd FROM llm_spent`)
}

// Close writes what is left.
func (l *Ledger) Close() error {
	l.stop()
	return l.flush(context.Background())
}

func (l *Ledger) write(ctx context.Context) {
	failing := false
	for tick := time.Tick(flushEvery); ; {
		select {
		case <-tick:
		case <-l.urgent:
		case <-ctx.Done():
			return
		}
		err := l.flush(ctx)
		if err != nil && !failing {
			l.log.Error("could not write model usage, which is kept in memory meanwhile", "error", err)
		}
		failing = err != nil
	}
}

func (l *Ledger) flush(ctx context.Context) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	b := l.unsaved
	l.unsaved = newBatch()
	l.mu.Unlock()
	if len(b.rows)+len(b.ended)+len(b.released) == 0 {
		return nil
	}
	err := l.db.Tx(ctx, b.save)
	if err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.unsaved.merge(b)
	}
	return err
}

// save adds to what is there, so that programs sharing a database lose nothing.
// All write rows in one order, so that they do not deadlock.
func (b batch) save(tx *store.Tx) (err error) {
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = tx.Exec(query, args...)
		}
	}
	for _, k := range slices.SortedFunc(maps.Keys(b.rows), rowKey.compare) {
		t := b.rows[k]
		exec(`INSERT INTO llm_usage AS u VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
			ON CONFLICT (day, token_id, subject, connector, model) DO UPDATE SET
				requests = u.requests + $6, failed = u.failed + $7, estimated = u.estimated + $8, unpriced = u.unpriced + $9, input = u.input + $10,
				cache_read = u.cache_read + $11, cache_write = u.cache_write + $12, output = u.output + $13, usd = u.usd + $14`,
			k.day, k.tokenID, k.subject, k.connector, k.model, t.Requests, t.Failed, t.Estimated, t.Unpriced, t.Input, t.CacheRead, t.CacheWrite, t.Output, t.USD)
	}
	ended := slices.Sorted(slices.Values(b.ended))
	for _, id := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(ended), maps.Keys(b.spent)))) {
		if _, gone := slices.BinarySearch(ended, id); gone {
			exec(`DELETE FROM llm_spent WHERE token_id = $1`, id)
		} else {
			exec(`INSERT INTO llm_spent AS s VALUES ($1, $2, $3) ON CONFLICT (token_id) DO UPDATE SET tokens = s.tokens + $2, usd = s.usd + $3`, id, b.spent[id].Tokens, b.spent[id].USD)
		}
	}
	for _, id := range b.released {
		exec(`DELETE FROM llm_holds WHERE id = $1`, id)
	}
	exec(`DELETE FROM llm_usage WHERE day < $1`, time.Now().UnixMilli()/dayMS-retentionDays)
	return err
}
