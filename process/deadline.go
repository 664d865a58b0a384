package process

import (
	"context"
	"time"
)

const (
	defaultTimeout       = 30 * time.Second
	defaultStreamTimeout = 10 * time.Minute
	maxCallerTimeout     = time.Hour
)

// timeout chooses the deadline, given what the caller asked for.
func (c *Call) timeout(asked time.Duration) time.Duration {
	switch own := c.Process.Timeout; {
	case own > 0 && asked > 0:
		return min(own, asked)
	case own > 0:
		return own
	case asked > 0:
		return min(asked, maxCallerTimeout)
	case c.Process.Streams && c.Streaming():
		return defaultStreamTimeout
	}
	return defaultTimeout
}

// PauseDeadlines stops the clocks of the calls above c, until resume is called.
// c's own starts only once it is approved.
func (c *Call) PauseDeadlines() (resume func()) { return c.Parent.Pause() }

// Pause stops the clock of c, which may be nil, and those above it, until resume is called.
func (c *Call) Pause() (resume func()) {
	count := func(n int) {
		for above := c; above != nil; above = above.Parent {
			above.clock.addWaiters(n)
		}
	}
	count(1)
	return func() { count(-1) }
}

// CallerLeaves returns when the outside caller will stop waiting, if it has said:
// by ctx's deadline, its timeout or its patience.
func (c *Call) CallerLeaves(ctx context.Context) (at time.Time, known bool) {
	at, known = ctx.Deadline()
	if root := c.Root(); root.patience > 0 {
		if end := root.Started.Add(root.patience); !known || end.Before(at) {
			return end, true
		}
	}
	return at, known
}

// Notice tells the outside caller what c is waiting for, if its door has a way to.
func (c *Call) Notice(text string) {
	if notice := c.Root().notice; notice != nil {
		notice(text)
	}
}
