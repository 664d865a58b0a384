package auth

import (
	"context"
	"crypto/sha512"
	"slices"
	"strings"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/yaogate/yaogate/process"
)

// A Voucher is an outside issuer's word for who someone is.
type Voucher struct {
	Subject string
	Scopes  process.Scopes
	// Issued is zero if the issuer did not say.
	Issued, Expires time.Time
}

// Vouch returns the token that stands for v, which has no secret of its own. Vouchers
// with one subject and the same scopes share a token that lasts as long as the
// latest, so that sessions, children and calls outlive any one of them.
func (t *Tokens) Vouch(ctx context.Context, v Voucher) (*process.Identity, error) {
	key, until := vouchKey(v.Subject, v.Scopes), v.Expires.UnixMilli()
	t.mu.RLock()
	k := t.vouched[key]
	covered := k != nil && k.endedAt == 0 && until <= k.newest().expires
	t.mu.RUnlock()
	if covered {
		return &k.Identity, nil
	}

	err := t.edit(ctx, "record the sign-in", func() (*edit, error) {
		switch k = t.vouched[key]; {
		case k == nil:
		case k.endedAt == 0 && until <= k.newest().expires:
			return nil, nil
		case k.endedAt == 0:
			return &edit{[]*token{k}, saveExpiry(k, until), func() { k.newest().expires = until }}, nil
		case until <= k.newest().expires, k.endedAt < k.newest().expires && !v.Issued.IsZero() && v.Issued.Unix() < k.endedAt/1000:
			return nil, k.Ended() // a revocation holds until the issuer vouches anew
		}
		if err := t.checkRoom(); err != nil {
			return nil, err
		}
		k = &token{Identity: process.Identity{TokenID: ulid.Make().String(), Subject: v.Subject, Scopes: v.Scopes}, created: t.now().UnixMilli()}
		k.pairs = []*pair{{token: k, access: noSecret(k.TokenID), expires: until}}
		return t.adding(k), nil
	})
	if err != nil {
		return nil, err
	}
	return &k.Identity, nil
}

// noSecret marks a vouched token. It is of another hash function, so no secret leads to it.
func noSecret(tokenID string) digest { return sha512.Sum512_256([]byte(tokenID)) }

func vouchKey(subject string, scopes process.Scopes) string {
	return subject + "\x00" + strings.Join(slices.Sorted(slices.Values(scopes.Names())), "\x00")
}

// noteVouched indexes k if it is the latest token for its vouchers.
func (t *Tokens) noteVouched(k *token) {
	if len(k.pairs) == 0 || k.pairs[0].access != noSecret(k.TokenID) {
		return
	}
	if t.vouched == nil {
		t.vouched = map[string]*token{}
	}
	key := vouchKey(k.Subject, k.Scopes)
	if old := t.vouched[key]; old == nil || k.endedAt == 0 || old.endedAt != 0 && old.endedAt < k.endedAt {
		t.vouched[key] = k
	}
}

func (t *Tokens) forgetVouched(k *token) {
	if key := vouchKey(k.Subject, k.Scopes); t.vouched[key] == k {
		delete(t.vouched, key)
	}
}
