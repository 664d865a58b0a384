package auth

import (
	"context"
	"slices"
	"time"

	"github.com/yaogate/yaogate/process"
)

// maxPairs bounds what a client that refreshes in a loop can pile up within the grace.
const maxPairs = 16

// A Grant is what an OAuth client has been allowed.
type Grant struct {
	ClientID, Subject string
	Scopes            process.Scopes
	Refresh           bool
}

// Issued is a token's newest secrets.
type Issued struct {
	process.Credentials
	TokenID   string
	Scopes    process.Scopes
	ExpiresIn time.Duration
}

// CheckSubject refuses a name that is not fit to be a subject. It passes an empty one.
func CheckSubject(subject string) error { return checkName("subject", subject) }

// Issue returns an independent token that expires in an hour.
func (t *Tokens) Issue(ctx context.Context, g Grant) (Issued, error) {
	const ttl = defaultRefreshTTLSeconds * time.Second
	k := &token{Identity: process.Identity{Subject: g.Subject, Scopes: g.Scopes, ClientID: g.ClientID}, ttl: ttl.Milliseconds()}
	secrets, err := t.mint(ctx, k, nil, g.Refresh)
	return Issued{secrets, k.TokenID, k.Scopes, ttl}, err
}

// Rotate trades a client's refresh token for a new pair, or within the grace for
// the pair that replaced it. After that, two parties must hold the token, so it ends.
func (t *Tokens) Rotate(ctx context.Context, clientID, refresh string) (Issued, error) {
	issued, reused, err := t.rotate(ctx, clientID, refresh)
	if reused == nil {
		return issued, err
	}
	if err := t.End(ctx, "a replaced refresh token was used again", reused.TokenID); err != nil {
		return Issued{}, err
	}
	return Issued{}, reused.Ended()
}

func (t *Tokens) rotate(ctx context.Context, clientID, refresh string) (issued Issued, reused *token, _ error) {
	k, err := t.ofSecret(ctx, refresh)
	if err != nil {
		return issued, nil, err
	}
	unknown := refuse("the refresh token is unknown, has ended or is another client's: sign in again")
	if k == nil || k.ClientID != clientID || k.stem != hash(stem(refresh)) {
		return issued, nil, unknown
	}
	err = t.edit(ctx, "refresh the token", func() (*edit, error) {
		sum, now := hash(refresh), t.now().UnixMilli()
		if k.endedAt != 0 || k.overdue(now) {
			return nil, unknown
		}
		from := slices.IndexFunc(k.pairs, func(p *pair) bool { return p.refresh == sum })
		if from < 0 || k.pairs[from].stale(now) {
			reused = k
			return nil, nil
		}
		secrets, e := t.advance(k, from, refresh, from == len(k.pairs)-1 && len(k.pairs) < maxPairs)
		left := k.ttl
		if e == nil {
			left = k.newest().expires - now
		}
		issued = Issued{*secrets, k.TokenID, k.Scopes, time.Duration(left) * time.Millisecond}
		return e, nil
	})
	return issued, reused, err
}

// ofSecret returns the client's token that an access or refresh token stands for, or nil.
func (t *Tokens) ofSecret(ctx context.Context, secret string) (*token, error) {
	if err := t.db.CatchUp(ctx); err != nil {
		return nil, err
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	if p := t.byHash[hash(secret)]; p != nil && p.token.ClientID != "" {
		return p.token, nil
	}
	return t.byStem[hash(stem(secret))], nil
}

// Surrender ends the client's token that an access or refresh token stands for,
// if there is one. Others are left, so that no logout can end the admin's.
func (t *Tokens) Surrender(ctx context.Context, secret string) error {
	k, err := t.ofSecret(ctx, secret)
	if k == nil {
		return err
	}
	return t.End(ctx, "it was revoked", k.TokenID)
}

// EndClient ends a client's tokens, and returns how many there were.
func (t *Tokens) EndClient(ctx context.Context, clientID string) (int, error) {
	return t.end(ctx, "its client was deleted", func() (chosen []*token) {
		for _, k := range t.byID {
			if k.ClientID == clientID && clientID != "" {
				chosen = append(chosen, k)
			}
		}
		return chosen
	})
}

func (t *Tokens) enlist(k *token) {
	if k.ClientID != "" {
		t.ofClient[k.ClientID]++
	}
	if k.stem != (digest{}) {
		t.byStem[k.stem] = k
	}
}

func (t *Tokens) delist(k *token) {
	if t.ofClient[k.ClientID]--; t.ofClient[k.ClientID] <= 0 {
		delete(t.ofClient, k.ClientID)
	}
	delete(t.byStem, k.stem)
}
