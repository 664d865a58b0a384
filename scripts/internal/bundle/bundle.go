// Package bundle turns a TypeScript or JavaScript file into one program that
// goja can run. The program's value is the list of the file's functions.
package bundle

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/yaogate/yaogate/internal/app"
)

// A Program is a compiled script.
type Program struct {
	Code string
	// Members name the items of the program's value, in order.
	Members []Member
}

// A Member is a top-level function or an export, which may be of any type.
type Member struct {
	Name     string
	Exported bool
	// Declared says that it is a function declaration of the file itself.
	Declared bool
}

// localPrefix marks the exports that we add to reach unexported functions.
const localPrefix = "__local_"

// lowered is the syntax that goja lacks and esbuild must rewrite or refuse.
var lowered = map[string]bool{
	"async-generator": false, "for-await": false, "top-level-await": false,
	"import-meta": false, "dynamic-import": false, "hashbang": false,
}

var (
	esModule   = regexp.MustCompile(`(?m)^\s*(import|export)\b`)
	unresolved = regexp.MustCompile(`^Could not resolve "(\.[^"]*)"`)
	// exportList matches the statement with which esbuild ends a module.
	exportList = regexp.MustCompile(`(?s)\bexport \{([^{}]*)\};\n$`)
)

// File compiles dir/file. inputs are the absolute paths of the files that it
// read, also when it fails. Any error is an app.Problem.
func File(dir, file string) (p Program, inputs []string, err error) {
	entry := filepath.Join(dir, file)
	inputs = []string{entry}
	source, err := readSource(entry)
	if err != nil {
		return p, inputs, app.Problem{File: file, Message: err.Error()}
	}
	// As CommonJS, the file has no syntax left that goja's parser does not know.
	plain := api.Transform(source, api.TransformOptions{
		Sourcefile: file, Loader: loaderFor(file), Format: api.FormatCommonJS,
		Target: api.ES2022, Supported: lowered, Charset: api.CharsetUTF8,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
	})
	if len(plain.Errors) > 0 {
		return p, inputs, problem(file, plain.Errors)
	}
	code := string(plain.Code)
	functions, err := topLevelFunctions(code, source)
	if err != nil {
		return p, inputs, app.Problem{File: file, Message: err.Error()}
	}
	if strings.Contains(code, "__toCommonJS(") || strings.Contains(code, "require(") {
		return module(dir, file, source, functions)
	}
	// A classic script runs as it is: in sloppy mode, its functions global.
	for _, name := range functions {
		p.Members = append(p.Members, Member{Name: name, Declared: true})
	}
	p.Code = code + ";[" + strings.Join(functions, ",") + "]" + mapComment(plain.Map)
	return p, inputs, nil
}

func readSource(path string) (string, error) {
	text, err := app.ReadText(path)
	return dropYaoImports(string(text)), err
}

func loaderFor(file string) api.Loader {
	if strings.HasSuffix(file, "ts") {
		return api.LoaderTS
	}
	return api.LoaderJS
}

func topLevelFunctions(code, source string) (names []string, err error) {
	tree, err := parser.ParseFile(nil, "", code, parser.IgnoreRegExpErrors, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, fmt.Errorf("the script engine does not support this syntax: %w", err)
	}
	for _, statement := range tree.Body {
		if f, ok := statement.(*ast.FunctionDeclaration); ok {
			// esbuild invents a name for an anonymous default export.
			if name := f.Function.Name.Name.String(); strings.Contains(source, name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

func module(dir, file, source string, functions []string) (Program, []string, error) {
	entry := filepath.Join(dir, file)
	strict := esModule.MatchString(source)
	source += "\n;export {"
	for _, name := range functions {
		source += fmt.Sprintf("%s as %s%[1]s,", name, localPrefix)
	}
	source += "}"

	var mu sync.Mutex
	inputs := []string{entry}
	realEntry, _ := filepath.EvalSymlinks(entry) // it was just read
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		if strings.Contains(args.Path, "/node_modules/") {
			return api.OnLoadResult{}, nil
		}
		mu.Lock()
		inputs = append(inputs, args.Path)
		mu.Unlock()
		text, err := source, error(nil)
		if !slices.Contains([]string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"}, filepath.Ext(args.Path)) {
			return api.OnLoadResult{}, nil
		} else if args.Path != realEntry {
			text, err = readSource(args.Path)
		}
		return api.OnLoadResult{Contents: &text, Loader: loaderFor(args.Path)}, err
	}
	options := moduleOptions(strict)
	options.AbsWorkingDir, options.EntryPoints = dir, []string{entry}
	options.Plugins = []api.Plugin{{Name: "app", Setup: func(b api.PluginBuild) {
		b.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, load)
	}}}
	// Left alone, esbuild would obey a tsconfig.json above the app.
	if _, err := os.Stat(filepath.Join(dir, "tsconfig.json")); err == nil {
		options.Tsconfig, options.TsconfigRaw = filepath.Join(dir, "tsconfig.json"), ""
	}
	p, err := link(file, options)
	// A file that is missing is an input too, as are the folders that it will need.
	if e, ok := errors.AsType[app.Problem](err); ok {
		if m := unresolved.FindStringSubmatch(e.Message); m != nil {
			for path := filepath.Join(dir, filepath.Dir(e.File), m[1]); len(path) > len(dir); path = filepath.Dir(path) {
				inputs = append(inputs, path)
			}
		}
	}
	return p, inputs, err
}

// Source compiles a TypeScript module that imports nothing.
func Source(name, source string) (Program, error) {
	options := moduleOptions(true)
	options.Stdin = &api.StdinOptions{Contents: source, Sourcefile: name, Loader: api.LoaderTS}
	options.AbsWorkingDir = "/"
	return link(name, options)
}

func moduleOptions(strict bool) api.BuildOptions {
	banner := "(function () {"
	if strict {
		banner += `"use strict";`
	}
	return api.BuildOptions{
		Bundle: true, Format: api.FormatESModule, Outfile: "bundle.js", Banner: map[string]string{"js": banner},
		Target: api.ES2022, Supported: lowered, Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude, TsconfigRaw: "{}",
	}
}

// link bundles a module and makes its export list the program's value. That
// costs one array per call, where esbuild's own wrappers define a getter for each.
func link(file string, options api.BuildOptions) (p Program, err error) {
	built := api.Build(options)
	if len(built.Errors) > 0 {
		return p, problem(file, built.Errors)
	}
	var code, list string
	var sourceMap []byte
	for _, out := range built.OutputFiles {
		switch filepath.Base(out.Path) {
		case "bundle.js":
			code = string(out.Contents)
		case "bundle.js.map":
			sourceMap = out.Contents
		}
	}
	if last := strings.LastIndex(code, "\nexport {"); last >= 0 {
		if m := exportList.FindStringSubmatch(code[last:]); m != nil {
			code, list = code[:last], m[1]
		}
	}
	var values []string
	for item := range strings.SplitSeq(list, ",") {
		words := strings.Fields(item) // "a", or "a as b"
		if len(words) == 0 || words[len(words)-1] == "default" {
			continue
		}
		name, local := strings.CutPrefix(words[len(words)-1], localPrefix)
		i := slices.IndexFunc(p.Members, func(m Member) bool { return m.Name == name })
		if i < 0 {
			p.Members, values = append(p.Members, Member{name, !local, local}), append(values, words[0])
		} else if p.Members[i].Declared = true; !local {
			p.Members[i].Exported, values[i] = true, words[0]
		}
	}
	p.Code = code + "\nreturn [" + strings.Join(values, ",") + "]})()" + mapComment(sourceMap)
	return p, nil
}

func mapComment(sourceMap []byte) string {
	return "\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString(sourceMap)
}

func problem(file string, messages []api.Message) app.Problem {
	m := messages[0]
	p := app.Problem{File: file, Message: m.Text}
	switch {
	case strings.HasPrefix(m.Text, "Top-level await"):
		p.Message = "await is not supported at the top level: move it into an async function"
	case strings.HasPrefix(m.Text, "Could not resolve"):
		p.Message += ": check the path, or `npm install` the package (Node's own modules are not available)"
	}
	if l := m.Location; l != nil {
		p.File, p.Line = l.File, l.Line
		p.Column = len([]rune(l.LineText[:min(l.Column, len(l.LineText))])) + 1
	}
	return p
}
