package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestLimitOfWhatAChatShows(t *testing.T) {
	if most := strings.Repeat("é", 200); shown(most) != most || shown(most+"é") != most+"…" {
		t.Errorf("got %s", shown(most+"é"))
	}
}

func TestLimitOfALoginsAnswer(t *testing.T) {
	for size, fails := range map[int]bool{1 << 20: false, 1<<20 + 1: true} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat(" ", size-2), "{}") }))
		if err := askLogin(t.Context(), http.MethodGet, site.URL, "", "", &struct{}{}); (err != nil) != fails {
			t.Errorf("%d bytes: %v", size, err)
		}
		site.Close()
	}
}
