package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

const (
	// pgNow is the time by PostgreSQL's clock, so that the replicas' clocks need not agree.
	pgNow = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`
	// topicLeft announces that a replica is gone.
	topicLeft = "replica-left"
)

// ErrFenced says that the other replicas have given this one up, and taken over its work.
var ErrFenced = errors.New("this replica lost its lease")

// Membership says how a program takes part in a database.
type Membership struct {
	// Lease is how long it may be silent before the others take over.
	Lease time.Duration
	// Serving is false for a command, which takes over nobody's work.
	Serving bool
	// Predecessor is a replica that is known to be dead, so that nobody need wait out its lease.
	Predecessor string
	Log         *slog.Logger
}

// A member is one run of a program on the database. It lives as long as its row in replicas.
type member struct {
	Membership
	id string
	// control is a pool apart, so that no load on the main one can cost the lease. It is nil on SQLite.
	control  *sql.DB
	feed     feed
	adopters []func(context.Context) error
	orphaned chan struct{}
	life     context.Context
	end      context.CancelCauseFunc
	loops    sync.WaitGroup
}

// Join makes this program a replica until Close. On PostgreSQL, each of its
// transactions from then on commits only if it still is one.
func (db *DB) Join(ctx context.Context, ms Membership) (err error) {
	if err := db.Migrate(ctx, "replicas", migrations); err != nil {
		return err
	}
	m := &member{Membership: ms, id: ulid.Make().String(), orphaned: make(chan struct{}, 1)}
	m.life, m.end = context.WithCancelCause(context.Background())
	switch {
	case db.postgres != nil:
		m.control = stdlib.OpenDB(*db.postgres)
		m.control.SetMaxOpenConns(2)
		if err := m.enter(ctx); err != nil {
			return errors.Join(fmt.Errorf("join the replicas: %w", err), m.control.Close())
		}
		m.loops.Go(m.keepLease)
	case ms.Serving: // it has the state folder to itself
		err = db.Tx(ctx, func(tx *Tx) error {
			if _, err := tx.Exec(`DELETE FROM replicas`); err != nil {
				return err
			}
			_, err := tx.Exec(`INSERT INTO replicas (id, lease_until) VALUES ($1, 0)`, m.id)
			return err
		})
	}
	db.member = m
	db.OnLeft(func([]string) { background.Wake(m.orphaned) })
	return err
}

func (m *member) enter(ctx context.Context) error {
	if _, err := m.control.ExecContext(ctx, evict(`id = $1`), m.Predecessor); err != nil {
		return err
	}
	m.feed.init()
	return m.control.QueryRowContext(ctx, `INSERT INTO replicas (id, lease_until) VALUES ($1, `+pgNow+` + $2)
		RETURNING pg_current_snapshot()::text, `+pgNow+`, 'yaogate_' || md5(current_schema())`, m.id, m.Lease.Milliseconds()).Scan(&m.feed.seen, &m.feed.seenAt, &m.feed.channel)
}

// evict returns the statement that removes replicas, and tells all that are left.
func evict(where string) string {
	return `WITH gone AS (DELETE FROM replicas WHERE ` + where + ` RETURNING id)
		INSERT INTO changes SELECT ` + pgXID + `, '', '` + topicLeft + `', id, ` + pgNow + ` FROM gone`
}

// keepLease renews the lease, and evicts those that have lapsed.
func (m *member) keepLease() {
	last, steady, failing := time.Now(), time.Now(), false
	for tick := time.Tick(m.Lease / 5); m.wait(tick, nil); {
		err := m.renew()
		if err != nil && !failing && m.life.Err() == nil {
			m.Log.Warn("could not renew the lease", "error", err)
		}
		// What kept this one from the database may have kept all, so each gets a whole lease to return in.
		if failing = err != nil; failing || time.Since(last) > m.Lease/2 {
			steady = time.Now()
		}
		if last = time.Now(); time.Since(steady) >= m.Lease {
			m.tidy()
		}
	}
}

func (m *member) renew() error {
	ctx, cancel := context.WithTimeout(m.life, m.Lease/2)
	defer cancel()
	res, err := m.control.ExecContext(ctx, `UPDATE replicas SET lease_until = `+pgNow+` + $2 WHERE id = $1`, m.id, m.Lease.Milliseconds())
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 { // the driver always knows
		m.end(ErrFenced)
	}
	return nil
}

// tidy passes over a replica with a transaction open, which fence has time out.
func (m *member) tidy() {
	ctx, cancel := context.WithTimeout(m.life, m.Lease/5)
	defer cancel()
	// The next turn makes up for a failure.
	_, _ = m.control.ExecContext(ctx, evict(`id IN (SELECT id FROM replicas WHERE lease_until < `+pgNow+` FOR UPDATE SKIP LOCKED)`))
	_, _ = m.control.ExecContext(ctx, `DELETE FROM changes WHERE made_at < `+pgNow+` - $1`, changesKept.Milliseconds())
}

// fence locks the replica's row for the transaction, so that it commits wholly before an eviction or not at all.
func (m *member) fence(tx *Tx) error {
	n, err := tx.Exec(`SELECT set_config('idle_in_transaction_session_timeout', $2, true) FROM replicas WHERE id = $1 FOR KEY SHARE`,
		m.id, fmt.Sprint(m.Lease.Milliseconds()))
	if err == nil && n == 0 {
		m.end(ErrFenced)
		return unwritten(ErrFenced)
	}
	return err
}

// wait reports whether the member still lives, once tick or wake fires.
func (m *member) wait(tick <-chan time.Time, wake <-chan struct{}) bool {
	select {
	case <-m.life.Done():
	case <-tick:
	case <-wake:
	}
	return m.life.Err() == nil
}

func (m *member) leave() error {
	m.end(nil)
	if m.loops.Wait(); m.control == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_, _ = m.control.ExecContext(ctx, evict(`id = $1`), m.id) // else its lease runs out
	return m.control.Close()
}

// Shared reports whether other replicas may be writing too, as on PostgreSQL.
func (db *DB) Shared() bool { return db.member != nil && db.member.control != nil }

// Replica returns the id with which a family marks the rows that this program is
// working on. Those whose mark is `NOT IN (SELECT id FROM replicas)` are orphans.
func (db *DB) Replica() string {
	if db.member == nil {
		return ""
	}
	return db.member.id
}

// Others counts the other replicas, once it has evicted those whose lease has run out.
func (tx *Tx) Others() (n int, err error) {
	if tx.member == nil {
		return 0, nil
	}
	if _, err := tx.Exec(evict(`id IN (SELECT id FROM replicas WHERE id <> $1 AND lease_until < `+pgNow+` FOR UPDATE SKIP LOCKED)`), tx.member.id); err != nil {
		return 0, err
	}
	err = tx.Query(Into(&n), `SELECT COUNT(*) FROM replicas WHERE id <> $1`, tx.member.id)
	return n, err
}

// Life ends at Close, or with the cause ErrFenced. It needs Join.
func (db *DB) Life() context.Context { return db.member.life }

// OnLeft has hear told of replicas that are gone, as Follow would.
func (db *DB) OnLeft(hear func(replicas []string)) {
	db.Follow(topicLeft, func(_ context.Context, replicas []string) error { hear(replicas); return nil })
}

// OnOrphans has a serving replica call adopt when it starts, and whenever another
// has gone, until that succeeds. The others do too, so each row must be claimed.
func (db *DB) OnOrphans(adopt func(context.Context) error) {
	if db.member != nil {
		db.member.adopters = append(db.member.adopters, adopt)
	}
}

// Adopt runs what OnOrphans was given, until ctx ends.
func (db *DB) Adopt(ctx context.Context) {
	for m := db.member; ctx.Err() == nil; {
		var again <-chan time.Time
		for _, adopt := range m.adopters {
			if err := adopt(ctx); err != nil && ctx.Err() == nil {
				m.Log.Warn("could not take over the work of a replica that is gone", "error", err)
				again = time.After(time.Second)
			}
		}
		select {
		case <-ctx.Done():
		case <-again:
		case <-m.orphaned:
		}
	}
}

func unreachable() error {
	return process.Errorf(process.Unavailable, "this replica is out of touch with the database: try again, or see the gateway's log")
}
