package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"runtime/debug"
	"sync"
)

// proxyVariable makes this program a bare reverse proxy to the URL that it holds.
const proxyVariable = "BENCH_PROXY_TO"

// serveProxy is the least that stands between a caller and a provider: it checks
// no token and parses no JSON.
func serveProxy(to string) error {
	debug.SetGCPercent(400)
	upstream, err := url.Parse(to)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	proxy := &httputil.ReverseProxy{
		Rewrite:    func(r *httputil.ProxyRequest) { r.SetURL(upstream) },
		Transport:  pooledTransport(),
		BufferPool: &bufferPool{},
	}
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Otherwise an instant answer closes the request's body while the transport still reads it.
		_ = http.NewResponseController(w).EnableFullDuplex() // HTTP/1 servers all can
		proxy.ServeHTTP(w, r)
	}))
}

// pooledTransport keeps a connection for every caller, where Go's default keeps two.
func pooledTransport() *http.Transport {
	return &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}
}

type (
	bufferPool struct{ pool sync.Pool }
	copyBuffer [32 << 10]byte
)

func (p *bufferPool) Put(b []byte) { p.pool.Put((*copyBuffer)(b)) }

func (p *bufferPool) Get() []byte {
	if b, ok := p.pool.Get().(*copyBuffer); ok {
		return b[:]
	}
	return new(copyBuffer)[:]
}
