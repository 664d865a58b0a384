// Package console serves the console's files, and signs a browser in. Everything
// else that the pages do is a call to /v1/run.
package console

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"time"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

//go:embed static
var files embed.FS

// policy admits nothing from elsewhere and nothing inline, and has the browser
// refuse every way of turning a string into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; " +
	"frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Mount adds the console's routes to mux.
func Mount(mux *http.ServeMux, links *Links) {
	mux.Handle("GET /{$}", http.RedirectHandler("/console/", http.StatusFound))
	mux.HandleFunc("GET /console/", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "index.html") })
	mux.HandleFunc("GET /console/static/{file...}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, r.PathValue("file")) })
	mux.HandleFunc("POST /console/sign-in", links.signIn)
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	web.BoundUpload(w, r)
	data, err := files.ReadFile("static/" + name)
	if err != nil {
		web.WriteError(w, process.Errorf(process.NotFound, "the console has no file %.200q: open /console", name))
		return
	}
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-cache")
	h.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
