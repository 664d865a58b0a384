package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
)

// errExpired says that the server did not know our session, and so ran nothing.
var errExpired = errors.New("it has forgotten our session")

// streamable is the Streamable HTTP transport.
type streamable struct {
	conn    *conn
	session atomic.Pointer[string]
	// owner is the context whose credentials opened the session.
	owner context.Context
}

func (t *streamable) header(accept string) http.Header {
	h := http.Header{"Accept": {accept}}
	t.conn.mu.Lock()
	defer t.conn.mu.Unlock()
	if t.conn.version != "" {
		h.Set(wire.HeaderProtocolVersion, t.conn.version)
	}
	if id := t.session.Load(); id != nil {
		h.Set(wire.HeaderSessionID, *id)
	}
	return h
}

func (t *streamable) send(ctx context.Context, body []byte, r *request) error {
	c, header := t.conn, t.header("application/json, "+eventStream)
	header.Set("Content-Type", "application/json")
	if r != nil && isModern(r.version) {
		for name, value := range wire.StandardHeaders(r.version, wire.MCPMethod(r.method), r.params) {
			header.Set(name, value)
		}
		if r.tool != nil {
			for name, value := range wire.GenerateParamHeaders(r.tool, r.params) {
				header.Set(name, value)
			}
		}
	}
	res, err := c.fetch(ctx, http.MethodPost, c.server.URL, header, body)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if res.StatusCode/100 != 2 {
		return t.refusal(res, header)
	}
	if r == nil {
		return nil
	}
	if id := res.Header.Get(wire.HeaderSessionID); id != "" && r.method == initialize {
		t.session.Store(&id)
	}
	if mediaType(res) == eventStream {
		return t.follow(ctx, res, r)
	}
	answer, err := io.ReadAll(io.LimitReader(res.Body, int64(c.server.MaxBytes)+1))
	switch {
	case err != nil:
		return err
	case len(answer) > c.server.MaxBytes:
		return c.server.tooLarge()
	}
	if c.receive(bytes.TrimSpace(answer), r); !r.answered() {
		return &statusError{res.StatusCode, fmt.Sprintf("it answered %s with %q, and not as an MCP server: check url", r.method, mediaType(res))}
	}
	return nil
}

func (t *streamable) refusal(res *http.Response, sent http.Header) error {
	err := t.conn.server.refusal(res)
	// The specification says 404, but servers that follow the SDKs' examples say 400.
	if sent.Get(wire.HeaderSessionID) != "" && (res.StatusCode == http.StatusNotFound ||
		res.StatusCode == http.StatusBadRequest && strings.Contains(strings.ToLower(err.Error()), "session")) {
		t.conn.lose(errExpired)
		return errExpired
	}
	if e, ok := errors.AsType[*rpcError](err); ok && e.Code == wire.UNSUPPORTED_PROTOCOL_VERSION && sent.Get(wire.HeaderMethod) != discover && sent.Get(wire.HeaderProtocolVersion) != "" {
		t.conn.lose(errExpired) // it has been replaced by a server of another revision
		return errExpired
	}
	return err
}

// follow reads r's stream. An older server may end it early, for us to resume.
func (t *streamable) follow(ctx context.Context, res *http.Response, r *request) error {
	for last := t.read(res, r, ""); !r.answered(); {
		if last == "" || isModern(r.version) {
			return errors.New("its stream ended before the answer")
		}
		background.Sleep(ctx, firstBackoff)
		res, err := t.get(ctx, last)
		if err != nil {
			// Not errExpired, since the request may have run.
			return fmt.Errorf("its stream ended before the answer, and could not be resumed: %s", err.Error())
		}
		last = t.read(res, r, last)
	}
	return nil
}

// read returns the id of the stream's last event. origin may be nil.
func (t *streamable) read(res *http.Response, origin *request, last string) string {
	defer res.Body.Close()
	var linger *time.Timer
	_, _ = io.Copy(eventWriter(t.conn.server.MaxBytes, func(e event) {
		if t.conn.receiveEvent(e, origin); e.id != "" {
			last = e.id
		}
		// Reading to the end keeps the connection, but some servers never get there.
		if origin != nil && linger == nil && origin.answered() {
			linger = time.AfterFunc(time.Second, func() { _ = res.Body.Close() })
		}
	}), res.Body) // however it ends, what counts is whether the answer came
	if linger != nil {
		linger.Stop()
	}
	return last
}

func (t *streamable) get(ctx context.Context, after string) (*http.Response, error) {
	header := t.header(eventStream)
	if after != "" {
		header.Set(wire.HeaderLastEventID, after)
	}
	res, err := t.conn.fetch(ctx, http.MethodGet, t.conn.server.URL, header, nil)
	if err == nil && (res.StatusCode != http.StatusOK || mediaType(res) != eventStream) {
		defer res.Body.Close()
		return nil, t.conn.server.refusal(res)
	}
	return res, err
}

// hear reads the stream that belongs to no request, and reports whether the server has one.
func (t *streamable) hear(ctx context.Context, again bool) bool {
	res, err := t.get(ctx, "")
	if again || err == nil {
		// A change may have been missed, and if the session is gone this finds out.
		t.conn.server.listChanged("tools")
	}
	if err == nil {
		t.read(res, nil, "")
	}
	return err == nil || again || statusOf(err) >= 500
}

func (t *streamable) close() {
	if t.session.Load() == nil || errors.Is(context.Cause(t.conn.life), errExpired) {
		return
	}
	ctx, cancel := context.WithTimeout(t.owner, grace)
	defer cancel()
	if res, err := t.conn.fetch(ctx, http.MethodDelete, t.conn.server.URL, t.header("*/*"), nil); err == nil {
		_ = res.Body.Close()
	}
}
