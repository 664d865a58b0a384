package door

import (
	"context"
	"sync"

	"github.com/yaogate/yaogate/process"
)

const maxStreams = 256 // for each token

// streams counts the open notification streams of each token.
type streams struct {
	mu   sync.Mutex
	open map[string]int
}

// add changes a token's count, unless that would pass the limit.
func (s *streams) add(token string, n int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch n += s.open[token]; {
	case n > maxStreams:
		return false
	case n == 0:
		delete(s.open, token)
	default:
		s.open[token] = n
	}
	return true
}

// stream serves notifications until the client leaves, its token ends or h closes.
func (h *Handler) stream(x *exchange) error {
	if !h.streams.add(x.caller.TokenID, 1) {
		return process.Errorf(process.ResourceExhausted, "this token has %d notification streams open, which is the limit: close one, or use another token", maxStreams)
	}
	defer h.streams.add(x.caller.TokenID, -1)
	ctx, cancel := context.WithCancel(x.r.Context())
	defer cancel()
	defer context.AfterFunc(h.life, cancel)()
	if life := x.caller.Life; life != nil {
		defer context.AfterFunc(life, cancel)()
	}
	return h.delegate(ctx, x)
}
