package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/yaogate/yaogate/internal/auth"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

const (
	codeLife     = 5 * time.Minute
	reasonReused = "its authorization code was used twice"
)

// terms are what an authorization code is good for.
type terms struct {
	Subject   string   `json:"subject"`
	Scopes    []string `json:"scopes"`
	Redirect  string   `json:"redirect_uri"`
	Challenge string   `json:"code_challenge"`
	Audience  audience `json:"servers"`
}

func (s *Server) newCode(ctx context.Context, c *client, t terms) (string, error) {
	data, err := process.Marshal(t)
	if err = cmp.Or(err, s.trust(ctx, c.ID)); err != nil {
		return "", err
	}
	code, now := randomSecret("a"), time.Now()
	return code, s.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(`DELETE FROM oauth_codes WHERE expires_at < $1`, now.UnixMilli())
		if err == nil {
			_, err = tx.Exec(`INSERT INTO oauth_codes (hash, client_id, terms, expires_at) VALUES ($1, $2, $3, $4)`,
				digest(code), c.ID, string(data), now.Add(codeLife).UnixMilli())
		}
		return err
	})
}

// findCode returns nil unless c has a code of that hash which has yet to expire.
func (s *Server) findCode(ctx context.Context, c *client, hash string) (t *terms, tokenID string, err error) {
	err = s.cfg.DB.Query(ctx, func(row store.Row) error {
		var data []byte
		if err := row.Scan(&data, &tokenID); err != nil {
			return err
		}
		return json.Unmarshal(data, &t)
	}, `SELECT terms, token_id FROM oauth_codes WHERE hash = $1 AND client_id = $2 AND expires_at > $3`, hash, c.ID, time.Now().UnixMilli())
	return t, tokenID, err
}

// check compares a token request with the one that was allowed.
func (t *terms) check(r *http.Request, to audience) error {
	verifier := r.PostForm.Get("code_verifier")
	sum := sha256.Sum256([]byte(verifier))
	switch {
	case len(verifier) < 43 || len(verifier) > 128:
		return refuse("invalid_grant", "code_verifier must be 43 to 128 characters")
	case base64.RawURLEncoding.EncodeToString(sum[:]) != t.Challenge:
		return refuse("invalid_grant", "code_verifier is not the one behind code_challenge")
	case cmp.Or(r.PostForm.Get("redirect_uri"), t.Redirect) != t.Redirect:
		return refuse("invalid_grant", "redirect_uri is not the one that the code was sent to")
	case len(t.Audience) > 0 && r.PostForm.Has("resource") && (len(to) == 0 || slices.ContainsFunc(to, func(server string) bool { return !slices.Contains(t.Audience, server) })):
		return refuse("invalid_target", "resource is not the one that was allowed: send the same as in the authorization request")
	}
	return nil
}

// codeGrant spends a code only for one who has its verifier, so that whoever
// glimpses a code can neither use it up nor end its token.
func (s *Server) codeGrant(r *http.Request, c *client, to audience) (none auth.Issued, err error) {
	ctx, hash := r.Context(), digest(r.PostForm.Get("code"))
	t, _, err := s.findCode(ctx, c, hash)
	if err != nil || t == nil {
		return none, cmp.Or(err, refuse("invalid_grant", "the code is unknown, has expired or is another client's: sign in again"))
	}
	if err := t.check(r, to); err != nil {
		return none, err
	}
	scopes, err := process.ParseScopes(t.Scopes...)
	if err == nil {
		scopes, err = to.confine(scopes)
	}
	if err != nil {
		return none, err
	}
	reused := refuse("invalid_grant", "the code has been used, so its token is revoked: sign in again")
	switch first, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_codes SET uses = 1 WHERE hash = $1 AND uses = 0`, hash); {
	case err != nil:
		return none, err
	case first == 0:
		return none, cmp.Or(s.spoil(context.WithoutCancel(ctx), c, hash), reused)
	}
	issued, err := s.issue(ctx, c, t.Subject, scopes)
	if err != nil {
		return none, err
	}
	// A second use either finds the token here, or is noticed here.
	noted, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_codes SET token_id = $1 WHERE hash = $2 AND uses = 1`, issued.TokenID, hash)
	if err != nil || noted == 0 {
		return none, s.withdraw(ctx, issued.TokenID, reasonReused, cmp.Or(err, reused))
	}
	return issued, nil
}

// spoil ends the token of a code that came a second time (RFC 6749, 4.1.2).
func (s *Server) spoil(ctx context.Context, c *client, hash string) error {
	if _, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_codes SET uses = 2 WHERE hash = $1`, hash); err != nil {
		return err
	}
	_, tokenID, err := s.findCode(ctx, c, hash)
	if err != nil || tokenID == "" {
		return err
	}
	return s.cfg.Tokens.End(ctx, reasonReused, tokenID)
}
