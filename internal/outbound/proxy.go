package outbound

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"strconv"
	"time"

	"golang.org/x/net/netutil"

	"github.com/yaogate/yaogate/process"
)

const (
	// maxProxyConns is for each proxy. Further clients wait their turn.
	maxProxyConns = 128
	// quietTimeout ends a proxied connection on which nothing moves either way.
	quietTimeout = 15 * time.Minute
)

// ProxyHeader marks an answer that is the proxy's own, and not the host's.
const ProxyHeader = "Yaogate-Proxy-Error"

// ProxyConfig says what one forward proxy may do.
type ProxyConfig struct {
	// Allow is asked about every request, before the host is looked up.
	Allow func(host string, port uint16) bool
	// Hint tells a client what to do about a host that Allow refuses.
	Hint string
	// Private lifts the guard, for a client with the app's authority.
	Private bool
	// Body may wrap the body of each answer to a plain request, or refuse it. It may be nil.
	Body func(*http.Response) error
	// Tunnel hears of each tunnel that opens, and may close it. It may be nil.
	Tunnel func(address string, tunnel io.Closer) (closed func())
	// Refused hears of each request that Allow, the guard or Body stopped. It may be nil.
	Refused func(address string, err *process.Error)
}

type proxy struct {
	ProxyConfig
	guard *Guard
}

// ServeProxy answers plain and CONNECT requests on l. When ctx ends it closes l
// and every connection, and returns.
func (g *Guard) ServeProxy(ctx context.Context, l net.Listener, cfg ProxyConfig) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p, quiet := &proxy{ProxyConfig: cfg, guard: g}, log.New(io.Discard, "", 0)
	transport := newTransport(p.dial)
	// With no pool, each request meets the guard, and clients bound the connections.
	transport.DisableKeepAlives, transport.DisableCompression = true, true
	plain := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery }, // as it was sent
		Transport: transport, FlushInterval: -1, ErrorLog: quiet, ErrorHandler: p.fail, ModifyResponse: cfg.Body,
	}
	site := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch err := p.admit(r); {
			case err != nil:
				p.fail(w, r, err)
			case r.Method == http.MethodConnect:
				p.tunnel(ctx, w, r)
			default:
				w.Header()["Content-Type"] = nil // or net/http would guess one
				plain.ServeHTTP(w, r)
			}
		}),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 30 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: maxHeaderBytes, ErrorLog: quiet,
	}
	context.AfterFunc(ctx, func() { _ = site.Close() })
	_ = site.Serve(netutil.LimitListener(l, maxProxyConns)) // it ends only when l does
}

// target returns the host and port that r is for. The port is 0 if it names none.
func target(r *http.Request) (host string, port uint16) {
	usual, web := map[string]string{"http": "80", "https": "443"}[r.URL.Scheme]
	n, err := strconv.ParseUint(cmp.Or(r.URL.Port(), usual), 10, 16)
	if err != nil || web == (r.Method == http.MethodConnect) {
		return "", 0
	}
	return r.URL.Hostname(), uint16(n)
}

func address(r *http.Request) string {
	host, port := target(r)
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

func (p *proxy) admit(r *http.Request) error {
	switch host, port := target(r); {
	case host == "" || len(host) > maxHostBytes || port == 0:
		return process.Errorf(process.InvalidArgument, "this is a proxy: ask for a whole http:// URL, or CONNECT to a host and port")
	case !p.Allow(host, port):
		return process.Errorf(process.PermissionDenied, "%s is not among the hosts that may be reached: %s", address(r), cmp.Or(p.Hint, "use one that is"))
	}
	return nil
}

func (p *proxy) fail(w http.ResponseWriter, r *http.Request, err error) {
	e, coded := errors.AsType[*process.Error](err)
	switch {
	case !coded: // its text may name the resolver, or what the host resolved to
		e = process.StatusError(http.StatusBadGateway, address(r)+" did not answer: check the host and port, or try again")
	case e.Code != process.InvalidArgument && p.Refused != nil:
		p.Refused(address(r), e)
	}
	w.Header().Set(ProxyHeader, "1")
	w.Header().Set("Connection", "close") // what follows a CONNECT is no request
	http.Error(w, "yaogate: "+e.Message, e.Status)
}

func (p *proxy) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dial := p.guard.DialContext
	if p.Private {
		dial = p.guard.app.DialContext
	}
	conn, err := dial(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return expiring{conn}, nil
}

// tunnel takes the proxy's context, since r's ends when the client stops sending.
func (p *proxy) tunnel(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	far, err := p.dial(ctx, "tcp", address(r))
	if err != nil {
		p.fail(w, r, err)
		return
	}
	defer far.Close()
	if p.Tunnel != nil {
		defer p.Tunnel(address(r), far)()
	}
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	defer context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })()
	if _, err := io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(far, buffered.Reader)
		// Only half, as the answer may still be on its way.
		if tcp, ok := far.(expiring).Conn.(*net.TCPConn); ok {
			_ = tcp.CloseWrite()
		}
	}()
	_, _ = io.Copy(near, far)
}

// An expiring connection ends when it goes quiet.
type expiring struct{ net.Conn }

func (c expiring) Read(data []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(quietTimeout))
	return c.Conn.Read(data)
}

func (c expiring) Write(data []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(quietTimeout))
	return c.Conn.Write(data)
}
