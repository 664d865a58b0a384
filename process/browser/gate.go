package browser

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yaogate/yaogate/internal/outbound"
	"github.com/yaogate/yaogate/process"
)

const (
	maxRefusals = 32
	domainsHint = "call browser.CreateSession with allowed_domains that list it"
)

// A gate is a session's proxy, and its pages' only way to the network. It sees
// what no page hook does: workers, sockets, beacons and speculative loads.
type gate struct {
	// address is where it listens.
	address     string
	hosts       outbound.Hosts
	maxResponse int64

	mu       sync.Mutex
	refusals []refusal
	tunnels  map[io.Closer]string
}

type refusal struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
	err     *process.Error
}

// openGate serves until ctx ends. No domains means any, and private lifts the guard.
func openGate(ctx context.Context, guard *outbound.Guard, domains []string, private bool, maxResponse int64) (*gate, error) {
	hosts, err := outbound.ParseHosts(domains)
	if err != nil {
		return nil, process.Errorf(process.InvalidArgument, "allowed_domains: %v", err)
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("open the session's proxy: %w", err)
	}
	g := &gate{address: l.Addr().String(), hosts: hosts, maxResponse: maxResponse, tunnels: map[io.Closer]string{}}
	go guard.ServeProxy(ctx, l, outbound.ProxyConfig{
		Allow: g.allows, Hint: domainsHint, Private: private, Body: g.limit, Tunnel: g.track, Refused: g.refuse,
	})
	return g, nil
}

func (g *gate) allows(host string, port uint16) bool {
	return len(g.hosts) == 0 || g.hosts.Allows(host, port)
}

// siteOf parses a URL up to its path, as Chromium takes paths that Go does not.
func siteOf(raw string) *url.URL {
	scheme, rest, _ := strings.Cut(raw, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if u, err := url.Parse(scheme + "://" + rest); err == nil {
		return u
	}
	return &url.URL{}
}

// addressOf returns the host and port of a URL as the proxy names them, or "".
func addressOf(raw string) string {
	u := siteOf(raw)
	if u.Hostname() == "" {
		return ""
	}
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}[u.Scheme])
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return ""
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

func (g *gate) tooLarge(address string) *process.Error {
	return process.Errorf(process.ResourceExhausted,
		"a response from %s is over max_response_bytes (%d): ask for something smaller, or have the operator raise the budget", address, g.maxResponse)
}

// limit holds a plain response to the budget. What is inside a tunnel cannot be
// told apart here, so the network log counts it and calls cut.
func (g *gate) limit(r *http.Response) error {
	switch {
	case r.StatusCode == http.StatusSwitchingProtocols || r.Request.Method == http.MethodHead:
	case r.ContentLength > g.maxResponse:
		return g.tooLarge(addressOf(r.Request.URL.String()))
	default:
		// One byte more, so that the log sees why it ended.
		r.Body = http.MaxBytesReader(nil, r.Body, g.maxResponse+1)
	}
	r.Header.Del(outbound.ProxyHeader)
	return nil
}

func (g *gate) track(address string, tunnel io.Closer) func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tunnels[tunnel] = address
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.tunnels, tunnel)
	}
}

// cut ends the tunnels to address, one of which carries too large a response.
func (g *gate) cut(address string) {
	g.refuse(address, g.tooLarge(address))
	g.mu.Lock()
	defer g.mu.Unlock()
	for tunnel, to := range g.tunnels {
		if to == address {
			_ = tunnel.Close()
		}
	}
}

func (g *gate) refuse(address string, err *process.Error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.refusals = slices.DeleteFunc(g.refusals, func(r refusal) bool { return r.Address == address })
	g.refusals = keepLast(g.refusals, refusal{address, err.Message, err}, maxRefusals)
}

func (g *gate) refused() []refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.refusals)
}

// why explains the proxy's own answer to a request to address. Chromium does not
// pass on the status of a tunnel that failed, which is then 0.
func (g *gate) why(address string, status int) *process.Error {
	for _, r := range g.refused() {
		if r.Address == address && r.err.Status == cmp.Or(status, http.StatusForbidden) {
			return r.err
		}
	}
	return process.Errorf(process.Unavailable, "%s did not answer: check the host and port, or try again", address)
}
