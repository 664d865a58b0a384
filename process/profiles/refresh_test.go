package profiles

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/process"
)

type silence struct{}

func (silence) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, r.Context().Err()
}

func TestASilentEndpointIsGivenUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		m, start := &Profiles{cfg: Config{Transport: func(process.Caller) http.RoundTripper { return silence{} }}}, time.Now()
		_, err := m.request(t.Context(), &profile{definition: definition{OAuth: &oauth{TokenURL: "http://a.test"}}}, "secret", "")
		if got := describe(err); got != "did not answer in 15s" || time.Since(start) != 15*time.Second {
			t.Errorf("it %s, after %v", got, time.Since(start))
		}
	})
}
