package process

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// A clock is the context that a call runs in. It ends with its parent, with the
// caller's token, at the deadline or when the call returns. The deadline stands
// still while a call under it waits for a person.
//
// Watching all that costs more than most built-ins do, and they never look. So
// nothing is watched until Done or Err is first called.
type clock struct {
	context.Context // the parent
	call            *Call
	alarm           atomic.Pointer[alarm]

	mu      sync.Mutex
	asked   time.Duration // by the caller
	since   time.Time     // zero until the deadline has started
	left    time.Duration // at since
	waiters int
	closed  bool
}

// An alarm is the working part of a clock that has been looked at.
type alarm struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	unwatch func() bool // the token
	timer   *time.Timer
}

func (k *clock) Done() <-chan struct{} { return k.arm().ctx.Done() }
func (k *clock) Err() error            { return k.arm().ctx.Err() }

// Value lets package context find the cause, and attach children without a goroutine.
func (k *clock) Value(key any) any {
	if a := k.alarm.Load(); a != nil {
		return a.ctx.Value(key)
	}
	return k.Context.Value(key)
}

func (k *clock) open(parent context.Context, call *Call) context.Context {
	k.Context, k.call = parent, call
	return k
}

// start sets the deadline running, given what the caller asked for.
func (k *clock) start(asked time.Duration) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.asked, k.since, k.left = asked, time.Now(), k.call.timeout(asked)
	k.adjust(k.alarm.Load())
}

func (k *clock) close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.adjust(k.alarm.Load())
}

func (k *clock) addWaiters(n int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.since.IsZero() {
		now := time.Now()
		if k.waiters == 0 {
			k.left -= now.Sub(k.since)
		}
		k.since = now
	}
	k.waiters += n
	k.adjust(k.alarm.Load())
}

func (k *clock) arm() *alarm {
	if a := k.alarm.Load(); a != nil {
		return a
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if a := k.alarm.Load(); a != nil {
		return a
	}
	a := &alarm{}
	a.ctx, a.cancel = context.WithCancelCause(k.Context)
	if c := k.call; c.Caller.Life != nil && c.Parent == nil && !c.isLifeline() {
		life := c.Caller.Life
		if life.Err() != nil {
			a.cancel(context.Cause(life))
		} else {
			a.unwatch = context.AfterFunc(life, func() { a.cancel(context.Cause(life)) })
		}
	}
	k.adjust(a)
	k.alarm.Store(a)
	return a
}

// adjust makes a, which may be nil, agree with k. The caller holds k.mu.
func (k *clock) adjust(a *alarm) {
	if a == nil {
		return
	}
	if a.timer != nil {
		a.timer.Stop()
	}
	switch {
	case k.closed:
		if a.unwatch != nil {
			a.unwatch()
		}
		a.cancel(nil)
	case k.since.IsZero(), k.waiters > 0:
	default:
		if left := k.left - time.Since(k.since); left > 0 {
			a.timer = time.AfterFunc(left, func() { k.expire(a) })
		} else {
			k.expire(a)
		}
	}
}

func (k *clock) expire(a *alarm) {
	a.cancel(Errorf(DeadlineExceeded, "%s did not finish within its deadline of %v", k.call.Process.Name, k.call.timeout(k.asked)))
}
