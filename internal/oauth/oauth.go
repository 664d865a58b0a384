// Package oauth is an authorization server over the gateway's own tokens and
// scopes. Its processes are in the tokens family, which no app code may call.
package oauth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

//go:embed migrations
var migrations embed.FS

// Config is what a Server needs.
type Config struct {
	DB       *store.DB
	Log      *slog.Logger
	Tokens   *auth.Tokens
	Pipeline *process.Pipeline
	// Issuer is the gateway's public origin, "on" for the one that each request
	// names, or empty for no OAuth.
	Issuer string
	// GRPC returns the address that gRPC listens on, and whether with TLS.
	GRPC func() (addr string, secure bool)
}

// A Server answers the OAuth endpoints.
type Server struct {
	cfg    Config
	grants map[string]grant
}

// Open prepares the tables.
func Open(ctx context.Context, cfg Config) (*Server, error) {
	s := &Server{cfg: cfg}
	s.grants = map[string]grant{
		grantCode:    s.codeGrant,
		grantClient:  s.clientCredentials,
		grantRefresh: s.refresh,
		grantDevice:  s.deviceGrant,
	}
	return s, cfg.DB.Migrate(ctx, "oauth", migrations)
}

// Mount adds the endpoints, unless OAuth is off: some clients ignore the token
// that they were given once discovery answers.
func (s *Server) Mount(mux *http.ServeMux) {
	if s.cfg.Issuer == "" {
		return
	}
	mux.Handle("/.well-known/oauth-authorization-server", s.endpoint(http.MethodGet, s.serverMetadata))
	mux.Handle(resourceMetadataPath, s.endpoint(http.MethodGet, s.resourceMetadata))
	mux.Handle(resourceMetadataPath+"/mcp", s.endpoint(http.MethodGet, s.resourceMetadata))
	mux.Handle(resourceMetadataPath+"/mcp/{server}", s.endpoint(http.MethodGet, s.resourceMetadata))
	mux.HandleFunc("GET /oauth/authorize", s.authorize)
	mux.Handle("/oauth/register", s.endpoint(http.MethodPost, s.register))
	mux.Handle("/oauth/token", s.endpoint(http.MethodPost, withForm(s.token)))
	mux.Handle("/oauth/revoke", s.endpoint(http.MethodPost, withForm(s.revoke)))
	s.mountDevice(mux)
}

// Register adds the processes that manage clients and consent.
func (s *Server) Register(r *process.Registry) error {
	return errors.Join(s.registerClients(r), s.registerConsent(r), s.registerDevice(r))
}

// Public lists what answers without a token.
func (s *Server) Public() []string {
	if s.cfg.Issuer == "" {
		return nil
	}
	return []string{"OAuth at /oauth/ and /.well-known/"}
}

// issuer returns the gateway's origin, as the client of r knows it.
func (s *Server) issuer(r *http.Request) string {
	switch {
	case s.cfg.Issuer != "on":
		return s.cfg.Issuer
	case r.TLS != nil:
		return "https://" + strings.ToLower(r.Host)
	}
	return "http://" + strings.ToLower(r.Host)
}

// needAdmin guards what chooses a subject or hands out scopes.
func needAdmin(ctx context.Context) error {
	if !process.CallerFrom(ctx).Scopes.Admin() {
		return process.Errorf(process.PermissionDenied, "only an admin manages OAuth clients and sign-ins: use a token with the scope admin")
	}
	return nil
}

func (s *Server) needOn() error {
	if s.cfg.Issuer == "" {
		return process.Errorf(process.FailedPrecondition, "OAuth is off: start the gateway with --oauth on, or with its public URL")
	}
	return nil
}

// digest is how a secret or a code is stored.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// randomSecret starts as a token starts, so that it is redacted as one.
func randomSecret(kind string) string { return "ygt_" + kind + "_" + digest(rand.Text()+rand.Text()) }
