// Package outbound keeps connections that are made for a caller away from private
// addresses. It judges the address that a socket is about to connect to, so
// neither DNS nor the spelling of a host can mislead it.
package outbound

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/yaogate/yaogate/process"
)

const (
	connectTimeout = 10 * time.Second
	answerTimeout  = 5 * time.Minute
	maxHeaderBytes = 256 << 10
)

// A Guard opens the gateway's outbound connections.
type Guard struct {
	allow func() []string
	app   *http.Transport

	mu     sync.Mutex
	policy *policy
}

// A policy is one version of the operator's list. It has its own pool, so that
// no connection is reused once the entry that allowed it is gone.
type policy struct {
	entries   []string
	rules     []Rule
	transport *http.Transport
}

// New returns a guard whose exceptions are what allow returns at the time of each
// use. The proxy variables in env hold for the app alone: a proxy would connect
// to addresses that the guard never sees.
func New(allow func() []string, env map[string]string) *Guard {
	proxy := (&httpproxy.Config{
		HTTPProxy:  cmp.Or(env["HTTP_PROXY"], env["http_proxy"]),
		HTTPSProxy: cmp.Or(env["HTTPS_PROXY"], env["https_proxy"]),
		NoProxy:    cmp.Or(env["NO_PROXY"], env["no_proxy"]),
	}).ProxyFunc()
	app := newTransport((&net.Dialer{Timeout: connectTimeout}).DialContext)
	app.Proxy = func(r *http.Request) (*url.URL, error) { return proxy(r.URL) }
	return &Guard{allow: allow, app: app, policy: newPolicy(nil)}
}

// Transport returns what sends one request for caller. It is guarded unless the
// caller has the app's authority, and the two share no connection.
func (g *Guard) Transport(caller process.Caller) http.RoundTripper {
	if caller.App {
		return g.app
	}
	return g.current().transport
}

// ForProviders returns a new, unguarded transport for hosts that the operator
// named. It keeps more connections, and leaves the wait for an answer to its user.
func (g *Guard) ForProviders() *http.Transport {
	t := g.app.Clone()
	t.ResponseHeaderTimeout, t.MaxIdleConns, t.MaxIdleConnsPerHost = 0, 1024, 512
	return t
}

// DialContext opens a guarded connection. A refusal wraps a *process.Error with
// the code PermissionDenied.
func (g *Guard) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	return g.current().dial(ctx, network, address)
}

// Close closes the idle connections.
func (g *Guard) Close() error {
	g.app.CloseIdleConnections()
	g.current().transport.CloseIdleConnections()
	return nil
}

func (g *Guard) current() *policy {
	g.mu.Lock()
	defer g.mu.Unlock()
	if entries := g.allow(); !slices.Equal(entries, g.policy.entries) {
		g.policy.transport.CloseIdleConnections()
		g.policy = newPolicy(entries)
	}
	return g.policy
}

func newPolicy(entries []string) *policy {
	p := &policy{entries: entries}
	for _, entry := range entries {
		if rule, err := ParseRule(entry); err == nil { // a bad one allows nothing
			p.rules = append(p.rules, rule)
		}
	}
	p.transport = newTransport(p.dial)
	return p
}

func (p *policy) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: connectTimeout, Control: func(_, resolved string, _ syscall.RawConn) error {
		return p.check(host, resolved)
	}}
	return dialer.DialContext(ctx, network, address)
}

// check does not tell the caller what host resolved to, which would map the network.
func (p *policy) check(host, resolved string) error {
	to, err := netip.ParseAddrPort(resolved)
	if err != nil {
		return process.Errorf(process.PermissionDenied, "%q is not a host that may be reached: name one, with a port", host)
	}
	addr := destination(to.Addr())
	kind := kindOf(addr)
	if kind == "" || slices.ContainsFunc(p.rules, func(r Rule) bool { return r.allows(host, addr, to.Port()) }) {
		return nil
	}
	return process.Errorf(process.PermissionDenied,
		"%s is a %s address, which only the app's own code may reach: the operator can list it under outbound.allow in app.yao", host, kind)
}

func newTransport(dial func(ctx context.Context, network, address string) (net.Conn, error)) *http.Transport {
	return &http.Transport{
		DialContext: dial, ForceAttemptHTTP2: true,
		TLSHandshakeTimeout: connectTimeout, ResponseHeaderTimeout: answerTimeout, MaxResponseHeaderBytes: maxHeaderBytes,
		MaxIdleConns: 256, MaxIdleConnsPerHost: 64, IdleConnTimeout: 90 * time.Second,
		// Without pings, a dead HTTP/2 connection would swallow every later request.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
	}
}
