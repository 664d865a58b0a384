package profiles

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/errgroup"

	"github.com/yaogate/yaogate/process"
)

const (
	requestTimeout = 15 * time.Second
	// lease outlasts a request and its writes. It runs out only if the outcome could not be recorded.
	lease           = time.Minute
	margin          = 5 * time.Minute
	defaultLifetime = time.Hour
	maxBackoff      = 5 * time.Minute
	sweepPeriod     = 5 * time.Second
	sweepSize       = 256
	sweepWidth      = 16
)

var errTaken = errors.New("the profile has changed, or someone else is refreshing it")

// KeepFresh refreshes tokens before they expire, until ctx ends.
func (m *Profiles) KeepFresh(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(sweepWidth)
	for ctx.Err() == nil {
		due, err := m.query(ctx, `refresh_at <= $1 AND retry_at <= $1 AND lease_until <= $1 ORDER BY streak, refresh_at LIMIT $2`, m.now().UnixMilli(), sweepSize)
		if err != nil && ctx.Err() == nil {
			m.cfg.Log.Error("could not look for auth profiles to refresh", "error", err)
		}
		for _, p := range due {
			running.Go(func() error {
				if ctx.Err() == nil {
					select {
					case <-m.start(p):
					case <-ctx.Done():
					}
				}
				return nil
			})
		}
		select {
		case <-ctx.Done():
		case <-m.wake:
		case <-time.After(sweepPeriod):
		}
	}
}

// start refreshes p apart from any call: a provider may have spent the refresh
// token by the time that a caller gives up.
func (m *Profiles) start(p *profile) <-chan error {
	ended := make(chan error, 1)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		ended <- process.Errorf(process.Unavailable, "the gateway is stopping: try again")
		return ended
	}
	m.refreshing.Go(func() {
		err := m.refresh(context.Background(), *p)
		if err != nil && !errors.Is(err, errTaken) {
			m.cfg.Log.Error("could not record the refresh of an auth profile", "profile", p.name(), "error", err)
		}
		ended <- err
	})
	return ended
}

// refresh records its outcome in the table, and fails only if it cannot. Of all who
// have read one revision of a profile, on any gateway, one gets the lease.
func (m *Profiles) refresh(ctx context.Context, p profile) error {
	began := m.now()
	until := began.Add(lease).UnixMilli()
	n, err := m.cfg.DB.Exec(ctx, `UPDATE auth_profiles SET lease_until = $3, replica = $5 WHERE name = $1 AND revision = $2 AND lease_until <= $4`,
		p.name(), p.revision, until, began.UnixMilli(), m.cfg.DB.Replica())
	if err != nil || n == 0 {
		return cmp.Or(err, errTaken)
	}

	set := `expires_at = $4, refresh_at = $5, refreshes = refreshes + 1, streak = 0, last_error = ''`
	lifetime, err := m.exchange(ctx, &p)
	expires := began.Add(lifetime)
	args := []any{p.name(), p.revision, rand.Text(), expires.UnixMilli(), expires.Add(-min(margin, lifetime/2)).UnixMilli()}
	if err != nil {
		m.cfg.Log.Warn("could not refresh an auth profile", "profile", p.name(), "error", err)
		set = `retry_at = $4, last_error = $5, failures = failures + 1, streak = streak + 1`
		args[3], args[4] = m.now().Add(min(time.Second<<min(p.streak, 10), maxBackoff)).UnixMilli(), "the gateway could not read or save its tokens: see the log"
		if coded, ok := errors.AsType[*process.Error](err); ok {
			args[4] = coded.Message
		}
	}
	n, err = m.cfg.DB.Exec(ctx, `UPDATE auth_profiles SET lease_until = 0, revision = $3, `+set+` WHERE name = $1 AND revision = $2`, args...)
	if err != nil || n == 1 {
		return err
	}
	// It was replaced or deleted meanwhile, so its token is of no use.
	if _, err := m.cfg.Vault.Delete(ctx, p.privateName()); err != nil {
		return err
	}
	_, err = m.cfg.DB.Exec(ctx, `UPDATE auth_profiles SET lease_until = 0 WHERE name = $1 AND lease_until = $2`, p.name(), until)
	return cmp.Or(err, errTaken)
}

// freeOrphans ends the leases of replicas that are gone.
func (m *Profiles) freeOrphans(ctx context.Context) error {
	_, err := m.cfg.DB.Exec(ctx, `UPDATE auth_profiles SET lease_until = 0 WHERE lease_until > 0 AND replica NOT IN (SELECT id FROM replicas)`)
	return err
}

// exchange puts a new access token in the vault, and before it the refresh token
// that came with it.
func (m *Profiles) exchange(ctx context.Context, p *profile) (lifetime time.Duration, err error) {
	secret, refresh, err := m.secrets(ctx, p)
	if err != nil {
		return 0, err
	}
	token, err := m.request(ctx, p, secret, refresh)
	if err != nil {
		return 0, process.Errorf(process.Unavailable, "the token endpoint %s", describe(err))
	}
	if name := p.OAuth.RefreshToken; name != "" && token.RefreshToken != refresh {
		// One that a person has put or deleted meanwhile is newer still.
		switch now, err := m.cfg.Vault.Read(ctx, name); {
		case process.CodeOf(err) == process.NotFound, err == nil && strings.TrimSpace(now) != refresh:
		default:
			if err := m.cfg.Vault.Write(ctx, name, token.RefreshToken); err != nil {
				return 0, fmt.Errorf("save the rotated refresh token: %w", err)
			}
		}
	}
	if strings.ContainsFunc(token.AccessToken, func(r rune) bool { return r < ' ' || r > '~' }) {
		return 0, process.Errorf(process.Unavailable, "the token endpoint sent an access token that no header can carry: check token_url")
	}
	if lifetime = defaultLifetime; !token.Expiry.IsZero() {
		lifetime = max(time.Until(token.Expiry), time.Second)
	}
	return lifetime, m.cfg.Vault.Write(ctx, p.tokenName(), token.AccessToken)
}

func (m *Profiles) request(ctx context.Context, p *profile, secret, refresh string) (*oauth2.Token, error) {
	o := p.OAuth
	// It serves for both grants. The library's own refresh sends no scopes or further fields.
	cfg := clientcredentials.Config{ClientID: o.ClientID, ClientSecret: secret, TokenURL: o.TokenURL, Scopes: o.Scopes, EndpointParams: url.Values{}}
	for name, value := range o.Params {
		cfg.EndpointParams.Set(name, value)
	}
	if refresh != "" {
		cfg.EndpointParams.Set("grant_type", "refresh_token")
		cfg.EndpointParams.Set("refresh_token", refresh)
	}
	if o.ClientAuth == "basic" {
		cfg.AuthStyle = oauth2.AuthStyleInHeader
	} else if o.ClientAuth == "post" || secret == "" {
		cfg.AuthStyle = oauth2.AuthStyleInParams
	}
	by := p.setter.caller()
	by.App = by.Scopes.Admin() // an admin's profile is the operator's configuration
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return cfg.Token(context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Transport: m.cfg.Transport(by),
		// A redirect would take the secrets beyond the origin that was checked.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}))
}

// errorCodes are those of RFC 6749, section 5.2.
var errorCodes = []string{"invalid_request", "invalid_client", "invalid_grant", "unauthorized_client", "unsupported_grant_type", "invalid_scope"}

// describe passes on no text of the endpoint's, which may echo a secret in any form.
func describe(err error) string {
	if e, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		switch status := e.Response.StatusCode; {
		case e.ErrorCode == "invalid_grant":
			return fmt.Sprintf("answered %d invalid_grant: authorize again, and put the new refresh token in the vault", status)
		case slices.Contains(errorCodes, e.ErrorCode):
			return fmt.Sprintf("answered %d %s: check the profile and its secrets", status, e.ErrorCode)
		case status/100 == 3:
			return fmt.Sprintf("answered %d, and redirects are not followed: set token_url to the final address", status)
		default:
			return fmt.Sprintf("answered %d, with no token", status)
		}
	}
	if e, ok := errors.AsType[*process.Error](err); ok {
		return "was refused: " + e.Message
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "has a certificate that is not trusted"
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Sprintf("did not answer in %v", requestTimeout)
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return "could not be reached (" + e.Op + " failed): check token_url"
	}
	return "sent something other than a token: check token_url"
}
