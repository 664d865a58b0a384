package vm

import (
	"encoding/base64"
	"errors"
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/codec"
)

var (
	bytesType  = reflect.TypeFor[[]byte]()
	bufferType = reflect.TypeFor[goja.ArrayBuffer]()
)

// text views a frame's body, which nothing writes to, as a string.
func text(body []byte) string { return unsafe.String(unsafe.SliceData(body), len(body)) }

func (c *call) decodeArgs(body []byte) []goja.Value {
	args, err := codec.DecodeList(c.vm, text(body))
	if err != nil {
		panic(process.Errorf(process.InvalidArgument, "args: %v", err))
	}
	return args
}

// decode gives a script another process's result.
func (c *call) decode(res process.Result) goja.Value {
	v, err := codec.Decode(c.vm, text(res.JSON))
	if err != nil {
		panic(c.vm.NewTypeError("%v", err))
	}
	if !res.Bytes {
		return v
	}
	raw, err := base64.StdEncoding.DecodeString(v.String())
	if err != nil {
		panic(c.vm.NewTypeError("%v", err))
	}
	return c.newBytes(raw)
}

func (c *call) newBytes(raw []byte) goja.Value {
	array, err := c.vm.New(c.vm.Get("Uint8Array"), c.vm.ToValue(c.vm.NewArrayBuffer(raw)))
	return must(array, err)
}

// bytesOf returns the contents of a Uint8Array or an ArrayBuffer.
func bytesOf(v goja.Value) ([]byte, bool) {
	if o, ok := v.(*goja.Object); ok {
		switch o.ExportType() {
		case bytesType:
			return o.Export().([]byte), true
		case bufferType:
			return o.Export().(goja.ArrayBuffer).Bytes(), true
		}
	}
	return nil, false
}

// encode converts a result, a chunk or one argument. That is JSON.stringify,
// except that bytes become base64 and a BigInt its digits, as in Yao.
func (c *call) encode(v goja.Value) process.Result {
	if raw, ok := bytesOf(v); ok {
		out := base64.StdEncoding.AppendEncode([]byte{'"'}, raw)
		return process.Result{JSON: c.withinLimit(append(out, '"')), Bytes: true}
	}
	if goja.IsBigInt(v) {
		return process.Result{JSON: c.withinLimit([]byte(v.String()))}
	}
	out, err := codec.Encode(c.vm, make([]byte, 0, 128), v, c.worker.limits.Message)
	if err != nil && !errors.Is(err, codec.ErrSize) {
		panic(c.vm.NewTypeError("%v", err))
	}
	return process.Result{JSON: c.withinLimit(out)}
}

func (c *call) encodeArgs(args []goja.Value) []byte {
	out := []byte{'['}
	for i, arg := range args {
		if i > 0 {
			out = append(out, ',')
		}
		out = c.withinLimit(append(out, c.encode(arg).JSON...))
	}
	return c.withinLimit(append(out, ']'))
}

func (c *call) withinLimit(out []byte) []byte {
	if limit := c.worker.limits.Message; len(out) > limit {
		panic(c.exception(process.Errorf(process.ResourceExhausted,
			"the value is over the limit of %d bytes as JSON: stream it in parts, or raise --max-message", limit)))
	}
	return out
}
