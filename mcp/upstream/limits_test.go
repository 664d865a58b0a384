package upstream

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/mcp"
	"github.com/yaogate/yaogate/mcp/config"
	"github.com/yaogate/yaogate/process"
)

// A remote is a server in memory. It gives each request's result, or "" to stay silent.
type remote func(m *message) string

func (f remote) RoundTrip(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(r.Body)
	m, w := parseMessage(body), httptest.NewRecorder()
	result := f(m)
	if result == "" {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	_, _ = w.Write(encode(m.id, "", "result", json.RawMessage(result)))
	return w.Result(), nil
}

// greeting has f speak the newer era.
func greeting(f remote) remote {
	return func(m *message) string {
		if m.method == discover {
			return `{"supportedVersions":["2026-07-28"]}`
		}
		return f(m)
	}
}

func serverOf(t *testing.T, f remote) *server {
	m := New(Config{Log: slog.New(slog.DiscardHandler), MaxBytes: 1 << 20, Serving: true, Changed: func() {}})
	m.client.Transport = f
	t.Cleanup(func() { _ = m.Close() })
	return m.newServer("m", config.Upstream{Transport: config.HTTP, URL: "http://127.0.0.1/"})
}

func connTo(t *testing.T, f remote) *conn {
	c, err := serverOf(t, greeting(f)).connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// times gives again to n requests, with a count in place of #, and then an empty result.
func times(n int, again string) remote {
	return func(*message) string {
		if n--; n < 0 {
			return "{}"
		}
		return strings.Replace(again, "#", fmt.Sprint(n), 1)
	}
}

func TestCountsAndSizesAreLimited(t *testing.T) {
	t.Parallel()
	unless := func(ok bool) error { return map[bool]error{false: errors.New("refused")}[ok] }
	subscribe := func(c *conn, uri string) error {
		_, err := c.server.subscribe(c.life, c, []byte(`{"uri":"`+uri+`"}`))
		return err
	}
	for name, tt := range map[string]struct {
		limit int
		try   func(t *testing.T, n int) error
	}{
		"tools": {20_000, func(t *testing.T, n int) error {
			c := connTo(t, times(1, `{"tools":[{}`+strings.Repeat(",{}", n-1)+`]}`))
			return c.server.refresh(t.Context(), c)
		}},
		"pages": {10_000, func(t *testing.T, n int) error {
			_, err := connTo(t, times(n-1, `{"nextCursor":"#"}`)).all(t.Context(), listTools, "tools")
			return err
		}},
		"pages of a quarter of a message": {3, func(t *testing.T, n int) error {
			_, err := connTo(t, times(n, `{"nextCursor":"#`+strings.Repeat("x", 1<<18)+`"}`)).all(t.Context(), listTools, "tools")
			return err
		}},
		"rounds": {32, func(t *testing.T, n int) error {
			_, err := connTo(t, times(n, `{"resultType":"input_required"}`)).call(t.Context(), callTool, nil, nil)
			return err
		}},
		"bytes of a name": {256, func(t *testing.T, n int) error {
			own := strings.Repeat("x", n)
			return unless(serverOf(t, nil).choose([]json.RawMessage{[]byte(`{"name":"` + own + `"}`)}, false)[0].name == own)
		}},
		"calls in flight": {4096, func(t *testing.T, n int) (err error) {
			for c := connTo(t, nil); n > 0; n-- {
				err = c.register(&request{})
			}
			return err
		}},
		"messages that wait for a client": {256, func(t *testing.T, n int) error {
			r := &request{peer: struct{ mcp.Peer }{}}
			err := connTo(t, nil).register(r)
			for ; n > 0 && err == nil; n-- {
				err = unless(r.deliver(&message{}, false))
			}
			return err
		}},
		"requests of the server": {1024, func(t *testing.T, n int) error {
			var taken atomic.Int32
			c := connTo(t, func(*message) string { taken.Add(1); return "" })
			for range n {
				c.dispatch(&message{id: []byte("1"), method: "ping"}, nil)
			}
			synctest.Wait()
			return unless(int(taken.Load()) == n)
		}},
		"subscriptions": {10_000, func(t *testing.T, n int) (err error) {
			for c := connTo(t, nil); n > 0; n-- {
				err = subscribe(c, fmt.Sprint(n))
			}
			return err
		}},
		"bytes of a URI": {16 << 10, func(t *testing.T, n int) error { return subscribe(connTo(t, nil), strings.Repeat("x", n)) }},
		"bytes of a logged line": {16 << 10, func(t *testing.T, n int) error {
			return unless(serverOf(t, nil).logLine("", []byte(strings.Repeat("x", n))) != leftOut)
		}},
		"lines logged in a second": {1100, func(t *testing.T, n int) error {
			var log strings.Builder
			s := serverOf(t, nil)
			s.log = slog.New(slog.NewTextHandler(&log, nil))
			for i := range n {
				if s.logLine("", []byte("x")); i == 999 {
					time.Sleep(time.Second)
				}
			}
			return unless(strings.Count(log.String(), "\n") == n)
		}},
		"redirects": {5, func(_ *testing.T, n int) error {
			r := httptest.NewRequest(http.MethodPost, "/", nil)
			return newClient().CheckRedirect(r, slices.Repeat([]*http.Request{r}, n))
		}},
		"seconds in which a call that was given up may still ask": {59, func(t *testing.T, n int) error {
			c := connTo(t, nil)
			c.noteAbandoned("another")
			time.Sleep(time.Duration(n) * time.Second)
			return cmp.Or(c.register(&request{call: &process.Call{Caller: process.AppCaller("", "")}}), unless(c.callerOf(nil) == nil))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if at, past := tt.try(t, tt.limit), tt.try(t, tt.limit+1); at != nil || past == nil {
					t.Errorf("%v at the limit, and %v past it", at, past)
				}
			})
		})
	}
}

func TestSessionsAreLimitedAlsoAfterABurst(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := serverOf(t, func(m *message) string { time.Sleep(time.Second); return greeting(nil)(m) })
		use := func(subject int) {
			if _, err := s.sessionOf(t.Context(), fmt.Sprint(subject)); err != nil {
				t.Error(err)
			}
		}
		use(0)
		time.Sleep(time.Second)
		idle := s.sessions["0"].conn
		for i := range 300 {
			go use(1 + i)
		}
		time.Sleep(2 * time.Second)
		if use(301); len(s.sessions) != 256 || idle.life.Err() == nil {
			t.Errorf("%d sessions, and the least recently used ended with %v", len(s.sessions), idle.life.Err())
		}
	})
}

func TestWaitsForASilentServer(t *testing.T) {
	t.Parallel()
	for want, wait := range map[time.Duration]func(*server){
		5 * time.Second:  func(s *server) { s.await(s.life, false) },
		10 * time.Second: func(s *server) { _, _ = s.connection(s.life, nil) },
		20 * time.Second: func(s *server) { s.Serving = false; s.await(s.life, false) },
		45 * time.Second: func(s *server) { s.await(s.life, true) },
		2 * time.Minute:  func(s *server) { s.start(); <-s.tried },
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			if wait(serverOf(t, func(*message) string { return "" })); time.Since(began) != want {
				t.Errorf("waited %v, want %v", time.Since(began), want)
			}
		})
	}
}

func TestHowOftenAServerIsAsked(t *testing.T) {
	t.Parallel()
	for method, want := range map[string]string{initialize: "[0s 250ms 500ms 1s 2s 4s 8s 16s 30s 30s ", listTools: "[0s 5m0s]"} {
		synctest.Test(t, func(t *testing.T) {
			gaps, last := []time.Duration{}, time.Now()
			f := remote(func(m *message) string {
				if m.method == method {
					gaps, last = append(gaps, time.Since(last)), time.Now()
				}
				return "{}" // as a handshake, it fails
			})
			if method == listTools {
				f = greeting(f)
			}
			s := serverOf(t, f)
			s.start()
			time.Sleep(6 * time.Minute)
			if synctest.Wait(); !strings.HasPrefix(fmt.Sprint(gaps), want) {
				t.Errorf("%s came after %v, want %s", method, gaps, want)
			}
		})
	}
}
