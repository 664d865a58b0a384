package config

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yaogate/yaogate/internal/app"
	"github.com/yaogate/yaogate/process"
)

// An input is a value for which VS Code would prompt.
type input struct {
	ID       string `json:"id"`
	Default  string `json:"default"`
	Password bool   `json:"password"`
}

var (
	reference = regexp.MustCompile(`\$\$\{|\$\{(?:/|[A-Za-z_]\w*(?::[^{}]+)?)\}|\$ENV\.\w+|\$VAULT\.\S+?/[\w.-]*\w|\{\{vault:[^{}]+\}\}`)
	notWord   = regexp.MustCompile(`\W`)
)

// expand replaces the references in the value at a JSON pointer. What they stand
// for is not searched for more.
func (p *parser) expand(pointer, value string) string {
	if name, whole := strings.CutPrefix(value, "$VAULT."); whole && !strings.ContainsAny(name, " $") {
		return p.secret(pointer, name)
	}
	return reference.ReplaceAllStringFunc(value, func(ref string) string {
		if name, ok := strings.CutPrefix(ref, "$ENV."); ok {
			return p.variable(pointer, name, app.Warning)
		}
		if name, ok := strings.CutPrefix(ref, "$VAULT."); ok {
			return p.secret(pointer, name)
		}
		if ref == "$${" {
			return "${"
		}
		return p.braced(pointer, strings.Trim(ref, "${}"))
	})
}

func (p *parser) braced(pointer, ref string) string {
	env := p.load.Manifest.Env
	if name, fallback, ok := strings.Cut(strings.TrimPrefix(ref, "env:"), ":-"); ok {
		p.guard(name, env[name])
		return cmp.Or(env[name], fallback)
	}
	switch kind, name, _ := strings.Cut(ref, ":"); {
	case kind == "workspaceFolder":
		return p.load.Dir
	case ref == "workspaceFolderBasename":
		return filepath.Base(p.load.Dir)
	case ref == "userHome":
		return p.variable(pointer, "HOME", app.Broken)
	case ref == "/", ref == "pathSeparator":
		return "/"
	case name == "":
		return p.variable(pointer, kind, app.Broken)
	case kind == "env":
		return p.variable(pointer, name, app.Warning)
	case kind == "vault":
		return p.secret(pointer, name)
	case kind == "input":
		return p.input(pointer, name)
	}
	p.report(pointer, app.Broken, "${%s} is not known here: use ${NAME} for a variable, or $${ for a literal ${", ref)
	return ""
}

// variable treats an unset one as gravely as the client whose syntax it is.
func (p *parser) variable(pointer, name string, ifUnset app.Severity) string {
	value, ok := p.load.Manifest.Env[name]
	if !ok {
		p.report(pointer, ifUnset, "the variable %s is not set: put it in .env, or give a default as ${%[1]s:-value}", name)
	}
	p.guard(name, value)
	return value
}

// input has nobody to prompt, so api-key is the variable API_KEY.
func (p *parser) input(pointer, id string) string {
	var in input
	if i := slices.IndexFunc(p.inputs, func(in input) bool { return in.ID == id }); i >= 0 {
		in = p.inputs[i]
	}
	name := strings.ToUpper(notWord.ReplaceAllString(id, "_"))
	value := cmp.Or(p.load.Manifest.Env[name], in.Default)
	if p.guard(name, value); value == "" {
		p.report(pointer, app.Broken, "yaogate cannot prompt for the input %s: set %s in .env, or write $VAULT.global/NAME in its place", id, name)
	} else if in.Password {
		p.server.Secrets = append(p.server.Secrets, value)
	}
	return value
}

func (p *parser) secret(pointer, name string) string {
	value, err := p.load.Vault.Read(name)
	switch {
	case p.load.Vault.Scratch && process.CodeOf(err) == process.NotFound:
		p.server.Refusal = p.doc.Problem(pointer, app.Broken, "this needs the secret %s, and tests have an empty vault: mock the process", name).Refusal()
		return "0"
	case err != nil:
		p.report(pointer, app.Broken, "%v", err)
		return ""
	}
	p.server.Secrets, p.server.vaultNames = append(p.server.Secrets, value), append(p.server.vaultNames, name)
	return value
}

// path is expand for a path, in which ~/ is the home folder.
func (p *parser) path(pointer, value string) string {
	if rest, ok := strings.CutPrefix(value, "~/"); ok {
		value = "${userHome}/" + rest
	}
	return p.expand(pointer, value)
}
