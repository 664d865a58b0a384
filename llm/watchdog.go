package llm

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
)

// drainTime is how long the end of a finished stream is awaited, to keep its connection.
const drainTime = 100 * time.Millisecond

// A watchdog ends a stream whose provider is slow to begin, or falls silent.
type watchdog struct {
	timer   *time.Timer
	silence time.Duration
	begun   atomic.Bool
}

func newWatchdog(c *connector, cancel context.CancelCauseFunc) *watchdog {
	w := &watchdog{silence: time.Duration(c.Timeouts.Silence)}
	first := time.Duration(c.Timeouts.FirstToken)
	w.timer = time.AfterFunc(first, func() {
		if w.begun.Load() {
			cancel(process.Errorf(process.DeadlineExceeded, "the provider fell silent for %v, which is timeouts.silence", w.silence))
		} else {
			cancel(process.Errorf(process.DeadlineExceeded, "the provider sent nothing within %v, which is timeouts.first_token", first))
		}
	})
	return w
}

func (w *watchdog) pause() { w.timer.Stop() }

func (w *watchdog) resume() {
	w.begun.Store(true)
	w.timer.Reset(w.silence)
}

func (w *watchdog) drain(body io.Reader) {
	w.timer.Reset(drainTime)
	_, _ = io.Copy(io.Discard, body)
}
