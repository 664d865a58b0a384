package profiles

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/yaogate/yaogate/process"
)

const maxDefinitionBytes = 16 << 10

type reference struct {
	ProfileID string `json:"profile_id" audit:"note" jsonschema:"up to 128 letters, digits and . _ -"`
	Scope     string `json:"scope,omitzero" jsonschema:"global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own"`
}

func (r reference) name() string { return r.Scope + "/" + r.ProfileID }

// privateName is where an access token is kept by default: under a subject that
// no token has, so that only an admin can read it.
func (r reference) privateName() string { return "principal:auth:" + r.name() }

type definition struct {
	reference
	APIKey string `json:"api_key,omitzero" jsonschema:"the vault name of an API key, such as global/openai"`
	OAuth  *oauth `json:"oauth,omitzero" jsonschema:"instead of api_key"`
}

type oauth struct {
	TokenURL     string            `json:"token_url" jsonschema:"the provider's token endpoint"`
	ClientID     string            `json:"client_id"`
	ClientSecret string            `json:"client_secret,omitzero" jsonschema:"a vault name"`
	RefreshToken string            `json:"refresh_token,omitzero" jsonschema:"a vault name, rewritten when the provider rotates the token; without it, the grant is client credentials"`
	AccessToken  string            `json:"access_token,omitzero" jsonschema:"the vault name to keep the access token under, for use in placeholders; a private one by default"`
	Expires      int64             `json:"expires_unix_ms,omitzero" jsonschema:"when the token that is already under access_token expires"`
	Scopes       []string          `json:"scopes,omitzero" jsonschema:"OAuth scopes to ask for"`
	Params       map[string]string `json:"params,omitzero" jsonschema:"further fields of the token request, such as audience"`
	ClientAuth   clientAuth        `json:"client_auth,omitzero" jsonschema:"how the client's id and secret are sent; by default basic, then post if that fails"`
}

type clientAuth string

func (clientAuth) Values() []string { return []string{"basic", "post"} }

func (d definition) tokenName() string { return cmp.Or(d.OAuth.AccessToken, d.privateName()) }

// A setter is the authority of the token that set a profile. It outlives the token.
type setter struct {
	Subject   string   `json:"subject"`
	Workspace string   `json:"workspace"`
	Scopes    []string `json:"scopes"`
	// Reads says that it may call vault.GetSecret.
	Reads bool `json:"reads"`
}

func (s setter) caller() process.Caller {
	scopes, _ := process.ParseScopes(s.Scopes...) // what does not parse grants nothing
	return process.Caller{Identity: &process.Identity{Subject: s.Subject, WorkspaceID: s.Workspace, Scopes: scopes}}
}

// check refuses a definition that is malformed, or goes beyond its setter. No
// error quotes a field, where someone may have typed a value for a name.
func (m *Profiles) check(ctx context.Context, p *profile, writes bool) error {
	o := p.OAuth
	if (p.APIKey == "") == (o == nil) {
		return invalid("give either api_key or oauth")
	}
	names := [][2]string{{"api_key", p.APIKey}}
	if o != nil {
		if err := o.check(); err != nil {
			return err
		}
		names = [][2]string{{"client_secret", o.ClientSecret}, {"refresh_token", o.RefreshToken}, {"access_token", o.AccessToken}}
	}
	for _, pair := range names {
		field, name := pair[0], pair[1]
		if name == "" {
			continue
		}
		reaches, err := m.cfg.Vault.Reaches(p.setter.caller(), name)
		switch {
		case err != nil:
			return invalid("%s must name a secret in the vault, and not be its value: %v", field, err)
		case strings.HasSuffix(field, "_token") && (!reaches || !writes):
			return denied("a refresh writes to %s, so it must be a secret that this token could put with vault.PutSecret", field)
		// Whoever chooses where a token goes could take it from there.
		case o != nil && o.AccessToken != "" && (!reaches || !p.setter.Reads):
			return denied("access_token is only for a token that could read each of the profile's secrets with vault.GetSecret: leave it out")
		}
	}
	// A secret of one's own may be put later.
	if _, _, err := m.secrets(ctx, p); process.CodeOf(err) != process.NotFound {
		return err
	}
	return nil
}

func (o *oauth) check() error {
	u, err := url.Parse(o.TokenURL)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.Fragment != "":
		return invalid("token_url must be an http or https URL, with no user, password or fragment")
	case o.ClientID == "":
		return invalid("client_id is empty: give the one that the provider issued")
	case o.ClientSecret == "" && o.RefreshToken == "":
		return invalid("give client_secret for the client-credentials grant, or refresh_token for the refresh-token grant")
	case o.ClientSecret == o.RefreshToken, o.AccessToken != "" && (o.AccessToken == o.ClientSecret || o.AccessToken == o.RefreshToken):
		return invalid("client_secret, refresh_token and access_token must be different secrets, as a refresh overwrites the last two")
	case o.Expires < 0, o.Expires > 0 && o.AccessToken == "":
		return invalid("expires_unix_ms must be a time, and needs access_token")
	}
	for _, own := range []string{"grant_type", "client_id", "client_secret", "refresh_token", "scope"} {
		if _, ok := o.Params[own]; ok {
			return invalid("params may not have %s, which comes from the profile's other fields", own)
		}
	}
	return nil
}

// secrets returns p's API key or client secret, and its refresh token, on its
// setter's authority. A refusal outranks a secret that is missing.
func (m *Profiles) secrets(ctx context.Context, p *profile) (client, refresh string, err error) {
	if p.OAuth == nil {
		client, err = m.use(ctx, p.setter, p.APIKey, "")
		return client, "", err
	}
	u, err := url.Parse(p.OAuth.TokenURL)
	if err != nil {
		return "", "", err
	}
	origin := u.Scheme + "://" + u.Host
	client, err = m.use(ctx, p.setter, p.OAuth.ClientSecret, origin)
	refresh, other := m.use(ctx, p.setter, p.OAuth.RefreshToken, origin)
	if process.CodeOf(err) == process.NotFound {
		return client, refresh, cmp.Or(other, err)
	}
	return client, refresh, cmp.Or(err, other)
}

// use keeps a secret within its origins, unless the setter could read it anyway.
func (m *Profiles) use(ctx context.Context, s setter, name, origin string) (string, error) {
	if name == "" {
		return "", nil
	}
	by := s.caller()
	if reaches, _ := m.cfg.Vault.Reaches(by, name); reaches && s.Reads {
		origin = ""
	}
	value, err := m.cfg.Vault.UseAs(ctx, by, name, origin)
	if value = strings.TrimSpace(value); err == nil && value == "" {
		err = process.Errorf(process.NotFound, "the secret %s is blank: put it again", name)
	}
	return value, err
}

func invalid(format string, args ...any) error {
	return process.Errorf(process.InvalidArgument, format, args...)
}

func denied(format string, args ...any) error {
	return process.Errorf(process.PermissionDenied, format, args...)
}
