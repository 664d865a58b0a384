package mcp

import (
	"net/url"
	"regexp"
	"strings"
)

var expression = regexp.MustCompile(`\{([+#./;?&]?)([^{}]*)\}`)

// A Template recognises the URIs that an RFC 6570 template stands for. It is
// more lenient than the RFC, as people and models seldom escape what they fill in.
type Template struct {
	pattern *regexp.Regexp
	names   []string
}

// ParseTemplate takes what it does not understand as literal text.
func ParseTemplate(text string) Template {
	var t Template
	text = strings.ToValidUTF8(text, "\uFFFD")
	pattern, copied := "^", 0
	for _, m := range expression.FindAllStringSubmatchIndex(text, -1) {
		pattern, copied = pattern+regexp.QuoteMeta(text[copied:m[0]]), m[1]
		operator, name := text[m[2]:m[3]], text[m[4]:m[5]]
		value := `([^/?#]+)`
		if strings.Contains(pattern, `\?`) {
			value = `([^&#]+)`
		} else if operator == "+" || strings.HasSuffix(name, "*") {
			value = `([^?#]+)`
		}
		switch operator {
		case "?", "&", "#":
			continue // any URI may have a query and a fragment
		case ".", "/", ";":
			value = "(?:" + regexp.QuoteMeta(operator) + value + ")?"
		}
		pattern, t.names = pattern+value, append(t.names, strings.TrimSuffix(name, "*"))
	}
	more := `(?:[?#].*)?$`
	if pattern += regexp.QuoteMeta(text[copied:]); strings.Contains(pattern, `\?`) {
		more = `(?:[&#].*)?$`
	}
	t.pattern, _ = regexp.Compile(pattern + more) // one too large matches nothing
	return t
}

// Match returns the variables of uri, unescaped, or nil if it does not fit.
func (t Template) Match(uri string) map[string]string {
	if t.pattern == nil {
		return nil
	}
	m := t.pattern.FindStringSubmatch(uri)
	if m == nil {
		return nil
	}
	values := map[string]string{}
	for i, name := range t.names {
		values[name] = m[i+1]
		if text, err := url.PathUnescape(m[i+1]); err == nil {
			values[name] = text
		}
	}
	return values
}
