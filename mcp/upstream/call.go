package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"time"

	wire "github.com/mark3labs/mcp-go/mcp"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/rawjson"
	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

const (
	// reconnectWait is how long a call waits for a remote server to be tried again.
	reconnectWait    = 10 * time.Second
	maxPages         = 10_000
	maxSubscriptions = 10_000
	maxURIBytes      = 16 << 10
)

// A work is what one call does on a connection.
type work func(ctx context.Context, c *conn, args json.RawMessage) (json.RawMessage, error)

// handler runs w, and again only if the server is known to have run nothing.
func (s *server) handler(w work) process.Handler {
	return func(ctx context.Context, call *process.Call) (res process.Result, err error) {
		raw := json.RawMessage("{}")
		if args := process.SplitArgs(call.Args); len(args) > 0 && string(args[0]) != "null" {
			raw = args[0]
		}
		if raw[0] != '{' {
			return res, process.Errorf(process.InvalidArgument, `%s takes a JSON object, such as {"key":"value"}`, call.Process.Name)
		}
		for retried := false; ; retried = true {
			c, err := s.connection(ctx, call)
			if err != nil {
				return res, err
			}
			// Once the lock is wanted by close, the connection takes no more calls.
			if err = errExpired; c.calls.TryRLock() {
				res.JSON, err = w(ctx, c, raw)
				c.calls.RUnlock()
			}
			if retried || !ranNothing(err) {
				return res, s.coded(err)
			}
		}
	}
}

func ranNothing(err error) bool {
	e, ok := errors.AsType[*net.OpError](err)
	return ok && e.Op == "dial" || errors.Is(err, errExpired)
}

// connection returns the one that call should use. A call has a remote server
// tried again at once, which costs little; a program waits out its backoff.
func (s *server) connection(ctx context.Context, call *process.Call) (*conn, error) {
	for waited := false; ; waited = true {
		s.mu.Lock()
		c, attempt, cause := s.conn, s.attempt, s.health.LastError
		s.mu.Unlock()
		if c != nil && c.life.Err() != nil {
			c, cause = nil, context.Cause(c.life).Error()
		}
		switch {
		case s.life.Err() != nil:
			return nil, s.unavailable(errStopped.Error())
		case c != nil && s.Profile != "" && !isModern(c.version):
			c, err := s.sessionOf(ctx, call.Caller.Subject)
			return c, s.coded(err)
		case c != nil:
			return c, nil
		case waited || s.Transport == config.Stdio:
			return nil, s.unavailable(cause)
		}
		background.Wake(s.retry)
		select {
		case <-attempt:
		case <-ctx.Done():
		case <-time.After(reconnectWait):
		}
	}
}

func (s *server) unavailable(cause string) *process.Error {
	return process.Errorf(process.Unavailable, "the MCP server %s is not available, so try again later: %s",
		s.id, s.redactor.ForRecord(cmp.Or(cause, "it has not answered yet")))
}

// coded explains the failure of a request that may have reached the server.
func (s *server) coded(err error) error {
	if _, ok := errors.AsType[*process.Error](err); ok || err == nil {
		return err
	}
	// Redacted here, before a long message is cut in the middle of a secret.
	text := s.redactor.ForRecord(err.Error())
	if e, ok := errors.AsType[*rpcError](err); ok {
		code := map[int]process.Code{
			wire.INVALID_PARAMS: process.InvalidArgument, wire.METHOD_NOT_FOUND: process.Unimplemented, wire.RESOURCE_NOT_FOUND: process.NotFound,
			wire.MISSING_REQUIRED_CLIENT_CAPABILITY: process.FailedPrecondition, wire.URL_ELICITATION_REQUIRED: process.FailedPrecondition,
		}[e.Code]
		return process.Errorf(cmp.Or(code, process.Internal), "the MCP server %s refused: %s", s.id, text)
	}
	switch status := statusOf(err); {
	case ranNothing(err):
		return s.unavailable(text)
	case status == http.StatusTooManyRequests, status == http.StatusRequestEntityTooLarge:
		return process.Errorf(process.ResourceExhausted, "the MCP server %s refused: %s", s.id, text)
	case status/100 == 4: // not Unauthenticated, which would be about the caller's own token
		return process.Errorf(process.FailedPrecondition, "the MCP server %s refused: %s", s.id, text)
	}
	return process.Errorf(process.Unavailable, "the MCP server %s failed during the call, which may have run and was not repeated: %s", s.id, text)
}

// all follows a list's pages, and returns the items under member.
func (c *conn) all(ctx context.Context, method, member string) (items []json.RawMessage, err error) {
	var params rawjson.Object
	seen, size := map[string]bool{}, 0
	for range maxPages {
		raw, err := c.call(ctx, method, params, nil)
		if err != nil {
			return nil, err
		}
		if size += len(raw); size > c.server.MaxBytes {
			return nil, c.server.tooLarge()
		}
		page := rawjson.Parse(raw)
		if list := page.Get(member); len(list) > 0 && list[0] == '[' {
			items = append(items, process.SplitArgs(list)...)
		}
		cursor := page.Get("nextCursor")
		if rawjson.Text(cursor) == "" || seen[string(cursor)] {
			return items, nil
		}
		seen[string(cursor)], params = true, params.With("cursor", cursor)
	}
	return nil, fmt.Errorf("its %s has more than %d pages", method, maxPages)
}

func list(method, member string) work {
	return func(ctx context.Context, c *conn, _ json.RawMessage) (json.RawMessage, error) {
		items, err := c.all(ctx, method, member)
		return rawjson.One(member, process.JoinArgs(items...)), err
	}
}

// forward leaves out the members of params that belong to one hop.
func forward(method string) work {
	return func(ctx context.Context, c *conn, params json.RawMessage) (json.RawMessage, error) {
		return c.call(ctx, method, rawjson.Parse(params).Without("_meta", "task", "inputResponses", "requestState"), nil)
	}
}

// subscribe keeps the URI for later connections too. Updates come on the shared one.
func (s *server) subscribe(ctx context.Context, c *conn, params json.RawMessage) (json.RawMessage, error) {
	uri := rawjson.Text(rawjson.Find(params, "uri"))
	s.mu.Lock()
	shared, known, full := s.conn, s.uris[uri], len(s.uris) >= maxSubscriptions || len(uri) > maxURIBytes
	s.mu.Unlock()
	switch {
	case known:
		return json.RawMessage("{}"), nil
	case full:
		return nil, process.Errorf(process.ResourceExhausted, "%s takes at most %d subscriptions, with URIs of at most %d bytes", s.id, maxSubscriptions, maxURIBytes)
	case !isModern(c.version):
		if _, err := cmp.Or(shared, c).ask(s.withoutCaller(ctx), mcp.Subscribe, rawjson.Object{}.With("uri", rawjson.Quote(uri))); err != nil {
			return nil, err
		}
	}
	s.mu.Lock()
	s.uris[uri] = true
	s.mu.Unlock()
	background.Wake(s.relisten)
	return json.RawMessage("{}"), nil
}

// inherit takes on the subscriptions of the server that s replaces, since clients still hold them.
func (s *server) inherit(old *server) {
	old.mu.Lock()
	uris := maps.Clone(old.uris)
	old.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.uris, uris)
}

// withoutCaller ends with ctx, but has the app's credentials.
func (s *server) withoutCaller(ctx context.Context) context.Context {
	own, cancel := context.WithCancel(s.life)
	context.AfterFunc(ctx, cancel)
	return own
}
