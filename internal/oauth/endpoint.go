package oauth

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const maxRequestBytes = 16 << 10

// A refusal is an error in the form of RFC 6749, 5.2.
type refusal struct {
	Code        string `json:"error"`
	Description string `json:"error_description"`
}

func (e *refusal) Error() string { return e.Description }

// refuse keeps to the characters that the RFC allows in a description.
func refuse(code, format string, args ...any) error {
	return &refusal{code, strings.Map(func(r rune) rune {
		switch {
		case r == '"':
			return '\''
		case r != ' ' && !scopeToken(string(r)):
			return '?'
		}
		return r
	}, fmt.Sprintf(format, args...))}
}

// A handler returns what to answer as JSON.
type handler func(r *http.Request) (any, error)

// endpoint is open to pages of any origin, since it reads no cookie.
func (s *Server) endpoint(method string, h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		web.BoundUpload(w, r)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		switch r.Method {
		case method:
			r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
			answer, err := h(r)
			s.reply(w, r, answer, err)
		case http.MethodOptions:
			w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Mcp-Protocol-Version")
			w.WriteHeader(http.StatusNoContent)
		default:
			web.OnlyAllow(method)(w, r)
		}
	}
}

func (s *Server) reply(w http.ResponseWriter, r *http.Request, answer any, err error) {
	status := http.StatusOK
	if _, created := answer.(registration); created {
		status = http.StatusCreated
	}
	if err != nil {
		status, answer = s.explain(r, err)
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Basic realm="yaogate"`)
	}
	data, _ := process.Marshal(answer) // strings and numbers always encode
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	web.Write(w, status, data)
}

// explain also audits a credential that was turned away.
func (s *Server) explain(r *http.Request, err error) (int, *refusal) {
	e, refused := errors.AsType[*refusal](err)
	switch code := process.CodeOf(err); {
	case refused:
	case code == process.Unauthenticated:
		e = &refusal{"invalid_grant", process.AsError(err).Message}
	case code == process.ResourceExhausted, code == process.Unavailable:
		return process.AsError(err).Status, &refusal{"temporarily_unavailable", process.AsError(err).Message}
	default:
		s.cfg.Log.Error("an OAuth request failed", "path", r.URL.Path, "error", err)
		return http.StatusInternalServerError, &refusal{"server_error", "the request failed: try again, or see the gateway's log"}
	}
	if e.Code == "invalid_client" || e.Code == "invalid_grant" {
		s.cfg.Pipeline.Deny(r.Context(), process.Caller{Identity: &process.Identity{}, Door: "oauth"}, "", process.Errorf(process.Unauthenticated, "%s", e.Description))
	}
	if e.Code == "invalid_client" {
		return http.StatusUnauthorized, e
	}
	return http.StatusBadRequest, e
}

// withForm fills r.PostForm. A URL's query never counts, as URLs end up in logs.
func withForm(h handler) handler {
	return func(r *http.Request) (any, error) {
		if r.ParseForm() != nil || len(r.PostForm) == 0 {
			return nil, refuse("invalid_request", "send a body of the type application/x-www-form-urlencoded, of at most %d bytes", maxRequestBytes)
		}
		if err := checkSingle(r.PostForm); err != nil {
			return nil, err
		}
		return h(r)
	}
}

// checkSingle also drops what has no value, which counts as left out (RFC 6749, 3.1).
func checkSingle(params map[string][]string) error {
	for name, values := range params {
		if len(values) == 1 && values[0] == "" {
			delete(params, name)
		}
		if len(values) > 1 && name != "resource" {
			return refuse("invalid_request", "%.40q is given twice: send it once", name)
		}
	}
	return nil
}

const scopeSyntax = "a scope must be printable ASCII with no space, double quote or backslash"

// scopeToken is the syntax of RFC 6749, 3.3. It keeps a scope whole in a list
// with spaces, fit for any database, and what it seems to be on the consent page.
func scopeToken(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' })
}

// askedScopes returns those of a scope parameter that exist here, or else
// grpc:mcp. Clients add others by habit, such as openid and offline_access.
func askedScopes(scope string, to audience) (process.Scopes, error) {
	var known []string
	for name := range strings.FieldsSeq(scope) {
		if !scopeToken(name) {
			return process.Scopes{}, refuse("invalid_scope", scopeSyntax)
		}
		if _, err := process.ParseScopes(name); err == nil {
			known = append(known, name)
		}
	}
	if known == nil {
		known = []string{mcpScope}
	}
	scopes, err := process.ParseScopes(known...)
	if err != nil {
		return scopes, refuse("invalid_scope", "%s", process.AsError(err).Message)
	}
	return to.confine(scopes)
}
