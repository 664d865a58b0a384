package auth

import (
	"context"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// Identify returns who presented c, and the new pair if c had expired. A
// sandbox's token identifies even once it has ended, so that it can hear shutdown.
// ctx must end when the request does.
func (t *Tokens) Identify(ctx context.Context, c process.Credentials) (*process.Identity, *process.Credentials, error) {
	secret := bare(c.Token)
	sum, now := hash(secret), t.now().UnixMilli()
	t.mu.RLock()
	p := t.byHash[sum]
	if p == nil && wellFormed(secret, accessPrefix) { // another replica may just have made it
		t.mu.RUnlock()
		if err := t.db.CatchUp(ctx); err != nil {
			return nil, nil, err
		}
		t.mu.RLock()
		p = t.byHash[sum]
	}
	live := p != nil && p.token.endedAt == 0
	overdue := live && p.token.overdue(now)
	expired := live && p.expired(now)
	t.mu.RUnlock()
	if p == nil {
		return nil, nil, unknown(secret)
	}

	k := p.token
	var renewed *process.Credentials
	var err error
	switch {
	case overdue:
		err = t.endLapsed(ctx, slices.Collect(k.lineage()))
	case expired:
		renewed, err = t.renew(ctx, p, bare(c.Refresh))
	}
	if err == nil && k.SandboxID == "" {
		err = k.Ended()
	}
	if err != nil {
		return nil, nil, err
	}
	if k.SandboxID != "" {
		return t.watched(ctx, k), renewed, nil
	}
	return &k.Identity, renewed, nil
}

// bare strips the scheme, whose letter case does not count (RFC 9110, 11.1).
func bare(header string) string {
	header = strings.TrimSpace(header)
	if scheme, rest, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(rest)
	}
	return header
}

func unknown(secret string) error {
	switch {
	case secret == "":
		return refuse(`missing token: send "authorization: Bearer <token>", with the one in the state folder's admin.token or one from tokens.Create`)
	case strings.HasPrefix(secret, "yao-sk:"):
		return refuse("invalid server key: this gateway has no server keys, so use a token from tokens.Create")
	case strings.HasPrefix(secret, refreshPrefix):
		return refuse("invalid token: this is a refresh token, which goes in x-refresh-token, beside its access token")
	case !strings.HasPrefix(secret, accessPrefix):
		return refuse("invalid token: a token starts with " + accessPrefix + " and comes from tokens.Create or the state folder's admin.token")
	}
	return refuse("invalid token: it is mistyped, from another gateway, replaced by a refresh, or ended long ago; get a new one from tokens.Create")
}

func refuse(message string) error { return process.Errorf(process.Unauthenticated, "%s", message) }

// renew trades an expired access token and a refresh token for the newest pair.
// The two may be of different generations, since clients store them one by one.
func (t *Tokens) renew(ctx context.Context, access *pair, refresh string) (renewed *process.Credentials, err error) {
	k, sum := access.token, hash(refresh)
	if !access.refreshable() || refresh == "" {
		return nil, refuse("the token has expired: send its refresh token as x-refresh-token, or get a new one from tokens.Create")
	}
	err = t.edit(ctx, "refresh the token", func() (e *edit, _ error) {
		now := t.now().UnixMilli()
		from := slices.IndexFunc(k.pairs, func(p *pair) bool { return p.refresh == sum })
		switch {
		case k.endedAt != 0:
			return nil, nil // Identify says why
		case access.stale(now), from >= 0 && k.pairs[from].stale(now):
			return nil, refuse("the token has expired and was replaced by a refresh: use the pair that came back in x-access-token and x-refresh-token")
		case from < 0:
			return nil, refuse("the token has expired, and x-refresh-token is not its refresh token: send the two that were issued together")
		}
		renewed, e = t.advance(k, from, refresh, false)
		return e, nil
	})
	return renewed, err
}

// advance follows refresh, which is that of k.pairs[from], to the newest pair, and
// has that replaced if it has expired or early is set.
func (t *Tokens) advance(k *token, from int, refresh string, early bool) (*process.Credentials, *edit) {
	now := t.now().UnixMilli()
	for _, p := range k.pairs[from : len(k.pairs)-1] {
		refresh = p.nextRefresh(refresh)
	}
	last := k.newest()
	if !early && !last.expired(now) {
		return new(last.secrets(refresh)), nil
	}
	next, secrets := newPair(k, last.generation+1, last.nextRefresh(refresh), now)
	return &secrets, &edit{[]*token{k}, saveRefresh(next, now), func() {
		last.replaced = now
		k.pairs = append(k.pairs, next)
		t.byHash[next.access] = next
	}}
}

// ByID returns who holds a token, which may have ended, or nil if it is unknown.
// It is for work that the token asked for before a restart, or on another replica.
func (t *Tokens) ByID(tokenID string) *process.Identity {
	k := t.find(tokenID)
	t.mu.RLock()
	defer t.mu.RUnlock()
	if k != nil && (k.endedAt != 0 || !k.overdue(t.now().UnixMilli())) {
		return &k.Identity
	}
	return nil
}
