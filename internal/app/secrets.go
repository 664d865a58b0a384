package app

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/yaogate/yaogate/process"
)

const vaultPrefix = "$VAULT."

var vaultReference = regexp.MustCompile(`\$VAULT\.[^\s/]+/`)

// A Vault answers a load's $VAULT references.
type Vault struct {
	// Read fails with NotFound for a secret that does not exist.
	Read func(name string) (string, error)
	// Scratch says that the state is thrown away, so a missing secret is nobody's fault.
	Scratch bool
}

// references are what has come of a document's $VAULT references.
type references struct {
	names    []string
	secrets  []*process.Secret
	problems []Problem
	// standIns are the places at which throw-away state had no value to give.
	standIns []Problem
}

// expandSecret is called for each string that Expand covers.
func (d *Document) expandSecret(v *hujson.Value, text string) {
	at := func(severity Severity, message string) Problem {
		return ProblemAt(d.File, d.text, v.StartOffset, severity, message)
	}
	name, whole := strings.CutPrefix(text, vaultPrefix)
	if !whole {
		if vaultReference.MatchString(text) {
			d.refs.problems = append(d.refs.problems, at(Warning, "$VAULT is replaced only where it is the whole string: keep all of this string in the vault"))
		}
		return
	}
	switch value, err := d.vault.Read(name); {
	case d.vault.Scratch && process.CodeOf(err) == process.NotFound:
		v.Value = hujson.String(cmp.Or(d.StandIn, "0"))
		d.refs.standIns = append(d.refs.standIns, at(Broken, fmt.Sprintf("this needs the secret %s, and tests have an empty vault: mock the process", name)))
	case err != nil:
		d.refs.problems = append(d.refs.problems, at(Broken, err.Error()))
	case !utf8.ValidString(value):
		d.refs.problems = append(d.refs.problems, at(Broken, fmt.Sprintf("the secret %s is not text: put it again as UTF-8, or in base64", name)))
	default:
		v.Value = hujson.String(value)
		d.refs.names, d.refs.secrets = append(d.refs.names, name), append(d.refs.secrets, process.NewSecret(value))
	}
}

// screen takes the secrets out of a parser's problems, and drops those that it had
// with a stand-in. If that leaves the file without a value, unusable is true.
func (r *references) screen(problems []Problem) (kept []Problem, unusable bool) {
	for _, p := range problems {
		if slices.ContainsFunc(r.standIns, func(s Problem) bool { return s.Line == p.Line && s.Column == p.Column }) {
			unusable = unusable || p.Severity != Warning
			continue
		}
		p.Message = r.redact(p.Message)
		kept = append(kept, p)
	}
	return kept, unusable
}

func (r *references) redact(text string) string { return process.NewRedactor(r.secrets...).Text(text) }

// revoked reports whether a secret that r used has been deleted since.
func (r *references) revoked(vault Vault) bool {
	return slices.ContainsFunc(r.names, func(name string) bool {
		_, err := vault.Read(name)
		return process.CodeOf(err) == process.NotFound
	})
}

// Secrets returns what the file got from the vault. A call that is given any of
// the file's values passes them as Request.Secrets.
func (item Item[T]) Secrets() []*process.Secret { return item.refs.secrets }

// Register adds the processes that the file defines, with its secrets redacted
// from their calls. It reports a failure as the file's problem.
func (item Item[T]) Register(l *Load, processes ...*process.Process) (ok bool) {
	for _, p := range processes {
		if refs := item.refs; len(refs.secrets)+len(refs.standIns) > 0 {
			p = p.Wrap(func(ctx context.Context, call *process.Call, original process.Handler) (process.Result, error) {
				if len(refs.standIns) > 0 {
					return process.Result{}, refs.refusal()
				}
				return original(ctx, call)
			})
			p.Secrets = slices.Concat(p.Secrets, refs.secrets)
		}
		if err := l.Registry.Add(p); err != nil {
			l.Report(Problem{File: item.Path, Message: err.Error()})
			return false
		}
	}
	return true
}

func (r *references) refusal() *process.Error {
	return process.Errorf(process.FailedPrecondition, "%s", r.standIns[0])
}

// checkNoVault refuses references in app.yao. It says where the vault is, and its
// other values are no secrets.
func (m *Manifest) checkNoVault() (problems []Problem) {
	for v := range m.doc.root.All() {
		if text, ok := v.Value.(hujson.Literal); ok && vaultReference.MatchString(text.String()) {
			problems = append(problems, ProblemAt(m.doc.File, m.doc.text, v.StartOffset, Broken,
				"$VAULT does not work in this file, which is read before the vault opens: use $ENV.NAME"))
		}
	}
	return problems
}
