// Package web is the plain HTTP door, and what other HTTP doors share with it:
// authentication and the form of an error.
package web

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/yaogate/yaogate/internal/entry"
	"github.com/yaogate/yaogate/process"
)

// transferTimeout bounds the upload of a body and the download of a result.
const transferTimeout = 5 * time.Minute

// New returns a router for /v1/run/{process}, /metrics and /healthz. Other doors add
// their routes to it.
func New(pl *process.Pipeline, id process.Identifier) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("POST /v1/run/{process...}", orCookie(id, runner{pl}.serve))
	mux.Handle("/v1/run/{process...}", OnlyAllow("POST"))
	mux.Handle("GET /metrics", Authenticate(id, "http", runner{pl}.metrics))
	mux.Handle("/metrics", OnlyAllow("GET, HEAD"))
	Probe(mux, "/healthz", func(context.Context) error { return nil })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		BoundUpload(w, r)
		WriteError(w, process.Errorf(process.NotFound,
			"no route for %s %.200q: the routes are POST /v1/run/{process}, /mcp, /v1/chat/completions, /v1/messages and /api/…; the console is at /console", r.Method, r.URL.Path))
	})
	return mux
}

// OnlyAllow answers 405, naming the methods that would do.
func OnlyAllow(methods string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		BoundUpload(w, r)
		w.Header().Set("Allow", methods)
		WriteError(w, process.StatusError(http.StatusMethodNotAllowed, r.Method+" is not allowed here: use "+methods))
	}
}

// Authenticate hands next the requests that carry a valid token, and refuses the
// others without reading their body.
func Authenticate(id process.Identifier, door string, next func(http.ResponseWriter, *http.Request, process.Caller)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		BoundUpload(w, r)
		caller, err := Identify(w, r, id, door)
		if err != nil {
			WriteError(w, err)
			return
		}
		next(w, r, caller)
	})
}

// Identify returns whose token r carries. After a refresh, w has the new pair.
func Identify(w http.ResponseWriter, r *http.Request, id process.Identifier, door string) (process.Caller, error) {
	return entry.Identify(r.Context(), id, door, headers{r.Header, w.Header()})
}

type headers struct{ request, response http.Header }

func (h headers) Get(name string) string { return h.request.Get(name) }

func (h headers) Send(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		h.response.Set(pairs[i], pairs[i+1])
	}
	h.response.Set("Cache-Control", "no-store")
}

// BoundUpload is for every route, as net/http waits even for a body that nobody
// reads. It lifts the deadline itself at the body's end; on a request with no
// body, one would cancel the call.
func BoundUpload(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferTimeout))
	}
}

// boundDownload gives the client d to take the rest of the response. It also
// reaches a write that is blocked already.
func boundDownload(w http.ResponseWriter, d time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(d))
}

// SetRetryAfter passes on how long e says to wait, in whole seconds.
func SetRetryAfter(w http.ResponseWriter, e *process.Error) {
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", RetryAfter(e))
	}
}

// RetryAfter is the value of that header.
func RetryAfter(e *process.Error) string {
	return strconv.Itoa(int((e.RetryAfter + time.Second - 1) / time.Second))
}

// WriteError answers with err's status and {"code":404,"message":"..."}.
func WriteError(w http.ResponseWriter, err error) {
	e := process.AsError(err)
	SetRetryAfter(w, e)
	if e.Status == http.StatusUnauthorized && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", `Bearer realm="yaogate"`)
	}
	writeJSON(w, e.Status, errorJSON(e))
}

func errorJSON(e *process.Error) json.RawMessage {
	data, _ := process.Marshal(struct { // a number and a string always encode
		Code    int    `json:"code"`
		Message string `json:"message"`
	}{e.Status, e.Message})
	return data
}

func writeJSON(w http.ResponseWriter, status int, data json.RawMessage) {
	w.Header().Set("Content-Type", "application/json")
	Write(w, status, data)
}

// Write sends a whole response, of the type that w's header gives.
func Write(w http.ResponseWriter, status int, data []byte) {
	boundDownload(w, transferTimeout)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(data) // nobody is left to tell
}
