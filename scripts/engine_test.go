package scripts

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

func TestLimitsOfCallsAndWorkers(t *testing.T) {
	e := New(Config{})
	e.closed.Store(true) // so what the limits let through starts no worker
	run := func() process.Code {
		_, err := e.newUnit("a.js", "").run(t.Context(), nil, link.Frame{})
		return process.CodeOf(err)
	}
	for range 9999 {
		e.calls.Take(loading)
	}
	at := run()
	if e.calls.Take(loading); at != process.Unavailable || run() != process.ResourceExhausted {
		t.Errorf("a caller's call 10,000 got %v, and the next %v", at, run())
	}

	for side := range 33 { // the first is the shared one
		e.workers[&worker{}] = true
		if _, err := e.startWorker(true, false); errors.Is(err, errNoRoom) != (side == 32) {
			t.Errorf("beside %d workers: %v", side, err)
		}
	}
}

func TestSuspicionEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := New(Config{})
		e.closed.Store(true)
		for range maxSideWorkers + 1 { // so a call that is kept apart waits
			e.workers[&worker{}] = true
		}
		for wait, apart := range map[time.Duration]bool{10 * time.Minute: true, 10*time.Minute + time.Second: false} {
			u := e.newUnit("a.js", "")
			u.suspect()
			time.Sleep(wait)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if _, err := u.run(ctx, nil, link.Frame{}); errors.Is(err, context.DeadlineExceeded) != apart {
				t.Errorf("after %v: got %v", wait, err)
			}
			cancel()
		}
	})
}
