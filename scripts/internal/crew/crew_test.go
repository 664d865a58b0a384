package crew

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// synctest fails a test that deadlocks or leaves a goroutine behind.
func TestJobsNeverQueueAndTheIdleLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Crew
		for range 2 {
			var all sync.WaitGroup
			all.Add(2 * maxIdle)
			for range 2 * maxIdle {
				c.Go(func() { all.Done(); all.Wait() })
			}
			synctest.Wait()
			if len(c.idle) != maxIdle {
				t.Errorf("%d are idle, want %d", len(c.idle), maxIdle)
			}
		}
		time.Sleep(2 * rest)
	})
}
