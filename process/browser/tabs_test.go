package browser_test

import "testing"

func TestNavigate(t *testing.T) {
	url := site(t, map[string]any{"/": "<title>Home</title>"})
	if out := newSession(t, nil).visit(url); out.get("title") != "Home" || out.get("status_code") != "200" {
		t.Error(out)
	}
}
