// Package crew runs functions on goroutines that are kept between them, since
// growing a new stack costs as much as a small call.
package crew

import (
	"sync"
	"time"
)

const (
	maxIdle = 128
	// rest is how often the idle are let go.
	rest = time.Second
)

// A Crew never queues: a job that finds nobody idle gets a new goroutine. The zero value is ready.
type Crew struct {
	mu sync.Mutex
	// idle is a stack, so that a job gets the goroutine whose memory is still cached.
	idle      []chan func()
	dismissal *time.Timer
}

// Go runs job on another goroutine.
func (c *Crew) Go(job func()) {
	c.mu.Lock()
	n := len(c.idle) - 1
	if n < 0 {
		c.mu.Unlock()
		go c.work(job)
		return
	}
	jobs := c.idle[n]
	c.idle = c.idle[:n]
	c.mu.Unlock()
	jobs <- job
}

func (c *Crew) work(job func()) {
	for jobs := make(chan func(), 1); job != nil; job = <-jobs {
		if job(); !c.enlist(jobs) {
			return
		}
	}
}

func (c *Crew) enlist(jobs chan func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.idle) >= maxIdle {
		return false
	}
	if c.idle = append(c.idle, jobs); c.dismissal == nil {
		c.dismissal = time.AfterFunc(rest, c.dismiss)
	}
	return true
}

func (c *Crew) dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, jobs := range c.idle {
		close(jobs)
	}
	c.idle, c.dismissal = nil, nil
}
