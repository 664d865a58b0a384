package process

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Redacted stands where a secret was.
const Redacted = "[redacted]"

// A Redactor removes a set of secrets from text and JSON. It is immutable. A nil
// one knows no secret, and costs nothing.
type Redactor struct{ secrets []*Secret }

// NewRedactor returns one for text that belongs to no call.
func NewRedactor(secrets ...*Secret) *Redactor { return (*Redactor)(nil).with(secrets) }

// with returns a redactor that knows more as well.
func (r *Redactor) with(more []*Secret) *Redactor {
	for _, s := range more {
		if r == nil {
			r = &Redactor{}
		}
		if !slices.ContainsFunc(r.secrets, func(known *Secret) bool { return known.value == s.value }) {
			r = &Redactor{append(slices.Clip(r.secrets), s)}
		}
	}
	return r
}

// A span is where a secret is in a text.
type span struct {
	from, to int
	base64   bool
}

// find returns the secrets in text, in order, with those that overlap joined.
func (r *Redactor) find(text string, shortToo bool) (spans []span) {
	for _, s := range r.secrets {
		short := len(s.value) < MinSecretBytes
		if short && !shortToo {
			continue
		}
		for _, f := range s.forms() {
			for at := 0; ; {
				i := strings.Index(text[at:], f.text)
				if i < 0 {
					break
				}
				from, to := at+i, at+i+len(f.text)
				if at = to; !short || !inWord(text, from-1) && !inWord(text, to) {
					spans = append(spans, span{from, to, f.base64})
				}
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := spans[:0]
	for _, s := range spans {
		if n := len(joined); n > 0 && s.from < joined[n-1].to {
			joined[n-1].to = max(joined[n-1].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func inWord(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := lower(text[i])
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

// Text returns text without the secrets.
func (r *Redactor) Text(text string) string {
	if r == nil {
		return text
	}
	return r.replace(text, r.find(text, true))
}

// message is Text for an error's message, in which clip may have cut through a secret.
func (r *Redactor) message(text string) string {
	if r == nil {
		return text
	}
	parts := strings.Split(r.Text(text), clipMark)
	for i := 1; i < len(parts); i++ {
		// A character that was cut through has been replaced.
		head, tail := strings.TrimSuffix(parts[i-1], "\uFFFD"), strings.TrimPrefix(parts[i], "\uFFFD")
		if n := r.openingAtEnd(head); n >= minOpening {
			parts[i-1] = head[:len(head)-n] + Redacted
		}
		if n := r.closingAtStart(tail); n >= minOpening {
			parts[i] = Redacted + tail[n:]
		}
	}
	return strings.Join(parts, clipMark)
}

// closingAtStart returns the length of the longest start of text that ends a secret.
func (r *Redactor) closingAtStart(text string) (longest int) {
	for _, s := range r.secrets {
		for _, f := range s.forms() {
			for n := min(len(text), len(f.text)-1); n > longest; n-- {
				if strings.HasSuffix(f.text, text[:n]) {
					longest = n
				}
			}
		}
	}
	return longest
}

func (r *Redactor) replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	// A body that is all base64 must still decode.
	if spans[0].base64 {
		if raw, err := base64.StdEncoding.DecodeString(text); err == nil {
			if clean := base64.StdEncoding.EncodeToString([]byte(r.Text(string(raw)))); len(r.find(clean, false)) == 0 {
				return clean
			}
		}
	}
	var b strings.Builder
	at := 0
	for _, s := range spans {
		b.WriteString(text[at:s.from] + Redacted)
		at = s.to
	}
	return b.String() + text[at:]
}

// JSON returns a JSON value without the secrets. It changes only the strings and
// numbers that hold one, and returns raw itself if none does.
func (r *Redactor) JSON(raw json.RawMessage) json.RawMessage {
	if r == nil || !r.mayBeIn(raw) {
		return raw
	}
	leaves := leavesOf(raw, false)
	for i := range leaves {
		r.redactLeaf(&leaves[i])
	}
	return rewrite(raw, leaves)
}

// mayBeIn is a quick look, without parsing, that is false only if raw holds no secret.
func (r *Redactor) mayBeIn(raw []byte) bool {
	for _, s := range r.secrets {
		for _, f := range s.forms() {
			if bytes.Contains(raw, f.anchor) {
				return true
			}
		}
	}
	// An anchor may still be escaped, for no reason.
	for {
		_, rest, found := bytes.Cut(raw, []byte(`\u00`))
		if !found || len(rest) < 2 {
			return false
		}
		c, _ := strconv.ParseUint(string(rest[:2]), 16, 8)
		if raw = rest; c == '-' || c < 0x80 && inWord(string(rune(c)), 0) {
			return true
		}
	}
}

func (r *Redactor) redactLeaf(l *leaf) {
	if clean := r.replace(l.text, r.find(l.text, l.kind == textLeaf)); clean != l.text {
		l.text, l.changed = clean, true
	}
}

// A leaf is a string, a key or a number in a JSON value.
type leaf struct {
	from, to int
	kind     leafKind
	text     string // unquoted
	path     jsontext.Pointer
	changed  bool
}

type leafKind uint8

const (
	textLeaf leafKind = iota
	// A short secret is not looked for in keys and numbers, so structure stays intact.
	structuralLeaf
)

func leavesOf(raw []byte, withPaths bool) (leaves []leaf) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(raw), anyJSON...)
	for {
		kind := dec.PeekKind()
		if kind != '"' && kind != '0' {
			if _, err := dec.ReadToken(); err != nil {
				return leaves
			}
			continue
		}
		value, err := dec.ReadValue()
		if err != nil {
			return leaves
		}
		l := leaf{to: int(dec.InputOffset()), kind: structuralLeaf}
		l.from = l.to - len(value)
		if kind == '"' {
			value, _ = jsontext.AppendUnquote(nil, value) // it mends what is not UTF-8
			if container, count := dec.StackIndex(dec.StackDepth()); container != '{' || count%2 == 0 {
				l.kind = textLeaf
			}
		}
		if l.text = string(value); withPaths && l.kind == textLeaf {
			l.path = dec.StackPointer()
		}
		leaves = append(leaves, l)
	}
}

func rewrite(raw json.RawMessage, leaves []leaf) json.RawMessage {
	var out []byte
	at := 0
	for _, l := range leaves {
		if l.changed {
			out, _ = jsontext.AppendQuote(append(out, raw[at:l.from]...), l.text) // likewise
			at = l.to
		}
	}
	if out == nil {
		return raw
	}
	return append(out, raw[at:]...)
}

// TokenPrefix starts every token that the gateway issues.
const TokenPrefix = "ygt_"

var ourToken = regexp.MustCompile(TokenPrefix + `[\w-]{8,}`)

// ForRecord is Text, and removes the gateway's own tokens too. It is for whatever
// is logged or stored.
func (r *Redactor) ForRecord(text string) string {
	return ourToken.ReplaceAllLiteralString(r.Text(text), Redacted)
}

// JSONForRecord is to JSON what ForRecord is to Text.
func (r *Redactor) JSONForRecord(raw json.RawMessage) json.RawMessage {
	// A token has no character that JSON escapes, so it lies within one string.
	return ourToken.ReplaceAllLiteral(r.JSON(raw), []byte(Redacted))
}
