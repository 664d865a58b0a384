package routes_test

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/internal/servertest"
)

// A row is a request, and what its response must be.
type row struct {
	name    string
	request string // the method and the path
	headers string // lines of "Name: value"
	body    string
	status  int // 200 if 0
	// want is the whole body, or after a ~ a part of it.
	want string
	// wantHeaders are lines like headers. Several values are joined with |.
	wantHeaders string
}

const asJSON = "Content-Type: application/json"

func bearer(token string) string { return "Authorization: Bearer " + token }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func eachHeader(lines string, fn func(name, value string)) {
	for line := range strings.Lines(lines) {
		name, value, _ := strings.Cut(line, ":")
		fn(name, strings.TrimSpace(value))
	}
}

type response struct {
	status int
	header http.Header
	body   string
}

func (r row) send(t *testing.T, srv *servertest.Server) response {
	t.Helper()
	method, path, _ := strings.Cut(r.request, " ")
	req := must(http.NewRequestWithContext(t.Context(), method, srv.HTTPURL+path, strings.NewReader(r.body)))
	eachHeader(r.headers, req.Header.Add)
	req.Close = true
	res, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	return response{res.StatusCode, res.Header, string(must(io.ReadAll(res.Body)))}
}

func check(t *testing.T, srv *servertest.Server, rows ...row) {
	t.Helper()
	for _, r := range rows {
		res, name := r.send(t, srv), cmp.Or(r.name, r.request)
		part, partial := strings.CutPrefix(r.want, "~")
		if res.status != cmp.Or(r.status, 200) || res.body != r.want && (!partial || !strings.Contains(res.body, part)) {
			t.Errorf("%s: got %d %.500q, want %d %.500q", name, res.status, res.body, cmp.Or(r.status, 200), r.want)
		}
		eachHeader(r.wantHeaders, func(header, want string) {
			if got := strings.Join(res.header.Values(header), "|"); got != want {
				t.Errorf("%s: %s is %q, want %q", name, header, got, want)
			}
		})
	}
}

const script = `
export function Echo(...args) { return args }
export function First(value) { return value }
export function Value({ value }) { return value }
export function Bytes() { return new Uint8Array([0, 255, 10]) }
export function File() { return { data: "AP8K", mime: "image/png" } }
export function Taken() { throw new Exception("taken", 409) }
export function Crash() { throw new Error("boom") }
export function Nested(name) { return Process(name) }
export function Who() { const { subject, token_id } = Process("system.Info"); return [subject, token_id !== ""] }
export function _Hidden() { return "hidden" }
`

// api returns a route file with the given keys before its paths.
func api(keys string, paths ...string) string {
	return `{` + keys + ` "paths": [` + "\n" + strings.Join(paths, ",\n") + `]}`
}

// entry returns a route. A process with no dot is a function of the script above.
func entry(request, process, keys string) string {
	method, path, _ := strings.Cut(request, " ")
	if !strings.Contains(process, ".") {
		process = "scripts.s." + process
	}
	return `{"method": "` + method + `", "path": "` + path + `", "process": "` + process + `", ` + keys + `}`
}

const open = `"guard": "-",`

func start(t *testing.T, files map[string]string, env ...string) *servertest.Server {
	t.Parallel()
	files["scripts/s.ts"] = script
	return servertest.Start(t, servertest.Config{Files: files, Env: env, Settings: map[string]string{"max-message": "4MiB"}})
}
