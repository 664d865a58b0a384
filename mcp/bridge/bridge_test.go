package bridge

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A mute gateway never answers, or is away.
type mute struct{ away bool }

func (g mute) Do(ctx context.Context, _ string, _ http.Header, _ []byte) (*http.Response, error) {
	if g.away {
		return nil, ErrAway
	}
	<-ctx.Done()
	return nil, ctx.Err()
}

func (mute) Missed(time.Duration) error { return nil }

func TestLimits(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		gateway  mute
		requests int
		// The input stays open for open, and the bridge then goes on for linger.
		open, linger time.Duration
		failure      string
	}{
		{mute{}, 1024, 0, 10 * time.Second, ""},
		{mute{}, 1025, 0, 10 * time.Second, "1024 requests are in flight"},
		{mute{away: true}, 1, 20 * time.Second, 10 * time.Second, ""},
		{mute{away: true}, 1, 31 * time.Second, 0, "cannot reach the gateway"},
	} {
		synctest.Test(t, func(t *testing.T) {
			in, client := io.Pipe()
			go func() {
				defer client.Close()
				for id := range tt.requests {
					fmt.Fprintf(client, `{"id":%d,"method":"ping"}`+"\n", id)
				}
				time.Sleep(tt.open)
			}()
			var out strings.Builder
			began := time.Now()
			err := Run(t.Context(), in, &out, tt.gateway, slog.New(slog.DiscardHandler))
			got, linger := out.String(), time.Since(began)-tt.open
			if err != nil || linger != tt.linger || strings.Count(got, "\n") != min(1, len(tt.failure)) || !strings.Contains(got, tt.failure) {
				t.Errorf("%+v: after %v, got %q, %v", tt, linger, got, err)
			}
		})
	}
}
