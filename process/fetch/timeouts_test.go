package fetch_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/fetch"
)

// A silence is a network on which nothing ever answers.
type silence struct{}

func (s silence) Transport(process.Caller) http.RoundTripper { return s }

func (silence) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestACallEndsAtItsLimit(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		registry, pipeline := process.NewRegistry(), process.NewPipeline(slog.New(slog.DiscardHandler), process.DefaultMaxBytes)
		if err := fetch.Register(registry, silence{}, nil, "test"); err != nil {
			t.Fatal(err)
		}
		pipeline.Swap(registry)
		for _, tt := range []struct {
			name, args string
			limit      time.Duration
		}{
			{"http.Fetch", `{"url":"http://a.test"}`, 10 * time.Minute},
			{"http.Get", `["http://a.test"]`, 10 * time.Minute},
			{"http.Stream", `["GET","http://a.test"]`, time.Hour},
		} {
			start := time.Now()
			_, err := pipeline.Call(t.Context(), process.Request{
				Caller: process.AppCaller("app", "test"), Name: tt.name, Args: []byte(tt.args), Sink: func(context.Context, json.RawMessage) error { return nil },
			})
			if process.CodeOf(err) != process.DeadlineExceeded || time.Since(start) != tt.limit {
				t.Errorf("%s: got %v after %v, want the deadline after %v", tt.name, err, time.Since(start), tt.limit)
			}
		}
	})
}
