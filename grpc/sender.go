package grpc

import (
	"context"

	"google.golang.org/grpc"

	"github.com/yaogate/yaogate/process"
)

// A sender sends a stream's messages, and can stop waiting for a reader who has
// stalled. SendMsg cannot: it returns only once the RPC's handler has.
type sender struct {
	stream grpc.ServerStream
	// err is final, as a send that was given up on may still be running.
	err error
}

func (s *sender) send(ctx context.Context, msg any) error {
	if s.err != nil {
		return s.err
	}
	sent := make(chan error, 1)
	go func() { sent <- s.stream.SendMsg(msg) }()
	select {
	case err := <-sent:
		if err != nil {
			s.err = process.Errorf(process.Canceled, "the caller stopped reading: %v", err)
		}
	case <-ctx.Done():
		s.err = context.Cause(ctx)
	}
	return s.err
}
