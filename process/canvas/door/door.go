// Package door serves canvases to whoever has a signed URL. The page's scripts and
// styles are among the console's files.
package door

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"mime"
	"net/http"
	"path"
	"regexp"
	"slices"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/process/canvas"
)

const (
	maxViewers = 1000

	// pagePolicy's frame-src also keeps a bundle from navigating its own frame away.
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src %s; " +
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
	// bundlePolicy gives a bundle an origin of its own, and lets it load only its own files.
	bundlePolicy = "sandbox allow-scripts allow-forms; default-src %[1]s data: blob: 'unsafe-inline' 'unsafe-eval'; " +
		"frame-src 'none'; object-src 'none'; worker-src 'none'; base-uri 'none'; form-action 'none'"
)

var (
	//go:embed page.html
	pageHTML string
	page     = template.Must(template.New("").Parse(pageHTML))
	//go:embed bridge.html
	bridge []byte

	plainHost = regexp.MustCompile(`^[\w.-]+(:\d+)?$`)
)

type door struct {
	canvases *canvas.Manager
	viewers  chan struct{}
}

// Mount adds the routes under /canvas/ to mux.
func Mount(mux *http.ServeMux, m *canvas.Manager) {
	d := door{m, make(chan struct{}, maxViewers)}
	mux.HandleFunc("GET /canvas/view/{ticket}", d.page)
	mux.Handle("GET /canvas/view/{ticket}/updates", d.signed(canvas.View, d.updates))
	mux.Handle("POST /canvas/view/{ticket}/events", d.signed(canvas.View, d.event))
	mux.Handle("GET /canvas/files/{ticket}/{path...}", d.signed(canvas.Files, d.file))
}

func (d door) admit(w http.ResponseWriter, r *http.Request, use string) (canvas.Ticket, error) {
	web.BoundUpload(w, r)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("X-DNS-Prefetch-Control", "off")
	return d.canvases.Verify(use, r.PathValue("ticket"))
}

func (d door) signed(use string, next func(http.ResponseWriter, *http.Request, canvas.Ticket) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		t, err := d.admit(w, r, use)
		if err == nil {
			err = next(w, r, t)
		}
		if err != nil {
			web.WriteError(w, err)
		}
	}
}

// filesPath returns where the bundle of t's canvas is.
func (d door) filesPath(t canvas.Ticket) string {
	t.Use = canvas.Files
	return "/canvas/files/" + d.canvases.Sign(t) + "/"
}

// page answers a failure with the page too, since a person reads it.
func (d door) page(w http.ResponseWriter, r *http.Request) {
	var c canvas.Canvas
	t, err := d.admit(w, r, canvas.View)
	if err == nil {
		c, err = d.canvases.Find(r.Context(), t.ID)
	}
	if c.Bundled && !plainHost.MatchString(r.Host) {
		err = process.Errorf(process.FailedPrecondition, "a browser cannot confine a bundle at this address: open the link by a host name or an IPv4 address")
	}
	view := struct{ Title, Bundle, Error string }{Title: cmp.Or(c.Title, "Canvas")}
	status, frames := http.StatusOK, "'none'"
	if err != nil {
		status, view.Error = process.AsError(err).Status, process.AsError(err).Message
	} else if c.Bundled {
		view.Bundle, frames = d.filesPath(t)+canvas.Index, r.Host+d.filesPath(t)
	}
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(pagePolicy, frames))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = page.Execute(w, view) // nobody is left to tell
}

func (d door) updates(w http.ResponseWriter, r *http.Request, t canvas.Ticket) error {
	select {
	case d.viewers <- struct{}{}:
		defer func() { <-d.viewers }()
	default:
		return process.Errorf(process.ResourceExhausted, "%d canvases are being watched, which is the limit: try again later", maxViewers)
	}
	ctx, cancel := context.WithDeadline(r.Context(), t.Expires)
	defer cancel()
	out := web.NewEvents(w, func(chunk json.RawMessage) []byte { return web.JSONEvent("data: ", chunk) })
	err := out.Pipe(func(sink process.Sink) error {
		return d.canvases.Follow(ctx, t.ID, func(u canvas.Update) error {
			chunk, err := process.Marshal(u)
			if err != nil {
				return err
			}
			return sink(ctx, chunk)
		})
	})
	if out.Started() {
		return nil // the page connects again, and learns then what is wrong
	}
	return err
}

func (d door) event(w http.ResponseWriter, r *http.Request, t canvas.Ticket) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, canvas.MaxEventBytes))
	if err != nil {
		return process.StatusError(http.StatusRequestEntityTooLarge, fmt.Sprintf("an event may have %d KiB at most: send less", canvas.MaxEventBytes>>10))
	}
	if err = d.canvases.Send(r.Context(), t.ID, body); err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (d door) file(w http.ResponseWriter, r *http.Request, t canvas.Ticket) error {
	// In a tab of its own, nothing would stop a bundle from navigating away.
	if r.Header.Get("Sec-Fetch-Dest") == "document" || !plainHost.MatchString(r.Host) {
		return process.Errorf(process.PermissionDenied, "a bundle runs only inside its canvas: open the frame_url")
	}
	name := r.PathValue("path")
	content, err := d.canvases.File(r.Context(), t.ID, name)
	if err != nil {
		return err
	}
	if name == canvas.Index {
		content = slices.Concat(bridge, content)
	}
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(bundlePolicy, r.Host+d.filesPath(t)))
	w.Header().Set("Access-Control-Allow-Origin", "*") // to the bundle, its own modules and fonts are foreign
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	web.Write(w, http.StatusOK, content)
	return nil
}
