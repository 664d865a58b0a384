package interop

import (
	"context"
	"encoding/json"
	"io/fs"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yaogate/yaogate/internal/servertest"
)

// The official suite judges the app in conformance/app.
func TestConformance(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		suite     string
		args      []string
		scenarios int
	}{
		{"conformance", nil, 30},
		// 37 are required, and 3 more are run but not scored.
		{"conformance-next", []string{"--requirements", "2026-07-28"}, 40},
	} {
		t.Run(tt.suite, func(t *testing.T) {
			const hint = "run `make npm-packages .tools/bin/node22`, and put .tools/bin on PATH"
			node := servertest.Need(t, "node22", hint)
			suite := needPath(t, filepath.Join("conformance", "node_modules", tt.suite), hint)
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
			defer cancel()
			for attempt := 1; ; attempt++ {
				results := t.TempDir()
				args := append([]string{filepath.Join(suite, "dist", "index.js"), "server", "--url", serveFixtures(t), "--output-dir", results}, tt.args...)
				out, err := exec.CommandContext(ctx, node, args...).CombinedOutput()
				ran, faults := judge(results)
				// One scenario allows half a second for an answer, which a loaded machine can miss.
				if len(faults) > 0 && attempt < 5 && !slices.ContainsFunc(faults, func(f string) bool { return !strings.Contains(f, "server-stateless") }) {
					t.Logf("trying again after %q", faults)
					continue
				}
				if err != nil || ran != tt.scenarios || len(faults) > 0 {
					t.Errorf("%d of %d scenarios ran: %v\n%s\n%s", ran, tt.scenarios, err, strings.Join(faults, "\n"), out[max(0, len(out)-2000):])
				}
				return
			}
		})
	}
}

// serveFixtures returns the app's URL behind a proxy that only adds a token, since the suite sends none.
func serveFixtures(t *testing.T) string {
	t.Helper()
	app, files := os.DirFS("conformance/app"), map[string]string{}
	err := fs.WalkDir(app, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(app, path)
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	srv := servertest.Start(t, servertest.Config{Files: files})
	token := srv.Token(t, "grpc:mcp")
	gateway, err := url.Parse(srv.HTTPURL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = gateway.Scheme, gateway.Host
		r.Out.Header.Set("Authorization", "Bearer "+token)
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL + "/mcp/suite"
}

// judge counts the scenarios that need no extension. A warning or a skip is a fault too.
func judge(results string) (scenarios int, faults []string) {
	files, _ := filepath.Glob(filepath.Join(results, "*", "checks.json"))
	for _, file := range files {
		scenario := filepath.Base(filepath.Dir(file))
		if strings.HasPrefix(scenario, "server-tasks-") {
			continue
		}
		scenarios++
		var checks []struct{ ID, Status, ErrorMessage string }
		if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &checks) != nil || len(checks) == 0 {
			faults = append(faults, scenario+" has no checks")
		}
		for _, c := range checks {
			if c.Status != "SUCCESS" && c.Status != "INFO" {
				faults = append(faults, strings.Join([]string{scenario, c.ID, c.Status, c.ErrorMessage}, ": "))
			}
		}
	}
	return scenarios, faults
}
