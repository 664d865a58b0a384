package oauth

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const (
	resourceMetadataPath = "/.well-known/oauth-protected-resource"
	mcpScope             = "grpc:mcp"
)

// serverMetadata is that of RFC 8414.
func (s *Server) serverMetadata(r *http.Request) (any, error) {
	issuer := s.issuer(r)
	return map[string]any{
		"issuer":                 issuer,
		"authorization_endpoint": issuer + "/oauth/authorize",
		"token_endpoint":         issuer + "/oauth/token",
		"registration_endpoint":  issuer + "/oauth/register",
		"revocation_endpoint":    issuer + "/oauth/revoke",

		"device_authorization_endpoint": issuer + "/oauth/device_authorization",

		"grant_types_supported":                          slices.Sorted(maps.Keys(s.grants)),
		"response_types_supported":                       []string{"code"},
		"code_challenge_methods_supported":               []string{"S256"},
		"token_endpoint_auth_methods_supported":          authMethods(),
		"revocation_endpoint_auth_methods_supported":     authMethods(),
		"authorization_response_iss_parameter_supported": true,
	}, nil
}

// resourceMetadata is that of RFC 9728. Clients ask for every scope that it lists.
func (s *Server) resourceMetadata(r *http.Request) (any, error) {
	issuer := s.issuer(r)
	return map[string]any{
		"resource":                 issuer + strings.TrimPrefix(r.URL.EscapedPath(), resourceMetadataPath),
		"resource_name":            "yaogate",
		"authorization_servers":    []string{issuer},
		"scopes_supported":         []string{mcpScope},
		"bearer_methods_supported": []string{"header"},
	}, nil
}

// Advertise has the MCP door's 401 say where to sign in.
func (s *Server) Advertise(door http.Handler) http.Handler {
	if s.cfg.Issuer == "" {
		return door
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { door.ServeHTTP(challenger{w, r, s}, r) })
}

type challenger struct {
	http.ResponseWriter
	r *http.Request
	s *Server
}

func (c challenger) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c challenger) WriteHeader(status int) {
	if status == http.StatusUnauthorized {
		challenge := fmt.Sprintf(`Bearer realm="yaogate", resource_metadata=%q, scope=%q`, c.s.issuer(c.r)+resourceMetadataPath+c.r.URL.EscapedPath(), mcpScope)
		if c.r.Header.Get("Authorization") != "" {
			challenge += `, error="invalid_token"`
		}
		c.Header().Set("WWW-Authenticate", challenge)
	}
	c.ResponseWriter.WriteHeader(status)
}
