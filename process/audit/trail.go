// Package audit keeps the record of who called what, and is the audit family.
package audit

import (
	"context"
	"crypto/rand"
	"embed"
	"log/slog"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// commitPeriod leaves the write itself most of the second that is promised.
const commitPeriod = 250 * time.Millisecond

//go:embed migrations
var migrations embed.FS

// Config is what a Trail needs.
type Config struct {
	DB  *store.DB
	Log *slog.Logger
	// All reports whether plain calls are written too. It is asked about each of them.
	All func() bool
	// Retention is how long records are kept, or 0 for ever.
	Retention time.Duration
}

// A Trail is the pipeline's Recorder.
type Trail struct {
	cfg    Config
	ring   ring
	queue  queue
	quotas quotas
	stop   chan struct{}
	closed chan error
}

// Open returns a trail that writes until Close.
func Open(ctx context.Context, cfg Config) (*Trail, error) {
	if err := cfg.DB.Migrate(ctx, "audit", migrations); err != nil {
		return nil, err
	}
	t := &Trail{cfg: cfg, stop: make(chan struct{}), closed: make(chan error, 1)}
	t.queue.wake, t.queue.entropy = make(chan struct{}, 1), ulid.Monotonic(rand.Reader, 0)
	go t.write(context.WithoutCancel(ctx))
	return t, nil
}

// Close writes what is waiting.
func (t *Trail) Close() error {
	close(t.stop)
	return <-t.closed
}

// write is the one writer. Whatever arrives during a commit shares the next.
func (t *Trail) write(ctx context.Context) {
	tick := time.NewTicker(commitPeriod)
	defer tick.Stop()
	for last, failing := false, false; !last; {
		select {
		case <-t.queue.wake:
		case <-tick.C:
		case <-t.stop:
			last = true
		}
		for _, r := range t.quotas.leftOut(time.Now(), last) {
			_ = t.queue.add(r, byWriter) // the queue counts what it has no room for
		}
		err := t.queue.commit(last, func(rows []row) error { return insert(ctx, t.cfg.DB, rows) })
		switch {
		case err != nil && (!failing || last):
			t.cfg.Log.Error("the audit trail cannot be written: check the database and its free space", "error", err)
		case err == nil && failing:
			t.cfg.Log.Info("the audit trail is being written again")
		}
		if failing = err != nil; last {
			t.closed <- err
		}
	}
}

// An urgency says when a record must be on disk.
type urgency uint8

const (
	never urgency = iota
	// byWriter is soon, for the writer, which cannot wait for itself.
	byWriter
	soon
	beforeReturn
)

// Record implements process.Recorder. For a plain call it allocates nothing.
func (t *Trail) Record(_ context.Context, call *process.Call, failure *process.Error) error {
	e := entryOf(call, failure)
	if !call.Glance() || e.Outcome == denied {
		t.ring.add(&e)
	}

	when, rationed := t.policy(call, e.Outcome)
	if when == never || rationed && !t.quotas.allow(&e.record, time.Now()) {
		return nil
	}
	return t.queue.add(e.whole(), when)
}

// Command records what the operator did to the state directly, which no call can do.
func (t *Trail) Command(name string, started time.Time) error {
	return t.queue.add(record{
		Time: time.Now().UnixMilli(), Duration: time.Since(started).Microseconds(),
		Subject: "admin", Door: "cli", Process: name, Outcome: succeeded,
	}, beforeReturn)
}

// policy says when call is written, and whether only within a quota: so it is for
// whatever a caller can cause without any right.
func (t *Trail) policy(call *process.Call, o outcome) (when urgency, rationed bool) {
	_, noted := call.Notes()
	accountable := noted || call.ApprovalID != ""
	var name string
	if call.Process != nil {
		name = call.Process.Name
	}
	switch family, _, _ := strings.Cut(name, "."); {
	case o != denied && call.Process != nil && call.Process.Access == process.Lifeline:
		return never, false
	case accountable, family == "vault", family == "auth", family == "tokens", family == "approvals", family == "shell":
		when = beforeReturn
	case o == denied, family == "mcp", family == "llm", family == "browser", family == "sandbox", name == exportName, t.cfg.All():
		when = soon
	default:
		return never, false
	}
	return when, o == denied && !accountable || call.Root().Caller.Door == process.GuardDoor
}
