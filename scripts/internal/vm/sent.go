package vm

import (
	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/bundle"
)

// runSent compiles a caller's source here, where a compiler that it overwhelms
// takes nothing else with it, and runs it.
func (c *call) runSent() process.Result {
	code, err := bundle.Body(string(c.Body))
	if err != nil {
		panic(process.Errorf(process.InvalidArgument, "SyntaxError: %v", err))
	}
	compiled, err := goja.Compile("", code, false)
	if err != nil {
		panic(process.Errorf(process.InvalidArgument, "%v", syntaxFailure(err)))
	}
	c.startedAt = map[*goja.Object]string{}
	c.global("__numberFormat")
	v := c.await(must(c.vm.RunProgram(compiled)))
	// Code that ends in a bare main() means it to finish, as it would under Node.
	for goja.IsUndefined(v) && !c.settled() {
		c.turn()
	}
	return c.result(v)
}
