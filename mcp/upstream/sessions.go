package upstream

import (
	"context"
	"errors"
	"time"
)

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
		if own == nil {
			s.makeRoom()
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

// makeRoom closes the least recently used. Those that are still connecting are spared,
// so a burst may have left more than one to close.
func (s *server) makeRoom() {
	for len(s.sessions) >= maxSessions {
		var oldest *session
		var holder string
		for subject, own := range s.sessions {
			if own.conn != nil && (oldest == nil || own.used.Before(oldest.used)) {
				oldest, holder = own, subject
			}
		}
		if oldest == nil {
			return
		}
		oldest.conn.lose(errors.New("it was idle"))
		delete(s.sessions, holder)
	}
}
