package routes

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/yaogate/yaogate/internal/entry"
	"github.com/yaogate/yaogate/internal/template"
	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const (
	public      = "-"
	bearerJWT   = "bearer-jwt"
	queryJWT    = "query-jwt"
	cookieJWT   = "cookie-jwt"
	cookieTrace = "cookie-trace"
	crossOrigin = "cross-origin"

	// jwtKey names the query parameter and the cookie that hold a JWT.
	jwtKey = "__tk"
	// maxGuardedUpload is the largest multipart body that a guard is shown.
	maxGuardedUpload = 1 << 20
)

var builtinGuards = []string{bearerJWT, queryJWT, cookieJWT, cookieTrace, crossOrigin}

func isProcess(guard string) bool { return strings.Contains(guard, ".") }

func canRefuse(guard string) bool {
	return guard != public && guard != cookieTrace && guard != crossOrigin
}

// guardedAsWellAs reports whether r lets in no stranger whom other would refuse.
func (r *route) guardedAsWellAs(other *route) bool {
	return r.needsToken() || !other.needsToken() && !slices.ContainsFunc(other.guards, func(guard string) bool {
		return canRefuse(guard) && !slices.Contains(r.guards, guard)
	})
}

// admit settles who is calling: a token's holder, or the route itself.
func (x *exchange) admit() (err error) {
	if x.route.needsToken() {
		x.caller, err = web.Identify(x.w, x.r, x.cfg.Identifier, door)
		return err
	}
	// Wherever it is in the list, so that a page can read another guard's refusal.
	if slices.Contains(x.route.guards, crossOrigin) {
		x.w.Header().Set("Access-Control-Allow-Origin", "*")
		x.w.Header().Set("Access-Control-Expose-Headers", "*")
	}
	x.caller = process.AppCaller("route:"+x.route.file.id, process.GuardDoor)
	x.caller.Trace = entry.Trace(x.r.Header)
	defer func() { x.caller.Door = door }()
	for _, guard := range x.route.guards {
		if err := x.guard(guard); err != nil {
			x.cfg.Pipeline.Deny(x.r.Context(), process.Caller{Identity: x.caller.Identity, Door: door}, x.route.process, err,
				process.Note{Kind: "route", Text: x.route.String()}, process.Note{Kind: "guard", Text: guard})
			return err
		}
	}
	return nil
}

func (x *exchange) guard(name string) error {
	switch name {
	case public, crossOrigin:
		return nil
	case bearerJWT:
		token := x.header.Get("Authorization")
		if scheme, rest, _ := strings.Cut(token, " "); strings.EqualFold(scheme, "Bearer") {
			token = strings.TrimSpace(rest)
		}
		return x.verify(token)
	case queryJWT:
		return x.verify(x.r.URL.Query().Get(jwtKey))
	case cookieJWT:
		return x.verify(x.cookie(jwtKey))
	case cookieTrace:
		x.trace()
		return nil
	}
	if !isProcess(name) {
		return x.route.refusal
	}
	return x.ask(name)
}

func notAuthorized() error { return process.Errorf(process.PermissionDenied, "Not Authorized") }

func (x *exchange) cookie(name string) string {
	if c, err := x.r.Cookie(name); err == nil {
		return c.Value
	}
	return ""
}

// call runs a process on the route's behalf.
func (x *exchange) call(name string, args ...any) (json.RawMessage, error) {
	list, err := process.Marshal(args)
	if err != nil {
		return nil, err
	}
	// A request costs its token one call, which is that of the route's process.
	caller, free := x.caller.AsApp(x.caller.Door), *x.caller.Identity
	caller.Identity, free.Admit = &free, nil
	res, err := x.cfg.Pipeline.Call(x.r.Context(), process.Request{Caller: caller, Name: name, Args: list})
	return res.JSON, err
}

func (x *exchange) verify(token string) error {
	if token == "" {
		return notAuthorized()
	}
	claims, err := x.call("utils.jwt.Verify", token)
	x.adopt(claims)
	return err
}

// adopt takes the session and the globals that a guard has returned, if any.
func (x *exchange) adopt(result json.RawMessage) {
	members := template.Members(result)
	if sid, ok := asString(members["sid"]); ok && sid != "" {
		x.caller.SessionID = sid
	}
	if isObject(members["__global"]) {
		x.caller.Global = members["__global"]
	}
}

// trace gives a visitor a session. Only a UUID is believed, so that a visitor
// cannot name one of the app's own sessions, and never over another guard's word.
func (x *exchange) trace() {
	sid := x.cookie("sid")
	if uuid.Validate(sid) != nil {
		sid = uuid.NewString()
		http.SetCookie(x.w, &http.Cookie{Name: "sid", Value: sid, Path: "/", HttpOnly: true, Secure: x.r.TLS != nil, SameSite: http.SameSiteLaxMode})
	}
	if x.caller.SessionID == "" {
		x.caller.SessionID = sid
	}
}

// ask lets a process decide. A string holds the raw body exactly only if that is
// UTF-8; any other goes as base64, in an argument of its own.
func (x *exchange) ask(guard string) error {
	data, err := x.readBody()
	if err != nil {
		return err
	}
	var parsed, raw any
	var binary []any
	switch {
	case x.mediaType() == multipartForm && len(data) > maxGuardedUpload:
	case !utf8.Valid(data):
		binary, x.body.binary = []any{data}, true
	case x.isJSON():
		raw = string(data)
		if value, ok := jsonValue(data); ok {
			parsed = value
		}
	default:
		raw = string(data)
		parsed = raw
	}
	verdict, err := x.call(guard, append([]any{x.route.fullPath, x.params, x.r.URL.Query(), parsed, x.header, raw}, binary...)...)
	if string(verdict) == "false" {
		return notAuthorized()
	}
	x.adopt(verdict)
	return err
}

// preflight allows no credentials: a page of any site may call, but not as the visitor.
func preflight(w http.ResponseWriter, r *http.Request, method string) {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", "*")
	h.Set("Access-Control-Allow-Methods", method)
	if asked := r.Header.Values("Access-Control-Request-Headers"); asked != nil {
		h.Set("Access-Control-Allow-Headers", strings.Join(asked, ", "))
	}
	h.Set("Access-Control-Max-Age", "600")
	web.Write(w, http.StatusNoContent, nil)
}
