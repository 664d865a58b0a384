package std

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/yaogate/yaogate/process"
)

const (
	maxJWTBytes   = 64 << 10
	maxJWTSeconds = 100 * 365 * 24 * 3600
)

// quotedInteger is an id as a command line or a route gives it. Yao's are numbers.
var quotedInteger = regexp.MustCompile(`^"(0|[1-9]\d{0,14})"$`)

type jwtOptions struct {
	Timeout  *float64        `json:"timeout,omitzero" jsonschema:"seconds until it expires; 3600 by default"`
	SID      string          `json:"sid,omitzero" jsonschema:"the session that a guard takes from it; a new one by default"`
	Subject  string          `json:"subject,omitzero"`
	Issuer   string          `json:"issuer,omitzero"`
	Audience json.RawMessage `json:"audience,omitzero" jsonschema:"a string, or a list of them"`
}

type makeInput struct {
	ID      json.RawMessage `json:"id" jsonschema:"whom it stands for"`
	Data    json.RawMessage `json:"data" jsonschema:"further claims, which its holder can read"`
	Options jwtOptions      `json:"options,omitzero"`
}

type makeOutput struct {
	Token     string `json:"token"`
	ExpiresAt int64  `json:"expires_at" jsonschema:"Unix seconds"`
}

type claims struct {
	ID        json.RawMessage `json:"id,omitzero"`
	SID       string          `json:"sid"`
	Data      json.RawMessage `json:"data,omitzero"`
	Subject   string          `json:"sub,omitzero"`
	Issuer    string          `json:"iss,omitzero"`
	Audience  json.RawMessage `json:"aud,omitzero"`
	ExpiresAt float64         `json:"exp" jsonschema:"Unix seconds"`
	NotBefore float64         `json:"nbf,omitzero"`
	IssuedAt  float64         `json:"iat,omitzero"`
	TokenID   string          `json:"jti,omitzero"`
}

// jwtSecret ignores utils.env.Set, which would let its caller forge tokens.
func (l *Library) jwtSecret() ([]byte, error) {
	secret := l.cfg.Env()["YAO_JWT_SECRET"]
	if secret == "" {
		return nil, process.Errorf(process.FailedPrecondition, "JSON Web Tokens need a secret: set YAO_JWT_SECRET in .env to 32 or more random characters")
	}
	return []byte(secret), nil
}

func (l *Library) makeJWT(_ context.Context, in makeInput) (out makeOutput, err error) {
	secret, err := l.jwtSecret()
	if err != nil {
		return out, err
	}
	o, issued := in.Options, time.Now().Unix()
	timeout := *cmp.Or(o.Timeout, new(3600.0))
	if math.Abs(timeout) > maxJWTSeconds {
		return out, invalid("the timeout is in seconds, and may be 100 years at most")
	}
	out.ExpiresAt = issued + int64(timeout)
	all := jwt.MapClaims{
		"id": json.RawMessage(quotedInteger.ReplaceAll(in.ID, []byte("$1"))), "sid": cmp.Or(o.SID, rand.Text()), "data": in.Data,
		"iat": issued, "exp": out.ExpiresAt,
	}
	for name, value := range map[string]string{"sub": o.Subject, "iss": o.Issuer} {
		if value != "" {
			all[name] = value
		}
	}
	if textOf(o.Audience) != "" {
		var names jwt.ClaimStrings
		if json.Unmarshal(o.Audience, &names) != nil {
			return out, invalid("the audience must be a string, or a list of them")
		}
		all["aud"] = names
	}
	out.Token, err = jwt.NewWithClaims(jwt.SigningMethodHS256, all).SignedString(secret)
	if len(out.Token) > maxJWTBytes {
		return out, process.Errorf(process.ResourceExhausted, "the token would be over the limit of %d KiB: keep its data in the session", maxJWTBytes>>10)
	}
	return out, err
}

type tokenInput struct {
	Token string `json:"token"`
}

// verified has the schema of claims, and the JSON that was signed, whatever that holds.
type verified struct {
	claims
	signed []byte
}

func (v verified) MarshalJSON() ([]byte, error) { return v.signed, nil }

func (l *Library) verifyJWT(_ context.Context, in tokenInput) (out verified, err error) {
	secret, err := l.jwtSecret()
	if err != nil {
		return out, err
	}
	p := jwt.NewParser(jwt.WithValidMethods([]string{"HS256"}), jwt.WithStrictDecoding())
	if err = jwt.ErrTokenMalformed; len(in.Token) <= maxJWTBytes {
		_, err = p.Parse(in.Token, func(*jwt.Token) (any, error) { return secret, nil })
	}
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return out, process.Errorf(process.Unauthenticated, "the token has expired: sign in again").For(process.ForAnyone)
	case err != nil:
		return out, process.Errorf(process.Unauthenticated, "the token is not valid: sign in again").For(process.ForAnyone)
	}
	out.signed, err = p.DecodeSegment(strings.Split(in.Token, ".")[1])
	return out, err
}
