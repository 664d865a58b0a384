package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const (
	eventStream  = "text/event-stream"
	maxRedirects = 5
)

// Profiles gives the credentials of auth profiles, for ctx's call or for none.
type Profiles interface {
	Credential(ctx context.Context, id string) (string, error)
	// Rejected reports a 401, and whether Credential is worth asking again.
	Rejected(ctx context.Context, id, value string) (retry bool)
}

// newClient follows only redirects that keep a request whole, and its keys at their origin.
func newClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost, transport.MaxIdleConns = 256, 1024
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects || next.Method != via[0].Method || !sameOrigin(next.URL, via[0].URL) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

// fetch makes one request with the server's own credentials, and again if the
// profile's have been renewed. Nothing of the caller's request is in it but the trace.
func (c *conn) fetch(ctx context.Context, method, address string, header http.Header, body []byte) (*http.Response, error) {
	s := c.server
	for retried := false; ; retried = true {
		req, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
		if err != nil {
			return nil, errors.New("its URL is not valid")
		}
		req.Header.Set("User-Agent", "yaogate/"+s.Version)
		process.TraceFrom(ctx).Inject(req.Header.Set)
		for name, value := range s.Headers {
			req.Header.Set(name, value)
		}
		req.Host = s.Headers["Host"]
		maps.Copy(req.Header, header)
		credential, err := s.credential(ctx)
		if err != nil {
			return nil, err
		} else if credential != "" {
			req.Header.Set("Authorization", "Bearer "+credential)
		}
		res, err := s.client.Do(req)
		if e, ok := errors.AsType[*url.Error](err); ok {
			err = e.Err // without the URL, which may hold a key
			if ctx.Err() == nil {
				c.lose(err)
			}
		}
		if err != nil || res.StatusCode != http.StatusUnauthorized || retried || credential == "" || !s.Profiles.Rejected(ctx, s.Profile, credential) {
			return res, err
		}
		_ = res.Body.Close()
	}
}

func (s *server) credential(ctx context.Context) (string, error) {
	if s.Profile == "" {
		return "", nil
	}
	value, err := s.Profiles.Credential(ctx, s.Profile)
	// With no global profile, the server may still list its tools to anyone.
	if process.CallFrom(ctx) == nil && process.CodeOf(err) == process.FailedPrecondition {
		return "", nil
	}
	return value, err
}

// A statusError is an HTTP answer that holds no JSON-RPC one.
type statusError struct {
	status int
	text   string
}

func (e *statusError) Error() string { return e.text }

// refusal reads a response that is not a success.
func (s *server) refusal(res *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(res.Body, maxLogLine))
	if _, key, ok := strings.Cut(res.Request.Header.Get("Authorization"), " "); ok && s.Profile != "" {
		body = bytes.ReplaceAll(body, []byte(key), []byte(process.Redacted)) // outside a call, nothing else would
	}
	text := "it answered HTTP " + res.Status
	switch m := parseMessage(body); {
	case res.StatusCode == http.StatusUnauthorized && s.Profile != "":
		text += fmt.Sprintf(": check the auth profile %s, whose global version lists the tools", s.Profile)
	case res.StatusCode == http.StatusUnauthorized:
		text += ": give it a key in headers, or an auth_profile"
	case res.StatusCode/100 == 3:
		text += ": put the address that it redirects to in url"
	case m != nil && m.err != nil && res.StatusCode != http.StatusTooManyRequests:
		return fmt.Errorf("%w: %w", &statusError{res.StatusCode, text}, m.err)
	case len(body) > 0 && len(body) < tailBytes && mediaType(res) != "text/html":
		text += ": " + string(bytes.TrimSpace(body))
	}
	return &statusError{res.StatusCode, text}
}

func statusOf(err error) int {
	if e, ok := errors.AsType[*statusError](err); ok {
		return e.status
	}
	return 0
}

func mediaType(res *http.Response) string {
	kind, _, _ := mime.ParseMediaType(res.Header.Get("Content-Type"))
	return kind
}

// receiveEvent takes an event that may be a message.
func (c *conn) receiveEvent(e event, origin *request) {
	switch {
	case e.over:
		c.oversized(e.data, origin)
	case e.name == "" || e.name == "message":
		c.receive(e.data, origin)
	}
}
