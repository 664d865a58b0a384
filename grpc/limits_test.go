package grpc_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/net/http2"

	door "github.com/yaogate/yaogate/grpc"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/process"
)

// Most of these tests put the door on a connection in memory with a fake clock, to watch
// timeouts of minutes go by.

// newDoor has h as test.Call, and site behind the API RPC.
func newDoor(t *testing.T, h process.Handler, site http.HandlerFunc) *door.Server {
	log := slog.New(slog.DiscardHandler)
	pl := process.NewPipeline(log, 1<<10)
	pl.Registry().Replace(must(process.New(process.Spec{Name: "test.Call", Streams: true}, h)))
	s := door.New(door.Config{Pipeline: pl, Identifier: anyone{&process.Identity{Scopes: must(process.ParseScopes("admin"))}}, HTTP: site, Log: log})
	t.Cleanup(func() { s.Shutdown(context.Background()) })
	return s
}

func dialDoor(t *testing.T, s *door.Server) net.Conn {
	conn, l := servertest.Pipe()
	go s.Serve(l) //nolint:errcheck // ends with Shutdown
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestASilentHandshake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, began := dialDoor(t, newDoor(t, nil, nil)), time.Now()
		if _, _ = io.Copy(io.Discard, conn); time.Since(began) != 10*time.Second {
			t.Errorf("it was closed after %v", time.Since(began))
		}
	})
}

func TestLimitsOfAConnection(t *testing.T) {
	for every, calm := range map[time.Duration]bool{500 * time.Millisecond: true, 499 * time.Millisecond: false} {
		synctest.Test(t, func(t *testing.T) {
			conn := dialDoor(t, newDoor(t, nil, nil))
			framer := http2.NewFramer(conn, conn)
			var pinging sync.WaitGroup
			defer pinging.Wait()
			defer conn.Close()
			pinging.Go(func() {
				_, _ = io.WriteString(conn, http2.ClientPreface)
				for err := framer.WriteSettings(); err == nil; err = framer.WritePing(false, [8]byte{}) {
					time.Sleep(every)
				}
			})
			settings := must(framer.ReadFrame()).(*http2.SettingsFrame)
			streams, _ := settings.Value(http2.SettingMaxConcurrentStreams)
			if headers, _ := settings.Value(http2.SettingMaxHeaderListSize); streams != 4096 || headers != 64<<10 {
				t.Errorf("a client may make %d calls at once, with %d bytes of metadata", streams, headers)
			}
			sentAway := false
			for i := 0; i < 20 && !sentAway; i++ {
				_, sentAway = must(framer.ReadFrame()).(*http2.GoAwayFrame)
			}
			if sentAway == calm {
				t.Errorf("a client that pings every %v was sent away: %v", every, sentAway)
			}
		})
	}
}

func TestDeadlinesOfTheAPIRPC(t *testing.T) {
	for path, want := range map[string]time.Duration{"/silent": time.Hour, "/stream": time.Second + time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			s := newDoor(t, nil, func(w http.ResponseWriter, r *http.Request) {
				if time.Sleep(time.Second); r.URL.Path == "/stream" {
					w.(http.Flusher).Flush()
				}
				<-r.Context().Done()
			})
			began, res := time.Now(), postJSON(t, s, "API", `{"method":"GET","path":"`+path+`"}`)
			if res.Code != http.StatusGatewayTimeout || time.Since(began) != want {
				t.Errorf("%s: got %d %s after %v", path, res.Code, res.Body, time.Since(began))
			}
		})
	}
}

func postJSON(t *testing.T, s *door.Server, rpc, body string) *httptest.ResponseRecorder {
	res, req := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/yao.Yao/"+rpc, strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json")
	s.Connect(nil).ServeHTTP(res, req)
	return res
}

func TestLimitOfAConnectMessage(t *testing.T) {
	s := newDoor(t, func(context.Context, *process.Call) (process.Result, error) { return process.Result{}, nil }, nil)
	const request, limit = `{"process":"test.Call"}`, 2 * (1<<10 + 1<<20)
	for size, want := range map[int]int{limit: http.StatusOK, limit + 1: http.StatusTooManyRequests} {
		if res := postJSON(t, s, "Run", request+strings.Repeat(" ", size-len(request))); res.Code != want {
			t.Errorf("%d bytes: got %d %s", size, res.Code, res.Body)
		}
	}
}

func TestAConnectClientThatDoesNotRead(t *testing.T) {
	for failure, want := range map[error]time.Duration{nil: 5 * time.Minute, process.Errorf(process.NotFound, "gone"): 5 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			s := newDoor(t, func(context.Context, *process.Call) (process.Result, error) { return process.Result{}, failure }, nil)
			closed, began := make(chan struct{}), time.Now()
			site := &http.Server{Handler: s.Connect(nil), ConnState: func(_ net.Conn, state http.ConnState) {
				if state == http.StateClosed {
					close(closed)
				}
			}}
			conn, l := servertest.Pipe()
			go site.Serve(l) //nolint:errcheck // ends with Close
			defer site.Close()
			const message = "\x00\x00\x00\x00\x17" + `{"process":"test.Call"}`
			fmt.Fprintf(conn, "POST /yao.Yao/Stream HTTP/1.1\r\nHost: a\r\nContent-Type: application/connect+json\r\nContent-Length: %d\r\n\r\n%s", len(message), message)
			if <-closed; time.Since(began).Truncate(time.Second) != want {
				t.Errorf("after %v, it was closed in %v", failure, time.Since(began))
			}
		})
	}
}
