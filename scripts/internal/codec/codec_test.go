package codec

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
)

// same compares two parsed values by all that a script could tell them apart by.
var same = goja.MustCompile("same", `(function same(a, b) {
	if (typeof a !== "object" || a === null) return Object.is(a, b)
	if (Array.isArray(a) !== Array.isArray(b) || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false
	const ka = Reflect.ownKeys(a), kb = Reflect.ownKeys(b)
	return ka.length === kb.length && ka.every((k, i) => {
		const da = Object.getOwnPropertyDescriptor(a, k), db = Object.getOwnPropertyDescriptor(b, k)
		return k === kb[i] && da.enumerable === db.enumerable && da.writable === db.writable && same(da.value, db.value)
	})
})`, true)

func jsonMethod(vm *goja.Runtime, name string) goja.Callable {
	fn, _ := goja.AssertFunction(vm.Get("JSON").ToObject(vm).Get(name))
	return fn
}

func checkDecode(t *testing.T, text string) {
	t.Helper()
	vm := goja.New()
	got, err := Decode(vm, text)
	if errors.Is(err, ErrDepth) {
		return
	}
	want, wantErr := jsonMethod(vm, "parse")(nil, vm.ToValue(text))
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("%q: Decode says %v, JSON.parse says %v", text, err, wantErr)
	}
	if err != nil {
		return
	}
	compare, _ := vm.RunProgram(same)
	fn, _ := goja.AssertFunction(compare)
	if equal, err := fn(nil, got, want); err != nil || !equal.ToBoolean() {
		t.Fatalf("%q: Decode and JSON.parse differ (%v)", text, err)
	}
	checkEncode(t, vm, got, want, text)
}

// checkEncode takes two equal values, as encoding may run code that changes one.
func checkEncode(t *testing.T, vm *goja.Runtime, v, twin goja.Value, label string) {
	t.Helper()
	var got []byte
	var err error
	if thrown := vm.Try(func() { got, err = Encode(vm, nil, v, 1<<20) }); thrown != nil {
		err = thrown
	}
	want, wantErr := jsonMethod(vm, "stringify")(nil, twin)
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("%s: Encode says %v, JSON.stringify says %v", label, err, wantErr)
	}
	if goja.IsUndefined(want) {
		want = goja.Null()
	}
	if err == nil && string(got) != want.String() {
		t.Fatalf("%s:\n got %s\nwant %s", label, got, want)
	}
}

var texts = []string{
	`{"b":1,"a":2,"2":0,"1":0,"b":3}`, `{"__proto__":{"x":1},"constructor":2,"toJSON":3}`, `{"":{"":[]}}`,
	`"\ud83d\ude00 \ud800 \udc00\ud800 \ud800\u0041 é \u0000 \/ \u2028 \u007f"`, `{"\ud800":1,"é":2}`, "\"\xff\xc3\"",
	`[0,-0,-0.0,1e400,-1e400,1e-400,0.1,1E+2,9007199254740993,123456789012345.6,1e21,1e-7,0.000001,5e-324]`,
	` [ true , false , null ] `, ``, `[1,]`, `{"a":1,}`, `[,1]`, `01`, `-`, `1.`, `.5`, `1e`, `+1`, `"\x"`, `"\u12"`, "\"\n\"",
	`"a`, `"a\`, `tru`, `nulll`, `{"a" 1}`, `{a:1}`, `[1 2]`, `1 2`, `[}`, "1\x00", "\ufeff1",
}

func FuzzDecode(f *testing.F) {
	for _, text := range texts {
		f.Add(text)
	}
	f.Fuzz(checkDecode)
}

func TestRandomTexts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := randomValue(r, 4, false)
		if r.IntN(4) == 0 {
			i := r.IntN(len(text))
			text = text[:i] + pick(r, "", ",", `"`, `\`, "]", "0", "e", " ") + text[i+1:]
		}
		checkDecode(t, text)
	}
}

// exotic are expressions for values that no JSON text gives.
var exotic = []string{
	`undefined`, `() => 1`, `class {}`, `Symbol("s")`, `NaN`, `-Infinity`, `1n`, `Object(1n)`, `Object(Symbol())`, `[,1,,]`,
	`new Date(0)`, `new Date(NaN)`, `new Map([[1,2]])`, `new Set([1])`, `new Error("x")`, `/x/`, `Promise.resolve()`,
	`new Number(1.5)`, `new String("\ud800")`, `new Boolean(false)`, `new Uint8Array(2)`, `new ArrayBuffer(1)`, `Math`,
	`new Proxy([1], {})`, `new Proxy({a:1}, {get: (t, k) => k === "a" ? 2 : undefined})`, `new Proxy(() => 1, {})`,
	`({toJSON: key => key})`, `({toJSON() {}})`, `({toJSON: () => ({toJSON: () => 1, a: 2})})`, `({toJSON: () => new Date(0)})`,
	`({toJSON() { throw new Error("no") }})`, `({get a() { delete this.b; return 1 }, b: 2})`, `Object.assign(() => 1, {toJSON: () => 7})`,
	`Object.create({a: 1})`, `Object.create(null)`, `Object.defineProperty({}, "a", {value: 1})`, `({[Symbol()]: 1})`,
	`(o => (o.o = o))({})`, `(a => (a.push(a), a))([])`, `(o => [o, o])({})`, `(function () { return arguments })(1)`,
	`Object.assign([1], {x: 2})`, `new (class extends Array {})(2)`, `JSON.rawJSON("1e1000")`, `"a".repeat(40) + "\ud800" + "b"`,
	`(BigInt.prototype.toJSON = function (k) { return k + this }, 2n)`,
}

func checkExpression(t *testing.T, source string) {
	t.Helper()
	vm := goja.New()
	v, err := vm.RunString("(" + source + ")")
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	twin, _ := vm.RunString("(" + source + ")")
	checkEncode(t, vm, v, twin, source)
}

func TestExoticValues(t *testing.T) {
	for _, source := range exotic {
		checkExpression(t, source)
		checkExpression(t, fmt.Sprintf(`{k: %s, list: [0, %[1]s]}`, source))
	}
}

func FuzzEncode(f *testing.F) {
	for seed := range uint64(500) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		checkExpression(t, randomValue(rand.New(rand.NewPCG(seed, 0)), 3, true))
	})
}

func pick(r *rand.Rand, from ...string) string { return from[r.IntN(len(from))] }

func randomString(r *rand.Rand) string {
	var s strings.Builder
	for range r.IntN(4) {
		s.WriteString(pick(r, "a", "0", "7", "é", "😀", `\ud800`, `\udc00`, `\n`, `\"`, `\\`, `\u001f`, `\ufffd`, "<", "toJSON", "a long run of plain text"))
	}
	return `"` + s.String() + `"`
}

func randomValue(r *rand.Rand, depth int, script bool) string {
	var items []string
	switch kind := r.IntN(8); {
	case kind < 2 && depth > 0:
		for range r.IntN(4) {
			items = append(items, randomValue(r, depth-1, script))
		}
		return "[" + strings.Join(items, ",") + "]"
	case kind < 4 && depth > 0:
		for range r.IntN(5) {
			key := randomString(r)
			if !script && r.IntN(8) == 0 {
				key = `"__proto__"`
			}
			items = append(items, key+":"+randomValue(r, depth-1, script))
		}
		return "{" + strings.Join(items, ",") + "}"
	case kind == 4:
		return randomString(r)
	case kind == 5 && script:
		return pick(r, exotic...)
	case kind == 6:
		return strconv.FormatFloat(r.NormFloat64()*math.Pow10(r.IntN(60)-30), 'g', -1, 64)
	}
	return pick(r, "null", "true", strconv.Itoa(r.IntN(1<<40)), strconv.FormatFloat(r.Float64()*1e4, 'f', r.IntN(14), 64))
}

func TestLimits(t *testing.T) {
	vm := goja.New()
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	deepest, err := Decode(vm, nested(process.MaxDepth))
	if err != nil {
		t.Fatal(err)
	}
	if out, err := Encode(vm, nil, deepest, 1<<20); string(out) != nested(process.MaxDepth) {
		t.Errorf("the deepest value did not come back: %v", err)
	}
	if _, err := Decode(vm, nested(process.MaxDepth+1)); !errors.Is(err, ErrDepth) {
		t.Errorf("decoding one level more: %v", err)
	}
	if _, err := Encode(vm, nil, vm.NewArray(deepest), 1<<20); !errors.Is(err, ErrDepth) {
		t.Errorf("encoding one level more: %v", err)
	}
	huge, _ := vm.RunString("new Array(1e9)")
	if _, err := Encode(vm, nil, huge, 1000); !errors.Is(err, ErrSize) {
		t.Errorf("encoding past the size limit: %v", err)
	}
}

func TestDecodeList(t *testing.T) {
	vm := goja.New()
	values, err := DecodeList(vm, ` [1, "a", [2]] `)
	if err != nil || fmt.Sprint(values) != "[1 a 2]" {
		t.Errorf("got %v, %v", values, err)
	}
	if _, err := DecodeList(vm, `{}`); err == nil {
		t.Error("an object passed for a list")
	}
}
