// Package typings describes processes in TypeScript, from their schemas.
package typings

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/process"
)

var (
	// globals is what tsc makes of scripts/globals; `make generate` writes it.
	//go:embed globals.d.ts
	globals string
	//go:embed process.d.ts
	processGlobal string
)

// Declarations returns a .d.ts, for an app's root, of the script globals and of processes.
func Declarations(processes []*process.Process) []byte {
	var b strings.Builder
	b.WriteString("// Written by `yaogate types`. Do not edit.\n\n" + globals + "\n" + processGlobal + runtimeModule() + "\ninterface Processes {\n")
	for _, p := range processes {
		if !process.AppCaller("", "").May(p) {
			continue
		}
		signature := Signature(p, "  ")
		// A script's own types say more than its schema.
		if p.Exported && strings.HasSuffix(p.File, "ts") {
			module := "./" + strings.TrimSuffix(p.File, ".ts")
			signature = fmt.Sprintf("typeof import(%s)[%s]", quote(module), quote(path.Ext(p.Name)[1:]))
		}
		fmt.Fprintf(&b, "%s  %s: %s\n", comment(p.Doc, "  "), quote(p.Name), signature)
		if p.Tool != nil && p.Tool.ProcessName() != p.Name {
			fmt.Fprintf(&b, "%s  %s: Processes[%s]\n", comment(p.Doc, "  "), quote(p.Tool.ProcessName()), quote(p.Name))
		}
	}
	return []byte(b.String() + "}\n")
}

var declaredGlobal = regexp.MustCompile(`(?m)^declare (class|const|function) ([\w$]+)`)

// runtimeModule declares the module from which Yao's scripts import the globals. In
// it each name hides its global, so the types go by way of an interface.
func runtimeModule() string {
	var members, exports strings.Builder
	seen := map[string]bool{} // a function may have overloads
	for _, m := range declaredGlobal.FindAllStringSubmatch(globals+processGlobal, -1) {
		kind, name := m[1], m[2]
		if seen[name] {
			continue
		}
		seen[name] = true
		fmt.Fprintf(&members, "  %s: typeof %[1]s\n", name)
		fmt.Fprintf(&exports, "  export const %s: YaoRuntime[%[1]q]\n", name)
		if kind == "class" {
			fmt.Fprintf(&exports, "  export type %s = InstanceType<YaoRuntime[%[1]q]>\n", name)
		}
	}
	return fmt.Sprintf("\ninterface YaoRuntime {\n%s}\n\ndeclare module \"@yao/runtime\" {\n%s}\n", &members, &exports)
}

// Signature returns p's type as a function, with the descriptions of its fields.
func Signature(p *process.Process, indent string) string {
	output := parse(p.Output)
	result := writer{result: true}.typeOf(output, indent)
	if output.Encoding == "base64" {
		result = "Uint8Array"
	}
	return "(" + strings.Join(parameters(p, indent), ", ") + ") => " + result
}

// reserved are the words that arguments are likely to be called, and TypeScript forbids.
var reserved = []string{"default", "function", "in", "new", "with", "class", "delete", "case"}

func parameters(p *process.Process, indent string) (list []string) {
	input, w := parse(p.Input), writer{}
	switch {
	case p.Input == nil:
		return []string{"...args: any[]"}
	case !p.Positional && len(input.Properties) == 0 && string(input.Additional) == "false":
		return nil
	case !p.Positional && len(input.Required) == 0:
		return []string{"input?: " + w.typeOf(input, indent)}
	case !p.Positional:
		return []string{"input: " + w.typeOf(input, indent)}
	}
	parameter := func(s schema) (name, typ string) {
		if name, typ = s.Title, w.typeOf(s, indent); slices.Contains(reserved, name) {
			name += "_"
		}
		if s.Encoding == "base64" {
			typ = "Uint8Array | " + typ
		}
		return name, typ
	}
	for i, raw := range input.PrefixItems {
		name, typ := parameter(parse(raw))
		if i >= input.MinItems {
			name += "?"
			if typ != "any" && !strings.HasSuffix(typ, "null") {
				typ += " | null"
			}
		}
		list = append(list, name+": "+typ)
	}
	if input.Items != nil {
		name, typ := parameter(parse(input.Items))
		list = append(list, "..."+name+": "+listOf(typ))
	}
	return list
}

// Reference returns a Markdown section for each family of processes.
func Reference(processes []*process.Process) string {
	var b strings.Builder
	last := ""
	for _, p := range processes {
		if family, _, _ := strings.Cut(p.Name, "."); family != last {
			last = family
			fmt.Fprintf(&b, "\n## %s\n", family)
		}
		notes := []string{p.Doc}
		for note, applies := range map[string]bool{"Streams.": p.Streams, "Only for the app's own code.": p.Access == process.Private} {
			if applies {
				notes = append(notes, note)
			}
		}
		slices.Sort(notes[1:])
		fmt.Fprintf(&b, "\n### %s\n\n%s\n", p.Name, strings.Join(notes, " "))
		for _, raw := range parse(p.Input).PrefixItems {
			if s := parse(raw); s.Description != "" {
				fmt.Fprintf(&b, "- `%s`: %s\n", s.Title, s.Description)
			}
		}
		fmt.Fprintf(&b, "\n```ts\n%s\n```\n", Signature(p, ""))
	}
	return b.String()
}
