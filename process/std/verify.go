package std

import (
	"cmp"
	"context"
	"crypto/hmac"
	"regexp"
	"strings"
)

type verifyInput struct {
	Secret     string `json:"secret" jsonschema:"the key's name in the vault, such as global/webhook"`
	Data       string `json:"data,omitzero" jsonschema:"the text that was signed"`
	DataBase64 []byte `json:"data_base64,omitzero" jsonschema:"the bytes that were signed, instead of data"`
	Signature  string `json:"signature" jsonschema:"in hex or base64, and perhaps after a label such as sha256="`
	Algo       string `json:"algo,omitzero" jsonschema:"one of crypto.Hash's, in any letter case; SHA256 by default"`
}

type verifyOutput struct {
	Valid bool `json:"valid" audit:"note" jsonschema:"false also for a signature that is malformed"`
}

// signatureLabel never chooses the algorithm, since the sender wrote it.
var signatureLabel = regexp.MustCompile(`^[\w-]{1,16}[=,]`)

func (l *Library) verifyHmac(ctx context.Context, in verifyInput) (out verifyOutput, err error) {
	algo, err := algorithm(strings.ToUpper(cmp.Or(in.Algo, "SHA256"))).hash()
	if err != nil {
		return out, err
	}
	if in.Data != "" && len(in.DataBase64) > 0 {
		return out, invalid("give data or data_base64, not both")
	}
	key, err := l.cfg.Secret(ctx, in.Secret)
	if err != nil {
		return out, err
	}
	mac := hmac.New(algo.New, []byte(key))
	mac.Write([]byte(in.Data))
	mac.Write(in.DataBase64)
	want, signature := mac.Sum(nil), signatureLabel.ReplaceAllString(strings.TrimSpace(in.Signature), "")
	for _, n := range []notation{"hex", "base64"} {
		got, err := n.decode("signature", signature)
		out.Valid = out.Valid || err == nil && hmac.Equal(got, want)
	}
	return out, nil
}
