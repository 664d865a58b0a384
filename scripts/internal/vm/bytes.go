package vm

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/htmlindex"
)

// toBytes is __toBytes(text, encoding).
func (c *call) toBytes(in goja.FunctionCall) goja.Value {
	text := in.Argument(0).String()
	if in.Argument(1).String() != "base64" {
		return c.newBytes([]byte(text))
	}
	// As atob does, this allows white space and no padding.
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		panic(c.vm.NewTypeError("the text is not valid base64"))
	}
	return c.newBytes(raw)
}

// toText is __toText(bytes, encoding, fatal).
func (c *call) toText(in goja.FunctionCall) goja.Value {
	raw, _ := bytesOf(in.Argument(0))
	label := in.Argument(1).String()
	if label == "base64" {
		return c.vm.ToValue(base64.StdEncoding.EncodeToString(raw))
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		panic(c.vm.NewTypeError("unknown encoding %q", label))
	}
	text, err := encoding.NewDecoder().Bytes(raw)
	if err == nil && in.Argument(2).ToBoolean() && bytes.Contains(text, []byte("\uFFFD")) {
		// The decoder mends in silence, so see whether the text really had it.
		if back, _ := encoding.NewEncoder().Bytes(text); !bytes.Equal(back, raw) {
			err = errors.New("the bytes are not valid " + label)
		}
	}
	if err != nil {
		panic(c.vm.NewTypeError("%v", err))
	}
	return c.vm.ToValue(string(text))
}

// encodingName is __encodingName(label).
func (c *call) encodingName(in goja.FunctionCall) goja.Value {
	name := ""
	if encoding, err := htmlindex.Get(in.Argument(0).String()); err == nil {
		name, _ = htmlindex.Name(encoding) // it came from the index
	}
	return c.vm.ToValue(name)
}

// random is __random(length).
func (c *call) random(in goja.FunctionCall) goja.Value {
	raw := make([]byte, in.Argument(0).ToInteger())
	rand.Read(raw)
	return c.newBytes(raw)
}
