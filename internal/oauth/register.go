package oauth

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/oklog/ulid/v2"
)

const (
	maxRedirects     = 10
	maxRedirectBytes = 1024
	maxNameBytes     = 200
)

// A registration is the request of RFC 7591, and then its answer.
type registration struct {
	ID            string   `json:"client_id"`
	Name          string   `json:"client_name,omitzero"`
	GrantTypes    []string `json:"grant_types"`
	RedirectURIs  []string `json:"redirect_uris"`
	AuthMethod    string   `json:"token_endpoint_auth_method"`
	Secret        string   `json:"client_secret,omitzero"`
	SecretExpires int      `json:"client_secret_expires_at"`
}

// register is open to anyone, so a client gets nothing by it until an admin consents.
// It may choose its id, as Yao's login does.
func (s *Server) register(r *http.Request) (any, error) {
	var in registration
	if json.NewDecoder(r.Body).Decode(&in) != nil {
		return nil, badMetadata("send a JSON object of at most %d bytes, as in RFC 7591", maxRequestBytes)
	}
	if len(in.GrantTypes) == 0 {
		in.GrantTypes = []string{grantCode, grantRefresh}
	}
	c := &client{ID: cmp.Or(in.ID, ulid.Make().String()), Name: in.Name, RedirectURIs: append([]string{}, in.RedirectURIs...)}
	for _, name := range in.GrantTypes {
		if s.grants[name] != nil && name != grantClient && !slices.Contains(c.GrantTypes, name) {
			c.GrantTypes = append(c.GrantTypes, name)
		}
	}
	out := registration{ID: c.ID, Name: c.Name, GrantTypes: c.GrantTypes, RedirectURIs: c.RedirectURIs, AuthMethod: cmp.Or(in.AuthMethod, "client_secret_basic")}
	if !slices.Contains(authMethods(), out.AuthMethod) {
		return nil, badMetadata("token_endpoint_auth_method must be one of %s", strings.Join(authMethods(), ", "))
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	if out.AuthMethod != "none" {
		out.Secret = c.newSecret()
	}
	added, err := s.addClient(r.Context(), c, false)
	if err == nil && !added {
		err = badMetadata("that client_id is registered already: use it as it is, or leave it out for a new one")
	}
	return out, err
}

func badMetadata(format string, args ...any) error {
	return refuse("invalid_client_metadata", format, args...)
}

func (c *client) check() error {
	switch {
	case !validID(c.ID):
		return badMetadata("client_id must be at most 128 letters, digits and . _ -: leave it out for a new one")
	case len(c.Name) > maxNameBytes || strings.ContainsFunc(c.Name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return badMetadata("client_name must be at most %d bytes of printable text", maxNameBytes)
	case len(c.GrantTypes) == 0:
		return badMetadata("none of grant_types is open to registration: use authorization_code, or have an admin call tokens.CreateClient")
	case len(c.RedirectURIs) > maxRedirects, len(c.RedirectURIs) == 0 && c.may(grantCode):
		return refuse("invalid_redirect_uri", "give from 1 to %d redirect_uris", maxRedirects)
	}
	for _, uri := range c.RedirectURIs {
		if !safeRedirect(uri) {
			return refuse("invalid_redirect_uri", "%.200q cannot take a code: use https, http on localhost or an app's own scheme, in at most %d bytes of ASCII with no user or fragment", uri, maxRedirectBytes)
		}
	}
	return nil
}

// safeRedirect also refuses what a browser might read differently than Go does.
func safeRedirect(uri string) bool {
	u, err := url.Parse(uri)
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' || r == '#' }
	if err != nil || len(uri) > maxRedirectBytes || strings.ContainsFunc(uri, odd) || u.User != nil {
		return false
	}
	switch u.Scheme {
	case "https":
		return u.Hostname() != ""
	case "http":
		return loopback(u)
	case "", "javascript", "vbscript", "data", "blob", "file", "filesystem", "about", "view-source", "ftp", "ws", "wss":
		return false
	}
	return true
}

func loopback(u *url.URL) bool {
	addr, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "http" && (addr.IsLoopback() || u.Hostname() == "localhost")
}
