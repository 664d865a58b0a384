package vm

import (
	"io/fs"
	"regexp"
	"sync"

	"github.com/dop251/goja"

	"github.com/yaogate/yaogate/scripts/globals"
	"github.com/yaogate/yaogate/scripts/internal/bundle"
)

// libraryPrefix starts the file name of our own code in a stack trace.
const libraryPrefix = "yaogate/"

// A library knows how to build each global. It is shared by all runtimes.
type library struct {
	globals map[string]func(*runtime) goja.Value
}

type method = func(*call, goja.FunctionCall) goja.Value

// natives are the globals written in Go. Those that start with __ serve the ones
// written in TypeScript, and are declared in globals/host.d.ts.
func natives() map[string]method {
	return map[string]method{
		"setTimeout":     func(c *call, in goja.FunctionCall) goja.Value { return c.setTimer(in, false) },
		"setInterval":    func(c *call, in goja.FunctionCall) goja.Value { return c.setTimer(in, true) },
		"clearTimeout":   (*call).clearTimer,
		"clearInterval":  (*call).clearTimer,
		"__log":          (*call).log,
		"__start":        (*call).startCancellable,
		"__parallel":     (*call).parallel,
		"__open":         (*call).open,
		"__each":         (*call).each,
		"__emit":         (*call).emitValue,
		"__finish":       func(*call, goja.FunctionCall) goja.Value { panic(finished{}) },
		"__sleep":        (*call).sleep,
		"__toBytes":      (*call).toBytes,
		"__toText":       (*call).toText,
		"__encodingName": (*call).encodingName,
		"__sprintf":      (*call).sprintf,
		"__mock":         (*call).mock,
		"__random":       (*call).random,
		"__parseURL":     (*call).parseURL,
		"__setURL":       (*call).setURL,
	}
}

var exportedName = regexp.MustCompile(`(?m)^export (?:async )?(?:class|const|function\*?) ([\w$]+)`)

func newLibrary() *library {
	lib := &library{globals: map[string]func(*runtime) goja.Value{"Process": newProcess}}
	for name, m := range natives() {
		lib.globals[name] = func(r *runtime) goja.Value { return r.native(m) }
	}
	files, _ := fs.Glob(globals.Files, "*.ts") // the pattern is valid
	for _, file := range files {
		source, _ := globals.Files.ReadFile(file) // it was just listed
		m := newModule(libraryPrefix+file, string(source))
		for _, match := range exportedName.FindAllStringSubmatch(string(source), -1) {
			lib.globals[match[1]] = func(r *runtime) goja.Value {
				m.build(r)
				return r.built[match[1]]
			}
		}
	}
	return lib
}

func newProcess(r *runtime) goja.Value {
	fn := r.native((*call).process)
	must(nil, fn.Set("async", r.native((*call).processAsync)))
	must(nil, fn.Set("stream", r.native(func(c *call, in goja.FunctionCall) goja.Value {
		stream, _ := goja.AssertFunction(c.global("__stream"))
		return must(stream(goja.Undefined(), in.Arguments...))
	})))
	return fn
}

// A module is a TypeScript file whose exports are globals. A worker compiles it
// when a script first uses one of them.
type module struct {
	compile func() (*goja.Program, []bundle.Member)
}

func newModule(name, source string) module {
	return module{sync.OnceValues(func() (*goja.Program, []bundle.Member) {
		p, err := bundle.Source(name, source)
		must(nil, err)
		return goja.MustCompile("", p.Code, false), p.Members
	})}
}

func (m module) build(r *runtime) {
	compiled, members := m.compile()
	values := must(r.vm.RunProgram(compiled)).ToObject(r.vm)
	for i, member := range members {
		r.built[member.Name] = values.GetIdx(int64(i))
	}
}
