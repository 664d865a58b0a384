package process

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"
)

// MinSecretBytes is the length under which a secret is found only as a whole word
// of a text, in no encoding, as it would otherwise match all over.
const MinSecretBytes = 6

// A Secret is a value that must not come out of a call.
type Secret struct {
	value string
	// forms are the ways that it is commonly written.
	forms func() []form
}

type form struct {
	text   string
	base64 bool
	// anchor is its longest run of bytes that JSON has no reason to escape.
	anchor []byte
}

var plainRun = regexp.MustCompile(`[\w-]+`)

func anchorOf(text string) (longest []byte) {
	for _, run := range plainRun.FindAll([]byte(text), -1) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// NewSecret prepares a value for redaction. Keep the result while the value lasts.
func NewSecret(value string) *Secret {
	// A file's line end is seldom sent along.
	value = strings.TrimSpace(value)
	return &Secret{value, sync.OnceValue(func() []form { return formsOf(value) })}
}

// String keeps the value out of anything that prints a Secret.
func (*Secret) String() string { return Redacted }

// credential matches more than Authorization, as most APIs take their key in a header of their own.
var credential = regexp.MustCompile(`(?i)auth|cookie|key|token|secret|password|session|signature`)

// IsCredential reports whether a header, variable or parameter of this name is likely to hold a secret.
func IsCredential(name string) bool { return credential.MatchString(name) }

// Placeholder matches {{vault:scope/key}}. Its one group is the secret's name.
var Placeholder = regexp.MustCompile(`\{\{ *vault: *([^{}]*?) *\}\}`)

var percentEscape = regexp.MustCompile(`%[0-9A-F]{2}`)

func formsOf(value string) (forms []form) {
	add := func(text string, isBase64 bool) {
		if text != "" && !slices.ContainsFunc(forms, func(f form) bool { return f.text == text }) {
			forms = append(forms, form{text, isBase64, anchorOf(text)})
		}
	}
	if add(value, false); len(value) < MinSecretBytes {
		return forms
	}
	// JSON as JavaScript, Go, Python and PHP write it.
	plain, _ := jsontext.AppendQuote(nil, value) // it mends what is not UTF-8
	forHTML, _ := json.Marshal(value)
	for _, quoted := range []string{string(plain), string(forHTML), asciiOnly(plain), strings.ReplaceAll(asciiOnly(plain), "/", `\/`)} {
		add(quoted[1:len(quoted)-1], false)
	}
	// A form, a path, and encodeURIComponent.
	query := url.QueryEscape(value)
	strict := strings.ReplaceAll(query, "+", "%20")
	component := strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(strict)
	for _, escaped := range []string{query, strict, component, url.PathEscape(value), strings.ReplaceAll(strict, "%2F", "/")} {
		add(escaped, false)
		add(percentEscape.ReplaceAllStringFunc(escaped, strings.ToLower), false)
	}
	// Inside longer base64, only the digits that depend on no neighbour are known.
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for offset := range 3 {
			text := encoding.EncodeToString([]byte("\x00\x00"[:offset] + value))
			add(text[(offset*8+5)/6:(offset+len(value))*8/6], true)
		}
	}
	return forms
}

func asciiOnly(quoted []byte) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(string(quoted))) {
		if unit < 0x80 {
			b.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
