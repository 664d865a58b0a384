// Package oidc accepts the tokens of the operator's own OpenID Connect issuer.
package oidc

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/process"
)

const (
	maxTokenBytes = 16 << 10
	maxSubBytes   = 255 // as OpenID Connect has it
	// keyLife bounds how long a key that the issuer withdrew is trusted.
	keyLife = 15 * time.Minute
)

// An Identifier checks JWTs against the issuer, and leaves all else to the gateway's tokens.
type Identifier struct {
	tokens *auth.Tokens
	config func() *app.OIDC
	log    *slog.Logger

	mu      sync.Mutex
	current *issuer
}

// New returns an Identifier. config returns nil while no issuer is set.
func New(tokens *auth.Tokens, config func() *app.OIDC, log *slog.Logger) *Identifier {
	return &Identifier{tokens: tokens, config: config, log: log}
}

// Identify implements process.Identifier.
func (i *Identifier) Identify(ctx context.Context, c process.Credentials) (*process.Identity, *process.Credentials, error) {
	if cfg := i.config(); cfg != nil && strings.Count(c.Token, ".") == 2 {
		words := strings.Fields(c.Token) // "Bearer" may come first
		id, err := i.verify(ctx, cfg, words[len(words)-1])
		return id, nil, err
	}
	return i.tokens.Identify(ctx, c)
}

func (i *Identifier) verify(ctx context.Context, cfg *app.OIDC, jwt string) (*process.Identity, error) {
	if len(jwt) > maxTokenBytes {
		return nil, refuse("it is over %d bytes: have the issuer put fewer claims in it", maxTokenBytes)
	}
	provider, err := i.issuerAt(cfg.Issuer).discover()
	if err != nil {
		return nil, unavailable(cfg)
	}
	token, err := provider.Verifier(&oidc.Config{ClientID: cfg.Audience}).Verify(ctx, jwt)
	var claims map[string]any
	switch _, expired := errors.AsType[*oidc.TokenExpiredError](err); {
	case expired:
		return nil, refuse("it has expired, or has no exp claim: get a new one from %s", cfg.Issuer)
	case err != nil && strings.Contains(err.Error(), "fetching keys"): // the library does not wrap the cause
		return nil, unavailable(cfg)
	case err != nil:
		return nil, refuse("%.200s: get one from %s for the audience %q", strings.TrimPrefix(err.Error(), "oidc: "), cfg.Issuer, cfg.Audience)
	case token.Claims(&claims) != nil || token.Subject == "" || len(token.Subject) > maxSubBytes:
		return nil, refuse("its sub claim must be 1 to %d bytes", maxSubBytes)
	}
	names := grants(cfg, claims)
	if len(names) == 0 {
		return nil, refuse("its claims match none of the gateway's oidc.rules: ask the operator for access")
	}
	scopes, err := process.ParseScopes(names...)
	if err != nil {
		return nil, err
	}
	return i.tokens.Vouch(ctx, auth.Voucher{Subject: subject(cfg.Issuer, token.Subject), Scopes: scopes, Issued: token.IssuedAt, Expires: token.Expiry})
}

func refuse(format string, args ...any) error {
	return process.Errorf(process.Unauthenticated, "invalid OIDC token: "+format, args...)
}

func unavailable(cfg *app.OIDC) error {
	return process.Errorf(process.Unavailable, "cannot read the keys of %s: try again, or see the gateway's log", cfg.Issuer)
}

// An issuer is what is known of one for keyLife. It is asked at the first
// token, so that the gateway starts while it is down.
type issuer struct {
	url    string
	since  time.Time
	client *http.Client
	log    *slog.Logger

	mu       sync.Mutex
	provider *oidc.Provider
	err      error
	failed   time.Time
}

func (i *Identifier) issuerAt(url string) *issuer {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.current == nil || i.current.url != url || time.Since(i.current.since) > keyLife {
		i.current = &issuer{url: url, since: time.Now(), log: i.log, client: &http.Client{Transport: &sparing{next: http.DefaultTransport, log: i.log}}}
	}
	return i.current
}

func (s *issuer) discover() (*oidc.Provider, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.provider == nil && time.Since(s.failed) > askEvery {
		// Others wait for this answer, so one caller's leaving must not end it.
		if s.provider, s.err = oidc.NewProvider(oidc.ClientContext(context.Background(), s.client), s.url); s.err != nil {
			s.failed = time.Now()
			s.log.Error("could not discover the OIDC issuer: check oidc.issuer", "issuer", s.url, "error", s.err)
		}
	}
	return s.provider, s.err
}
