package oidc

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

// A stub answers /large with one byte too many, and any other path never.
type stub struct{ asked int }

func (s *stub) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.asked++; r.URL.Path == "/large" {
		return &http.Response{Body: io.NopCloser(bytes.NewReader(make([]byte, 1<<20+1)))}, nil
	}
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestLimitsOfAskingTheIssuer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log, far := slog.New(slog.DiscardHandler), &stub{}
		s := &sparing{next: far, log: log}
		get := func(path string) int {
			res, err := s.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
			if err != nil {
				return -1
			}
			defer res.Body.Close()
			body, _ := io.ReadAll(res.Body)
			return len(body)
		}
		if began := time.Now(); get("/silent") != -1 || time.Since(began) != 10*time.Second {
			t.Errorf("a silent issuer was waited for %v", time.Since(began))
		}
		for _, step := range []struct {
			wait  time.Duration
			asked int
		}{{0, 2}, {2 * time.Second, 2}, {1, 3}} {
			time.Sleep(step.wait)
			if n := get("/large"); n != 1<<20 || far.asked != step.asked {
				t.Errorf("after a further %v: read %d bytes, and asked %d times", step.wait, n, far.asked)
			}
		}

		i := New(nil, nil, log)
		first := i.issuerAt("a")
		time.Sleep(15 * time.Minute)
		kept := i.issuerAt("a") == first
		if time.Sleep(time.Nanosecond); !kept || i.issuerAt("a") == first {
			t.Error("the keys are not kept for just 15 minutes")
		}
	})
}
