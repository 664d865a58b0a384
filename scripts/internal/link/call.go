package link

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/yaogate/yaogate/process"
)

const (
	// window is how many bytes of chunks may be on their way to a caller. A
	// chunk costs at least minCost, which bounds their number as well.
	window  = 256 << 10
	minCost = window / 512
	// grace is how long the other end has to stop a cancelled call.
	grace = time.Second
)

// ErrStarved fails a call that was interrupted because its worker ran short of memory.
var ErrStarved = errors.New("the worker ran short of memory")

func cost(chunk []byte) int64 { return int64(min(max(len(chunk), minCost), window)) }

// Options are the caller's side of a call.
type Options struct {
	// Sink takes the chunks, and makes the call a stream.
	Sink func(chunk []byte) error
	// Owner is returned by Link.Owner until the other end has finished the call.
	Owner any
	// Stuck is called if the other end does not stop soon after a cancellation.
	Stuck func()
}

type outgoing struct {
	inbox chan reply
	owner any
}

type reply struct {
	last bool
	res  process.Result
	err  error
}

// Call sends f as a call and waits for its result, for the end of ctx, or for ErrDown.
func (l *Link) Call(ctx context.Context, f Frame, opts Options) (process.Result, error) {
	room := 1
	if opts.Sink != nil {
		f.Flags |= Stream
		room += window / minCost
	}
	o := &outgoing{inbox: make(chan reply, room), owner: opts.Owner}
	l.mu.Lock()
	if l.down {
		l.mu.Unlock()
		return process.Result{}, ErrDown
	}
	l.lastID++
	f.Kind, f.ID = Call, l.lastID
	l.calls[f.ID] = o
	l.sendLocked(&f)
	l.mu.Unlock()

	for taken := int64(0); ; {
		select {
		case r, ok := <-o.inbox:
			if !ok {
				return process.Result{}, ErrDown
			}
			if r.last {
				return r.res, r.err
			}
			if opts.Sink == nil {
				continue
			}
			taken += cost(r.res.JSON)
			if err := opts.Sink(r.res.JSON); err != nil {
				l.abandon(f.ID, opts.Stuck)
				return process.Result{}, err
			}
			if taken >= window/2 {
				l.Send(Frame{Kind: ack, ID: f.ID, Arg: uint32(taken)})
				taken = 0
			}
		case <-ctx.Done():
			l.abandon(f.ID, opts.Stuck)
			return process.Result{}, context.Cause(ctx)
		}
	}
}

func (l *Link) abandon(id uint64, stuck func()) {
	l.Send(Frame{Kind: cancel, ID: id})
	if stuck != nil {
		time.AfterFunc(grace, func() {
			if l.Owner(id) != nil {
				stuck()
			}
		})
	}
}

// Owner returns the Options.Owner of a call that is still running, or nil.
func (l *Link) Owner(id uint64) any {
	l.mu.Lock()
	defer l.mu.Unlock()
	if o := l.calls[id]; o != nil {
		return o.owner
	}
	return nil
}

// deliver hands a frame to its caller, and reports whether there was room.
func (l *Link) deliver(f *Frame) bool {
	r := reply{last: f.Kind != chunk}
	switch {
	case f.Kind != failed:
		r.res = process.Result{JSON: f.Body, Bytes: f.Flags&isBytes != 0}
	case f.Flags&starved != 0:
		r.err = ErrStarved
	default:
		// A script speaks for the app, unless the pipeline sees that it only passed an error on.
		r.err = &process.Error{Code: process.Code(f.Arg), Status: int(f.Ref), Message: string(f.Body), Audience: process.ForAnyone}
	}
	l.mu.Lock()
	o := l.calls[f.ID]
	if r.last {
		delete(l.calls, f.ID)
	}
	l.mu.Unlock()
	if o == nil {
		return true
	}
	select {
	case o.inbox <- r:
		return true
	default:
		if r.last {
			close(o.inbox)
		}
		return false
	}
}

// Served is the answering side of a call.
type Served struct {
	Frame
	// Ctx ends when the caller leaves or the link goes down.
	Ctx context.Context

	link    *Link
	cancel  context.CancelCauseFunc
	spent   atomic.Int64
	credits chan struct{}
}

// Accept takes a Call frame. It must be called before Run's handler returns, so
// that a cancellation finds it, and be followed by Finish.
func (l *Link) Accept(ctx context.Context, f Frame) *Served {
	s := &Served{Frame: f, link: l}
	s.Ctx, s.cancel = context.WithCancelCause(ctx)
	if f.Flags&Stream != 0 {
		s.credits = make(chan struct{}, 1)
	}
	l.mu.Lock()
	l.served[f.ID] = s
	l.mu.Unlock()
	return s
}

func (l *Link) steer(f *Frame) {
	l.mu.Lock()
	s := l.served[f.ID]
	l.mu.Unlock()
	switch {
	case s == nil:
	case f.Kind == cancel:
		s.cancel(nil)
	default:
		s.spent.Add(-int64(f.Arg))
		select {
		case s.credits <- struct{}{}:
		default:
		}
	}
}

// Cancel ends the call's context from this side.
func (s *Served) Cancel(cause error) { s.cancel(cause) }

// Emit sends a chunk of a Stream call, and waits while the caller is a window behind.
func (s *Served) Emit(data []byte) error {
	for s.spent.Load() >= window {
		select {
		case <-s.credits:
		case <-s.Ctx.Done():
			return context.Cause(s.Ctx)
		}
	}
	s.spent.Add(cost(data))
	s.link.Send(Frame{Kind: chunk, ID: s.ID, Body: data})
	return nil
}

// Finish answers the call and ends its context.
func (s *Served) Finish(res process.Result, err error) {
	f := Frame{Kind: result, ID: s.ID, Body: res.JSON}
	switch {
	case errors.Is(err, ErrStarved):
		f = Frame{Kind: failed, ID: s.ID, Flags: starved}
	case err != nil:
		e := process.AsError(err)
		f = Frame{Kind: failed, ID: s.ID, Arg: uint32(e.Code), Ref: uint64(e.Status), Body: []byte(e.Message)}
	case res.Bytes:
		f.Flags = isBytes
	}
	s.link.mu.Lock()
	delete(s.link.served, s.ID)
	s.link.sendLocked(&f)
	s.link.mu.Unlock()
	s.cancel(nil)
}
