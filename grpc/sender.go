package grpc

import (
	"context"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/process"
)

// stallGrace tells a send that is merely under way from one that has stalled.
const stallGrace = 100 * time.Millisecond

// A sender sends a stream's messages, and ends the RPC if a reader who has stalled
// holds one up past the end of its call.
type sender struct {
	stream  grpc.ServerStream
	outcome chan error
	// watched is the Done channel of the last send's context.
	watched <-chan struct{}
	unwatch func() bool
	sending *atomic.Bool // under that context
}

// serveStream runs serve on a goroutine of its own, since SendMsg to a stalled
// reader returns only once the RPC's handler has.
func serveStream(stream grpc.ServerStream, serve func(*sender) error) error {
	s := &sender{stream: stream, outcome: make(chan error, 1), unwatch: func() bool { return false }, sending: new(atomic.Bool)}
	go func() {
		err := serve(s)
		s.unwatch()
		s.end(err)
	}()
	return toStatus(<-s.outcome)
}

func (s *sender) end(err error) {
	select {
	case s.outcome <- err:
	default:
	}
}

func (s *sender) send(ctx context.Context, msg any) error {
	if ctx.Done() != s.watched {
		s.watch(ctx)
	}
	// In this order, either the watcher sees the send or the send sees the end.
	s.sending.Store(true)
	defer s.sending.Store(false)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	err := s.stream.SendMsg(msg)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return process.Errorf(process.Canceled, "the caller stopped reading: %v", err)
}

func (s *sender) watch(ctx context.Context) {
	s.unwatch()
	sending := new(atomic.Bool)
	s.watched, s.sending = ctx.Done(), sending
	s.unwatch = context.AfterFunc(ctx, func() {
		if !sending.Load() {
			return
		}
		time.AfterFunc(stallGrace, func() {
			if sending.Load() {
				s.end(context.Cause(ctx))
			}
		})
	})
}
