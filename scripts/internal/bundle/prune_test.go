package bundle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

func result(t *testing.T, tree *ast.Program, member int) string {
	compiled, err := goja.CompileAST(tree, false)
	if err != nil {
		t.Fatal(err)
	}
	vm := goja.New()
	members, err := vm.RunProgram(compiled)
	if err != nil {
		return "top level: " + strings.Split(err.Error(), " at ")[0]
	}
	run, pruned := goja.AssertFunction(members)
	if !pruned {
		run, _ = goja.AssertFunction(members.ToObject(vm).GetIdx(int64(member)))
	}
	v, err := run(goja.Undefined())
	if err != nil {
		t.Fatal(err)
	}
	return v.String()
}

func TestAPrunedProgramAnswersAsTheWholeDoes(t *testing.T) {
	for _, tt := range []struct {
		name, source, want string
		dropped            int // statements; -1 if it must be left whole
	}{
		{"functions", `export function Run() { return a() } function a() { return b() } function b() { return 1 } export function C() { return D() } export const D = () => C()`, "1", 2},
		{"classic", `function Run() { return a() } function a() { return 1 } function b() {} const c = [1, {a}]; let d`, "1", 3},
		{"descriptions", `const input = {type: "object"}; export function Run() { return 1 } Run.tool = {input}; Run.timeout = "1s"; export const B = () => 2; B.tool = {input}`, "1", 5},
		{"its own description", `export function Run() { return Run.tool.n } Run.tool = {n: 1}`, "1", 0},
		{"another's description", `export function Run() { return B.tool.n } export function B() {} B.tool = {n: 1}`, "1", 0},
		{"an alias's description", `export function Run() { return B.tool } function B() {} const C = B; C.tool = 1`, "1", 0},
		{"an alias as the member", `function a() { return a.tool } a.tool = 1; export const Run = a`, "1", 0},
		{"a second name", `export const Run = function self() { return self.tool }; Run.tool = 1`, "1", 0},
		{"a function that became an alias", `function b() {} function a() {} var a = b; a.tool = 1; function Run() { return b.tool }`, "1", 0},
		{"a late directive", `const a = 1; "use strict"; function Run() { undeclared = 1; return undeclared }`, "1", 2},
		{"a directive", `"use strict"; const a = 1; function Run() { try { undeclared = 1 } catch { return 1 } }`, "1", 1},
		{"a replaced global", `function a() {} function fetch() { a() } function b() {} function Run() { return 1 }`, "1", 1},
		{"a module's own name", `function fetch() {} export function Run() { return 1 }`, "1", 1},
		{"effects", `let n = 0; function up() { return ++n } const unused = up(); export function B() {} B.tool = {n: up()}; export function Run() { return n }`, "2", 0},
		{"hidden effects", "let n = 0; const o = {get x() { return ++n }}, p = {toString() { return ++n }}; const a = {...o}; const b = o.x; const c = {[p]: 1}; const d = `${p}`; const {x} = o; export function Run() { return n }", "5", 0},
		{"a failure", `const a = missing; export function Run() {}`, "top level: ReferenceError: missing is not defined", 0},
		{"reassigned", `function Run() { return 1 } function swap() { Run = () => 2 } swap()`, "2", 0},
		{"declared twice", `function a() { return 1 } var a = () => 2; function Run() { return a() }`, "2", 0},
		{"shorthand and defaults", `function a() { return 1 } function b() { return 2 } export function Run(x = b()) { class K { f = {a} }; return new K().f.a() + x }`, "3", 0},
		{"eval", `function ab() { return 1 } function Run() { return eval("a" + "b")() }`, "1", -1},
		{"callee", `function Run() { return arguments.callee.tool } Run.tool = 1`, "1", -1},
		{"this", `function ab() { return 1 } function Run() { return this["a".concat("b")]() }`, "1", -1},
		{"globalThis", `function ab() { return 1 } function Run() { return globalThis["a".concat("b")]() }`, "1", -1},
		{"Function", `function ab() { return 1 } function Run() { return new Function("return ab()")() }`, "1", -1},
		{"too large", `function Run() { return [` + strings.Repeat("0,", maxKept) + `].length } function b() {}`, "10000", -1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "a.js"), []byte(tt.source), 0o600); err != nil {
				t.Fatal(err)
			}
			p, _, err := File(dir, "a.js")
			if err != nil {
				t.Fatal(err)
			}
			member := slices.IndexFunc(p.Members, func(m Member) bool { return m.Name == "Run" })
			whole, _ := goja.Parse("", p.Code)
			tree, _ := goja.Parse("", p.Code)
			before, _, _ := topLevel(whole)
			after, _, _ := topLevel(tree)
			dropped := -1
			if Prune(tree, member, func(name string) bool { return name == "fetch" }) {
				dropped = len(*before) - len(*after)
			}
			if all, got := result(t, whole, member), result(t, tree, member); all != tt.want || got != tt.want || dropped != tt.dropped {
				t.Errorf("got %s with %d dropped, and %s whole; want %s with %d", got, dropped, all, tt.want, tt.dropped)
			}
		})
	}
}
