package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

// The parser is as careless as one could be: it refuses every value, and quotes it.
func TestReferencesInProblems(t *testing.T) {
	t.Parallel()
	type keyed struct {
		Key string `json:"key"`
	}
	parse := func(_ File, doc *Document) (v keyed, _ []Problem) {
		doc.Expand("/key")
		if problems := doc.Decode(&v); len(problems) > 0 {
			return v, problems
		}
		return v, []Problem{doc.Problem("/key", Broken, "bad: %q", v.Key), {Severity: Warning, Message: v.Key}}
	}
	read := func(name string) (string, error) {
		if value, ok := map[string]string{"global/k": `a "quoted" secret`, "global/bytes": "\xff"}[name]; ok {
			return value, nil
		}
		return "", process.Errorf(process.NotFound, "missing")
	}
	for _, tt := range []struct {
		text    string
		scratch bool
		want    string
	}{
		{"$VAULT.global/k", false, `[k/a.k.yao:1:8: bad: "[redacted]" : [redacted]] fix this file`},
		{"$VAULT.global/bytes", false, "is not text"},
		{"Bearer $VAULT.global/k", false, "only where it is the whole string"},
		{"$VAULT.global/absent", false, "[k/a.k.yao:1:8: missing] fix this file"},
		{"$VAULT.global/absent", true, "[: 0] k/a.k.yao:1:8: this needs the secret global/absent"},
	} {
		l := &Load{Dir: t.TempDir(), Manifest: &Manifest{}, Vault: Vault{read, tt.scratch}}
		if err := errors.Join(os.Mkdir(filepath.Join(l.Dir, "k"), 0o700), os.WriteFile(filepath.Join(l.Dir, "k/a.k.yao"), fmt.Appendf(nil, `{"key":%q}`, tt.text), 0o600)); err != nil {
			t.Fatal(err)
		}
		items := new(Documents[keyed]).Load(l, "k", "k", parse)
		if got := fmt.Sprint(l.Problems, " ", items[0].Refusal); !strings.Contains(got, tt.want) || strings.Contains(got, "quoted") {
			t.Errorf("%s: %s, want %s", tt.text, got, tt.want)
		}
	}
}
