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
	k := &token{Identity: process.Identity{Subject: g.Subject, Scopes: g.Scopes}, clientID: g.ClientID, ttl: ttl.Milliseconds()}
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

func (t *Tokens) rotate(ctx context.Context, clientID, refresh string) (_ Issued, reused *token, _ error) {
	t.change.Lock()
	defer t.change.Unlock()
	k, sum, now := t.byStem[hash(stem(refresh))], hash(refresh), t.now().UnixMilli()
	if k == nil || k.clientID != clientID || k.overdue(now) {
		return Issued{}, nil, refuse("the refresh token is unknown, has ended or is another client's: sign in again")
	}
	from := slices.IndexFunc(k.pairs, func(p *pair) bool { return p.refresh == sum })
	if from < 0 || k.pairs[from].stale(now) {
		return Issued{}, k, nil
	}
	secrets, err := t.advance(ctx, k, from, refresh, from == len(k.pairs)-1 && len(k.pairs) < maxPairs)
	if err != nil {
		return Issued{}, nil, err
	}
	return Issued{*secrets, k.TokenID, k.Scopes, time.Duration(k.newest().expires-t.now().UnixMilli()) * time.Millisecond}, nil, nil
}

// Surrender ends the client's token that an access or refresh token stands for,
// if there is one. Others are left, so that no logout can end the admin's.
func (t *Tokens) Surrender(ctx context.Context, secret string) error {
	_, err := t.end(ctx, "it was revoked", func() []*token {
		if p := t.byHash[hash(secret)]; p != nil && p.token.clientID != "" {
			return []*token{p.token}
		}
		if k := t.byStem[hash(stem(secret))]; k != nil {
			return []*token{k}
		}
		return nil
	})
	return err
}

// EndClient ends a client's tokens, and returns how many there were.
func (t *Tokens) EndClient(ctx context.Context, clientID string) (int, error) {
	return t.end(ctx, "its client was deleted", func() (chosen []*token) {
		for _, k := range t.byID {
			if k.clientID == clientID && clientID != "" {
				chosen = append(chosen, k)
			}
		}
		return chosen
	})
}

func (t *Tokens) enlist(k *token) {
	if k.clientID != "" {
		t.ofClient[k.clientID]++
	}
	if k.stem != (digest{}) {
		t.byStem[k.stem] = k
	}
}

func (t *Tokens) delist(k *token) {
	if t.ofClient[k.clientID]--; t.ofClient[k.clientID] <= 0 {
		delete(t.ofClient, k.clientID)
	}
	delete(t.byStem, k.stem)
}
