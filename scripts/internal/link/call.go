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
	// round is how often calls that have lasted a whole one are told to watch their contexts.
	round = 5 * time.Millisecond
	// Chunks less than rapid apart wait up to linger to share a write.
	rapid, linger = 50 * time.Microsecond, time.Millisecond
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
	// Brief leaves the context unwatched for a round or two. Most calls end
	// sooner, and watching one is a tenth of their cost.
	Brief bool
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
	room := 2 // for the result, and an empty reply from remind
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
	if f.ID == l.reminded+1 {
		time.AfterFunc(round, l.remind)
	}
	l.mu.Unlock()

	for taken, watching := int64(0), !opts.Brief; ; watching = true {
		r, err := o.next(ctx, watching)
		switch {
		case r.last:
			return r.res, r.err
		case err == nil && opts.Sink != nil && r.res.JSON != nil:
			taken += cost(r.res.JSON)
			err = opts.Sink(r.res.JSON)
		}
		if err != nil {
			l.abandon(f.ID, opts.Stuck)
			return process.Result{}, err
		}
		if taken >= window/2 {
			l.Send(Frame{Kind: ack, ID: f.ID, Arg: uint32(taken)})
			taken = 0
		}
	}
}

func (o *outgoing) next(ctx context.Context, watching bool) (r reply, err error) {
	var open bool
	if !watching || len(o.inbox) > 0 && ctx.Err() == nil {
		r, open = <-o.inbox
	} else {
		select {
		case r, open = <-o.inbox:
		case <-ctx.Done():
			return r, context.Cause(ctx)
		}
	}
	if !open {
		r = reply{last: true, err: ErrDown}
	}
	return r, nil
}

// remind wakes the calls that were already running a round ago.
func (l *Link) remind() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.reminded < l.seen {
		l.reminded++
		if o := l.calls[l.reminded]; o != nil {
			select {
			case o.inbox <- reply{}:
			default:
			}
		}
	}
	if l.seen = l.lastID; l.seen > l.reminded {
		time.AfterFunc(round, l.remind)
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
	hook    atomic.Pointer[func()]
	spent   atomic.Int64
	credits chan struct{}
	emitted time.Time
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
		s.Cancel(nil)
	default:
		s.spent.Add(-int64(f.Arg))
		select {
		case s.credits <- struct{}{}:
		default:
		}
	}
}

// Cancel ends the call's context from this side.
func (s *Served) Cancel(cause error) {
	s.cancel(cause)
	if hook := s.hook.Swap(nil); hook != nil {
		(*hook)()
	}
}

// OnCancel is a cheaper context.AfterFunc, for a call that was accepted under a
// context that never ends. hook must not block.
func (s *Served) OnCancel(hook func()) {
	if s.hook.Store(&hook); s.Ctx.Err() != nil {
		s.Cancel(nil)
	}
}

// Unhook reports whether it kept OnCancel's hook from running.
func (s *Served) Unhook() bool { return s.hook.Swap(nil) != nil }

// Emit sends a chunk of a Stream call, and waits while the caller is a window behind.
func (s *Served) Emit(data []byte) error {
	for s.spent.Load() >= window {
		s.link.flush()
		select {
		case <-s.credits:
		case <-s.Ctx.Done():
			return context.Cause(s.Ctx)
		}
	}
	s.spent.Add(cost(data))
	f, last := Frame{Kind: chunk, ID: s.ID, Body: data}, s.emitted
	if s.emitted = time.Now(); s.emitted.Sub(last) < rapid {
		s.link.sendSoon(&f)
	} else {
		s.link.Send(f)
	}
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
