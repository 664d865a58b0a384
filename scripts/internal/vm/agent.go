package vm

import (
	"bytes"

	"github.com/dop251/goja"
)

// contextKey marks the argument that stands for an assistant's ctx.
const contextKey = "$agent"

// withContext gives such an argument its methods. They hold no authority: the
// gateway finds the run by the call that they are used in.
func (c *call) withContext(args []goja.Value) []goja.Value {
	if !bytes.Contains(c.Body, []byte(`{"`+contextKey+`":`)) {
		return args
	}
	for i, arg := range args {
		if o, ok := arg.(*goja.Object); ok && o.Get(contextKey) != nil {
			build, _ := goja.AssertFunction(c.global("__agentContext"))
			args[i] = must(build(goja.Undefined(), o.Get(contextKey)))
		}
	}
	return args
}
