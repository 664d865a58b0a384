package upstream

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
)

// sse is the HTTP+SSE transport of 2024-11-05: one stream brings all of the
// server's messages, and its first event says where to post ours.
type sse struct {
	conn     *conn
	endpoint string
	known    chan struct{} // closed once endpoint is
	hangUp   context.CancelFunc
}

func (c *conn) openSSE(owner context.Context) {
	ctx, hangUp := context.WithCancel(owner)
	t := &sse{conn: c, known: make(chan struct{}), hangUp: hangUp}
	c.transport = t
	go func() { c.fail(t.read(ctx)) }()
}

// read returns why the stream ended.
func (t *sse) read(ctx context.Context) error {
	c := t.conn
	res, err := c.fetch(ctx, http.MethodGet, c.server.URL, http.Header{"Accept": {eventStream}}, nil)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK || mediaType(res) != eventStream {
		return c.server.refusal(res)
	}
	_, _ = io.Copy(eventWriter(c.server.MaxBytes, func(e event) {
		if e.name != "endpoint" || t.endpoint != "" {
			c.receiveEvent(e, nil)
		} else if u, err := res.Request.URL.Parse(strings.TrimSpace(string(e.data))); err != nil || !sameOrigin(u, res.Request.URL) {
			c.fail(errors.New("it asks for messages at another origin, to which its keys will not be sent"))
		} else {
			t.endpoint = u.String()
			close(t.known)
		}
	}), res.Body) // it ends in one way or another
	return errors.New("its event stream ended")
}

func (t *sse) send(ctx context.Context, body []byte, _ *request) error {
	select {
	case <-t.known:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	res, err := t.conn.fetch(ctx, http.MethodPost, t.endpoint, http.Header{"Content-Type": {"application/json"}}, body)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	switch {
	case res.StatusCode == http.StatusNotFound:
		t.conn.lose(errExpired)
		return errExpired
	case res.StatusCode/100 != 2:
		return t.conn.server.refusal(res)
	}
	_, _ = io.CopyN(io.Discard, res.Body, maxLogLine) // so that the connection is kept
	return nil
}

func (t *sse) close() { t.hangUp() }
