package auth

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/yaogate/yaogate/process"
)

const (
	defaultRefreshTTLSeconds = 3600
	maxTTLSeconds            = 10 * 365 * 24 * 3600
	maxNameBytes             = 256
)

// Register adds the tokens family to r.
func (t *Tokens) Register(r *process.Registry) error {
	return errors.Join(
		process.Register(r, process.Spec{
			Name: "tokens.Create",
			Doc:  "Create a token. Unless an admin names a subject, it is a child of the caller's token and ends with it.",
		}, t.create),
		process.Register(r, process.Spec{
			Name: "tokens.List", ReadOnly: true,
			Doc: "List the caller's token and its descendants, or all tokens for an admin. Secrets are never shown.",
		}, t.list),
		process.Register(r, process.Spec{
			Name: "tokens.Revoke",
			Doc:  "End a token, its descendants and their calls in flight.",
		}, t.revoke),
	)
}

type tokenInfo struct {
	TokenID     string   `json:"token_id" audit:"note"`
	ParentID    string   `json:"parent_id,omitzero" jsonschema:"the token that this one ends with"`
	Subject     string   `json:"subject" audit:"note"`
	Scopes      []string `json:"scopes" audit:"note"`
	WorkspaceID string   `json:"workspace_id,omitzero"`
	SandboxID   string   `json:"sandbox_id,omitzero"`
	ClientID    string   `json:"client_id,omitzero" jsonschema:"the OAuth client that it was issued to"`
	rateLimit
	Budget    process.Budget `json:"budget,omitzero"`
	Refresh   bool           `json:"refresh" jsonschema:"whether the token can be refreshed"`
	Created   int64          `json:"created_unix_ms"`
	Expires   int64          `json:"expires_unix_ms,omitzero" jsonschema:"absent if it never expires"`
	Ended     int64          `json:"ended_unix_ms,omitzero"`
	EndReason string         `json:"end_reason,omitzero"`
}

func (k *token) info() tokenInfo {
	return tokenInfo{
		TokenID: k.TokenID, ParentID: k.parentID, Subject: k.Subject, Scopes: k.Scopes.Names(),
		WorkspaceID: k.WorkspaceID, SandboxID: k.SandboxID, ClientID: k.ClientID, rateLimit: k.rateLimit, Budget: k.Budget, Refresh: k.newest().refreshable(),
		Created: k.created, Expires: k.newest().expires, Ended: k.endedAt, EndReason: k.endReason,
	}
}

type createInput struct {
	Subject     string          `json:"subject,omitzero" jsonschema:"who the token stands for; only an admin may choose"`
	Scopes      []string        `json:"scopes" jsonschema:"such as grpc:run or process:scripts.shop.*, within the caller's own"`
	TTLSeconds  int64           `json:"ttl_seconds,omitzero" jsonschema:"time until it expires: never by default, or an hour with refresh"`
	Refresh     bool            `json:"refresh,omitzero" jsonschema:"also issue a refresh token"`
	WorkspaceID string          `json:"workspace_id,omitzero" jsonschema:"the workspace to bind it to; only an admin may choose"`
	Budget      *process.Budget `json:"budget,omitzero" jsonschema:"the most that it and its descendants may have of the models"`
	rateLimit
}

type createOutput struct {
	Token        string `json:"token" jsonschema:"shown only this once"`
	RefreshToken string `json:"refresh_token,omitzero"`
	tokenInfo
}

func (in createInput) check() error {
	switch {
	case len(in.Scopes) == 0:
		return process.Errorf(process.InvalidArgument, `scopes is empty: name at least one, such as "grpc:run"`)
	case in.TTLSeconds < 0 || in.TTLSeconds > maxTTLSeconds:
		return process.Errorf(process.InvalidArgument, "ttl_seconds must be from 1 to %d (ten years): leave it out for the default", maxTTLSeconds)
	}
	return cmp.Or(checkName("subject", in.Subject), checkName("workspace_id", in.WorkspaceID), in.rateLimit.check())
}

// checkName keeps a name fit for logs and for Identity.Owns, which splits at slashes.
func checkName(field, name string) error {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("._-@:+|/", r)
	}
	if name != "" && (len(name) > maxNameBytes || strings.ContainsFunc(name, odd) || slices.Contains(strings.Split(name, "/"), "")) {
		return process.Errorf(process.InvalidArgument,
			"%s must be at most %d bytes of letters, digits and . _ - @ : + |, with / only between parts, such as team/alice", field, maxNameBytes)
	}
	return nil
}

func (t *Tokens) create(ctx context.Context, in createInput) (createOutput, error) {
	scopes, err := process.ParseScopes(in.Scopes...)
	budget, budgetErr := process.CheckBudget(in.Budget)
	if err := cmp.Or(err, budgetErr, in.check()); err != nil {
		return createOutput{}, err
	}
	if in.Budget != nil && scopes.Admin() {
		return createOutput{}, process.Errorf(process.InvalidArgument, "an admin can mint its way out of any budget: give the token other scopes, such as grpc:llm")
	}
	if in.Refresh {
		in.TTLSeconds = cmp.Or(in.TTLSeconds, defaultRefreshTTLSeconds)
	}
	in.Burst = cmp.Or(in.Burst, in.CallsPerMinute)

	parent := process.CallerFrom(ctx).Identity
	subject, workspace := cmp.Or(in.Subject, parent.Subject), cmp.Or(in.WorkspaceID, parent.WorkspaceID)
	switch admin := parent.Scopes.Admin(); {
	case admin && in.Subject != "":
		parent, workspace = nil, in.WorkspaceID
	case !admin && subject != parent.Subject:
		return createOutput{}, process.Errorf(process.PermissionDenied, "only an admin may choose a subject: leave it out to keep %s", parent.Subject)
	case !admin && workspace != parent.WorkspaceID:
		return createOutput{}, process.Errorf(process.PermissionDenied, "only an admin may choose a workspace: leave workspace_id out")
	}
	k := &token{
		Identity:  process.Identity{Subject: subject, Scopes: scopes, WorkspaceID: workspace, Budget: budget},
		rateLimit: in.rateLimit, ttl: in.TTLSeconds * 1000,
	}
	secrets, err := t.mint(ctx, k, parent, in.Refresh)
	if err != nil {
		return createOutput{}, err
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	return createOutput{Token: secrets.Token, RefreshToken: secrets.Refresh, tokenInfo: k.info()}, nil
}

// managedBy reports whether id may see and revoke k.
func (k *token) managedBy(id *process.Identity) bool {
	for at := range k.lineage() {
		if at.TokenID == id.TokenID {
			return true
		}
	}
	return id.Scopes.Admin()
}

type listInput struct {
	Subject      string `json:"subject,omitzero" jsonschema:"only this subject's tokens"`
	IncludeEnded bool   `json:"include_ended,omitzero" jsonschema:"also those that have ended and are still remembered"`
	process.Page
}

type listOutput struct {
	Tokens []tokenInfo `json:"tokens" jsonschema:"oldest first"`
	process.NextPage
}

func (t *Tokens) list(ctx context.Context, in listInput) (out listOutput, err error) {
	caller := process.CallerFrom(ctx).Identity
	if err := t.db.CatchUp(ctx); err != nil {
		return out, err
	}
	var found []*token
	t.mu.RLock()
	for id, k := range t.byID {
		if id > in.After && (in.IncludeEnded || k.endedAt == 0) && (in.Subject == "" || in.Subject == k.Subject) && k.managedBy(caller) {
			found = append(found, k)
		}
	}
	t.mu.RUnlock()
	slices.SortFunc(found, func(a, b *token) int { return strings.Compare(a.TokenID, b.TokenID) })
	found, out.NextPage = process.Cut(in.Page, found, func(k *token) string { return k.TokenID })
	t.mu.RLock()
	defer t.mu.RUnlock()
	for _, k := range found {
		out.Tokens = append(out.Tokens, k.info())
	}
	return out, nil
}

type revokeInput struct {
	TokenID string `json:"token_id" audit:"note" jsonschema:"from tokens.Create or tokens.List"`
}

type revokeOutput struct {
	Revoked int `json:"revoked" jsonschema:"how many tokens this ended, descendants included; 0 if it had already ended"`
}

func (t *Tokens) revoke(ctx context.Context, in revokeInput) (revokeOutput, error) {
	if err := t.db.CatchUp(ctx); err != nil {
		return revokeOutput{}, err
	}
	k := t.find(in.TokenID)
	if k == nil || !k.managedBy(process.CallerFrom(ctx).Identity) {
		// The input is not quoted, as people paste the token itself here.
		return revokeOutput{}, process.Errorf(process.NotFound, "no token has that token_id: tokens.List shows the ids of those that you may revoke")
	}
	n, err := t.end(ctx, "it was revoked", func() []*token { return []*token{k} })
	return revokeOutput{Revoked: n}, err
}
