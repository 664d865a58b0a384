// Package fetch is the http.* family: requests to other servers.
package fetch

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/yaogate/yaogate/process"
)

// These are long because a request made by a script ends with the script anyway,
// and a script with a long deadline must be able to wait for a slow server.
const (
	requestTimeout = 10 * time.Minute
	streamTimeout  = time.Hour
)

// A Network decides what a caller's requests may reach.
type Network interface {
	Transport(process.Caller) http.RoundTripper
}

type client struct {
	network   Network
	vault     Vault
	userAgent string
}

// Register adds the http.* processes to r.
func Register(r *process.Registry, network Network, vault Vault, userAgent string) error {
	c := &client{network, vault, userAgent}
	yao := func(name, doc string, readOnly bool) process.Spec {
		return process.Spec{Name: "http." + name, Doc: doc, Positional: true, ReadOnly: readOnly, Timeout: requestTimeout}
	}
	return errors.Join(
		process.Register(r, process.Spec{Name: "http.Fetch", Doc: "Send an HTTP request and return the response.", Timeout: requestTimeout}, c.fetch),
		process.Register(r, yao("Get", "Send a GET request.", true), c.get),
		process.Register(r, yao("Post", "Send a POST request, as JSON unless it has files or another Content-Type.", false), c.post),
		process.Register(r, yao("Put", "Send a PUT request, as JSON unless it has another Content-Type.", false), c.verb(http.MethodPut)),
		process.Register(r, yao("Patch", "Send a PATCH request, as JSON unless it has another Content-Type.", false), c.verb(http.MethodPatch)),
		process.Register(r, yao("Delete", "Send a DELETE request, as JSON unless it has another Content-Type.", false), c.verb(http.MethodDelete)),
		process.Register(r, yao("Send", "Send a request with any method, as text unless it has another Content-Type.", false), c.anyMethod),
		process.Register(r, process.Spec{
			Name: "http.Stream", Doc: "Send a request and take the response line by line.",
			Positional: true, Streams: true, Timeout: streamTimeout,
		}, c.stream),
	)
}

type fetchInput struct {
	URL        string            `json:"url" jsonschema:"an http or https URL"`
	Method     string            `json:"method,omitzero" jsonschema:"GET by default"`
	Headers    map[string]string `json:"headers,omitzero" jsonschema:"values by name"`
	Body       string            `json:"body,omitzero" jsonschema:"text to send"`
	BodyBase64 []byte            `json:"body_base64,omitzero" jsonschema:"bytes to send instead of body"`
	Redirect   redirectMode      `json:"redirect,omitzero" jsonschema:"what to do with a redirect: follow it (the default), return it, or fail"`
}

type fetchOutput struct {
	Status     int               `json:"status" jsonschema:"the HTTP status; 404 or 500 is a result, not an error"`
	StatusText string            `json:"status_text" jsonschema:"the words after the status"`
	URL        string            `json:"url" jsonschema:"the URL that answered"`
	Redirected bool              `json:"redirected" jsonschema:"whether a redirect was followed"`
	Headers    map[string]string `json:"headers" jsonschema:"values by lower-case name, repeated ones joined with commas"`
	SetCookie  []string          `json:"set_cookie,omitzero" jsonschema:"the Set-Cookie headers, which cannot be joined"`
	Body       string            `json:"body,omitzero" jsonschema:"the body, if it is UTF-8 text"`
	BodyBase64 []byte            `json:"body_base64,omitzero" jsonschema:"the body otherwise"`
}

func (c *client) fetch(ctx context.Context, in fetchInput) (out fetchOutput, err error) {
	r := &request{method: in.Method, header: http.Header{}, body: in.BodyBase64, redirect: in.Redirect}
	if in.Body != "" {
		if len(r.body) > 0 {
			return out, process.Errorf(process.InvalidArgument, "give body or body_base64, not both")
		}
		r.body = []byte(in.Body)
	}
	for name, value := range in.Headers {
		r.header.Add(name, value)
	}
	if r.url, err = parseURL(in.URL, ""); err != nil {
		return out, err
	}
	res, err := c.send(ctx, r)
	if err != nil {
		return out, err
	}
	defer res.Body.Close()

	out = fetchOutput{Status: res.StatusCode, URL: r.publicURL().String(), Redirected: r.hops > 0, Headers: map[string]string{}}
	_, out.StatusText, _ = strings.Cut(res.Status, " ")
	for name, values := range res.Header {
		if name == "Set-Cookie" {
			out.SetCookie = values
		} else {
			out.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
		}
	}
	body, err := r.read(ctx, res, out)
	if err != nil {
		return out, err
	}
	if utf8.Valid(body) {
		// Escapes can make text longer than its base64.
		if out.Body = string(body); len(body) == 0 || room(ctx, out) >= 0 {
			return out, nil
		}
	}
	out.Body, out.BodyBase64 = "", body
	return out, nil
}
