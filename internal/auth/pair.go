package auth

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/yaogate/yaogate/process"
)

// One prefix starts both, so one rule redacts both.
const (
	accessPrefix  = "ygt_"
	refreshPrefix = "ygt_r_"
	// stemBytes takes 96 of a refresh token's 256 bits.
	stemBytes = len(refreshPrefix) + 24
)

type digest [sha256.Size]byte

func hash(secret string) digest { return sha256.Sum256([]byte(secret)) }

func wellFormed(secret, prefix string) bool {
	return strings.HasPrefix(secret, prefix) && len(secret) == len(prefix)+2*sha256.Size
}

// A pair is one generation of a token's secrets.
//
// Only the first refresh token is drawn at random. Its access token and the next
// refresh token are derived from it and the pair's random salt. So whoever shows
// a replaced refresh token can be handed the newest pair again, even after a
// restart, though nothing is stored from which a secret could be read.
type pair struct {
	token           *token
	generation      int64
	access, refresh digest
	salt            string // erased once the pair's grace is over
	expires         int64
	replaced        int64
}

// newPair returns the pair whose refresh token is refresh.
func newPair(k *token, generation int64, refresh string, now int64) (*pair, process.Credentials) {
	p := &pair{token: k, generation: generation, refresh: hash(refresh), salt: rand.Text()}
	if k.ttl != 0 {
		p.expires = now + k.ttl
	}
	secrets := p.secrets(refresh)
	p.access = hash(secrets.Token)
	return p, secrets
}

func firstRefresh() string {
	var random [32]byte
	_, _ = rand.Read(random[:]) // never fails
	return refreshPrefix + hex.EncodeToString(random[:])
}

func (p *pair) secrets(refresh string) process.Credentials {
	return process.Credentials{Token: p.derive(accessPrefix, refresh), Refresh: refresh}
}

func (p *pair) nextRefresh(refresh string) string {
	return stem(refresh) + p.derive(refreshPrefix, refresh)[stemBytes:]
}

// stem is the start that all of a token's refresh tokens share. By it a replaced
// one is recognised however old it is, with no list of them to keep.
func stem(refresh string) string { return refresh[:min(len(refresh), stemBytes)] }

func (p *pair) derive(prefix, refresh string) string {
	mac := hmac.New(sha256.New, []byte(refresh))
	mac.Write([]byte(prefix + p.salt))
	return prefix + hex.EncodeToString(mac.Sum(nil))
}

func (p *pair) refreshable() bool { return p.refresh != digest{} }

func (p *pair) expired(now int64) bool { return p.replaced != 0 || p.expires != 0 && now >= p.expires }

// stale reports whether p was replaced too long ago to be of any use.
func (p *pair) stale(now int64) bool {
	return p.salt == "" || p.replaced != 0 && now-p.replaced > refreshGrace.Milliseconds()
}
