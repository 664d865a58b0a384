package vm

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

const maxCallStack = 10_000

// noSourceMaps keeps eval from reading a file that a source map comment names.
var noSourceMaps = []parser.Option{parser.WithDisableSourceMaps}

// A runtime is a goja runtime with our globals. It is also the prototype of the
// global object, from where it installs each global on first use: 40 eager ones
// would cost twenty times the runtime itself.
type runtime struct {
	vm      *goja.Runtime
	library *library
	current *call
	members *goja.Object // the program's value, once its top level has run
	// built holds our globals as we made them, whatever the script does to its own.
	built     map[string]goja.Value
	installed map[string]bool
}

func newRuntime(lib *library) *runtime {
	r := &runtime{vm: goja.New(), library: lib}
	r.vm.SetMaxCallStackSize(maxCallStack)
	r.vm.SetParserOptions(noSourceMaps...)
	r.vm.SetPromiseRejectionTracker(r.trackRejection)
	must(nil, r.vm.GlobalObject().SetPrototype(r.vm.NewDynamicObject(r)))
	return r
}

// global returns one of our globals, or nil.
func (r *runtime) global(name string) goja.Value {
	if v, ok := r.built[name]; ok {
		return v
	}
	build, ok := r.library.globals[name]
	if !ok {
		return nil
	}
	if r.built == nil {
		r.built, r.installed = map[string]goja.Value{}, map[string]bool{}
	}
	r.built[name] = build(r)
	return r.built[name]
}

// isGlobal reports whether name is one of ours or the language's, and installs nothing.
func (r *runtime) isGlobal(name string) bool {
	return r.library.globals[name] != nil || r.vm.Get(name) != nil
}

// Get installs a global, once: after a delete it stays gone.
func (r *runtime) Get(name string) goja.Value {
	v := r.global(name)
	if v == nil || r.installed[name] {
		return nil
	}
	r.installed[name] = true
	// On a frozen global object this fails, and the global stays inherited.
	if r.vm.GlobalObject().DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) != nil {
		r.installed[name] = false
	}
	return v
}

// Has installs too, because a strict-mode assignment asks it first and then
// insists on an own property.
func (r *runtime) Has(name string) bool { return r.Get(name) != nil }

func (r *runtime) Set(string, goja.Value) bool { return false }
func (r *runtime) Delete(string) bool          { return true }
func (r *runtime) Keys() []string              { return nil }

// native makes a function of a method of whichever call is running.
func (r *runtime) native(method func(*call, goja.FunctionCall) goja.Value) *goja.Object {
	return r.vm.ToValue(func(in goja.FunctionCall) goja.Value { return method(r.current, in) }).(*goja.Object)
}
