package process

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// minOpening is how much of a secret must end a chunk for it to be held back.
	// Fewer bytes end too many chunks by chance, and give nothing away.
	minOpening = 4
	// Past these, what is held is sent without the part that might be a secret's.
	maxHeldChunks = 4096
	maxHeldBytes  = 8 << 20
	maxOpenings   = 1024
	// fewOpenings is how many the quick look compares each text with.
	fewOpenings = 8
)

// heldChunks redacts a stream. Text at the same place in successive chunks is
// read as one text, so a chunk that ends with the start of a secret waits until
// later ones show whether the rest follows.
type heldChunks struct {
	queue []*heldChunk
	bytes int
	open  map[jsontext.Pointer]*opening
}

type heldChunk struct {
	raw    json.RawMessage
	leaves []leaf
	holds  int // openings that it is part of
}

// An opening is the text so far that may be the start of a secret.
type opening struct {
	text   string
	pieces []piece // its held end; the rest has been sent
}

// A piece is the last n bytes of a leaf.
type piece struct {
	chunk *heldChunk
	leaf  *leaf
	n     int
}

// add returns the chunks that may be sent now.
func (h *heldChunks) add(r *Redactor, raw json.RawMessage) []json.RawMessage {
	if len(h.queue) == 0 && len(h.open) <= fewOpenings && !r.mayBeIn(raw) && !h.mayMatter(r, string(raw)) {
		return []json.RawMessage{raw}
	}
	c := &heldChunk{raw: raw, leaves: leavesOf(raw, true)}
	h.queue, h.bytes = append(h.queue, c), h.bytes+len(raw)
	for i := range c.leaves {
		if l := &c.leaves[i]; l.kind != textLeaf {
			r.redactLeaf(l)
		} else if l.text != "" {
			h.follow(r, c, l)
		}
	}
	if len(h.queue) > maxHeldChunks || h.bytes > maxHeldBytes {
		for _, o := range h.open {
			o.settle(len(o.text), len(o.text))
		}
	}
	n := 0
	for n < len(h.queue) && h.queue[n].holds == 0 {
		n++
	}
	return h.take(n)
}

// mayMatter is a quick look, which is false only if no text in the JSON value raw
// ends with the start of a secret, or could continue one. An opening that such a
// chunk ends stays open, which can only find a secret that was sent in parts.
func (h *heldChunks) mayMatter(r *Redactor, raw string) bool {
	for {
		from := strings.IndexByte(raw, '"')
		if from < 0 {
			return false
		}
		to, simple := from+1, true
		for ; to < len(raw) && raw[to] != '"'; to++ {
			if raw[to] == '\\' {
				to, simple = to+1, false
			}
		}
		if to >= len(raw) {
			return true
		}
		text := raw[from+1 : to]
		if !simple || !utf8.ValidString(text) {
			unquoted, _ := jsontext.AppendUnquote(nil, raw[from:to+1]) // it mends what is not UTF-8
			text = string(unquoted)
		}
		if raw = raw[to+1:]; !strings.HasPrefix(raw, ":") && text != "" && (r.openingAtEnd(text) > 0 || h.mayContinue(r, text[0])) {
			return true
		}
	}
}

func (h *heldChunks) mayContinue(r *Redactor, next byte) bool {
	for _, o := range h.open {
		for _, s := range r.secrets {
			for _, f := range s.forms() {
				// Any end of the opening may be the true start.
				for from := range len(o.text) {
					if rest, ok := strings.CutPrefix(f.text, o.text[from:]); ok && rest != "" && rest[0] == next {
						return true
					}
				}
			}
		}
	}
	return false
}

// follow continues the text at l's place.
func (h *heldChunks) follow(r *Redactor, c *heldChunk, l *leaf) {
	o := h.open[l.path]
	if o == nil {
		o = &opening{}
	}
	for _, s := range r.find(o.text+l.text, false) {
		if before := len(o.text); s.from < before && s.to > before {
			l.text, l.changed = l.text[s.to-before:], true
			if !o.settle(before, before-s.from) {
				l.text = Redacted + l.text
			}
			o = &opening{}
			break
		}
	}
	r.redactLeaf(l)

	joined := o.text + l.text
	n := r.openingAtEnd(joined)
	if n >= minOpening {
		o.settle(len(joined)-n, 0)
		c.holds++
		o.pieces = append(o.pieces, piece{c, l, min(n, len(l.text))})
	} else {
		o.settle(len(o.text), 0)
	}
	o.text = joined[len(joined)-n:]
	switch {
	case n == 0:
		delete(h.open, l.path)
	case h.open == nil:
		h.open = map[jsontext.Pointer]*opening{l.path: o}
	case n >= minOpening || len(h.open) < maxOpenings:
		h.open[l.path] = o
	}
}

// settle lets go of the pieces within the opening's first upTo bytes, and removes
// the last cut bytes of the opening from them. It reports whether it removed any.
func (o *opening) settle(upTo, cut int) (marked bool) {
	at := len(o.text)
	for _, p := range o.pieces {
		at -= p.n
	}
	for len(o.pieces) > 0 && at+o.pieces[0].n <= upTo {
		p := o.pieces[0]
		at, o.pieces = at+p.n, o.pieces[1:]
		p.chunk.holds--
		if n := min(p.n, at-(len(o.text)-cut)); n > 0 {
			p.leaf.text, p.leaf.changed = p.leaf.text[:len(p.leaf.text)-n], true
			if !marked {
				p.leaf.text, marked = p.leaf.text+Redacted, true
			}
		}
	}
	return marked
}

// openingAtEnd returns the length of the longest end of text that starts a secret.
func (r *Redactor) openingAtEnd(text string) (longest int) {
	for _, s := range r.secrets {
		for _, f := range s.forms() {
			for n := min(len(text), len(f.text)-1); n > longest && len(s.value) >= MinSecretBytes; n-- {
				if text[len(text)-n] == f.text[0] && strings.HasPrefix(f.text, text[len(text)-n:]) {
					longest = n
				}
			}
		}
	}
	return longest
}

// flush returns all that is held, once the stream has ended without the rest.
func (h *heldChunks) flush() []json.RawMessage { return h.take(len(h.queue)) }

func (h *heldChunks) take(n int) (chunks []json.RawMessage) {
	for _, c := range h.queue[:n] {
		chunks, h.bytes = append(chunks, rewrite(c.raw, c.leaves)), h.bytes-len(c.raw)
	}
	clear(h.queue[:n])
	h.queue = h.queue[n:]
	return chunks
}

// tokenOpening matches an end of a text that may be the start of one of our tokens.
var tokenOpening = regexp.MustCompile(`y(g(t(_[\w-]{0,256})?)?)?$`)

// Settled splits a text that is still growing into a part that can be redacted and
// stored now, and an end that may turn out to be a secret or a token.
func (r *Redactor) Settled(text string) (settled, held string) {
	text = r.Text(text)
	cut := len(text)
	if r != nil {
		cut -= r.openingAtEnd(text)
	}
	if at := tokenOpening.FindStringIndex(text); at != nil {
		cut = min(cut, at[0])
	}
	return text[:cut], text[cut:]
}
