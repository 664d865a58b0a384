package std

import (
	"cmp"
	"context"
	"crypto"
	"crypto/hmac"
	_ "crypto/md5" // each of these makes its crypto.Hash available
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha3"
	_ "crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

type algorithm string

var algorithms = map[string]crypto.Hash{
	"MD5": crypto.MD5, "SHA1": crypto.SHA1,
	"SHA224": crypto.SHA224, "SHA256": crypto.SHA256, "SHA384": crypto.SHA384, "SHA512": crypto.SHA512,
	"SHA512_224": crypto.SHA512_224, "SHA512_256": crypto.SHA512_256,
	"SHA3_224": crypto.SHA3_224, "SHA3_256": crypto.SHA3_256, "SHA3_384": crypto.SHA3_384, "SHA3_512": crypto.SHA3_512,
}

func (algorithm) Values() []string { return slices.Sorted(maps.Keys(algorithms)) }

func (a algorithm) hash() (crypto.Hash, error) {
	h, ok := algorithms[string(a)]
	if !ok {
		return 0, invalid("no algorithm named %.40q: use %s", a, strings.Join(a.Values(), ", "))
	}
	return h, nil
}

// A notation writes bytes as text. The empty one is raw going in, and hex coming out.
type notation string

func (notation) Values() []string { return []string{"hex", "base64"} }

func (n notation) encode(raw []byte) (string, error) {
	switch n {
	case "", "hex":
		return hex.EncodeToString(raw), nil
	case "base64":
		return base64.StdEncoding.EncodeToString(raw), nil
	}
	return "", invalid("no encoding named %.40q: use hex or base64", n)
}

// decode never quotes the text, which may be a key.
func (n notation) decode(what, text string) (raw []byte, err error) {
	switch n {
	case "":
		return []byte(text), nil
	case "hex":
		raw, err = hex.DecodeString(strings.TrimSpace(text))
	case "base64":
		text = strings.NewReplacer("-", "+", "_", "/", " ", "", "\t", "").Replace(text)
		raw, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
	default:
		return nil, invalid("no encoding named %.40q: use hex or base64", n)
	}
	if err != nil {
		return nil, invalid("the %s is not valid %s: check that it is whole, and in that encoding", what, n)
	}
	return raw, nil
}

type hashInput struct {
	Algo algorithm `json:"algo"`
	Text string    `json:"text"`
}

func hashText(_ context.Context, in hashInput) (string, error) {
	algo, err := in.Algo.hash()
	if err != nil {
		return "", err
	}
	h := algo.New()
	h.Write([]byte(in.Text))
	return hex.EncodeToString(h.Sum(nil)), nil
}

type signInput struct {
	hashInput
	Key    string   `json:"key"`
	Output notation `json:"output,omitzero" jsonschema:"hex by default"`
}

func signText(ctx context.Context, in signInput) (string, error) {
	if _, err := in.Algo.hash(); err != nil {
		return "", err
	}
	return signWith(ctx, signWithInput{signOptions{Algo: in.Algo, Output: in.Output}, in.Text, in.Key})
}

type signOptions struct {
	Algo   algorithm `json:"algo,omitzero" jsonschema:"SHA256 by default"`
	Key    notation  `json:"key,omitzero" jsonschema:"how the key is written; plain text by default"`
	Value  notation  `json:"value,omitzero" jsonschema:"how the value is written; plain text by default"`
	Output notation  `json:"output,omitzero" jsonschema:"hex by default"`
}

type signWithInput struct {
	Options signOptions `json:"options"`
	Value   string      `json:"value"`
	Key     string      `json:"key"`
}

func signWith(_ context.Context, in signWithInput) (string, error) {
	algo, err := cmp.Or(in.Options.Algo, "SHA256").hash()
	key, keyErr := in.Options.Key.decode("key", in.Key)
	value, valueErr := in.Options.Value.decode("value", in.Value)
	if err := cmp.Or(err, keyErr, valueErr); err != nil {
		return "", err
	}
	mac := hmac.New(algo.New, key)
	mac.Write(value)
	return in.Options.Output.encode(mac.Sum(nil))
}
