package cli_test

import (
	"regexp"
	"testing"
)

func TestInitWritesAnAppThatWorks(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, nil)
	init := term.yaogate("init", "my shop")
	init.ends(0)
	term.exec("sh", "-c", init.find(`(?m)^  (.* run .*)$`)).prints("\"Hello, Ada!\"\n")
	term.yaogate("check", "my shop").prints("ok: 0 errors, 0 warnings, 0 unsupported\n")

	term = term.with("YAO_ROOT=my shop")
	examples := regexp.MustCompile(`yaogate (run .*)`).FindAllStringSubmatch(term.read("my shop/scripts/hello.ts"), -1)
	wants := []string{"Hello, Ada!", "1\n2\n3\n", `"sum": 3`}
	if len(examples) != len(wants) {
		t.Fatalf("the starter's comments have %d examples, want %d", len(examples), len(wants))
	}
	for i, example := range examples {
		term.exec("sh", "-c", `"$0" `+example[1], init.cmd.Path).ends(0, wants[i])
	}

	term.write("my shop/scripts/more.ts", "function Hidden() {}\nexport function Shown() {}")
	term.yaogate("run", "scripts.more.Shown").prints("null\n")
	term.yaogate("run", "scripts.more.Hidden").ends(1, "scripts.more.Hidden")
}

func TestInitNeverOverwrites(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"app.yao", "app.json", "scripts/hello.ts", "scripts/hello.js"} {
		term := newTerminal(t, map[string]string{name: "mine"})
		term.yaogate("init").ends(1, name+" exists")
		if term.read(name) != "mine" || term.has("app.yao") != (name == "app.yao") {
			t.Errorf("init changed a folder that has %s", name)
		}
	}
	term := newDemo(t)
	term.yaogate("init").ends(0)
	term.yaogate("list").ends(0, "scripts.demo.Echo", "scripts.hello.Greet")
}

func TestCheck(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{"shop/app.yao": "{\n  \"nme\": \"shop\"\n}", "shop/models/pet.mod.yao": "{}"})
	term.yaogate("check", "shop").ends(0, "shop/app.yao:2:", "warning: ", "ok: 0 errors, 1 warning, 1 unsupported")
	term.write("shop/scripts/bad.ts", "\nexport function F( {")
	term.yaogate("check", "shop").ends(1, "shop/scripts/bad.ts:2:", "1 error, ")
	term.write("shop/app.yao", "{\n\n  oops")
	term.yaogate("check", "shop").ends(1, "shop/app.yao:3:", "1 error, ")
	if term.has("shop/.yaogate") {
		t.Error("check left state behind")
	}
}

func TestCheckFindsSlips(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, map[string]string{
		"app.yao":           "{\n\"afterLoad\": \"scripts.a.Setpu\"}",
		".env":              "YAO_JWT_SECRET=short",
		"scripts/a.ts":      "export function Setup() {}",
		"scripts/a.test.ts": "export function TestA() {}",
		"flows/f.flow.yao":  " \n",
		"apis/a.http.yao": `{
			"guard": "scripts.a.Gaurd", "paths": [
			{"method": "GET", "path": "/a", "process": "scripts.a.Setup"},
			{"method": "GET", "path": "/b", "process": "scripts.a.Setup"}]}`,
	})
	term.yaogate("check").ends(1, "app.yao:2:14: warning: no process named scripts.a.Setpu", ".env: warning: YAO_JWT_SECRET",
		"a.test.ts: warning:", "_test.ts", "f.flow.yao: error: the file is empty", "a.http.yao:2:13: warning: guard:", "1 error, 4 warnings")
}

func TestUsage(t *testing.T) {
	t.Parallel()
	term := newTerminal(t, nil)
	term.yaogate().ends(0, "Examples:", "serve")
	term.yaogate("version").ends(0, "yaogate ", "go1.")
	term.yaogate("sevre").ends(2, "Did you mean", "serve")
	term.yaogate("token", "craete").ends(2, "unknown command")
	term.yaogate("token", "create").ends(2, "scope")
	term.yaogate("run").ends(2, "NAME [ARG...]")
	term.yaogate("run", "--timeout", "soon", "system.Info").ends(2, "--timeout")
	if term.has(".yaogate") {
		t.Error("a mistyped command left state behind")
	}
}
