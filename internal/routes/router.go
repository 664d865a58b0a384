// Package routes serves an app's apis/*.http.yao, and describes them and the
// processes in OpenAPI.
package routes

import (
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const door = "http"

// Config is what a Router needs.
type Config struct {
	Pipeline   *process.Pipeline
	Identifier process.Identifier
	Log        *slog.Logger
	// Data is the data root, under which uploads wait, and DataDir its path.
	Data    Files
	DataDir string
	// Development shows callers who have no token where an error came from.
	Development bool
	// Version is the gateway's.
	Version string
}

// A Router is the app.Part that loads the routes, and serves the latest.
type Router struct {
	cfg   Config
	table atomic.Pointer[table]
	// buffered counts the bytes of all the bodies in memory.
	buffered atomic.Int64

	documents app.Documents[*file]
	serving   map[string]*file // by path
}

// New returns a router with no routes.
func New(cfg Config) *Router {
	rt := &Router{cfg: cfg}
	rt.table.Store(&table{})
	return rt
}

// Mount adds the app's routes and /openapi.json to mux.
func (rt *Router) Mount(mux *http.ServeMux) {
	for _, prefix := range []string{"/api", "/v1/api"} {
		serve := func(w http.ResponseWriter, r *http.Request) { rt.serve(w, r, strings.TrimPrefix(r.URL.Path, prefix)) }
		mux.HandleFunc(prefix, serve)
		mux.HandleFunc(prefix+"/", serve)
	}
	mux.Handle("GET /openapi.json", web.Authenticate(rt.cfg.Identifier, door, rt.serveOpenAPI))
	mux.Handle("/openapi.json", web.OnlyAllow("GET, HEAD"))
}

// Public lists the routes that need no token, and what guards each.
func (rt *Router) Public() (lines []string) {
	for _, r := range rt.table.Load().routes {
		switch {
		case r.needsToken():
		case slices.ContainsFunc(r.guards, canRefuse):
			lines = append(lines, fmt.Sprintf("%s (guard: %s)", r, strings.Join(r.guards, ", ")))
		default:
			lines = append(lines, fmt.Sprintf("%s (open to anyone)", r))
		}
	}
	return lines
}

// serve takes the decoded path below /api, so that no escape can steer a request
// past one route to a wider one.
func (rt *Router) serve(w http.ResponseWriter, r *http.Request, path string) {
	web.BoundUpload(w, r)
	w.Header().Set("Content-Security-Policy", sandboxPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	t, parts := rt.table.Load(), split(path)
	if slices.ContainsFunc(parts, isDots) {
		web.WriteError(w, process.Errorf(process.InvalidArgument, `the path has a "." or ".." segment: remove it`))
		return
	}
	if method := r.Header.Get("Access-Control-Request-Method"); r.Method == http.MethodOptions && method != "" {
		if route, _ := t.find(method, parts); route != nil && slices.Contains(route.guards, crossOrigin) {
			preflight(w, r, method)
			return
		}
	}
	switch route, allowed := t.find(r.Method, parts); {
	case route != nil:
		x := &exchange{Router: rt, route: route, w: w, r: r, params: route.pattern.params(path), header: appHeader(r)}
		defer x.release()
		if err := x.run(); err != nil {
			web.WriteError(w, x.explain(err))
		}
	case len(allowed) > 0:
		web.OnlyAllow(strings.Join(allowed, ", "))(w, r)
	default:
		web.WriteError(w, process.Errorf(process.NotFound, "no route for %s %.200q: /openapi.json lists the routes", r.Method, r.URL.Path))
	}
}

// An exchange is one request to a route.
type exchange struct {
	*Router
	route  *route
	w      http.ResponseWriter
	r      *http.Request
	params map[string]string
	// header is what the app may see of the request's.
	header http.Header
	caller process.Caller
	body   body
}

// run returns an error only if it has sent nothing.
func (x *exchange) run() error {
	if x.route.file == nil {
		return x.loadError()
	}
	if err := x.admit(); err != nil {
		return err
	}
	if x.route.refusal != nil {
		return x.route.refusal
	}
	args, err := x.arguments()
	if err != nil {
		return err
	}
	req := process.Request{Caller: x.caller, Name: x.route.process, Args: args}
	if x.route.out.streams() {
		return x.stream(req)
	}
	res, err := x.cfg.Pipeline.Call(x.r.Context(), req)
	if x.removeUploads(); err != nil {
		return err
	}
	return x.respond(res)
}

// loadError answers for a file that did not load. The cause quotes its source,
// and who else may see that is unknown, so only an admin does.
func (x *exchange) loadError() error {
	if c, err := web.Identify(x.w, x.r, x.cfg.Identifier, door); err == nil && c.Scopes.Admin() {
		x.caller = c
	}
	return x.route.refusal
}

// place finds the file and line that a throw ends with, or a problem starts with.
var place = regexp.MustCompile(` \((?:[^()]|\([^()]*\))+\.\w+:\d+:\d+\)|\S+\.\w+:\d+:\d+: `)

// explain returns what the caller may know of err. For one with no token, the
// app's files and names go to the log instead.
func (x *exchange) explain(err error) *process.Error {
	e := *process.AsError(err)
	if x.caller.Identity != nil && x.caller.TokenID != "" {
		return &e
	}
	shown := place.ReplaceAllString(e.Message, "")
	switch {
	case isFault(&e):
		x.logFailure(err)
		if x.cfg.Development {
			return &e
		}
		return process.Errorf(process.Internal, "this route failed: the gateway's log says why")
	case e.Code == process.FailedPrecondition && strings.Contains(e.Message, "which did not load"):
		shown = "a file that this route needs did not load: the gateway's log says why"
	case e.Refused && e.Code != process.Unimplemented:
		shown = "this route cannot call its process or guard: the gateway's log says why"
	}
	if x.route.file != nil && (shown != e.Message || e.Status >= http.StatusInternalServerError) {
		x.logFailure(err)
	}
	if !x.cfg.Development {
		e.Message = shown
	}
	return &e
}

// isFault reports whether e is an accident and not an answer: a nested call's error
// that nothing caught, a throw that is no Exception, or a service that is down.
func isFault(e *process.Error) bool {
	return e.Audience == process.ForOperator ||
		e.Code == process.Internal && place.MatchString(e.Message) ||
		e.Code == process.Unavailable && e.Audience == process.ForCaller
}

func (x *exchange) logFailure(err error) {
	x.cfg.Log.Error("route failed", "route", x.route.String(), "error", err)
}
