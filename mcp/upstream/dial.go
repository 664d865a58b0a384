package upstream

import (
	"context"
	"errors"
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

// maxSessions limits the callers that have a session of their own with one server.
const maxSessions = 256

// A session is one caller's connection. The rest is set when ready is closed.
type session struct {
	ready chan struct{}
	conn  *conn
	err   error
	used  time.Time
}

// sessionOf returns subject's own connection, as a session that callers with
// different accounts shared would mix their state, if the server allowed it at all.
func (s *server) sessionOf(ctx context.Context, subject string) (*conn, error) {
	s.mu.Lock()
	own := s.sessions[subject]
	if own == nil || own.conn != nil && own.conn.life.Err() != nil {
		if own == nil && len(s.sessions) >= maxSessions {
			s.dropOldestSession()
		}
		own = &session{ready: make(chan struct{})}
		s.sessions[subject] = own
		s.wg.Go(func() { s.keepSession(ctx, subject, own) })
	}
	own.used = time.Now()
	s.mu.Unlock()
	select {
	case <-own.ready:
		return own.conn, own.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// keepSession outlives the call that asked for it.
func (s *server) keepSession(ctx context.Context, subject string, own *session) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	c, err := s.connect(ctx)
	s.mu.Lock()
	if own.conn, own.err = c, err; err != nil {
		delete(s.sessions, subject)
	}
	s.mu.Unlock()
	if close(own.ready); err != nil {
		return
	}
	select {
	case <-c.life.Done():
	case <-ctx.Done():
	}
	c.close()
}

func (s *server) dropOldestSession() {
	oldest := ""
	for subject, own := range s.sessions {
		if own.conn != nil && (oldest == "" || own.used.Before(s.sessions[oldest].used)) {
			oldest = subject
		}
	}
	if oldest != "" {
		s.sessions[oldest].conn.lose(errors.New("it was idle"))
		delete(s.sessions, oldest)
	}
}
