package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/process"
	"github.com/yaogate/yaogate/scripts/internal/link"
)

// exception makes the Exception that a script sees for a coded error.
func (c *call) exception(e *process.Error) *goja.Object {
	o, err := c.vm.New(c.global("Exception"), c.vm.ToValue(e.Message), c.vm.ToValue(e.Status))
	must(o, err)
	// Codes outnumber statuses, so the code rides along for a rethrow.
	must(nil, o.DefineDataProperty(codeProperty, c.vm.ToValue(uint32(e.Code)), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return o
}

const codeProperty = "__code"

// failure turns what a script threw into the call's error. Reading it runs the
// script's getters, which may throw again.
func (c *call) failure(thrown *goja.Exception) (err error) {
	err = process.Errorf(process.Internal, "the script threw a value that cannot be shown%s", place(thrown.Stack()))
	_ = c.vm.Try(func() {
		o, isObject := thrown.Value().(*goja.Object)
		switch {
		case isObject && c.vm.InstanceOf(o, c.global("Exception").ToObject(c.vm)):
			e := process.StatusError(int(o.Get("code").ToInteger()), o.Get("message").String())
			if code := o.Get(codeProperty); code != nil && process.Errorf(process.Code(code.ToInteger()), "").Status == e.Status {
				e.Code = process.Code(code.ToInteger())
			}
			if c.mocks != nil && !c.mocks.running {
				e.Message += place(thrown.Stack()) // a test's author needs it
			}
			if c.Flags&link.Sent != 0 {
				e.Message += cmp.Or(c.startedAt[o], place(thrown.Stack()))
			}
			err = e
		case isObject && o.ClassName() != "Error":
			err = process.Errorf(process.Internal, "the script threw %s%s", c.encode(o).JSON, place(thrown.Stack()))
		default:
			err = process.Errorf(process.Internal, "%s%s", thrown.Value(), place(thrown.Stack()))
		}
	})
	return err
}

// aborted turns a panic that no script could catch into the call's error.
func (c *call) aborted(v any) error {
	if c.Ctx.Err() != nil {
		return context.Cause(c.Ctx)
	}
	switch v := v.(type) {
	case finished:
		return nil
	case *process.Error:
		return v
	case *goja.StackOverflowError:
		return process.Errorf(process.Internal, "stack overflow: functions are nested deeper than the limit of %d%s", maxCallStack, place(v.Stack()))
	}
	return process.Errorf(process.Internal, "the script engine failed: %v", v)
}

// syntaxFailure reports what esbuild accepted and goja did not, such as a bad regular expression.
func syntaxFailure(err error) *process.Error {
	if e, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && e.File != nil {
		at := e.File.Position(e.Offset)
		return process.Errorf(process.Internal, "SyntaxError: %s%s", e.Message, placeText(at.Filename, at.Line, at.Column))
	}
	return process.Errorf(process.Internal, "%v", err)
}

// place names the innermost frame in the app's own code, or else in a package.
func place(stack []goja.StackFrame) string {
	inPackage := ""
	for i := range stack {
		switch at := stack[i].Position(); {
		case at.Filename == "" || strings.HasPrefix(at.Filename, libraryPrefix):
		case !strings.Contains(at.Filename, "node_modules/"):
			return placeText(at.Filename, at.Line, at.Column)
		case inPackage == "":
			inPackage = placeText(at.Filename, at.Line, at.Column)
		}
	}
	return inPackage
}

// placeText takes a position as goja gives it from a source map: the file as a
// URL, and the column counted from 0.
func placeText(file string, line, column int) string {
	if name, err := url.PathUnescape(file); err == nil {
		file = name
	}
	return fmt.Sprintf(" (%s:%d:%d)", file, line, column+1)
}
