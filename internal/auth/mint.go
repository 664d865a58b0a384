package auth

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/process"
)

func newAdmin() *token {
	scopes, _ := process.ParseScopes("admin") // it is one
	return &token{Identity: process.Identity{Subject: "admin", Scopes: scopes}}
}

// MintAdmin returns a new token with the subject and scope admin, which never expires.
func (t *Tokens) MintAdmin(ctx context.Context) (string, error) {
	secrets, err := t.mint(ctx, newAdmin(), nil, false)
	return secrets.Token, err
}

// SharedAdmin returns the admin token of all who have key, which it makes if none is live.
// So replicas that start with empty state folders add no tokens, and none need be ended.
func (t *Tokens) SharedAdmin(ctx context.Context, key []byte) (secret string, err error) {
	err = t.edit(ctx, "create the token", func() (*edit, error) {
		for _, k := range t.byID {
			if k.endedAt == 0 && k.Subject == "admin" {
				if secret = k.newest().secrets(string(key)).Token; hash(secret) == k.newest().access {
					return nil, nil
				}
			}
		}
		k := newAdmin()
		secret = t.begin(k, string(key), false).Token
		return t.adding(k), nil
	})
	return secret, err
}

// MintSandbox returns a refreshable token for a sandbox, as a child of its creator's.
func (t *Tokens) MintSandbox(ctx context.Context, creator *process.Identity, sandboxID string, scopes process.Scopes, budget process.Budget, ttl time.Duration) (tokenID string, secrets process.Credentials, err error) {
	if scopes.Reaches("tokens") || scopes.Reaches("approvals") {
		return "", secrets, process.Errorf(process.PermissionDenied, "a sandbox may never have admin, tokens.* or approvals.*: leave them out of scopes")
	}
	k := &token{ttl: ttl.Milliseconds(), Identity: process.Identity{
		Subject: creator.Subject + "/" + sandboxID, Scopes: scopes, WorkspaceID: creator.WorkspaceID, SandboxID: sandboxID, Budget: budget,
	}}
	secrets, err = t.mint(ctx, k, creator, true)
	return k.TokenID, secrets, err
}

// mint gives k an id and its first secrets. With no parent it is independent.
func (t *Tokens) mint(ctx context.Context, k *token, parent *process.Identity, refreshable bool) (secrets process.Credentials, err error) {
	err = t.edit(ctx, "create the token", func() (*edit, error) {
		if err := t.checkRoom(); err != nil {
			return nil, err
		}
		if t.ofClient[k.ClientID] >= t.limits.client && k.ClientID != "" {
			return nil, process.Errorf(process.ResourceExhausted,
				"this client has its limit of %d live tokens: use each until it expires, or revoke some", t.limits.client)
		}
		if parent != nil {
			if err := t.placeUnder(parent, k); err != nil {
				return nil, err
			}
		}
		secrets = t.begin(k, firstRefresh(), refreshable)
		return t.adding(k), nil
	})
	return secrets, err
}

func (t *Tokens) checkRoom() error {
	if len(t.byID)-len(t.ended) < t.limits.live {
		return nil
	}
	return process.Errorf(process.ResourceExhausted, "the gateway has its limit of %d live tokens: revoke some with tokens.Revoke", t.limits.live)
}

// begin gives k its id, and a first pair that derives from seed.
func (t *Tokens) begin(k *token, seed string, refreshable bool) process.Credentials {
	k.TokenID, k.created = ulid.Make().String(), t.now().UnixMilli()
	first, secrets := newPair(k, 0, seed, k.created)
	if !refreshable {
		first.refresh, secrets.Refresh = digest{}, ""
	} else if k.ClientID != "" {
		k.stem = hash(stem(secrets.Refresh))
	}
	k.pairs = []*pair{first}
	return secrets
}

// placeUnder makes k a child of id's token, if it is no wider.
func (t *Tokens) placeUnder(id *process.Identity, k *token) error {
	if err := id.Ended(); err != nil {
		return err
	}
	parent := t.byID[id.TokenID]
	if parent == nil {
		return process.Errorf(process.PermissionDenied, "%s has no token for a new one to descend from: make this call with a token", id.Subject)
	}
	if !id.Scopes.Covers(k.Scopes) {
		return process.Errorf(process.PermissionDenied, "the scopes %s are wider than this token's, which are %s: ask only for what it has",
			strings.Join(k.Scopes.Names(), ", "), strings.Join(id.Scopes.Names(), ", "))
	}
	full := func(at *token) bool { return !at.Scopes.Admin() && at.descendants >= t.limits.descendants }
	switch above := slices.Collect(parent.lineage()); {
	case len(above) > maxDepth:
		return process.Errorf(process.ResourceExhausted, "tokens descend at most %d levels: use a token higher up", maxDepth)
	case slices.ContainsFunc(above, full):
		return process.Errorf(process.ResourceExhausted,
			"the limit of %d live tokens and sandboxes under one token is reached: revoke or stop some", t.limits.descendants)
	}
	k.parent, k.parentID = parent, parent.TokenID
	return nil
}
