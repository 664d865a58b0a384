package outbound

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yaogate/yaogate/process"
)

func TestHosts(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ list, allowed, refused, covered, wider string }{
		{"", "", "a.test:80 10.0.0.1:80", "", "a.test *"},
		{"a.test", "a.test:1 A.Test.:443", "b.a.test:80 aa.test:80 a.test.b:80 :80", "a.test:80", "*.a.test *"},
		{"a.test:443", "a.test:443", "a.test:80", "a.test:443", "a.test"},
		{"*.a.test", "b.a.test:80 c.b.a.test:1", "a.test:80 ba.test:80 .a.test:80 b/.a.test:80", "*.a.test *.b.a.test:1", "a.test *.test *"},
		{"10.1.0.0/16 [::1]:80", "10.1.2.3:1 [::ffff:10.1.2.3]:1 [::1]:80", "10.2.0.1:1 [::1]:81 a.test:80", "10.1.2.0/24", "10.0.0.0/8 10.1.0.0/16:1,a.test"},
		{"*:443", "a.test:443 10.0.0.1:443", "a.test:80 2130706433:443", "*:443 *.a.test:443", "*"},
		{"*", "a.test:1", "", "* a.test 10.0.0.0/8", ""},
	} {
		hosts := mustHosts(t, strings.Fields(tt.list)...)
		for want, addresses := range map[bool]string{true: tt.allowed, false: tt.refused} {
			for address := range strings.FieldsSeq(addresses) {
				if host, port := target(&http.Request{URL: &url.URL{Scheme: "http", Host: address}}); hosts.Allows(host, port) != want {
					t.Errorf("%q allows %s: want %v", tt.list, address, want)
				}
			}
		}
		for want, lists := range map[bool]string{true: tt.covered, false: tt.wider} {
			for list := range strings.FieldsSeq(lists) {
				if hosts.Covers(mustHosts(t, strings.Split(list, ",")...)) != want {
					t.Errorf("%q covers %s: want %v", tt.list, list, want)
				}
			}
		}
	}
	for _, bad := range []string{"", "*.", "**", "a.*.test", "*a.test", "*.10.0.0.1", "*:0", "*:", "https://a.test", "a.test/x", strings.Repeat("a", 301)} {
		if _, err := ParseHosts([]string{bad}); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func FuzzHosts(f *testing.F) {
	for _, seed := range []string{"*", "*:1", "*.a.test:80", "10.0.0.0/8", "[::1]:80"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		if hosts, err := ParseHosts([]string{entry}); err == nil && (!hosts.Covers(hosts) || !mustHosts(t, "*").Covers(hosts) || Hosts(nil).Covers(hosts)) {
			t.Errorf("%q is covered wrongly", entry)
		}
	})
}

func mustHosts(t *testing.T, entries ...string) Hosts {
	t.Helper()
	hosts, err := ParseHosts(entries)
	if err != nil {
		t.Fatal(err)
	}
	return hosts
}

// startProxy returns its address, and what stops it and waits.
func startProxy(t *testing.T, cfg ProxyConfig, exceptions ...string) (string, func()) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		New(func() []string { return exceptions }, nil).ServeProxy(ctx, l, cfg)
	}()
	return l.Addr().String(), func() { cancel(); <-done }
}

// through returns the status and body of a page, or the error as text.
func through(proxy string, site *httptest.Server, path string) string {
	transport := site.Client().Transport.(*http.Transport).Clone()
	defer transport.CloseIdleConnections()
	transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: proxy, User: url.User("me")})
	res, err := (&http.Client{Transport: transport}).Get(site.URL + path)
	if err != nil {
		return err.Error()
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if err != nil {
		return err.Error()
	}
	return res.Status + " " + string(body)
}

func TestProxy(t *testing.T) {
	t.Parallel()
	for kind, start := range map[string]func(http.Handler) *httptest.Server{"plain": httptest.NewServer, "CONNECT": httptest.NewTLSServer} {
		for _, tt := range []struct {
			name                      string
			listed, excepted, private bool
			refusal                   string
		}{
			{"listed", true, true, false, ""},
			{"private", true, false, true, ""},
			{"unlisted", false, true, true, "not among the hosts"},
			{"guarded", true, false, false, "loopback address"},
		} {
			t.Run(kind+" "+tt.name, func(t *testing.T) {
				var reached atomic.Bool
				site := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					reached.Store(true)
					fmt.Fprintf(w, "%q", r.RequestURI+r.Header.Get("Proxy-Authorization")+r.Header.Get("X-Forwarded-For"))
				}))
				defer site.Close()
				address, refusals := site.Listener.Addr().String(), make(chan string, 2)
				only := map[bool][]string{true: {address}}
				proxy, _ := startProxy(t, ProxyConfig{
					Allow: mustHosts(t, only[tt.listed]...).Allows, Private: tt.private,
					Refused: func(address string, err *process.Error) { refusals <- address + " " + err.Message },
				}, only[tt.excepted]...)
				got := through(proxy, site, "/a%2Fb?x=1;y=%")
				if tt.refusal == "" {
					if got != `200 OK "/a%2Fb?x=1;y=%"` || len(refusals) > 0 {
						t.Errorf("got %s, and %d refusals", got, len(refusals))
					}
					return
				}
				if !strings.Contains(got, "Forbidden") || reached.Load() || len(refusals) != 1 {
					t.Fatalf("got %s, reached %v, %d refusals", got, reached.Load(), len(refusals))
				}
				if told := <-refusals; !strings.HasPrefix(told, address) || !strings.Contains(told, tt.refusal) {
					t.Errorf("the refusal is %q", told)
				}
			})
		}
	}
}

func send(t *testing.T, proxy, text string) (*net.TCPConn, *bufio.Reader) {
	t.Helper()
	conn, err := net.Dial("tcp", proxy)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
	return conn.(*net.TCPConn), bufio.NewReader(conn)
}

func TestProxyRefusesOtherRequests(t *testing.T) {
	t.Parallel()
	proxy, _ := startProxy(t, ProxyConfig{Allow: func(string, uint16) bool { return false }})
	for _, line := range []string{"GET /", "GET ftp://a.test:21/", "GET http://a.test:0/", "GET http://a.test:65616/", "CONNECT a.test", "CONNECT :80", "CONNECT /"} {
		_, r := send(t, proxy, line+" HTTP/1.1\r\nHost: a.test\r\n\r\n")
		if got, _ := r.ReadString('\n'); !strings.Contains(got, "400") {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestClientsOverTheCapWaitTheirTurn(t *testing.T) {
	t.Parallel()
	proxy, stop := startProxy(t, ProxyConfig{})
	defer stop()
	first, _ := send(t, proxy, "")
	for range maxProxyConns - 1 {
		send(t, proxy, "")
	}
	late, r := send(t, proxy, "GET / HTTP/1.0\r\n\r\n")
	_ = late.SetReadDeadline(time.Now().Add(200 * time.Millisecond))
	if got, err := r.ReadString('\n'); err == nil {
		t.Fatalf("over the cap: got %q", got)
	}
	first.Close()
	_ = late.SetReadDeadline(time.Now().Add(20 * time.Second))
	if got, err := r.ReadString('\n'); !strings.Contains(got, "400") {
		t.Errorf("in its turn: got %q, %v", got, err)
	}
}

func TestTunnelEnds(t *testing.T) {
	t.Parallel()
	// It answers only once the client has finished sending.
	echo, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer echo.Close()
	go func() {
		for conn, err := echo.Accept(); err == nil; conn, err = echo.Accept() {
			data, _ := io.ReadAll(conn)
			_, _ = conn.Write(data)
			conn.Close()
		}
	}()
	proxy, stop := startProxy(t, ProxyConfig{Allow: mustHosts(t, echo.Addr().String()).Allows, Private: true})
	connect := "CONNECT " + echo.Addr().String() + " HTTP/1.0\r\n\r\n"

	// More than the limit, so a slot that is not given back would show.
	for range maxProxyConns + 1 {
		conn, r := send(t, proxy, connect+"early")
		_ = conn.CloseWrite()
		if got, _ := io.ReadAll(r); string(got) != "HTTP/1.1 200 OK\r\n\r\nearly" {
			t.Fatalf("after a half close: %q", got)
		}
	}

	_, r := send(t, proxy, connect)
	if got, _ := r.ReadString('\n'); !strings.Contains(got, "200") {
		t.Fatalf("got %q", got)
	}
	stop()
	if rest, _ := io.ReadAll(r); string(rest) != "\r\n" {
		t.Errorf("after the stop: %q", rest)
	}
}
