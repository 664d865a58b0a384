package web_test

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

// These tests put the door alone on an in-memory connection with a fake clock,
// to watch timeouts of minutes go by.

type anyone struct{}

func (anyone) Identify(context.Context, process.Credentials) (*process.Identity, *process.Credentials, error) {
	return &process.Identity{Scopes: must(process.ParseScopes("admin"))}, nil, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// send serves h as test.Call, and writes a request for it that goes on with rest.
// hungUp tells whether the server has closed the connection.
func send(t *testing.T, h process.Handler, query, rest string) (conn net.Conn, hungUp *atomic.Bool) {
	pl := process.NewPipeline(slog.New(slog.DiscardHandler), 1<<20)
	if err := pl.Registry().Add(must(process.New(process.Spec{Name: "test.Call", Streams: true}, h))); err != nil {
		t.Fatal(err)
	}
	conn, l := servertest.Pipe()
	hungUp = new(atomic.Bool)
	srv := &http.Server{Handler: web.New(pl, anyone{}), ConnState: func(_ net.Conn, s http.ConnState) { hungUp.Store(s == http.StateClosed) }}
	go srv.Serve(l) //nolint:errcheck // ends with Close
	t.Cleanup(func() {
		conn.Close()
		srv.Close()
		time.Sleep(time.Second) // net/http lingers before it closes
	})
	must(io.WriteString(conn, "POST /v1/run/test.Call"+query+" HTTP/1.1\r\nHost: test\r\n"+rest))
	return conn, hungUp
}

func receive(conn net.Conn) (int, string) {
	res, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, err.Error()
	}
	defer res.Body.Close()
	return res.StatusCode, string(must(io.ReadAll(res.Body)))
}

const wantEvents = "Accept: text/event-stream\r\n\r\n"

func TestQuietStreamAndLineBreaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := send(t, func(ctx context.Context, c *process.Call) (process.Result, error) {
			err := c.Emit(ctx, []byte("{\r\n\n\"a\":\r\"b\\n\"}"))
			time.Sleep(40 * time.Second)
			return process.Result{JSON: []byte("[1,\n2]\n")}, err
		}, "", wantEvents)
		want := "data: {\"a\":\"b\\n\"}\n\n: keep-alive\n\n: keep-alive\n\nevent: done\ndata: [1,2]\n\n"
		if _, body := receive(conn); body != want {
			t.Errorf("got %q, want %q", body, want)
		}
	})
}

func TestStalledReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent atomic.Int32
		ended := make(chan error, 1)
		_, hungUp := send(t, func(ctx context.Context, _ *process.Call) (process.Result, error) {
			for ; ; sent.Add(1) {
				if err := process.Emit(ctx, 1); err != nil || sent.Load() > 10_000 {
					ended <- err
					return process.Result{}, err
				}
			}
		}, "?timeout=2.5", wantEvents)
		start := time.Now()
		// It gets as far ahead as a few kilobytes of buffer allow.
		if err := <-ended; process.CodeOf(err) != process.DeadlineExceeded || time.Since(start) != 2500*time.Millisecond || sent.Load() > 1000 {
			t.Errorf("the producer ended with %v after %v and %d chunks", err, time.Since(start), sent.Load())
		}
		if time.Sleep(10 * time.Second); !hungUp.Load() {
			t.Error("the connection is still open")
		}
	})
}

func TestLeavingCancels(t *testing.T) {
	for _, rest := range []string{wantEvents, "Content-Length: 2\r\n\r\n[]"} {
		synctest.Test(t, func(t *testing.T) {
			ended := make(chan error, 1)
			conn, _ := send(t, func(ctx context.Context, _ *process.Call) (process.Result, error) {
				<-ctx.Done()
				ended <- context.Cause(ctx)
				return process.Result{}, ctx.Err()
			}, "", rest)
			synctest.Wait()
			conn.Close()
			if err := <-ended; process.CodeOf(err) != process.Canceled {
				t.Errorf("the call ended with %v", err)
			}
		})
	}
}

func TestSlowBody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := send(t, nil, "", "Content-Length: 9\r\n\r\n[1,")
		if code, body := receive(conn); code != http.StatusRequestTimeout || !strings.Contains(body, "5m") {
			t.Errorf("got %d %s", code, body)
		}
	})
}

func TestCallMayOutlastTheBodyTimeout(t *testing.T) {
	for _, rest := range []string{"\r\n", "Content-Length: 2\r\n\r\n[]"} {
		synctest.Test(t, func(t *testing.T) {
			conn, _ := send(t, func(ctx context.Context, c *process.Call) (process.Result, error) {
				time.Sleep(20 * time.Minute)
				return process.Result{JSON: must(process.Marshal(c.Caller.Door + " " + c.Caller.SessionID))}, ctx.Err()
			}, "?timeout=3600", "X-Session-Id: s1\r\n"+rest)
			if code, body := receive(conn); body != `"http s1"` {
				t.Errorf("got %d %s", code, body)
			}
		})
	}
}

func TestAResultThatIsNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, hungUp := send(t, func(context.Context, *process.Call) (process.Result, error) { return process.Result{}, nil }, "", "\r\n")
		time.Sleep(5*time.Minute - time.Second)
		early := hungUp.Load()
		if time.Sleep(2 * time.Second); early || !hungUp.Load() {
			t.Errorf("closed just before 5 minutes: %v; just after: %v", early, hungUp.Load())
		}
	})
}
