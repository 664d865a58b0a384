package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/yaogate/yaogate/internal/background"
)

const (
	pgXID = `pg_current_xact_id()::text::bigint`
	// pollPeriod bounds the delay when a notification is lost.
	pollPeriod = 250 * time.Millisecond
	// freshFor is the age at which a replica must catch up before it answers.
	freshFor = 750 * time.Millisecond
	// changesKept is far longer than any lease, so whoever would miss one is fenced.
	changesKept = 15 * time.Minute
)

// A feed tells a replica what the others have changed. Its cursor is a snapshot,
// as a counter would skip a transaction that began early and commits late. It has
// a time too, as after a crash or a failover PostgreSQL may give out a transaction id again.
type feed struct {
	channel   string
	followers map[string][]func(context.Context, []string) error
	started   atomic.Bool
	// upTo is the time before which every change has been applied.
	upTo atomic.Pointer[time.Time]

	turn    chan struct{} // guards the rest
	seen    string
	seenAt  int64
	pending map[string]map[string]bool
	tried   time.Time
	failure error
}

func (f *feed) init() {
	f.followers, f.pending = map[string][]func(context.Context, []string) error{}, map[string]map[string]bool{}
	f.turn = make(chan struct{}, 1)
	f.upTo.Store(new(time.Now()))
}

// Announce tells the other replicas, if tx commits, that these things have changed.
func (tx *Tx) Announce(topic string, keys ...string) error {
	m := tx.member
	if m == nil || len(keys) == 0 {
		return nil
	}
	_, err := tx.Exec(`WITH made AS (INSERT INTO changes SELECT `+pgXID+`, $1::text, $2, unnest($3::text[]), `+pgNow+`) SELECT pg_notify($4, $1::text)`,
		m.id, topic, keys, m.feed.channel)
	return err
}

// Follow has apply told of the keys that other replicas announce, in no order, and
// again if it fails. It reads their rows afresh, must be quick, and must not wait
// for anything that calls CatchUp. Follow comes before Start.
func (db *DB) Follow(topic string, apply func(ctx context.Context, keys []string) error) {
	if db.Shared() {
		db.member.feed.followers[topic] = append(db.member.feed.followers[topic], apply)
	}
}

// Start begins to deliver what has been announced since Join.
func (db *DB) Start() {
	if !db.Shared() {
		return
	}
	m, wake := db.member, make(chan struct{}, 1)
	m.feed.started.Store(true)
	m.loops.Go(func() {
		for tick := time.Tick(pollPeriod); m.wait(tick, wake); {
			_ = db.CatchUp(m.life) // Fresh reports it
		}
	})
	m.loops.Go(func() {
		for db.listen(wake); m.wait(time.After(time.Second), nil); {
			db.listen(wake)
		}
	})
}

// listen only shortens the wait for the next poll, so its failures do not matter.
func (db *DB) listen(wake chan<- struct{}) {
	m := db.member
	conn, err := pgx.ConnectConfig(m.life, db.postgres)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close(m.life) }()
	if _, err := conn.Exec(m.life, `LISTEN `+m.feed.channel); err != nil {
		return
	}
	for {
		n, err := conn.WaitForNotification(m.life)
		if err != nil {
			return
		}
		if n.Payload != m.id {
			background.Wake(wake)
		}
	}
}

// CatchUp returns once all that was announced before it has been applied. It is for
// a family that misses in memory what another replica may just have made.
// Calls that overlap share a query. Any error is a *process.Error.
func (db *DB) CatchUp(ctx context.Context) error {
	if !db.Shared() || !db.member.feed.started.Load() {
		return nil
	}
	f, asked := &db.member.feed, time.Now()
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return unreachable()
	}
	if !f.tried.After(asked) {
		f.tried = time.Now()
		if f.failure = db.member.pull(); f.failure == nil {
			f.upTo.Store(new(f.tried))
		}
	}
	if f.failure != nil {
		return unreachable()
	}
	return nil
}

func (m *member) pull() (err error) {
	ctx, cancel := context.WithTimeout(m.life, m.Lease/2)
	defer cancel()
	f, seen, at, alive := &m.feed, "", int64(0), true
	defer func() {
		if err != nil && f.failure == nil && m.life.Err() == nil {
			m.Log.Warn("could not read the other replicas' changes", "error", err)
		}
	}()
	err = eachRow(ctx, m.control, func(row Row) error {
		var topic, key string
		if err := row.Scan(&seen, &at, &alive, &topic, &key); err != nil || f.followers[topic] == nil {
			return err
		}
		if f.pending[topic] == nil {
			f.pending[topic] = map[string]bool{}
		}
		f.pending[topic][key] = true
		return nil
	}, `SELECT now::text, `+pgNow+`, EXISTS (SELECT 1 FROM replicas WHERE id = $1), COALESCE(topic, ''), COALESCE(subject, '')
		FROM pg_current_snapshot() AS now LEFT JOIN changes ON replica <> $1
			AND (made_at > $3 OR xid >= pg_snapshot_xmin($2::text::pg_snapshot)::text::bigint AND xid < pg_snapshot_xmax(now)::text::bigint
				AND NOT pg_visible_in_snapshot(xid::text::xid8, $2::text::pg_snapshot))`, []any{m.id, f.seen, f.seenAt})
	if err != nil {
		return err
	}
	if f.seen, f.seenAt = seen, at; !alive {
		m.end(ErrFenced)
		return ErrFenced
	}
	for topic, keys := range f.pending {
		var failed error
		for _, apply := range f.followers[topic] {
			failed = errors.Join(failed, apply(ctx, slices.Collect(maps.Keys(keys))))
		}
		if err = errors.Join(err, failed); failed == nil {
			delete(f.pending, topic)
		}
	}
	return err
}

// Fresh is asked before each call is let in. A replica that has fallen behind catches
// up first. If it cannot, it goes by what it knows for one lease, and then refuses.
func (db *DB) Fresh(ctx context.Context) error {
	if !db.Shared() {
		return nil
	}
	m := db.member
	if m.life.Err() != nil {
		return unreachable()
	}
	if time.Since(*m.feed.upTo.Load()) < freshFor {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := db.CatchUp(ctx); err != nil && (m.life.Err() != nil || time.Since(*m.feed.upTo.Load()) > m.Lease) {
		return err
	}
	return nil
}
