package oauth

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/web"
	"github.com/yaogate/yaogate/process"
)

const consentPage = "/console/consent"

// An authorization is a request for a code (RFC 6749, 4.1.1) that has been checked.
// Nothing is stored before an admin consents, so strangers can fill no table.
type authorization struct {
	client                  *client
	issuer, redirect, state string
	challenge               string
	audience                audience
	scopes                  process.Scopes
}

// authorize shows a fault instead of redirecting with it: anyone may register a
// client, so that would make the gateway an open redirector (RFC 9700, 4.11.2).
func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	web.BoundUpload(w, r)
	w.Header().Set("Cache-Control", "no-store")
	if _, err := s.readAuthorization(r.Context(), s.issuer(r), r.URL.RawQuery); err != nil {
		status, e := s.explain(r, err)
		if status == http.StatusUnauthorized {
			status = http.StatusBadRequest // no password would help
		}
		http.Error(w, "The app cannot sign in ("+e.Code+"): "+e.Description, status)
		return
	}
	http.Redirect(w, r, consentPage+"?"+r.URL.RawQuery, http.StatusFound)
}

func (s *Server) readAuthorization(ctx context.Context, issuer, query string) (a authorization, err error) {
	q, err := url.ParseQuery(query)
	if err != nil || len(query) > maxRequestBytes {
		return a, refuse("invalid_request", "the query must be URL-encoded, in at most %d bytes", maxRequestBytes)
	}
	if err := checkSingle(q); err != nil {
		return a, err
	}
	a = authorization{issuer: issuer, redirect: q.Get("redirect_uri"), state: q.Get("state"), challenge: q.Get("code_challenge")}
	if a.client, err = s.client(ctx, q.Get("client_id")); err != nil {
		return a, err
	}
	if a.redirect == "" && len(a.client.RedirectURIs) == 1 {
		a.redirect = a.client.RedirectURIs[0]
	}
	switch sum, _ := base64.RawURLEncoding.DecodeString(a.challenge); {
	case !a.client.may(grantCode):
		return a, refuse("unauthorized_client", "this client may use only %s: register another", strings.Join(a.client.GrantTypes, ", "))
	case !a.client.redirectsTo(a.redirect):
		return a, refuse("invalid_request", "the redirect_uri %.200q is not one that the client registered", a.redirect)
	case q.Get("response_type") != "code":
		return a, refuse("unsupported_response_type", "response_type must be code")
	case q.Get("code_challenge_method") != "S256" || len(sum) != 32:
		return a, refuse("invalid_request", "PKCE is required: send code_challenge, with code_challenge_method=S256")
	}
	if a.audience, err = readAudience(issuer, q["resource"]); err != nil {
		return a, err
	}
	a.scopes, err = askedScopes(q.Get("scope"), a.audience)
	return a, err
}

// redirectsTo wants an exact match, but for the port of a loopback address, which
// a desktop app takes as it finds one (RFC 8252, 7.3).
func (c *client) redirectsTo(uri string) bool {
	return safeRedirect(uri) && slices.ContainsFunc(c.RedirectURIs, func(registered string) bool {
		return withoutLoopbackPort(registered) == withoutLoopbackPort(uri)
	})
}

func withoutLoopbackPort(uri string) string {
	if u, err := url.Parse(uri); err == nil && loopback(u) && u.Port() != "" {
		return strings.Replace(uri, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
	}
	return uri
}

// answer returns where the browser goes next. The issuer is named against mix-ups (RFC 9207).
func (a *authorization) answer(name, value string) string {
	q := url.Values{name: {value}, "iss": {a.issuer}}
	if a.state != "" {
		q.Set("state", a.state)
	}
	if strings.Contains(a.redirect, "?") {
		return a.redirect + "&" + q.Encode()
	}
	return a.redirect + "?" + q.Encode()
}
