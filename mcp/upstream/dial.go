package upstream

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/yaogate/yaogate/mcp/config"
)

// connectTimeout leaves a launcher time to download its package.
const connectTimeout = 2 * time.Minute

var errSilent = fmt.Errorf("it did not answer within %v", connectTimeout)

func withConnectTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, connectTimeout, errSilent)
}

// connect opens a session with the credentials of ctx's call, or the app's.
func (s *server) connect(ctx context.Context) (*conn, error) {
	ctx, cancel := withConnectTimeout(ctx)
	defer cancel()
	switch s.Transport {
	case config.SSE:
		return s.dial(ctx, config.SSE, false)
	case config.Stdio:
		// Some older programs die of a request that they do not know, so they get one probe ever.
		probe := !s.probed.Swap(true)
		c, err := s.dial(ctx, config.Stdio, probe)
		if err != nil && probe && ctx.Err() == nil {
			c, err = s.dial(ctx, config.Stdio, false)
		}
		s.probed.Store(err != nil || !isModern(c.version))
		return c, err
	}
	c, err := s.dial(ctx, config.HTTP, true)
	if s.Transport == config.Either && slices.Contains([]int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed}, statusOf(err)) {
		if c, sseErr := s.dial(ctx, config.SSE, false); sseErr == nil {
			return c, nil
		}
	}
	return c, err
}

func (s *server) dial(ctx context.Context, transport string, probe bool) (c *conn, err error) {
	switch c = s.newConn(); transport {
	case config.Stdio:
		if err := c.startProgram(); err != nil {
			c.fail(err)
			return nil, err
		}
	case config.SSE:
		c.openSSE(context.WithoutCancel(ctx))
	default:
		c.transport = &streamable{conn: c, owner: context.WithoutCancel(ctx)}
	}
	if err := c.handshake(ctx, probe); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}
