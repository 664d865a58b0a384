// Package background is what work with no caller waiting for it has in common: a
// group that the gateway drains as it stops, the waits of its loops, and the record
// of how a call ended.
package background

import (
	"context"
	"sync"

	"github.com/yaogate/yaogate/process"
)

// A Group counts work in progress.
type Group struct {
	ctx    context.Context
	cancel context.CancelCauseFunc

	mu     sync.Mutex
	idle   sync.Cond
	active int
}

// NewGroup returns a group that takes work until it has been drained.
func NewGroup() *Group {
	g := &Group{}
	g.idle.L = &g.mu
	g.ctx, g.cancel = context.WithCancelCause(context.Background())
	return g
}

// Enter counts a piece of work until leave is called, which must be soon after ctx ends.
func (g *Group) Enter() (ctx context.Context, leave func(), err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ctx.Err() != nil {
		return nil, nil, process.Errorf(process.Unavailable, "the gateway is stopping and takes no more background work: try again once it is back")
	}
	g.active++
	return g.ctx, g.leave, nil
}

func (g *Group) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.active--; g.active == 0 {
		g.idle.Broadcast()
	}
}

// Drain waits until no work is left, and interrupts the work when patience ends.
// Until then work may start more.
func (g *Group) Drain(patience context.Context) {
	interrupt := func() { g.cancel(Interruption()) }
	defer context.AfterFunc(patience, interrupt)()
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.active > 0 {
		g.idle.Wait()
	}
	interrupt()
}

// Interruption is the error of work that the gateway's end cut short.
func Interruption() *process.Error {
	return process.Errorf(process.Unavailable, "the gateway stopped before this finished, and does not run it again: check what it had done before you repeat it")
}
