package routes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/server"
	"github.com/yaogate/yaogate/internal/servertest"
)

func config(t *testing.T, files map[string]string) *app.Config {
	dir := &servertest.Server{Dir: t.TempDir()}
	dir.Write(t, "scripts/s.ts", script)
	for path, text := range files {
		dir.Write(t, path, text)
	}
	return must(app.LoadConfig(dir.Dir, nil, nil))
}

func TestCheck(t *testing.T) {
	t.Parallel()
	tests := []struct{ entry, severity, cause string }{
		{entry("FETCH /", "Echo", ""), "error", "method must be"},
		{`{"method": "GET"}`, "error", `needs a "process"`},
		{entry("GET /*a/b", "Echo", ""), "error", "must come last"},
		{entry("GET /:", "Echo", ""), "error", "needs a name"},
		{entry("GET /{id}", "Echo", ""), "error", ":name"},
		{entry("GET /../a", "Echo", ""), "error", "cannot hold"},
		{entry("GET /:a/:a", "Echo", ""), "error", "two parameters"},
		{entry("GET /:a", "Echo", "") + "," + entry("ANY /:b/", "Echo", ""), "error", "already served"},
		{entry("GET /", "Echo", `"gaurd": "bearer-jwt"`), "error", "guards nothing"},
		{entry("GET /", "Echo", `"Guards": "bearer-jwt"`), "error", "guards nothing"},
		{entry("GET /", "Echo", `"out": {"guard": "bearer-jwt"}`), "error", "guards nothing"},
		{entry("GET /", "Echo", `"guard": "bearer_jwt"`), "error", "no guard"},
		{entry("GET /", "Echo", `"guard": "-,bearer-jwt"`), "error", "no guard"},
		{entry("GET /", "Echo", `"guard": " "`), "error", "no guard"},
		{entry("GET /", "Echo", `"guard": ["bearer-jwt"]`), "error", "must be a string"},
		{entry("GET /", "Echo", `"out": {"status": 99}`), "error", "200 to 599"},
		{entry("GET /", "Echo", `"out": {"redirect": {"code": 200, "location": "/"}}`), "error", "300 to 308"},
		{entry("GET /", "Echo", `"out": {"headers": {"a b": ""}}`), "error", "header's name"},
		{entry("GET /", "Echo", `"lable": ""`), "warning", `did you mean "label"`},
		{entry("GET /", "Eco", ""), "warning", "did you mean scripts.s.Echo"},
		{entry("GET /", "Echo", `"guard": "scripts.s.Gone"`), "warning", "no process named scripts.s.Gone"},
		{entry("GET /", "_Hidden", ""), "warning", "private"},
		{entry("GET /", "Echo", `"in": ["$params.id"]`), "warning", "passed as it is"},
		{entry("GET /", "Echo", `"in": ["$param.id"]`), "warning", "no parameter id"},
		{entry("GET /", "Echo", `"in": [":query-param"]`), "unsupported", "ORM"},
		{entry("GET /", "models.a.Get", ""), "unsupported", "ORM"},
	}
	files := map[string]string{"apis/good.http.yao": api(`"name": "n", "version": "1", "description": "d", "$schema": "",`, entry("GET /", "Echo", `"label": "l"`))}
	for i, tt := range tests {
		files[fmt.Sprintf("apis/f%d.http.yao", i)] = api("", tt.entry)
	}
	srv := must(server.Inspect(t.Context(), config(t, files)))
	defer srv.Close()
	problems := srv.Problems()
	for i, tt := range tests {
		if !slices.ContainsFunc(problems, func(p app.Problem) bool {
			return p.File == fmt.Sprintf("apis/f%d.http.yao", i) && p.Line == 2 && p.Severity.String() == tt.severity && strings.Contains(p.Message, tt.cause)
		}) {
			t.Errorf("%s: no %s that says %q in %v", tt.entry, tt.severity, tt.cause, problems)
		}
	}
	if slices.ContainsFunc(problems, func(p app.Problem) bool { return p.File == "apis/good.http.yao" }) {
		t.Errorf("a good file has problems: %v", problems)
	}
}

func says(request, text string) string { return entry(request, "First", `"in": ["`+text+`"]`) }

func TestBrokenFilesHoldTheirRoutes(t *testing.T) {
	const jwt = `"guard": "bearer-jwt",`
	srv := start(t, map[string]string{
		"apis/a.http.yao": api(open+`"group": "/",`,
			says("ANY /*rest", "wide"), says("GET /shared/:id", "item"), says("GET /same", "first"), says("GET /stricter", "first")),
		"apis/cut.http.yao":      `{"guard": "bearer-jwt", "paths": [{"pa`,
		"apis/syntax.http.yao":   api(jwt+`"group": "shared"`, says("GET /admin", "")),
		"apis/typo.http.yao":     api(open, entry("GET /a", "Who", `"gaurd": "bearer-jwt"`)),
		"apis/twin.http.json":    api(open, says("GET /json", "json")),
		"apis/twin.http.yao":     api(jwt, says("GET /yao", "")),
		"apis/same.http.yao":     api(open, says("GET /", "second"), says("GET /other", "second")),
		"apis/stricter.http.yao": api(jwt, says("GET /", "second")),
	})
	for _, path := range []string{"cut/x", "shared/admin", "typo/a", "twin/yao", "same/other", "stricter"} {
		check(t, srv, row{request: "GET /api/" + path, status: 412, want: "~did not load"})
	}
	check(t, srv,
		row{request: "GET /api/else", want: "wide"},
		row{request: "POST /api/typo/a", want: "wide"},
		row{request: "GET /api/shared/7", want: "item"},
		row{request: "GET /api/twin/json", want: "json"},
		row{request: "GET /api/same", want: "first"},
		row{request: "GET /api/same/other", headers: bearer(srv.Admin), status: 412, want: "~already served, as GET /api/same in apis/a.http.yao"},
	)
}

func TestReload(t *testing.T) {
	srv := start(t, map[string]string{})
	save := func(name, text string) {
		srv.Write(t, "apis/.new", text)
		if err := os.Rename(filepath.Join(srv.Dir, "apis/.new"), filepath.Join(srv.Dir, "apis", name)); err != nil {
			t.Fatal(err)
		}
	}
	answers := func(path, want string) {
		t.Helper()
		servertest.Eventually(t, path+" answers "+want, func() bool { return strings.Contains(row{request: "GET " + path}.send(t, srv).body, want) })
	}
	save("a.http.yao", api(open, says("GET /", "from a")))
	save("b.http.yao", api(open, says("GET /", "one")))
	answers("/api/b", "one")
	save("b.http.yao", api(open, says("GET /", "two")))
	answers("/api/b", "two")
	for cause, text := range map[string]string{
		"b.http.yao:1:":  `{"paths": }`,
		"already served": api(open+`"group": "a",`, says("GET /", "three")),
	} {
		save("b.http.yao", text)
		servertest.Eventually(t, "the log says "+cause, func() bool { return strings.Contains(srv.Log(), cause) })
		check(t, srv, row{request: "GET /api/b", want: "two"}, row{request: "GET /api/a", want: "from a"})
	}
	if err := os.Remove(filepath.Join(srv.Dir, "apis/b.http.yao")); err != nil {
		t.Fatal(err)
	}
	answers("/api/b", "no route")
}

func TestPublicRoutes(t *testing.T) {
	t.Parallel()
	srv := must(server.Inspect(t.Context(), config(t, map[string]string{"apis/p.http.yao": api("",
		entry("GET /a", "Who", open), entry("GET /b/:id", "Who", `"guard": "cross-origin,cookie-trace"`),
		entry("ANY /c", "Who", `"guard": "bearer-jwt"`), entry("GET /d", "Who", ""),
	)})))
	defer srv.Close()
	want := []string{"GET /api/p/a (open to anyone)", "GET /api/p/b/:id (open to anyone)", "ANY /api/p/c (guard: bearer-jwt)"}
	got := srv.PublicRoutes()
	if !slices.Contains(got, "GET /healthz") || !slices.Equal(slices.DeleteFunc(got, func(s string) bool { return !strings.Contains(s, "/api/") }), want) {
		t.Errorf("got %q", srv.PublicRoutes())
	}
}
