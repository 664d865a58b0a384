package profiles_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// A provider is a token endpoint whose refresh tokens work once.
type provider struct {
	*httptest.Server
	mu               sync.Mutex
	requests, issued int
	// before may answer instead.
	before func(http.ResponseWriter, *http.Request) bool
}

func newProvider(t *testing.T) *provider {
	p := &provider{}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *provider) intercept(before func(http.ResponseWriter, *http.Request) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.before = before
}

func (p *provider) count() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	p.requests++
	before := p.before
	p.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if before != nil && before(w, r) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	_, secret, _ := r.BasicAuth()
	switch grant := r.FormValue("grant_type"); {
	case grant == "client_credentials" && secret+r.FormValue("client_secret") == "client-secret-value":
		p.issued++
		fmt.Fprintf(w, `{"access_token":"access-%d%s","expires_in":3600}`, p.issued, r.FormValue("scope")+r.FormValue("audience"))
	case grant == "refresh_token" && r.FormValue("refresh_token") == fmt.Sprint("refresh-", p.issued):
		p.issued++
		fmt.Fprintf(w, `{"access_token":"access-%d","refresh_token":"refresh-%[1]d","expires_in":3600}`, p.issued)
	default:
		http.Error(w, `{"error":"invalid_grant"}`, http.StatusBadRequest)
	}
}
