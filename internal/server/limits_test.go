package server_test

import (
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/net/http2"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/servertest"
)

func TestLimitsOfTheHTTPPort(t *testing.T) {
	const head = "GET / HTTP/1.1\r\nHost: a\r\n"
	padded := func(size int) string {
		return head + "A: " + strings.Repeat("a", size-len(head+"A: \r\n\r\n")) + "\r\n\r\n"
	}
	for _, tt := range []struct {
		name, request, answer string
		closed                time.Duration
	}{
		{"headers that never end", head, "", 30 * time.Second},
		{"the largest headers, and then idle", padded(64 << 10), "HTTP/1.1 404", 5 * time.Minute},
		{"headers that are too large", padded(72<<10 + 1), "HTTP/1.1 431", 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			conn, began := dialSite(t), time.Now()
			go func() { _, _ = io.WriteString(conn, tt.request) }() // the server may refuse it half-way
			answer, _ := io.ReadAll(conn)
			if took := time.Since(began).Truncate(time.Second); took != tt.closed || !strings.HasPrefix(string(answer), tt.answer) {
				t.Errorf("%s: got %.40q, and a close after %v", tt.name, answer, took)
			}
		})
	}

	conn := dialSite(t)
	_, _ = io.WriteString(conn, http2.ClientPreface) // the read fails too
	frame, err := http2.NewFramer(nil, conn).ReadFrame()
	if err != nil {
		t.Fatal(err)
	}
	if n, _ := frame.(*http2.SettingsFrame).Value(http2.SettingMaxConcurrentStreams); n != 250 {
		t.Errorf("an HTTP/2 client may make %d calls at once", n)
	}
}

func dialSite(t *testing.T) net.Conn {
	conn, l := servertest.Pipe()
	site := server.NewSite(http.NotFoundHandler())
	go site.Serve(l) //nolint:errcheck // ends with Close
	t.Cleanup(func() { conn.Close(); site.Close() })
	return conn
}

// A counting listener knows how many connections it has accepted.
type counting struct {
	net.Listener
	accepted atomic.Int32
}

func (l *counting) Accept() (net.Conn, error) {
	defer l.accepted.Add(1)
	return l.Listener.Accept()
}

func TestLimitOfASandboxsConnections(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	cfg, err := app.LoadConfig(t.TempDir(), nil, nil)
	check(err)
	s, err := server.Inspect(t.Context(), cfg)
	check(err)
	var ports [3]counting
	for i := range ports {
		ports[i].Listener, err = net.Listen("tcp", "127.0.0.1:0")
		check(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { server.ServeInside(s, t.Context(), s.Admin(), &ports[0], &ports[1], &ports[2], nil) })
	t.Cleanup(func() { serving.Wait(); s.Close() })
	for i := range 2 {
		port := &ports[i]
		var conns [129]net.Conn
		for i := range conns {
			conns[i], err = net.Dial("tcp", port.Addr().String())
			check(err)
			defer conns[i].Close()
		}
		servertest.Eventually(t, "the port is full", func() bool { return port.accepted.Load() >= 128 })
		if n := port.accepted.Load(); n != 128 {
			t.Errorf("%d connections were taken", n)
		}
		conns[0].Close()
		servertest.Eventually(t, "the last one has its turn", func() bool { return port.accepted.Load() == 129 })
	}
}
