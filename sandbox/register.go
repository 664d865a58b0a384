package sandbox

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/process"
)

const (
	defaultTokenTTL = 2 * time.Hour
	maxVariables    = 1000
)

type registerInput struct {
	Scopes []string `json:"scopes,omitzero" jsonschema:"within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them"`
	policyText
	Budget   *process.Budget   `json:"budget,omitzero" jsonschema:"the most that it may have of the models"`
	TokenTTL string            `json:"token_ttl,omitzero" jsonschema:"time until the token needs a refresh; 2h by default"`
	Egress   []string          `json:"egress,omitzero" jsonschema:"refused here, as the gateway does not control a registered sandbox's network"`
	Env      map[string]string `json:"env,omitzero" jsonschema:"more variables for the env of the answer; not stored"`
}

type registerOutput struct {
	SandboxID    string            `json:"sandbox_id" audit:"note"`
	Token        string            `json:"token" jsonschema:"shown only this once"`
	RefreshToken string            `json:"refresh_token"`
	Scopes       []string          `json:"scopes"`
	Env          map[string]string `json:"env" jsonschema:"the environment to start the sandbox with"`
	policyText
}

func (in registerInput) check() error {
	if len(in.Env) > maxVariables {
		return process.Errorf(process.InvalidArgument, "env has %d variables, over the limit of %d: keep the rest in a file", len(in.Env), maxVariables)
	}
	for _, name := range []string{"YAO_SANDBOX_ID", "YAO_TOKEN", "YAO_REFRESH_TOKEN"} {
		if _, given := in.Env[name]; given {
			return process.Errorf(process.InvalidArgument, "the gateway sets %s: leave it out of env", name)
		}
	}
	return checkEnv(in.Env)
}

// scopes looks at the creator's own token, so a script's authority adds nothing.
func (in registerInput) scopes(creator *process.Identity) (process.Scopes, error) {
	if in.Scopes != nil {
		return process.ParseScopes(in.Scopes...)
	}
	return process.ParseScopes(slices.DeleteFunc([]string{"grpc:mcp", "grpc:llm"}, func(name string) bool {
		scope, err := process.ParseScopes(name)
		return err != nil || !creator.Scopes.Covers(scope)
	})...)
}

// issue gives a new sandbox its token and its row.
func (m *Manager) issue(ctx context.Context, in registerInput, isLocal bool) (*box, registerOutput, error) {
	creator := process.CallerFrom(ctx).Identity
	rules, errPolicy := in.parse()
	scopes, errScopes := in.scopes(creator)
	ttl, errTTL := parseDuration("token_ttl", in.TokenTTL)
	if err := cmp.Or(errPolicy, errScopes, errTTL, in.check()); err != nil {
		return nil, registerOutput{}, err
	}
	rules.startup = cmp.Or(rules.startup, startupBeats*m.cfg.Interval)

	id := ulid.Make().String()
	budget, err := process.CheckBudget(in.Budget)
	if err != nil {
		return nil, registerOutput{}, err
	}
	// The floor bounds how many replaced pairs a token can pile up.
	tokenID, secrets, err := m.cfg.Tokens.MintSandbox(ctx, creator, id, scopes, budget, max(time.Second, cmp.Or(ttl, defaultTokenTTL)))
	if err != nil {
		return nil, registerOutput{}, err
	}
	b := &box{id: id, subject: creator.Subject, tokenID: tokenID, policy: rules, created: m.now()}
	if isLocal {
		b.local, b.isLocal, b.holder = m.newLocal(id), true, m.cfg.DB.Replica()
	}
	if err := m.save(ctx, b, time.Time{}); err != nil {
		_ = m.end(ctx, ending{reason: reasonRemoved}, b) // if this fails too, nobody has the token
		return nil, registerOutput{}, err
	}
	return b, registerOutput{SandboxID: id, Token: secrets.Token, RefreshToken: secrets.Refresh, Scopes: scopes.Names(), policyText: rules.text()}, nil
}

func (m *Manager) register(ctx context.Context, in registerInput) (registerOutput, error) {
	if in.Egress != nil || in.Limits.FileBytes != 0 {
		return registerOutput{}, process.Errorf(process.InvalidArgument,
			"the gateway cannot enforce egress or file_bytes on a sandbox that someone else starts: leave them out, and set such limits where you start it")
	}
	_, out, err := m.issue(ctx, in, false)
	if err != nil {
		return out, err
	}
	env := map[string]string{"YAO_HEARTBEAT_INTERVAL": m.cfg.Interval.String()}
	if m.cfg.Env != nil {
		maps.Copy(env, m.cfg.Env())
	}
	if creator := process.CallerFrom(ctx); creator.WorkspaceID != "" {
		env["CTX_WORKSPACE_ID"] = creator.WorkspaceID
	}
	// The caller may know better how its container reaches the gateway.
	maps.Copy(env, in.Env)
	env["YAO_SANDBOX_ID"], env["YAO_TOKEN"], env["YAO_REFRESH_TOKEN"] = out.SandboxID, out.Token, out.RefreshToken
	out.Env = env
	return out, nil
}
