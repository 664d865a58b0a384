package link

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/process"
)

// pair returns a caller's end, whose calls serve answers, and a way to cut it.
func pair(t *testing.T, serve func(*Served)) (*Link, func() error) {
	a, b := net.Pipe()
	caller, callee := New(a, 1<<20), New(b, 1<<20)
	go caller.Run(func(Frame) {})                                                     //nolint:errcheck // it ends with the pipe
	go callee.Run(func(f Frame) { go serve(callee.Accept(context.Background(), f)) }) //nolint:errcheck // likewise
	t.Cleanup(func() { a.Close() })
	return caller, b.Close
}

func TestAStalledStreamHoldsUpOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent atomic.Int64
		l, _ := pair(t, func(s *Served) {
			for s.Flags&Stream != 0 && sent.Load() < 5000 && s.Emit([]byte("1")) == nil {
				sent.Add(1)
			}
			s.Finish(process.Result{JSON: s.Body}, nil)
		})
		resume, done := make(chan struct{}), make(chan int)
		go func() {
			n := 0
			_, _ = l.Call(t.Context(), Frame{}, Options{Sink: func([]byte) error { <-resume; n++; return nil }})
			done <- n
		}()
		synctest.Wait()
		if sent.Load() != window/minCost {
			t.Errorf("%d chunks were sent to a stalled reader", sent.Load())
		}
		if res, err := l.Call(t.Context(), Frame{Body: []byte("2")}, Options{}); string(res.JSON) != "2" {
			t.Errorf("another call: %s, %v", res.JSON, err)
		}
		close(resume)
		if n := <-done; n != 5000 {
			t.Errorf("%d chunks arrived", n)
		}
	})
}

func TestCancellation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, cut := pair(t, func(s *Served) {
			if <-s.Ctx.Done(); s.Name == "obedient" {
				s.Finish(process.Result{}, s.Ctx.Err())
			}
		})
		for name, want := range map[string]bool{"obedient": false, "deaf": true} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			var stuck atomic.Bool
			_, err := l.Call(ctx, Frame{Name: name}, Options{Owner: 1, Stuck: func() { stuck.Store(true) }})
			cancel()
			if time.Sleep(2 * grace); !errors.Is(err, context.DeadlineExceeded) || stuck.Load() != want {
				t.Errorf("%s: %v, stuck %v", name, err, stuck.Load())
			}
		}
		time.AfterFunc(time.Second, func() { _ = cut() })
		if _, err := l.Call(t.Context(), Frame{}, Options{}); !errors.Is(err, ErrDown) {
			t.Errorf("after the cut: %v", err)
		}
	})
}

func FuzzReadFrame(f *testing.F) {
	f.Add((&Frame{Kind: Call, Flags: Stream, Arg: 1, ID: 2, Ref: 3, Name: "a.B", Body: []byte("[]")}).appendTo(nil))
	f.Fuzz(func(t *testing.T, raw []byte) {
		frame, err := readFrame(bufio.NewReader(bytes.NewReader(raw)), 1<<10)
		if err == nil && len(frame.Name) <= process.MaxNameBytes && !bytes.HasPrefix(raw, frame.appendTo(nil)) {
			t.Errorf("%x was read as %+v", raw, frame)
		}
	})
}

func TestABriefCallStillEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hooked atomic.Int32
		l, _ := pair(t, func(s *Served) { s.OnCancel(func() { hooked.Add(1) }) })
		for range 3 {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			began := time.Now()
			if _, err := l.Call(ctx, Frame{}, Options{Brief: true}); !errors.Is(err, context.Canceled) || time.Since(began) > 2*round {
				t.Errorf("got %v after %v", err, time.Since(began))
			}
		}
		if synctest.Wait(); hooked.Load() != 3 {
			t.Errorf("the other end heard of %d cancellations", hooked.Load())
		}
	})
}

func TestRapidChunksArriveThoughNothingFollows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := pair(t, func(s *Served) {
			for range 3 {
				_ = s.Emit([]byte("1"))
				synctest.Wait()
			}
		})
		ctx, cancel := context.WithTimeout(t.Context(), 2*linger)
		defer cancel()
		n := 0
		if _, _ = l.Call(ctx, Frame{}, Options{Sink: func([]byte) error { n++; return nil }}); n != 3 {
			t.Errorf("%d chunks arrived", n)
		}
	})
}
