package oauth

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// maxStrangers bounds the clients that registered and never signed in. The oldest give way.
const maxStrangers = 1000

type client struct {
	ID           string   `json:"client_id" audit:"note"`
	Name         string   `json:"client_name,omitzero" jsonschema:"unverified, if the client registered by itself"`
	GrantTypes   []string `json:"grant_types"`
	RedirectURIs []string `json:"redirect_uris"`
	Subject      string   `json:"subject,omitzero" audit:"note" jsonschema:"whom client credentials stand for"`
	Scopes       []string `json:"scopes,omitzero" audit:"note" jsonschema:"the most that client credentials are granted"`
	Created      int64    `json:"created_unix_ms,omitzero"`

	secretHash string
}

// may lets any client refresh, since it can only refresh what it was issued.
func (c *client) may(grantType string) bool {
	return grantType == grantRefresh || slices.Contains(c.GrantTypes, grantType)
}

// defaultSubject owns nothing that another client or a person does.
func (c *client) defaultSubject() string { return "client:" + c.ID }

func (c *client) newSecret() string {
	secret := randomSecret("c")
	c.secretHash = digest(secret)
	return secret
}

func authMethods() []string { return []string{"none", "client_secret_basic", "client_secret_post"} }

// validID keeps an id fit to be part of a subject.
func validID(id string) bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	return id != "" && len(id) <= 128 && strings.Trim(id, alphabet) == ""
}

func unknownClient() error {
	return refuse("invalid_client", "the client is unknown, or its secret is wrong: check client_id and client_secret, or register again")
}

// authenticate returns the client of a form, if it may use grantType.
func (s *Server) authenticate(r *http.Request, grantType string) (*client, error) {
	id, secret := r.PostForm.Get("client_id"), r.PostForm.Get("client_secret")
	if user, password, ok := r.BasicAuth(); ok {
		id, _ = url.QueryUnescape(user) // what is malformed matches no client
		secret, _ = url.QueryUnescape(password)
	}
	c, err := s.client(r.Context(), id)
	switch {
	case err != nil:
		return nil, err
	case c.secretHash != "" && subtle.ConstantTimeCompare([]byte(digest(secret)), []byte(c.secretHash)) != 1:
		return nil, unknownClient()
	case !c.may(grantType):
		return nil, refuse("unauthorized_client", "this client may use only %s: register another, or for client_credentials have an admin call tokens.CreateClient", strings.Join(c.GrantTypes, ", "))
	}
	return c, nil
}

func (s *Server) client(ctx context.Context, id string) (*client, error) {
	if !validID(id) {
		return nil, unknownClient()
	}
	found, err := s.clients(ctx, `id = $1`, id)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, unknownClient()
	}
	return &found[0], nil
}

func (s *Server) clients(ctx context.Context, where string, args ...any) (found []client, err error) {
	err = s.cfg.DB.Query(ctx, func(row store.Row) error {
		var c client
		var definition []byte
		if err := row.Scan(&definition, &c.secretHash, &c.Created); err != nil {
			return err
		}
		err := json.Unmarshal(definition, &c)
		found = append(found, c)
		return err
	}, `SELECT definition, secret_hash, created_at FROM oauth_clients WHERE `+where, args...)
	return found, err
}

// addClient reports whether c's id was free.
func (s *Server) addClient(ctx context.Context, c *client, trusted bool) (added bool, err error) {
	definition, err := process.Marshal(c)
	if err != nil {
		return false, err
	}
	var trustedAt int64
	if c.Created = time.Now().UnixMilli(); trusted {
		trustedAt = c.Created
	}
	err = s.cfg.DB.Tx(ctx, func(tx *store.Tx) error {
		n, err := tx.Exec(`INSERT INTO oauth_clients (id, definition, secret_hash, created_at, trusted_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			c.ID, string(definition), c.secretHash, c.Created, trustedAt)
		if added = n == 1; !added {
			return err
		}
		_, err = tx.Exec(`DELETE FROM oauth_clients WHERE trusted_at = 0 AND id NOT IN (
			SELECT id FROM oauth_clients WHERE trusted_at = 0 ORDER BY created_at DESC LIMIT $1)`, maxStrangers)
		return err
	})
	return added, err
}

// trust keeps a client from giving way to strangers. It fails if the client is gone.
func (s *Server) trust(ctx context.Context, clientID string) error {
	n, err := s.cfg.DB.Exec(ctx, `UPDATE oauth_clients SET trusted_at = $1 WHERE id = $2`, time.Now().UnixMilli(), clientID)
	if err == nil && n == 0 {
		return unknownClient()
	}
	return err
}
