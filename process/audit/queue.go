package audit

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/process"
)

const (
	// From busyQueue records on, every call waits for the disk, which slows callers
	// to its pace. So maxQueue is reached only while writes fail.
	busyQueue = 2048
	maxQueue  = 16384
)

var (
	errFull   = errors.New("too many records are waiting for the database")
	errClosed = errors.New("the gateway is stopping")
)

// A queue holds records until they are on disk, through any failed writes.
type queue struct {
	wake chan struct{}

	mu sync.Mutex
	// rows starts with those that are being written.
	rows    []row
	next    *commit
	entropy *ulid.MonotonicEntropy
	lastMS  uint64
	lost    int64
	closed  bool
}

// A commit is a write that calls are waiting for.
type commit struct {
	done chan struct{}
	err  error
}

func (q *queue) add(r record, when urgency) (err error) {
	q.mu.Lock()
	switch {
	case q.closed:
		err = errClosed
	case len(q.rows) >= maxQueue:
		q.lost += max(1, r.LeftOut)
		err = errFull
	default:
		err = q.append(r)
	}
	wait := when == beforeReturn || when == soon && len(q.rows) >= busyQueue
	q.mu.Unlock()
	if err != nil || !wait {
		return err
	}
	return q.flush()
}

// append gives r its id under the lock, so that records reach the disk in the order of their ids.
func (q *queue) append(r record) error {
	ms := uint64(r.Time)
	if ms < q.lastMS && q.lastMS-ms < 1000 { // overtaken on its way here, rather than the clock set back
		ms = q.lastMS
	}
	id, err := ulid.New(ms, q.entropy)
	if err != nil {
		return err
	}
	q.lastMS, r.ID, r.Time = ms, id.String(), int64(ms)
	data, err := process.Marshal(r)
	if err == nil {
		q.rows = append(q.rows, row{r.ID, r.Subject, r.Process, r.Outcome, data})
	}
	return err
}

// flush waits until all that has been added is on disk.
func (q *queue) flush() error {
	q.mu.Lock()
	if len(q.rows) == 0 {
		q.mu.Unlock()
		return nil
	}
	if q.closed {
		q.mu.Unlock()
		return errClosed
	}
	if q.next == nil {
		q.next = &commit{done: make(chan struct{})}
	}
	c := q.next
	q.mu.Unlock()
	background.Wake(q.wake)
	<-c.done
	return c.err
}

// commit hands all that is waiting to write. After the last one nothing can be added.
func (q *queue) commit(last bool, write func([]row) error) (err error) {
	q.mu.Lock()
	// The count of what was lost has the one place beyond the limit.
	if q.lost > 0 && len(q.rows) <= maxQueue && q.append(record{
		Time: time.Now().UnixMilli(), Outcome: failed, LeftOut: q.lost,
		Message: "these calls were not written, as the database was failing",
	}) == nil {
		q.lost = 0
	}
	rows, c := q.rows, q.next
	q.next, q.closed = nil, last
	q.mu.Unlock()

	if len(rows) > 0 {
		if err = write(rows); err == nil {
			q.mu.Lock()
			q.rows = slices.Clone(q.rows[len(rows):])
			q.mu.Unlock()
		}
	}
	if c != nil {
		c.err = err
		close(c.done)
	}
	return err
}
