package routes

import (
	"strings"
	"testing"

	"github.com/yaogate/yaogate/process"
)

func FuzzPattern(f *testing.F) {
	f.Add("a/:b/*c", "/a//x/y/")
	f.Add("/:/*", "/")
	f.Fuzz(func(t *testing.T, source, path string) {
		p, _ := parsePattern(source)
		if again, err := parsePattern(strings.TrimPrefix(p.String(), "/api")); err == nil && again.compare(p) != 0 {
			t.Fatalf("%s reads back as %s", p, again)
		}
		if !p.matches(split(path)) {
			return
		}
		params := p.params(path)
		filled := p.format(func(s segment) string { return [...]string{s.text, params[s.text], params[s.text]}[s.kind] })
		if _, err := parsePattern(source); err == nil && strings.Join(split(filled)[1:], "/") != strings.Join(split(path), "/") {
			t.Fatalf("%s reads %q as %q", p, path, params)
		}
	})
}

// FuzzEvent reads an event back as the HTML standard says.
func FuzzEvent(f *testing.F) {
	f.Add(" a\rid:1", " b\r\n\nevent:x\r")
	f.Fuzz(func(t *testing.T, name, text string) {
		chunk, _ := process.Marshal(map[string]string{"event": name, "data": text})
		event, ended := strings.CutSuffix(string(formatEvent(chunk)), "\n\n")
		lines := strings.Split(event, "\n")
		if !ended || strings.Contains(event, "\r") || !strings.HasPrefix(lines[0], "event:") {
			t.Fatalf("got %q", event)
		}
		for i, line := range lines[1:] {
			data, ok := strings.CutPrefix(line, "data:")
			if lines[i+1] = strings.TrimPrefix(data, " "); !ok {
				t.Fatalf("a forged line in %q", event)
			}
		}
		if got := strings.Join(lines[1:], "\n"); got != lineBreaks.Replace(string([]rune(text))) {
			t.Fatalf("%q reads back as %q", text, got)
		}
	})
}
