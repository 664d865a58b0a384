// Package codec converts between JSON text and goja values directly. It gives
// the answers of the engine's own JSON.parse and JSON.stringify at a fraction of
// their cost; going through Go maps would lose key order and ignore toJSON.
package codec

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

// ErrDepth is returned for a value that nests deeper than process.MaxDepth.
var ErrDepth = fmt.Errorf("the value is nested deeper than the limit of %d levels", process.MaxDepth)

type decoder struct {
	vm    *goja.Runtime
	text  string
	at    int
	proto *goja.Object
	stack []any // the items of the arrays that are open
	err   error
}

// Decode returns the value of a JSON text. Its strings are slices of text.
func Decode(vm *goja.Runtime, text string) (goja.Value, error) {
	d := decoder{vm: vm, text: text}
	v := d.value(0)
	return v, d.end()
}

// DecodeList returns the items of a JSON array.
func DecodeList(vm *goja.Runtime, text string) ([]goja.Value, error) {
	d := decoder{vm: vm, text: text}
	var values []goja.Value
	if !d.take('[') {
		d.fail()
	}
	for first := true; d.more(first, ']'); first = false {
		values = append(values, d.value(0))
	}
	return values, d.end()
}

func (d *decoder) end() error {
	if d.peek(); d.at < len(d.text) {
		d.fail()
	}
	return d.err
}

func (d *decoder) fail() goja.Value {
	if d.err == nil {
		d.err = fmt.Errorf("invalid JSON at byte %d", d.at)
	}
	return goja.Null()
}

// peek skips white space and returns the next byte, or 0 at the end.
func (d *decoder) peek() byte {
	for ; d.at < len(d.text); d.at++ {
		if c := d.text[d.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (d *decoder) take(c byte) bool {
	if d.peek() != c {
		return false
	}
	d.at++
	return true
}

// more reports whether another item comes before the closing bracket.
func (d *decoder) more(first bool, closing byte) bool {
	if d.err != nil || d.take(closing) {
		return false
	}
	if !first && !d.take(',') {
		d.fail()
	}
	return d.err == nil
}

func (d *decoder) value(depth int) goja.Value {
	switch c := d.peek(); c {
	case '"':
		return d.vm.ToValue(d.string())
	case '{', '[':
		if depth >= process.MaxDepth {
			d.err = ErrDepth
			return goja.Null()
		}
		d.at++
		if c == '{' {
			return d.object(depth + 1)
		}
		return d.array(depth + 1)
	case 't':
		return d.literal("true", true)
	case 'f':
		return d.literal("false", false)
	case 'n':
		return d.literal("null", nil)
	}
	return d.number()
}

func (d *decoder) literal(word string, v any) goja.Value {
	if end := d.at + len(word); end > len(d.text) || d.text[d.at:end] != word {
		return d.fail()
	}
	d.at += len(word)
	return d.vm.ToValue(v)
}

func (d *decoder) object(depth int) goja.Value {
	if d.proto == nil {
		d.proto = d.vm.NewObject().Prototype()
	}
	// With no prototype yet, Set meets no setter (not even __proto__) and has
	// no chain to search.
	o := d.vm.CreateObject(nil)
	for first := true; d.more(first, '}'); first = false {
		if d.peek() != '"' {
			return d.fail()
		}
		key := d.string()
		if !d.take(':') {
			return d.fail()
		}
		_ = o.Set(key, d.value(depth)) // cannot fail on a bare object
	}
	_ = o.SetPrototype(d.proto)
	return o
}

func (d *decoder) array(depth int) goja.Value {
	base := len(d.stack)
	for first := true; d.more(first, ']'); first = false {
		v := d.value(depth)
		d.stack = append(d.stack, v)
	}
	a := d.vm.NewArray(d.stack[base:]...)
	d.stack = d.stack[:base]
	return a
}

// string reads from an opening quote.
func (d *decoder) string() string {
	start, escaped, high := d.at, false, byte(0)
	for i := start + 1; i < len(d.text) && d.text[i] >= ' '; i++ {
		switch c := d.text[i]; c {
		case '\\':
			escaped = true
			i++
		case '"':
			d.at = i + 1
			if s := d.text[start+1 : i]; !escaped && (high < utf8.RuneSelf || utf8.ValidString(s)) {
				return s
			}
			return d.unescape(d.text[start:d.at])
		default:
			high |= c
		}
	}
	d.fail()
	return ""
}

// unescape turns a lone surrogate or a byte that is not UTF-8 into U+FFFD, as the engine does.
func (d *decoder) unescape(quoted string) string {
	s, err := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	// AppendUnquote reports what it has mended too.
	if err != nil && !jsontext.Value(quoted).IsValid(jsontext.AllowInvalidUTF8(true)) {
		d.fail()
	}
	return string(s)
}

func (d *decoder) number() goja.Value {
	start := d.at
	negative := d.accept('-', '-')
	first := d.at
	whole, count := d.digits()
	if count == 0 || count > 1 && d.text[first] == '0' {
		return d.fail()
	}
	scale := 1.0
	if d.accept('.', '.') {
		fraction, places := d.digits()
		if places == 0 {
			return d.fail()
		}
		for range min(places, 16) {
			whole, scale = whole*10, scale*10
		}
		whole, count = whole+fraction, count+places
	}
	if d.accept('e', 'E') {
		d.accept('+', '-')
		if _, n := d.digits(); n == 0 {
			return d.fail()
		}
	} else if count <= 15 && !negative {
		// Both operands are exact, so one division rounds correctly.
		return d.vm.ToValue(float64(whole) / scale)
	}
	f, _ := strconv.ParseFloat(d.text[start:d.at], 64) // out of range gives the infinity that JSON.parse does
	return d.vm.ToValue(f)
}

func (d *decoder) accept(a, b byte) bool {
	if d.at == len(d.text) || d.text[d.at] != a && d.text[d.at] != b {
		return false
	}
	d.at++
	return true
}

// digits reads a run of digits. Its value is meaningless if the run is long.
func (d *decoder) digits() (value int64, count int) {
	for ; d.at < len(d.text) && d.text[d.at]-'0' <= 9; d.at++ {
		value, count = value*10+int64(d.text[d.at]-'0'), count+1
	}
	return value, count
}
