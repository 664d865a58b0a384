package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
)

const (
	keyBytes = 32
	// ringLabel is what the wrapped ring is bound to.
	ringLabel = "yaogate vault keys"
	// recordLabel keeps what Seal makes from passing for a secret.
	recordLabel = "yaogate record\n"
)

// A ring is the keys that the master key wraps, end to end. Key 0 is the root of
// Vault.Key. The others are data keys, of which the last seals new values.
type ring []byte

func (r ring) key(n int) []byte { return r[n*keyBytes : (n+1)*keyBytes] }

func (r ring) newest() int { return len(r)/keyBytes - 1 }

// Key returns 32 secret bytes for signing or keyed digests. They differ by
// purpose, and stay the same across restarts and rotations of the master key.
func (v *Vault) Key(purpose string) []byte {
	key, _ := hkdf.Expand(sha256.New, v.ring.key(0), purpose, keyBytes) // it refuses only huge lengths
	return key
}

// Seal encrypts what another family stores. It opens only with the same boundTo.
func (v *Vault) Seal(plain []byte, boundTo string) []byte {
	n := v.ring.newest()
	return append(binary.AppendUvarint(nil, uint64(n)), seal(v.ring.key(n), plain, recordLabel+boundTo)...)
}

// Unseal undoes Seal. It fails if sealed was changed, moved, or made by another vault.
func (v *Vault) Unseal(sealed []byte, boundTo string) (plain []byte, ok bool) {
	n, size := binary.Uvarint(sealed)
	if n < 1 || n > uint64(v.ring.newest()) {
		return nil, false
	}
	return unseal(v.ring.key(int(n)), sealed[size:], recordLabel+boundTo)
}

func newKey() []byte {
	key := make([]byte, keyBytes)
	rand.Read(key)
	return key
}

func aead(key []byte) cipher.AEAD {
	block, _ := aes.NewCipher(key) // neither fails for a key of keyBytes
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	return gcm
}

func seal(key, plain []byte, boundTo string) []byte {
	return aead(key).Seal(nil, nil, plain, []byte(boundTo))
}

func unseal(key, sealed []byte, boundTo string) ([]byte, bool) {
	plain, err := aead(key).Open(nil, nil, sealed, []byte(boundTo))
	return plain, err == nil
}
