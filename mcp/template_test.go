package mcp

import (
	"maps"
	"strings"
	"testing"
)

func TestTemplates(t *testing.T) {
	t.Parallel()
	type vars = map[string]string
	for _, tt := range []struct {
		template, uri string
		want          vars
	}{
		{"a://x.y", "a://x.y?page=2", vars{}},
		{"a://x.y", "a://xzy", nil},
		{"a://{id}", "a://ada@example.com", vars{"id": "ada@example.com"}},
		{"a://{id}", "a://R&D", vars{"id": "R&D"}},
		{"a://{id}", "a://a%2Fb%20c#top", vars{"id": "a/b c"}},
		{"a://{id}", "a://100%", vars{"id": "100%"}},
		{"a://{id}", "a://1/2", nil},
		{"a://{id}", "a://", nil},
		{"a://{dir}/{name}.md", "a://d/v1.2.md", vars{"dir": "d", "name": "v1.2"}},
		{"file:///{+path}", "file:///a/b.txt", vars{"path": "a/b.txt"}},
		{"a://root{/path*}", "a://root/a/b", vars{"path": "a/b"}},
		{"a://find{?q,n}", "a://find?n=1", vars{}},
		{"a://find?q={q}", "a://find?q=x&n=1", vars{"q": "x"}},
		{"a://x", "a://x&y", nil},
		{"a://{", "a://{", vars{}},
	} {
		if got := ParseTemplate(tt.template).Match(tt.uri); !maps.Equal(got, tt.want) || (got == nil) != (tt.want == nil) {
			t.Errorf("%s in %s: got %v, want %v", tt.uri, tt.template, got, tt.want)
		}
	}
}

// Whatever the template, it matches itself once its expressions are filled in.
func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{"a://{x}/{+y}{/z*}{?q}", "{}{{}}", "(a|[", "a?b={c}{&d}{#e}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text[:min(len(text), 500)], "")
		uri := expression.ReplaceAllStringFunc(text, func(e string) string {
			if strings.ContainsAny(e[1:2], "?&#./;") {
				return ""
			}
			return "v"
		})
		if ParseTemplate(text).Match(uri) == nil {
			t.Errorf("%q does not match %q", text, uri)
		}
	})
}
