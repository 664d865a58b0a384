package code

import (
	"context"
	"sync"

	"github.com/yaogate/yaogate/process"
)

const (
	// Each run is a child process. One token can have only a small share of them.
	maxRuns, maxTokenRuns = 32, 4
	// maxTokenCalls counts the runs that wait for their turn as well.
	maxTokenCalls = 64
)

// slots bounds the runs in progress.
type slots struct {
	all    chan struct{}
	mu     sync.Mutex
	tokens map[holder]*share
}

// A holder has a subject too, for callers with no token, such as schedules.
type holder struct{ token, subject string }

type share struct {
	running chan struct{}
	calls   int
}

func newSlots() *slots { return &slots{all: make(chan struct{}, maxRuns), tokens: map[holder]*share{}} }

// take waits for c's turn.
func (s *slots) take(ctx context.Context, c process.Caller) (release func(), err error) {
	key := holder{c.TokenID, c.Subject}
	own, calls := s.count(key, 1)
	if calls > maxTokenCalls {
		err = process.Errorf(process.ResourceExhausted, "this token has %d runs in progress or waiting, which is the limit: try again later", maxTokenCalls)
	} else if err = enter(ctx, own.running, c.Sent); err == nil {
		if err = enter(ctx, s.all, c.Sent); err == nil {
			return func() { <-s.all; <-own.running; s.count(key, -1) }, nil
		}
		<-own.running
	}
	s.count(key, -1)
	return nil, err
}

func (s *slots) count(key holder, n int) (own *share, calls int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if own = s.tokens[key]; own == nil {
		own = &share{running: make(chan struct{}, maxTokenRuns)}
		s.tokens[key] = own
	}
	if own.calls += n; own.calls == 0 {
		delete(s.tokens, key)
	}
	return own, own.calls
}

// enter does not let a nested run wait, as it could be for the runs above it.
func enter(ctx context.Context, places chan<- struct{}, nested bool) error {
	select {
	case places <- struct{}{}:
		return nil
	default:
	}
	if nested {
		return process.Errorf(process.ResourceExhausted, "%d runs are in progress, which is the limit: call a function instead of code.Run inside code.Run", cap(places))
	}
	select {
	case places <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
