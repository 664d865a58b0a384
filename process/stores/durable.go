package stores

import (
	"context"
	"encoding/json"
	"time"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
)

const (
	sweepPeriod = time.Minute
	// sweepBatch keeps each transaction short, as SQLite has one writer.
	sweepBatch = 1000

	insert = `INSERT INTO store_entries (space, key, value, expires_at) VALUES ($1, $2, $3, $4) ON CONFLICT (space, key) DO UPDATE `
	upsert = insert + `SET value = excluded.value, expires_at = excluded.expires_at`
	// living selects the entries of the space $1 at the time $2.
	living = ` FROM store_entries WHERE space = $1 AND expires_at > $2 `
)

// A durable is a backend in the gateway's database.
type durable struct {
	db    *store.DB
	space []byte
}

func (d durable) get(ctx context.Context, key string) (value json.RawMessage, err error) {
	err = d.db.Query(ctx, store.Into((*[]byte)(&value)), `SELECT value`+living+`AND key = $3`, d.space, now(), []byte(key))
	return value, err
}

func (d durable) has(ctx context.Context, key string) (found bool, err error) {
	err = d.db.Query(ctx, store.Into(&found), `SELECT TRUE`+living+`AND key = $3`, d.space, now(), []byte(key))
	return found, err
}

func (d durable) set(ctx context.Context, key string, e entry) error {
	_, err := d.db.Exec(ctx, upsert, d.space, []byte(key), []byte(e.value), e.expires)
	return err
}

func (d durable) take(ctx context.Context, key string) (value json.RawMessage, err error) {
	err = d.db.Tx(ctx, func(tx *store.Tx) error {
		return tx.Query(store.Into((*[]byte)(&value)), `DELETE`+living+`AND key = $3 RETURNING value`, d.space, now(), []byte(key))
	})
	return value, err
}

func (d durable) update(ctx context.Context, key string, change func(entry) (entry, error)) error {
	if err := checkKey(key); err != nil { // it is written before change can refuse it
		return err
	}
	return d.db.Tx(ctx, func(tx *store.Tx) error {
		// Inserting an expired entry, or touching the one that is there, locks the key either way.
		var e entry
		err := tx.Query(store.Into((*[]byte)(&e.value), &e.expires), insert+`SET expires_at = store_entries.expires_at RETURNING value, expires_at`,
			d.space, []byte(key), []byte("null"), 0)
		if err != nil {
			return err
		}
		if e.expires <= now() {
			e = entry{}
		}
		if e, err = change(e); err != nil {
			return err
		}
		_, err = tx.Exec(upsert, d.space, []byte(key), []byte(e.value), e.expires)
		return err
	})
}

func (d durable) keys(ctx context.Context, prefix string, visit func(string) error) error {
	// No UTF-8 has the byte 0xff.
	return d.db.Query(ctx, func(row store.Row) error {
		var key string
		if err := row.Scan(&key); err != nil {
			return err
		}
		return visit(key)
	}, `SELECT key`+living+`AND key >= $3 AND key < $4 ORDER BY key`, d.space, now(), []byte(prefix), []byte(prefix+"\xff"))
}

func (d durable) entries(ctx context.Context, visit func(key string, value json.RawMessage) error) error {
	return d.db.Query(ctx, func(row store.Row) error {
		var key, value []byte
		if err := row.Scan(&key, &value); err != nil {
			return err
		}
		return visit(string(key), value)
	}, `SELECT key, value`+living+`ORDER BY key`, d.space, now())
}

func (d durable) count(ctx context.Context) (n int, err error) {
	err = d.db.Query(ctx, store.Into(&n), `SELECT count(*)`+living, d.space, now())
	return n, err
}

func (d durable) clear(ctx context.Context) error {
	_, err := d.db.Exec(ctx, `DELETE FROM store_entries WHERE space = $1`, d.space)
	return err
}

// Sweep deletes expired entries from the database, now and then, until ctx ends.
func (s *Stores) Sweep(ctx context.Context) {
	for ctx.Err() == nil {
		// The time is checked twice, as PostgreSQL lets an entry be renewed in between.
		n, err := s.db.Exec(ctx, `DELETE FROM store_entries WHERE expires_at <= $1 AND (space, key) IN
			(SELECT space, key FROM store_entries WHERE expires_at <= $1 LIMIT $2)`, now(), sweepBatch)
		if err != nil {
			s.log.Error("could not delete the stores' expired entries", "error", err)
		}
		if n < sweepBatch {
			background.Sleep(ctx, sweepPeriod)
		}
	}
}
