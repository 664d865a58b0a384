package scripts

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
	"github.com/yaogate/yaogate/scripts/internal/vm"
)

const (
	// maxSideWorkers bounds the workers other than the shared one. Calls nested in
	// theirs may exceed it, as they must not wait for them.
	maxSideWorkers = 32
	// sideLife is how often such a worker is ended if it is idle.
	sideLife = 3 * time.Second
)

var errNoRoom = errors.New("too many workers")

// A lane is a place for one worker. It starts one when a call needs it, and
// another when that one has died or been retired. The zero value is ready.
type lane struct {
	mu      sync.Mutex
	current *worker
}

// acquire returns the lane's worker, which the caller must release.
func (l *lane) acquire(ctx context.Context, e *Engine) (*worker, error) {
	for {
		if w, err := l.tryAcquire(ctx, e); !errors.Is(err, errNoRoom) {
			return w, err
		}
		for _, w := range e.allWorkers() {
			if w.side {
				w.retireIfIdle()
			}
		}
		select {
		case <-time.After(20 * time.Millisecond):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (l *lane) tryAcquire(ctx context.Context, e *Engine) (w *worker, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current == nil || !l.current.acquire() {
		l.current, err = e.startWorker(l != &e.shared, ctx.Value(apartKey{}) != nil)
	}
	return l.current, err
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
func (e *Engine) startWorker(side, nested bool) (*worker, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if side && !nested && e.appWorkers() > maxSideWorkers {
		return nil, errNoRoom
	}
	return e.launch(&worker{side: side, memory: e.limits.Memory})
}

// appWorkers leaves out those of callers' code, which must not crowd the app's out.
func (e *Engine) appWorkers() (n int) {
	for w := range e.workers {
		if !w.sent {
			n++
		}
	}
	return n
}

// launch starts w's process, with one call counted in. The caller holds e.mu.
func (e *Engine) launch(w *worker) (*worker, error) {
	if e.closed.Load() {
		return nil, errClosed()
	}
	stderr := &head{}
	cmd, conn, err := startChild(vm.Limits{Memory: w.memory, Message: e.limits.Message}, stderr)
	if err != nil {
		return nil, process.Errorf(process.Unavailable, "cannot start a script worker: %v", err)
	}
	w.engine, w.cmd, w.link = e, cmd, link.New(conn, max(e.limits.Message, 1<<20))
	w.exited, w.loaded, w.active = make(chan struct{}), map[*unit]bool{}, 1
	if e.workers[w] = true; w.side {
		go w.expire()
	}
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
