package fetch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/http/httpguts"

	"github.com/yaogate/yaogate/process"
)

const (
	maxRedirects = 20
	maxURLBytes  = 64 << 10
	// maxPathBytes limits all that comes before the query, which the parser reads in quadratic time.
	maxPathBytes = 8 << 10
)

type redirectMode string

func (redirectMode) Values() []string { return []string{"follow", "manual", "error"} }

// A request is what every process here sends. A redirect changes it in place.
type request struct {
	method   string
	url      *url.URL
	header   http.Header
	body     []byte
	redirect redirectMode
	hops     int
}

// send follows r to its last response, whose body the caller closes.
func (c *client) send(ctx context.Context, r *request) (*http.Response, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	for {
		req := c.hop(ctx, r)
		if err := c.fill(ctx, r, req.Header); err != nil {
			return nil, err
		}
		res, err := c.network.Transport(process.CallerFrom(ctx)).RoundTrip(req)
		if err != nil {
			return nil, r.failed(err)
		}
		// The body would be the bare connection, which no deadline closes.
		if res.StatusCode == http.StatusSwitchingProtocols {
			res.Body.Close()
			return nil, r.failed(errors.New("the server switched to another protocol"))
		}
		if !isRedirect(res) || r.redirect == "manual" {
			return res, nil
		}
		res.Body.Close()
		if err := r.follow(res); err != nil {
			return nil, r.failed(err)
		}
	}
}

func (r *request) check() error {
	r.method = strings.ToUpper(cmp.Or(r.method, http.MethodGet))
	if !httpguts.ValidHeaderFieldName(r.method) || r.method == http.MethodConnect || r.method == http.MethodTrace {
		return process.Errorf(process.InvalidArgument, "%.40q is not a method that can be sent: use one such as GET or POST", r.method)
	}
	for name, values := range r.header {
		if !httpguts.ValidHeaderFieldName(name) {
			// What follows the fault may be a whole header line, with its secret.
			name = name[:strings.IndexFunc(name+" ", func(c rune) bool { return !httpguts.IsTokenRune(c) })]
			return process.Errorf(process.InvalidArgument, "the header name that starts with %q is not valid: use letters, digits and -", name)
		}
		if !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return process.Errorf(process.InvalidArgument, "the header %s holds a line break or another control character: remove or encode it", name)
		}
	}
	return nil
}

// managed are the headers that belong to the connection. The URL alone names the host.
var managed = []string{"Host", "Connection", "Content-Length", "Keep-Alive", "Proxy-Connection", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}

// hop builds what goes to r's present URL. It works on a copy of the headers, so
// what it adds for one origin never follows a redirect to another.
func (c *client) hop(ctx context.Context, r *request) *http.Request {
	header := http.Header{"User-Agent": {c.userAgent}, "Accept": {"*/*"}}
	if user := r.url.User; user != nil {
		password, _ := user.Password()
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	maps.Copy(header, r.header.Clone())
	for _, name := range managed {
		header.Del(name)
	}
	// The transport decompresses only what it asked for itself.
	if header.Get("Accept-Encoding") != "identity" {
		header.Del("Accept-Encoding")
	}
	req := &http.Request{Method: r.method, URL: r.publicURL(), Header: header, ContentLength: int64(len(r.body))}
	if body := r.body; len(body) > 0 {
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		req.Body, _ = req.GetBody()
	}
	return req.WithContext(ctx)
}

func isRedirect(res *http.Response) bool {
	switch res.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return res.Header.Get("Location") != ""
	}
	return false
}

// follow turns r into the request that res redirects to.
func (r *request) follow(res *http.Response) error {
	if r.redirect == "error" {
		return errors.New(`it was redirected, and redirect is "error"`)
	}
	if r.hops++; r.hops > maxRedirects {
		return fmt.Errorf("it was redirected more than %d times", maxRedirects)
	}
	next, err := parseURL(res.Header.Get("Location"), r.url.String())
	if err != nil {
		return errors.New("it was redirected to something that is too long, or not an http or https URL")
	}
	if origin(next) != origin(r.url) {
		// A placeholder's origins decide for its header.
		maps.DeleteFunc(r.header, func(name string, values []string) bool {
			return process.IsCredential(name) && !onlyPlaceholder(values)
		})
	} else if next.User == nil {
		next.User = r.url.User
	}
	if code := res.StatusCode; code == http.StatusSeeOther && r.method != http.MethodHead || code < http.StatusSeeOther && r.method == http.MethodPost {
		r.method, r.body = http.MethodGet, nil
		maps.DeleteFunc(r.header, func(name string, _ []string) bool { return strings.HasPrefix(name, "Content-") })
	}
	r.url = next
	return nil
}

// failed names only the origin, since the rest of a URL may be a secret.
func (r *request) failed(err error) error {
	if coded, ok := errors.AsType[*process.Error](err); ok {
		return coded
	}
	advice := ""
	if e, ok := errors.AsType[*net.DNSError](err); ok && e.IsNotFound {
		err = errors.New("no such host")
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		advice = "; to trust a private authority, name its certificate in SSL_CERT_FILE"
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the server closed the connection early")
	}
	return process.Errorf(process.Unavailable, "the request to %s failed: %v%s", origin(r.url), err, advice)
}

// read returns a body that will fit in a result as base64, beside the fields of head.
func (r *request) read(ctx context.Context, res *http.Response, head any) ([]byte, error) {
	limit := room(ctx, head) / 4 * 3
	body, err := io.ReadAll(io.LimitReader(res.Body, int64(limit)+1))
	if err != nil {
		return nil, r.failed(err)
	}
	if len(body) > limit {
		return nil, process.Errorf(process.ResourceExhausted,
			"the response of %s is over the limit of %d bytes: ask for a Range, read it with http.Stream, or raise --max-message", origin(r.url), max(limit, 0))
	}
	return body, nil
}

// room is how many bytes of JSON may still be added to result, under one more key.
func room(ctx context.Context, result any) int {
	used, _ := process.Marshal(result) // our results always encode
	return process.CallFrom(ctx).Pipeline().MaxBytes() - len(used) - len(`,"body_base64":""`)
}

func (r *request) publicURL() *url.URL {
	u := *r.url
	u.User = nil
	return &u
}

// origin can be compared as text, because parseURL has normalised the host and port.
func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// unescaped matches what the URL Standard leaves in a path or a password, and
// net/url does not. A whole escape is matched only to pass over it.
var unescaped = regexp.MustCompile(`%[[:xdigit:]]{2}|[%|^]`)

// parseURL reads a URL as the URL class of scripts does, so that the host which a
// script has checked is the one that is reached. base may be empty.
func parseURL(text, base string) (*url.URL, error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	invalid := process.Errorf(process.InvalidArgument, "the URL is not valid: write it in full, starting with http:// or https://")
	parsed, err := whatwg.ParseRef(base, text)
	if err != nil || parsed.Scheme() != "http" && parsed.Scheme() != "https" {
		return nil, invalid
	}
	href, query, _ := strings.Cut(parsed.Href(true), "?")
	u, err := url.Parse(unescaped.ReplaceAllStringFunc(href, func(s string) string {
		if len(s) > 1 {
			return s
		}
		return url.QueryEscape(s)
	}))
	if err != nil {
		return nil, invalid
	}
	u.RawQuery = query
	return u, checkLength(u.String()) // relative redirects add up
}

func checkLength(text string) error {
	if len(text) > maxURLBytes || strings.IndexAny(text+"?", "?#") > maxPathBytes {
		return process.Errorf(process.InvalidArgument,
			"the URL is over the limit of %d bytes, or %d before its query: send the data as a body", maxURLBytes, maxPathBytes)
	}
	return nil
}
