package profiles

import (
	"context"
	"errors"
	"strings"

	"github.com/yaogate/yaogate/internal/background"
	"github.com/yaogate/yaogate/internal/store"
	"github.com/yaogate/yaogate/process"
)

// Register adds the auth.* processes to r.
func (m *Profiles) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{Name: "auth.SetProfile", Doc: "Create or replace a credential profile, which names secrets in the vault."}, m.setProfile),
		process.Register(r, process.Spec{Name: "auth.GetProfile", Doc: "Return a credential profile.", ReadOnly: true}, m.getProfile),
		process.Register(r, process.Spec{Name: "auth.ListProfiles", Doc: "List credential profiles.", ReadOnly: true}, m.listProfiles),
		process.Register(r, process.Spec{Name: "auth.DeleteProfile", Doc: "Delete a credential profile, and leave the secrets that it names."}, m.deleteProfile),
		process.Register(r, process.Spec{Name: "auth.GetHealth", Doc: "Report whether each credential profile is usable, and how its refreshes went.", ReadOnly: true}, m.getHealth),
	)
}

// original returns the authority of the token behind ctx's call, whatever script it went through.
func original(ctx context.Context) process.Caller {
	c := process.CallerFrom(ctx)
	c.App = false
	return c
}

// settle fills in r's scope, and checks that c has a right to it.
func (m *Profiles) settle(c process.Caller, r *reference) error {
	if r.Scope == "" {
		if r.Scope = "principal:" + c.Subject; c.Scopes.Admin() {
			r.Scope = "global"
		}
	}
	kind, owner, _ := strings.Cut(r.Scope, ":")
	if r.Scope != "global" && (owner == "" || kind != "agent" && kind != "principal") {
		return invalid("a profile's scope must be global, agent:<id> or principal:<subject>")
	}
	if _, err := m.cfg.Vault.Reaches(c, r.privateName()); err != nil || strings.Contains(r.ProfileID, "/") {
		return invalid("profile_id must be 1 to 128 ASCII letters, digits and . _ -, and scope must name a subject or an agent")
	}
	if kind == "principal" && !c.Owns(owner) || kind != "principal" && !c.App && !c.Scopes.Admin() {
		return denied("the profiles of %s are not this token's: use the scope principal:%s, or an admin token", r.Scope, c.Subject)
	}
	return nil
}

func (m *Profiles) setProfile(ctx context.Context, in definition) (definition, error) {
	c := original(ctx)
	if err := m.settle(c, &in.reference); err != nil {
		return in, err
	}
	may := func(name string) bool {
		p, _ := process.CallFrom(ctx).Pipeline().Registry().Lookup(name)
		return p != nil && c.May(p)
	}
	p := &profile{definition: in, setter: setter{c.Subject, c.WorkspaceID, c.Scopes.Names(), may("vault.GetSecret")}}
	if err := m.check(ctx, p, may("vault.PutSecret")); err != nil {
		return in, err
	}
	if in.OAuth != nil {
		p.expires, p.refreshAt = in.OAuth.Expires, max(0, in.OAuth.Expires-margin.Milliseconds())
	}
	if err := m.save(ctx, p); err != nil {
		return in, err
	}
	background.Wake(m.wake)
	return in, nil
}

func (m *Profiles) getProfile(ctx context.Context, in reference) (definition, error) {
	if err := m.settle(process.CallerFrom(ctx), &in); err != nil {
		return definition{}, err
	}
	p, err := m.get(ctx, in.name())
	if err != nil {
		return definition{}, err
	}
	if p == nil {
		return definition{}, process.Errorf(process.NotFound, "there is no auth profile %s: create it with auth.SetProfile, or check auth.ListProfiles", in.name())
	}
	return p.shown(), nil
}

// shown has the expiry of today's token, so that it can be edited and set again.
func (p *profile) shown() definition {
	if p.OAuth != nil && p.OAuth.AccessToken != "" {
		p.OAuth.Expires = p.expires
	}
	return p.definition
}

type deleteOutput struct {
	Deleted bool `json:"deleted" jsonschema:"false if there was no such profile"`
}

func (m *Profiles) deleteProfile(ctx context.Context, in reference) (deleteOutput, error) {
	if err := m.settle(original(ctx), &in); err != nil {
		return deleteOutput{}, err
	}
	n, err := m.cfg.DB.Exec(ctx, `DELETE FROM auth_profiles WHERE name = $1`, in.name())
	if err == nil {
		_, err = m.cfg.Vault.Delete(ctx, in.privateName())
	}
	return deleteOutput{n > 0}, err
}

type listInput struct {
	Scope     string `json:"scope,omitzero" jsonschema:"only this scope"`
	ProfileID string `json:"profile_id,omitzero" jsonschema:"only profiles with this id"`
	process.Page
}

// list returns a page of the profiles that the caller could get.
func (m *Profiles) list(ctx context.Context, in listInput) ([]*profile, process.NextPage, error) {
	if text := in.Scope + in.ProfileID; store.Text(text) != text {
		return nil, process.NextPage{}, invalid("scope and profile_id must be text, with no NUL")
	}
	c := process.CallerFrom(ctx)
	found, err := m.query(ctx, `name > $1 AND ($2 = '' OR scope = $2) AND ($3 = '' OR name = scope || '/' || $3)
		AND ($4 OR $5 AND scope NOT LIKE 'principal:%' OR substr(scope || '/', 1, length($6)) = $6) ORDER BY name LIMIT $7`,
		in.After, in.Scope, in.ProfileID, c.Scopes.Admin(), c.App, "principal:"+c.Subject+"/", in.Size()+1)
	found, next := process.Cut(in.Page, found, (*profile).name)
	return found, next, err
}

type listOutput struct {
	Profiles []definition `json:"profiles"`
	process.NextPage
}

func (m *Profiles) listProfiles(ctx context.Context, in listInput) (listOutput, error) {
	found, next, err := m.list(ctx, in)
	out := listOutput{NextPage: next}
	for _, p := range found {
		out.Profiles = append(out.Profiles, p.shown())
	}
	return out, err
}

type state string

func (state) Values() []string { return []string{"ok", "expiring", "expired", "missing", "static"} }

type health struct {
	ProfileID string `json:"profile_id"`
	Scope     string `json:"scope"`
	State     state  `json:"state"`
	Expires   int64  `json:"expires_unix_ms,omitzero" jsonschema:"of the access token"`
	Refreshes int64  `json:"refreshes" jsonschema:"that succeeded, since the profile was set"`
	Failures  int64  `json:"refresh_failures"`
	RetryAt   int64  `json:"retry_unix_ms,omitzero" jsonschema:"after a failure, the earliest time of the next try"`
	Error     string `json:"error,omitzero" jsonschema:"what is missing, or why the last refresh failed"`
}

type healthOutput struct {
	Profiles []health `json:"profiles"`
	process.NextPage
}

func (m *Profiles) getHealth(ctx context.Context, in listInput) (healthOutput, error) {
	found, next, err := m.list(ctx, in)
	out := healthOutput{NextPage: next}
	for _, p := range found {
		h := health{p.ProfileID, p.Scope, "ok", p.expires, p.refreshes, p.failures, 0, p.lastError}
		if p.streak > 0 {
			h.RetryAt = p.retryAt
		}
		// Nothing is used here, so it is kept apart from the call and its record.
		value, err := m.current(context.Background(), p)
		switch now := m.now().UnixMilli(); {
		case process.CodeOf(err) == process.FailedPrecondition:
			h.State, h.Error = "missing", err.Error()
		case err != nil || ctx.Err() != nil:
			return out, errors.Join(err, ctx.Err())
		case p.OAuth == nil:
			h.State = "static"
		case value == "" || now >= p.expires:
			h.State = "expired"
		case now >= p.refreshAt:
			h.State = "expiring"
		}
		out.Profiles = append(out.Profiles, h)
	}
	return out, err
}
