package routes_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/routes"
	"github.com/yaogate/yaogate/internal/servertest"
	"github.com/yaogate/yaogate/process"
)

func TestLimitsOfRequests(t *testing.T) {
	srv := start(t, map[string]string{
		"scripts/g.js": `function Shown(path, params, query, body, headers, raw) { return raw !== null }`,
		"apis/l.http.yao": api(open,
			entry("POST /form", "First", `"in": ["$form.a"]`),
			entry("POST /guarded", "First", `"in": ["in"], "guard": "scripts.g.Shown"`)),
	})
	const encoded, parted = "Content-Type: application/x-www-form-urlencoded", "Content-Type: multipart/form-data; boundary=b"
	fields := func(n int) string { return "a=1" + strings.Repeat("&a=1", n-1) }
	parts := func(n int) string {
		return strings.Repeat("--b\r\nContent-Disposition: form-data; name=a\r\n\r\n1\r\n", n) + "--b--"
	}
	check(t, srv,
		row{name: "10,000 fields", request: "POST /api/l/form", headers: encoded, body: fields(10_000), want: "1"},
		row{name: "10,001 fields", request: "POST /api/l/form", headers: encoded, body: fields(10_001), status: 400, want: "~too many fields"},
		row{name: "1,000 parts", request: "POST /api/l/form", headers: parted, body: parts(1000), want: "1"},
		row{name: "1,001 parts", request: "POST /api/l/form", headers: parted, body: parts(1001), status: 400, want: "~too many fields"},
		row{name: "shown to a guard", request: "POST /api/l/guarded", headers: parted, body: strings.Repeat("a", 1<<20), want: "in"},
		row{name: "not shown", request: "POST /api/l/guarded", headers: parted, body: strings.Repeat("a", 1<<20+1), status: 403, want: "~Not Authorized"},
		row{name: "too large twice", request: "POST /api/l/guarded", body: strings.Repeat("a", 2<<20), status: 429, want: "~"},
	)
}

func TestDeadlinesOfRoutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log, dir, mux := slog.New(slog.DiscardHandler), t.TempDir(), http.NewServeMux()
		pl := process.NewPipeline(log, 1<<10)
		pl.Registry().Replace(must(process.New(process.Spec{Name: "a.Wait"}, func(ctx context.Context, _ *process.Call) (process.Result, error) {
			<-ctx.Done()
			return process.Result{}, ctx.Err()
		})))
		(&servertest.Server{Dir: dir}).Write(t, "apis/d.http.yao", api(open,
			entry("GET /plain", "a.Wait", ""), entry("GET /guard", "a.Wait", `"guard": "a.Wait"`),
			entry("GET /events", "a.Wait", `"out": {"type": "text/event-stream"}`)))
		router, load := routes.New(routes.Config{Pipeline: pl, Log: log}), &app.Load{Dir: dir, Manifest: &app.Manifest{}, Registry: pl.Registry()}
		router.Mount(mux)
		router.Load(t.Context(), load)
		load.Swapped[0]()
		for path, want := range map[string]time.Duration{"plain": 30 * time.Second, "guard": 30 * time.Second, "events": 10 * time.Minute} {
			began := time.Now()
			mux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/d/"+path, nil))
			if took := time.Since(began); took != want {
				t.Errorf("%s ended after %v, want %v", path, took, want)
			}
		}
	})
}
