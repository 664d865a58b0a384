package scripts

import (
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// sideLife is how often a worker other than the shared one is ended if it is idle.
const sideLife = 10 * time.Second

// A lane is a place for one worker. It starts one when a call needs it, and
// another when that one has died or been retired. The zero value is ready.
type lane struct {
	mu      sync.Mutex
	current *worker
}

// acquire returns the lane's worker, which the caller must release.
func (l *lane) acquire(e *Engine) (*worker, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != nil && l.current.acquire() {
		return l.current, nil
	}
	w, err := e.startWorker()
	if err != nil {
		return nil, err
	}
	l.current = w
	if l != &e.shared {
		go w.expire()
	}
	return w, nil
}

func (l *lane) retire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != nil {
		l.current.retire()
	}
}

func (w *worker) expire() {
	for tick := time.Tick(sideLife); ; {
		select {
		case <-tick:
			if w.retireIfIdle() {
				return
			}
		case <-w.exited:
			return
		}
	}
}

// startWorker returns a new worker with one call counted in.
func (e *Engine) startWorker() (*worker, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed.Load() {
		return nil, errClosed()
	}
	stderr := &head{}
	cmd, conn, err := startChild(e.limits, stderr)
	if err != nil {
		return nil, process.Errorf(process.Unavailable, "cannot start a script worker: %v", err)
	}
	w := &worker{
		engine: e, cmd: cmd, link: link.New(conn, max(e.limits.Message, 1<<20)),
		exited: make(chan struct{}), loaded: map[*unit]bool{}, active: 1,
	}
	e.workers[w] = true
	go func() {
		w.supervise(stderr)
		e.mu.Lock()
		delete(e.workers, w)
		e.mu.Unlock()
	}()
	return w, nil
}

func errClosed() error {
	return process.Errorf(process.Unavailable, "the gateway is shutting down: try again")
}
