package browser_test

import (
	"strings"
	"testing"
)

// notices checks that the notice has each text or, with none, that there is no notice.
func (r reply) notices(t *testing.T, texts ...string) reply {
	t.Helper()
	if len(texts) == 0 && r.get("notice") != "" {
		t.Errorf("a needless notice: %s", r)
	}
	for _, text := range texts {
		if !strings.Contains(r.get("notice"), text) {
			t.Errorf("no notice of %s in %s", text, r)
		}
	}
	return r
}

func TestClickNoticesDownloadsAndRefusals(t *testing.T) {
	t.Parallel()
	far := site(t, nil)
	url := site(t, map[string]any{
		"/": `<a id=file href=/file>File</a> <a id=named href=/text download=b.txt>Named</a> <button>Nothing</button>
			<a id=far href="` + far + `">Far</a> <a id=tls href="` + strings.Replace(far, "http", "https", 1) + `">TLS</a>`,
		"/file": served("a", "Content-Disposition", "attachment; filename=a.txt"), "/text": served("b"),
	})
	for keep, want := range map[bool]string{true: "ReadDownloadArtifact reads it as dl_", false: "browser.CreateSession with allow_downloads"} {
		c := newSession(t, args{"allow_downloads": keep})
		c.visit(url)
		c.must("Click", args{"selector": "#file"}).notices(t, "a.txt", want)
		c.must("Click", args{"selector": "#named"}).notices(t, "b.txt", want)
		c.must("Click", args{"selector": "button"}).notices(t)
	}
	c := newSession(t, args{"allowed_domains": []string{strings.TrimPrefix(url, "http://")}})
	for _, link := range []string{"#far", "#tls"} {
		c.visit(url)
		c.must("Click", args{"selector": link}).notices(t, "did not load", "allowed_domains")
	}
}

func TestTypeNoticesWhatAFieldDidNotKeep(t *testing.T) {
	t.Parallel()
	url := site(t, map[string]any{"/": `<input id=n type=number><input id=short maxlength=3><input id=pw type=password maxlength=5>
		<textarea></textarea><div contenteditable>was</div><input id=hue type=color>`})
	c := newSession(t, nil)
	c.visit(url)
	c.must("Type", args{"selector": "#n", "text": "abc"}).notices(t, "does not hold")
	c.must("Type", args{"selector": "#n", "text": "12"}).notices(t)
	c.must("Type", args{"selector": "#short", "text": "xy"}).notices(t)
	c.must("Type", args{"selector": "#short", "text": "z", "append": true}).notices(t)
	c.must("Type", args{"selector": "#short", "text": "z", "append": true}).notices(t, "maxlength is 3")
	c.must("Type", args{"selector": "textarea", "text": "two\r\nlines"}).notices(t)
	c.must("Type", args{"selector": "div", "text": "two\nlines  here "}).notices(t)
	c.must("Type", args{"selector": "#hue", "text": "#FF8800"}).notices(t)
	secret := c.placeholder(url, false)
	for _, text := range []string{passphrase, secret} {
		if got := c.must("Type", args{"selector": "#pw", "text": text}).notices(t, "maxlength is 5"); strings.Contains(string(got), "zebra") {
			t.Errorf("part of a password: %s", got)
		}
	}
}
