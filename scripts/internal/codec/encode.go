package codec

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/yaogate/yaogate/process"
)

// Encode's own errors. Anything that the script's code throws is a panic, as
// it is everywhere in goja's Object API.
var (
	ErrSize   = errors.New("the value is too large")
	ErrCycle  = errors.New("the value contains itself, which JSON cannot express")
	ErrBigInt = errors.New("the value contains a BigInt, which JSON cannot express: convert it with String() or Number()")
)

var (
	plainObject = reflect.TypeFor[map[string]any]()
	plainArray  = reflect.TypeFor[[]any]()
)

type encoder struct {
	vm    *goja.Runtime
	out   []byte
	limit int
	open  []*goja.Object
	err   error
}

// Encode appends v to out as JSON.stringify would, with null for what that leaves
// undefined. It stops once out is longer than limit.
func Encode(vm *goja.Runtime, out []byte, v goja.Value, limit int) ([]byte, error) {
	e := encoder{vm: vm, out: out, limit: limit}
	if !e.value(v, "", -1) {
		e.out = append(e.out, "null"...)
	}
	e.ok()
	return e.out, e.err
}

func (e *encoder) ok() bool {
	if e.err == nil && len(e.out) > e.limit {
		e.err = ErrSize
	}
	return e.err == nil
}

// value reports whether v has a JSON form. Its key is index, unless that is negative.
func (e *encoder) value(v goja.Value, key string, index int64) bool {
	if v == nil {
		return false
	}
	if _, isObject := v.(*goja.Object); isObject || goja.IsBigInt(v) {
		if toJSON, ok := goja.AssertFunction(v.ToObject(e.vm).Get("toJSON")); ok {
			if index >= 0 {
				key = strconv.FormatInt(index, 10)
			}
			var err error
			if v, err = toJSON(v, e.vm.ToValue(key)); err != nil {
				panic(err)
			}
		}
	}
	switch v := v.(type) {
	case *goja.Object:
		return e.container(v)
	case goja.String:
		s := v.String()
		if mayHideSurrogate(s) {
			return e.byEngine(v)
		}
		e.out = appendString(e.out, s)
	case *goja.Symbol:
		return false
	default:
		return e.scalar(v)
	}
	return true
}

func (e *encoder) scalar(v goja.Value) bool {
	switch {
	case goja.IsNumber(v):
		switch f := v.ToFloat(); {
		case math.IsNaN(f) || math.IsInf(f, 0):
			e.out = append(e.out, "null"...)
		case math.Abs(f) < 1<<53 && f == math.Trunc(f):
			e.out = strconv.AppendInt(e.out, int64(f), 10)
		default:
			e.out = jsontext.AppendFloat(e.out, f, 64)
		}
	case goja.IsUndefined(v):
		return false
	case goja.IsBigInt(v):
		e.err = ErrBigInt
	default:
		e.out = append(e.out, v.String()...) // null, true or false
	}
	return true
}

func (e *encoder) container(o *goja.Object) bool {
	class, kind := o.ClassName(), o.ExportType()
	isArray := class == "Array" && kind == plainArray
	if !isArray && (class != "Object" || kind != plainObject) {
		return e.byEngine(o)
	}
	if slices.Contains(e.open, o) {
		e.err = ErrCycle
	} else if len(e.open) >= process.MaxDepth {
		e.err = ErrDepth
	}
	e.open = append(e.open, o)
	if isArray {
		e.array(o)
	} else {
		e.object(o)
	}
	e.open = e.open[:len(e.open)-1]
	return true
}

func (e *encoder) array(o *goja.Object) {
	e.out = append(e.out, '[')
	for i, n := int64(0), o.Get("length").ToInteger(); i < n && e.ok(); i++ {
		if i > 0 {
			e.out = append(e.out, ',')
		}
		if !e.value(o.GetIdx(i), "", i) {
			e.out = append(e.out, "null"...)
		}
	}
	e.out = append(e.out, ']')
}

func (e *encoder) object(o *goja.Object) {
	keys := o.Keys()
	if slices.ContainsFunc(keys, mayHideSurrogate) {
		e.byEngine(o)
		return
	}
	e.out = append(e.out, '{')
	start := len(e.out)
	for _, key := range keys {
		if !e.ok() {
			return
		}
		mark := len(e.out)
		if mark > start {
			e.out = append(e.out, ',')
		}
		e.out = append(appendString(e.out, key), ':')
		if !e.value(o.Get(key), key, -1) {
			e.out = e.out[:mark]
		}
	}
	e.out = append(e.out, '}')
}

// byEngine leaves rare kinds of value to JSON.stringify itself: proxies, boxed
// primitives, typed arrays and so on.
func (e *encoder) byEngine(v goja.Value) bool {
	// Coming out of a toJSON, v does not have its own applied a second time.
	// As a member, it is left out if it has no JSON form.
	member, holder := e.vm.CreateObject(nil), e.vm.CreateObject(nil)
	_ = member.Set("toJSON", func(goja.FunctionCall) goja.Value { return v })
	_ = holder.Set("", member)
	text, err := holder.MarshalJSON()
	if err != nil {
		panic(err)
	}
	text, ok := bytes.CutPrefix(text[:len(text)-1], []byte(`{"":`))
	if ok {
		e.out = append(e.out, text...)
	}
	return ok
}

// appendString quotes s, which is valid UTF-8.
func appendString(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s)
	return out
}

// mayHideSurrogate reports whether s has what a lone surrogate becomes in a Go string.
func mayHideSurrogate(s string) bool { return strings.Contains(s, "\uFFFD") }
