package oauth

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/process"
)

const (
	grantClient  = "client_credentials"
	grantRefresh = "refresh_token"
	grantCode    = "authorization_code"
)

// A grant answers the token endpoint for a client that has authenticated and may use it.
type grant func(r *http.Request, c *client, to audience) (auth.Issued, error)

type tokenResponse struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int64  `json:"expires_in"`
	RefreshToken string `json:"refresh_token,omitzero"`
	Scope        string `json:"scope"`
}

func (s *Server) token(r *http.Request) (any, error) {
	name := r.PostForm.Get("grant_type")
	grant, known := s.grants[name]
	if !known {
		return nil, refuse("unsupported_grant_type", "grant_type must be one of %s", strings.Join(slices.Sorted(maps.Keys(s.grants)), ", "))
	}
	c, err := s.authenticate(r, name)
	if err != nil {
		return nil, err
	}
	to, err := readAudience(s.issuer(r), r.PostForm["resource"])
	if err != nil {
		return nil, err
	}
	issued, err := grant(r, c, to)
	return tokenResponse{
		AccessToken: issued.Token, TokenType: "Bearer", ExpiresIn: int64(issued.ExpiresIn.Round(time.Second) / time.Second),
		RefreshToken: issued.Refresh, Scope: strings.Join(issued.Scopes.Names(), " "),
	}, err
}

// issue mints a token for c, which can be refreshed unless c can get another by itself.
func (s *Server) issue(ctx context.Context, c *client, subject string, scopes process.Scopes) (auth.Issued, error) {
	issued, err := s.cfg.Tokens.Issue(ctx, auth.Grant{ClientID: c.ID, Subject: subject, Scopes: scopes, Refresh: !c.may(grantClient)})
	if err != nil {
		return auth.Issued{}, err
	}
	// This comes second, so that a deletion either finds the token or is noticed here.
	if err := s.trust(ctx, c.ID); err != nil {
		return auth.Issued{}, s.withdraw(ctx, issued.TokenID, "it could not be handed over", err)
	}
	s.cfg.Log.Info("issued a token over OAuth", "client_id", c.ID, "subject", subject, "token_id", issued.TokenID)
	return issued, nil
}

// withdraw ends a token even if the client has hung up, and returns cause.
func (s *Server) withdraw(ctx context.Context, tokenID, reason string, cause error) error {
	if err := s.cfg.Tokens.End(context.WithoutCancel(ctx), reason, tokenID); err != nil {
		return err
	}
	return cause
}

func (s *Server) clientCredentials(r *http.Request, c *client, to audience) (auth.Issued, error) {
	scopes, err := process.ParseScopes(c.Scopes...)
	if err != nil {
		return auth.Issued{}, err
	}
	if names := strings.Fields(r.PostForm.Get("scope")); len(names) > 0 {
		asked, err := process.ParseScopes(names...)
		if err != nil || !scopes.Covers(asked) {
			return auth.Issued{}, refuse("invalid_scope", "this client may have %s: ask for no more, or leave scope out", strings.Join(c.Scopes, " "))
		}
		scopes = asked
	}
	if scopes, err = to.confine(scopes); err != nil {
		return auth.Issued{}, err
	}
	return s.issue(r.Context(), c, c.Subject, scopes)
}

// refresh keeps the token's scopes whatever is asked, and the answer names them.
func (s *Server) refresh(r *http.Request, c *client, _ audience) (auth.Issued, error) {
	return s.cfg.Tokens.Rotate(r.Context(), c.ID, r.PostForm.Get("refresh_token"))
}

// revoke asks for no client: to hold a token is enough, and Yao's logout sends nothing else.
func (s *Server) revoke(r *http.Request) (any, error) {
	token := r.PostForm.Get("token")
	if token == "" {
		return nil, refuse("invalid_request", "token is missing: send an access token or a refresh token")
	}
	return struct{}{}, s.cfg.Tokens.Surrender(r.Context(), token)
}
