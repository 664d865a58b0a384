package oidc

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

const (
	askEvery         = 2 * time.Second
	fetchTimeout     = 10 * time.Second
	maxDocumentBytes = 1 << 20
)

// sparing repeats its last answer for a while. Every bad signature makes the
// library fetch the keys again, and strangers must not set that pace.
type sparing struct {
	next http.RoundTripper
	log  *slog.Logger

	mu   sync.Mutex
	url  string
	at   time.Time
	head http.Response
	body []byte
	err  error
}

func (s *sparing) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if url := r.URL.String(); url != s.url || time.Since(s.at) > askEvery {
		s.err = s.fetch(r)
		s.url, s.at = url, time.Now()
		if s.err != nil || s.head.StatusCode >= http.StatusBadRequest {
			s.log.Warn("the OIDC issuer did not answer well", "url", url, "status", s.head.StatusCode, "error", s.err)
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	res := s.head
	res.Body = io.NopCloser(bytes.NewReader(s.body))
	return &res, nil
}

func (s *sparing) fetch(r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), fetchTimeout)
	defer cancel()
	s.head = http.Response{}
	res, err := s.next.RoundTrip(r.WithContext(ctx))
	if err != nil {
		return err
	}
	defer res.Body.Close()
	s.head = *res
	s.body, err = io.ReadAll(io.LimitReader(res.Body, maxDocumentBytes))
	return err
}
